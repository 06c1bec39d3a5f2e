# A shop's orders and refunds. README.md says what each outcome looks like here.
name: shop
schemas:
  path: schemas # orders/2.json is version 2 of the subject "orders"
sources:
  - files: events/orders.jsonl
    identify: {subject: {field: /kind}, version: {field: /version}}
  - files: events/refunds.csv
    identify: {subject: refunds, version: latest}
