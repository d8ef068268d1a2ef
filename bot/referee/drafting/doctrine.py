"""Standing orders, for a side or for one of its units."""

from collections.abc import Sequence

from bot.core.errors import Refusal
from bot.core.orders import Doctrine, Topic
from bot.core.text import escape, listed, lowered, tidy
from bot.referee.action_context import ActionContext
from bot.referee.drafting import accepting, suggestions
from bot.referee.drafting.completions import unit_named
from bot.referee.drafting.lines import without_detail
from bot.referee.match import Match
from bot.referee.match_info import Seat

DEFAULT = "default"
MOST_SIDES = 2  # whose doctrine a panel has room for; its Doctrine button shows them all


def topic_named(match: Match, typed: str) -> Topic:
    for topic in match.game.topics:
        if _word(typed) == topic.name:
            return topic
    raise Refusal(f"The topics are {listed(f'`{topic.name}`' for topic in match.game.topics)}.")


def _word(typed: str) -> str:
    """A suggestion's label starts with its value."""
    return lowered(without_detail(tidy(typed)), "-")


def set_doctrine(context: ActionContext, user: int, topic_name: str, answer: str, unit: str | None) -> None:
    match = context.match
    match.require_playing()
    seats = match.require_seats(user)
    topic, answer = topic_named(match, topic_name), _word(answer)
    if answer not in (*topic.answers, DEFAULT):
        answers = "\n".join(f"- `{name}`: {meaning}" for name, meaning in topic.answers.items())
        raise Refusal(f"`{topic.name}` takes one of these, or `{DEFAULT}`:\n{answers}")
    tag = ""
    if unit:
        found = unit_named(match, match.viewer(user), unit)
        tag, seats = found.tag, [match.commander(found.side, found.tag)]
        if seats[0].user != user:
            raise Refusal(f"**{tag}** is not yours to command.")
    accepting.before_edit(match, seats)
    for seat in seats:
        by_unit = match.info.doctrine.setdefault(seat.side, {}).setdefault(tag, {})
        if answer == DEFAULT:
            by_unit.pop(topic.name, None)
        else:
            by_unit[topic.name] = answer
        suggestions.forget(match, seat.side)
    suggestions.make_missing(match, seats)


def describe(match: Match, user: int) -> str:
    lines = []
    for seat in match.require_seats(user):
        by_unit = match.info.doctrine.get(seat.side, {})
        lines.append(f"### {escape(seat.side)}'s doctrine")
        for topic in match.game.topics:
            answer = Doctrine(by_unit).on(topic)
            exceptions = [f"{tag} `{own[topic.name]}`" for tag, own in by_unit.items() if tag and topic.name in own]
            but = f"; but {listed(exceptions)}" if exceptions else ""
            lines.append(f"**{topic.title}** (`{topic.name}`): `{answer}`, {topic.answers[answer]}{but}")
    return "\n".join([*lines, "-# Change one with `/doctrine topic: answer:`, adding `unit:` for a single unit."])


def in_brief(match: Match, seats: Sequence[Seat]) -> list[str]:
    """The standing rules by name, in small print, for the panel. Sides that have the same ones share a line."""
    alike: dict[str, list[str]] = {}
    for side in dict.fromkeys(seat.side for seat in seats):
        by_unit = match.info.doctrine.get(side, {})
        rules = ", ".join(_rule(topic, Doctrine(by_unit)) for topic in match.game.topics)
        alike.setdefault(rules, []).append(escape(side))
    if len(alike) == 1:
        return [f"-# Doctrine decides the rest: {next(iter(alike))}."]
    return [f"-# Doctrine for {listed(sides)}: {rules}." for rules, sides in alike.items()][:MOST_SIDES]


def _rule(topic: Topic, doctrine: Doctrine) -> str:
    exceptions = [f"{tag} `{own[topic.name]}`" for tag, own in doctrine.answers.items() if tag and topic.name in own]
    but = f" ({listed(exceptions, 2)})" if exceptions else ""
    return f"{topic.name} `{doctrine.on(topic)}`{but}"
