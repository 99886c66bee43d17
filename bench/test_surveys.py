"""What storing and spreading a survey cost. Speeds are compared only within the same run."""

import os
import subprocess
import sys
import time

import pytest
from distributed import Client, LocalCluster

import canfield as cf

DEALS = 300_000
ROUNDS = 3
DEMON = {"rules": "demon", "scheme": "solvitaire"}

# The draw-1 game has no deal so hard that its table would set the peak.
MEMORY = """
import re, sys
import canfield as cf

rules = cf.Rules.preset("demon", draw=1)
cf.survey(range(int(sys.argv[1])), rules=rules, threads=2, out=sys.argv[2] or None)
# getrusage would report the parent's peak, if that is higher.
print(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1])
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's peak memory")


def seconds_for(**options):
    """On the clock, on the processor in the calling thread, and there in all threads."""
    clocks = time.perf_counter, time.thread_time, time.process_time
    started = [clock() for clock in clocks]
    cf.survey(range(DEALS), **DEMON, **options)
    return [clock() - start for clock, start in zip(clocks, started, strict=True)]


def test_the_cost_of_storing(tmp_path, report):
    """Storing is all done by the calling thread, whose own time drifts far less than the clock."""
    cf.survey(range(10), out=tmp_path / "imports")
    plain_clock, plain_caller, solving = seconds_for(threads=2)
    clock, caller, _ = seconds_for(threads=2, out=tmp_path / "store")
    share = (caller - plain_caller) / solving
    size = sum(path.stat().st_size for path in (tmp_path / "store").iterdir()) / DEALS
    report(
        f"storing: {share:.1%} of the solving time (target under 5%); "
        f"{clock / plain_clock:.2f} times as long on the clock"
    )
    report(f"storing: {size:.2f} bytes a deal (target under 4)")
    assert share < 0.05
    assert size < 4


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="it needs two cores")
def test_two_dask_workers_against_two_threads(report):
    on_threads = on_workers = 0.0
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            worker_dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        cf.survey(range(1000), executor=client)
        for _ in range(ROUNDS):
            on_threads += seconds_for(threads=2)[0]
            on_workers += seconds_for(executor=client)[0]
    ratio = on_threads / on_workers
    report(f"two Dask workers: {ratio:.0%} of the speed of two threads (target 85%)")
    assert ratio >= 0.85


@pytest.mark.parametrize("is_stored", [True, False])
def test_memory_for_ten_times_the_deals(tmp_path, report, is_stored):
    def peak_megabytes(deals):
        out = tmp_path / str(deals) if is_stored else ""
        return int(subprocess.check_output([sys.executable, "-c", MEMORY, str(deals), out])) / 976.6

    few, many = peak_megabytes(10**6), peak_megabytes(10**7)
    report(
        f"peak memory {'with' if is_stored else 'without'} a store: {few:.0f} MB for a million "
        f"deals, {many:.0f} MB for ten million (target within 10%)"
    )
    assert many < 1.1 * few
