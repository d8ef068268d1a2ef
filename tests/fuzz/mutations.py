"""Spoiling sound input at random: as words, as bytes, or as the values of a file."""

import copy
import os
import re
import signal
from contextlib import contextmanager

from bot.core.errors import Refusal

EFFORT = int(os.environ.get("AIRBOSS_FUZZ", 1))  # times as many cases
SEED = os.environ.get("AIRBOSS_FUZZ_SEED", "0")
HANG = 20  # seconds of CPU, for an input that should take a thousandth of that
MARKS = [*"\"'`,;:.+-=()[]{}#*×/\\%@·\n\r\t\0 ", "\ufeff", "\u202e", "İ", "ß", "ﷺ", "🚀", "艦", "\u0301", "“", "—"]
NUMBERS = ["0", "-1", "1", "13", "999", "1e9", "1e999", "nan", "inf", "0.5", ".", "²", "①", "٣", "9" * 30, "9" * 5000]
VALUES = [
    *(None, True, False, 0, -1, 1, 2, 7, 200, 10**6, 2**63, 10**400, 0.5, -0.0, 1e-320, 1e308),
    *(float("inf"), float("nan"), "", " ", "x" * 3000, [], {}, [[]], [{}], [None], [0, 0], {"": {}}, *MARKS, *NUMBERS),
]
_TOKEN = re.compile(r"\d+|\w+|\s+|.", re.DOTALL)


def spoil_text(rng, text, others):
    tokens = _TOKEN.findall(text) or [""]
    for _ in range(rng.choice([0, 1, 1, 1, 1, 1, 2, 2, 4])):
        place, spare = rng.randrange(len(tokens)), _TOKEN.findall(rng.choice(others)) or [""]
        token = tokens[place]
        tokens[place] = rng.choice(
            [
                "",
                rng.choice(NUMBERS),
                rng.choice(NUMBERS if token.isdigit() else spare),
                rng.choice(spare),
                token + rng.choice(MARKS),
                f"{token} {''.join(spare[rng.randrange(len(spare)) :][:8])} ",
                "".join(tokens[place : place + 2])[:20] * rng.choice([2, 9, 300]),
            ]
        )
    return "".join(tokens)


def spoil_bytes(rng, data):
    place = rng.randrange(len(data))
    return data[:place] + rng.choice([b"", rng.randbytes(1) + data[place + 1 :], data[place + rng.randint(1, 40) :]])


def _slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from _slots(value)


def spoil_values(rng, data):
    data = copy.deepcopy(data)
    slots = list(_slots(data))
    values = [holder[key] for holder, key in slots]
    words = [each for each in (*values, *(key for _, key in slots)) if isinstance(each, str)]
    holder, key = rng.choice(slots)
    value, how = holder[key], rng.randrange(7)
    if how == 0:
        del holder[key]
    elif how == 1 and isinstance(holder, dict):
        holder[rng.choice([spoil_text(rng, key, words), rng.choice(words)])] = holder.pop(key)
    elif how == 1:
        holder += [value] * rng.choice([1, 30])
    elif how < 4 and isinstance(value, str):
        holder[key] = spoil_text(rng, value, words)
    elif how < 5:
        holder[key] = copy.deepcopy(rng.choice([each for each in values if type(each) is type(value)]))
    else:
        holder[key] = copy.deepcopy(rng.choice(VALUES))
    return data


class Hung(BaseException):
    """Not an Exception, so that nothing under test can catch it."""


class Tally:
    """Counts what was taken and what refused, and gathers whatever else happened."""

    def __init__(self):
        self.taken, self.refused, self.faults = 0, 0, {}

    @contextmanager
    def trying(self, given):
        def hung(*_):
            raise Hung

        signal.signal(signal.SIGVTALRM, hung)
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG)
        try:
            yield
            self.taken += 1
        except Refusal as refusal:
            self.refused += 1
            assert str(refusal).encode()
        except (Exception, Hung) as error:
            trace, ours = error.__traceback__, None
            while trace:
                code = trace.tb_frame.f_code
                ours = f"{code.co_filename}:{trace.tb_lineno}" if "/bot/" in code.co_filename else ours
                trace = trace.tb_next
            self.faults.setdefault(ours, f"{error!r:.200} from {given!r:.300}")
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def check(self):
        assert not self.faults, "\n".join(f"{place}: {fault}" for place, fault in self.faults.items())
        assert self.taken, "no case got past the parser"
        assert self.refused, "no case was spoilt"
