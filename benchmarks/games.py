"""What the benchmarks play. Another game needs a way to make a scenario of any size, and an entry in GAMES."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bot.referee.scenarios import read_bundled


@dataclass(frozen=True)
class SampleOrder:
    """An order to time, the first time in this turn or later that the first side is asked about its stage."""

    name: str
    stage: str
    command: str
    turn: int = 1
    line: str = ""  # by default, the first that autocomplete offers
    words: str = ""  # or the first that it offers for the same unit after these


@dataclass(frozen=True)
class GameSetup:
    """One game's scenarios and orders for the benchmarks."""

    small: str  # a bundled scenario
    generate: Callable[[int], bytes]  # a scenario of a given size
    sizes: str  # what that size counts
    large: int
    tenfold: tuple[int, int]  # two sizes at which to time whole turns
    samples: tuple[SampleOrder, ...]
    long_scenario: bytes  # a scenario that lasts 100 turns, if each side writes the idle lines in every one
    idle: str

    def named(self, size: int) -> str:
        return self.sizes.format(size)

    @property
    def scenarios(self) -> dict[str, bytes]:
        return {self.small: read_bundled(self.small), self.named(self.large): self.generate(self.large)}


def full_thrust_scenario(ships: int) -> bytes:
    """A Full Thrust scenario: two lines of carrier-strike's designs, with as many fighter groups as ships."""
    warships = ("cruiser", "escort", "destroyer", "arsenal", "raider")
    text = read_bundled("carrier-strike").decode().partition("[[sides]]")[0]
    carrier, groups = ("tender", 2) if ships < 4 else ("carrier", 4)  # one ship in every `groups` is a carrier
    text += '[designs.tender]\nmass = 80\nhull = 24\nthrust = 4\nsystems = ["fcs", "3 pds", "beam2 all", "2 hangar"]\n'
    text += 'fighters = ["standard", "attack"]\n'
    for side, x, course in (("Blue", 20, 3), ("Red", 86, 9)):
        text += f'[[sides]]\nname = "{side}"\n'
        for index in range(ships):
            design = warships[index % len(warships)] if index % groups else carrier
            text += f'[[sides.ships]]\ntag = "{side[0]}{index + 1}"\ndesign = "{design}"\n'
            text += f"at = [{x}, {3 * index}]\ncourse = {course}\nvelocity = 8\n"
    return text.encode()


def starfighter_scenario(craft: int) -> bytes:
    """A Starfighter scenario: two lines abreast, head on."""
    text = f'game = "starfighter"\nname = "Furball"\nboard = [{craft + 14}, 24]\n'
    for side, row, facing in (("Blue", 5, "N"), ("Red", 20, "S")):
        text += f'[[sides]]\nname = "{side}"\n'
        for index in range(craft):
            text += f'[[sides.craft]]\ntag = "{side[0]}{index + 1}"\nat = [{index + 8}, {row}]\nfacing = "{facing}"\n'
    return text.encode()


def campaign_scenario(fleets: int) -> bytes:
    """A campaign: narrow-front's races, two fleets to a hex along a front. In every fourth column they have met."""
    columns = max(3, (fleets + 1) // 2)
    text = f'game = "campaign"\nname = "Long Front"\nmap = [{columns}, 12]\nvictory = {{ target = 1000 }}\n'
    classes = re.findall(r"classes\]\n(.*?)(?:\n\n|\Z)", read_bundled("narrow-front").decode(), re.DOTALL)
    text += f"[classes]\n{classes[0]}\n"
    for race, own, ships, (front, rear, home) in (
        ("Romulan", classes[1], ("CC, 2xFAL, 3xCW, 2xFF", "2xCC, 4xCW, 2xFF, TUG+VAP"), (8, 9, 12)),
        ("Gorn", classes[2], ("2xBC, HDS, 3xHD, 2xDD", "BC, 4xHD, 3xDD, LTT+VAP"), (5, 4, 1)),
    ):
        text += f'[[races]]\nname = "{race}"\nep = {4 * fleets}\nshipyard = {2 + fleets // 4}\n'
        text += f'[races.classes]\n{own}\n[[races.worlds]]\nname = "{race}"\nat = "02{home:02}"\nrank = "capital"\n'
        for index in range(fleets):
            column = index // 2 + 1
            row = 6 if column % 4 == 2 else front
            text += f'[[races.fleets]]\nat = "{column:02}{row:02}"\nships = "{ships[index % 2]}"\n'
            if index < 2:
                text += "squadrons = [3]\n"
        for column in range(1, columns + 1, 3):
            text += f'[[races.worlds]]\nname = "{race} {column}"\nat = "{column:02}{rear:02}"\nrank = "major"\n'
            text += f'[[races.fleets]]\nat = "{column:02}{rear:02}"\nships = "BATS"\n'
    return text.encode()


def prolonged(name: str) -> bytes:
    """A bundled scenario with its turn limit raised to 200."""
    return b"turns = 200\n" + re.sub(rb"(?m)^turns = .*", b"", read_bundled(name))


GAMES = {
    "Full Thrust": GameSetup(
        small="carrier-strike",
        generate=full_thrust_scenario,
        sizes="{0} ships and {0} groups a side",
        large=40,
        tenfold=(4, 40),
        samples=(
            SampleOrder("a move", "orders", "orders", line="B2 P1+1"),
            SampleOrder("a fighter mission", "missions", "orders", turn=2),
            SampleOrder("a line of a battle plan", "activation", "activate", turn=3),
        ),
        long_scenario=re.sub(rb"velocity = \d+", b"velocity = 0", prolonged("first-contact")),
        idle="all hold",
    ),
    "Starfighter": GameSetup(
        small="patrol",
        generate=starfighter_scenario,
        sizes="{} craft a side",
        large=30,
        tenfold=(3, 30),
        samples=(SampleOrder("a throttle", "throttle", "orders"), SampleOrder("a move", "move", "orders", turn=2)),
        long_scenario=prolonged("patrol"),
        idle="all throttle low; all F L",
    ),
    "Campaign": GameSetup(
        small="border-war",
        generate=campaign_scenario,
        sizes="{} fleets a race",
        large=30,
        tenfold=(3, 30),
        samples=(
            SampleOrder("a build", "production", "orders", words="build 2x"),
            SampleOrder("a move", "movement", "orders", words="move"),
            SampleOrder("a battle line", "forces", "declare", words="intensity"),
        ),
        long_scenario=prolonged("narrow-front"),
        idle="all hold",
    ),
}
