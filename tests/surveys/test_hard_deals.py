"""A deal that takes too long or too much memory costs no other its result."""

import os
import pickle
import signal
import tempfile
import threading
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

import pytest

import canfield as cf
from canfield._model.terms import Terms
from canfield._surveys import executors, run, writer
from canfield._surveys.run import Survey
from support.executors import Processes
from support.jobs import run_batch
from support.slow import HARD_LOSS, SLOWLY, easy_neighbours, expecting_ctrl_c
from support.stores import command_json, files, rows, rows_of_batch, survey


def run_with_the_hard_loss(executor, threads=None):
    job = replace(SLOWLY, solutions=True, verify=True)
    seeds = [*easy_neighbours(), HARD_LOSS]
    study = Survey(
        seeds, job, Terms.of(job.rules, job.scheme), out="store", precision=None, warn=pytest.fail
    )
    with expecting_ctrl_c():
        study.run(executor, threads, progress=False)


@pytest.mark.parametrize("kind", [None, ThreadPoolExecutor, Processes])
@pytest.mark.quick_cases(1)
def test_its_neighbours_are_saved_and_ctrl_c_stops_it(kind, store, monkeypatch, tmp_path_factory):
    monkeypatch.setattr(run, "TASK_SECONDS", 0.1)
    monkeypatch.setattr(executors, "MOST_TASK_SECONDS", 0.3)
    monkeypatch.setattr(writer, "SAVE_SECONDS", 0)
    monkeypatch.setattr(writer, "_SHARE_FOR_SAVING", 1)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("signs")))
    save_if_due = writer.Writer.save_if_due

    def interrupt_once_they_are_saved(self):
        save_if_due(self)
        if files(store) and rows()["seed"] == easy_neighbours():
            raise KeyboardInterrupt

    monkeypatch.setattr(writer.Writer, "save_if_due", interrupt_once_they_are_saved)
    with kind(2) if kind else nullcontext() as executor:  # leaving it waits for its tasks
        run_with_the_hard_loss(executor, threads=2)
    assert rows()["nodes"] == run_batch(SLOWLY, easy_neighbours()).nodes.tolist()
    assert command_json("verify store")["solutions"] == rows()["verdict"].count("won") > 0
    assert not os.listdir(tempfile.tempdir)


@pytest.mark.parametrize("kind", [None, ThreadPoolExecutor])
@pytest.mark.quick_cases(1)
def test_ctrl_c_saves_those_before_it_at_once(kind, monkeypatch):
    monkeypatch.setattr(run, "TASK_SECONDS", 1000)
    monkeypatch.setattr(executors, "MOST_TASK_SECONDS", 1000)
    monkeypatch.setattr(executors, "_SECONDS_TO_STOP", 1000)
    monkeypatch.setattr(executors.Workers, "_cut", lambda _, work: iter(work))
    before = [seed for seed in easy_neighbours() if seed < HARD_LOSS]
    submit = writer.Writer.work_for

    def interrupt_soon(*arguments):
        threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
        return submit(*arguments)

    monkeypatch.setattr(writer.Writer, "work_for", interrupt_soon)
    with kind(1) if kind else nullcontext() as executor:
        run_with_the_hard_loss(executor, threads=1)
    assert rows()["seed"] == before


@pytest.mark.parametrize("best_score", [False, True])
@pytest.mark.quick_cases(1)
def test_a_deal_that_the_machine_had_no_memory_for_is_tried_again(best_score, monkeypatch):
    options = {"rules": "demon", "scheme": "solvitaire", "best_score": best_score, "threads": 2}
    seeds = [1, 20082406, 20094918]
    with monkeypatch.context() as patch:
        patch.setattr("canfield._core.native.measured", lambda: (2, 2**20))
        with pytest.warns(cf.StoreWarning, match="ran out of memory .* on 2 of the deals"):
            assert survey(seeds, max_nodes=5e6, **options).unknown == 2
    assert survey(seeds, max_nodes=5e6, **options).unknown == 0


class Deadly(Executor):
    """As Dask is, if one seed kills its worker and the first tasks are caught in other deaths."""

    def __init__(self, seed, other_deaths=4):
        self.death = pytest.importorskip("distributed").KilledWorker
        self.seed, self.other_deaths = seed, other_deaths

    def submit(self, function, version, pickled):
        future = Future()
        self.other_deaths -= 1
        if self.other_deaths >= 0 or self.seed in pickle.loads(pickled)[2].seeds.tolist():
            future.set_exception(self.death("a task", SimpleNamespace(address="here"), 3))
        else:
            future.set_result(function(version, pickled))
        return future


def test_tasks_that_dask_gives_up_are_sent_again():
    with pytest.warns(cf.StoreWarning, match="workers kept dying, on 1 of the deals"):
        summary = survey(range(200), executor=Deadly(77), threads=1)
    assert (summary.deals, summary.unknown, rows()["verdict"][77]) == (200, 1, "unknown")
    assert survey(range(200), executor=Deadly(None, other_deaths=2), threads=1).unknown == 0
    assert rows() == rows_of_batch(range(200))


def test_workers_that_always_die_end_the_survey():
    with pytest.raises(cf.CanfieldError, match="KilledWorker"):
        survey(range(200), executor=Deadly(None, other_deaths=10**9), threads=1)
