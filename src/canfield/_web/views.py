"""What a player is shown: boards, words and replays. No card reaches a page but through here."""

import html
import json
import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from string import Template

from canfield import Game, Move, Position, Rules
from canfield._model.cards import SUITS, cards_up
from canfield._model.rules import is_casino, payout
from canfield._web import Json

PAGE = Path(__file__).parent / "page"

_STYLES = ("base.css", "board.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_CARD = re.compile(r"\b([2-9ATJQK])([CDHS])\b")


def board(game: Game) -> Json:
    """The face-up cards, bottom to top, and the sizes of the piles that hide any."""
    position, rules = game.position, game.rules
    started = {top.suit: cards_up(position.base, (top,)) for top in position.foundations}
    cards = sum(map(len, started.values()))
    return {
        "base": position.base,
        "foundations": [started.get(suit, []) for suit in SUITS],
        "columns": position.columns,
        "waste": position.waste,
        "reserveTop": position.reserve[-1] if position.reserve else None,
        "reserve": len(position.reserve),
        "stock": len(position.stock),
        "movable": [*dict.fromkeys(move.card for move in game.legal_moves() if move.card)],
        "draw": rules.draw,
        "redealsLeft": None if rules.passes is None else rules.passes - 1 - position.redeals,
        "score": payout(cards) if is_casino(rules) else cards,
    }


def steps(position: Position, moves: Iterable[Move], rules: Rules) -> list[Json]:
    """Each move, with the board that it leaves."""
    game = Game(position, rules=rules)
    shown = []
    for move in moves:
        game.push(move)
        shown.append({"move": move, "words": move_in_words(move), "board": board(game)})
    return shown


def replay_of(position: Position, moves: Iterable[Move], rules: Rules) -> Json:
    return {"start": board(Game(position, rules=rules)), "steps": steps(position, moves, rules)}


def spelled_out(text: str) -> str:
    """The text with "the 8 of hearts" for 8H, and so on."""
    return _CARD.sub(lambda card: f"the {_RANKS.get(card[1], card[1])} of {_SUITS[card[2]]}", text)


def move_in_words(move: Move) -> str:
    if move.card is None:
        return "draw from the stock" if move == "draw" else "turn the waste over"
    target = f"column {move.column}" if move.column else "its foundation"
    return spelled_out(f"move {move.card} to {target}")


def replay_page(position: Position, moves: Iterable[Move], rules: Rules, *, caption: str) -> str:
    """The moves as one page that needs no server."""
    style = "".join(map(_read, _STYLES))
    script = _joined_with_imports("standalone.js", set())
    replay = json.dumps(replay_of(position, moves, rules), separators=(",", ":"))
    return Template(_read("standalone.html")).substitute(
        policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'",
        caption=html.escape(caption),
        style=f"<style>{style}</style>",
        script=f'<script type="module">{script}</script>',
        replay=html.escape(replay, quote=False),
    )


def _read(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")


def _joined_with_imports(name: str, joined: set[str]) -> str:
    """A module after those that it imports, in one scope. So their names must all differ."""
    if name in joined:
        return ""
    joined.add(name)
    source = _read(name)
    imported = [_joined_with_imports(other, joined) for other in _IMPORT.findall(source)]
    return "".join([*imported, _EXPORT.sub("", _IMPORT.sub("", source))])


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
