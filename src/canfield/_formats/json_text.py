"""JSON in users' files: within limits, and with errors that name the place."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from canfield._errors import InputError
from canfield._support.checks import quote

MAX_DEPTH = 20

_TOO_DEEP = f"the JSON is nested too deeply; the limit is {MAX_DEPTH} levels"
_START = re.compile(r'^[^\S\n]*+(?:\{\s*+["}]|\[\s*+["{\[\]])', re.MULTILINE)
# A number, or a line with JSON's punctuation in it, may be data, so it can't pass as a title.
_NOT_A_TITLE = re.compile(
    r'^(?![^\S\n]*+(?:#|//))(?:[0-9]++$|.*?(?:[{}]|"\s*+[:,\]]))', re.MULTILINE
)
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]++|(?:#|//).*+)*+")


def looks_like_json(text: str) -> bool:
    return text.lstrip().startswith("{") or bool(_START.search(text))


def parse_json(text: str) -> Any:
    """The one value in a text."""
    values = json_values(text)
    for _, value in values:
        for line, _ in values:
            raise InputError(f"line {line}: a second JSON value starts here; expected only one")
        return value
    raise InputError("there is no JSON here")


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each value in a text, below any title, with the line that it starts on."""
    line, start, end = 1, 0, _title_length(text)
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = DECODER.raw_decode(text, start)
            _check_depth(value)
        except (ValueError, RecursionError) as error:
            raise InputError(_described(error, line)) from None
        yield line, value


def _title_length(text: str) -> int:
    start = _START.search(text)
    return start.start() if start and not _NOT_A_TITLE.search(text, 0, start.start()) else 0


def _described(error: ValueError | RecursionError, line: int) -> str:
    if isinstance(error, json.JSONDecodeError):
        place = f"line {error.lineno}, column {error.colno}"
        # A line that is cut short shows only on the next.
        whole = "the JSON" if error.lineno == line else f"the JSON that starts on line {line}"
        return f"{place}: {whole} is malformed ({error.msg})"
    if isinstance(error, RecursionError):
        return f"line {line}: {_TOO_DEEP}"
    if isinstance(error, InputError):
        return f"line {line}: {error}"
    return f"line {line}: the JSON holds a number that is too long"


def _check_depth(value: Any) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        if not level:
            return
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if type(inner) is list or type(inner) is dict
        ]
    if level:
        raise InputError(_TOO_DEEP)


def _number(text: str) -> float:
    """JSON has one kind of number, so 3.0 is as whole as 3, unless it may have been rounded."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        counts = Counter(key for key, _ in pairs)
        raise InputError(f"the JSON gives {quote(max(counts, key=counts.__getitem__))} twice")
    return data


DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_number)
