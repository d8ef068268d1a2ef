"""What each viewer may know of a mission. All hiding happens here."""

from bot.core.viewers import Viewer, sole_side
from bot.games.starfighter.state import Table, View


def known_to(table: Table, viewer: Viewer) -> Table:
    """All is public but whom another side's craft are chasing."""
    quarries = {tag: quarry for tag, quarry in table.quarries.items() if table.craft[tag].side in viewer}
    return table.model_copy(update={"quarries": quarries})


def view_of(known: Table, viewer: Viewer) -> View:
    return View(known, sole_side(viewer))
