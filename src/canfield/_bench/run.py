"""Timing some work, alone or on both sides of the peer."""

from __future__ import annotations

import time
from dataclasses import asdict
from typing import Any

import numpy as np

from canfield._batch import Batch, solve_many
from canfield._bench.peer import Peer
from canfield._bench.work import Work
from canfield._core.engines import chosen_build
from canfield._support.version import VERSION


def measure(
    work: Work, *, threads: int = 1, verify: bool = False, peer: Peer | None = None
) -> dict[str, Any]:
    """The run, as `canfield bench --json` prints it."""
    batch, seconds = _timed(work, threads, verify)
    checks: dict[str, Any] = {}
    if isinstance(work.seeds, dict):
        checks["unexpected_seeds"] = _differing(batch, work.seeds)
    if peer is not None:
        theirs = peer.run(work)
        # Ours is timed again, as a machine's speed drifts while the peer runs.
        seconds = (seconds + _timed(work, threads, verify)[1]) / 2
        checks["against"] = {
            "deals": theirs.deals,
            "unknown": theirs.deals - len(theirs.won),
            "seconds": theirs.seconds,
            "deals_per_second": theirs.deals / theirs.seconds,
            "ratio": len(batch) / seconds * theirs.seconds / theirs.deals,
            "differing_seeds": _differing(batch, theirs.won),
        }
    summary, nodes = batch.summary(), int(batch.nodes.sum())
    return {
        "format": 1,
        **work.identity(),
        "version": VERSION,
        "build": chosen_build(),
        "threads": threads,
        "replayed": verify,
        **{count: getattr(summary, count) for count in ("deals", "won", "lost", "unknown")},
        "seconds": seconds,
        "deals_per_second": summary.deals / seconds,
        "nodes_per_second": nodes / seconds,
        "mean_nodes": nodes / summary.deals,
        "median_nodes": float(np.median(batch.nodes)),
        "p99_nodes": float(np.percentile(batch.nodes, 99)),
        "worst_nodes": int(batch.nodes.max()),
        "signature": nodes,
        **checks,
    }


def _timed(work: Work, threads: int, verify: bool) -> tuple[Batch, float]:
    started = time.perf_counter()
    batch = solve_many(
        list(work.seeds) if isinstance(work.seeds, dict) else work.seeds,
        rules=work.rules,
        scheme=work.scheme,
        threads=threads,
        verify=verify,
        **asdict(work.limits),
    )
    return batch, time.perf_counter() - started


def _differing(batch: Batch, won: dict[int, bool]) -> list[int]:
    """Which of these seeds the batch decided the other way."""
    assert batch.seeds is not None
    rows = np.flatnonzero(np.isin(batch.seeds, list(won)) & ~batch.unknown)
    seeds = batch.seeds[rows].tolist()
    return [seed for seed, ours in zip(seeds, batch.won[rows], strict=True) if ours != won[seed]]
