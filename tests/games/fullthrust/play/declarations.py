"""What becomes of each attack that a fighter group, salvo, missile or bolt declares in 3A."""

from collections import Counter

from bot.games.fullthrust import events

MADE = "made"
# These attacks lapse: the unit is still there, and does not make the attack that its side chose.
TARGET_SHOT_DOWN = "its target fell to point defence"
TARGET_DESTROYED = "its target was destroyed earlier in 4A"
TARGET_IN_DOGFIGHT = "its target was drawn into a dogfight"
TOO_FEW = "too few fighters were left to reach"
GIVEN_UP = "an escort defended its charge instead"
OTHER = "lost nerve, or the battle ended"
LAPSES = (TARGET_SHOT_DOWN, TARGET_DESTROYED, TARGET_IN_DOGFIGHT, TOO_FEW, GIVEN_UP, OTHER)
# The enemy defeats these.
SHOT_DOWN = "the attacker was destroyed first"
STOPPED = "the attacker was stopped by fighters"
DEFEATS = (SHOT_DOWN, STOPPED)


def fates(game):
    """Plays a `Playthrough` out, and counts each declared attack once, under the first thing that settled it."""
    counted, pending, seen = Counter(), {}, 0
    for _ in game.stages():
        counted.update(_settled(game.logged_events[seen:], pending))
        seen = len(game.logged_events)
    counted.update(_settled(game.logged_events[seen:], pending))
    counted[OTHER] += len(pending)
    return counted


def _settled(logged_events, pending):
    """`pending` has the turn, target and manner of each attack that is still to be made."""
    for each in logged_events:
        for tag in [tag for tag, (turn, _, _) in pending.items() if turn < each.turn]:
            del pending[tag]
            yield OTHER
        match each.event:
            case events.Declared(group=tag, target=target, manner=manner):
                pending[tag] = each.turn, target, manner
            case events.SalvoSought(salvo=tag, target=target) if target:
                pending[tag] = each.turn, target, "ordnance"
            case events.BoltArmed(bolt=tag, caught=caught) if caught:
                pending[tag] = each.turn, None, "ordnance"
        for tag, (_, target, manner) in list(pending.items()):
            if fate := _fate(each, tag, target, manner):
                del pending[tag]
                yield fate


def _fate(happening, tag, target, manner):
    in_point_defence = happening.step == "3C"
    match happening.event:
        case events.ShipHit(firer=firer) | events.CraftHit(firer=firer) if firer == tag:
            return GIVEN_UP if in_point_defence else MADE
        case events.Intercepting(escort=escort) if escort == tag:
            return GIVEN_UP
        case events.Destroyed(unit=unit) if unit == tag:
            return SHOT_DOWN
        case events.Destroyed(unit=unit) if unit == target:
            return TARGET_SHOT_DOWN if in_point_defence else TARGET_DESTROYED
        case events.Intercepted(group=group, attacking=0) if group == tag:
            return STOPPED
        case events.DogfightJoined(groups=groups) if manner != "dogfight" and tag in dict(groups):
            return STOPPED
        case events.DogfightJoined(groups=groups) if manner != "dogfight" and target in dict(groups):
            return TARGET_IN_DOGFIGHT
        case events.Lapsed(unit=unit) if unit == tag:
            return TARGET_IN_DOGFIGHT if happening.step == "3A" else TOO_FEW
    return None
