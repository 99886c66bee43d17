from collections.abc import Sequence

TECHNIQUES: list[str]

def runs_tuned_build() -> bool: ...

class Solver:
    def __init__(
        self,
        *,
        draw: int,
        passes: int | None,
        runs: str,
        take_back: bool,
        free_base: bool,
        spaces_from_waste: bool,
        best_score: bool,
        max_nodes: int,
        seconds: float | None,
        memory: int,
        without: Sequence[str],
    ) -> None: ...
    def solve(
        self, row: bytes, redeals: int, *, tidy: bool = True
    ) -> tuple[int, int, int, bool, bytes]: ...
    def shortest(
        self, row: bytes, redeals: int, *, estimate: bool = True, beam: bool = True
    ) -> tuple[int, int, int, bytes]: ...
    def advise(self, row: bytes, redeals: int) -> tuple[int, int, bytes, bytes]: ...
    def obstacle(self, row: bytes, redeals: int) -> tuple[bool, int, bytes] | None: ...
    def solve_relaxed(
        self,
        row: bytes,
        redeals: int,
        *,
        ordered: int = 0,
        keep_names: bool = False,
        timeline: bool = False,
        goal: int = 52,
    ) -> int: ...
    def perft(self, row: bytes, depth: int) -> int: ...
    def start_pool(self, threads: int, solutions: bool) -> Pool: ...

class Pool:
    def submit(self, tag: int, rows: bytes, redeals: Sequence[int]) -> None: ...
    def take(
        self, seconds: float
    ) -> tuple[int, bytes, bytes, bytes, bytes, bytes, bytes] | None: ...
    def decided(self) -> int: ...
    def close(self) -> None: ...
