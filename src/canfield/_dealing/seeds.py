"""Seeds and ranges of them, as they are typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from canfield._dealing import pysol
from canfield._dealing.schemes import Seed
from canfield._errors import InputError
from canfield._support.checks import quote

WHOLE_NUMBER = re.compile(r"-?[0-9]+(?:[_,][0-9]{3})*")

_PYSOL_MARK = re.compile(r"(?:#|#?ms)[0-9]+", re.IGNORECASE)


@dataclass(frozen=True)
class SeedRange:
    """Consecutive seeds, which may be PySolFC's with "ms" before each number."""

    numbers: range
    prefix: str = ""

    def __iter__(self) -> Iterator[Seed]:
        return map(self.seed, self.numbers)

    def seed(self, number: int) -> Seed:
        return f"{self.prefix}{number}" if self.prefix else number

    def bounds(self) -> list[Seed]:
        """The first seed and the excluded end."""
        return [self.seed(self.numbers.start), self.seed(self.numbers.stop)]

    def __str__(self) -> str:
        first, last = self.numbers[0], self.numbers[-1]
        if self.prefix:
            return f"{self.seed(first)} to {self.seed(last)}"
        return f"{first:,} to {last:,}"


def parse_seed(text: str, scheme: str) -> Seed:
    if scheme == "pysol":
        return pysol.check_seed(text)
    if len(text) > 100:
        raise InputError(f"the seed {quote(text)} is too long")
    if not WHOLE_NUMBER.fullmatch(text.strip()):
        hint = "; PySolFC's numbers need the pysol scheme" if _PYSOL_MARK.fullmatch(text) else ""
        raise InputError(f"a seed must be a whole number, not {quote(text)}{hint}")
    return int(text.replace(",", ""))


def parse_range(text: str, scheme: str) -> SeedRange:
    first, colon, end = text.partition(":")
    if not colon:
        raise InputError(f"expected a range of seeds, such as 1:1000, not {quote(text)}")
    prefix = pysol.MS_PREFIX if isinstance(parse_seed(first, scheme), str) else ""
    if scheme == "pysol":
        first, end = first.removeprefix("#"), end.removeprefix("#")
    if scheme == "pysol" and end.startswith(pysol.MS_PREFIX) != bool(prefix):
        raise InputError(f"the range {quote(text)} needs ms at both ends or at neither")
    # Without its prefix, the end may lie just past the last seed.
    start, stop = (int(parse_seed(part.removeprefix(prefix), scheme)) for part in (first, end))
    if start >= stop:
        raise InputError(f"the range {text} is empty; its end is excluded")
    return SeedRange(range(start, stop), prefix)
