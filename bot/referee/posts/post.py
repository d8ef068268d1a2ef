"""What the referee puts in the outbox."""

from typing import Literal

from pydantic import BaseModel

from bot.core.pictures import Map

MESSAGE_LIMIT = 2000


class Control(BaseModel):
    """A button, or for "substitute" a menu of the server's members."""

    action: Literal[
        "turn", "join", "start", "computer", "substitute", "force", "preview", "rewind", "replay", "yes", "no"
    ]
    label: str
    argument: int = 0


class Due(BaseModel):
    """The deadline that a post shows, so that one which is delivered late can be brought up to date."""

    wait: int
    at: float
    allowed: float | None = None  # for the ping that starts the clock: how many seconds it gives


class Post(BaseModel):
    text: str
    pings: list[int] = []
    silent: bool = False
    scene: Map | None = None
    attachment: str | None = None  # the whole report, when the message holds only part
    game_report: bool = False  # the sender makes the report of the whole game, and `text` is only its fallback
    controls: list[Control] = []
    direct_to: int | None = None
    due: Due | None = None
