package io.sluice.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.errors.Failure;
import io.sluice.lake.Lake;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangedByHandTest {
  @TempDir Path folder;

  @Test
  void aStreamStopsAtAColumnThatItCannotWriteAndItsAdviceWorks() throws IOException {
    Project project = new Project(folder, Project.FILES, Following.QUICK_COMMITS);
    project.appendOrders("a.jsonl", 0, 10, 1);
    try (Lake lake = Lake.open(project.pipeline().lake(), Map.of())) {
      Table orders;
      try (Following job = new Following(project)) {
        job.until(() -> project.ids().size() == 10);
        orders = lake.catalog().loadTable(TableIdentifier.of("events", "orders"));
        orders.updateSchema().deleteColumn("in1").addColumn("in1", Types.LongType.get()).commit();
        project.appendOrders("a.jsonl", 10, 20, 1);

        assertThatThrownBy(() -> job.until(() -> false))
            .isInstanceOf(Failure.class)
            .hasMessageContainingAll("events.orders", "'in1' is long, not string", "rename it");
      }
      orders.refresh();
      orders.updateSchema().renameColumn("in1", "theirs").commit();
    }

    assertThat(project.run().read()).isEqualTo(10);
    assertThat(project.ids()).isEqualTo(Project.range(0, 20));
  }
}
