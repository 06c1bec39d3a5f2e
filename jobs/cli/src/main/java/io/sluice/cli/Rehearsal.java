package io.sluice.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Loads the starter pipeline in a scratch folder. The launcher runs this once after a build, and
 * Java archives the classes that it used, which later starts then map instead of loading.
 */
public final class Rehearsal {
  private static final int PATIENCE_SECONDS = 180;
  private static final String QUERIES =
      """
      SELECT * FROM events.orders_current WHERE schema_version = '1' ORDER BY id LIMIT 9;
      SELECT note, COUNT(*), SUM(total) FROM events.orders WHERE schema_consistent GROUP BY note ORDER BY 2
      """;

  private Rehearsal() {}

  /** Takes the folder, and {@code run}, or {@code sql} to query what was loaded too. */
  public static void main(String[] arguments) throws IOException {
    CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .execute(() -> Runtime.getRuntime().halt(Exit.FAILED));
    Log.silenceConsole();
    Path folder = Path.of(arguments[0]);
    run("init", folder);
    Files.writeString(
        folder.resolve("events/orders.jsonl"), "to be sidelined\n", StandardOpenOption.APPEND);
    run("check", folder);
    int status = run("run", folder);
    if (arguments[1].equals("sql")) {
      run("sql", folder, QUERIES);
    }
    System.exit(status);
  }

  private static int run(String command, Path folder, String... more) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    String[] words = ArrayUtils.addAll(new String[] {command, "-c", folder + "/sluice.yaml"}, more);
    return Main.run(words, nowhere, nowhere);
  }
}
