import random

import pytest

from tests.chat.conftest import quick_settling, seeded_dice, server  # noqa: F401
from tests.fuzz.mutations import SEED
from tests.shortcuts import one_thread, stand_in_pictures  # noqa: F401


@pytest.fixture
def rng(request):
    return random.Random(f"{SEED} {request.node.name}")
