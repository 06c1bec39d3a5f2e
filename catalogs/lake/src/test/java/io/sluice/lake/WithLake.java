package io.sluice.lake;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a default lake of its own. */
abstract class WithLake {
  @TempDir Path folder;
  Lake lake;

  @BeforeEach
  void openLake() {
    lake = Lake.open(folder.toString(), Map.of());
  }

  @AfterEach
  void closeLake() {
    lake.close();
  }
}
