"""The rules and the scheme of a job. Options, and the headings of an input, may state them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from canfield._errors import InputError, quote
from canfield._model.cards import is_card
from canfield._model.rules import PRESETS, RULE_NAMES, Rules, rule_value, rules_in
from canfield._support.values import chosen

# Each scheme, with its seeds that are numbers of at most 64 bits.
SCHEMES = {"canfield": range(2**64), "solvitaire": range(2**31), "pysol": range(1, 2**64)}
TERM_KEYS = ("rules", "scheme", *RULE_NAMES)

_NOTHING, _ALL_RULES = frozenset[str](), frozenset(RULE_NAMES)
_OTHER_NAMES = {
    **dict.fromkeys(("rule", "ruleset", "rule set", "rule_set", "preset"), "rules"),
    **dict.fromkeys(("seed scheme", "seed_scheme"), "scheme"),
    **{name.replace("_", gap): name for name in RULE_NAMES for gap in " -"},
    "seeds": "seed",
    "solution": "moves",
}


class _Default(str):
    __slots__ = ()


# Unlike a "canfield" that was given, this yields to what the input states.
DEFAULT: str = _Default("canfield")


class Terms(NamedTuple):
    rules: Rules = PRESETS["canfield"]
    scheme: str = "canfield"
    stated: frozenset[str] = frozenset()  # of the six fields and "scheme"; the rest are defaults
    origin: str = "the options"

    @classmethod
    def of(cls, rules: Rules | str = DEFAULT, scheme: str = DEFAULT) -> Terms:
        stated = _NOTHING if rules is DEFAULT else _ALL_RULES
        stated = stated if scheme is DEFAULT else stated | {"scheme"}
        if not isinstance(rules, Rules):
            rules = (isinstance(rules, str) and PRESETS.get(rules)) or Rules.preset(rules)
        return cls(rules, chosen(scheme, SCHEMES, "scheme"), stated)

    @classmethod
    def stated_in(cls, record: Mapping[str, Any]) -> Terms:
        """The keys must be `plain_key`'s. A null or an empty text states nothing."""
        terms = cls()
        for key in TERM_KEYS:
            if (value := record.get(key)) is None or (isinstance(value, str) and not value):
                continue
            if key == "scheme":
                more = cls.of(scheme=value.strip().lower() if isinstance(value, str) else value)
            elif key == "rules":
                more = cls.of(rules_in(value))
            else:
                changed = replace(terms.rules, **{key: rule_value(value)})
                more = cls(changed, stated=frozenset([key]))
            terms = terms.settled(more, quote(key))
        return terms

    def settled(self, other: Terms, where: str) -> Terms:
        """With all that `other` states too. `where` names that, for the message if they differ."""
        if not other.stated:
            return self
        if "scheme" in self.stated & other.stated and self.scheme != other.scheme:
            raise InputError(f"{where} is of the {other.scheme} scheme, not {self.scheme}")
        rules = self.over(other.rules)
        if other.over(rules) != rules:
            raise InputError(
                f"{self.origin} ({rules}) conflict with the rules of {where} ({other.rules})"
            )
        adds_rules = other.stated & _ALL_RULES - self.stated
        origin = "the rules stated before" if adds_rules else self.origin
        scheme = other.scheme if "scheme" in other.stated else self.scheme
        return Terms(rules, scheme, self.stated | other.stated, origin)

    def like(self, first: Terms | None) -> Terms:
        """Of one deal among many, each settled on its own."""
        if first and first[:2] != self[:2]:
            raise InputError(
                f"this deal is under {self.rules} in the {self.scheme} scheme, but the first under "
                f"{first.rules} in the {first.scheme} scheme; many deals must share both"
            )
        return first or self

    def with_those_of(self, position: object) -> Terms:
        rules = getattr(position, "rules", None)
        return self.settled(Terms.of(rules), "the position") if rules else self

    def with_scheme(self) -> Terms:
        """No later input may change the scheme."""
        return self._replace(stated=self.stated | {"scheme"})

    def over(self, rules: Rules) -> Rules:
        """These rules, with whatever is stated here changed."""
        if self.stated >= _ALL_RULES:
            return self.rules
        changes = {key: getattr(self.rules, key) for key in self.stated & _ALL_RULES}
        return replace(rules, **changes) if changes else rules

    @property
    def stated_rules(self) -> Rules | None:
        return self.rules if self.stated & _ALL_RULES else None


def plain_key(name: object) -> str:
    """What a label, a key or the name of a column stands for, however it is spelt."""
    key = str(name).strip().lower().removeprefix("rules.")  # as a nested key is flattened
    return _OTHER_NAMES.get(key, key)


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
