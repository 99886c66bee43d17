"""The deals that the page offers, which are those that the table is sure to find."""

from functools import cache

from canfield._fair.difficulty import BANDS
from canfield._rules import PRESETS
from canfield._web.game.dealer import MAX_NUMBER
from canfield._web.game.games import RuleChoice
from canfield._web.game.shipped import shipped_deals
from canfield._web.game.views import Json

DRAWS = (3, 1)
QUICK_TO_COUNT = ("canfield", "demon")

# Shuffling takes more than a second to find one of these, on average.
_TOO_RARE = {
    RuleChoice("rainfall", 3): ("easy", "medium", "hard"),
    RuleChoice("casino", 1): ("easy", "medium", "hard"),
    RuleChoice("casino", 3): ("winnable", *BANDS),
}


@cache
def offers() -> Json:
    return {
        preset: {draw: _offer(RuleChoice(preset, draw)) for draw in DRAWS} for preset in PRESETS
    }


def _offer(rule_choice: RuleChoice) -> Json:
    too_rare = _TOO_RARE.get(rule_choice, ())
    is_quick = rule_choice.preset in QUICK_TO_COUNT
    return {
        "numbers": MAX_NUMBER if is_quick else len(shipped_deals(rule_choice).seeds),
        "winnable": "winnable" not in too_rare,
        "difficulties": [band for band in BANDS if band not in too_rare],
    }
