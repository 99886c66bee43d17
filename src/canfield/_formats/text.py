"""The lines of a text that a person typed or a program saved."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from canfield._errors import InputError

MAX_TEXT_SIZE = 4 * 2**20

_COLOUR_CODE = "\x1b\\[[0-9;]*+m"
_INVISIBLE = re.compile(
    f"{_COLOUR_CODE}|[\xad\ufeff\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f]"
)
_WORD = re.compile("[^\\s,;\"'\u2018\u2019\u201c-\u201e]+")
_COMMENT = re.compile(r"#.*|//.*")
_BULLET = re.compile("^[-*•] ")
_GAP_BEFORE_SUIT = re.compile(r"(?<=\w) (?=[♠-♧](?!\w))")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Every line, in ordinary characters: without wide forms, or marks that can't be seen."""
    return enumerate(normalize("NFKC", _INVISIBLE.sub("", text)).splitlines(), start=1)


def meaningful_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that has more than a comment on it, with one space between its words."""
    if len(text) > MAX_TEXT_SIZE:
        raise InputError(f"the text is longer than the limit of {MAX_TEXT_SIZE:,} characters")
    for number, line in numbered_lines(text):
        if line and (content := " ".join(words(_COMMENT.sub("", line)))):
            yield number, _GAP_BEFORE_SUIT.sub("", _BULLET.sub("", content))


def words(text: str) -> list[str]:
    return _WORD.findall(text)
