"""Counts the numbered events of a lake with pyiceberg. Feed.java says what each number holds.

Arguments: the lake's folder, its storage's catalog properties as JSON, and the number of events.
"""

import json
import sys

import numpy as np
from pyiceberg.catalog.sql import SqlCatalog

lake, storage, events = sys.argv[1], json.loads(sys.argv[2]), int(sys.argv[3])
s3 = {key: value for key, value in storage.items() if key.startswith("s3.")}
if s3:
    s3["s3.region"] = storage["client.region"]
catalog = SqlCatalog("lake", uri=f"sqlite:///{lake}/catalog.db", **s3)


def columns(table, *names):
    rows = catalog.load_table(table).scan(selected_fields=names).to_arrow()
    return [rows[name].to_numpy() for name in names]


found = []
misplaced = 0
for index, subject in enumerate("abc"):
    ids, amounts, consistent = columns(f"events.{subject}", "id", "amount", "schema_consistent")
    broken = ids % 11 == 0
    right = (ids % 3 == index) & (ids % 50 != 0) & (consistent != broken)
    misplaced += np.sum(~right | (amounts != np.where(broken, -1, ids % 1000)))
    found.append(ids)

(payloads,) = columns("sluice.sidelined", "payload")
ids = np.array([json.loads(payload)["id"] for payload in payloads], dtype=np.int64)
misplaced += np.sum(ids % 50 != 0)
found.append(ids)

copies = np.bincount(np.concatenate(found), minlength=events)
report = {
    "lost": np.sum(copies == 0),
    "duplicated": np.sum(np.maximum(copies - 1, 0)),
    "misplaced": misplaced + np.sum(copies[events:]),
    "logged": np.sum(columns("sluice.ingest_log", "read")[0]),
}
json.dump({key: int(count) for key, count in report.items()}, sys.stdout)
