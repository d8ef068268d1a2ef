"""Every clause that a test is marked with is defined on one of the rules pages."""

import re

from bot.core.rulebook import entries
from tests.docs.pages import ROOT, name_of

MARK = re.compile(r"pytest\.mark\.rule\((.*?)\)", re.DOTALL)


def marked_clauses():
    """Read from the source, so that this works when only some tests are collected."""
    for path in sorted(ROOT.glob("tests/**/*.py")):
        for arguments in MARK.findall(path.read_text(encoding="utf-8")):
            for clause in re.findall(r'"(.*?)"', arguments):
                yield name_of(path), clause


def test_every_marked_clause_is_on_a_rules_page():
    pages = [path.read_text(encoding="utf-8") for path in ROOT.glob("bot/games/*/rulebook.md")]
    defined = {entry.id for page in pages for entry in entries(page) if entry.id}
    marked = list(marked_clauses())
    assert marked
    assert [(file, clause) for file, clause in marked if clause not in defined] == []
