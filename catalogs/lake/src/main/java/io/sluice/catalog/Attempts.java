package io.sluice.catalog;

import io.sluice.errors.Failure;
import io.sluice.errors.Refusal;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs work against the catalog or the storage. What goes wrong there becomes {@link Unavailable},
 * and reaches neither the log nor the user with a secret of the catalog's settings in it.
 */
public final class Attempts {
  private static final Logger LOG = LoggerFactory.getLogger(Attempts.class);
  private static final int TRIES = 8;
  private static final long FIRST_WAIT_MILLIS = 20;
  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i)password|secret|token|credential|authorization|key$");
  private static final Pattern SECRET_IN_URL =
      Pattern.compile("(?i)(?:(?:password|pwd|secret|token)=([^&;]+))|(?:://[^/:@]*:([^@]+)@)");

  private final List<String> secrets;

  /** Work that may meet an I/O error. */
  public interface Work<T> {
    T run() throws IOException;
  }

  /** The same, with no result. */
  public interface Step {
    void run() throws IOException;
  }

  Attempts(Map<String, String> settings) {
    this.secrets =
        settings.entrySet().stream()
            .flatMap(setting -> secretsIn(setting.getKey(), setting.getValue()))
            .filter(secret -> !secret.isEmpty())
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
  }

  /**
   * Tries for a few seconds. The work must load what it depends on each time, since a try that
   * seemed to fail may have taken effect.
   *
   * @param action what the work does, as it would follow "cannot"
   */
  public <T> T retried(String action, Work<T> work) {
    for (int tried = 1; ; tried++) {
      try {
        return work.run();
      } catch (IOException | RuntimeException e) {
        Unavailable problem = report(action, e);
        if (tried == TRIES || !pause(FIRST_WAIT_MILLIS << (tried - 1))) {
          throw problem;
        }
      }
    }
  }

  /** For work that cannot be repeated. */
  public void once(String action, Step step) {
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      throw report(action, e);
    }
  }

  /** For housekeeping, whose failure is only logged. */
  public void optional(String action, Step step) {
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      LOG.warn("Could not {}: {}", action, describe(e));
    }
  }

  /** Logs and words a problem; one that already has its message is thrown on. */
  private Unavailable report(String action, Exception problem) {
    if (problem instanceof Failure || problem instanceof Refusal) {
      throw (RuntimeException) problem;
    }
    LOG.info("Could not {}: {}", action, masked(ExceptionUtils.getStackTrace(problem)));
    return new Unavailable(
        "cannot %s: %s. Check the catalog and its storage, then run again; no event is lost."
            .formatted(action, describe(problem)));
  }

  private String describe(Throwable problem) {
    return masked(
        ExceptionUtils.stream(problem)
            .map(cause -> cause.getMessage() == null ? cause.toString() : cause.getMessage())
            .distinct()
            .collect(Collectors.joining(": ")));
  }

  private String masked(String text) {
    return secrets.stream().reduce(text, (rest, secret) -> rest.replace(secret, "***"));
  }

  private static Stream<String> secretsIn(String key, String value) {
    return SECRET_KEY.matcher(key).find()
        ? Stream.of(value)
        : SECRET_IN_URL.matcher(value).results().map(m -> m.group(m.group(1) == null ? 2 : 1));
  }

  private static boolean pause(long millis) {
    try {
      Thread.sleep(millis + ThreadLocalRandom.current().nextLong(millis));
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
