package io.sluice.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Loads the starter pipeline in a scratch folder. The launcher runs this once after a build, and
 * Java archives the classes that it used, which later starts then map instead of loading.
 */
public final class Rehearsal {
  private static final int PATIENCE_SECONDS = 180;

  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .execute(() -> Runtime.getRuntime().halt(Exit.FAILED));
    Log.silenceConsole();
    Path folder = Path.of(arguments[0]);
    run("init", folder);
    Files.writeString(
        folder.resolve("events/orders.jsonl"), "to be sidelined\n", StandardOpenOption.APPEND);
    run("check", folder);
    System.exit(run("run", folder));
  }

  private static int run(String command, Path folder) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    return Main.run(new String[] {command, "-c", folder + "/sluice.yaml"}, nowhere, nowhere);
  }
}
