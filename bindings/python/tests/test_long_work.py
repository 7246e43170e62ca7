"""Time limits, Ctrl-C, threads and forks."""

import _thread
import multiprocessing
import os
import signal
import threading

import nashmex
import pytest

ENDLESS = "actions = '1..100'\npayoff = '(x1^3 * 7919 + x2^3 * x1 * 104729 + i * x2^2 * 31) % 1009'"


def value():
    return nashmex.Game([[3, 0], [0, 1]]).solve().value


def test_a_time_limit_gives_a_result_that_says_it_is_incomplete():
    with pytest.warns(nashmex.IncompleteWarning):
        result = nashmex.Game.from_toml(ENDLESS).solve("mixed", time_limit=0.3)
    assert not result.complete and "Incomplete" in str(result) and not result.to_pandas().attrs["complete"]


@pytest.fixture
def ctrl_c():
    # A job started in the background inherits an ignored SIGINT, and Python leaves it so.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c")
def test_another_thread_can_run_and_interrupt():
    # The timer could not fire if the solver held the interpreter's lock.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        nashmex.Game.from_toml(ENDLESS).solve("mixed")
    assert value() == 0.75


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_can_solve():
    expected = value()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(value).get(60) == expected


def test_a_size_limit_can_be_changed():
    with pytest.raises(nashmex.LimitError, match="profiles"):
        nashmex.Game.from_text(ENDLESS, limits={"profiles": 10}).solve()
