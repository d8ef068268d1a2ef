"""The rulebook, as `/rule` reads it."""

import re

import pytest

from bot.core.rulebook import entries
from bot.games import GAMES
from bot.referee.posts.post import MESSAGE_LIMIT
from bot.referee.reference.lookup import answer, search

GAME = GAMES["fullthrust"]
CLAUSES = {"GEO": 4, "SEQ": 15, "MOV": 8, "ATK": 10, "INT": 7, "ORD": 8, "DEF": 23}


def test_every_clause_is_there_once():
    expected = [f"{family}-{number}" for family, last in CLAUSES.items() for number in range(1, last + 1)]
    assert sorted(entry.id for entry in entries(GAME.rulebook) if entry.id) == sorted(expected)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_entry_is_found_by_its_key_and_each_rule_fits_in_a_message(game):
    for entry in entries(game.rulebook):
        assert search([game], entry.key)[0] == entry
        assert entry.text
        assert len(entry.key) <= 100
        assert entry.kind == "section" or len(answer([game], entry.key)) <= MESSAGE_LIMIT


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_links_within_the_page_name_its_headings(game):
    headings = re.findall(r"^#+ (.*)", game.rulebook, re.MULTILINE)
    for words, anchor in re.findall(r"\[([^]]*)\]\(#([^)]*)\)", game.rulebook):
        assert words in headings
        assert anchor == re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("drive off", "Drive off"),
        ("screens", "Beam dice and screens"),
        ("kravak", "Kra'Vak"),
        ("Sa’Vasku", "Sa'Vasku"),
        ("kgun", "K-gun"),
        ("how does morale work", "Morale"),
        ("vector", "Vector movement"),
        ("fighter torpedo", "Fighter torpedoes"),
        ("armor", "Armour"),
        ("ftl", "FTL exit"),
    ],
)
def test_a_topic_finds_its_rule_first(typed, title):
    assert search([GAME], typed)[0].title == title
