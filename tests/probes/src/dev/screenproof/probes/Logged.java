package dev.screenproof.probes;

import android.app.Activity;
import android.content.Intent;
import android.content.res.Configuration;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.widget.LinearLayout;
import android.widget.TextView;

/** An activity that shows the process's log, and adds each of its callbacks to it. */
public class Logged extends Activity {
  private static final StringBuffer LOG = new StringBuffer();
  private static TextView shown;

  LinearLayout page;
  private TextView logView;

  static void log(Object event) {
    LOG.append(LOG.length() == 0 ? "" : " ").append(event);
    new Handler(Looper.getMainLooper())
        .post(
            new Runnable() {
              @Override
              public void run() {
                if (shown != null) {
                  shown.setText(LOG);
                }
              }
            });
  }

  static void clearLog() {
    LOG.setLength(0);
  }

  private void note(String callback) {
    log(getClass().getSimpleName() + "." + callback);
  }

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    note(state == null ? "create" : "recreate");
    page = new LinearLayout(this);
    page.setOrientation(LinearLayout.VERTICAL);
    logView = new TextView(this);
    logView.setId(R.id.log);
    logView.setLines(4);
    logView.setClickable(true);
    page.addView(logView);
    setContentView(page);
  }

  @Override
  protected void onRestart() {
    super.onRestart();
    note("restart");
  }

  @Override
  protected void onStart() {
    super.onStart();
    note("start");
  }

  @Override
  protected void onResume() {
    super.onResume();
    shown = logView;
    Configuration config = getResources().getConfiguration();
    logView.setContentDescription(
        config.screenWidthDp
            + "x"
            + config.screenHeightDp
            + " font="
            + config.fontScale
            + " "
            + config.getLocales().get(0)
            + (config.isNightModeActive() ? " night" : " day"));
    note(isInMultiWindowMode() ? "resume(split)" : "resume");
  }

  @Override
  protected void onPause() {
    super.onPause();
    note("pause");
  }

  @Override
  protected void onStop() {
    super.onStop();
    note("stop");
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    note("save");
  }

  @Override
  protected void onDestroy() {
    super.onDestroy();
    note("destroy");
  }

  @Override
  protected void onNewIntent(Intent intent) {
    note("newIntent");
  }

  @Override
  protected void onActivityResult(int request, int result, Intent data) {
    note("result(" + request + "," + result + ")");
  }

  @Override
  public void onRequestPermissionsResult(int request, String[] permissions, int[] results) {
    note("permission(" + results[0] + "," + checkSelfPermission(permissions[0]) + ")");
  }

  @Override
  public void onConfigurationChanged(Configuration config) {
    super.onConfigurationChanged(config);
    note("configuration(" + config.screenHeightDp + ")");
  }
}
