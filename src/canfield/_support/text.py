"""The lines of a text that a person typed or a program saved."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias
from unicodedata import decimal, decomposition, normalize

from canfield._errors import InputError

MAX_TEXT_SIZE = 4 * 2**20
MAX_ITEM_SIZE = 2**20  # of a row or a value in a file that is not held whole
TOO_LONG = f"is longer than the limit of {MAX_ITEM_SIZE:,} characters"
UNREADABLE = "\ufffd"  # it stands for bytes that could not be decoded

NumberedLine: TypeAlias = tuple[int, str]

_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*+m")
_INVISIBLE = re.compile("[\xad\ufeff\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f]")
_PLAIN_FORMS = ("<wide>", "<narrow>", "<small>", "<font>")
_LINE_END = re.compile("[\r\v\f\x1c-\x1e\x85\u2028\u2029](?:(?<=\r)\n)?")
_CONTENT = re.compile(r"[^\n \t,;].*")
_CODE_FENCE = re.compile(r"```\w*+\s*+")  # around what was copied from a page or a chat
words = re.compile(f"[^\\s,;\"'\u2018\u2019\u201c-\u201e{UNREADABLE}]+").findall
_COMMENT = re.compile(r"#.*|//.*")
_BULLET = re.compile("^[-*•] ")
_GAP_BEFORE_SUIT = re.compile(r"(?<=\w) (?=[♠-♧](?!\w))")
_UNREADABLE_DASH = re.compile(rf"(?<=[\dATJQK][CDHS]) ?{UNREADABLE} ?(?=[1-4F]\b)", re.IGNORECASE)


class Text:
    """A place in a text. More than one item's worth is held beyond it, unless the text ends."""

    def __init__(self, start: str = "", read: Callable[[int], str] = lambda _: "") -> None:
        self.held, self.at, self.line, self._read = start, 0, 1, read
        self.advance(0)

    def advance(self, to: int) -> None:
        self.line += self.held.count("\n", self.at, to)
        self.at = to
        while len(self.held) - self.at <= MAX_ITEM_SIZE and (more := self._read(MAX_ITEM_SIZE + 1)):
            self.held, self.at = self.held[self.at :] + more, 0

    def skip_line(self) -> None:
        while not (end := self.held.find("\n", self.at) + 1) and self.at < len(self.held):
            self.advance(len(self.held))
        self.advance(end or self.at)

    def whole(self, limit: int = MAX_TEXT_SIZE) -> str:
        """Hold all the rest from now on."""
        self.held += self._read(max(limit + 1 - len(self.held), 0))
        if len(self.held) > limit:
            raise InputError(f"the file is larger than the limit of {limit // 2**20} MiB")
        return self.held

    def lines(self) -> Iterator[NumberedLine]:
        while self.at < len(self.held):
            end = self.held.rfind("\n", self.at, self.at + MAX_ITEM_SIZE + 1) + 1
            if not end and len(self.held) - self.at > MAX_ITEM_SIZE:
                raise InputError(f"line {self.line} {TOO_LONG}")
            yield from numbered_lines(self.held[self.at : end or None], self.line)
            self.advance(end or len(self.held))


def in_plain_characters(text: str) -> str:
    """Without wide forms, other scripts' digits, odd spaces, or marks that can't be seen.

    To normalise a whole text would take quadratic time, and would read 11² as 112.
    """
    if text.isascii():
        return text
    return text.translate({ord(each): _plain(each) for each in set(text)})


def _plain(character: str) -> str:
    if _INVISIBLE.match(character):
        return ""
    if character.isdecimal():
        return str(decimal(character))
    is_a_form = character.isspace() or decomposition(character).startswith(_PLAIN_FORMS)
    return normalize("NFKC", character) if is_a_form else character


def numbered_lines(text: str, number: int = 1) -> Iterator[NumberedLine]:
    """Each line that holds more than separators, in plain characters."""
    text = _LINE_END.sub("\n", in_plain_characters(_COLOUR_CODE.sub("", text)))
    start = 0
    for content in _CONTENT.finditer(text):
        number += text.count("\n", start, start := text.rfind("\n", 0, content.start()) + 1)
        if not (content[0][0] == "`" and _CODE_FENCE.fullmatch(content[0])):
            yield number, text[start : content.end()]


def lines_within_limit(text: str) -> Iterator[NumberedLine]:
    if len(text) > MAX_TEXT_SIZE:
        raise InputError(f"the text is longer than the limit of {MAX_TEXT_SIZE:,} characters")
    return numbered_lines(text)


def content_of(line: str) -> str:
    """Without a comment or a bullet, and with one space between its words."""
    content = " ".join(words(_UNREADABLE_DASH.sub("-", _COMMENT.sub("", line))))
    return _GAP_BEFORE_SUIT.sub("", _BULLET.sub("", content))
