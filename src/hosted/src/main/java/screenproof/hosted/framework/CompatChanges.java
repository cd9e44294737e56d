package screenproof.hosted.framework;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The behaviour changes that Android gates on an app's target SDK, as the framework lists them. */
public final class CompatChanges {
  static final String RESOURCE = "screenproof/hosted/compat-changes.properties";

  /** Off for every app: toasts are drawn in the app's process, as there is no System UI. */
  private static final long TEXT_TOASTS_IN_THE_SYSTEM = 147798919L;

  private static final Pattern CHANGE = Pattern.compile("<compat-change [^>]*>");
  private static final Pattern ID = Pattern.compile(" id=\"(\\d+)\"");
  private static final Pattern GATE = Pattern.compile(" enable(Since|After)TargetSdk=\"(\\d+)\"");

  /** The first target SDK that gets a change, by the change's id. */
  private final Properties firstSdk = new Properties();

  void add(String configXml) {
    for (Matcher change = CHANGE.matcher(configXml); change.find(); ) {
      Matcher id = ID.matcher(change.group());
      Matcher gate = GATE.matcher(change.group());
      if (!id.find()) {
        continue;
      }
      if (change.group().contains(" disabled=\"true\"")
          || Long.parseLong(id.group(1)) == TEXT_TOASTS_IN_THE_SYSTEM) {
        firstSdk.setProperty(id.group(1), String.valueOf(Integer.MAX_VALUE));
      } else if (gate.find()) {
        int sdk = Integer.parseInt(gate.group(2)) + (gate.group(1).equals("After") ? 1 : 0);
        firstSdk.setProperty(id.group(1), String.valueOf(sdk));
      }
    }
  }

  void store(OutputStream out) throws IOException {
    firstSdk.store(out, null);
  }

  /** The sorted ids of the changes that are off for an app. */
  public static long[] disabledFor(int targetSdk) {
    Properties firstSdk = new Properties();
    try (InputStream in = ClassLoader.getSystemResourceAsStream(RESOURCE)) {
      firstSdk.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return firstSdk.stringPropertyNames().stream()
        .filter(id -> targetSdk < Integer.parseInt(firstSdk.getProperty(id)))
        .mapToLong(Long::parseLong)
        .sorted()
        .toArray();
  }
}
