"""The tags of a split group's parts (INT-7): BF1 sheds BF1b, and then BF1c."""

from string import ascii_lowercase

PART_LETTERS = ascii_lowercase[1:]


def whole_tag(tag: str) -> str:
    """The tag of the group that a part came from, even once the part has left the table. Any other is its own."""
    return tag.rstrip(PART_LETTERS)
