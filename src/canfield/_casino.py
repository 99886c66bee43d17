"""What the casino game pays."""

from typing import TypeVar

from canfield._rules import PRESETS, Rules

_STAKE = 52
_PAY_FOR_A_CARD = 5
CASINO_TERMS = f"at {_PAY_FOR_A_CARD} a card less {_STAKE}"

Amount = TypeVar("Amount", int, float)


def is_casino(rules: Rules) -> bool:
    return rules == PRESETS["casino"]


def payout(cards: Amount) -> Amount:
    return _PAY_FOR_A_CARD * cards - _STAKE
