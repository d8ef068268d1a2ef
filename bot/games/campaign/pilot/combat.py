"""Orders for a battle. They are put as standing intentions, so that one line serves for every round."""

from bot.games.campaign.orders import Direct, Force, Habit, Intensity, Nerve, Retreat, Take
from bot.games.campaign.pilot.staff import Staff
from bot.games.campaign.pilot.topics import DIRECT, INTENSITY, LOSSES, RETREAT
from bot.games.campaign.rules.forces import odds
from bot.games.campaign.rules.retreat import ways_out
from bot.games.campaign.state import Camp, Table

_HABITS: dict[str, Habit] = {"spread": "spread", "fighters": "fighters", "sacrifice": "sacrifice"}
_NERVES: dict[str, Nerve] = {"outgunned": "outgunned", "weaker": "weaker", "never": "never", "now": "now"}


def _intensity(table: Table, camp: Camp) -> int:
    ours, theirs = odds(table, camp)
    return 4 if ours > theirs else 1 if ours < 0.75 * theirs else 2


def fight(staff: Staff) -> None:
    table, stage = staff.view.table, staff.question.stage
    for camp in (table.camps[unit] for unit in staff.units if unit in table.camps):
        tag = camp.lead
        if stage == "forces":
            level = staff.doctrine(INTENSITY, tag)
            staff.give(Force(tag))
            staff.give(Intensity(tag, int(level) if level.isdecimal() else _intensity(table, camp)))
        elif stage == "directed":
            staff.give(Direct(tag, None if staff.doctrine(DIRECT, tag) == "best" else ()))
        elif stage == "losses":
            staff.give(Take(tag, (), _HABITS[staff.doctrine(LOSSES, tag)]))
        elif stage == "retreat" and ways_out(table, camp):
            nerve = _NERVES[staff.doctrine(RETREAT, tag)]
            at_home = any(race.capital == camp.at for race in table.members(camp.alliance))
            staff.give(Retreat(tag, "never" if at_home and nerve == "outgunned" else nerve))
