"""The lines of a text that a person typed or a program saved."""

import re
from collections.abc import Iterator

from canfield._errors import InputError

MAX_TEXT_SIZE = 4 * 2**20

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
_SEPARATORS = re.compile(r"""[\s,;"']+""")


def meaningful_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that has more than a comment on it, with its number."""
    if len(text) > MAX_TEXT_SIZE:
        raise InputError(f"the text is longer than the limit of {MAX_TEXT_SIZE:,} characters")
    for number, line in enumerate(_INVISIBLE.sub("", text).splitlines(), start=1):
        if content := " ".join(words(line.partition("#")[0])):
            yield number, content


def words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if word]
