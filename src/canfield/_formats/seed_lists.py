"""Lists of seeds as people type them. A number is a seed only if it can be nothing else."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from canfield._errors import InputError
from canfield._formats.headings import AS_A_COMMENT, MAX_TITLE_LINES, Heading, is_title
from canfield._formats.tables import COMMENT, seed_in
from canfield._support.checks import located, quote
from canfield._support.text import UNREADABLE, NumberedLine, content_of

_LABEL = re.compile(
    rf"\s*+(?:(seeds\s*+(?:[:=]|[,;\s]*+$))|seed\s*+:|[-*•{UNREADABLE}]\s|)", re.IGNORECASE
)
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
