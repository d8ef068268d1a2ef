"""Small scenarios in which a test knows what will happen. A ship with no drive stays where it is put."""

DESIGNS = """
[designs.gunboat]
mass = 40
hull = 30
thrust = 2
systems = ["2 fcs", "2 beam1", "pds"]

[designs.monitor]
mass = 100
hull = 60
thrust = 1
systems = ["fcs", "30 beam1"]

[designs.buoy]
mass = 4
hull = 1
thrust = 0

[designs.carrier]
mass = 80
hull = 40
thrust = 2
systems = ["fcs", "pds", "2 hangar"]
fighters = ["standard", "standard"]
"""


def scenario(turns=4, **sides):
    """Each side is a list of (design, x, y), or with a name too. Tags run B1, B2 and so on."""
    lines = ['game = "fullthrust"', 'name = "Drill"', f"turns = {turns}", DESIGNS]
    for side, ships in sides.items():
        lines += ["[[sides]]", f'name = "{side}"', "ships = ["]
        for number, (design, x, y, *name) in enumerate(ships, 1):
            named = f"name = '{name[0]}', " if name else ""
            lines.append(f'{{ tag = "{side[0]}{number}", {named}design = "{design}", at = [{x}, {y}], course = 12 }},')
        lines.append("]")
    return "\n".join(lines)


# Two gunboats a side, at rest and abeam of each other, all within 12 mu.
BROADSIDES = scenario(
    Blue=[("gunboat", 0, 0, "Kestrel"), ("gunboat", 0, 2, "Merlin")],
    Red=[("gunboat", 8, 0, "Anvil"), ("gunboat", 8, 2, "Cinder")],
)
CARRIERS = scenario(Blue=[("carrier", 0, 0)], Red=[("carrier", 10, 0)])


def armada(ships):
    """As many ships and as many groups on each side, half the ships being carriers."""
    fleet = [("carrier" if number % 2 else "gunboat", number % 4 * 2, number // 4 * 3) for number in range(ships)]
    return scenario(Blue=fleet, Red=[(design, x + 12, y) for design, x, y in fleet])


async def to_activations(server):
    """From turn 1's orders, with nobody moving. Returns the player who is asked first, and the other."""
    for player in (server.blue, server.red):
        await player.slash("orders", text="all hold")
        await player.slash("ready")
    first = server.awaited()[0]
    return first, server.red if first is server.blue else server.blue


def letters(server, player):
    """The initial of the player's tags, and of the enemy's."""
    return ("B", "R") if player is server.blue else ("R", "B")
