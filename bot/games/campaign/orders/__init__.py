"""The campaign's stages and orders."""

from bot.games.campaign.orders.battle import (
    CraftLoss,
    Direct,
    Force,
    Intensity,
    LossPolicy,
    Retreat,
    RetreatCondition,
    Take,
)
from bot.games.campaign.orders.lines import Line, Risk
from bot.games.campaign.orders.movement import Hold, Join, Move, React, Retrograde, Split
from bot.games.campaign.orders.production import Assign, Build, Buy, Repair, Support, Transfer

__all__ = [
    "Assign",
    "Build",
    "Buy",
    "CraftLoss",
    "Direct",
    "Force",
    "Hold",
    "Intensity",
    "Join",
    "Line",
    "LossPolicy",
    "Move",
    "React",
    "Repair",
    "Retreat",
    "RetreatCondition",
    "Retrograde",
    "Risk",
    "Split",
    "Support",
    "Take",
    "Transfer",
]
