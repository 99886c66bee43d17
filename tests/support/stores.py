"""Helpers for the tests of surveys."""

import json
import subprocess
import sys

import numpy as np
import pyarrow.parquet as pq

import canfield as cf
from support.commands import invoke

FAST = cf.Rules.preset("demon", draw=1)
FAST_FLAGS = "--rules demon --draw 1"


def survey(seeds, out="store", **options):
    return cf.survey(seeds, out=out, **{"rules": FAST} | options)


def command(line, status=0):
    return invoke(line, status=status)


def command_json(line, status=0):
    return json.loads(command(f"{line} --json", status).stdout)


def start_command(line, setup="", **options):
    """Run it in a process of its own, with small files that are saved often."""
    code = (
        "from canfield._surveys import run; from canfield._cli import main\n"
        "from canfield._surveys import writer\n"
        "writer.ROWS_IN_A_FILE, writer.SAVE_SECONDS, run.TASK_SECONDS = 4096, 0, 0.02\n"
        f"writer._SHARE_FOR_SAVING = 0.5\n{setup}\nmain()"
    )
    return subprocess.Popen([sys.executable, "-c", code, *line.split()], text=True, **options)


def rows(folder="store"):
    return pq.read_table(folder).to_pydict()


def rows_of_batch(seeds, **options):
    batch = cf.solve_many(seeds, **{"rules": FAST} | options)
    verdicts = np.select([batch.won, batch.lost], ["won", "lost"], "unknown")
    return {"seed": list(seeds), "verdict": verdicts.tolist(), "nodes": batch.nodes.tolist()}


def files(folder):
    return sorted(folder.glob("*.parquet"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != ".lock"}


def record(path):
    return json.loads(pq.read_schema(path).metadata[b"canfield"])


def change_cell(path, column, row, value):
    table = pq.read_table(path)
    data = table.to_pydict()
    data[column][row] = value
    pq.write_table(table.from_pydict(data, table.schema), path)
