"""What storing and spreading a survey cost."""

import tempfile
from pathlib import Path

from distributed import Client

import canfield as cf
from bench.cluster import two_workers
from bench.figures import Row, Section, noted, spread
from bench.machine import Seconds, timed
from bench.turns import ROUNDS

DEALS = 200_000


def _survey(**options: object) -> Seconds:
    return timed(cf.survey, range(DEALS), rules="demon", scheme="solvitaire", **options)


def measure() -> Section:
    with (
        tempfile.TemporaryDirectory() as folder,
        two_workers() as cluster,
        Client(cluster) as client,
    ):
        cf.survey(range(1000), executor=client, out=Path(folder, "imports"))
        stores = [Path(folder, str(number)) for number in range(ROUNDS)]
        rounds = [
            (_survey(threads=2), _survey(threads=2, out=store), _survey(executor=client))
            for store in stores
        ]
        size = sum(path.stat().st_size for path in stores[0].iterdir())
    row: Row = {
        # Storing is all done by the calling thread, whose own time drifts far less than the clock.
        "storing": spread(
            (stored.calling_thread - plain.calling_thread) / plain.all_threads
            for plain, stored, _ in rounds
        ),
        "bytes": noted(size / DEALS),
        "dask": spread(plain.clock / spread_out.clock for plain, _, spread_out in rounds),
    }
    return {"demon": row}
