"""The words for fire, damage and what follows from them."""

from collections.abc import Sequence
from itertools import groupby

from bot.core.events import Event, EventText
from bot.core.text import count, escape, listed
from bot.core.words import called
from bot.games.fullthrust import events as e
from bot.games.fullthrust.rules.damage import fails_on
from bot.games.fullthrust.rules.repair_methods import repair_method
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu


def _working(
    firer: str, target: str, length: float, shots: Sequence[e.WeaponRoll], kills: int | None = None
) -> tuple[str, ...]:
    """One line for each run of like weapons, with a bracket of dice for each mount. Fire at a ship has no `kills`."""
    lines = []
    for (family, why), run in groupby(shots, lambda shot: (shot.weapon.partition("-")[0], shot.roll.pool.why)):
        alike = list(run)
        dice = count(sum(shot.roll.pool.dice for shot in alike), "die", "dice")
        mounts = [f"{shot.roll} then {shot.damage}" if shot.damage else str(shot.roll) for shot in alike]
        faces = (", " if any(shot.damage for shot in alike) else " ").join(mounts)
        total = sum(shot.total for shot in alike)
        result = f"{total} damage"
        if kills is not None:
            dead = min(total, kills)
            kills -= dead
            result = f"{dead} killed" + (f", {total - dead} wasted" if total > dead else "")
        source = f"{firer} {family}" if family else firer
        lines.append(f"{source} → {target}, {mu(length)}: {dice} {why} `{faces}` {result}")
    return tuple(lines)


def narrate_fire(table: Table, event: Event) -> EventText | None:
    match event:
        case e.ShipHit(firer, target, length, shots, armour, hull, wrecked):
            parts = [f"{number} {what}" for number, what in ((armour, "armour"), (hull, "hull")) if number]
            parts += [f"{label} wrecked" for label in wrecked]
            if firer == target:
                loss = f"{called(table[target])} loses {', '.join(parts)} to {'the jump' if shots else 'leeches'}."
                return EventText(loss, _working(firer, target, 0, shots))
            outcome = f"hits {called(table[target])}: {', '.join(parts)}" if parts else f"misses {target}"
            return EventText(f"**{firer}** {outcome}.", _working(firer, target, length, shots), routine=not parts)
        case e.CraftHit(firer, targets, length, shots, kills, left):
            losses = [
                f"{dead} of **{tag}** ({rest} left)"
                for tag, dead, rest in zip(targets, kills, left, strict=True)
                if dead
            ]
            outcome = f"shoots down {listed(losses)}" if losses else f"downs none of {listed(targets)}"
            if not losses and not any(left):  # point defence is simultaneous (SEQ-9)
                outcome = f"wastes its fire on {listed(targets)}, already shot down"
            working = _working(firer, listed(targets), length, shots, sum(kills))
            return EventText(f"**{firer}** {outcome}.", working, routine=not losses)
        case e.CaughtInBlast(group, roll, lost):
            working = (f"{group} among the dying missiles, lost on a 6: `{roll}`",)
            return EventText(f"**{group}** loses {lost or 'none'} to the blasts.", working, routine=not lost)
        case e.ThresholdChecked(ship, row, lost_on, rolls, failed):
            dice = ", ".join(f"{roll.identity.mount} {roll.score}" for roll in rolls)
            working = (
                (f"{ship} threshold, systems fail on {lost_on}{'+' if lost_on < 6 else ''}: `{dice}`",) if rolls else ()
            )
            systems = f"; systems hit: {listed(failed)}" if failed else ", but no systems"
            first = row - (fails_on(row) - lost_on)  # each other row lost to the attack makes systems fail 1 sooner
            rows = f"row {row}" if first == row else f"rows {first} to {row}"
            return EventText(f"**{ship}** loses hull {rows}{systems}.", working)
        case e.Destroyed(tag, _, aboard):
            name = called(table.ships[tag]) if tag in table.ships else f"**{tag}**"
            return EventText(f"💥 {name} is destroyed{' in its hangar' if aboard else ''}.")
        case e.HeldFire(ship):
            return EventText(f"**{ship}** holds its fire.", routine=True)
        case e.Lapsed(unit, target):
            return EventText(f"**{unit}** has no shot: its attack on {target} lapses.", routine=True)
    return None


def narrate_morale_and_markers(event: Event) -> EventText | None:
    match event:
        case e.BoltArmed(bolt, caught):
            return EventText(f"Bolt **{bolt}** {f'threatens {listed(caught)}' if caught else 'bursts harmlessly'}.")
        case e.BurntOut(missile):
            return EventText(f"Missile **{missile}** burns out.", routine=True)
        case e.MoraleTested(group, roll, most, broken):
            working = (f"{group} morale, needs {most} or less: `{roll}`",)
            if roll.score <= most:
                return EventText(f"**{group}** presses on.", working, routine=True)
            outcome = "breaks" if broken else "loses its nerve, and does not attack"
            return EventText(f"**{group}** {outcome}.", working)
    return None


def narrate_turn_end(table: Table, event: Event) -> EventText:
    match event:
        case e.RepairTried(ship, system, parties, roll, fixed):
            needs = repair_method(table.ships[ship]).needs(parties)
            working = (f"{ship} repair of {system}, {needs}: `{roll}`",)
            return EventText(
                f"**{ship}** {'repairs' if fixed else 'fails to repair'} {system}.", working, routine=not fixed
            )
        case e.Reunited(group, strength):
            return EventText(f"**{group}** is one group again, of {strength}.", routine=True)
        case e.Conceded(side):
            return EventText(f"🏳️ **{escape(side)}** concedes.")
        case e.BattleEnded(winner, on_points, scores):
            tally = ", ".join(f"{escape(side)} {score}" for side, score in scores)
            how = "on points at the turn limit" if on_points else "as the last side in the fight"
            result = f"**{escape(winner)} wins** {how}" if winner else "**The battle is a draw**"
            return EventText(f"🏁 {result}. Points destroyed: {tally}.")
    raise TypeError(f"{table.name} has no words for {event}")
