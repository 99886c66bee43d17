"""The rules and the scheme of a job. Options and input may both state them, and must agree."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from canfield._errors import InputError
from canfield._rules import PRESETS, RULE_NAMES, Rules, as_rules, rule_value, rules_in
from canfield._support.checks import one_of, quote

SCHEME_NAMES = ("canfield", "solvitaire", "pysol")
TERM_KEYS = ("rules", "scheme", *RULE_NAMES)

_ALL_RULES = frozenset(RULE_NAMES)
_OTHER_NAMES = {
    **dict.fromkeys(("rule", "ruleset", "rule set", "rule_set", "preset"), "rules"),
    **dict.fromkeys(("seed scheme", "seed_scheme"), "scheme"),
    **dict.fromkeys(("take back", "take-back"), "take_back"),
    **dict.fromkeys(("base cards", "base-cards"), "base_cards"),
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
        stated = frozenset[str]() if rules is DEFAULT else _ALL_RULES
        stated = stated if scheme is DEFAULT else stated | {"scheme"}
        return cls(as_rules(rules), scheme_named(scheme), stated)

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


def scheme_named(name: object) -> str:
    if not isinstance(name, str) or name not in SCHEME_NAMES:
        raise InputError(f"unknown scheme {quote(name)}; choose {one_of(SCHEME_NAMES)}")
    return str(name)


def plain_key(name: object) -> str:
    """What a label, a key or the name of a column stands for, however it is spelt."""
    key = str(name).strip().lower().removeprefix("rules.")  # as a nested key is flattened
    return _OTHER_NAMES.get(key, key)
