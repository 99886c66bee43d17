"""Seeds as people type them: one, a range or a list. What may be something else is refused."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from canfield._errors import InputError, located, quote
from canfield._model.dealing import MS_PREFIX, Seed, check_seed
from canfield._model.terms import AS_A_COMMENT, MAX_TITLE_LINES, SCHEMES, Heading, is_title
from canfield._support.text import UNREADABLE, NumberedLine, content_of

WHOLE_NUMBER = re.compile(r"-?[0-9]+(?:[_,][0-9]{3})*")

_PYSOL_MARK = re.compile(r"(?:#|#?ms)[0-9]+", re.IGNORECASE)
# Neither #12345 nor a spreadsheet's error, such as #N/A, #NV, #VALUE! or #WERT!, is a comment.
COMMENT = re.compile(r"#(?![0-9]|(?i:ms)[0-9]|\w/\w\b|NV\b|[^\s#!?a-z]{3,12}[!?]).*+|//.*+")
DIGITS = re.compile(r"#?([0-9]{1,1000})")
# As a program writes a float. With three decimals, the point could be a mark between thousands.
_FLOAT = re.compile(r"[0-9]{1,20}\.00?|[0-9](?:\.[0-9]{1,20})?e\+?[0-9]{1,2}", re.IGNORECASE)
_LABEL = re.compile(rf"(?i)\s*+(?:(seeds\s*+(?:[:=]|[,;\s]*+$))|seed\s*+:|[-*•{UNREADABLE}]\s|)")
_ITEM = re.compile(r"""[^][\s,;"'\u2018\u2019\u201c-\u201e]++(?:['\u2019][0-9]++)*+""")
_ONE_OR_SEVERAL = re.compile(
    r"(?<![\w,])(?:[1-9][0-9]{0,2}(?:,[0-9]{2,3}){0,8},[0-9]{3}|[0-9]++,0++)(?!,?\w)"
    r"|(?<![^,;\t\"]) ?[1-9][0-9]{0,2}(?: [0-9]{3}){1,6} ?(?![^,;\t\"])"
    r"|(?<=;)[0-9]++,[0-9]++|(?<![\w,])[0-9]++,[0-9]++(?=;)"
)
_DIGIT = re.compile(r"\d")
_SCHEME = re.compile("pysol|solvitaire", re.IGNORECASE)
_CELLS = re.compile(r"[^\s,;][,;\t]++[^\s,;]")  # a person puts a space after a comma
_NO_COLUMN = (
    "this looks like a table, but no column is headed seed; "
    "head one so, or if every number is a seed, put 'Seeds:' above them"
)


@dataclass(frozen=True)
class SeedRange:
    """Consecutive seeds, which may be PySolFC's with "ms" before each number."""

    numbers: range
    prefix: str = ""

    def __iter__(self) -> Iterator[Seed]:
        return map(self.seed, self.numbers)

    def seed(self, number: int) -> Seed:
        return f"{self.prefix}{number}" if self.prefix else number

    def needs_text(self, scheme: str) -> bool:
        """Whether any is not a number of 64 bits. It raises if any is no seed at all."""
        ends = map(self.seed, (*self.numbers[:1], *self.numbers[-1:]))
        seeds = [check_seed(end, scheme) for end in ends]
        return any(isinstance(seed, str) or seed not in SCHEMES[scheme] for seed in seeds)

    def bounds(self) -> list[Seed]:
        """The first seed and the excluded end."""
        return [self.seed(self.numbers.start), self.seed(self.numbers.stop)]

    def __str__(self) -> str:
        return " to ".join(seed_text(self.seed(self.numbers[end])) for end in (0, -1))


def seed_text(seed: Seed) -> str:
    return seed if isinstance(seed, str) else f"{seed:,}"


def parse_seed(text: str, scheme: str) -> Seed:
    if scheme == "pysol":
        return check_seed(text, scheme)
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
    prefix = MS_PREFIX if isinstance(parse_seed(first, scheme), str) else ""
    if scheme == "pysol":
        first, end = first.removeprefix("#"), end.removeprefix("#")
    if scheme == "pysol" and end.startswith(MS_PREFIX) != bool(prefix):
        raise InputError(f"the range {quote(text)} needs ms at both ends or at neither")
    # Without its prefix, the end may lie just past the last seed.
    start, stop = (int(parse_seed(part.removeprefix(prefix), scheme)) for part in (first, end))
    if start >= stop:
        raise InputError(f"the range {text} is empty; its end is excluded")
    return SeedRange(range(start, stop), prefix)


def number_in(cell: Any) -> Any:
    """The whole number that a cell shows in full. Any other is left as it is."""
    if not isinstance(cell, str):
        return cell
    if digits := DIGITS.fullmatch(cell := cell.partition(" # ")[0].strip()):
        return int(digits[1])
    if not _FLOAT.fullmatch(cell) or (number := Decimal(cell)) != int(number):
        return cell
    if number >= 2**53 or number.as_tuple().exponent > 0:  # type: ignore[operator]
        raise InputError(f"{quote(cell)} may have been rounded; save it with all its digits")
    return int(number)


def seed_in(cell: Any) -> Any:
    """Its scheme has yet to check it."""
    if isinstance(seed := number_in(cell), str) and seed.startswith(("ms", "#ms")):
        return seed.removeprefix("#")
    if isinstance(seed, str):
        advice = "save it as UTF-8" if UNREADABLE in seed else "write only its digits, as in 12345"
        raise InputError(f"{quote(seed)} is not a seed; {advice}")
    return seed


def check_is_no_seed(line: str, heading: Heading, seeds: re.Pattern[str] = _DIGIT) -> None:
    """For a line above the seeds, which may state their terms or be a title."""
    content = content_of((bare := COMMENT.sub("", line)).replace("#", ""))
    is_harmless = is_title(content) and not (seeds.search(bare) or _SCHEME.search(content))
    if not (is_harmless or (heading.takes(content) and heading.seed is None)):
        raise InputError(f"{quote(line)} may be a title or hold seeds; {AS_A_COMMENT}")


def seeds_in_list(lines: Iterable[NumberedLine], heading: Heading) -> Iterator[tuple[int, Any]]:
    """Each with the number of its line."""
    title, is_labelled, lists, rows = "", False, 0, 0
    wide: list[tuple[int, int, str]] = []  # the first lines with several: number, width and text
    for number, line in lines:
        if line.isdecimal() and len(line) <= 20:  # the usual line, which may come a million times
            rows += 1
            yield number, int(line)
            continue
        with located(f"line {number}"):
            label = _LABEL.match(content := COMMENT.sub("", line))
            assert label
            content, is_labelled = content[label.end() :], is_labelled or bool(label[1])
            if not (items := _ITEM.findall(content)):
                lists += content.count("[")
                title = line if not rows and _CELLS.search(line) else title  # NumPy's header
                continue
            may_be_title = not (rows or is_labelled) and number <= MAX_TITLE_LINES
            if may_be_title and not re.match(r"\W*+(?:ms)?[0-9]", items[0], re.IGNORECASE):
                check_is_no_seed(line, heading)
                title = line if is_title(content) else title  # it may name columns
                continue
            if (lists := lists + content.count("[")) > 1:
                raise InputError("there is more than one list here; give one list of seeds")
            split = _ONE_OR_SEVERAL.search(content)
            if split and not lists and not (label[1] and " " in split[0]):
                raise InputError(
                    f"{quote(split[0].strip())} may be one seed or several; "
                    "write only its digits, or put a comma and a space between seeds"
                )
            seeds, rows = [*map(seed_in, items)], rows + 1
        if len(seeds) > 1 and len(wide) < MAX_TITLE_LINES:
            wide.append((number, len(seeds), content))
        yield from ((number, seed) for seed in seeds)
    if wide and not (is_labelled or lists) and _is_a_table(title, wide, rows):
        raise InputError(f"line {wide[0][0]}: {_NO_COLUMN}")


def _is_a_table(title: str, wide: list[tuple[int, int, str]], rows: int) -> bool:
    """Cells as a spreadsheet parts them, a name for each column, or rows alike but for no comma."""
    _, widths, texts = zip(*wide, strict=True)
    if _CELLS.search(title) or (rows > 1 and any(map(_CELLS.search, texts))):
        return True
    has_commas = any("," in text for text in texts)
    names = title.split(",") if has_commas else title.split()
    is_named = len(names) in widths and not re.search(r"(?i)\b(?:seed|deal|game)s\b", title)
    return is_named or (len(wide) > 1 and len({*widths}) == 1 and not has_commas)
