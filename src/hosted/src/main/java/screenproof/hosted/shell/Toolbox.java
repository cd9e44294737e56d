package screenproof.hosted.shell;

import android.os.SystemProperties;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import screenproof.hosted.runtime.Logcat;
import screenproof.hosted.runtime.Scheduler;
import screenproof.hosted.runtime.Storage;
import screenproof.hosted.web.WebProvider;

/** The few file and system tools that adb clients rely on. */
final class Toolbox {

  private Toolbox() {}

  static void cat(Call call) throws IOException {
    for (String path : call.rest()) {
      Files.copy(existing("cat", path), call.out);
    }
  }

  static void ls(Call call) throws IOException {
    for (String path : call.operands()) {
      String[] names = existing("ls", path).toFile().list();
      Arrays.stream(names == null ? new String[] {path} : names)
          .sorted()
          .forEach(call.out::println);
    }
  }

  static void mkdir(Call call) throws IOException {
    for (String path : call.operands()) {
      Files.createDirectories(Storage.resolve(path));
    }
  }

  static void rm(Call call) {
    boolean force = call.flag("-f") | call.flag("-rf");
    for (String path : call.operands()) {
      Storage.delete(force ? Storage.resolve(path) : existing("rm", path));
    }
  }

  static void sha256sum(Call call) throws IOException {
    for (String path : call.operands()) {
      call.out.println(
          MoreFiles.asByteSource(existing("sha256sum", path))
                  .hash(com.google.common.hash.Hashing.sha256())
              + "  "
              + path);
    }
  }

  static void getprop(Call call) {
    call.out.println(SystemProperties.get(call.next()));
  }

  /** Knows the fields that logcat's time filter needs. */
  static void date(Call call) {
    String format = call.nextOr("+%Y-%m-%d %H:%M:%S").substring(1);
    ZonedDateTime now = Logcat.now();
    for (Map.Entry<String, String> field :
        Map.of(
                "%Y",
                "yyyy",
                "%m",
                "MM",
                "%d",
                "dd",
                "%H",
                "HH",
                "%M",
                "mm",
                "%S",
                "ss",
                "%N",
                "nnnnnnnnn")
            .entrySet()) {
      format =
          format.replace(
              field.getKey(),
              DateTimeFormatter.ofPattern(field.getValue(), Locale.ROOT).format(now));
    }
    call.out.println(format.replace("%s", String.valueOf(now.toEpochSecond())));
  }

  /** Takes no real time unless the app waits for something real. */
  static void sleep(Call call) {
    Scheduler.skip(Duration.ofMillis(Math.round(Double.parseDouble(call.next()) * 1000)));
    WebProvider.INSTANCE.awaitQuiet();
  }

  /** Always dumps and exits, as with {@code -d}. */
  static void logcat(Call call) {
    if (call.flag("-c")) {
      Logcat.clear();
      return;
    }
    Set<String> buffers = new HashSet<>();
    for (String buffer = call.option("-b"); buffer != null; buffer = call.option("-b")) {
      buffers.addAll(List.of(buffer.split(",")));
    }
    Logcat.read(
            buffer ->
                buffers.isEmpty()
                    ? !buffer.equals("events")
                    : buffers.contains(buffer) || buffers.contains("all"),
            Objects.requireNonNullElse(call.option("-T"), ""))
        .forEach(call.out::println);
  }

  private static Path existing(String tool, String path) {
    Path file = Storage.resolve(path);
    if (!Files.exists(file)) {
      throw new Call.Failure(tool + ": " + path + ": No such file or directory");
    }
    return file;
  }
}
