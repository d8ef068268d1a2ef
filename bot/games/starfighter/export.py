"""The position, for an export."""

from typing import Any

from bot.games.starfighter.state import Table


def export(table: Table) -> dict[str, Any]:
    units = [craft.model_dump(mode="json", exclude={"wake"}) for craft in table.craft.values()]
    return {"board": [table.columns, table.rows], "options": table.options.model_dump(), "units": units}
