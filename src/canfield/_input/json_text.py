"""The one reader of JSON in users' files: within limits, and with errors that name the place."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from canfield._errors import InputError, located, quote
from canfield._model.terms import AS_A_COMMENT, MAX_TITLE_LINES, Heading, is_title, plain_key
from canfield._support.text import MAX_ITEM_SIZE, TOO_LONG, Text, content_of, in_plain_characters

# It gives the record that fills a line, or None if it has no quick way to read it.
Shortcut: TypeAlias = Callable[[str], Any]
Values: TypeAlias = Iterator[tuple[int, Any]]

MAX_DEPTH = 20

_TOO_DEEP = f"the JSON is nested too deeply; the limit is {MAX_DEPTH} levels"
_START = re.compile(r'^[^\S\n]*+(?:\{\s*+["}]|\[\s*+["{\[\]])', re.MULTILINE)
_GAP = re.compile(r"[\s,;\ufeff]*+(?:(?:#|//).*+|```\w*+)?")
_BRACKET = re.compile(r"\[(?=\s*+[{\]])|\]")
_REST_OF_A_VALUE = re.compile(r"(?:(?:[^\S\n]++[^\s{]|\}).*+\n?)*+")
_LONGEST_USUAL_LINE = 2**15


def looks_like_json(text: str) -> bool:
    return text.lstrip().startswith("{") or bool(_START.search(text))


def parse_json(whole: str, heading: Heading | None = None) -> Any:
    """The one value in a text. What is stated above it goes in `heading`."""
    values = json_values(Text(whole), heading or Heading())
    for line, value in values:
        with located(f"line {line}"):
            _check_depth(or_raise(value))
        for later, _ in values:
            raise InputError(f"line {later}: a second JSON value starts here; expected only one")
        return value
    raise InputError("there is no JSON here")


def parsed_if_text(value: Any) -> Any:
    """A table's cell holds its JSON as text, and so may a line that was read by a shortcut."""
    return parse_json(value) if isinstance(value, str) else value


def json_values(text: Text, heading: Heading, many: Shortcut | None = None) -> Values:
    """Each value with its first line, or an `InputError` in the place of one that can't be read.

    With `many`, each is a record, and a list of objects gives its items, so it can be of any size.
    """
    _skip_titles(text, heading)
    list_line = 0
    while text.at < len(text.held):
        end = text.held.find("\n", text.at, text.at + _LONGEST_USUAL_LINE)
        if many and end > 0 and (record := many(text.held[text.at : end])):
            yield text.line, record
            text.at = end  # so that the line is not searched for line ends again
            text.advance(end + 1)
        elif (gap := _GAP.match(text.held, text.at)) and gap[0]:
            text.advance(gap.end())
        elif many and (bracket := _BRACKET.match(text.held, text.at)):
            heading.has_list, list_line = True, text.line if bracket[0] == "[" else 0
            text.advance(bracket.end())
        else:
            line = text.line
            try:
                value, size = _next_value(text, end, bool(many))
                if many and size > MAX_ITEM_SIZE:
                    raise InputError(f"it {TOO_LONG}")
                value = record_of(value) if many else value
                text.advance(text.at + size + text.held.startswith("\n", text.at + size))
            except (ValueError, RecursionError) as error:
                value, list_line = InputError(_described(error, text)), 0
                text.skip_line()
                if rest := _REST_OF_A_VALUE.match(text.held, text.at):
                    text.advance(rest.end())
            yield line, value
    if list_line:
        yield list_line, InputError("the list that starts here has no end, so some may be missing")


def or_raise(value: Any) -> Any:
    if isinstance(value, InputError):
        raise value
    return value


def record_of(value: Any) -> dict[str, Any]:
    """An object, with its keys as `plain_key` has them."""
    if not isinstance(value, dict):
        raise InputError(f"expected an object for one deal, not {quote(value)}")
    return dict(zip(_plain_keys(*value), value.values(), strict=True))


@lru_cache(maxsize=16)  # every line of a large file is likely to have the same
def _plain_keys(*keys: str) -> dict[str, Any]:
    return _without_repeats([(plain_key(key), None) for key in keys])


def _skip_titles(text: Text, heading: Heading) -> None:
    while text.line <= MAX_TITLE_LINES and not _START.match(text.held, text.at):
        line = text.held[text.at : text.at + _LONGEST_USUAL_LINE].partition("\n")[0]
        content = content_of(in_plain_characters(line))
        with located(f"line {text.line}"):
            if text.at == len(text.held) or not (heading.takes(content) or is_title(content)):
                return
        text.skip_line()


def _next_value(text: Text, end: int, many: bool) -> tuple[Any, int]:
    """Its own line is tried first, since an error costs as much as the text that it was in."""
    if end > 0:
        line = text.held[text.at : end]
        try:
            return DECODER.raw_decode(line)
        except json.JSONDecodeError as error:
            if error.pos < len(line) or (many and text.held.startswith('\n{"', end)):  # cut short
                error.pos += text.at
                raise
    value, end = DECODER.raw_decode(text.held, text.at)
    return value, end - text.at


def _described(error: ValueError | RecursionError, text: Text) -> str:
    if isinstance(error, RecursionError):
        return _TOO_DEEP
    if not isinstance(error, json.JSONDecodeError):
        return str(error) if isinstance(error, InputError) else "a number in the JSON is too long"
    if text.held.find("\n", text.at) < 0 and len(text.held) - text.at > MAX_ITEM_SIZE:
        return f"it is malformed, or {TOO_LONG}"
    line = text.line + text.held.count("\n", text.at, error.pos)
    column = error.pos - text.held.rfind("\n", 0, error.pos)
    advice = f"; {AS_A_COMMENT}" if error.pos == text.at else ""
    if line == text.line:
        return f"column {column}: the JSON is malformed ({error.msg}){advice}"
    return f"the JSON is malformed ({error.msg} at line {line}, column {column})"


def _check_depth(value: Any, levels: int = MAX_DEPTH) -> None:
    if isinstance(value, dict | list):
        if not levels:
            raise InputError(_TOO_DEEP)
        for inner in value.values() if isinstance(value, dict) else value:
            if type(inner) is not str:  # as a certificate's millions are
                _check_depth(inner, levels - 1)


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
