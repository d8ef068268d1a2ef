"""Small files of our own, in other tools' formats. Both ships are the published design D1, which costs 290."""

import json

from tests.docs.pages import page

# Made by the JavaScript lz-string 1.5 from a mass-20 ship called "Émile 🚀": hull 6, thrust 4, an FCS and a beam2.
SHARE_CODE = (
    "N4IgdghgtgpiBcICTUCWAbGACQvBuAC9kAGhCggGcyEAmABmIAsBXddBUABwHtUwAXS+ADYAvsTIBPMrxhQBAbVCRYCEABMATqgBucYr3rrGUhA"
    "BZRi6HEQAzVOpgBhTn3WdWwgLrEA7jAhcweQtlRAAjPygiEABjdHIBKmJMa14AQXVolQAxAAUosEYodOiBAGZPYSA"
)


def as_file(data):
    return json.dumps(data).encode()


def built(*weapons, **changes):
    return {
        "name": "Heron",
        "mass": 85,
        "hull": {"points": 26, "rows": 4, "stealth": "0", "streamlining": "none"},
        "armour": [],
        "systems": [
            {"name": "drive", "thrust": 4, "advanced": False},
            {"name": "ftl"},
            *[{"name": "fireControl"}] * 2,
            {"name": "screen", "area": False},
            {"name": "magazine", "id": "m", "capacity": 3},
        ],
        "weapons": [
            *[{"name": "beam", "class": 3, "leftArc": "F", "numArcs": 2}] * 2,
            {"name": "beam", "class": 2, "leftArc": "F", "numArcs": 6},
            *[{"name": "beam", "class": 1, "leftArc": "F", "numArcs": 6}] * 2,
            *[{"name": "pds", "x": 3, "y": 1}] * 3,
            *weapons,
        ],
        "ordnance": [{"name": "salvoLauncher", "leftArc": "AP", "numArcs": 3, "magazine": "m"}],
        "extras": {},
    } | changes


def managed(*systems, **changes):
    around = ["F", "FS", "AS", "A", "AP", "FP"]
    return {
        "id": "fb:test:egret",
        "ruleset": "fb",
        "race": "human",
        "name": "Egret",
        "tmf": 85,
        "hull_boxes": 26,
        "armour": 0,
        "thrust": 4,
        "ftl": True,
        "streamlining": "none",
        "systems": [
            *[{"type": "beam", "class": 3, "arcs": ["FS", "F"]}] * 2,
            {"type": "beam", "class": 2, "arcs": around},
            *[{"type": "beam", "class": 1, "arcs": around}] * 2,
            *[{"type": "fire_control"}] * 2,
            *[{"type": "pds"}] * 3,
            {"type": "screen", "level": 1},
            {"uid": "m", "type": "sm_magazine", "capacity": 6, "feeds": ["l"]},
            {"uid": "l", "type": "sm_launcher", "arcs": ["F", "AP", "FP"]},
            *systems,
        ],
    } | changes


def saved(*systems, **changes):
    """With every key that Fleet Manager adds when a player saves a design."""
    usual = {
        "schema_version": 2,
        "id": "0123456789ab",
        "faction": None,
        "type_label": "Heavy Cruiser",
        "type_code": "CH",
        "hull_kind": "warship",
        "armour_layers": [],
        "hull_rows": 4,
        "default_loadout": {"fighters": [], "magazines": [], "pulsers": []},
        "allow_rule_breaking": False,
        "layout_hints": {"m": {"x": 1, "y": 2}},
        "source": {"kind": "variant", "of": "fb:test:egret"},
        "notes": "Refitted.",
        "modified": "2026-03-04T05:06:07+00:00",
    }
    unused = dict.fromkeys(["hull_advanced", "drive_advanced", "ftl_advanced", "armour_regen"], False)
    return managed(*systems, **usual | unused | {"stealth_hull": 0, "ship_mass": 0} | changes)


def swarm(ships, systems='"250 beam1"'):
    """A fleet file of very large ships."""
    design = f"[designs.hulk]\nmass = 2000\nhull = 1000\nthrust = 2\nsystems = [{systems}]\n"
    return f'{design}[[ships]]\ndesign = "hulk"\nnumber = {ships}\n'.encode()


def catalogue(*designs):
    return as_file({"schema_version": 1, "designs": designs})


def managed_fleet(*ships, designs=()):
    return as_file({"schema_version": 2, "kind": "FTFleet", "fleet": {"ships": ships}, "designs": designs})


WORN = page("fleets.md").split("```toml\n")[2].partition("```")[0]
