"""The ship builder's share codes: JSON, compressed by LZString into characters that are safe in a link.

The Python ports of LZString cannot stop at a size, and a code's size grows with the square of its length.
"""

import re
from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from bot.core.errors import BadFile

MOST_CHARACTERS = 500_000
MOST_INFLATED = 1_000_000
_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+-$"
_END = 2  # tokens 0 and 1 bring a new character, of 8 or 16 bits
_BROKEN = "That is not a whole share code or link. Copy it again from the ship builder, or attach its JSON file."


def unpack(typed: str) -> str:
    """The JSON in a share code, or in a link that has one."""
    if len(typed) > MOST_CHARACTERS:
        raise BadFile(f"That share code is over the limit of {MOST_CHARACTERS} characters. Attach its JSON file.")
    found = re.search(r"[?&#]ship=([^&#>)]*)", typed)
    # A link's plus signs may have become spaces, and a long line may have been wrapped.
    code = re.sub(r"[\r\n]", "", unquote(found[1] if found else typed).strip("<>`\"' \t\r\n")).replace(" ", "+")
    try:
        units = "".join(_inflate(int(bit) for each in code for bit in f"{_ALPHABET.index(each):06b}"))
    except ValueError, IndexError:
        raise BadFile(_BROKEN) from None
    if not units.lstrip().startswith("{"):
        raise BadFile(_BROKEN)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _inflate(bits: Iterator[int]) -> Iterator[str]:
    """Decompress LZString's bits, a phrase at a time, up to the size limit."""

    def read(width: int) -> int:
        return sum(bit << place for place, bit in zip(range(width), islice(bits, width), strict=True))

    phrases, previous, size = ["", "", ""], "", 0
    while True:
        # After the first token, one may also name the phrase that is about to be added.
        highest = len(phrases) if previous else len(phrases) - 1
        token = read(highest.bit_length())
        if token == _END:
            return
        if token < _END:
            phrases.append(chr(read(16 if token else 8)))
            token = len(phrases) - 1
        phrase = previous + previous[0] if token == len(phrases) else phrases[token]
        if previous:
            phrases.append(previous + phrase[0])
        previous, size = phrase, size + len(phrase)
        if size > MOST_INFLATED:
            raise BadFile(f"That share code unpacks to over {MOST_INFLATED // 1000} KB, which no ship needs.")
        yield phrase
