"""Running Solvitaire, by Charlie Blake and Ian Gent, from a binary that the user has built."""

from __future__ import annotations

import re
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from canfield._bench.work import Work
from canfield._errors import InputError
from canfield._rules import PRESETS
from canfield._support.checks import quote, reason_for
from canfield._support.progress import progress_bar

DEALS = 100
SECONDS = 10
MEMORY = 4 * 2**30
# Its own clock stops the search but not the freeing of its table.
_GRACE_SECONDS = 30
_GAMES = {PRESETS["demon"]: "canfield", PRESETS["strict"]: "canfield-strict"}
_LAST_SEED = 2**31 - 2  # it holds the seed after the last in an int


@dataclass(frozen=True)
class PeerRun:
    deals: int
    seconds: float
    won: dict[int, bool]  # for the seeds that it decided


@dataclass(frozen=True)
class Peer:
    binary: Path
    deals: int = DEALS
    timeout: float = SECONDS
    memory: int = MEMORY

    def check(self, work: Work) -> None:
        """Refuse what `run` can't do, before anything is timed."""
        if sys.platform != "linux":
            raise InputError("Solvitaire's memory can be capped only on Linux")
        if work.rules not in _GAMES:
            raise InputError(f"Solvitaire has the rules demon and strict, but not {work.rules}")
        if work.scheme != "solvitaire":
            raise InputError(f"Solvitaire deals by the solvitaire scheme, not {work.scheme}")
        if self._seeds(work)[-1] > _LAST_SEED:
            raise InputError(f"Solvitaire's last seed is {_LAST_SEED}")

    def run(self, work: Work) -> PeerRun:
        """Solve the first of the work's seeds, each in a process that may run out of memory."""
        seeds, won = self._seeds(work), {}
        with progress_bar("Solvitaire", len(seeds), shown=True) as show:
            started = time.perf_counter()
            for done, seed in enumerate(seeds, 1):
                if (is_won := self._is_won(_GAMES[work.rules], seed)) is not None:
                    won[seed] = is_won
                show(done)
            return PeerRun(len(seeds), time.perf_counter() - started, won)

    def _seeds(self, work: Work) -> list[int]:
        return [int(seed) for seed in islice(work.seeds, self.deals)]

    def _is_won(self, game: str, seed: int) -> bool | None:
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
            raise InputError(f"{self.binary}: can't run it: {reason_for(error)}") from None
        if row := re.search(rf"^{seed}, .*, (\S+)$", ended.stdout, re.MULTILINE):
            return {"solved": True, "unsolvable": False}.get(row[1])
        if "bad_alloc" in ended.stderr:
            return None
        last_line = (ended.stderr.strip() or ended.stdout.strip()).rpartition("\n")[-1]
        raise InputError(
            f"{self.binary} gave no answer of Solvitaire's for seed {seed}; "
            f"its exit status was {ended.returncode}, and its last line {quote(last_line)}"
        )

    def _cap_memory(self) -> None:
        import resource

        inherited = resource.getrlimit(resource.RLIMIT_AS)[1]
        cap = min(self.memory, sys.maxsize if inherited == resource.RLIM_INFINITY else inherited)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
