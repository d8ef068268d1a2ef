"""The markdown of our messages, as the report's page shows it."""

import html

import pytest

from bot.core.text import escape
from bot.referee.records.report.markup import to_html

NAMES = ["*Star*", "_x_", "`a`", "<b>", "&amp;", "[1, 2]", "<@1>", "a\\", "(II)", "#1", "[a](https://example.org)"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_bold_stays_text(name):
    assert to_html(f"**{escape(name)}**: hit") == f"<strong>{html.escape(name)}</strong>: hit"


def test_a_mention_is_hidden():
    assert to_html("<@12> rolls.") == "someone rolls."


def test_each_die_has_its_own_element():
    assert to_html("`[2, 6→4]` hits") == "<code><span>[<i>2</i> <i>6</i>→<i>4</i>]</span></code> hits"
