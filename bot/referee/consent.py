"""Actions that need somebody else's yes.

An action calls `require` as it would any other guard. Without a yes, the referee drops the action's work and posts the
request instead. A yes runs the action again from the start, so all its checks are made afresh.
"""

from collections.abc import Iterable

from bot.core.errors import Refusal, Stale
from bot.referee.action_context import ActionContext
from bot.referee.match import Match
from bot.referee.match_info import Argument, Proposal
from bot.referee.posts.post import Control, Post


class NeedsYes(Refusal):
    """Stops an action that lacks a yes. Its text is for whoever asked, and `note` is added to the public request."""

    def __init__(self, proposal: Proposal, note: str = "") -> None:
        super().__init__(
            f"That needs a yes from {_any_of(proposal.deciders)}. They have been asked in the channel, "
            "and nothing has changed yet."
        )
        self.proposal, self.note = proposal, note


def require(
    context: ActionContext,
    action: str,
    asker: int,
    deciders: Iterable[int],
    wish: str,
    /,
    **arguments: Argument,
) -> None:
    """Use up a yes from any one of `deciders`, or raise `NeedsYes`. With no deciders, no yes is needed.

    `action` and `arguments` say exactly what is agreed to.
    `chat/handlers/proposals.py` lists the actions that a yes runs at once.
    """
    wanted = Proposal(
        action=action,
        asker=asker,
        wish=wish,
        arguments=arguments,
        deciders=sorted(set(deciders)),
        wait=context.first_wait,
    )
    found = _same_proposal(context.match, wanted)
    if wanted.deciders and not (found and found.agreed_by in wanted.deciders):
        raise NeedsYes(wanted)
    if found:
        context.match.info.proposals.remove(found)


def post_request(context: ActionContext, needed: NeedsYes) -> None:
    """Ask in the channel. Asking again posts the same buttons, in case they were deleted, and pings nobody."""
    match, info, proposal = context.match, context.match.info, needed.proposal
    earlier = _same_proposal(match, proposal)
    pings = []
    if earlier and earlier.deciders == proposal.deciders:
        proposal.id = earlier.id
    else:
        info.proposals_made += 1
        proposal.id, pings = info.proposals_made, proposal.deciders
    # Each person has one open request of each kind, so the list cannot be made to grow.
    info.proposals = [
        each for each in _open_proposals(match) if (each.asker, each.action) != (proposal.asker, proposal.action)
    ]
    info.proposals.append(proposal)
    controls = [
        Control(action="yes", label="Yes", argument=proposal.id),
        Control(action="no", label="No", argument=proposal.id),
    ]
    asker = f"The GM, <@{info.gm}>," if proposal.asker == info.gm else f"<@{proposal.asker}>"
    question = f"{asker} asks to {proposal.wish}. {needed.note}".strip()
    text = f"{question}\n{_any_of(proposal.deciders)}, do you agree?"
    context.posts.append(Post(text=text, pings=pings, controls=controls))


def find(match: Match, number: int) -> Proposal:
    """The open, unanswered proposal that a button is for."""
    for proposal in _open_proposals(match):
        if proposal.id == number and proposal.agreed_by is None:
            return proposal
    raise Stale("That request has been answered, or the game has moved on since, so the button did nothing.")


def agree(context: ActionContext, user: int, number: int) -> None:
    """Record a yes, for `require` to use up."""
    proposal = find(context.match, number)
    _require_decider(proposal, user)
    proposal.agreed_by = user
    context.post_and_log(f"✅ <@{user}> has said yes to {_described(proposal)}.", "Agreed")


def decline(context: ActionContext, user: int, number: int) -> None:
    """Close a request with a no. Whoever asked may also take it back."""
    proposal = find(context.match, number)
    if user == proposal.asker:
        context.post_and_log(f"<@{user}> has taken back their request to {proposal.wish}.", "Declined")
    else:
        _require_decider(proposal, user)
        context.post_and_log(f"❌ <@{user}> has said no to {_described(proposal)}.", "Declined", pings=[proposal.asker])
    context.match.info.proposals.remove(proposal)


def invite_to_repeat(context: ActionContext, asker: int) -> None:
    """Tell the asker to give their command again, for an action that a yes does not run by itself."""
    text = f"<@{asker}>, give that command again before this step closes. The yes is good for one use."
    context.posts.append(Post(text=text, pings=[asker]))


def _described(proposal: Proposal) -> str:
    return f"<@{proposal.asker}>'s request to {proposal.wish}"


def _require_decider(proposal: Proposal, user: int) -> None:
    if user not in proposal.deciders:
        raise Refusal(f"Only {_any_of(proposal.deciders)} can answer that.")


def _open_proposals(match: Match) -> list[Proposal]:
    return [proposal for proposal in match.info.proposals if proposal.wait == match.info.wait_number]


def _same_proposal(match: Match, wanted: Proposal) -> Proposal | None:
    for each in match.info.proposals:
        same_action = (each.action, each.asker, each.arguments) == (wanted.action, wanted.asker, wanted.arguments)
        if same_action and each.wait == wanted.wait:
            return each
    return None


def _any_of(users: Iterable[int]) -> str:
    return " or ".join(f"<@{user}>" for user in users)
