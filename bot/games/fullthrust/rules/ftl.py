"""Leaving by FTL: announced in one turn, and made half-way through the next turn's move."""

from bot.core.dice import Pool
from bot.games.fullthrust.events import Jumped, Shot
from bot.games.fullthrust.geometry import Mu, distance
from bot.games.fullthrust.rules.armour import Damage
from bot.games.fullthrust.rules.damage import hit_ship, sink, wipe_out
from bot.games.fullthrust.rules.dogfights import dissolve
from bot.games.fullthrust.rules.movement import coasting, jumping, withdraw, withdraw_if_off_table
from bot.games.fullthrust.rules.play import StepContext
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.units import Ship

DANGER: Mu = 6


def jump(play: StepContext) -> None:
    for ship in play.table.fleet():
        if ship.status == "flying" and ship.jump_turn == play.table.turn:
            if jumping(play.table, ship):
                _jump(play, ship)
            else:
                play.tell(Jumped(ship.tag, "failed", None))
            ship.jump_turn = None


def _jump(play: StepContext, ship: Ship) -> None:
    """With another ship near: on a 1 it fails, on 2 to 4 it is hurt as it goes, and on 5 or 6 it blows up."""
    near = [unit for unit in play.table.flying() if unit is not ship and distance(ship.at, unit.at) <= DANGER]
    roll = play.roll(D6, "jump", ship.tag) if any(isinstance(unit, Ship) for unit in near) else None
    if roll and roll.score == 1:
        play.tell(Jumped(ship.tag, "failed", roll))
        ship.at = coasting(ship, ship.velocity / 2)
        ship.wake.append(ship.at)
        withdraw_if_off_table(play, ship)
    elif roll and roll.score >= 5:
        play.tell(Jumped(ship.tag, "exploded", roll))
        sink(play, ship.side, ship)
        for unit in near:
            if isinstance(unit, Ship):
                _shock(play, ship, unit, 2)
            else:
                wipe_out(play, ship.side, unit)
        dissolve(play.table)
    else:
        play.tell(Jumped(ship.tag, "left", roll))
        if roll:
            _shock(play, ship, ship, 1)
        if ship.status == "flying":
            withdraw(play.table, ship)


def _shock(play: StepContext, jumper: Ship, ship: Ship, dice: int) -> None:
    shot = Shot("ftl", play.roll(Pool(dice, why="of shock"), "shock", jumper.tag, ship.tag))
    hit_ship(play, jumper, ship, distance(jumper.at, ship.at), Damage().add(shot, "bypass"))
