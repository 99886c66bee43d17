"""Lists of seeds, as people type them and spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial

from canfield._dealing.schemes import Scheme, Seed
from canfield._dealing.seeds import parse_seed
from canfield._errors import InputError
from canfield._formats.text import numbered_lines, words
from canfield._support.checks import quote

# Neither #12345 nor a spreadsheet's #N/A or #VALUE! is a comment.
_COMMENT = re.compile(r"#(?![0-9]|(?i:ms)[0-9]|N/A|[A-Z/0]{3,6}[!?]).*|//.*")
_LIST_MARKS = re.compile(r"^\s*+(?:seeds?\s*+:|[-*•]\s)|[\[\]]", re.IGNORECASE)
_HEADER = re.compile(r'(?:^|([,;\t]))[" ]*+seeds?[" ]*+(?:([,;\t])|$)', re.IGNORECASE)
# A mistyped first seed must not pass as a title.
_LIKE_A_SEED = re.compile(r"[-+#]?(?:ms)?[0-9]|\D{1,2}[0-9]{2,}$", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<![\w,])[1-9][0-9]{0,2}(?:,[0-9]{3})++(?!,?\w)")
# PySolFC would drop these marks, but in a list they are more likely a range or a fraction.
_RANGE_OR_FRACTION = re.compile(r"[0-9][-.]")


def seeds_in(text: str, scheme: Scheme) -> Iterator[tuple[int, Seed]]:
    """Each seed below any title, with the number of its line."""
    items_of: Callable[[str], list[str]] | None = None
    for number, line in numbered_lines(text):
        # The usual line, which may come a million times.
        is_number = items_of is _listed and line.isdecimal() and len(line) <= 20
        if is_number and (seed := int(line)) in scheme.plain_seeds:
            yield number, seed
            continue
        content = _LIST_MARKS.sub(" ", _COMMENT.sub("", line))
        if not (items := words(content)):
            continue
        try:
            if items_of is None and _LIKE_A_SEED.match(items[0]):
                items_of = _listed
            if items_of is None:
                items_of = _reader_below(content)
            else:
                yield from ((number, _seed(item, scheme)) for item in items_of(content))
        except (InputError, csv.Error) as error:
            raise InputError(f"line {number}: {error}") from None


def _reader_below(line: str) -> Callable[[str], list[str]] | None:
    """How to read what follows, if this is a table's header with a column named "seed"."""
    if not (header := _HEADER.search(line)):
        return None
    if len(words(line)) == 1:
        return _listed
    delimiter = header[1] or header[2]
    column = len(_cells(line[: header.end(1)], delimiter)) - 1 if header[1] else 0
    return partial(_in_column, column=column, delimiter=delimiter)


def _listed(line: str) -> list[str]:
    if match := _THOUSANDS.search(line):
        raise InputError(
            f"{quote(match[0])} may be one seed or several; "
            "remove the commas, or put a space after each"
        )
    return words(line)


def _in_column(line: str, column: int, delimiter: str) -> list[str]:
    return [cell.strip() for cell in _cells(line, delimiter)[column : column + 1]] or [""]


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _seed(text: str, scheme: Scheme) -> Seed:
    if _RANGE_OR_FRACTION.search(text):
        raise InputError(f"{quote(text)} is not a seed; write each in full, without dots or dashes")
    if scheme.name != "pysol":
        text = text.removeprefix("#")
    return scheme.check_seed(parse_seed(text, scheme.name))
