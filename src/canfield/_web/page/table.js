// The game on the table. The server has the rules; this sends it moves and shows what it answers.

import { addressOf } from "./address.js";
import { ask, askAbout, Refusal, reasonFor } from "./api.js";
import { BoardView } from "./board.js";
import { byId, wantsMotion } from "./dom.js";
import { cardsIn, PILES } from "./layout.js";
import { announce, say, showStatus } from "./status.js";
import { cardName, pileName } from "./words.js";

const FINISH_MILLISECONDS = 85;

/** Its events are "deal", "change" and "win". */
export class Table extends EventTarget {
  view = new BoardView(byId("board"), true);
  #queue = Promise.resolve();

  /** @param {Game} game */
  constructor(game) {
    super();
    this.game = game;
    this.begin(game);
  }

  /**
   * Run a task once those before it have been answered, so that quick taps all count.
   * @param {() => unknown} task
   */
  inTurn(task) {
    this.#queue = this.#queue
      .then(async () => {
        await task();
      })
      .catch((error) => this.recover(error))
      .catch(reportError);
    return this.#queue;
  }

  /** @param {Game} game */
  begin(game) {
    this.game = game;
    history.replaceState({ game: game.id }, "", addressOf(game));
    this.view.deal(game.board);
    this.dispatchEvent(new Event("deal"));
    this.update(game);
    announce(`the foundations start with the ${cardName(game.board.foundations.flat()[0])}`);
  }

  /** @param {Game} game */
  update(game) {
    this.game = game;
    this.view.show(game.board);
    this.view.mark(
      "movable",
      game.legal.map((move) => move.split("-")[0]),
    );
    showStatus(game);
    say(game.won ? "you have won this game" : game.legal.length ? "" : "there are no moves left");
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} move */
  async play(move) {
    const before = this.game.board;
    const { game, steps = [] } = await askAbout(this.game, "moves", { move });
    if (steps.length > 1 && wantsMotion()) await this.#finish(steps);
    this.update(game);
    announce(steps[0].words, ...newTops(before, steps[0].board, move.split("-")[0]));
    if (game.won) this.dispatchEvent(new Event("win"));
  }

  turnStock() {
    return this.play(this.game.board.stock ? "draw" : "redeal");
  }

  /** @param {"undo" | "redo"} action */
  async step(action) {
    const before = this.game.board;
    const { game, words = "" } = await askAbout(this.game, action);
    this.update(game);
    announce(words, ...newTops(before, game.board));
  }

  async refresh() {
    this.update((await ask(`/games/${this.game.id}`)).game);
  }

  /** @param {unknown} error */
  async recover(error) {
    if (error instanceof Refusal && error.status === 409) await this.refresh();
    this.view.show(this.game.board);
    say(reasonFor(error));
  }

  /** @param {Step[]} steps */
  async #finish(steps) {
    say("the win is certain, so the rest plays itself");
    for (const { move, board } of steps) {
      this.view.show(board);
      await new Promise((done) =>
        setTimeout(done, FINISH_MILLISECONDS / (move.includes("-") ? 1 : 3)),
      );
    }
  }
}

/**
 * The piles whose top card has changed, in words.
 * @param {Board} before
 * @param {Board} after
 * @param {string} [known] a card that has been spoken of already
 */
function newTops(before, after, known) {
  return PILES.flatMap((pile) => {
    const top = cardsIn(after, pile).at(-1);
    if (top === cardsIn(before, pile).at(-1) || (top && top === known)) return [];
    return [`${pileName(pile)}: ${top ? cardName(top) : "empty"}`];
  });
}
