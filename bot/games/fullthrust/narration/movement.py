"""The words for what happens before anything fires."""

from typing import cast

from bot.core.events import Event, EventText
from bot.core.text import escape, listed
from bot.games.fullthrust import events as e
from bot.games.fullthrust.rules.deployment import ACE_ROLL, TURKEY_ROLL
from bot.games.fullthrust.rules.flight import OBSTACLES, Obstacle
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu, rough_coordinates

_ATTACK_VERBS = {"ranged": "will fire at", "close": "makes a close attack on", "dogfight": "moves to dogfight"}


def narrate_preparation(event: Event) -> EventText | None:
    match event:
        case e.Deployed(ship, at, course, velocity):
            return EventText(
                f"**{ship}** deploys at {rough_coordinates(at)}, course {course}, V{velocity}", routine=True
            )
        case e.PilotsRated(rolls, qualities):
            notable = listed((f"**{tag}** {quality}" for tag, quality in qualities if quality != "average"), 40)
            dice = ", ".join(f"{roll.identity.unit} {roll.score}" for roll in rolls)
            return EventText(
                f"Aces and turkeys: {notable or 'none'}.",
                (f"Pilots, an ace on {ACE_ROLL} and a turkey on {TURKEY_ROLL}: `{dice}`",),
            )
        case e.PowerSplit(ship, move, attack, defence, repair):
            return EventText(
                f"**{ship}** power: move {move}, attack {attack}, defence {defence}, repair {repair}", routine=True
            )
        case e.Reabsorbed(group, ship):
            return EventText(f"**{ship}** reabsorbs {group}.")
    return None


def narrate_movement(table: Table, event: Event) -> EventText | None:
    match event:
        case e.InitiativeRolled(rolls, ranking):
            dice = ", ".join(f"{escape(roll.identity.unit)} `{roll}`{roll.pool.why}" for roll in rolls)
            return EventText(
                f"**{escape(ranking[0])}** wins the initiative.",
                (f"Initiative to {escape(ranking[0])}: {dice}",),
                routine=True,
            )
        case e.Launched(ship, groups):
            return EventText(f"**{ship}** launches {listed(groups)}.")
        case e.SalvoPlaced(ship, salvo, at, kind):
            return EventText(
                f"**{ship}** launches {kind} {salvo} {'from' if kind == 'missile' else 'at'} {rough_coordinates(at)}."
            )
        case e.Moved(ship, helm, at, course, velocity):
            way = "facing" if table.options.movement == "vector" else "course"
            order = "coasts" if helm == "-" else f"`{helm}`"
            return EventText(
                f"**{ship}** {order} to {rough_coordinates(at)}, {way} {course}, V{velocity}", routine=True
            )
        case e.Withdrew(ship):
            return EventText(f"**{ship}** leaves the table, and has withdrawn.")
        case e.LeftDogfight(group):
            return EventText(f"**{group}** breaks away from its dogfight.")
        case e.Flew(group, at, velocity, charge):
            flight = f"escorts {charge}" if charge else f"flies to {rough_coordinates(at)}"
            return EventText(f"**{group}** {flight}, V{velocity:g}", routine=True)
        case e.FellShort(group, task, by, obstacle):
            if obstacle is None:
                return EventText(f"**{group}** ends {mu(by)} from the goal of its `{task}` mission.", routine=True)
            why = OBSTACLES[cast(Obstacle, obstacle)]
            return EventText(f"**{group}** could not meet its `{task}` mission: {why}.")
        case e.Landed(group, ship, roll, turn):
            when = f"may launch from turn {turn}" if turn else "will not fly again"
            return EventText(f"**{group}** lands on {ship}, and {when}.", (f"{group} re-arms `{roll}`",))
    return None


def narrate_declaration(event: Event) -> EventText | None:
    match event:
        case e.SalvoSought(salvo, target, rolls):
            dice = ", ".join(f"{roll.identity.mount} `{roll}`" for roll in rolls)
            outcome = f"locks on to {target}" if target else "finds no target"
            return EventText(f"**{salvo}** {outcome}.", (f"{salvo} breaks a tie: {dice}",) if rolls else ())
        case e.Declared(group, target, manner, system, store):
            how = (f" with {store}" if store else "") + (f", aiming at its {system}" if system else "")
            return EventText(f"**{group}** {_ATTACK_VERBS[manner]} {target}{how}.")
        case e.Intercepting(escort, group):
            return EventText(f"**{escort}** intercepts {group}.", routine=True)
        case e.Intercepted():
            return _interception(event)
        case e.DogfightJoined(groups):
            names = listed(f"**{tag}** ({strength})" for tag, strength in groups)
            return EventText(f"{'Furball' if len(groups) > 2 else 'Dogfight'}: {names}.")
    return None


def _interception(event: e.Intercepted) -> EventText:
    escort, group = event.escort, event.group
    if event.fought:
        return EventText(f"**{group}** turns to fight {escort}, whose stance was {event.stance}.")
    verb = "drives off" if event.roll else "pursues, and blocks"
    stopped = f"{event.stopped} of {group}, now {event.part}; {event.attacking} press on" if event.attacking else ""
    working = (f"{escort} drives off `{event.roll}` {event.roll.score}",) if event.roll else ()
    return EventText(f"**{escort}** {verb} {stopped or f'all of {group}'}.", working)
