"""Events in words: the outcome, and then the dice that led to it."""

from collections.abc import Sequence
from itertools import groupby
from typing import cast

from bot.core.events import Event, Telling
from bot.core.text import count, escape, listed
from bot.games.fullthrust import events as e
from bot.games.fullthrust.legality.common import mu
from bot.games.fullthrust.legality.missions import OBSTACLES
from bot.games.fullthrust.notation.words import called
from bot.games.fullthrust.rules.flight import Obstacle
from bot.games.fullthrust.state import Table


def narrate(table: Table, event: Event) -> Telling:
    return (
        _preparation(event)
        or _movement(event)
        or _mishap(event)
        or _declaration(event)
        or _combat(table, event)
        or _aftermath(table, event)
    )


def _at(point: tuple[float, float]) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"


def _preparation(event: Event) -> Telling | None:
    match event:
        case e.Deployed(ship, at, course, velocity):
            return Telling(f"**{ship}** deploys at {_at(at)}, course {course}, V{velocity}", routine=True)
        case e.PilotsRated(rolls, qualities):
            notable = listed((f"**{tag}** {quality}" for tag, quality in qualities if quality != "average"), 40)
            dice = ", ".join(f"{roll.identity.unit} {roll.score}" for roll in rolls)
            return Telling(
                f"Aces and turkeys: {notable or 'none'}.", (f"Pilots, an ace on 6 and a turkey on 1: `{dice}`",)
            )
        case e.PowerSplit(ship, move, attack, defence, repair):
            return Telling(
                f"**{ship}** power: move {move}, attack {attack}, defence {defence}, repair {repair}", routine=True
            )
        case e.Shrouded(ship):
            return Telling(f"**{ship}** raises its shroud.")
        case e.Grown(ship, group):
            return Telling(f"**{ship}** grows drone group {group}.")
        case e.Reabsorbed(group, ship):
            return Telling(f"**{ship}** reabsorbs {group}.")
        case e.JumpAnnounced(ship):
            return Telling(f"**{ship}** will leave by FTL next turn.")
        case e.Jumped(ship, outcome, roll):
            words = {"left": "leaves by FTL", "failed": "fails to leave by FTL", "exploded": "blows up as it jumps"}
            return Telling(
                f"**{ship}** {words[outcome]}.", (f"{ship} jumps near another ship `{roll}`",) if roll else ()
            )
    return None


def _mishap(event: Event) -> Telling | None:
    match event:
        case e.BoltArmed(bolt, caught):
            return Telling(f"Bolt **{bolt}** {f'threatens {listed(caught)}' if caught else 'bursts harmlessly'}.")
        case e.BurntOut(missile):
            return Telling(f"Missile **{missile}** burns out.", routine=True)
        case e.MoraleTested(group, roll, most, broken):
            outcome = (
                "presses on" if roll.score <= most else "breaks" if broken else "loses its nerve, and does not attack"
            )
            return Telling(
                f"**{group}** {outcome}.", (f"{group} morale, needs {most} or less: `{roll}`",), roll.score <= most
            )
        case e.Leeched(ship, leech):
            return Telling(f"**{ship}** has a leech on its hull, until {leech} is repaired away.")
        case e.CoreFailed(ship, system, roll, until):
            fate = "is out of control until" if system == "bridge" else "has air until"
            return Telling(f"**{ship}** {fate} the end of turn {until}.", (f"{ship} {system} `{roll}`",))
        case e.CoreLost(ship, system, roll, fatal):
            if roll is None:
                return Telling(f"**{ship}** {'dumps its reactor' if system == 'reactor' else 'runs out of air'}.")
            working = (f"{ship} reactor, explodes on 5+: `{roll}`",)
            return Telling(f"**{ship}**'s reactor {'explodes' if fatal else 'holds'}.", working)
    return None


def _movement(event: Event) -> Telling | None:
    match event:
        case e.InitiativeRolled(rolls, ranking):
            dice = ", ".join(f"{escape(roll.identity.unit)} `{roll}`{roll.pool.why}" for roll in rolls)
            return Telling(f"**{escape(ranking[0])}** wins the initiative.", (f"Initiative: {dice}",))
        case e.Launched(ship, groups):
            return Telling(f"**{ship}** launches {listed(groups)}.")
        case e.SalvoPlaced(ship, salvo, at, kind):
            return Telling(f"**{ship}** launches {kind} {salvo} at {_at(at)}.")
        case e.Moved(ship, helm, at, course, velocity):
            return Telling(f"**{ship}** `{helm}` to {_at(at)}, course {course}, V{velocity}", routine=True)
        case e.Withdrew(ship):
            return Telling(f"**{ship}** leaves the table, and has withdrawn.")
        case e.LeftDogfight(group):
            return Telling(f"**{group}** breaks away from its dogfight.")
        case e.Flew(group, at, velocity, charge):
            return Telling(
                f"**{group}** {f'escorts {charge}' if charge else f'to {_at(at)}'}, V{velocity:g}", routine=True
            )
        case e.FellShort(group, task, by, obstacle):
            if obstacle is None:
                return Telling(f"**{group}** ends {mu(by)} from the goal of its `{task}` mission.", routine=True)
            why = OBSTACLES[cast(Obstacle, obstacle)]
            return Telling(f"**{group}** could not meet its `{task}` mission: {why}.")
        case e.Landed(group, ship, roll, turn):
            when = f"may launch from turn {turn}" if turn else "will not fly again"
            return Telling(f"**{group}** lands on {ship}, and {when}.", (f"{group} re-arms `{roll}`",))
    return None


def _declaration(event: Event) -> Telling | None:
    match event:
        case e.SalvoSought(salvo, target, rolls):
            dice = ", ".join(f"{roll.identity.mount} `{roll}`" for roll in rolls)
            outcome = f"locks on to {target}" if target else "finds no target"
            return Telling(f"**{salvo}** {outcome}.", (f"{salvo} breaks a tie: {dice}",) if rolls else ())
        case e.Declared(group, target, manner, system, store):
            verb = {"ranged": "will fire at", "close": "makes a close attack on", "dogfight": "moves to dogfight"}[
                manner
            ]
            how = (f" with {store}" if store else "") + (f", aiming at its {system}" if system else "")
            return Telling(f"**{group}** {verb} {target}{how}.")
        case e.Intercepting(escort, group):
            return Telling(f"**{escort}** intercepts {group}.", routine=True)
        case e.Intercepted():
            return _interception(event)
        case e.DogfightJoined(groups):
            names = listed(f"**{tag}** ({strength})" for tag, strength in groups)
            return Telling(f"{'Furball' if len(groups) > 2 else 'Dogfight'}: {names}.")
        case e.AdfcSet(ship, mount, ward):
            return Telling(f"**{ship}** sets {mount} to {f'escort {ward}' if ward else 'area defence'}.", routine=True)
    return None


def _interception(event: e.Intercepted) -> Telling:
    escort, group = event.escort, event.group
    if event.fought:
        return Telling(f"**{group}** turns to fight {escort}, whose stance was {event.stance}.")
    verb = "drives off" if event.roll else "pursues, and blocks"
    stopped = f"{event.stopped} of {group}, now {event.part}; {event.attacking} press on" if event.attacking else ""
    working = (f"{escort} drives off `{event.roll}` {event.roll.score}",) if event.roll else ()
    return Telling(f"**{escort}** {verb} {stopped or f'all of {group}'}.", working)


def _working(firer: str, target: str, length: float, shots: Sequence[e.Shot], unit: str) -> tuple[str, ...]:
    """One line for each run of like weapons, with a bracket of dice for each mount."""
    lines = []
    for (family, why), run in groupby(shots, lambda shot: (shot.weapon.partition("-")[0], shot.roll.pool.why)):
        volley = list(run)
        dice = count(sum(shot.roll.pool.dice for shot in volley), "die", "dice")
        faces = " ".join(f"{shot.roll}{f' damage {shot.damage}' if shot.damage else ''}" for shot in volley)
        total = sum(shot.total for shot in volley)
        lines.append(
            f"{firer}{f' {family}' if family else ''} → {target}, {mu(length)}: {dice} {why} `{faces}` {total} {unit}"
        )
    return tuple(lines)


def _combat(table: Table, event: Event) -> Telling | None:
    match event:
        case e.ShipHit(firer, target, length, shots, armour, hull, wrecked):
            parts = [f"{number} {what}" for number, what in ((armour, "armour"), (hull, "hull")) if number]
            parts += [f"{label} wrecked" for label in wrecked]
            if firer == target:
                return Telling(
                    f"{called(table[target])} loses {', '.join(parts)}.", _working(firer, target, 0, shots, "damage")
                )
            outcome = f"hits {called(table[target])}: {', '.join(parts)}" if parts else f"misses {target}"
            return Telling(
                f"**{firer}** {outcome}.", _working(firer, target, length, shots, "damage"), routine=not parts
            )
        case e.CraftHit(firer, targets, length, shots, kills, left):
            losses = [
                f"{dead} of **{tag}** ({rest} left)"
                for tag, dead, rest in zip(targets, kills, left, strict=True)
                if dead
            ]
            outcome = f"shoots down {listed(losses)}" if losses else f"downs none of {listed(targets)}"
            working = _working(firer, listed(targets), length, shots, "killed")
            return Telling(f"**{firer}** {outcome}.", working, routine=not losses)
        case e.CaughtInBlast(group, roll, lost):
            working = (f"{group} among the dying missiles, lost on a 6: `{roll}`",)
            return Telling(f"**{group}** loses {lost or 'none'} to the blasts.", working, routine=not lost)
        case e.ThresholdChecked(ship, row, lost_on, rolls, failed):
            dice = ", ".join(f"{roll.identity.mount} {roll.score}" for roll in rolls)
            working = (f"{ship} threshold, systems fail on {lost_on}{'+' * (lost_on < 6)}: `{dice}`",) if rolls else ()
            return Telling(f"**{ship}** loses hull row {row}; systems hit: {listed(failed) or 'none'}.", working)
        case e.Destroyed(tag, _, aboard):
            name = called(table.ships[tag]) if tag in table.ships else f"**{tag}**"
            return Telling(f"💥 {name} is destroyed{' in its hangar' * aboard}.")
        case e.HeldFire(ship):
            return Telling(f"**{ship}** holds its fire.", routine=True)
        case e.Lapsed(unit, target):
            return Telling(f"**{unit}**'s attack on {target} lapses.", routine=True)
    return None


def _aftermath(table: Table, event: Event) -> Telling:
    match event:
        case e.RepairTried(ship, system, parties, roll, fixed):
            crewed = f"{count(parties, 'party', 'parties')}, needs {parties} or less"
            working = (f"{ship} {system}, {'needs 4+' if table.ships[ship].generators else crewed}: `{roll}`",)
            return Telling(
                f"**{ship}** {'repairs' if fixed else 'fails to repair'} {system}.", working, routine=not fixed
            )
        case e.Reunited(group, strength):
            return Telling(f"**{group}** is one group again, of {strength}.", routine=True)
        case e.Conceded(side):
            return Telling(f"🏳️ **{escape(side)}** concedes.")
        case e.BattleEnded(winner, on_points, scores):
            tally = ", ".join(f"{escape(side)} {score}" for side, score in scores)
            how = "on points at the turn limit" if on_points else "as the last side in the fight"
            result = f"**{escape(winner)} wins** {how}" if winner else "**The battle is a draw**"
            return Telling(f"🏁 {result}. Points destroyed: {tally}.")
    raise TypeError(f"{table.name} has no words for {event}")
