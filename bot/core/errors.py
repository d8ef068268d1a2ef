"""Refusals: each changes nothing, and its text is meant for the person who asked."""


class Refusal(Exception):
    """What was asked cannot be done. The message says why, and what can be."""

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it without calling `__init__` again, since a subclass may take other arguments than its message."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class Unreadable(Refusal):
    """The line is not in the order language."""


class Ambiguous(Refusal):
    """A name fits more than one thing."""


class Illegal(Refusal):
    """The line is understood, and against the rules."""


class Unconfirmed(Illegal):
    """The player probably wants another line instead, which one button can send."""

    def __init__(self, why: str, line: str) -> None:
        super().__init__(why)
        self.line = line


class BadFile(Refusal):
    """A file is not what it should be."""


class UnknownFormat(BadFile):
    """A file is in none of the formats that were tried."""


class Stale(Refusal):
    """The button or menu belongs to a wait that has closed."""
