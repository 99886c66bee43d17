// The game on the table. The server has the rules; this sends it moves and shows what it answers.

import { addressOf } from "./address.js";
import { ask, askAbout, connection, hasStatus, reasonFor, UNANSWERED } from "./api.js";
import { BoardView } from "./board.js";
import { byId, wantsMotion } from "./dom.js";
import { cardsIn, PILES } from "./layout.js";
import { announce, say, showRanking, showStatus } from "./status.js";
import { cardName, pileName } from "./words.js";

/** @import { Session } from "./session.js" */

const FINISH_MILLISECONDS = 85;

/** @type {Game} What the table shows until there is a game. */
const NO_GAME = {
  ...{ id: "", rules: "canfield", draw: 3, scheme: "canfield", moves: 0, seconds: 0, legal: [] },
  ...{ number: null, difficulty: null, seed: null, begun: null, unranked: null, outcome: null },
  ...{ changes: {}, position: null, won: false, canUndo: false, canRedo: false },
  board: {
    ...{ base: "A", draw: 3, reserve: 0, stock: 0, score: 0, reserveTop: null, redealsLeft: null },
    ...{ foundations: [[], [], [], []], columns: [[], [], [], []], waste: [], movable: [] },
  },
};

/** Its events are "deal", "change", "win", and "missing" if the game is not this player's. */
export class Table extends EventTarget {
  view = new BoardView(byId("board"), true);
  game = NO_GAME;
  #queue = Promise.resolve();
  /** Whether an answer was lost, so that the server may be a move ahead. */
  #isUnsure = false;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.session = session;
    this.view.show(NO_GAME.board);
    showStatus(NO_GAME, session);
    for (const change of ["signed-in", "signed-out", "guest"])
      session.addEventListener(change, () => showRanking(this.game, session));
    connection.addEventListener("back", () => this.inTurn(() => this.#isUnsure && this.refresh()));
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
    this.view.deal(game.board);
    this.dispatchEvent(new Event("deal"));
    this.update(game);
    announce(`the foundations start with the ${cardName(game.board.foundations.flat()[0])}`);
  }

  /** @param {Game} game */
  update(game) {
    const isJustWon = game.won && !this.game.won;
    this.game = game;
    this.#isUnsure = false;
    this.view.show(game.board);
    this.#showAddress();
    showStatus(game, this.session);
    say(game.won ? "you have won this game" : game.legal.length ? "" : "there are no moves left");
    this.dispatchEvent(new Event("change"));
    if (isJustWon) this.dispatchEvent(new Event("win"));
  }

  /**
   * Take the ranking from an answer that may be older than the last move.
   * @param {Game} game
   */
  noteRanking({ id, unranked, seed, begun }) {
    if (id !== this.game.id) return;
    Object.assign(this.game, { unranked, seed: seed ?? this.game.seed, begun });
    this.#showAddress();
    showRanking(this.game, this.session);
  }

  /** @param {string} move */
  async play(move) {
    const before = this.game.board;
    const { game, steps = [] } = await askAbout(this.game, "moves", { move });
    if (steps.length > 1 && wantsMotion()) await this.#finish(steps);
    this.update(game);
    announce(steps[0].words, ...newTops(before, steps[0].board, move.split("-")[0]));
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

  /**
   * @param {unknown} error
   * @returns {Promise<void>}
   */
  async recover(error) {
    this.view.show(this.game.board);
    if (hasStatus(error, 409)) {
      const isOwnMove = this.#isUnsure;
      return this.refresh().then(
        () => (isOwnMove ? undefined : say(reasonFor(error))),
        (other) => this.recover(other),
      );
    }
    if (hasStatus(error, 404)) this.dispatchEvent(new Event("missing"));
    else say(reasonFor(error));
    this.#isUnsure ||= hasStatus(error, UNANSWERED);
  }

  #showAddress() {
    const [game, address] = [this.game.id, addressOf(this.game)];
    // Some browsers refuse to change it many times a minute.
    if (history.state?.game !== game || location.pathname + location.search !== address)
      history.replaceState({ game }, "", address);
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
