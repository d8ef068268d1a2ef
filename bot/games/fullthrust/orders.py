"""Full Thrust's orders, and the line that each is written as."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.state import Mission, Stance


def _line(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


def coordinates(point: Point) -> str:
    return ",".join(f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".") for value in point)


@dataclass(frozen=True, slots=True)
class Hold(Order):
    """Do nothing at this stage."""

    by_ship: bool

    @property
    def stages(self) -> tuple[str, ...]:
        if self.by_ship:
            return ("activation", "orders", "defence", "repairs", "deploy")
        return ("attacks", "missions", "parting", "intercepts", "retaliation", "defence", "orders")

    def __str__(self) -> str:
        return f"{self.unit} hold"


@dataclass(frozen=True, slots=True)
class _Staged(Order):
    answers: ClassVar[tuple[str, ...]]

    @property
    def stages(self) -> tuple[str, ...]:
        return self.answers


@dataclass(frozen=True, slots=True)
class Deploy(_Staged):
    at: Point
    course: int | None = None
    velocity: int | None = None
    kind = "deploy"
    answers = ("deploy",)

    def __str__(self) -> str:
        velocity = self.velocity is not None and f"velocity {self.velocity}"
        return _line(self.unit, "deploy", coordinates(self.at), self.course and f"course {self.course}", velocity)


@dataclass(frozen=True, slots=True)
class Move(_Staged):
    turn: int = 0  # points to starboard
    speed: int = 0  # under vector movement, points of main drive
    roll: bool = False
    steps: tuple[tuple[str, int], ...] = ()  # a vector order, in sequence
    kind = "move"
    answers = ("orders",)

    @classmethod
    def vector(cls, unit: str, steps: tuple[tuple[str, int], ...], *, roll: bool = False) -> Self:
        turn = sum(points * {"TS": 1, "TP": -1}.get(code, 0) for code, points in steps)
        return cls(unit, turn, sum(points for code, points in steps if code == "MD"), roll, steps)

    @property
    def thrust(self) -> int:
        """A vector rotation costs 1, whatever its angle."""
        if self.steps:
            return self.roll + sum(1 if code[0] == "T" else points for code, points in self.steps)
        return self.roll + abs(self.turn) + abs(self.speed)

    @property
    def helm(self) -> str:
        turn = f"{'S' if self.turn > 0 else 'P'}{abs(self.turn)}" if self.turn else ""
        words = [f"{code}{points}" for code, points in self.steps] or [turn + (f"{self.speed:+}" if self.speed else "")]
        return _line(self.roll and "roll", *words) or "-"

    def __str__(self) -> str:
        return f"{self.unit} {self.helm}"


@dataclass(frozen=True, slots=True)
class Switch(_Staged):
    """Something that a ship does this turn, or with 0 does not."""

    number: int = 1
    answers = ("orders",)

    def __str__(self) -> str:
        return _line(self.unit, self.kind, {0: "none", 1: ""}.get(self.number, self.number))


@dataclass(frozen=True, slots=True)
class Shroud(Switch):
    kind = "shroud"


@dataclass(frozen=True, slots=True)
class Jump(Switch):
    kind = "ftl"


@dataclass(frozen=True, slots=True)
class Grow(Switch):
    kind = "grow"


@dataclass(frozen=True, slots=True)
class SetPower(_Staged):
    move: int | None = None
    attack: int | None = None
    defence: int | None = None
    repair: int | None = None
    kind = "power"
    answers = ("orders",)

    @property
    def pools(self) -> dict[str, int]:
        """Those that are given a figure."""
        pools = {"move": self.move, "attack": self.attack, "defence": self.defence, "repair": self.repair}
        return {pool: amount for pool, amount in pools.items() if amount is not None}

    def __str__(self) -> str:
        return _line(self.unit, "power", *[f"{pool[0].upper()}{n}" for pool, n in self.pools.items()] or ["auto"])


@dataclass(frozen=True, slots=True)
class Launch(_Staged):
    groups: tuple[str, ...]
    kind = "launch"
    answers = ("orders",)

    def after(self, earlier: Order) -> Self:
        if isinstance(earlier, Launch) and earlier.unit == self.unit and self.groups:
            return replace(self, groups=tuple(dict.fromkeys(earlier.groups + self.groups)))
        return self

    def __str__(self) -> str:
        return _line(self.unit, "launch", *self.groups or ["none"])


@dataclass(frozen=True, slots=True)
class FireSalvo(_Staged):
    aim: str | Point | None  # a ship, a point, or no salvo at all
    launcher: str | None = None
    kind = "salvo"
    answers = ("orders",)

    @property
    def part(self) -> Hashable:
        # Until it has a launcher it displaces no other salvo.
        return None if self.aim is None else self.launcher or object()

    def __str__(self) -> str:
        aim = coordinates(self.aim) if isinstance(self.aim, tuple) else self.aim or "none"
        return _line(self.unit, self.kind, aim, self.launcher)


@dataclass(frozen=True, slots=True)
class FireBolt(FireSalvo):
    kind = "bolt"


@dataclass(frozen=True, slots=True)
class FireMissile(FireSalvo):
    kind = "missile"


@dataclass(frozen=True, slots=True)
class Fly(_Staged):
    mission: Mission
    kind = "mission"
    answers = ("missions",)

    def __str__(self) -> str:
        mission = self.mission
        where = coordinates(mission.point) if mission.point else mission.target
        return _line(self.unit, mission.task, where, f"{mission.range:g}" if mission.task == "standoff" else "")


@dataclass(frozen=True, slots=True)
class Strike(_Staged):
    target: str
    close: bool = False
    system: str | None = None
    store: str | None = None
    ace: bool = False
    kind = "attack"
    answers = ("attacks", "parting")

    def __str__(self) -> str:
        return _line(
            self.unit,
            "attack",
            self.target,
            self.store and f"with {self.store}",
            self.ace and "ace",
            self.close and "close",
            self.system,
        )


@dataclass(frozen=True, slots=True)
class Dogfight(_Staged):
    targets: tuple[str, ...]
    kind = "attack"

    @property
    def stages(self) -> tuple[str, ...]:
        return ("attacks", "retaliation", "furballs") if len(self.targets) == 1 else ("furballs",)

    def __str__(self) -> str:
        return _line(self.unit, "dogfight", *self.targets)


@dataclass(frozen=True, slots=True)
class Intercept(_Staged):
    target: str | None  # None is the strongest attacker, whoever that turns out to be
    stance: Stance
    kind = "intercept"
    answers = ("intercepts",)

    def __str__(self) -> str:
        return _line(self.unit, "intercept", self.target, self.stance)


@dataclass(frozen=True, slots=True)
class Respond(_Staged):
    fight: bool

    @property
    def stages(self) -> tuple[str, ...]:
        return ("responses", "retaliation") if self.fight else ("responses",)

    def __str__(self) -> str:
        return _line(self.unit, "fight" if self.fight else "continue")


@dataclass(frozen=True, slots=True)
class SetAdfc(_Staged):
    ward: str | None  # the ship that it escorts; None is area mode
    mount: str | None = None
    kind = "adfc"
    answers = ("defence",)

    @property
    def part(self) -> Hashable:
        return self.mount or object()

    def __str__(self) -> str:
        return _line(self.unit, "adfc", f"escort {self.ward}" if self.ward else "area", self.mount)


@dataclass(frozen=True, slots=True)
class Defend(_Staged):
    target: str
    mounts: tuple[str, ...] = ()
    kind = "pd"
    answers = ("defence",)

    @property
    def part(self) -> Hashable:
        return self.target

    def after(self, earlier: Order) -> Self:
        if isinstance(earlier, Defend) and (earlier.unit, earlier.target) == (self.unit, self.target):
            return replace(self, mounts=(earlier.mounts or ("pds",)) + self.mounts) if self.mounts else self
        return self

    def __str__(self) -> str:
        return _line(self.unit, "pd", self.target, *self.mounts)


@dataclass(frozen=True, slots=True)
class Volley:
    target: str
    weapons: tuple[str, ...] = ()  # none named is all that bear
    system: str | None = None  # what its needles aim at
    power: int | None = None  # what its stinger is fed
    leech: bool = False  # its pods are leeches, not lances

    def __str__(self) -> str:
        return _line(
            self.target,
            *self.weapons,
            self.leech and "leech",
            self.power is not None and f"power {self.power}",
            self.system and f"at {self.system}",
        )


@dataclass(frozen=True, slots=True)
class Fire(_Staged):
    volleys: tuple[Volley, ...] = ()
    fallbacks: tuple[tuple[Volley, ...], ...] = ()
    kind = "fire"
    answers = ("activation",)

    def __str__(self) -> str:
        plans = (", ".join(map(str, volleys)) for volleys in (self.volleys, *self.fallbacks))
        return _line(self.unit, "fire", " else ".join(plans))


@dataclass(frozen=True, slots=True)
class Repair(_Staged):
    system: str
    parties: int | None = None  # None is as many as can work on it
    kind = "repair"
    answers = ("repairs",)

    def settles(self, other: Order) -> bool:
        # Parties that the player has not used are still the pilot's to assign.
        if isinstance(other, Repair):
            return (self.unit, self.system) == (other.unit, other.system)
        return Order.settles(self, other)

    def __str__(self) -> str:
        return _line(self.unit, "repair", self.system, self.parties is not None and f"with {self.parties}")


@dataclass(frozen=True, slots=True)
class Dump(_Staged):
    """Eject a broken reactor, and drift out of the battle."""

    answers = ("repairs",)

    def __str__(self) -> str:
        return f"{self.unit} dump"
