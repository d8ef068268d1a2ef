"""Each ship system has one home: no more than five source files name it, counting its module and the registry."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import bot
from bot.games.fullthrust.registry import SPECS

MOST_FILES = 5
# These words also name something that the rules must speak of.
SHARED_WORDS = {
    "beam": "beam dice, which many weapons roll",
    "torpedo": "fighters' torpedoes",
    "rack": "fighters' racks",
    "salvo": "the marker",
    "missile": "the marker",
    "plasma": "the bolt's marker",
    "hold": "the order",
    "screen": "a ship's level of screen, from any system",
    "drive": "whatever gives a ship its thrust",
    "hangar": "wherever a group is stowed",
    "magazine": "whatever feeds a launcher",
}
FINDERS = ("working", "fitted", "named", "system", "goes_by", "count")
IDENTITY = ("kind", "label", "family", "name")
NOT_SYSTEMS = ("STORES", "store", "order")  # these have a `kind` too


@cache
def sources():
    """All of the product but the other games."""
    root = Path(bot.__file__).parent
    paths = [path for path in root.rglob("*.py") if not path.is_relative_to(root / "games")]
    paths += (root / "games" / "fullthrust").rglob("*.py")
    return {str(path.relative_to(root)): path.read_text(encoding="utf-8") for path in paths}


def mentions(source, name):
    """Anywhere at all: in code, messages, docstrings or comments, and as part of a longer identifier."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", source).lower() if name in source.lower() else ""
    return bool(re.search(rf"(?<![a-z]){name}(e?s)?(?![a-z])", words))


def picks_systems(node):
    """Whether the strings in this piece of code pick systems out."""
    match node:
        case ast.Call(func=ast.Attribute(attr=method)):
            return method in FINDERS
        case (
            ast.Compare(left=ast.Attribute(attr=field, value=owner))
            | ast.Match(subject=ast.Attribute(attr=field, value=owner))
        ):
            return field in IDENTITY and not ast.unparse(owner).startswith(NOT_SYSTEMS)
        case ast.keyword(arg=field):
            return field in IDENTITY
        case ast.Subscript(value=ast.Name(id=table)):
            return table.isupper() and table not in NOT_SYSTEMS
        case ast.Assign(targets=[ast.Name(id=variable)]):
            return variable in ("name", "stands_in_for", "MODULES")
    return False


@cache
def picked_by_name(source):
    pieces = filter(picks_systems, ast.walk(ast.parse(source)))
    return {node.value for piece in pieces for node in ast.walk(piece) if isinstance(node, ast.Constant)}


def files_that_name(name):
    if name in SHARED_WORDS:
        return [path for path, source in sources().items() if f'"{name}"' in source and name in picked_by_name(source)]
    return [path for path, source in sources().items() if mentions(source, name)]


@pytest.mark.parametrize("name", SPECS)
def test_a_system_is_named_in_few_files(name):
    files = files_that_name(name)
    assert 1 <= len(files) <= MOST_FILES, files


def test_no_rule_asks_for_a_race_or_tests_for_generators():
    test = re.compile(r"""\brace (==|!=|in) ["(]|\b(if|and|or|not) [\w.\[\]]+\.generators\b""")
    assert [path for path, source in sources().items() if test.search(source)] == []
