package io.sluice.files;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Where events that are too large to hold in memory are kept. */
public interface Overflow {

  /** Keeps nothing. */
  Overflow NONE =
      new Overflow() {
        @Override
        public @Nullable String location(String name) {
          return null;
        }

        @Override
        public OutputStream create(String name) {
          return OutputStream.nullOutputStream();
        }

        @Override
        public void delete(String name) {}
      };

  /** What a sideline entry calls the file of this name. */
  @Nullable String location(String name);

  /** Starts the file, in place of any that an attempt that was not committed left. */
  OutputStream create(String name) throws IOException;

  void delete(String name) throws IOException;
}
