"""A player's game: its deal, its moves, and whether it is ranked."""

import json
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

import canfield as cf
from canfield._core.native import Snapshot
from canfield._model.cards import MOVE_CODES
from canfield._model.rules import PRESETS
from canfield._web import Json, RefusalError
from canfield._web.views import spelled_out

MAX_GAME_LENGTH = 2000


@dataclass(frozen=True)
class RuleChoice:
    """A preset and a draw, which have their own numbered deals and leaderboards unless changed."""

    preset: str
    draw: int
    changes: str = "{}"  # the other fields that differ from the preset's, as JSON

    @classmethod
    def of(cls, rules: cf.Rules, preset: str | None = None) -> Self:
        """The preset is the nearest one, unless it is named."""
        preset = preset or str(rules).split()[0]
        usual = PRESETS[preset].to_dict() | {"draw": rules.draw}
        changes = {name: value for name, value in rules.to_dict().items() if value != usual[name]}
        return cls(preset, rules.draw, json.dumps(changes))

    @cached_property
    def changed(self) -> Json:
        return dict(json.loads(self.changes))

    @cached_property
    def rules(self) -> cf.Rules:
        return cf.Rules.preset(self.preset, draw=self.draw, **self.changed)


@dataclass(frozen=True, kw_only=True)
class Deal:
    rule_choice: RuleChoice
    seed: str = ""  # text, because SQLite and JavaScript lack unsigned 64-bit numbers
    scheme: str = "canfield"
    number: int | None = None
    difficulty: str | None = None
    shuffled: bool = False  # whether the server chose the seed, and hadn't yet told it
    layout: str | None = None  # the text of a position that the player gave, instead of a seed

    @property
    def is_custom(self) -> bool:
        return bool(self.layout or self.rule_choice.changed)

    @cached_property
    def position(self) -> cf.Position:
        if self.layout:
            return cf.Position.parse(self.layout)
        return cf.deal(self.seed if self.scheme == "pysol" else int(self.seed), scheme=self.scheme)


class Unranked(StrEnum):
    SOLVER = "solver"
    REPEAT = "repeat"
    CUSTOM = "custom"


class Outcome(StrEnum):
    """What the statistics count. A game is lost when its player first moves in another."""

    WON = "won"
    LOST = "lost"


class FairLine(NamedTuple):
    """A whole game from the deal, which the fair player took over after `start` moves."""

    start: int
    moves: list[str]


@dataclass(kw_only=True)
class SavedGame:
    id: str
    deal: Deal
    line: list[str] = field(default_factory=list)  # the moves made, then those to redo
    played: int = 0
    actions: int = 0  # moves, undos and redos
    begun: float | None = None  # by a move or by help; until then it is only a look at the deal
    started: float | None = None  # by a move
    last_move: float | None = None
    finished: float | None = None
    unranked: Unranked | None = None
    outcome: Outcome | None = None
    fair_line: FairLine | None = None  # that of the last fair hint

    @property
    def rules(self) -> cf.Rules:
        return self.deal.rule_choice.rules

    @property
    def moves(self) -> list[str]:
        return self.line[: self.played]

    @property
    def is_secret(self) -> bool:
        """The seed tells every card. A mere look at a repeat leaves the first game ranked."""
        is_given_up = self.unranked is not None and self.begun is not None
        is_told = is_given_up or self.finished is not None or self.deal.is_custom
        return bool(self.deal.shuffled) and not is_told

    @cached_property
    def position(self) -> cf.Position:
        """Replayed from the deal for each request, so a win has had every move checked."""
        return cf.verify(self.deal.position, self.moves, rules=self.rules).position

    def seconds(self, now: float) -> float:
        return 0 if self.started is None else max((self.finished or now) - self.started, 0)

    def play(self, move: cf.Move, now: float) -> list[cf.Move]:
        """Make a move, and then the finish if it is certain. Returns all that was played."""
        self._check_unfinished()
        if self.played >= MAX_GAME_LENGTH:
            raise cf.IllegalMoveError(f"a game can have at most {MAX_GAME_LENGTH:,} moves")
        # The engine's own refusal would say which pile hides the card.
        if move.card in (*self.position.reserve[:-1], *self.position.stock):
            raise cf.IllegalMoveError(spelled_out(f"{move.card} isn't face up"))
        if refusal := Snapshot.of(self.position).piles(self.rules).refusal(MOVE_CODES[move]):
            raise cf.IllegalMoveError(spelled_out(refusal))
        check = cf.verify(self.position, [move], rules=self.rules)
        if finish := certain_finish(check.position, self.rules):
            check = cf.verify(check.position, finish, rules=self.rules)
        moves = [move, *finish]
        self.position = check.position
        self.line[self.played :] = moves
        self.played += len(moves)
        self.actions += len(moves)
        self.begun = self.begun or now
        self.started = self.started or now
        if check:
            self.finished = now
            self.outcome = self.outcome or Outcome.WON
        return moves

    def take_help(self, now: float) -> bool:
        """Whether that changes anything."""
        if self.finished is not None or (self.unranked and self.begun):
            return False
        self.begun = self.begun or now
        self.unranked = self.unranked or Unranked.SOLVER
        return True

    def undo(self) -> cf.Move:
        if not self.played:
            raise cf.IllegalMoveError("there is no move to undo")
        self.go_to(self.played - 1)
        return cf.Move(self.line[self.played])

    def redo(self) -> cf.Move:
        if self.played == len(self.line):
            raise cf.IllegalMoveError("there is no move to redo")
        self.go_to(self.played + 1)
        return cf.Move(self.line[self.played - 1])

    def go_to(self, played: int) -> None:
        self._check_unfinished()
        self.played = played
        vars(self).pop("position", None)
        self.actions += 1

    def unchanged_since(self, actions: int) -> Self:
        if actions != self.actions:
            raise RefusalError(409, "this game has moved on in another window")
        return self

    def _check_unfinished(self) -> None:
        if self.finished is not None:
            raise cf.IllegalMoveError("this game is already won")


def certain_finish(position: cf.Position, rules: cf.Rules) -> list[cf.Move]:
    """Moves that win by only turning the stock and putting cards up, or none.

    Every card must have been seen, so that the lack of a finish tells the player nothing.
    """
    if position.view().unseen:
        return []
    game, idle_redeals = cf.Game(position, rules=rules), 0
    while not game.is_won:
        now, legal = game.position, game.legal_moves()
        ups = [f"{pile[-1]}-F" for pile in (*now.columns, now.reserve, now.waste) if pile]
        move = next((move for move in (*ups, "draw", "redeal") if move in legal), None)
        idle_redeals = 0 if move in ups else idle_redeals + (move == "redeal")
        if move is None or idle_redeals > 1:
            return []
        game.push(move)
    return list(game.moves)
