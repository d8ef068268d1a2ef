"""Worker processes. Work that must overrun never ends, and other work has minutes, so load changes no result."""

import asyncio
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from bot import logs
from bot.core.errors import Refusal, Unconfirmed
from bot.referee.workers import pool
from bot.referee.workers.pool import Workers
from bot.referee.workers.process import Died, OutOfMemory, OutOfTime, Unfinished

AMPLE = 600  # seconds
MEMORY = 200_000_000
STUBBORN = "while True:\n try:\n  while True: pass\n except BaseException: pass"
ROOT = Path(__file__).parents[3]


@pytest.fixture
def workers():
    yield (workers := Workers(1, MEMORY))
    workers.stop()


def wait_until_gone(pid):
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)


async def until_exists(path):
    while not await asyncio.to_thread(path.exists):  # noqa: ASYNC110 (another process makes it)
        await asyncio.sleep(0.01)


async def test_a_worker_returns_and_raises_and_is_used_again(workers):
    pid = await workers.run(1, os.getpid)
    assert await workers.run(1, divmod, 7, 2) == (3, 1)
    with pytest.raises(Unconfirmed, match="why") as refusal:
        await workers.run(1, exec, "from bot.core.errors import Unconfirmed; raise Unconfirmed('why', 'B1 hold')")
    assert refusal.value.line == "B1 hold"
    with pytest.raises(ValueError, match="sealed") as error:
        await workers.run(1, int, "a sealed order".replace(" ", "-"))
    logged = logs.RedactingFormatter("token").formatException((None, error.value, None))
    assert "in make_call" in logged
    assert "a-sealed-order" not in logged
    assert await workers.run(1, os.getpid) == pid != os.getpid()


@pytest.mark.parametrize(
    ("work", "seconds", "fault"),
    [
        pytest.param((exec, STUBBORN), 0.1, OutOfTime, id="catches every exception"),
        pytest.param((re.match, "(a+)+b", "a" * 99), 0.1, OutOfTime, id="never leaves C"),
        pytest.param((exec, f"kept = b'x' * {MEMORY}\n{STUBBORN}"), AMPLE, OutOfMemory, id="keeps too much"),
        pytest.param((bytearray, 3 * MEMORY), AMPLE, OutOfMemory, id="takes too much at once"),
        pytest.param((os._exit, 1), AMPLE, Died, id="dies"),
    ],
)
async def test_a_worker_that_overruns_or_dies_is_replaced(workers, work, seconds, fault):
    pid = await workers.run(1, os.getpid)
    with pytest.raises(Unfinished) as raised:
        await workers.run(1, *work, seconds=seconds)
    assert raised.type is fault
    wait_until_gone(pid)
    assert await workers.run(1, os.getpid) != pid


async def test_a_job_is_run_again_if_its_worker_is_killed_before_or_during_it(workers, tmp_path):
    psutil.Process(await workers.run(1, os.getpid)).kill()
    pid, started = await workers.run(1, os.getpid), tmp_path / "started"
    once = f"import os\nif not os.path.exists({str(started)!r}):\n open({str(started)!r}, 'w')\n while True: pass"
    job = asyncio.create_task(workers.run(1, exec, once))
    await until_exists(started)
    psutil.Process(pid).kill()
    assert await job is None


async def test_a_worker_that_died_while_idle_costs_a_job_none_of_its_tries(workers, tmp_path):
    psutil.Process(await workers.run(1, os.getpid)).kill()
    (worker,) = workers._workers
    while worker._pool.active:  # noqa: ASYNC110 (the pool's own thread notices)
        await asyncio.sleep(0.01)
    started = str(tmp_path / "started")
    dies_once = f"import os\nif not os.path.exists({started!r}):\n open({started!r}, 'w')\n os._exit(1)"
    assert await workers.run(1, exec, dies_once) is None


async def test_jobs_that_turn_out_slow_give_up_the_last_worker(monkeypatch, tmp_path):
    monkeypatch.setattr(pool, "QUICK_SECONDS", 0.5)
    workers = Workers(2, MEMORY)
    try:
        sleeps = [f"import time; open({str(tmp_path / name)!r}, 'w'); time.sleep({AMPLE})" for name in "ab"]
        slow = [asyncio.create_task(workers.run(server, exec, work)) for server, work in enumerate(sleeps)]
        for name in "ab":
            await until_exists(tmp_path / name)
        assert await workers.run(3, divmod, 7, 2) == (3, 1)
        assert not any(each.done() for each in slow)
    finally:
        workers.stop()
    assert all(isinstance(each, Refusal) for each in await asyncio.gather(*slow, return_exceptions=True))


async def test_stopping_frees_those_who_wait_and_ends_the_workers(workers, tmp_path):
    pid, started = await workers.run(1, os.getpid), tmp_path / "started"
    work = f"open({str(started)!r}, 'w')\n{STUBBORN}"
    jobs = asyncio.gather(*(workers.run(1, exec, work) for _ in range(2)), return_exceptions=True)
    await until_exists(started)
    workers.stop()
    assert [str(each) for each in await jobs] == [pool.STOPPING] * 2
    wait_until_gone(pid)


def test_a_busy_worker_ends_when_the_bot_is_killed():
    work = f"import os; print(os.getpid(), flush=True)\n{STUBBORN}"
    program = f"import asyncio, bot.referee.workers.pool as pool; asyncio.run(pool.Workers(1).run(1, exec, {work!r}))"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, **pipes) as bot:
        pid = int(bot.stdout.readline())
        bot.kill()
        assert bot.communicate(timeout=AMPLE)[0] == b""  # the pipe closes only once the worker has gone too
    wait_until_gone(pid)


SCRIPT = """
import asyncio
from bot.referee.scenarios import read_bundled
from bot.sandbox import sandbox, set_up_demo

async def main():
    async with sandbox(":memory:") as env:
        channel, (player, _) = await set_up_demo(env, read_bundled("first-contact"), solo=True)
        print((await player.slash(channel, "map")).response.attachments[0].filename)

asyncio.run(main())
"""


def test_a_script_with_no_main_guard_runs_once_and_exits_quietly(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, env=environment, timeout=AMPLE)
    assert (done.stdout, done.returncode) == ("map.png\n", 0)
    assert "Traceback" not in done.stderr
    assert "leaked" not in done.stderr
