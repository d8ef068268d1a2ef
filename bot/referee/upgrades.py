"""Bringing a stored game from an earlier format up to this one.

A game is a list of records, which are the lines of its backup: its snapshot, and then its secrets, rolls, events,
replay frames and closed waits. The database's rows and a backup's lines pass through the same numbered steps. A
released step never changes.
"""

from bot.core.game import AnyGame
from bot.core.stored import FORMAT, Json, Upgrades, rename

_BATTLE_ROUND = ("forces", "directed", "losses", "transfers", "retreat")  # its stages, as format 1 had them


def upgrade(record: Json, game: AnyGame, written_in: int) -> None:
    """Change one record in place. The game's own steps see to the `state` in it."""
    for number in range(written_in, FORMAT):
        STEPS[number](record)
        if "state" in record and number in game.upgrades:
            game.upgrades[number](record["state"])


def _from_format_1(record: Json) -> None:
    if record.get("is") == "event":
        _upgrade_event(record)
    if "desk" in record:
        rename(record, desk="info")
        record["info"].pop("format", None)
        rename(record["info"], wait="wait_number", restored="restored_at_wait")
    holder = record.get("info", record)
    if "papers" in holder:
        state = record["state"]
        holder["turn_state"] = _split_papers(holder.pop("papers"), state.get("table", state))


def _upgrade_event(record: Json) -> None:
    """Format 1 had one side for an audience, and kept the replay's frames as events with an audience of their own."""
    if record["audience"] == " replay":
        frame = record["data"]
        frame.pop("kind", None)
        kept: Json = {key: record[key] for key in ("wait", "undone") if key in record}
        record.clear()
        record.update({"is": "frame", **kept, "frame": frame})
    elif record["audience"] is not None:
        record["audience"] = [record["audience"]]


def _split_papers(wait: Json, table: Json) -> Json:
    lines, dice_hash = wait.pop("lines", {}), wait.pop("dice", "")
    rename(wait, waits="count", called="asked_this_turn", broken="broken_plans", replay="replay_live")
    # Format 1 did not record which lines had run, and one that has must not be reported as lost.
    followed: Json = {}
    for side, stages in lines.items():
        for stage, texts in stages.items():
            if ran := [text for text in texts if _has_run(table, stage, text.partition(" ")[0])]:
                followed.setdefault(side, {})[stage] = ran
    return {"drafts": {"lines": lines, "followed": followed}, "wait": wait, "dice_hash": dice_hash}


def _has_run(table: Json, stage: str, unit: str) -> bool:
    """Whether a unit has had its go at a stage whose lines are still kept, going by a table of format 1."""
    now = table["stage"]
    if stage == now == "activation":
        return bool(table["ships"].get(unit, {}).get("activated") or table["groups"].get(unit, {}).get("fired"))
    if stage == now == "move":
        return unit in table["craft"] and unit not in table["to_move"]
    if stage in _BATTLE_ROUND and now in _BATTLE_ROUND:
        return bool(table["round"] > 1) or _BATTLE_ROUND.index(stage) < _BATTLE_ROUND.index(now)
    return False


STEPS: Upgrades = {1: _from_format_1}
