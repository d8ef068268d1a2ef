"""Compressing the database's BLOBs. Each is text under Zstandard, and only a checkpoint depends on another row."""

import zlib
from compression import zstd
from sqlite3 import Connection

LEVEL = 6  # for what is kept
FAST = 1  # for what will soon be replaced


def compress(text: str, level: int = LEVEL) -> bytes:
    return zstd.compress(text.encode(), level)


def decompress(blob: bytes) -> str:
    return zstd.decompress(blob).decode()


def readable_text(blob: bytes) -> str:
    """A BLOB's text, or nothing if it is damaged, so that one bad row cannot stop a search of every game."""
    try:
        return decompress(blob)
    except zstd.ZstdError:
        return ""


def _zlib_to_zstd(blob: bytes) -> bytes:
    """A damaged row is left as it is, so that it spoils its own game and no other."""
    try:
        return zstd.compress(zlib.decompress(blob))
    except zlib.error:
        return blob


def add_sql_functions(connection: Connection) -> None:
    """Add the functions that migrations and searches use.

    The schema never refers to them, so that any SQLite program can open the file.
    """
    connection.create_function("compress", 1, compress)
    connection.create_function("readable_text", 1, readable_text)
    connection.create_function("zlib_to_zstd", 1, _zlib_to_zstd)
