"""What would fill a phone's screen is said once."""

CARRIER = b"""
game = "fullthrust"
name = "Flight deck"

[designs.deck]
mass = 100
hull = 20
thrust = 2
systems = ["fcs", "3 hangar"]
fighters = ["standard", "heavy", "standard"]

[[ships]]
design = "deck"
"""


async def test_like_fighter_groups_are_counted_and_told_of_together(server):
    await server.gm.slash("game new")
    await server.blue.slash("game join", side="Blue")
    await server.red.slash("game join", side="Red")
    assert "Fighters: 2 × standard, heavy" in await server.blue.say("fleet add", file=("deck.toml", CARRIER))
    await server.red.slash("fleet add", ships="destroyer")
    assert "destroyed" not in server.board().content
    await server.gm.slash("game start")
    await server.ready_all()
    panel = await server.blue.say("orders", text="B1 launch all")
    assert "2 × standard, heavy" in panel
    await server.ready_all()
    panel = await server.blue.say("orders", text="BF1 escort B1; BF2 escort B1; BF3 escort B1")
    assert "`BF3 escort B1` likewise" in panel
    assert "`BF1 escort B1` likewise" not in panel
    await server.play_until("Turn 2")
    assert any("Each of **BF1, BF2, BF3** escorts B1" in post.content for post in server.posts())
    assert "**BF2** escorts B1" in await server.blue.say("log", turn=1)


async def test_each_games_help_fits_in_one_message(server):
    for game in ("fullthrust", "starfighter", "campaign"):
        assert not (await server.blue.slash("help", game=game)).attachments
