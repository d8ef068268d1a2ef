"""The campaign's stages and orders."""

from bot.games.campaign.orders.battle import Craft, Direct, Force, Habit, Intensity, Nerve, Retreat, Take
from bot.games.campaign.orders.lines import Line, Risk
from bot.games.campaign.orders.movement import Hold, Join, Move, React, Retrograde, Split
from bot.games.campaign.orders.production import Assign, Build, Buy, Repair, Support, Transfer
from bot.games.campaign.orders.stages import BY_NAME, ROUND, STAGES

__all__ = [
    "BY_NAME",
    "ROUND",
    "STAGES",
    "Assign",
    "Build",
    "Buy",
    "Craft",
    "Direct",
    "Force",
    "Habit",
    "Hold",
    "Intensity",
    "Join",
    "Line",
    "Move",
    "Nerve",
    "React",
    "Repair",
    "Retreat",
    "Retrograde",
    "Risk",
    "Split",
    "Support",
    "Take",
    "Transfer",
]
