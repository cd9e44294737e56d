package dev.screenproof.notes;

import android.content.Context;
import android.os.Handler;
import android.os.Looper;
import android.widget.Toast;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Keeps the notes on the server that the launch extra "backend" names. See samples/backend.h. */
final class Account {
  private static final Executor NETWORK = Executors.newSingleThreadExecutor();
  private static final Handler MAIN = new Handler(Looper.getMainLooper());

  /** Null if the notes stay on the device. */
  static String server;

  /** Told when a request begins or ends. */
  static Runnable listener;

  static int pending;

  private Account() {}

  static String token(Context context) {
    return context.getSharedPreferences("account", 0).getString("token", null);
  }

  /** Sends lines of text. The answer is a token, and then the account's notes. */
  static void send(Context from, final String path, final String... lines) {
    final Context context = from.getApplicationContext();
    final String body = token(context) + "\n" + String.join("\n", lines);
    pending++;
    tell();
    NETWORK.execute(
        new Runnable() {
          @Override
          public void run() {
            final List<String> answer = new ArrayList<>();
            final String problem = post(path, body, answer);
            MAIN.post(
                new Runnable() {
                  @Override
                  public void run() {
                    receive(context, answer, problem);
                  }
                });
          }
        });
  }

  /** Returns what to tell the user, or null. */
  private static String post(String path, String body, List<String> answer) {
    try {
      HttpURLConnection connection = (HttpURLConnection) new URL(server + path).openConnection();
      connection.setRequestProperty("Content-Type", "text/plain");
      connection.setRequestProperty("Connection", "close");
      connection.setDoOutput(true);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(body.getBytes(StandardCharsets.UTF_8));
      }
      if (connection.getResponseCode() == HttpURLConnection.HTTP_UNAUTHORIZED) {
        return "Wrong password";
      }
      try (Scanner in = new Scanner(connection.getInputStream(), "UTF-8")) {
        while (in.hasNextLine()) {
          answer.add(in.nextLine());
        }
      }
      return null;
    } catch (IOException e) {
      return "Could not reach the server";
    }
  }

  private static void receive(Context context, List<String> answer, String problem) {
    pending--;
    if (problem != null) {
      Toast.makeText(context, problem, Toast.LENGTH_SHORT).show();
    } else {
      context.getSharedPreferences("account", 0).edit().putString("token", answer.get(0)).apply();
      List<Store.Note> notes = new ArrayList<>();
      for (String line : answer.subList(1, answer.size())) {
        String[] parts = line.split("\t", -1);
        notes.add(new Store.Note(Long.parseLong(parts[0]), parts[1], parts[2]));
      }
      Store.of(context).replace(notes);
    }
    tell();
  }

  private static void tell() {
    if (listener != null) {
      listener.run();
    }
  }
}
