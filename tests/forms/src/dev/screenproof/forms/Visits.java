package dev.screenproof.forms;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.Intent;
import android.content.SharedPreferences;
import android.os.Bundle;
import android.widget.ArrayAdapter;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.ListView;
import android.widget.Toast;
import java.util.Arrays;

/**
 * A list whose form is put together from the extra "form": the names of its inputs, and switches.
 */
public final class Visits extends Activity {
  private ArrayAdapter<String> rows;

  static SharedPreferences store(Activity activity) {
    return activity.getSharedPreferences("visits", MODE_PRIVATE);
  }

  static boolean has(Activity activity, String word) {
    return Arrays.asList(activity.getIntent().getStringExtra("form").split(" ")).contains(word);
  }

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    LinearLayout page = new LinearLayout(this);
    page.setOrientation(LinearLayout.VERTICAL);
    ListView list = new ListView(this);
    rows = new ArrayAdapter<>(this, android.R.layout.simple_list_item_1);
    list.setAdapter(rows);
    list.setOnItemClickListener((parent, view, position, id) -> open(position));
    page.addView(list, new LinearLayout.LayoutParams(-1, 0, 1));
    Button add = new Button(this);
    add.setText(R.string.add_visit);
    add.setOnClickListener(view -> open(rows.getCount()));
    page.addView(add);
    if (has(this, "needs_account")) {
      Button account = new Button(this);
      account.setText(R.string.add_account);
      account.setOnClickListener(view -> askForAccount());
      page.addView(account);
    }
    setContentView(page);
  }

  @Override
  protected void onResume() {
    super.onResume();
    rows.clear();
    for (int i = 0; store(this).contains(i + "title"); i++) {
      rows.add(store(this).getString(i + "title", ""));
    }
  }

  private void askForAccount() {
    EditText name = new EditText(this);
    new AlertDialog.Builder(this)
        .setTitle(R.string.new_account)
        .setView(name)
        .setPositiveButton(
            android.R.string.ok,
            (dialog, which) ->
                store(this).edit().putString("account", name.getText().toString()).commit())
        .show();
  }

  private void open(int item) {
    if (has(this, "needs_account") && store(this).getString("account", "").isEmpty()) {
      Toast.makeText(this, R.string.needs_account, Toast.LENGTH_SHORT).show();
      return;
    }
    startActivity(new Intent(this, Editor.class).putExtras(getIntent()).putExtra("item", item));
  }
}
