import sys

import pytest

from bot.core.dice import Identity, Pool, Roll
from bot.core.events import Event
from bot.core.text import plain
from bot.games.fullthrust import events as e
from bot.games.fullthrust.events.systems import SystemEvent
from bot.games.fullthrust.systems.adfc import AdfcSet
from bot.games.fullthrust.systems.core import CoreFailed, CoreLost
from bot.games.fullthrust.systems.ftl import JumpAnnounced, Jumped
from bot.games.fullthrust.systems.hangar import Grown
from bot.games.fullthrust.systems.pod import Leeched
from bot.games.fullthrust.systems.shroud import Shrouded
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship


def die(face, unit="B1", mount=""):
    return Roll(Identity(1, "4A", "test", unit, mount), Pool(1), ((face,),))


SHOT = (e.WeaponRoll("pds-a", die(5)),)
TELLINGS = [
    (e.InitiativeRolled((die(2, "Blue"), die(5, "Red")), ("Red", "Blue")), "Red wins", "Blue [2], Red [5]"),
    (e.Launched("B1", ("BF1", "BF2")), "B1 launches BF1, BF2", ""),
    (e.SalvoPlaced("B1", "BS1", (3, 20)), "salvo BS1 at 3,20", ""),
    (e.Moved("B1", "P1+2", (1, 9), 11, 10), "B1 P1+2 to 1,9, course 11, V10", ""),
    (e.Withdrew("B1"), "B1 leaves the table", ""),
    (e.LeftDogfight("BF1"), "BF1 breaks away", ""),
    (e.Moved("B1", "-", (-0.02, 10.26), 3, 8), "B1 coasts to 0,10.3, course 3, V8", ""),
    (e.ThresholdChecked("R2", 1, 6, (die(5, mount="ftl"),), ()), "row 1, but no systems", "on 6: ftl 5"),
    (e.Flew("BF1", (4, 5), 12.5, None), "BF1 flies to 4,5, V12.5", ""),
    (e.Flew("BF1", (4, 5), 8, "B1"), "BF1 escorts B1, V8", ""),
    (e.FellShort("BF1", "close", 2.25, None), "ends 2.25 mu from the goal", ""),
    (e.FellShort("BF1", "land", 0, "thrust"), "the carrier used thrust", ""),
    (e.Landed("BF1", "B1", die(4), 3), "lands on B1, and may launch from turn 3", "[4]"),
    (e.Landed("BF1", "B1", die(1), None), "will not fly again", "[1]"),
    (e.SalvoSought("BS1", "R2", (die(1, mount="R1"), die(4, mount="R2"))), "locks on to R2", "R1 [1], R2 [4]"),
    (e.SalvoSought("BS1", None, ()), "finds no target", ""),
    (e.Declared("BF1", "R2", "ranged", None), "BF1 will fire at R2", ""),
    (e.Declared("BF1", "R2", "close", "drive"), "close attack on R2, aiming at its drive", ""),
    (e.Declared("BF1", "RF1", "dogfight", None), "dogfight RF1", ""),
    (e.Intercepting("BF1", "RF1"), "BF1 intercepts RF1", ""),
    (e.Intercepted("BF1", "RF1", "pursue", False, "RF1b", 4, 2, None), "blocks 4 of RF1, now RF1b; 2 press on", ""),
    (e.Intercepted("BF1", "RF1", "drive-off", False, "RF1", 2, 0, die(5)), "drives off all of RF1", "[5]"),
    (e.Intercepted("BF1", "RF1", "drive-off", True, "RF1", 6, 0, None), "fight BF1, whose stance was drive-off", ""),
    (e.DogfightJoined((("BF1", 2), ("RF1b", 4))), "Dogfight: BF1 (2), RF1b (4)", ""),
    (e.DogfightJoined((("BF1", 2), ("BF2", 1), ("RF1", 4))), "Furball", ""),
    (AdfcSet("B1", "adfc-a", "B2"), "adfc-a to escort B2", ""),
    (AdfcSet("B1", "adfc-a", None), "area defence", ""),
    (e.ShipHit("B1", "R2", 5, SHOT, 0, 1, ("fcs-a",)), "B1 hits R2 Anvil: 1 hull, fcs-a wrecked", "5.0 mu"),
    (e.ShipHit("B1", "R2", 5, SHOT, 0, 0, ()), "B1 misses R2", "[5]"),
    (e.CraftHit("B1", ("RF1",), 3, SHOT, (2,), (4,)), "shoots down 2 of RF1 (4 left)", "B1 pds → RF1"),
    (e.CraftHit("B1", ("RS1",), 3, SHOT, (0,), (6,)), "downs none of RS1", "[5]"),
    (e.CaughtInBlast("BF1", die(6), 1), "BF1 loses 1", "[6]"),
    (e.ThresholdChecked("R2", 2, 5, (die(5, mount="fcs-a"),), ("fcs-a",)), "row 2; systems hit: fcs-a", "5+: fcs-a 5"),
    (e.Destroyed("R2", "Red"), "R2 Anvil is destroyed", ""),
    (e.Destroyed("RF1", "Red", aboard=True), "RF1 is destroyed in its hangar", ""),
    (e.HeldFire("B1"), "B1 holds its fire", ""),
    (e.Lapsed("BF1", "RF1b"), "attack on RF1b lapses", ""),
    (
        e.RepairTried("B1", "drive", 2, die(2), True),
        "B1 repairs drive",
        "repair of drive, 2 parties, needs 2 or less: [2]",
    ),
    (e.RepairTried("B1", "drive", 1, die(2), False), "fails to repair drive", "repair of drive, 1 party"),
    (e.Reunited("RF1", 5), "one group again, of 5", ""),
    (e.Deployed("B1", (4, 5), 3, 8), "B1 deploys at 4,5, course 3, V8", ""),
    (e.PilotsRated((die(6, "BF1"), die(3, "RF1")), (("BF1", "ace"), ("RF1", "average"))), ": BF1 ace.", "BF1 6, RF1 3"),
    (e.PowerSplit("B1", 4, 12, 5, 1), "move 4, attack 12, defence 5, repair 1", ""),
    (Shrouded("B1"), "B1 raises its shroud", ""),
    (Grown("B1", "BF3"), "B1 grows drone group BF3", ""),
    (e.Reabsorbed("BF1", "B1"), "B1 reabsorbs BF1", ""),
    (JumpAnnounced("B1"), "will leave by FTL next turn", ""),
    (Jumped("B1", "left", None), "B1 leaves by FTL", ""),
    (Jumped("B1", "failed", die(1)), "fails to leave", "[1]"),
    (Jumped("B1", "exploded", die(5)), "blows up", "[5]"),
    (e.ShipHit("B1", "B1", 0, SHOT, 0, 5, ()), "loses 5 hull to the jump", "[5]"),
    (e.ShipHit("B1", "B1", 0, (), 1, 1, ()), "loses 1 armour, 1 hull to leeches", ""),
    (e.SalvoPlaced("B1", "BM1", (0, 0), "missile"), "launches missile BM1 from 0,0", ""),
    (e.SalvoPlaced("B1", "BP1", (3, 20), "bolt"), "launches bolt BP1 at 3,20", ""),
    (e.BoltArmed("BP1", ("R1", "RF1")), "BP1 threatens R1, RF1", ""),
    (e.BoltArmed("BP1", ()), "bursts harmlessly", ""),
    (e.BurntOut("BM1"), "BM1 burns out", ""),
    (e.Declared("BF1", "R2", "ranged", None, "torpedo-sr"), "fire at R2 with torpedo-sr", ""),
    (e.MoraleTested("BF1", die(3), 3, False), "presses on", "needs 3 or less: [3]"),
    (e.MoraleTested("BF1", die(4), 3, False), "does not attack", "[4]"),
    (e.MoraleTested("BF1", die(4), 3, True), "BF1 breaks", "[4]"),
    (Leeched("R2", "leech-1"), "until leech-1 is repaired", ""),
    (CoreFailed("B1", "bridge", die(2), 3), "out of control until the end of turn 3", "[2]"),
    (CoreFailed("B1", "lifesupport", die(2), 3), "has air until the end of turn 3", "[2]"),
    (CoreLost("B1", "reactor", die(4), False), "reactor holds", "5+: [4]"),
    (CoreLost("B1", "reactor", die(5), True), "reactor explodes", "[5]"),
    (CoreLost("B1", "reactor", None, True), "dumps its reactor", ""),
    (CoreLost("B1", "lifesupport", None, True), "runs out of air", ""),
    (e.Conceded("Red"), "Red concedes", ""),
    (e.BattleEnded("Red", True, (("Blue", 3), ("Red", 90))), "Red wins on points", ""),
    (e.BattleEnded("Red", False, (("Blue", 3), ("Red", 90))), "last side in the fight. Points destroyed: Blue 3", ""),
    (e.BattleEnded(None, True, (("Blue", 0), ("Red", 0))), "a draw", ""),
]


@pytest.mark.parametrize(("event", "outcome", "working"), TELLINGS, ids=[each[1] for each in TELLINGS])
def test_an_event_is_told(fleet, event, outcome, working):
    telling = GAME.display.narrate(fleet.view(), event)
    assert outcome in plain(telling.outcome)
    assert working in plain(" ".join(telling.working))
    assert bool(telling.working) == bool(working)


def test_every_kind_of_event_is_told_above():
    kinds = {kind for kind in vars(e).values() if isinstance(kind, type) and issubclass(kind, Event)}
    kinds |= {
        kind for kind in SystemEvent.__subclasses__() if getattr(sys.modules[kind.__module__], kind.__name__) is kind
    }
    assert {type(each[0]) for each in TELLINGS} == kinds - {Event}


def last_hit(battle):
    telling = GAME.display.narrate(battle.view(), battle.told(e.ShipHit)[-1])
    return [plain(line) for line in (telling.outcome, *telling.working)]


def test_an_attack_shows_its_range_dice_and_damage():
    units = group("BF1", (0, 0), 5), ship("R2", (3.4, 0), "screen", name="Anvil", armour=3)
    battle = Skirmish(*units, dice={"fire BF1": "2 4 5 6>4"}).do("attacks", "BF1 attack R2").end_turn()
    assert last_hit(battle) == [
        "BF1 hits R2 Anvil: 3 armour, 1 hull.",
        "BF1 → R2, 3.4 mu: 4 dice vs screen 1 [2 4 5 6→4] 4 damage",
    ]


def test_a_salvo_shows_its_missiles_and_their_damage(inbound):
    battle = inbound((0, 0), ship("B1", (0, 1)), dice={"missiles RS1": "2", "damage RS1": "3 4"}).end_turn()
    assert last_hit(battle)[1].endswith("less 0 shot down [2] then [3 4] 7 damage")


def test_a_name_cannot_format_or_ping():
    battle = Skirmish(ship("B1", (0, 0), name="**@everyone**"))
    outcome = GAME.display.narrate(battle.view(), e.Destroyed("B1", "Blue")).outcome
    assert "@everyone" not in outcome
    assert outcome.count("**") == 2
