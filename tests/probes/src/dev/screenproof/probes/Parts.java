package dev.screenproof.probes;

import android.app.Application;
import android.app.Service;
import android.content.BroadcastReceiver;
import android.content.ContentProvider;
import android.content.ContentValues;
import android.content.Context;
import android.content.Intent;
import android.database.Cursor;
import android.net.Uri;
import android.os.Binder;
import android.os.Bundle;
import android.os.IBinder;

/** The app's other components, which only log. */
public final class Parts {
  private Parts() {}

  public static final class App extends Application {
    @Override
    public void onCreate() {
      super.onCreate();
      Logged.log("App.create");
    }
  }

  public static final class Second extends Logged {
    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      setResult(RESULT_OK);
      Intent next = getIntent().getParcelableExtra("then");
      if (next != null) {
        startActivity(next);
      }
    }
  }

  public static final class Sheer extends Logged {}

  public static final class Flexible extends Logged {}

  /** Starts Second, which starts this again. */
  public static final class Single extends Logged {
    @Override
    protected void onCreate(Bundle state) {
      super.onCreate(state);
      startActivity(
          new Intent(this, Second.class).putExtra("then", new Intent(this, Single.class)));
    }
  }

  public static final class Worker extends Service {
    @Override
    public void onCreate() {
      Logged.log("Service.create");
    }

    @Override
    public int onStartCommand(Intent intent, int flags, int id) {
      Logged.log("Service.start");
      stopSelf(id);
      return START_NOT_STICKY;
    }

    @Override
    public IBinder onBind(Intent intent) {
      Logged.log("Service.bind");
      return new Binder();
    }

    @Override
    public boolean onUnbind(Intent intent) {
      Logged.log("Service.unbind");
      return false;
    }

    @Override
    public void onDestroy() {
      Logged.log("Service.destroy");
    }
  }

  public static final class Receiver extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
      Logged.log("Receiver(" + getResultCode() + ")");
      if (isOrderedBroadcast()) {
        setResultCode(getResultCode() + 1);
      }
    }
  }

  public static final class Provider extends ContentProvider {
    @Override
    public boolean onCreate() {
      Logged.log("Provider.create");
      return true;
    }

    @Override
    public Uri insert(Uri uri, ContentValues values) {
      getContext().getContentResolver().notifyChange(Uri.withAppendedPath(uri, "1"), null);
      return uri;
    }

    @Override
    public Cursor query(Uri uri, String[] columns, String where, String[] arguments, String order) {
      return null;
    }

    @Override
    public String getType(Uri uri) {
      return null;
    }

    @Override
    public int delete(Uri uri, String where, String[] arguments) {
      return 0;
    }

    @Override
    public int update(Uri uri, ContentValues values, String where, String[] arguments) {
      return 0;
    }
  }
}
