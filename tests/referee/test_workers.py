"""Worker processes. Work that must overrun never ends, and other work has minutes, so load changes no result."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from bot.core.errors import Refusal
from bot.referee.workers import OutOfMemory, OutOfTime, Unfinished, Workers

AMPLE = 600  # seconds
MEMORY = 200_000_000
STUBBORN = "while True:\n try:\n  while True: pass\n except BaseException: pass"


@pytest.fixture
def workers():
    yield (workers := Workers(1, MEMORY))
    workers.stop()


def wait_until_gone(pid):
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)


def test_a_worker_returns_and_raises_and_is_used_again(workers):
    pid = workers.run(os.getpid, seconds=AMPLE)
    assert workers.run(divmod, 7, 2, seconds=AMPLE) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        workers.run(divmod, 7, 0, seconds=AMPLE)
    assert workers.run(os.getpid, seconds=AMPLE) == pid != os.getpid()


@pytest.mark.parametrize(
    ("work", "seconds", "fault"),
    [
        pytest.param((exec, STUBBORN), 0.1, OutOfTime, id="catches every exception"),
        pytest.param((re.match, "(a+)+b", "a" * 99), 0.1, OutOfTime, id="never leaves C"),
        pytest.param((exec, f"kept = b'x' * {MEMORY}\n{STUBBORN}"), AMPLE, OutOfMemory, id="keeps too much"),
        pytest.param((bytearray, 3 * MEMORY), AMPLE, OutOfMemory, id="takes too much at once"),
        pytest.param((os._exit, 1), AMPLE, Unfinished, id="dies"),
    ],
)
def test_a_worker_that_overruns_or_dies_is_replaced(workers, work, seconds, fault):
    pid = workers.run(os.getpid, seconds=AMPLE)
    with pytest.raises(Unfinished) as raised:
        workers.run(*work, seconds=seconds)
    assert raised.type is fault
    wait_until_gone(pid)
    assert workers.run(os.getpid, seconds=AMPLE) != pid


def test_a_worker_that_is_killed_while_idle_is_replaced(workers):
    pid = workers.run(os.getpid, seconds=AMPLE)
    psutil.Process(pid).kill()
    while workers._idle[0].active:
        time.sleep(0.01)
    assert workers.run(os.getpid, seconds=AMPLE) != pid


def test_stopping_frees_those_who_wait_and_ends_the_workers(workers, tmp_path):
    pid, started = workers.run(os.getpid, seconds=AMPLE), tmp_path / "started"
    with ThreadPoolExecutor() as threads:
        work = f"open({str(started)!r}, 'w')\n{STUBBORN}"
        running, queued = (threads.submit(workers.run, exec, work, seconds=AMPLE) for _ in range(2))
        while not started.exists():
            time.sleep(0.01)
        workers.stop()
        assert all(isinstance(each.exception(), Refusal) for each in (running, queued))
    wait_until_gone(pid)


def test_a_busy_worker_ends_when_the_bot_is_killed():
    work = f"import os; print(os.getpid(), flush=True)\n{STUBBORN}"
    program = f"from bot.referee.workers import WORKERS; WORKERS.run(exec, {work!r}, seconds={AMPLE})"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", program], cwd=Path(__file__).parents[2], **pipes) as bot:
        pid = int(bot.stdout.readline())
        bot.kill()
        assert bot.communicate(timeout=AMPLE)[0] == b""  # the pipe closes only once the worker has gone too
    wait_until_gone(pid)
