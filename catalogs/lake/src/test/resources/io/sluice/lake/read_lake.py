"""Prints each table of the lake in a folder as JSON: its rows, less the system columns of events.

Structs and map entries become lists, and numbers and times become exact text.
"""

import datetime
import decimal
import json
import struct
import sys

from pyiceberg.catalog.sql import SqlCatalog

EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.timezone.utc)
SYSTEM_COLUMNS = 11


def plain(value):
    match value:
        case None | bool() | str():
            return value
        case dict():
            return [plain(item) for item in value.values()]
        case list() | tuple():
            return [plain(item) for item in value]
        case datetime.datetime():
            return str((value - EPOCH) // datetime.timedelta(microseconds=1))
        case datetime.date():
            return str((value - EPOCH.date()).days)
        case float():
            return str(struct.unpack("q", struct.pack("d", value))[0])
        case bytes():
            return value.hex()
        case decimal.Decimal():
            return format(value, "f")
    return str(value)


catalog = SqlCatalog("lake", uri=f"sqlite:///{sys.argv[1]}/catalog.db")
tables = {}
for namespace, end in (("events", -SYSTEM_COLUMNS), ("sluice", None)):
    for name in catalog.list_tables(namespace):
        rows = catalog.load_table(name).scan().to_arrow().to_pylist()
        tables[".".join(name)] = [plain(row)[:end] for row in rows]
json.dump(tables, sys.stdout)
