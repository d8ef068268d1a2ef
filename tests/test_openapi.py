"""The check of requests against Discord's description must be able to fail."""

import pytest

from tests import openapi

pytestmark = pytest.mark.skipif(not openapi.DESCRIPTION, reason="needs AIRBOSS_DISCORD_OPENAPI")
MESSAGES, CALLBACK = "/channels/1/messages", "/interactions/1/token/callback"


def row(label):
    return [{"type": 1, "components": [{"type": 2, "style": 1, "custom_id": "x", "label": label}]}]


def test_a_good_request_passes_with_its_ids_as_integers():
    body = {"content": "Hello", "allowed_mentions": {"users": [1, "2"]}, "components": row("x" * 80)}
    assert openapi.faults("POST", MESSAGES, {}, body) == []
    assert openapi.faults("POST", CALLBACK, {"with_response": 1}, {"type": 4, "data": body}) == []


@pytest.mark.parametrize(
    ("method", "path", "query", "body"),
    [
        ("POST", "/channels/1/massages", {}, {}),
        ("PUT", MESSAGES, {}, {}),
        ("POST", MESSAGES, {"colour": "red"}, {}),
        ("POST", MESSAGES, {}, {"nonce": "x" * 26}),
        ("POST", MESSAGES, {}, {"allowed_mentions": {"users": ["blue"]}}),
        ("POST", CALLBACK, {}, {"type": 4, "data": {"components": row("x" * 81)}}),
        ("POST", "/webhooks/1/token", {}, {"components": row("x" * 81)}),
        ("PUT", "/applications/1/commands", {}, [{"name": "x" * 33}]),
    ],
)
def test_a_bad_request_is_found(method, path, query, body):
    assert openapi.faults(method, path, query, body)
