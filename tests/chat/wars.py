"""Small campaigns, and playing them through Discord."""


def war(blue, red, turns=6):
    """Three hexes wide, with capitals at 0201 and 0209. Each fleet is "HEX ships", and "+ 4" gives it a squadron."""
    text = f"""game = "campaign"
name = "Test"
turns = {turns}
map = [3, 9]
[combat]
capture = 0
[classes]
DN = {{ factors = "30/15", command = 10 }}
CA = {{ factors = "8/4", command = 8, cost = 8 }}
FF = {{ factors = "4/2", command = 3, cost = 3 }}
PK = {{ factors = "1-2/None", command = 3 }}
"""
    for name, capital, fleets in (("Blue", "0201", blue), ("Red", "0209", red)):
        text += f'[[races]]\nname = "{name}"\nep = 10\nshipyard = 3\n'
        text += f'worlds = [{{ name = "{name}home", at = "{capital}", rank = "capital" }}]\n'
        for fleet in fleets:
            ships, _, fighters = fleet[5:].partition(" + ")
            text += f'[[races.fleets]]\nat = "{fleet[:4]}"\nships = "{ships}"\nsquadrons = [{fighters}]\n'
    return text


QUIET = war(["0201 3xCA + 6", "0202 4xCA"], ["0209 FF"])


async def events(server, kind):
    return [event for event in (await server.export())["events"] if event["kind"] == kind]


async def play(player, text, command="orders"):
    reply = await player.say(command, text=text)
    assert "❌" not in reply
    assert "⚠️" not in reply
    await player.slash("ready")
