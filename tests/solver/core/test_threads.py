import threading
import time

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from volumelab.solver import MAVR
from volumelab.solver.core import threads
from volumelab.solver.core.threads import even_runs, in_parallel, one_blas_thread

from ..scenes import blobs, labelled


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.fixture
def three(monkeypatch):
    monkeypatch.setattr(threads, "thread_count", lambda: 3)


def test_the_last_to_leave_gives_blas_its_threads_back():
    with threadpool_limits(2, "blas"):
        before, first, second = blas_threads(), one_blas_thread(), one_blas_thread()
        first.__enter__(), second.__enter__(), first.__exit__(None, None, None)
        assert blas_threads() <= {1}
        second.__exit__(None, None, None)
        assert blas_threads() == before


@pytest.mark.parametrize(("count", "longest"), [(0, 5), (1, 5), (10, 5), (11, 5), (100, 12)])
def test_runs_are_even_and_cover_every_place_once(count, longest):
    runs = [range(count)[run] for run in even_runs(count, longest)]
    assert [place for run in runs for place in run] == list(range(count))
    assert all(max(map(len, runs)) - 1 <= len(run) <= longest for run in runs)


def test_a_callback_runs_on_the_callers_thread_and_stops_every_piece(three):
    callers = set()

    def endless(piece, report):
        while True:
            report("Working")
            time.sleep(0.001)

    def stop(activity):
        callers.add(threading.current_thread())
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        in_parallel(endless, range(5), stop)
    assert callers == {threading.current_thread()}


def test_a_pieces_error_reaches_the_caller(three):
    with pytest.raises(ZeroDivisionError):
        in_parallel(lambda piece, report: 1 / piece, [2, 0, 1], print)


def test_the_number_of_threads_changes_no_result(monkeypatch):
    X, truth = blobs(np.random.default_rng(0).normal(size=(30, 12)), [700] * 30)
    found = []
    for count in (1, 3):
        monkeypatch.setattr(threads, "thread_count", lambda count=count: count)
        found.append(MAVR().fit(X, labelled(truth)).response_)
    assert np.array_equal(*found)


def test_work_that_was_begun_is_done_once_for_all_who_want_it():
    runs = []
    result = threads.begun(lambda: runs.append(1) or runs)
    assert result() is result() is runs
    assert runs == [1]


def test_the_failure_of_work_that_was_begun_reaches_whoever_wants_it_and_is_not_kept():
    divisors = [0]
    result = threads.begun(lambda: 6 / divisors[0])
    with pytest.raises(ZeroDivisionError):
        result()
    divisors[0] = 2
    assert result() == 3


def test_stages_made_after_a_fit_round_as_those_of_a_fit_do():
    X, truth = blobs([(0, 0), (3, 0)], [190, 190], spread=1)
    y, P = labelled(truth), [[1, 0.9], [0.9, 1]]
    with threadpool_limits(2, "blas"):
        model = MAVR().fit(X, y)
        assert model.secular_.rho == model.rho_
        np.testing.assert_array_equal(model.refit(P=P).response_, MAVR(P=P).fit(X, y).response_)
