"""The commands that the docs show, checked against the real ones."""

import re

import pytest
import typer
from discord import app_commands

from bot.chat.commands import COMMANDS
from bot.cli import app
from tests.docs.pages import PAGES, name_of, page

LEAVES = [leaf for top in COMMANDS for leaf in (top.commands if isinstance(top, app_commands.Group) else [top])]
SLASH = {leaf.qualified_name: [option.name for option in leaf.parameters] for leaf in LEAVES}
CONSOLE = typer.main.get_command(app).commands
FLAG = re.compile(r"--[a-z][a-z-]*")


def flags(command):
    """Each as the one who wants to change its default would type it."""
    options = (each for each in CONSOLE[command].params if each.param_type_name == "option")
    return {(each.secondary_opts if each.default is True else each.opts)[0] for each in options}


def test_the_command_reference_matches_the_command_tree():
    real = {" ".join([f"/{name}", *(f"{option}:" for option in options)]) for name, options in SLASH.items()}
    assert set(re.findall(r"^\| `(/[^`]*)` \|", page("commands.md"), re.MULTILINE)) == real


def test_the_command_reference_matches_the_command_line():
    rows = dict(re.findall(r"(?m)^\| `airboss (\w+)(.*)", page("commands.md")))
    rows["play"] += " ".join(re.findall(r"(?m)^\| `(--.*?)`", page("commands.md")))
    assert {name: set(FLAG.findall(row)) for name, row in rows.items()} == {name: flags(name) for name in CONSOLE}


@pytest.mark.parametrize("path", PAGES, ids=name_of)
def test_every_command_that_a_page_shows_is_real(path):
    text = path.read_text(encoding="utf-8")
    for shown in re.findall(r"`/([a-z]+(?: [^`]*)?)`", text):
        name = next((name for name in SLASH if f"{shown} ".startswith(f"{name} ")), None)
        assert name or shown in {top.name for top in COMMANDS}, shown
        assert set(re.findall(r" ([a-z_]+):", shown)) <= set(SLASH.get(name, [])), shown
    for name, rest in re.findall(r"(?m)(?:`|^|^\$ )(?:airboss|scripts/run) ([a-z]+)([^`#\n]*)", text):
        assert set(FLAG.findall(rest)) <= flags(name), name + rest
