"""Input that is past a limit, or shaped to make a parser slow. Run as a program, it tries each under the caps."""

import gzip
import json
import resource
import sys
import time

from bot.core.errors import Refusal
from bot.core.files import MOST_BYTES, MOST_FLEET_BYTES
from bot.games import GAMES
from bot.games.fullthrust.fleets.readers import read_code, read_file
from bot.referee import fleets, scenarios
from bot.referee.backups import backup, reading
from bot.referee.gm_tools import edits
from bot.referee.offline import by_turn
from bot.referee.play import house_rolls, player_actions
from bot.referee.records import verify
from bot.referee.reference import lookup
from tests.chat.scenarios import armada
from tests.fuzz.tables import BATTLES, GM, begin, sit
from tests.games.fullthrust.ship_files import as_file, built, catalogue, managed, managed_fleet, swarm

MEMORY, SECONDS = 600 * 2**20, 10  # of address space, and of CPU for each case
HEAD = b'{"is": "airboss backup", "format": 1, "game": "fullthrust", "state": {}, "desk": {"gm": 1, "seats": [%b]}}'


def scenario(text):
    return scenarios.open_match(text.encode(), 0, 0, 0)


def order(name, text):
    match = begin(BATTLES[name])
    return player_actions.send(sit(match), match.awaited[0].user, text, None)


def edit(name, text):
    return edits.edit(sit(begin(BATTLES[name])), GM, text, "why")


def add(source, picks="all"):
    return fleets.add(sit(scenarios.open_for_fleets(2, None, 12, 1, 1, GM)), GM, "Blue", source, picks)


def swelling_code(tokens):
    """An open brace, and then each phrase is the last one and a character more."""
    fields = [(0, 2), (ord("{"), 8), *((token, token.bit_length()) for token in range(4, tokens))]
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in fields)
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-"
    return "".join(alphabet[int(bits[start : start + 6].ljust(6, "0"), 2)] for start in range(0, len(bits), 6))


def front(old, new):
    return scenario(BATTLES["narrow-front"].decode().replace(old, new, 1))


def many(part, size=MOST_FLEET_BYTES - 200):
    return b",".join([part] * (size // (len(part) + 1)))


def rehashed(lines):
    return reading.unpack(gzip.compress(lines, 1))


# Each with some words of its refusal.
CASES = {
    "a scenario that is too big": (lambda: scenario("#" * (MOST_BYTES + 1)), "over the limit"),
    "TOML arrays in arrays": (lambda: scenario("a = " + "[" * 200_000), "nested too deeply"),
    "TOML tables in tables": (lambda: scenario("a = " + "{a=" * 80_000), "nested too deeply"),
    "a TOML key of many parts": (lambda: scenario("a." * 120_000 + "a = 1"), "nested too deeply"),
    "a TOML key of quoted parts": (lambda: scenario("\"a\" . 'a'." * 25_000 + "a = 1"), "nested too deeply"),
    "a TOML heading of many parts": (
        lambda: scenario(f"[{'a.' * 50_000}a]\n" + "".join(f"k{key}=1\n" for key in range(15_000))),
        "nested too deeply",
    ),
    "a number of many digits": (lambda: scenario("game = " + "9" * 250_000), "digits"),
    "a number in hex": (lambda: scenario("game = 0x" + "f" * 250_000), "digits"),
    "too many ships": (lambda: scenario(armada(126)), "up to 500"),
    "too many ships in a campaign": (lambda: front("CC, 2xFAL", "200xCC, " * 120), "1000"),
    "a cost of many digits": (lambda: front('"4+12"', f'"{"1" * 250_000}"'), "cost"),
    "two costs of many digits": (lambda: front('"4+12"', f'"{"1" * 2000}+{"1" * 2000}x"'), "cost"),
    "a counter of many marks": (lambda: front('"9/5"', f'"{"<1" * 120_000}"'), "factors"),
    "a list of ships that is all spaces": (lambda: front("CC, 2xFAL", "(" + " " * 970), "ship"),
    "provinces of every hex": (lambda: front('"0108-0509"', '"0000-9999",' * 20_000 + '"0101"'), "provinces"),
    "a system of many digits": (lambda: scenario(armada(1).replace("2 fcs", "1" * 250_000)), "systems"),
    "a system of many spaces": (lambda: scenario(armada(1).replace("2 fcs", f"beam1{' ' * 250_000}!")), "systems"),
    "fighters of many words": (lambda: scenario(armada(1).replace("standard", "fast " * 50_000 + "!", 1)), "fighters"),
    "a fleet file that is too big": (lambda: read_file(b" " * (MOST_FLEET_BYTES + 1)), "over the limit"),
    "a fleet file of spaces": (lambda: read_file(b"[" + b" " * (MOST_FLEET_BYTES - 1)), "over the limit"),
    "JSON in JSON": (lambda: read_file(b'{"a":' * 1_500_000), "nested too deeply"),
    "JSON a little too deep": (lambda: read_file(b'{"hull":' * 500 + b"1" + b"}" * 500), "nested too deeply"),
    "JSON of empty ships": (lambda: read_file(b'{"ships":[%b]}' % many(b"{}")), "values"),
    "JSON of fewer empty ships": (
        lambda: read_file(b'{"ships":[{"ordnance":[]},%b]}' % many(b"{}", 170_000)),
        "can't be used",
    ),
    "JSON of empty designs": (lambda: read_file(b'{"designs":[{"tmf":1},%b]}' % many(b"{}", 170_000)), "."),
    "JSON of open strings": (lambda: read_file(b'{"' + b'\\"' * 3_900_000), "not valid JSON"),
    "a ship of many guns": (lambda: read_file(as_file(built(*[{"name": "pds"}] * 50_000))), "300"),
    "a ship of many magazines": (
        lambda: read_file(
            as_file(
                built(
                    systems=[{"name": "magazine", "id": "m", "capacity": 3}] * 15_000,
                    ordnance=[{"name": "salvoLauncher", "leftArc": "F", "numArcs": 3, "magazine": "n"}] * 15_000,
                )
            )
        ),
        "300",
    ),
    "a design of many magazines": (
        lambda: add(
            catalogue(
                managed(
                    *[{"type": "sm_magazine", "capacity": 6, "feeds": ["x"]}] * 12_000,
                    *[{"uid": "y", "type": "sm_launcher", "arcs": ["F"]}] * 12_000,
                )
            )
        ),
        "300",
    ),
    "many designs of one name": (
        lambda: read_file(as_file({"ships": [built(mass=100 + each) for each in range(501)]})),
        "500",
    ),
    "a fleet of many ships": (
        lambda: add(managed_fleet(*[{"design_id": "fb:test:egret"}] * 50_000, designs=[managed()])),
        "500",
    ),
    "a huge design, flown many times": (
        lambda: add(managed_fleet(*[{"design_id": "fb:test:egret"}] * 400, designs=[managed({"type": "x" * 10**6})])),
        "characters a design",
    ),
    "presets of many ships": (
        lambda: add(as_file([{"ships": [{"mass": 5, "hull": {"points": 1}, "systems": []}] * 500}] * 20)),
        "500 designs",
    ),
    "a line that is too long": (lambda: order("narrow-front", "R1 retreat " + "R1 " * 6000), "one line may have"),
    "too many lines, by way of all": (lambda: order("narrow-front", "movement:" + "all hold;" * 600), "`all` makes"),
    "a name of a whole file": (lambda: add(as_file(built(name="ﷺ" * 1_300_000, mass=0))), "mass"),
    "a few bytes of many systems": (lambda: add(swarm(499)), "systems in all"),
    "picks of many systems": (lambda: add(swarm(1), "499 hulk"), "systems in all"),
    "many lines that fit nothing": (lambda: add(swarm(499, '"0 pds",' * 30_000)), "systems in all"),
    "one weapon spent many times": (
        lambda: add(swarm(499, '"rack"') + b"spent = [%b]" % many(b'"rack-a"', 10**5)),
        "spent",
    ),
    "armour of many layers lost": (lambda: add(swarm(499, "") + b"armour_lost = [%b]" % many(b"0", 10**5)), "armour"),
    "a large design, named many times": (
        lambda: add(
            managed_fleet(*[{"design_id": "fb:test:egret"}] * 500, designs=[managed(*[{"type": "pds"}] * 280)])
        ),
        "systems in all",
    ),
    "a scenario of many systems": (lambda: scenario(armada(125).replace('"2 fcs"', '"250 fcs"')), "systems in all"),
    "a file of fences": (lambda: read_file(b"``` " * 1_900_000), "over the limit"),
    "picks of many ships": (lambda: add(None, "999 carrier," * 500), "500"),
    "a share code that swells": (lambda: read_code(swelling_code(3200)), "unpacks to over"),
    "a share code of gigabytes": (lambda: add(b"https://a.test/?ship=" + swelling_code(90_000).encode()), "unpacks"),
    "a link of a whole file": (lambda: read_file(b"https://a.test/?ship=" + b"%41" * 2_600_000), "share code"),
    "a backup of one line": (lambda: reading.unpack(gzip.compress(bytes(10**6)) * 7000), "unpacks to more"),
    "a backup of many lines": (lambda: reading.unpack(gzip.compress(b"\n" * 10**6) * 7000), "unpacks to more"),
    "a backup of long lines": (lambda: reading.unpack(gzip.compress(b" " * 10**6 + b"\n") * 7000), "unpacks to more"),
    "a backup nested deeply": (lambda: rehashed(b"[" * 100_000), "nested too deeply"),
    "a backup of empty seats": (lambda: rehashed(HEAD % many(b"{}", backup.MOST_LINE - 200)), "values"),
    "a backup of fewer empty seats": (lambda: rehashed(HEAD % many(b"{}", 170_000)), "can't be used"),
    "an export nested deeply": (lambda: verify.read(b"[" * 10**6), "not the JSON"),
    "an export of empty rolls": (lambda: verify.read(b'{"format":1,"rolls":[%b]}' % many(b"{}", 10**6)), "can't be"),
    "too many dice": (lambda: house_rolls.roll(None, GM, "9999d9999", None), "up to 100"),
    "a rule of one long word": (lambda: lookup.answer(list(GAMES.values()), "ﷺ" * 3000 + "㌖" * 3000), "No rule"),
    "too many lines": (lambda: order("patrol", "B1 hold;" * 601), "too long"),
    "too many characters": (lambda: order("patrol", "x" * 10**7), "too long"),
    "characters that swell": (lambda: order("patrol", "ﷺ" * 20_000), "too long"),
    "an orders file of blank lines": (lambda: order("patrol", by_turn("\n" * 255_000 + "x")[1]), "too long"),
    "too many edits": (lambda: edit("patrol", "turns 9;" * 51), "from 1 to 50"),
}
RUNS = {"words": "a ", "digits": "1", "quotes": '" ', "commas": ", ", "brackets": "( ", "signs": "+1", "tags": "R1 "}
for battle, tag, verb in [("every-system", "B1", "fire"), ("patrol", "B1", "shoot"), ("narrow-front", "R1", "move")]:
    for what, run in RUNS.items():
        for start in (tag, f"{tag} {verb}"):
            line = f"{start} {run * (1950 // len(run))}?"
            CASES[f"{battle}: {start} and {what}"] = (lambda battle=battle, line=line: order(battle, line), ".")


def main(names):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for name in names or CASES:
        started = time.process_time()
        resource.setrlimit(resource.RLIMIT_CPU, (int(started) + SECONDS, resource.getrlimit(resource.RLIMIT_CPU)[1]))
        try:
            CASES[name][0]()
            said = None
        except Refusal as refusal:
            said = str(refusal)[:1000]
        print(json.dumps({"case": name, "seconds": round(time.process_time() - started, 2), "said": said}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
