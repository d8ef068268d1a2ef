"""Workers' jobs, done in the test's own process, so that they are quick and see its patches.

They are still pickled both ways. So is work that stays in a thread, since a large game's would go to a worker.
"""

import math
import pickle
import threading
from concurrent.futures import InvalidStateError
from contextlib import suppress
from contextvars import Context
from io import BytesIO
from types import FunctionType, MethodType

import pytest

from bot.referee.match import Match
from bot.referee.workers import match_work, transfer
from bot.referee.workers.pool import WORKERS, Workers

_own_functions = {}


def _own_function(key):
    return _own_functions[key]


class _Pickler(pickle.Pickler):
    """Lets through a test's own lambdas and closures, but not the bot's."""

    def reducer_override(self, thing):
        if isinstance(thing, FunctionType) and "<" in thing.__qualname__ and thing.__module__.startswith("test"):
            _own_functions[id(thing)] = thing
            return _own_function, (id(thing),)
        return NotImplemented


class _Checker(_Pickler):
    """Only shows that something can be pickled. A match always can."""

    def reducer_override(self, thing):
        return (int, ()) if isinstance(thing, Match) else super().reducer_override(thing)


def _dumps(thing, pickler=_Pickler):
    pickler(file := BytesIO()).dump(thing)
    return file.getvalue()


def _do(job):
    with suppress(InvalidStateError):
        try:
            job.future.set_result(transfer.result_of(Context().run(transfer.make_call, job.call)))
        except Exception as error:
            job.future.set_exception(error)


def do_jobs_here(monkeypatch, *, in_threads):
    monkeypatch.setattr(transfer, "dumps", _dumps)
    monkeypatch.setattr(WORKERS, "start", lambda: None)
    submit = (lambda job: threading.Thread(target=_do, args=[job]).start()) if in_threads else _do
    monkeypatch.setattr(WORKERS, "submit", submit)


@pytest.fixture(autouse=True, scope="session")
def inline_workers_for_wider_fixtures():
    with pytest.MonkeyPatch.context() as patch:
        do_jobs_here(patch, in_threads=False)
        yield


@pytest.fixture(autouse=True)
def inline_workers(request, monkeypatch):
    """Ask for `real_workers` to have processes do the jobs."""
    in_thread = match_work.in_thread

    async def checked(match, function, *arguments):
        _dumps((function, arguments), _Checker)
        result = await in_thread(match, function, *arguments)
        _dumps(result, _Checker)
        return result

    monkeypatch.setattr(match_work, "in_thread", checked)
    monkeypatch.setattr(match_work, "THREAD_SECONDS", math.inf)  # or a test's path would depend on the machine
    monkeypatch.setattr(match_work, "HEAVY_TURN_SECONDS", math.inf)
    if "real_workers" in request.fixturenames:
        for name in ("start", "submit"):
            monkeypatch.setattr(WORKERS, name, MethodType(getattr(Workers, name), WORKERS))
        monkeypatch.setattr(transfer, "dumps", pickle.dumps)
    elif "real_threads" in request.fixturenames:
        do_jobs_here(monkeypatch, in_threads=True)
    yield
    for kept in (_own_functions, match_work._heavy, match_work._slow):
        kept.clear()
    transfer.committed_state.cache_clear()
