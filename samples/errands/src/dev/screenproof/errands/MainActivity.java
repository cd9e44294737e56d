package dev.screenproof.errands;

import android.Manifest;
import android.app.Activity;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.graphics.Bitmap;
import android.net.ConnectivityManager;
import android.os.Bundle;
import android.provider.MediaStore;
import android.text.TextUtils;
import android.view.Menu;
import android.view.MenuItem;
import android.view.MotionEvent;
import android.view.View;
import android.widget.AdapterView;
import android.widget.ArrayAdapter;
import android.widget.AutoCompleteTextView;
import android.widget.ListView;
import android.widget.TextView;
import android.widget.Toast;
import java.io.IOException;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.List;
import java.util.Locale;

/** A list that uses the system around it. samples/README.md lists its faults. */
public final class MainActivity extends Activity
    implements View.OnClickListener, View.OnTouchListener, AdapterView.OnItemLongClickListener {
  private static final String[] MENU = {"Remind me", "Export", "Import", "Photo", "Share", "Sync"};
  private static final int REMIND = 0;
  private static final int EXPORT = 1;
  private static final int IMPORT = 2;
  private static final int PHOTO = 3;
  private static final int SHARE = 4;

  private Store store;
  private ArrayAdapter<String> rows;
  private AutoCompleteTextView field;
  private ListView list;
  private int dragged = AdapterView.INVALID_POSITION;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.main);
    store = new Store(this);
    field = findViewById(R.id.errand);
    field.setSaveEnabled(!store.has("lost_draft"));
    if (!store.has("no_suggestions")) {
      field.setAdapter(
          new ArrayAdapter<>(
              this, android.R.layout.simple_list_item_1, new String[] {"Post office", "Pharmacy"}));
    }
    rows = new ArrayAdapter<>(this, android.R.layout.simple_list_item_1, store.errands);
    list = findViewById(R.id.errands);
    list.setAdapter(rows);
    list.setOnItemLongClickListener(this);
    list.setOnTouchListener(this);
    findViewById(R.id.add).setOnClickListener(this);
    if (state == null) {
      onNewIntent(getIntent());
    }
  }

  @Override
  protected void onNewIntent(Intent intent) {
    String shared = intent.getStringExtra(Intent.EXTRA_TEXT);
    if (shared != null && !store.has("ignored_share")) {
      field.setText(shared, false);
    }
    if (Reminder.OPENED.equals(intent.getAction())) {
      say("Your reminder is due");
    }
  }

  @Override
  public void onClick(View button) {
    String errand = field.getText().toString().trim();
    if (!errand.isEmpty()) {
      rows.add(errand);
      store.save();
      field.setText("");
    } else if (!store.has("silent_refusal")) {
      Toast.makeText(this, "Name the errand first", Toast.LENGTH_SHORT).show();
    }
  }

  @Override
  public boolean onItemLongClick(AdapterView<?> parent, View row, int position, long id) {
    dragged = position;
    return true;
  }

  @Override
  public boolean onTouch(View view, MotionEvent event) {
    int over = list.pointToPosition((int) event.getX(), (int) event.getY());
    if (dragged == AdapterView.INVALID_POSITION) {
      return false;
    }
    if (event.getAction() == MotionEvent.ACTION_UP) {
      dragged = AdapterView.INVALID_POSITION;
      if (!store.has("unsaved_order")) {
        store.save();
      }
      return false;
    }
    if (over != AdapterView.INVALID_POSITION && over != dragged) {
      store.errands.add(over, store.errands.remove(dragged));
      dragged = over;
      rows.notifyDataSetChanged();
    }
    return true;
  }

  @Override
  public boolean onCreateOptionsMenu(Menu menu) {
    for (int i = 0; i < MENU.length; i++) {
      menu.add(0, i, i, MENU[i]);
    }
    return true;
  }

  @Override
  public boolean onOptionsItemSelected(MenuItem item) {
    int id = item.getItemId();
    if (id == REMIND || id == PHOTO) {
      requestPermissions(
          new String[] {
            id == PHOTO ? Manifest.permission.CAMERA : Manifest.permission.POST_NOTIFICATIONS
          },
          id);
    } else if (id == EXPORT || id == IMPORT) {
      startActivityForResult(
          new Intent(id == EXPORT ? Intent.ACTION_CREATE_DOCUMENT : Intent.ACTION_OPEN_DOCUMENT)
              .setType("text/plain")
              .putExtra(Intent.EXTRA_TITLE, "errands.txt"),
          id);
    } else if (id == SHARE) {
      Intent text = new Intent(Intent.ACTION_SEND).setType("text/plain");
      startActivity(
          Intent.createChooser(
              text.putExtra(Intent.EXTRA_TEXT, TextUtils.join(", ", store.errands)), null));
    } else if (getSystemService(ConnectivityManager.class).getActiveNetwork() == null) {
      say("You are offline");
    } else {
      say(
          "Synced on "
              + new SimpleDateFormat("yyyy-MM-dd 'at' HH", Locale.ROOT).format(new Date()));
    }
    return true;
  }

  @Override
  public void onRequestPermissionsResult(int id, String[] names, int[] results) {
    boolean isGranted = results.length > 0 && results[0] == PackageManager.PERMISSION_GRANTED;
    if (!isGranted && store.has("needs_permission")) {
      throw new SecurityException("Permission denied");
    } else if (!isGranted) {
      say("That needs your permission");
    } else if (id == PHOTO) {
      startActivityForResult(new Intent(MediaStore.ACTION_IMAGE_CAPTURE), PHOTO);
    } else {
      say(
          Reminder.set(this, store.has("no_channel"))
              ? "Reminder set"
              : "Allow alarms in Settings");
    }
  }

  @Override
  protected void onActivityResult(int id, int result, Intent data) {
    try {
      if (result != RESULT_OK) {
        say("Cancelled");
      } else if (id == PHOTO) {
        say("Photo of width " + data.<Bitmap>getParcelableExtra("data").getWidth());
      } else if (id == EXPORT) {
        List<String> all = store.errands;
        Store.write(
            getContentResolver().openOutputStream(data.getData()),
            store.has("short_export") && !all.isEmpty() ? all.subList(1, all.size()) : all);
      } else {
        rows.addAll(Store.linesOf(getContentResolver().openInputStream(data.getData())));
        store.save();
      }
    } catch (IOException e) {
      say("The file cannot be used");
    }
  }

  private void say(String text) {
    this.<TextView>findViewById(R.id.status).setText(text);
  }
}
