"""Cores, memory, and the end of the process."""

import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

import canfield as cf
from canfield._core import limits as machine
from canfield._core.limits import Limits, thread_count
from canfield._core.native import STARVED, share_memory
from canfield._model.position import to_row
from support.jobs import run_batch
from support.slow import HARD_LOSS, SLOWLY

MIB = 2**20


@pytest.fixture
def container(monkeypatch):
    """Gives the process these limits, on a host with 64 cores and as many GiB."""

    def limit(cores, memory):
        budget = memory and SimpleNamespace(available=memory)
        monkeypatch.setattr("os.cpu_count", lambda: 64)
        monkeypatch.setattr("os.sched_getaffinity", lambda _: range(64), raising=False)
        monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=2**36))
        limits = SimpleNamespace(get_cpu_limit=lambda: cores, get_memory_budget=lambda: budget)
        monkeypatch.setitem(sys.modules, "proclimits", limits)
        machine._measured_in.cache_clear()

    yield limit
    monkeypatch.undo()
    machine._measured_in.cache_clear()
    share_memory(1)


@pytest.mark.parametrize(
    ("cores", "memory", "threads"),
    [(None, None, 64), (2, None, 2), (0.5, None, 1), (None, 256 * MIB, 4), (None, 1, 1)],
)
def test_the_default_threads_fit_a_container(cores, memory, threads, container):
    container(cores, memory)
    assert thread_count(None) == threads


@pytest.mark.slow
def test_deals_that_do_not_fit_together_take_turns(container):
    job, seeds = replace(SLOWLY, limits=Limits(memory=24 * MIB)), [HARD_LOSS] * 4
    (alone,) = run_batch(job, seeds[:1]).nodes
    container(None, 32 * MIB)
    batch = run_batch(job, seeds, threads=4)
    assert batch.nodes.tolist() == [alone] * 4
    container(None, 16 * MIB)
    starved = run_batch(job, seeds[:2], threads=2)
    assert starved.nodes[0] == starved.nodes[1] < alone
    assert {*batch.limit, *starved.limit} == {"memory"}


def test_a_single_search_stays_within_the_machine_too(container):
    deal = to_row(cf.deal(HARD_LOSS, scheme="solvitaire"))
    solver = replace(SLOWLY, limits=Limits(max_nodes=2 * 10**7)).engine()
    share_memory(1)
    container(None, 16 * MIB)
    assert solver.solve(deal, 0).limit == STARVED


@pytest.mark.slow
def test_python_exits_while_daemon_threads_are_in_the_core():
    code = """if True:
        import threading, time, canfield as cf
        def keep_on(work, started):
            while True:
                work()
                started.set()
        for work in [
            lambda: cf.solve(1),
            lambda: cf.shortest(1, timeout=0.12),
            lambda: cf.solve_many(range(50), verify=True),
            lambda: cf.check_many([1] * 50, (time.sleep(0) or "2c > 3" for _ in range(50))),
        ]:
            started = threading.Event()
            threading.Thread(target=keep_on, args=(work, started), daemon=True).start()
            started.wait()
        class Slow:  # so that each thread wants the GIL while Python ends
            def __del__(self, sleep=time.sleep):
                sleep(0.2)
        time.slow = Slow()
    """
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_machine_that_hides_its_figures(container, monkeypatch):
    def hidden():
        raise FileNotFoundError("/proc/meminfo")

    container(None, None)
    for module, name in (
        (psutil, "virtual_memory"),
        (sys.modules["proclimits"], "get_memory_budget"),
    ):
        monkeypatch.setattr(module, name, hidden)
    assert cf.solve_many([1, 36]).won.tolist() == [True, False]
