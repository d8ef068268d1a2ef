"""Reading the whole database, whatever tables it has."""

import sqlite3
from compression import zstd
from contextlib import closing


def tables(server):
    with closing(sqlite3.connect(server.path)) as sql:
        names = [name for (name,) in sql.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        return {name: sql.execute(f"SELECT * FROM {name}").fetchall() for name in names}


def checkpoint_cells(rows):
    """Each row's title and snapshot. A snapshot may be compressed against the one before."""
    text = b""
    for _game, _wait, _turn, title, snapshot, depth in sorted(rows):
        text = zstd.decompress(snapshot, zstd_dict=zstd.ZstdDict(text, is_raw=True).as_prefix if depth else None)
        yield from (title, text)


def places_with(server, wanted):
    """The tables that have this text or number anywhere, decompressed, and "file" if the bytes on disk do."""
    found = set()
    for name, rows in tables(server).items():
        cells = (zstd.decompress(cell) if isinstance(cell, bytes) else cell for row in rows for cell in row)
        if name == "checkpoints":
            cells = checkpoint_cells(rows)
        if any(str(wanted) in str(cell) for cell in cells):
            found.add(name)
    forms = [str(wanted).encode(), *([wanted.to_bytes(8, "big")] if isinstance(wanted, int) else [])]
    files = (path.read_bytes() for path in (server.path, server.path.with_name(f"{server.path.name}-wal")))
    if any(form in data for data in files for form in forms):
        found.add("file")
    return found
