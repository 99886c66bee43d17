"""What a text says of itself in lines such as "Rules: demon", and what is only its title."""

import re
from dataclasses import dataclass
from typing import Any

from canfield._cards import is_card
from canfield._errors import InputError
from canfield._rules import PRESETS
from canfield._support.checks import quote
from canfield._terms import TERM_KEYS, Terms, plain_key

MAX_TITLE_LINES = 100
AS_A_COMMENT = "start a title or a note with '# '"

_LABELS = ("seed", *TERM_KEYS)
_LABELLED = re.compile(r"([a-z][a-z _-]{2,11}?) ?[:=] ?(.+)", re.IGNORECASE)
_OUR_DEAL = re.compile(r"deal ?: ?seed (\S+)(?: of the (\w+) scheme)?", re.IGNORECASE)
_MAY_MATTER = re.compile(
    r"""(?:[^\W\d]\ ?[:=] | \d\ ?(?:=|:(?!\d\d))) \W*+\w           # a label with a value, not 12:30
    | \b(?:rules?|scheme|passes|draws?|redeals?)\b                 # one that lacks its colon
    | (?<!\w)(?:(?:10|[2-9TJQK])[CDHS♠-♧]|A[C♠-♧]|(?-i:A[DHS]))(?!\w)  # a card, but not "as"
    | (?<!\w)\w{1,2}[CDHS♠-♧]-\w\b | ^\w{2,3}-\w\b                 # a move, even a mistyped one
    | [{}] | \?\? | ^\W*+(?:\d[\W\d]*+|null|nan)$                  # other data""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass
class Heading:
    terms: Terms = Terms()  # noqa: RUF009 (it is immutable)
    seed: Any = None  # of the deal that the text is about, as it was written
    position: Any = None  # as JSON
    has_list: bool = False  # whether its records are the items of a JSON list

    def takes(self, content: str) -> bool:
        """Whether a line states rules, a scheme or a seed, which is then noted."""
        if deal := _OUR_DEAL.fullmatch(content):
            self.note({"seed": deal[1], "scheme": deal[2]})
        elif (match := _LABELLED.fullmatch(content)) and plain_key(match[1]) in _LABELS:
            self.note({plain_key(match[1]): match[2]})
        else:
            return False
        return True

    def note(self, record: dict[str, Any]) -> None:
        self.terms = self.terms.settled(Terms.stated_in(record), "this line")
        if (seed := record.get("seed")) is not None:
            if self.seed is not None and str(self.seed) != str(seed):
                raise InputError(f"seed {quote(seed)} differs from the one stated before")
            self.seed = seed


def is_title(content: str) -> bool:
    """Whether nothing would be lost with this line, as `content_of` gives it."""
    names_rules = content.lower().rpartition("under ")[2] in PRESETS.keys() - {"canfield"}
    starts_with_a_card = is_card(content.partition(" ")[0])
    return not (names_rules or starts_with_a_card or _MAY_MATTER.search(content))
