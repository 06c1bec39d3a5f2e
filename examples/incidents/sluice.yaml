# Three sources that are about to go wrong. docs/sideline.md walks through what happens.
name: incidents
schemas:
  path: schemas
sources:
  - files: events/ads*.csv
    identify: {subject: ads, version: latest}
  - files: events/*.jsonl
    identify: {subject: {field: /kind}, version: {field: /version}}
subjects:
  orders: {on_violation: flag}
