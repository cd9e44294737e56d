package dev.screenproof.notes;

import android.app.Activity;
import android.content.SharedPreferences;
import android.content.res.Configuration;
import android.os.Bundle;
import android.view.View;
import android.view.ViewGroup;
import android.widget.CheckBox;
import android.widget.EditText;
import android.widget.TextView;

/** A form that fits a full screen, and must scroll in a small pane. */
public final class SettingsActivity extends Activity {
  private SharedPreferences saved;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    Faults.load(this);
    setContentView(R.layout.settings);
    saved = getPreferences(MODE_PRIVATE);
    this.<EditText>findViewById(R.id.nickname).setText(saved.getString("nickname", ""));
    this.<CheckBox>findViewById(R.id.previews).setChecked(saved.getBoolean("previews", true));
    this.<CheckBox>findViewById(R.id.large).setChecked(saved.getBoolean("large", false));
    addDisplayFaults();
  }

  /** Called by the layout. */
  public void onDone(View button) {
    saved
        .edit()
        .putString("nickname", this.<EditText>findViewById(R.id.nickname).getText().toString())
        .putBoolean("previews", this.<CheckBox>findViewById(R.id.previews).isChecked())
        .putBoolean("large", this.<CheckBox>findViewById(R.id.large).isChecked())
        .apply();
    finish();
  }

  private void addDisplayFaults() {
    TextView greeting = findViewById(R.id.greeting);
    TextView footer = findViewById(R.id.footer);
    if (Faults.has("null_text")) {
      greeting.setText("Hello, " + saved.getString("nickname", null));
    }
    if (Faults.has("cut_text")) {
      greeting.setText("Profile and account details");
      greeting.getLayoutParams().height = dp(11);
    }
    Configuration window = getResources().getConfiguration();
    if (Faults.has("cut_unfolded") && window.smallestScreenWidthDp >= 600) {
      greeting.setText("Active");
      greeting.setHorizontallyScrolling(true);
      greeting.getLayoutParams().width = (int) greeting.getPaint().measureText("Activ");
    }
    if (Faults.has("crash_in_landscape") && window.screenWidthDp > window.screenHeightDp) {
      throw new IllegalStateException("No room for the form");
    }
    if (Faults.has("fixed_settings")
        || Faults.has("covering_footer")
        || Faults.has("overlapping_footer")) {
      // The form without its scroller, as tried on a tall phone only.
      ViewGroup page = findViewById(R.id.page);
      View form = findViewById(R.id.form);
      this.<ViewGroup>findViewById(R.id.scroller).removeView(form);
      page.removeViewAt(0);
      page.addView(form, 0);
    }
    if (Faults.has("covering_footer")) {
      footer.setVisibility(View.VISIBLE);
      footer.setPadding(dp(16), dp(40), dp(16), dp(40));
      footer.setBackgroundColor(0xffffe082);
    }
    if (Faults.has("overlapping_footer")) {
      footer.setVisibility(View.VISIBLE);
      footer.setPadding(dp(48), 0, dp(16), dp(96));
      footer.setText(
          "Your notes never leave this device.\n"
              + "They are not backed up.\n"
              + "Copy the ones that matter.");
    }
  }

  private int dp(int dp) {
    return Math.round(dp * getResources().getDisplayMetrics().density);
  }
}
