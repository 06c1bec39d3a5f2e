package io.sluice.evolution;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.revision.Revisions;
import io.sluice.revision.Subject;
import io.sluice.settings.Limits;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiagramTest {
  @Test
  void drawsTheLatestFieldsWithTheirKeysAndRelations() {
    Subject orders = new Subject("orders");
    orders.columns(1, "id: {type: string}");
    orders.columns(
        2,
        """
        id: {type: integer, x-sluice: {key: true}},
        buyer: {properties: {id: {type: string, x-sluice: {references: 'class#/di'}}}},
        skus: {items: {type: string, x-sluice: {references: 'Shop/Products#/sku'}}}
        """);
    Subject other = new Subject("class");
    other.columns(1, "id: {type: string}, pk: {type: number, multipleOf: 0.01}, +1: {}, 2é: {}");
    Revisions revisions = Revisions.of(orders.log());
    other.log().forEach(revisions::apply);

    Diagram diagram = new Diagram(revisions, List.of("orders", "class"), Limits.DEFAULT);

    assertThat(diagram.mermaid())
        .isEqualTo(
            """
            erDiagram
                orders {
                    long id__long PK
                    struct buyer
                    string buyer_id FK "buyer.id"
                    string[] skus FK
                }
                "class" {
                    string id
                    decimal _pk "pk"
                    json plus_1
                    json _2_ "2é"
                }
                orders }o--o| "class" : "buyer.id"
                orders }o--o{ shop_products : "skus"
            """);
    assertThat(diagram.warnings())
        .satisfiesExactly(
            warning -> assertThat(warning).contains("/buyer/id references an unknown field '/di'"),
            warning ->
                assertThat(warning)
                    .contains("/skus references an unknown subject 'Shop/Products'"));
  }
}
