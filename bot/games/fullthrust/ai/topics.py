"""What a player's doctrine can settle. The first answer to each is the default."""

from bot.core.orders import Topic

TARGET = Topic(
    "target",
    "Whom to shoot",
    {
        "best": "where the fire should destroy the most points",
        "nearest": "the nearest enemy",
        "weakest": "the enemy with the least left to lose",
        "biggest": "the most valuable ship",
    },
    stages=("missions", "parting", "attacks", "furballs", "activation"),
)
POINT_DEFENCE = Topic(
    "pd",
    "Point defence",
    {
        "threats": "the greatest threats first, then anything in range",
        "fighters": "fighters before salvoes",
        "salvoes": "salvoes before fighters",
        "hold": "do not fire",
    },
    stages=("defence",),
)
AREA_DEFENCE = Topic(
    "adfc",
    "ADFC mode",
    {
        "auto": "whichever reaches the greatest threat",
        "escort": "only cover ships under attack",
        "area": "always extend the PDS's radius",
    },
    stages=("defence",),
)
DUAL_MODE = Topic(
    "beam1",
    "Class-1 guns and pulsers",
    {
        "idle": "point defence when they have no ship to fire at; pulsers also against ordnance",
        "pd": "point defence whenever they can",
        "ships": "never point defence",
    },
    stages=("defence",),
)
INTERCEPT = Topic(
    "intercept",
    "Escorts",
    {
        "best": "pursue when they should win the dogfight, or else drive off",
        "pursue": "always pursue",
        "drive-off": "always drive off",
        "never": "do not intercept",
    },
    stages=("intercepts",),
)
INTERCEPTED = Topic(
    "intercepted",
    "When intercepted",
    {
        "best": "fight if they should win and few would get past; hit back if they should win",
        "continue": "always press the attack, and never hit back",
        "fight": "always fight the escort, and always hit back",
    },
    stages=("responses", "retaliation"),
)
REPAIR = Topic(
    "repair",
    "Repair first",
    {
        "best": "a last fire control, then the drive, screens and big guns",
        "drive": "the drive",
        "weapons": "fire controls and weapons",
        "defences": "screens and point defence",
    },
    stages=("repairs",),
)
REACTOR = Topic(
    "reactor",
    "A broken reactor",
    {
        "keep": "keep it and try to mend it, though it may explode",
        "dump": "dump it and leave the battle",
    },
    stages=("repairs",),
)
TOPICS = (TARGET, POINT_DEFENCE, AREA_DEFENCE, DUAL_MODE, INTERCEPT, INTERCEPTED, REPAIR, REACTOR)
