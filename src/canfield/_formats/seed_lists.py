"""Lists of seeds as people type them, told from tables that have no column headed seed."""

import re

from canfield._errors import InputError
from canfield._formats.tables import COMMENT, WITH_COMMAS, WITH_SPACES, plain_number
from canfield._support.checks import quote
from canfield._support.text import UNREADABLE

_LABEL = re.compile(rf"\s*+(?:(seeds\s*+[:=])|seed\s*+:|[-*•{UNREADABLE}]\s)", re.IGNORECASE)
_PLURAL = re.compile(r"\b(?:seed|deal|game)s\b", re.IGNORECASE)
_GAP = re.compile(r" *+[,;\t] *+| ++")
# A person puts a space after a comma, and a spreadsheet doesn't.
_TIGHT_GAP = re.compile(r"[^\s,;](?:[,;\t]++)[^\s,;]")
_QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e"
_ONE_QUOTED_CELL = re.compile(r' *+"([^"]*+)"[\s,;]*+')
# A mistyped first seed must not pass as a title, nor may seeds that have words before them.
_LIKE_A_SEED = re.compile(r"\W*+(?:ms)?[0-9]|[^\s\d]{1,2}[0-9]{2,}(?![^\s,;])", re.IGNORECASE)
_YEAR = r"(?:19|20)[0-9]{2}[\s,;]*+$"
_ENDS_IN_SEEDS = re.compile(
    rf"\[\s*+[0-9]|(?:\b(?:seed|deal|game|no\.)[\s#]++|seeds\s++(?!{_YEAR})|\D[:=]\s*+"
    rf"|(?<![^\s,;])[0-9]++[\s,;]++(?!{_YEAR}))[0-9]++[\s,;]*+$",
    re.IGNORECASE,
)
_COMMAS_IN_A_NUMBER = re.compile(rf"(?<![\w,])({WITH_COMMAS}|[0-9]++,0++)(?!,?\w)")
_COMMA_AMONG_SEMICOLONS = re.compile(r"(?<![\w,])([0-9]++,[0-9]++)")
_SPACES_IN_A_NUMBER = re.compile(rf"(?:^|[,;\t]) *+({WITH_SPACES})(?:[.,]0++)? *+(?:$|[,;\t])")


def check_is_a_title(line: str) -> None:
    if _ENDS_IN_SEEDS.search(line):
        raise InputError(
            f"{quote(line)} may be a title or hold seeds; "
            "start a title with '# ', or leave only the seeds"
        )


class ListOfSeeds:
    """It is given the lines in order, and then asked about their shape."""

    def __init__(self, heading: str) -> None:
        self._heading = self._title = heading
        self._has_label = self._has_bracket = self._has_tight_gaps = False
        self._lines = self._wide_lines = self._first_wide_line = self._last_width = 0
        self._widths: set[int] = set()

    def note_a_lone_seed(self) -> None:
        self._lines += 1
        self._last_width = 1

    def items_in(self, line: str, number: int) -> list[str]:
        content = COMMENT.sub("", line)
        if self._heading and not content and not line.strip("#"):
            raise InputError("this may be a number that was too wide for its column")
        if label := _LABEL.match(content):
            content = content[label.end() :]
        self._has_label |= (is_labelled := bool(label and label[1]))
        cells = _GAP.split(content.replace("[", "").replace("]", "").strip(" "))
        items = [item for cell in cells if (item := cell.strip(_QUOTES))]
        if not (self._lines or self._heading or _LIKE_A_SEED.match(content.lstrip())):
            check_is_a_title(content)
            if items or _TIGHT_GAP.search(line):  # NumPy writes a header as a comment
                self._title = line
            if items:
                return []
        if content.count("[") + self._has_bracket > 1:
            raise InputError("there is more than one list here; give one list of seeds")
        self._has_bracket |= "[" in content
        if quoted := _ONE_QUOTED_CELL.fullmatch(content):
            content = plain_number(quoted[1])
            items = [content] if content.isdecimal() else items
        if not self._has_bracket:
            _check_no_number_is_split(content, is_labelled=is_labelled)
        if items:
            self._note(len(items), content, number)
        return items

    def _note(self, width: int, content: str, number: int) -> None:
        self._lines, self._last_width = self._lines + 1, width
        if width > 1:
            self._has_tight_gaps |= bool(_TIGHT_GAP.search(content))
            self._widths.add(width)
            self._wide_lines += 1
            self._first_wide_line = self._first_wide_line or number

    def check_is_no_table(self) -> None:
        if self._has_label or self._has_bracket or not self._wide_lines:
            return
        if self._heading == "seed":
            fault = "this row has more cells than the header; put one seed on each line"
        elif self._is_laid_out_as_a_table():
            fault = (
                "this looks like a table, but no column is headed seed; "
                "head one so, or if every number is a seed, put 'Seeds:' above them"
            )
        else:
            return
        raise InputError(f"line {self._first_wide_line}: {fault}")

    def _is_laid_out_as_a_table(self) -> bool:
        if _TIGHT_GAP.search(self._title) or (self._has_tight_gaps and self._lines > 1):
            return True
        names = [name for name in re.split("[,;\t]", self._title) if name.strip()]
        if len(names) < 2:
            if self._heading:
                return False
            names = [] if _PLURAL.search(self._title) else self._title.split()
        width = max(self._widths)
        is_wrapped = len(self._widths) > 1 or 2 < width > self._last_width
        return len(names) in self._widths or (self._wide_lines > 1 and not is_wrapped)


def _check_no_number_is_split(content: str, *, is_labelled: bool) -> None:
    match = (
        _COMMAS_IN_A_NUMBER.search(content)
        or (";" in content and _COMMA_AMONG_SEMICOLONS.search(content))
        or (not is_labelled and _SPACES_IN_A_NUMBER.search(content))
    )
    if match:
        raise InputError(
            f"{quote(match[1])} may be one seed or several; "
            "write only its digits, or put a comma and a space between seeds"
        )
