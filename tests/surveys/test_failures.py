"""Whatever befalls a survey or its folder, it resumes to the rows of an unbroken one."""

import json
import os
import random
import shutil
import signal
import subprocess
import threading
import time
from concurrent.futures import Executor
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import canfield as cf
from canfield._batches.solving import Job, Task
from canfield._surveys import executors
from canfield._surveys.writer import Writer
from support.stores import (
    FAST_FLAGS,
    change_cell,
    command,
    command_json,
    contents,
    files,
    record,
    rows,
    rows_of_batch,
    start_command,
    survey,
)

SMALL = f"survey 0:600 --out store {FAST_FLAGS}"
ENDLESS = f"survey 0:1000000000000 --out store {FAST_FLAGS} --threads 1"


def stamps(store):
    return {path: path.stat().st_mtime_ns for path in files(store)}


@contextmanager
def once_it_has_saved(store, line, setup="", **options):
    before = stamps(store)
    with start_command(line, setup, **options) as process:
        try:
            while process.poll() is None and stamps(store) == before:
                time.sleep(0.002)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("is_retrying", [False, True])
@pytest.mark.slow
def test_killed_at_random_moments(store, monkeypatch, is_retrying):
    monkeypatch.setattr("canfield._surveys.writer.ROWS_IN_A_FILE", 4096)
    seeds, chance = range(60_000), random.Random(5)
    line = f"survey 0:{len(seeds)} --out store {FAST_FLAGS} --threads 1"
    if is_retrying:
        survey(seeds, max_nodes=25)
    decided = set()
    for _ in range(4):
        with once_it_has_saved(store, line, stdout=subprocess.DEVNULL):
            time.sleep(chance.uniform(0, 0.06))
        found = rows()
        assert len(set(found["seed"])) == len(found["seed"])
        assert not is_retrying or found["seed"] == list(seeds)
        before, pairs = decided, zip(found["seed"], found["verdict"], strict=True)
        decided = {seed for seed, verdict in pairs if verdict != "unknown"}
        assert decided >= before
    assert command_json(line)["solved"] == len(seeds) - len(decided)
    assert rows() == rows_of_batch(seeds)
    assert len(contents(store)) == 15


@pytest.mark.unix
def test_a_second_writer_is_refused_and_ctrl_c_leaves_a_store(store):
    # A test run in the background hands down a Ctrl-C that is ignored.
    setup = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with once_it_has_saved(store, ENDLESS, setup, stderr=subprocess.PIPE) as process:
        assert "another survey is writing" in command(SMALL, status=2).stderr
        assert command_json("report store")["deals"]
        process.send_signal(signal.SIGINT)
        assert "the same command resumes" in process.communicate()[1]
        assert process.returncode == 130
    command(SMALL)
    assert rows()["nodes"][:600] == rows_of_batch(range(600))["nodes"]


@pytest.fixture
def reader(store, monkeypatch):
    """Has the store's file open. Where that would stop no one, Windows's refusal is mocked."""
    survey(range(10))
    with open(*files(store), "rb") as stream:

        def replace(new, path, replace=os.replace):
            if not stream.closed and path.name == files(store)[0].name:
                raise PermissionError
            replace(new, path)

        if os.name != "nt":
            monkeypatch.setattr("os.replace", replace)
            monkeypatch.setattr("canfield._saving._READERS_HOLD_FILES", True)
        yield stream


def test_a_survey_goes_on_beside_a_reader_and_waits_for_it_at_the_end(store, reader, monkeypatch):
    def save(self, *, is_last=True, save=Writer.save):
        if is_last and not reader.closed:
            assert len(rows()["seed"]) == 600 - 256 + 10
            threading.Timer(0.2, reader.close).start()
        save(self, is_last=is_last)

    monkeypatch.setattr(Writer, "save", save)
    command(SMALL)
    assert rows() == rows_of_batch(range(600))


def test_a_reader_that_never_lets_go_is_named(store, reader, monkeypatch):
    monkeypatch.setattr("canfield._saving.SECONDS_FOR_A_READER", 0.1)
    assert "another program has it open" in command(SMALL, status=2).stderr
    reader.close()
    assert command_json(SMALL)["solved"] == 256 - 10


def test_ctrl_c_saves_what_was_finished(monkeypatch):
    finished = []

    def add_and_interrupt(self, task, results, add=Writer.add):
        add(self, task, results)
        finished.extend(task.deals.seeds.tolist())
        raise KeyboardInterrupt

    monkeypatch.setattr(Writer, "add", add_and_interrupt)
    command(SMALL, status=130)
    assert set(finished) <= set(rows()["seed"])
    assert rows() == rows_of_batch(rows()["seed"])


@pytest.mark.slow
@pytest.mark.unix
def test_workers_that_outlive_a_killed_survey_hold_no_lock(store):
    setup = (
        "import canfield, concurrent.futures as futures, multiprocessing\n"
        "pool = futures.ProcessPoolExecutor(1, multiprocessing.get_context('fork'))\n"
        "rules = canfield.Rules.preset('demon', draw=1)\n"
        "canfield.survey(range(10**12), rules=rules, out='store', executor=pool)"
    )
    with once_it_has_saved(store, "", setup, start_new_session=True) as process:
        process.kill()
        process.wait()
        try:
            assert command_json(SMALL)["deals"] == 600
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.unix
def test_a_store_whose_lock_is_a_link(store):
    survey(range(5))
    (store / ".lock").rename("elsewhere")
    (store / ".lock").symlink_to("../elsewhere")
    assert survey(range(9)).deals == 9


@pytest.mark.slow
@pytest.mark.unix
def test_a_write_that_fails(store):
    survey(range(100))
    setup = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))"
    line = f"survey 0:9000 --out store {FAST_FLAGS}"
    with start_command(line, setup, stderr=subprocess.PIPE) as process:
        message = process.communicate()[1]
    assert process.returncode == 2
    assert message.startswith("Error: store: can't write to the folder: file too large")
    assert list(contents(store)) == [path.name for path in files(store)]
    assert 0 < command_json(line)["solved"] <= 8900
    assert sorted(zip(*rows().values(), strict=True)) == list(
        zip(*rows_of_batch(range(9000)).values(), strict=True)
    )


@pytest.mark.unix
def test_a_read_only_folder(store):
    command(SMALL)
    command("report store")
    (store / ".lock").unlink()
    store.parent.chmod(0o755)
    store.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or 65534)  # nothing is read-only to root
    try:
        assert "can't write to the folder: permission denied" in command(SMALL, status=2).stderr
        assert command_json("report store")["deals"] == 600
    finally:
        os.seteuid(user)


def flip_a_bit(path):
    data = bytearray(path.read_bytes())
    nodes = pq.read_metadata(path).row_group(0).column(2)
    data[nodes.data_page_offset + nodes.total_compressed_size - 9] ^= 1
    path.write_bytes(data)


def spoil_the_version(path):
    metadata = {"canfield": json.dumps(record(path) | {"version": []})}
    pq.write_table(pq.read_table(path).replace_schema_metadata(metadata), path)


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "empty": lambda path: path.write_bytes(b""),
    "a flipped bit": flip_a_bit,
    "no version": spoil_the_version,
    "a row less": lambda path: pq.write_table(pq.read_table(path)[1:], path),
    "a seed twice": lambda path: change_cell(path, "seed", 1, 256),
    "no verdict": lambda path: change_cell(path, "verdict", 1, "maybe"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_reported_kept_and_solved_again(store, damage):
    command(SMALL)
    path = files(store)[1]
    DAMAGE[damage](path)
    damaged = path.read_bytes()

    result = command("report store --json")
    assert f"{path.name} is damaged" in result.stderr
    data = json.loads(result.stdout)
    assert (data["deals"], data["damaged_files"], data["consecutive"]) == (344, [path.name], False)

    result = command(f"{SMALL} --json")
    assert f"{path.name} is damaged" in result.stderr
    assert json.loads(result.stdout)["solved"] == 256
    assert rows() == rows_of_batch(range(600))
    assert damaged in contents(store).values()
    assert not command(SMALL).stderr


def test_other_files_are_reported_and_left_alone(store):
    survey(range(100))
    pq.write_table(pq.read_table(store)[:5], store / "some.parquet")
    for name in "notes.txt", "empty.parquet", ".hidden.tmp", "_notes.txt":
        (store / name).touch()
    theirs = {name: data for name, data in contents(store).items() if "seeds-" not in name}
    warnings = command(SMALL).stderr.splitlines()
    assert [line.split()[1] for line in warnings] == [
        f"store{os.sep}{name}" for name in ("empty.parquet", "notes.txt", "some.parquet")
    ]
    assert theirs.items() <= contents(store).items()
    assert command_json("report store")["deals"] == 600


def test_a_file_that_another_program_rewrote_is_not_called_damaged_or_replaced(store):
    command(SMALL)
    path = files(store)[1]
    pq.write_table(pa.table({"mine": [1]}), path)
    theirs = path.read_bytes()
    for line in "report store", SMALL:
        assert command(line).stderr.startswith(f"Warning: store{os.sep}{path.name} is no part of")
    assert (path.read_bytes(), command_json("report store")["deals"]) == (theirs, 600)


def test_stores_join_by_copying_unless_they_clash(store):
    survey(range(100))
    survey(range(100, 600), out="rest")
    shutil.copytree("rest", store, dirs_exist_ok=True)
    assert command_json(SMALL)["solved"] == 0

    shutil.copy(files(store)[0], store / "copy.parquet")
    assert "both hold seed 0" in command(SMALL, status=2).stderr
    (store / "copy.parquet").unlink()

    survey(range(900, 910), out="other", rules="canfield")
    shutil.copytree("other", store, dirs_exist_ok=True)
    assert "differ in their rules" in command("report store", status=2).stderr


@pytest.mark.parametrize("line", [SMALL, "report store", "verify store"])
def test_a_newer_format_is_refused_untouched(store, line):
    survey(range(300))
    damaged, newer = files(store)
    damaged.write_bytes(b"")
    metadata = {"canfield": json.dumps(record(newer) | {"format": 3})}
    pq.write_table(pa.table({"new": [1]}, metadata=metadata), newer)
    before = contents(store)
    assert "format 3, from a newer canfield" in command(line, status=2).stderr
    assert contents(store) == before


@pytest.mark.parametrize("deals_a_second", [0.1, 200, 10**6])
def test_tasks_settle_at_about_a_second(deals_a_second):
    job, seeds = Job(rules=cf.Rules()), np.arange(10**6)
    workers = executors.Workers(Executor(), 1, job)
    cut = workers._cut([Task(job.deals(seeds), seeds)])
    for _, task in zip(range(10), cut, strict=False):
        workers._learn(task, len(task) / deals_a_second)
    assert len(next(cut)) == pytest.approx(min(max(deals_a_second, 1), 2**16), rel=0.01)


@pytest.mark.parametrize(
    "newer",
    [
        {"rules": {"draw": 3, "wrap": False}},
        {"rules": {"draw": 4}},
        {"scheme": "new"},
        {"player": "new"},
        {},
    ],
)
@pytest.mark.parametrize("line", [SMALL, "survey 0:9 --out store", "report store"])
def test_a_sound_file_that_names_what_is_unknown_is_refused_untouched(store, line, newer):
    survey(range(9))
    (path,) = files(store)
    table = pq.read_table(path)
    table = table if newer else table.append_column("new", table["nodes"])
    metadata = {"canfield": json.dumps(record(path) | newer)}
    pq.write_table(table.replace_schema_metadata(metadata), path)
    before = contents(store)
    assert "newer canfield" in command(line, status=2).stderr
    assert contents(store) == before
