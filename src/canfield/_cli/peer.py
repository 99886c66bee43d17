"""Running Solvitaire, by Charlie Blake and Ian Gent, from a binary that the user has built."""

import re
import subprocess
import sys
import time
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import canfield as cf
from canfield._errors import quote, reason_for
from canfield._model.dealing import Seed
from canfield._model.rules import PRESETS
from canfield._model.terms import Terms
from canfield._support.extras import progress_bar

# Its own clock stops its search, but not the freeing of its table.
_GRACE_SECONDS = 30
_GAMES = {PRESETS["demon"]: "canfield", PRESETS["strict"]: "canfield-strict"}
_LAST_SEED = 2**31 - 2  # it holds the seed after the last in an int


class Peer:
    def __init__(
        self, binary: Path, terms: Terms, seeds: Iterable[Seed], asked: dict[str, int]
    ) -> None:
        """It refuses what it can't do, before anything is timed."""
        if sys.platform != "linux":
            raise cf.InputError("Solvitaire's memory can be capped only on Linux")
        if terms.rules not in _GAMES:
            raise cf.InputError(f"Solvitaire has the rules demon and strict, but not {terms.rules}")
        if terms.scheme != "solvitaire":
            raise cf.InputError(f"Solvitaire deals by the solvitaire scheme, not {terms.scheme}")
        self._binary, self._game = binary, _GAMES[terms.rules]
        self._seeds = [int(seed) for seed in islice(seeds, asked.get("deals", 100))]
        self._timeout, self._memory = asked.get("timeout", 10), asked.get("memory", 4 * 2**30)
        if self._seeds[-1] > _LAST_SEED:
            raise cf.InputError(f"Solvitaire's last seed is {_LAST_SEED}")

    def run(self) -> tuple[dict[int, bool], dict[str, Any]]:
        """Its verdicts and its figures. Each deal gets a process, which may run out of memory."""
        deals, won = len(self._seeds), {}
        with progress_bar("Solvitaire", deals, shown=True) as show:
            started = time.perf_counter()
            for done, seed in enumerate(self._seeds, 1):
                if (is_won := self._is_won(seed)) is not None:
                    won[seed] = is_won
                show(done)
            seconds = time.perf_counter() - started
        counts = {"deals": deals, "unknown": deals - len(won)}
        return won, counts | {"seconds": seconds, "deals_per_second": deals / seconds}

    def _is_won(self, seed: int) -> bool | None:
        # Only its survey takes a timeout, so this resumes one that has a single seed to go.
        options = f"--type {self._game} --solvability {seed + 1} --resume 0 0 0 {seed} --cores 1"
        milliseconds = max(1, round(1000 * self._timeout))
        try:
            ended = subprocess.run(
                [self._binary.absolute(), *options.split(), "--timeout", str(milliseconds)],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
                timeout=self._timeout + _GRACE_SECONDS,
                preexec_fn=self._cap_memory,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return None
        except OSError as error:
            raise cf.InputError(f"{self._binary}: can't run it: {reason_for(error)}") from None
        if row := re.search(rf"^{seed}, .*, (\S+)$", ended.stdout, re.MULTILINE):
            return {"solved": True, "unsolvable": False}.get(row[1])
        if "bad_alloc" in ended.stderr:
            return None
        last_line = (ended.stderr.strip() or ended.stdout.strip()).rpartition("\n")[-1]
        raise cf.InputError(
            f"{self._binary} gave no answer of Solvitaire's for seed {seed}; "
            f"its exit status was {ended.returncode}, and its last line {quote(last_line)}"
        )

    def _cap_memory(self) -> None:
        import resource

        inherited = resource.getrlimit(resource.RLIMIT_AS)[1]
        cap = min(self._memory, sys.maxsize if inherited == resource.RLIM_INFINITY else inherited)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
