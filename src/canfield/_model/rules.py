"""Rules as data, the presets, and what the casino game pays."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, Literal, TypeVar, cast

from canfield._errors import InputError, one_of, quote
from canfield._pickles import public_record
from canfield._support.values import chosen, whole_number

CHOICES = {
    "runs": ("any", "whole", "top-or-whole"),
    "base_cards": ("free", "foundation-only"),
    "spaces": ("any", "waste"),
}
_LITERALS = {"true": True, "false": False, "none": None, "unlimited": None}


class _FromPreset:
    __slots__ = ("_preset",)  # no field, as it only chooses among names that fit equally well


@public_record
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
    def preset(cls, name: str, **changes: Any) -> "Rules":
        """A named rule set, with any fields changed: ``Rules.preset("demon", draw=1)``."""
        is_known = isinstance(name, str) and name.lower() in PRESETS
        name = chosen(name.lower() if is_known else name, PRESETS, "rules")
        rules = cls.from_dict(PRESETS[name].to_dict() | changes)
        object.__setattr__(rules, "_preset", name)
        return rules

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Rules":
        """The inverse of `to_dict`. Fields that are left out take their defaults."""
        if not isinstance(data, Mapping):
            raise InputError(f"rules must map field names to values, not be {quote(data)}")
        return cls(**{chosen(name, RULE_NAMES, "rule"): value for name, value in data.items()})

    def to_dict(self) -> dict[str, Any]:
        """The six fields, ready for JSON."""
        return {name: getattr(self, name) for name in RULE_NAMES}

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
    """Rules as a file may give them: by their fields, or by their name as `str` has it."""
    if not isinstance(value, str):
        return value if isinstance(value, Rules) else Rules.from_dict(value)
    preset, _, listed = value.strip().lower().partition(" with ")
    changes = [change.partition("=") for change in listed.replace(",", " ").split()]
    values = {key: rule_value(text) for key, _, text in changes}
    if len(values) < len(changes):
        raise InputError(f"{quote(value)} gives a rule twice")
    Rules.from_dict(values)  # a key could be an argument of `preset`
    return Rules.preset(preset, **values)


def rule_value(given: object) -> Any:
    """The value of one field, which may have been typed."""
    if not isinstance(given, str | float):
        return given
    text = str(given).strip().lower().removesuffix(".0")  # a column with a gap is one of floats
    return int(text) if text.isdecimal() and len(text) < 19 else _LITERALS.get(text, text)


_STAKE = 52
_PAY_FOR_A_CARD = 5
CASINO_TERMS = f"at {_PAY_FOR_A_CARD} a card less {_STAKE}"

Amount = TypeVar("Amount", int, float)


def is_casino(rules: Rules) -> bool:
    """The terms are the same for any draw."""
    return replace(rules, draw=1) == PRESETS["casino"]


def payout(cards: Amount) -> Amount:
    return _PAY_FOR_A_CARD * cards - _STAKE
