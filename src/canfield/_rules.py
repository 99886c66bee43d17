"""Rules as data, the presets, and what the casino game pays."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal, TypeVar, cast

from canfield._errors import InputError
from canfield._support.checks import one_of, quote, whole_number

CHOICES = {
    "runs": ("any", "whole", "top-or-whole"),
    "base_cards": ("free", "foundation-only"),
    "spaces": ("any", "waste"),
}
_LITERALS = {"true": True, "false": False, "none": None, "unlimited": None}


class _FromPreset:
    __slots__ = ("_preset",)  # no field, as it only chooses among names that fit equally well


@dataclass(frozen=True, kw_only=True, slots=True)
class Rules(_FromPreset):
    """The points on which programs and books differ. The defaults are the ``canfield`` preset.

    Attributes:
        draw: Cards per turn of the stock: 1, 2 or 3.
        passes: Times through the stock, or None for no limit.
        runs: What may move between columns: any card with those on it, only a whole column, or a
            whole column or its top card.
        take_back: Whether a foundation's top card may return to a column, unless of the base rank.
        base_cards: Whether a base-rank card is ordinary in the columns, or can only go up.
        spaces: What may fill an empty column once the reserve is gone.
    """

    draw: int = 3
    passes: int | None = None
    runs: Literal["any", "whole", "top-or-whole"] = "any"
    take_back: bool = True
    base_cards: Literal["free", "foundation-only"] = "free"
    spaces: Literal["any", "waste"] = "any"

    def __post_init__(self) -> None:
        object.__setattr__(self, "draw", whole_number(self.draw, "draw", 1, 3))
        if self.passes is not None:
            object.__setattr__(self, "passes", whole_number(self.passes, "passes", 1, 10**6))
        if getattr(self.take_back, "shape", None) == ():  # one of NumPy's values
            object.__setattr__(self, "take_back", cast("Any", self.take_back).item())
        if not isinstance(self.take_back, bool):
            raise InputError(f"take_back must be true or false, not {quote(self.take_back)}")
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if not isinstance(value, str) or value not in choices:
                raise InputError(f"{name} must be {one_of(choices)}, not {quote(value)}")

    @classmethod
    def preset(cls, name: str, **changes: Any) -> Rules:
        """A named rule set, with any fields changed: ``Rules.preset("demon", draw=1)``."""
        if not isinstance(name, str) or name.lower() not in PRESETS:
            raise InputError(f"unknown rules {quote(name)}; choose {one_of(PRESETS)}")
        rules = cls.from_dict(PRESETS[name.lower()].to_dict() | changes)
        object.__setattr__(rules, "_preset", name.lower())
        return rules

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Rules:
        """The inverse of `to_dict`. Fields that are left out take their defaults."""
        if not isinstance(data, Mapping):
            raise InputError(f"rules must map field names to values, not be {quote(data)}")
        for name in data:
            if name not in RULE_NAMES:
                raise InputError(f"unknown rule {quote(name)}; choose {one_of(RULE_NAMES)}")
        return cls(**data)

    def to_dict(self) -> dict[str, Any]:
        """The six fields, ready for JSON."""
        return asdict(self)

    def __str__(self) -> str:
        """The nearest preset's name, with whatever differs from it."""
        own = self.to_dict()
        differences = {
            name: [f"{key}={value}" for key, value in own.items() if getattr(preset, key) != value]
            for name, preset in PRESETS.items()
        }
        liked = getattr(self, "_preset", "casino" if is_casino(self) else None)
        nearest = min(differences, key=lambda name: (len(differences[name]), name != liked))
        changes = differences[nearest]
        return f"{nearest} with {', '.join(changes)}" if changes else nearest


RULE_NAMES = tuple(field.name for field in fields(Rules))
PRESETS = {
    "canfield": Rules(),
    "demon": Rules(take_back=False, base_cards="foundation-only"),
    "strict": Rules(runs="whole", take_back=False, base_cards="foundation-only", spaces="waste"),
    "pysol": Rules(runs="top-or-whole", take_back=False),
    "rainfall": Rules(draw=1, passes=3, runs="top-or-whole", take_back=False),
    "casino": Rules(draw=1, passes=1, runs="top-or-whole", take_back=False),
    "classic": Rules(runs="whole", take_back=False, spaces="waste"),
}


def rules_in(value: Any) -> Rules:
    """Rules as a file may give them: by their name or their fields."""
    if isinstance(value, str):
        return rules_named(value)
    return value if isinstance(value, Rules) else Rules.from_dict(value)


def rules_named(name: str) -> Rules:
    """The inverse of `str(rules)`."""
    preset, _, listed = name.strip().lower().partition(" with ")
    changes = [change.partition("=") for change in listed.replace(",", " ").split()]
    values = {key: rule_value(text) for key, _, text in changes}
    if len(values) < len(changes):
        raise InputError(f"{quote(name)} gives a rule twice")
    Rules.from_dict(values)  # a key could be an argument of `preset`
    return Rules.preset(preset, **values)


def rule_value(given: object) -> Any:
    """The value of one field, which may have been typed."""
    if not isinstance(given, str | float):
        return given
    text = str(given).strip().lower().removesuffix(".0")  # a column with a gap is one of floats
    return int(text) if text.isdecimal() and len(text) < 19 else _LITERALS.get(text, text)


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    return (isinstance(rules, str) and PRESETS.get(rules)) or Rules.preset(rules)


_STAKE = 52
_PAY_FOR_A_CARD = 5
CASINO_TERMS = f"at {_PAY_FOR_A_CARD} a card less {_STAKE}"

Amount = TypeVar("Amount", int, float)


def is_casino(rules: Rules) -> bool:
    """The terms are the same for any draw."""
    return replace(rules, draw=1) == PRESETS["casino"]


def payout(cards: Amount) -> Amount:
    return _PAY_FOR_A_CARD * cards - _STAKE
