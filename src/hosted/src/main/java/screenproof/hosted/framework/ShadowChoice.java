package screenproof.hosted.framework;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.Shadows;
import org.robolectric.annotation.GraphicsMode;
import org.robolectric.annotation.LooperMode;
import org.robolectric.annotation.ResourcesMode;
import org.robolectric.annotation.SQLiteMode;
import org.robolectric.config.ConfigurationRegistry;
import org.robolectric.internal.ClassTracker;
import org.robolectric.internal.ShadowProvider;
import org.robolectric.internal.bytecode.ShadowMap;
import screenproof.hosted.runtime.Reflect;

/**
 * Which of Robolectric's shadows are used.
 *
 * <p>Shadows that stand in for native code or for a system service stay. Those that replace
 * behaviour an app can observe (activities, views, loopers, windows) go, so that the framework's
 * own code runs against the services in the {@code server} package.
 */
final class ShadowChoice {
  static final int API_LEVEL = 35;

  private static final Pattern DROPPED =
      Pattern.compile(
          String.join(
              "|",
              "android\\.widget\\.(?!VideoView).*",
              "android\\.preference\\..*",
              "android\\.animation\\.ValueAnimator",
              "android\\.app\\.(Activity(Group|Thread|Manager|TaskManager|ManagerNative)?|TabActivity)",
              "android\\.app\\.(Application(PackageManager)?|ContextImpl|LoadedApk|Instrumentation)",
              "android\\.app\\.(\\w*Dialog|Service|IntentService|PendingIntent|Notification|UiAutomation)",
              "android\\.app\\.(ActivityManager.AppTask|QueuedWork|ResourcesManager|SharedPreferencesImpl.*)",
              "android\\.app\\.(LocaleManager|SearchManager|UiModeManager|SystemServiceRegistry|job\\.JobService)",
              "android\\.app\\.(AlarmManager.*|NotificationManager|JobSchedulerImpl|job\\.JobScheduler)",
              "android\\.compat\\.Compatibility",
              "android\\.content\\.(Async\\w*|BroadcastReceiver.*|Content(?!Capture)\\w*|ContextWrapper|Intent)",
              "android\\.content\\.pm\\.(PackageManager|PackageParser|ResolveInfo|SigningInfo)",
              "android\\.content\\.res\\.Resources(Impl)?",
              "android\\.database\\.(CursorWrapper|sqlite\\.SQLiteOpenHelper)",
              "android\\.graphics\\.drawable\\.((Gradient|StateList|Paint)?Drawable|Icon)",
              "android\\.hardware\\.(Camera.*|camera2\\.CameraManager)",
              "android\\.hardware\\.display\\.DisplayManager(Global)?",
              "android\\.hardware\\.input\\.InputManagerGlobal",
              "android\\.media\\.MediaRecorder",
              "android\\.os\\.(AsyncTask|CountDownTimer|Looper|Message(Queue)?|Messenger|ResultReceiver)",
              "android\\.os\\.(Environment.*|SystemClock|Trace|UserManager)",
              "android\\.provider\\.(FontsContract|MediaStore.*)",
              "android\\.text\\.(TextUtils|format\\.DateUtils|method\\.LinkMovementMethod)",
              "android\\.util\\.(Log|EventLog)",
              "android\\.view\\.(View(Group|RootImpl|Configuration)?|Window(Manager(Impl|Global)?)?)",
              "android\\.view\\.(Choreographer|ContextThemeWrapper|Display(EventReceiver)?|Insets\\w*)",
              "android\\.view\\.((Scale)?GestureDetector|TouchDelegate|PixelCopy|SurfaceView|TextureView)",
              "android\\.view\\.accessibility\\.Accessibility(Manager|NodeInfo|Record|WindowInfo)",
              "android\\.view\\.inputmethod\\.InputMethodManager",
              "android\\.webkit\\.(WebView|WebSettings|Js\\w*Result)",
              "android\\.window\\.WindowOnBackInvokedDispatcher",
              "com\\.android\\.internal\\.(app\\.AlertController|policy\\.PhoneWindow|os\\.BackgroundThread)"));

  private static final Map<String, String> OWN =
      Map.of(
          "android.os.FileObserver", QuietFileObserver.class.getName(),
          "android.content.pm.LauncherApps", NoLauncher.class.getName());

  private ShadowChoice() {}

  /** Sets what Robolectric's shadow pickers read, and returns the shadows in use. */
  static ShadowMap select() {
    Reflect.setStatic(RuntimeEnvironment.class, "apiLevel", API_LEVEL);
    ConfigurationRegistry.instance =
        new ConfigurationRegistry(
            Map.of(
                GraphicsMode.Mode.class, GraphicsMode.Mode.NATIVE,
                SQLiteMode.Mode.class, SQLiteMode.Mode.NATIVE,
                ResourcesMode.Mode.class, ResourcesMode.Mode.BINARY,
                LooperMode.Mode.class, LooperMode.Mode.PAUSED));
    return ShadowMap.createFromShadowProviders(List.of(new Chosen()));
  }

  /** The names of the shadowed classes, with a dot before a nested class's name. */
  static Set<String> shadowedClasses() {
    Chosen chosen = new Chosen();
    Set<String> names = new HashSet<>();
    chosen.getShadows().forEach(entry -> names.add(entry.getKey().replace('$', '.')));
    chosen.getShadowPickerMap().keySet().forEach(name -> names.add(name.replace('$', '.')));
    return names;
  }

  private static final class Chosen implements ShadowProvider {
    private final ShadowProvider all = new Shadows();

    @Override
    public void reset(ClassTracker tracker) {}

    @Override
    public String[] getProvidedPackageNames() {
      return all.getProvidedPackageNames();
    }

    @Override
    public Collection<Map.Entry<String, String>> getShadows() {
      return all.getShadows().stream()
          .filter(entry -> !DROPPED.matcher(entry.getKey()).matches())
          .map(
              entry ->
                  Map.entry(entry.getKey(), OWN.getOrDefault(entry.getKey(), entry.getValue())))
          .toList();
    }

    @Override
    public Map<String, String> getShadowPickerMap() {
      Map<String, String> pickers = new HashMap<>(all.getShadowPickerMap());
      pickers.keySet().removeIf(name -> DROPPED.matcher(name).matches());
      return pickers;
    }
  }
}
