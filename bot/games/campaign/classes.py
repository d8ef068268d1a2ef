"""A scenario's list of ship classes."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from bot.core.files import Section
from bot.core.text import tidy
from bot.games.campaign.counters import Design, Factors, Role, read_counter
from bot.games.campaign.parameters import Points

_CODES: dict[Role, str] = {  # so that a GM who gives no role still gets rule 5H's exclusions
    "battleship": "B10 BB",
    "tug": "LTT TUG TGA TGB TGC TGT",
    "pod": "VP VP+ VAP SCP SCP+",
    "police": "POL",
    "auxiliary": "LAV SAV LAP SAP ASC",
    "monitor": "MON",
    "frd": "FRD",
    "convoy": "CONVOY",
    "pdu": "PDU PDG",
    "base": "SB BATS BS MB",
}
_SPEEDS: dict[Role, int] = {"base": 0, "pdu": 0, "pod": 0, "frd": 1, "convoy": 2, "monitor": 2, "auxiliary": 3}
USUAL_SPEED = 6
_KEYWORDS = {"ALL", "AND", "BEST", "ELSE", "KILL", "NONE", "PF", "PFS", "THEN", "TO", "WITH", "X"}


def _code(typed: str) -> str:
    code = tidy(typed).strip().upper()
    if not re.fullmatch(r"(?=.*[A-Z])[A-Z0-9][A-Z0-9-]{0,7}\+?", code) or code in _KEYWORDS:
        raise ValueError("a class's code is up to 8 letters and digits, such as D7C or DN+, and not a word of an order")
    if re.fullmatch(r"[A-Z][HP][1-4]", code):
        raise ValueError(f"{code} could be a squadron's tag, so a class cannot have it")
    return code


def _total(cost: Any) -> Any:
    """`10+12` is the hull and its fighters."""
    parts = re.fullmatch(r"\s*(\d++\.?\d*+)\s*\+\s*(\d++\.?\d*+)\s*", cost) if isinstance(cost, str) else None
    return float(parts[1]) + float(parts[2]) if parts else cost


def _counter(text: str) -> str:
    read_counter(text)
    return text


Code = Annotated[str, AfterValidator(_code)]
Lower = BeforeValidator(lambda text: str(text).strip().lower())


class ClassEntry(Section):
    factors: Annotated[str, Field(max_length=60), AfterValidator(_counter)]
    command: int = Field(default=0, ge=0, le=20)
    cost: Annotated[Points | None, BeforeValidator(_total)] = None
    role: Annotated[Role, Lower] | None = None
    speed: int | None = Field(default=None, ge=1, le=12)

    @model_validator(mode="before")
    @classmethod
    def _bare_counter(cls, data: Any) -> Any:
        return {"factors": data} if isinstance(data, str) else data

    def design(self, code: str) -> Design:
        front, back, marks = read_counter(self.factors)
        role = self.role or _role(code, front, marks)
        if role != "pod" and ("/" not in self.factors or not all(side.defence for side in (front, back or front))):
            raise ValueError(f"{code} needs a defence above 0, and a crippled side such as 8/4, or else 8/None")
        usual = _SPEEDS.get(role, USUAL_SPEED)
        speed = (self.speed or usual) if usual else 0  # a fixed unit cannot be given one
        return Design(code, front, back, role, self.command, speed, self.cost, marks)


def _role(code: str, front: Factors, marks: tuple[str, ...]) -> Role:
    if known := next((role for role, codes in _CODES.items() if code in codes.split()), None):
        return known
    if not front.defence:
        return "pod"
    if front.pfs:
        return "tender"
    return "tug" if "tug" in marks else "ship"
