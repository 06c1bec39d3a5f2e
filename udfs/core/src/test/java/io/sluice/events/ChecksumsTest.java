package io.sluice.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ChecksumsTest {
  @Test
  void joinedStretchesHaveTheChecksumOfTheWhole() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      byte[] bytes = new byte[random.nextInt(1 << random.nextInt(18))];
      random.nextBytes(bytes);
      int cut = random.nextInt(bytes.length + 1);
      int rest = bytes.length - cut;

      assertThat(Checksums.join(Checksums.of(bytes, 0, cut), Checksums.of(bytes, cut, rest), rest))
          .isEqualTo(Checksums.of(bytes, 0, bytes.length));
    }
  }

  @Test
  void sourcesWithoutChecksumsKeepZero() {
    assertThat(Checksums.join(0, 0, 1L << 40)).isZero();
  }
}
