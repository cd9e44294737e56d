package dev.screenproof.probes;

import android.animation.Animator;
import android.animation.AnimatorListenerAdapter;
import android.app.Activity;
import android.app.PendingIntent;
import android.app.SearchManager;
import android.content.ComponentName;
import android.content.ContentValues;
import android.content.Intent;
import android.content.ServiceConnection;
import android.database.ContentObserver;
import android.net.Uri;
import android.os.Bundle;
import android.os.IBinder;
import android.text.InputType;
import android.view.KeyEvent;
import android.view.View;
import android.view.ViewAnimationUtils;
import android.view.inputmethod.EditorInfo;
import android.widget.EditText;
import android.widget.Magnifier;
import android.widget.PopupMenu;
import android.widget.SearchView;
import android.widget.TextView;
import java.util.function.Consumer;

/** Runs the probe whose name is typed into its field and sent with the Go key. */
public final class Main extends Logged
    implements TextView.OnEditorActionListener, ServiceConnection {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    EditText field = new EditText(this);
    field.setId(R.id.field);
    field.setInputType(InputType.TYPE_CLASS_TEXT);
    field.setImeOptions(EditorInfo.IME_ACTION_GO);
    field.setOnEditorActionListener(this);
    page.addView(field);
  }

  @Override
  public boolean onEditorAction(TextView field, int action, KeyEvent event) {
    if (action == EditorInfo.IME_ACTION_GO
        && (event == null || event.getAction() == KeyEvent.ACTION_DOWN)) {
      clearLog();
      try {
        probe(field.getText().toString(), field);
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        log(e);
      }
    }
    return true;
  }

  @Override
  public void onServiceConnected(ComponentName name, IBinder binder) {
    log("connected");
    unbindService(this);
  }

  @Override
  public void onServiceDisconnected(ComponentName name) {
    log("disconnected");
  }

  /** By reflection, as Jetpack WindowManager does. */
  private void followHinge() throws ReflectiveOperationException {
    String library = "androidx.window.extensions.";
    Object extensions =
        Class.forName(library + "WindowExtensionsProvider")
            .getMethod("getWindowExtensions")
            .invoke(null);
    Object component =
        Class.forName(library + "WindowExtensions")
            .getMethod("getWindowLayoutComponent")
            .invoke(extensions);
    Consumer<Object> listener = Logged::log;
    Class.forName(library + "layout.WindowLayoutComponent")
        .getMethod("addWindowLayoutInfoListener", Activity.class, Consumer.class)
        .invoke(component, this, listener);
  }

  private void probe(String name, View field) throws Exception {
    Intent again = new Intent(this, Main.class);
    Intent second = new Intent(this, Parts.Second.class);
    switch (name) {
      case "result":
        startActivityForResult(second, 7);
        break;
      case "sheer":
        startActivity(new Intent(this, Parts.Sheer.class));
        break;
      case "flexible":
        startActivity(new Intent(this, Parts.Flexible.class));
        break;
      case "singleTask":
        startActivity(new Intent(this, Parts.Single.class));
        break;
      case "singleTop":
        startActivity(again.addFlags(Intent.FLAG_ACTIVITY_SINGLE_TOP));
        break;
      case "clearTop":
        startActivity(second.putExtra("then", again.addFlags(Intent.FLAG_ACTIVITY_CLEAR_TOP)));
        break;
      case "otherApp":
        startActivityForResult(new Intent(Intent.ACTION_GET_CONTENT), 8);
        break;
      case "permission":
        requestPermissions(new String[] {"android.permission.POST_NOTIFICATIONS"}, 1);
        break;
      case "startService":
        startService(new Intent(this, Parts.Worker.class));
        break;
      case "bindService":
        bindService(new Intent(this, Parts.Worker.class), this, BIND_AUTO_CREATE);
        break;
      case "broadcast":
        sendOrderedBroadcast(
            new Intent(this, Parts.Receiver.class),
            null,
            new Parts.Receiver(),
            null,
            4,
            null,
            null);
        break;
      case "pendingIntent":
        PendingIntent.getBroadcast(
                this, 0, new Intent(this, Parts.Receiver.class), PendingIntent.FLAG_IMMUTABLE)
            .send(9);
        break;
      case "observer":
        Uri uri = Uri.parse("content://dev.screenproof.probes/rows");
        getContentResolver()
            .registerContentObserver(
                uri,
                true,
                new ContentObserver(null) {
                  @Override
                  public void onChange(boolean self, Uri changed) {
                    log(changed.getPath());
                  }
                });
        getContentResolver().insert(uri, new ContentValues());
        break;
      case "popup":
        PopupMenu menu = new PopupMenu(this, field);
        menu.getMenu().add("Item");
        menu.show();
        break;
      case "reveal":
        Animator reveal =
            ViewAnimationUtils.createCircularReveal(field, 0, 0, 0, 100).setDuration(3000);
        reveal.addListener(
            new AnimatorListenerAdapter() {
              @Override
              public void onAnimationEnd(Animator animator) {
                log("revealed");
              }
            });
        reveal.start();
        break;
      case "magnifier":
        Magnifier magnifier = new Magnifier.Builder(field).build();
        magnifier.show(10, 10);
        magnifier.getPosition();
        log("magnified");
        break;
      case "search":
        SearchView search = new SearchView(this);
        search.setSearchableInfo(
            getSystemService(SearchManager.class).getSearchableInfo(getComponentName()));
        search.setQuery("Milk", true);
        break;
      case "hinge":
        followHinge();
        break;
      case "undescribable":
        page.addView(
            new TextView(this) {
              @Override
              public CharSequence getAccessibilityClassName() {
                throw new IllegalStateException("Only a reader of the screen calls this");
              }
            },
            -1,
            100);
        log("added");
        break;
      default:
        if (!SystemProbes.run(name, this) && !NativeProbes.run(name) && !WebProbe.run(name, this)) {
          ProcessProbes.run(name, this);
        }
    }
  }
}
