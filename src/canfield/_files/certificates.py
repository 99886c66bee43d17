"""Files of certificates, which may be far larger than any other file of one deal."""

import os
import re
from typing import Any

from canfield._errors import InputError
from canfield._files.reading import moves_in, read_file
from canfield._formats.json_text import looks_like_json, parse_json
from canfield._support.checks import located

MAX_CERTIFICATE_SIZE = 384 * 2**20

_STATES_KEY = re.compile(r'"states"\s*+:')
_MOVES_KEY = re.compile(r'"moves"\s*+:')
_MOST_BRACKETS = 1000  # a certificate has a dozen


def load_certificate(path: str | os.PathLike[str]) -> Any:
    with located(os.fsdecode(path)):
        return _certificate_in(read_file(path, limit_for=limit_for))


def limit_for(start: str) -> int:
    return MAX_CERTIFICATE_SIZE if is_certificate(start) else 0


def moves_or_certificate_in(text: str) -> Any:
    is_one = is_certificate(text) and looks_like_json(text)
    return _certificate_in(text) if is_one else moves_in(text)


def is_certificate(start: str) -> bool:
    return bool(_STATES_KEY.search(start)) and not _MOVES_KEY.search(start)


def _certificate_in(text: str) -> Any:
    """So many small values would take minutes and gigabytes to parse, so they are counted first."""
    from canfield._checker import MAX_STATES

    if text.count(",") > MAX_STATES + _MOST_BRACKETS:
        raise InputError(f"there are more states than the limit of {MAX_STATES:,}")
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        raise InputError("this is no certificate: it has too many lists and objects")
    return parse_json(text)
