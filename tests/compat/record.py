"""Record the installed release in a folder of its own: `make record-release`."""

import json
import pickle
import tempfile
from pathlib import Path

import canfield as cf
from compat import surface
from support.tables import Player, table_process


def main():
    folder = Path(__file__).parent / "releases" / cf.__version__
    (folder / "pickles").mkdir(parents=True)  # a release is never recorded twice
    samples = surface.samples()
    for name, sample in samples.items():
        (folder / "pickles" / f"{name}.pickle").write_bytes(pickle.dumps(sample))
    with (
        tempfile.TemporaryDirectory() as records,
        table_process(records) as (_, url),
        Player(url) as player,
    ):
        routes = surface.routes(player)
    for name, entries in {
        "names": surface.python_names(),
        "commands": surface.commands(),
        "routes": routes,
        "pickles": surface.contents_of(samples),
    }.items():
        lines = (f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in entries.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
