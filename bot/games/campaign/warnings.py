"""What a player should know before handing in a draft."""

from collections.abc import Iterator

from bot.core.text import listed
from bot.games.campaign.hexes import numbered
from bot.games.campaign.rules.losses import damage_due
from bot.games.campaign.rules.retreat import can_retreat, mobile_fleets
from bot.games.campaign.state import View


def warnings(view: View, stage: str) -> Iterator[str]:
    yield from _damage_to_take(view, stage)
    yield from _trapped(view, stage)


def _damage_to_take(view: View, stage: str) -> Iterator[str]:
    """How much each of the viewer's battle forces must absorb, once the round's dice have been rolled."""
    table = view.table
    if stage != "losses":
        return
    for combatant in table.combatants.values():
        if (
            table.race_of(combatant.lead).name != view.side
            or combatant.damage_to_take is None
            or not damage_due(combatant)
        ):
            continue
        text = (
            f"**{combatant.lead}** must take **{damage_due(combatant)} damage** at {numbered(combatant.at)} this round"
        )
        yield f"{text}." if table.stage == "losses" else f"{text}, less any that the enemy directs."


def _trapped(view: View, stage: str) -> Iterator[str]:
    """Who cannot leave a battle. It is said as forces are chosen, and again when a retreat is being decided."""
    table = view.table
    if not view.side or not (stage == "forces" or stage == table.stage == "retreat"):
        return
    for combatant in table.combatants.values():
        if table.race_of(combatant.lead).name != view.side:
            continue
        at = numbered(combatant.at)
        if fixed := [
            f"**{fleet.tag}**" for fleet in table.friends(combatant.alliance, combatant.at) if table.is_fixed(fleet)
        ]:
            yield (
                f"A base or defence unit cannot retreat: {listed(fixed)} will fight at {at} for up to"
                f" {table.combat.rounds} rounds, even if your ships leave."
            )
        if mobile_fleets(table, combatant) and not can_retreat(table, combatant):
            yield f"**{combatant.lead}** cannot retreat from {at}: the enemy holds every hex beside it."
