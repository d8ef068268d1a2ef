"""The topics of a player's doctrine, and the answers to each."""

from bot.core.orders import Topic
from bot.games.campaign.orders.react import REACTION_MEANINGS

SPENDING = Topic(
    "spending",
    "How to spend",
    {
        "all": "repair, fill two squadrons, and build with the rest",
        "ships": "repair and build, with no casual squadrons",
        "repairs": "repair, and save the rest",
    },
    stages=("production",),
)
POSTURE = Topic(
    "posture",
    "How to move",
    {"attack": "strike where the odds are good, and advance within supply", "hold": "stay where it is"},
    stages=("movement",),
)
REACT = Topic(
    "react",
    "When to react to a passing enemy",
    REACTION_MEANINGS,
    stages=("movement",),
)
FORCE = Topic(
    "force",
    "Who fights",
    {"best": "the force with the most ComPot", "ships": "the same, with no casual squadron or flotilla"},
    stages=("forces",),
)
INTENSITY = Topic(
    "intensity",
    "How hard to fight",
    {"odds": "4 with the stronger force, 1 with a much weaker one, and else 2", **dict.fromkeys("1234", "always")},
    stages=("forces",),
)
DIRECT = Topic(
    "direct",
    "Directed damage",
    {"best": "destroy the largest unit that the damage will pay for", "none": "let the enemy allocate it all"},
    stages=("directed",),
)
LOSSES = Topic(
    "losses",
    "How to take damage",
    {
        "spread": "carriers' fighters, then cripple ships, then casual squadrons, and destroy ships last",
        "fighters": "all fighters and PFs, and then as spread",
        "sacrifice": "carriers' fighters, then destroy the smallest ships",
    },
    stages=("losses",),
)
RETREAT = Topic(
    "retreat",
    "When to retreat",
    {
        "outgunned": "with under two thirds of the enemy's battle force, unless at a capital",
        "weaker": "with the weaker battle force",
        "never": "fight to the end",
        "now": "after the first round",
    },
    stages=("retreat",),
)
RETROGRADE = Topic(
    "retrograde",
    "When to pull back after attacking",
    {"damaged": "to the nearest repair point, if a quarter of its ships are crippled", "never": "stay where it is"},
    stages=("retrograde",),
)
TOPICS = (SPENDING, POSTURE, REACT, FORCE, INTENSITY, DIRECT, LOSSES, RETREAT, RETROGRADE)
