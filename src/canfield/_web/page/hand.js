// Turns a choice of cards and piles into a move, whichever way they were chosen.

import { COLUMNS, cardsIn, pileOf, targetOf } from "./layout.js";
import { announce, say } from "./status.js";
import { cardName, pileName, SUITS } from "./words.js";

export class Hand {
  /** @type {string | null} The card that is picked up, with any that lie on it. */
  held = null;
  /** Whether the player chose the held card's pile, rather than the card itself. */
  #holdsPile = false;
  /** @type {string | null} The move of the hint that is showing. */
  #suggested = null;

  /** @param {Playable} table */
  constructor(table) {
    this.table = table;
    table.addEventListener("change", () => {
      this.hold(null);
      this.suggest(null);
    });
  }

  /**
   * Show the cards that a move takes and the pile that it leads to. A tap then plays that move.
   * @param {string | null} move
   */
  suggest(move) {
    this.#suggested = move;
    const card = move?.includes("-") ? move.slice(0, 2) : null;
    const parts = move && card ? [...this.run(card), targetOf(move)] : ["stock"];
    this.table.view.mark("hinted", move ? parts : []);
    this.table.view.keepOpen("hinted", card);
  }

  /** @param {string | null} card */
  hold(card) {
    this.held = card;
    this.#holdsPile = false;
    this.table.view.mark("held", card ? this.run(card) : []);
    this.table.view.mark("target", card ? this.movesOf(card).map(targetOf) : []);
    this.table.view.keepOpen("held", card);
  }

  /** @param {string} card */
  movesOf(card) {
    return this.table.game.legal.filter((move) => move.startsWith(`${card}-`));
  }

  /**
   * A card and those that lie on it.
   * @param {string} card
   */
  run(card) {
    const cards = this.#cardsIn(this.#pileOf(card));
    return cards.includes(card) ? cards.slice(cards.indexOf(card)) : [];
  }

  /**
   * The card that pointing at this one means: in a column itself, and elsewhere the top one.
   * @param {string} card
   */
  meant(card) {
    return COLUMNS.includes(this.#pileOf(card)) ? card : (this.run(card).at(-1) ?? card);
  }

  /**
   * A tapped card goes to its obvious place. If there is a choice, it is picked up.
   * @param {string} tapped
   */
  async tap(tapped) {
    const [card, pile] = [this.meant(tapped), this.#pileOf(tapped)];
    if (this.held === card) return this.hold(null);
    if (this.held && this.movesOf(this.held).map(targetOf).includes(pile)) return this.press(pile);
    const moves = this.#bestMoves(card);
    if (moves.length === 1 && !SUITS.includes(pile)) return this.table.play(moves[0]);
    const movable = moves.length ? card : this.#movableIn(pile).at(-1);
    if (movable && movable !== this.held) return this.#pickUp(movable);
    this.hold(null);
    this.table.view.shake(card);
    say(`the ${cardName(card)} has nowhere to go`);
  }

  /**
   * The first press picks up from a pile and the second puts down, at best if on the same pile.
   * @param {string} pile
   * @returns {Promise<void>}
   */
  async press(pile) {
    if (pile === "stock") return this.table.turnStock();
    if (!this.held) {
      const card = this.#movableIn(pile).at(-1);
      if (!card) return say(`${pileName(pile)}: nothing there can move`);
      this.#pickUp(card);
      this.#holdsPile = true;
      return;
    }
    const [held, source] = [this.held, this.#pileOf(this.held)];
    if (pile === source) return this.table.play(this.#bestMoves(held)[0]);
    // From a pile, any card that can go there is meant.
    const cards = this.#holdsPile && !SUITS.includes(pile) ? this.#movableIn(source) : [];
    const moves = [held, ...cards].map((card) => this.moveTo(card, pile));
    this.hold(null);
    if (pile === "waste" || pile === "reserve") return this.press(pile);
    return this.table.play(moves.find((move) => this.table.game.legal.includes(move)) ?? moves[0]);
  }

  /**
   * Any foundation stands for the card's own.
   * @param {string} card
   * @param {string} pile
   */
  moveTo(card, pile) {
    return `${card}-${SUITS.includes(pile) ? "F" : pile}`;
  }

  /**
   * Hold more of a column, or less.
   * @param {1 | -1} step
   */
  regrip(step) {
    if (!this.held) return;
    const cards = this.#movableIn(this.#pileOf(this.held));
    this.#pickUp(cards[cards.indexOf(this.held) + step] ?? this.held);
  }

  /** @param {string} card */
  #pickUp(card) {
    this.hold(card);
    say("");
    const places = this.movesOf(card).map((move) => pileName(targetOf(move)));
    announce(`holding the ${cardName(card)}`, `it can go to ${places.join(" or ")}`);
  }

  /**
   * As the hint says, or else up, or else on a card, or else into the first space.
   * @param {string} card
   */
  #bestMoves(card) {
    const moves = this.movesOf(card);
    const hinted = moves.filter((move) => move === this.#suggested);
    const up = moves.filter((move) => move.endsWith("F"));
    const onCards = moves.filter((move) => this.#cardsIn(targetOf(move)).length);
    return [hinted, up, onCards].find((choice) => choice.length) ?? moves.slice(0, 1);
  }

  /** @param {string} pile */
  #movableIn(pile) {
    return this.#cardsIn(pile).filter((card) => this.movesOf(card).length);
  }

  /** @param {string} pile */
  #cardsIn(pile) {
    return cardsIn(this.table.game.board, pile);
  }

  /** @param {string} card */
  #pileOf(card) {
    return pileOf(this.table.game.board, card) ?? "stock";
  }
}
