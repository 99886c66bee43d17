"""Timing some deals for `canfield bench`, alone or beside a binary of Solvitaire."""

import json
import re
import subprocess
import sys
import time
from dataclasses import asdict, dataclass
from importlib import resources
from itertools import islice
from pathlib import Path
from typing import Any

import canfield as cf
from canfield._core.limits import DEFAULT_LIMITS, Limits
from canfield._core.native import chosen_build
from canfield._input.seeds import SeedRange
from canfield._model.rules import PRESETS
from canfield._model.terms import SCHEMES
from canfield._support.extras import progress_bar
from canfield._support.values import quote, reason_for

STANDARD_DEALS = 20_000
RESTRICTED_RUNS_DEALS = 5000
FEW_PASSES_DEALS = 1000
# Under restricted rules, a few deals would otherwise take most of the time.
RESTRICTED_NODES = 1_000_000
# Solvitaire's own clock stops its search, but not the freeing of its table.
_GRACE_SECONDS = 30
_GAMES = {PRESETS["demon"]: "canfield", PRESETS["strict"]: "canfield-strict"}
_LAST_SEED = 2**31 - 2  # it holds the seed after the last in an int

HardDeals = dict[int, bool]  # whether each seed of the solvitaire scheme is won


@dataclass(frozen=True)
class Work:
    rules: cf.Rules
    scheme: str
    seeds: SeedRange | HardDeals
    limits: Limits = DEFAULT_LIMITS

    def identity(self) -> dict[str, Any]:
        """What two runs must share to be compared."""
        return {
            "rules": self.rules.to_dict(),
            "scheme": self.scheme,
            "seeds": self.seeds.bounds() if isinstance(self.seeds, SeedRange) else "hard",
            "max_nodes": self.limits.max_nodes,
        }


def standard_run(rules: cf.Rules, scheme: str) -> tuple[SeedRange, int | None]:
    """Its seeds and its cap on nodes, which make it take some seconds."""
    seeds = SCHEMES[scheme]
    if rules.passes is not None:
        return SeedRange(seeds[:FEW_PASSES_DEALS]), RESTRICTED_NODES
    if rules.runs != "any":
        return SeedRange(seeds[:RESTRICTED_RUNS_DEALS]), RESTRICTED_NODES
    return SeedRange(seeds[:STANDARD_DEALS]), None


def hard_deals(rules: cf.Rules, scheme: str) -> HardDeals:
    if scheme != "solvitaire":
        raise cf.InputError(f"the hard deals are of the solvitaire scheme, not {scheme}")
    if rules not in PRESETS.values():
        raise cf.InputError(f"there are hard deals for each preset, but none for {rules}")
    stored = resources.files(__package__).joinpath("hard_deals.json").read_bytes()
    seeds = json.loads(stored)[str(rules)]
    return {seed: seed in seeds["won"] for seed in sorted(seeds["won"] + seeds["lost"])}


@dataclass(frozen=True)
class Peer:
    """Solvitaire, by Charlie Blake and Ian Gent, as the user has built it."""

    binary: Path
    deals: int = 100
    timeout: float = 10
    memory: int = 4 * 2**30

    def check(self, work: Work) -> None:
        """Refuse what `run` can't do, before anything is timed."""
        if sys.platform != "linux":
            raise cf.InputError("Solvitaire's memory can be capped only on Linux")
        if work.rules not in _GAMES:
            raise cf.InputError(f"Solvitaire has the rules demon and strict, but not {work.rules}")
        if work.scheme != "solvitaire":
            raise cf.InputError(f"Solvitaire deals by the solvitaire scheme, not {work.scheme}")
        if self._seeds(work)[-1] > _LAST_SEED:
            raise cf.InputError(f"Solvitaire's last seed is {_LAST_SEED}")

    def run(self, work: Work) -> tuple[dict[int, bool], dict[str, Any]]:
        """Solve the first of the work's seeds, and give its verdicts and its figures."""
        seeds, won = self._seeds(work), {}
        with progress_bar("Solvitaire", len(seeds), shown=True) as show:
            started = time.perf_counter()
            for done, seed in enumerate(seeds, 1):
                if (is_won := self._is_won(_GAMES[work.rules], seed)) is not None:
                    won[seed] = is_won
                show(done)
            seconds = time.perf_counter() - started
        counts = {"deals": len(seeds), "unknown": len(seeds) - len(won)}
        return won, counts | {"seconds": seconds, "deals_per_second": len(seeds) / seconds}

    def _seeds(self, work: Work) -> list[int]:
        return [int(seed) for seed in islice(work.seeds, self.deals)]

    def _is_won(self, game: str, seed: int) -> bool | None:
        # Each deal gets a process, as it may run out of memory.
        # Only its survey takes a timeout, so this resumes one that has a single seed to go.
        options = f"--type {game} --solvability {seed + 1} --resume 0 0 0 {seed} --cores 1"
        milliseconds = max(1, round(1000 * self.timeout))
        try:
            ended = subprocess.run(
                [self.binary.absolute(), *options.split(), "--timeout", str(milliseconds)],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
                timeout=self.timeout + _GRACE_SECONDS,
                preexec_fn=self._cap_memory,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return None
        except OSError as error:
            raise cf.InputError(f"{self.binary}: can't run it: {reason_for(error)}") from None
        if row := re.search(rf"^{seed}, .*, (\S+)$", ended.stdout, re.MULTILINE):
            return {"solved": True, "unsolvable": False}.get(row[1])
        if "bad_alloc" in ended.stderr:
            return None
        last_line = (ended.stderr.strip() or ended.stdout.strip()).rpartition("\n")[-1]
        raise cf.InputError(
            f"{self.binary} gave no answer of Solvitaire's for seed {seed}; "
            f"its exit status was {ended.returncode}, and its last line {quote(last_line)}"
        )

    def _cap_memory(self) -> None:
        import resource

        inherited = resource.getrlimit(resource.RLIMIT_AS)[1]
        cap = min(self.memory, sys.maxsize if inherited == resource.RLIM_INFINITY else inherited)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))


def measure(
    work: Work, *, threads: int = 1, verify: bool = False, peer: Peer | None = None
) -> dict[str, Any]:
    """The run, as `canfield bench --json` prints it."""
    import numpy as np

    batch, seconds = _timed(work, threads, verify)
    checks: dict[str, Any] = {}
    if isinstance(work.seeds, dict):
        checks["unexpected_seeds"] = _differing(batch, work.seeds)
    if peer is not None:
        won, theirs = peer.run(work)
        # Ours is timed again, as a machine's speed drifts while the peer runs.
        seconds = (seconds + _timed(work, threads, verify)[1]) / 2
        ratio = len(batch) / seconds / theirs["deals_per_second"]
        checks["against"] = theirs | {"ratio": ratio, "differing_seeds": _differing(batch, won)}
    summary, nodes = batch.summary(), int(batch.nodes.sum())
    return {
        "format": 1,
        **work.identity(),
        "version": cf.__version__,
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


def _timed(work: Work, threads: int, verify: bool) -> tuple["cf.Batch", float]:
    started = time.perf_counter()
    batch = cf.solve_many(
        list(work.seeds) if isinstance(work.seeds, dict) else work.seeds,
        rules=work.rules,
        scheme=work.scheme,
        threads=threads,
        verify=verify,
        **asdict(work.limits),
    )
    return batch, time.perf_counter() - started


def _differing(batch: "cf.Batch", won: dict[int, bool]) -> list[int]:
    """Which of these seeds the batch decided the other way."""
    assert batch.seeds is not None
    decided = zip(batch.seeds[~batch.unknown], batch.won[~batch.unknown], strict=True)
    return [int(seed) for seed, ours in decided if won.get(int(seed), ours) != ours]
