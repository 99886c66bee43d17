"""Seeds in a table or a list. A number is read as a seed only if it can be nothing else."""

import re
from collections.abc import Iterable, Iterator

from canfield._dealing.schemes import Scheme, Seed
from canfield._dealing.seeds import parse_seed
from canfield._errors import InputError
from canfield._formats.seed_lists import ListOfSeeds, check_is_a_title
from canfield._formats.tables import COMMENT, COMMENT_MARKS, Header, plain_number
from canfield._support.checks import located, quote
from canfield._support.text import UNREADABLE, NumberedLine, words

_SEED = re.compile(r"#?(?:ms)?[0-9]++(?:_[0-9]{3})*+L?")


def seeds_in_table(
    lines: Iterable[NumberedLine], header: Header, scheme: Scheme
) -> Iterator[tuple[int, Seed]]:
    """Each seed with the number of its line."""
    width, column = len(header.names), header.seed_column
    scheme_column = header.names.index("scheme") if "scheme" in header.names else width
    for number, cells in header.rows_in(lines):
        cell = cells[column] if column < len(cells) else ""
        with located(f"line {number}"):
            if cell.lower() == header.names[column]:  # where two files were joined
                continue
            # A line that is plainly a comment never gets here, so such a cell was quoted.
            if COMMENT.match(cells[0]) and not cells[0].startswith(COMMENT_MARKS):
                if len(cells) != width and not _SEED.fullmatch(cell):
                    continue
                raise InputError("this may be a row or a comment; start a comment with '# '")
            if any(cells[width:]) and " # " not in cells[width - 1]:
                raise InputError("this row has more cells than the header, so its seed is in doubt")
            if scheme_column < min(len(cells), width):
                scheme.check_is_meant(cells[scheme_column])
            seed = _seed(COMMENT.sub("", cell).strip(), scheme, header.delimiter)
        yield number, seed


def check_above(header: Header, lines: Iterable[NumberedLine]) -> None:
    """Neither a header nor its title may hold seeds, as when a table was sorted with its header."""
    others = [name for name in header.names if name][1:]
    if others and all(map(_SEED.fullmatch, others)):
        raise InputError(f"line {header.first_line}: the seeds must be below their heading")
    for number, line in lines:
        content = COMMENT.sub("", line)
        cells, items = content.split(header.delimiter), words(content)
        is_a_row = len(cells) == len(header.names) and _SEED.fullmatch(cells[header.seed_column])
        with located(f"line {number}"):
            if is_a_row or (items and all(map(_SEED.fullmatch, items))):
                raise InputError("these numbers are above the table's header")
            if not others:
                check_is_a_title(content)


def seeds_in_list(
    lines: Iterable[NumberedLine], scheme: Scheme, heading: str = ""
) -> Iterator[tuple[int, Seed]]:
    """Each seed with the number of its line. Unless these are below a heading, a title may lead."""
    reader = ListOfSeeds(heading)
    for number, line in lines:
        # The usual line, which may come a million times.
        if line.isdecimal() and len(line) <= 20 and (seed := int(line)) in scheme.plain_seeds:
            reader.note_a_lone_seed()
            yield number, seed
            continue
        with located(f"line {number}"):
            seeds = [_seed(item, scheme) for item in reader.items_in(line, number)]
        yield from ((number, seed) for seed in seeds)
    reader.check_is_no_table()


def _seed(text: str, scheme: Scheme, delimiter: str = ",") -> Seed:
    text = plain_number(text.rstrip(UNREADABLE), delimiter)
    if UNREADABLE in text:
        raise InputError(f"{quote(text)} has a character that can't be read; save it as UTF-8")
    # PySolFC would drop any marks, but here they are more likely a range, a fraction or a list.
    if not _SEED.fullmatch(text.removeprefix("-")) and not text.lower().startswith(("ms", "#ms")):
        raise InputError(f"{quote(text)} is not a seed; write each as a whole number, in full")
    if scheme.name != "pysol":
        text = text.removeprefix("#")
    return scheme.check_seed(parse_seed(text, scheme.name))
