"""Which job gets the next worker."""

import math

from bot.referee.workers.fair_queue import FairQueue, Job


def queued(*jobs):
    queue = FairQueue(3)
    for job in jobs:
        queue.put(job)
    return queue


def job(server, **kind):
    return Job(server, b"", 1, **kind)


def test_a_server_never_has_every_worker():
    other = job(2)
    queue = queued(*(job(1) for _ in range(16)))
    assert [queue.take().server for _ in range(2)] == [1, 1]
    queue.put(other)
    assert queue.take() is other


def test_slow_jobs_leave_a_worker_free_however_many_servers_have_them():
    quick = job(1)
    queue = queued(*(job(server, is_slow=True) for server in (1, 1, *range(2, 17))), quick)
    first, second, third = (queue.take() for _ in range(3))
    assert (first.server, second.server, third) == (1, 2, quick)


def test_servers_take_turns():
    queue, order = queued(*(job(server) for server in (1, 1, 1, 2, 2, 3))), []
    for _ in range(6):
        queue.finish(taken := queue.take())
        order.append(taken.server)
    assert order == [1, 2, 3, 1, 2, 1]


def test_an_answer_goes_before_pictures():
    answer = job(1)
    assert queued(job(1, is_urgent=False), job(2, is_urgent=False), answer).take() is answer


def test_a_picture_that_has_waited_long_takes_its_turn_among_other_servers_answers():
    picture, own_answer = job(3, is_urgent=False, made_at=-math.inf), job(3)
    queue, order = queued(job(1), job(1), job(1), picture, own_answer), []
    for _ in range(4):
        queue.finish(taken := queue.take())
        order.append(taken)
    assert order[1::2] == [own_answer, picture]


def test_a_job_that_turns_out_slow_may_go_on_only_if_there_is_room():
    queue = queued(job(1), job(2), job(3))
    assert [queue.mark_slow(queue.take()) for _ in range(3)] == [True, True, False]
