package io.sluice.cli.run;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Turns the first Ctrl-C or SIGTERM into a request to stop; the second ends the process.
 *
 * <p>A shutdown hook would not do, since Flink's and Iceberg's own hooks take apart what the last
 * commit needs. The JDK's only other means is {@code sun.misc.Signal}, which javac warns of with no
 * way to silence it, so it is reached by reflection.
 */
final class Interrupts implements AutoCloseable {
  private static final int INTERRUPTED = 130;

  private final AtomicBoolean received = new AtomicBoolean();
  private final Map<String, Object> previous = new HashMap<>();

  private Interrupts() {}

  static Interrupts trap() {
    Interrupts interrupts = new Interrupts();
    Object handler = handler(signal -> interrupts.receive());
    for (String signal : List.of("INT", "TERM")) {
      interrupts.previous.put(signal, install(signal, handler));
    }
    return interrupts;
  }

  boolean received() {
    return received.get();
  }

  @SuppressWarnings("SystemExitOutsideMain") // What the signal would have done.
  private void receive() {
    if (received.getAndSet(true)) {
      System.exit(INTERRUPTED);
    }
  }

  @Override
  public void close() {
    previous.forEach(Interrupts::install);
  }

  private static Object handler(Consumer<Object> action) {
    try {
      return MethodHandleProxies.asInterfaceInstance(
          Class.forName("sun.misc.SignalHandler"),
          MethodHandles.publicLookup()
              .findVirtual(
                  Consumer.class, "accept", MethodType.methodType(void.class, Object.class))
              .bindTo(action));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JDK has no sun.misc.SignalHandler", e);
    }
  }

  /** Gives the handler that was there before. */
  private static Object install(String name, Object handler) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      return signal
          .getMethod("handle", signal, Class.forName("sun.misc.SignalHandler"))
          .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot handle SIG" + name, e);
    }
  }
}
