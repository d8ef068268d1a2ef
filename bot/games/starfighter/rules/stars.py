"""Stars: giving each player a Star pilot (SF-14)."""

from collections.abc import Sequence

from bot.core.game import Player
from bot.games.starfighter.state import Table


def one_player_a_side(table: Table) -> list[Player]:
    """The seating to suppose until the game starts."""
    return [Player(side, [tag for tag, craft in table.craft.items() if craft.side == side]) for side in table.sides]


def choose_stars(table: Table, players: Sequence[Player]) -> None:
    """Make each player's first craft their Star, unless the scenario has given them one or says that it is not."""
    for tag in table.default_stars:
        table.craft[tag].star = False
    table.default_stars = []
    for player in _entitled(table, players):
        own = [craft for craft in table.craft.values() if craft.tag in player.units]
        if own and own[0].tag not in table.never_stars and not any(craft.star for craft in own):
            own[0].star = True
            table.default_stars.append(own[0].tag)


def _entitled(table: Table, players: Sequence[Player]) -> Sequence[Player]:
    """The players who get a Star (SF-5).

    A computer on a person's side is no player. In solo play only the people's first side has Stars.
    """
    if not table.options.solo:
        peoples_sides = {player.side for player in players if not player.computer}
        return [player for player in players if not (player.computer and player.side in peoples_sides)]
    people = [player for player in players if not player.computer] or players
    return [player for player in people if player.side == people[0].side]
