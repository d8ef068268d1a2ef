"""Discord failing on the wire, with discord.py's own retries running."""

import asyncio

from tests.faults.host import BLUE, RED
from tests.faults.mishaps import arrive_then, hang, hang_on_files, refuse, reset

FAULTS = {
    "a short 429": [refuse(429, retry_after=0.05)],
    "more 429s than discord.py retries": [refuse(429, retry_after=0.01)] * 5,
    "Cloudflare's 429": [refuse(429)],
    "500": [refuse(500)],
    "503": [refuse(503)],
    "a reset": [reset],
    "a time-out": [hang],
    "a reply lost to a reset": [arrive_then(reset)],
    "a reply lost to a time-out": [arrive_then(hang)],
    "a reply lost to a 502": [arrive_then(refuse(502))],
}


async def test_every_post_arrives_once_and_in_order_through_every_passing_fault(stub, host):
    await host.start(request_seconds=4)

    async def play(place, faults):
        await host.begin(place)
        await stub.until(lambda: stub.posts(place) and stub.boards(place))
        stub.inject(f"POST /channels/{place}/messages", *faults)
        stub.inject(rf"PATCH /channels/{place}/messages/\d+", *faults)
        await stub.slash(place, BLUE, "gm pause")
        await stub.slash(place, BLUE, "gm resume")

    for place, faults in enumerate(FAULTS.values(), 1):
        await play(place, faults)
    await host.sent_all()
    assert stub.faults == []
    for place, name in enumerate(FAULTS, 1):
        begun, paused, resumed = stub.posts(place)
        assert ("begins" in begun, "paused" in paused, "again" in resumed) == (True, True, True), name
        [board] = stub.boards(place)
        assert "Due <t:" in board, name


async def test_a_new_board_whose_reply_is_lost_is_posted_once_and_kept_up(stub, host):
    await host.start()
    stub.inject("POST /channels/1/messages", arrive_then(reset))
    stub.inject(r"PUT /channels/1/messages/pins/\d+", refuse(503))
    await host.begin(1)
    await host.sent_all()
    await stub.slash(1, BLUE, "ready")
    await host.sent_all()
    [board] = stub.boards(1)
    assert "Waiting for Red." in board
    assert len(stub.posts(1)) == 1


async def test_a_board_too_old_to_edit_is_replaced_however_discord_says_so(stub, host):
    await host.start()
    ways = [[refuse(400, 30046)], [refuse(429, 30046, retry_after=3600)], [refuse(429, 30046, retry_after=0.01)] * 5]
    await host.begin(1)
    await host.sent_all()
    for faults, command, says in zip(ways, ["gm pause", "gm resume", "ready"], ["paused", "Due", "✅"], strict=True):
        before = set(stub.messages[1])
        stub.inject(r"PATCH /channels/1/messages/\d+", *faults)
        await stub.slash(1, BLUE, command)
        await host.sent_all()
        [board] = stub.boards(1)
        assert says in board
        assert len(before - set(stub.messages[1])) == 1


async def test_a_channel_that_hangs_or_is_limited_for_an_hour_holds_up_no_other(stub, host):
    await host.start()
    stub.inject("POST /channels/1/messages", hang)
    stub.inject("POST /channels/2/messages", *[refuse(429, retry_after=3600)] * 9)
    for place in (1, 2, 3):
        await host.begin(place)
    await stub.until(lambda: stub.posts(3))
    assert (stub.messages[1], stub.messages[2]) == ({}, {})
    assert "Your draft is in" in await stub.slash(1, RED, "ready")
    assert "channel 2 will be tried again in 3600 s" in host.log


async def test_the_clock_runs_again_once_a_dropped_gateway_is_resumed(stub, host):
    await host.start()
    await host.begin(1)
    await host.sent_all()
    host.rows(f"UPDATE timers SET due = 1 WHERE user = {RED}")
    await stub.sockets[0].close(code=4000)
    await stub.until(lambda: stub.posts(1)[-1].startswith(f"<@{RED}>, your draft"))
    assert stub.identified == 1


async def test_an_answer_lost_to_a_reset_is_kept_for_the_player(stub, host):
    await host.start()
    await host.begin(1)
    await host.sent_all()
    ready = stub.interaction(1, RED, "ready")
    stub.inject(f"POST /interactions/{ready['id']}/.*", reset)
    unanswered = asyncio.create_task(stub.deliver(ready))
    await stub.until(lambda: any("may not have arrived" in post for post in stub.posts(1)))
    unanswered.cancel()
    await host.sent_all()
    assert "Waiting for Blue." in stub.boards(1)[0]


async def test_a_slow_upload_gives_way_to_its_text_but_an_outage_costs_no_file(stub, host):
    await host.start(request_seconds=2)
    for place, faults in ((1, [hang_on_files] * 9), (2, [reset] * 3)):
        await stub.slash(place, BLUE, "game new", scenario="first-contact")
        await stub.until(lambda place=place: stub.boards(place))
        stub.inject(f"POST /channels/{place}/messages", *faults)
        await host.begin(place)
    await host.sent_all()
    [slow], [delayed] = stub.posts(1), stub.posts(2)
    assert ("begins" in slow, "could not be uploaded" in slow, "could not be uploaded" in delayed) == (
        True,
        True,
        False,
    )


async def test_a_ping_whose_reply_is_lost_ends_with_the_true_deadline(stub, host):
    await host.start()
    await host.begin(1)
    await host.sent_all()
    await stub.slash(1, BLUE, "gm pause")
    await host.sent_all()
    stub.inject("POST /channels/1/messages", arrive_then(reset))
    await stub.slash(1, BLUE, "gm resume")
    await host.sent_all()
    [(deadline,)] = host.rows("SELECT due FROM timers WHERE NOT user")
    assert f"<t:{deadline:.0f}:R>" in stub.posts(1)[-1]
    assert f"<t:{deadline:.0f}:R>" in stub.boards(1)[0]
