package dev.screenproof.notes;

import android.app.Activity;
import android.os.Bundle;
import android.view.View;
import android.widget.EditText;

/** Covers the list until the server has given a token. */
public final class SignInActivity extends Activity implements Runnable {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.sign_in);
  }

  @Override
  protected void onResume() {
    super.onResume();
    Account.listener = this;
  }

  /** Called by the layout. */
  public void onSignIn(View button) {
    Account.send(this, "/sign-in", textOf(R.id.user), textOf(R.id.password));
  }

  @Override
  public void onBackPressed() {
    finishAffinity();
  }

  @Override
  public void run() {
    if (Account.token(this) != null) {
      finish();
    }
  }

  private String textOf(int field) {
    return this.<EditText>findViewById(field).getText().toString();
  }
}
