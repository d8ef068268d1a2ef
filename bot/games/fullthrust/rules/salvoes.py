"""Salvo missiles find a target as 3A opens, and strike it in 4A."""

from bot.core.dice import Pool
from bot.core.pictures import Point
from bot.games.fullthrust.events import SalvoSought, Shot
from bot.games.fullthrust.geometry import Mu, distance
from bot.games.fullthrust.rules.damage import Damage, hit_ship
from bot.games.fullthrust.rules.play import Play, roll_off
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import SALVO_SIZE, Salvo

SEEKING_RANGE: Mu = 6


def nearest_enemies(table: Table, side: str, at: Point) -> list[str]:
    ranges = {ship.tag: distance(at, ship.at) for ship in table.fleet() if ship.side != side}
    least = min([SEEKING_RANGE, *ranges.values()])
    return [tag for tag, length in ranges.items() if length == least]


def seek_targets(play: Play) -> None:
    for salvo in play.table.markers():
        _seek(play, salvo)


def _seek(play: Play, salvo: Salvo) -> None:
    """It takes the nearest enemy ship within 6 mu, rolling for ties, or is removed (SEQ-7)."""
    nearest = nearest_enemies(play.table, salvo.side, salvo.at)
    ranking, rolls = roll_off(nearest, lambda ship, attempt: play.roll(D6, "seek", salvo.tag, ship, attempt))
    if ranking:
        salvo.target = ranking[0]
    else:
        salvo.status = "spent"
    play.tell(SalvoSought(salvo.tag, salvo.target, tuple(rolls)))


def strike(play: Play, salvo: Salvo) -> None:
    """A d6 of the missiles are on target, less all those shot down; each does a d6 (DEF-23)."""
    ship = play.table.ships[salvo.target or ""]
    shot_down = SALVO_SIZE - salvo.strength
    on_target = play.roll(Pool(1, why=f"on target, less {shot_down} shot down"), "missiles", salvo.tag)
    hits = on_target.score - shot_down
    damage = Damage()
    damage.add_warheads(Shot("", on_target, play.roll(Pool(hits), "damage", salvo.tag) if hits > 0 else None))
    salvo.status = "spent"
    hit_ship(play, salvo, ship, distance(salvo.at, ship.at), damage)
