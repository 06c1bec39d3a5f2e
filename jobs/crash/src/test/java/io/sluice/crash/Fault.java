package io.sluice.crash;

/** Something that goes wrong. It returns once it has surely struck, and its cause is mended. */
record Fault(String name, Action action) {
  interface Action {
    void strike() throws Exception;
  }
}
