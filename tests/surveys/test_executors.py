"""Surveys on executors. Dask runs on loopback only, with no dashboard."""

import json
import os
import socket
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import canfield as cf
from canfield._model.terms import Terms
from canfield._surveys import executors
from canfield._surveys.run import Survey
from support.executors import Processes
from support.slow import HARD_LOSS, SLOWLY, expecting_ctrl_c
from support.stores import FAST, FAST_FLAGS, command, command_json, rows, rows_of_batch, survey


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    from bench.cluster import two_workers

    with two_workers() as cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def kill_midway(monkeypatch, pid):
    learn, victims = executors.Workers._learn, [pid]

    def learn_and_kill(self, task, seconds):
        if victims and task.deals.seeds[0] > 1000:
            psutil.Process(victims.pop()).kill()
        learn(self, task, seconds)

    monkeypatch.setattr(executors.Workers, "_learn", learn_and_kill)
    return victims


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, Processes], ids=["threads", "processes"])
def test_standard_executors_give_the_local_result(kind):
    options = {"solutions": True, "verify": True}
    positions = [cf.deal(seed) for seed in range(50)]
    with kind(2) as executor:
        survey(range(700), executor=executor, max_nodes=30, **options)
        assert survey(range(700), executor=executor, **options) == survey(
            range(700), out="local", **options
        )
        assert rows() == rows("local")
        for deals in range(30_000), [3, 1, 2, 4], [1, 3, 3], positions:
            expected = cf.solve_many(deals, rules=FAST).summary()
            assert survey(deals, out=None, executor=executor) == expected


def test_work_in_flight_is_bounded_and_small():
    class Stalled(Executor):
        def submit(self, _function, *arguments):
            sent.append(arguments)
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_exception(ModuleNotFoundError("No module named 'canfield'"))
            return futures[-1]

    sent, futures = [], []
    with pytest.raises(cf.CanfieldError, match="No module named 'canfield'"):
        survey(range(10**15), executor=Stalled(), threads=5)
    assert len(sent) == 10
    assert all(len(task) < 2000 for _, task in sent)
    assert all(future.cancelled() for future in futures[1:])


def test_a_process_that_dies_leaves_a_store_that_resumes(monkeypatch):
    with Processes(1) as executor:
        kill_midway(monkeypatch, executor.submit(os.getpid).result())
        with pytest.raises(cf.CanfieldError, match="BrokenProcessPool"):
            survey(range(5000), executor=executor)
    assert command_json(f"survey 0:5000 --out store {FAST_FLAGS}")["solved"] < 4000
    assert rows() == rows_of_batch(range(5000))


@pytest.mark.slow
def test_dask_with_a_worker_killed_midway(client, monkeypatch):
    victims = kill_midway(monkeypatch, min(client.run(os.getpid).values()))
    command(f"survey 0:8000 --out store {FAST_FLAGS} --scheduler {client.scheduler.address}")
    assert not victims
    assert rows() == rows_of_batch(range(8000))


@pytest.mark.slow
def test_dask_from_python(client):
    expected = survey(range(500), out=None)
    assert survey(range(500), executor=client.get_executor()) == expected
    assert survey(range(500), out=None, executor=client) == expected


@pytest.mark.slow
def test_a_scheduler_file(client, monkeypatch):
    line = f"survey 0:99 {FAST_FLAGS} --scheduler-file scheduler.json"
    monkeypatch.setattr("canfield._surveys.executors.CONNECT_SECONDS", 0.2)
    assert "scheduler.json: can't read the file" in command(line, status=2).stderr
    Path("scheduler.json").write_text("[]")
    assert 'it has no "address"' in command(line, status=2).stderr
    monkeypatch.setattr("canfield._surveys.executors.CONNECT_SECONDS", 10)
    Path("scheduler.json").write_text(json.dumps({"address": client.scheduler.address}))
    assert command_json(line)["deals"] == 99


@pytest.mark.slow
def test_ctrl_c_stops_a_task_on_dask(client, monkeypatch):
    def is_busy():
        return any(client.run(lambda dask_worker: dask_worker.state.executing_count).values())

    def interrupt_once_busy(*_):
        if is_busy():
            raise KeyboardInterrupt

    monkeypatch.setattr(Survey, "_tick", interrupt_once_busy)
    with expecting_ctrl_c():
        Survey(
            [HARD_LOSS],
            SLOWLY,
            Terms.of(SLOWLY.rules, SLOWLY.scheme),
            out=None,
            precision=None,
            warn=print,
        ).run(client, None, progress=False)
    while is_busy():  # if the task ran its course, this would outlast the tests
        time.sleep(0.02)


@pytest.mark.slow
def test_a_worker_of_another_version_is_refused(client, store, monkeypatch):
    version = cf.__version__
    monkeypatch.setattr("canfield._surveys.executors.VERSION", "99.0")
    result = command(f"survey 0:99 --out store --scheduler {client.scheduler.address}", status=2)
    assert f"a worker has canfield {version}, but this is 99.0" in result.stderr
    assert not rows()


@pytest.mark.slow
def test_an_unreachable_scheduler(store, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("canfield._surveys.executors.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        for address in f"tcp://127.0.0.1:{port}", "pigeon://127.0.0.1:1", "127.0.0.1:port":
            result = command(f"survey 0:9 --out store --scheduler {address}", status=2)
            assert f"can't reach a Dask scheduler at {address}" in result.stderr
    assert not store.exists()


@pytest.mark.slow
def test_dask_workers_certify_losses(client):
    rules = cf.Rules.preset("demon", draw=1)
    summary = cf.survey(range(60), rules=rules, certify=1, executor=client)
    assert summary.certified == summary.lost > 0
