// A game in progress, in the shape that the table's board, hand and keys expect.

import { BoardView } from "table/board.js";
import { byId } from "table/dom.js";
import { say } from "table/status.js";
import { SUITS } from "table/words.js";

/** @import { Canfield, Position, Rules } from "canfield" */

const RANKS = "A23456789TJQK";

/**
 * It sends "change" after each move.
 * @implements {Playable}
 */
export class LocalGame extends EventTarget {
  view = new BoardView(byId("board"), true);
  /** @type {Position[]} From the deal on. */
  positions = [];

  /**
   * @param {Canfield} cf
   * @param {Rules & { draw: number, passes: number | null }} rules
   * @param {Position} deal
   */
  constructor(cf, rules, deal) {
    super();
    this.cf = cf;
    this.rules = rules;
    this.positions.push(deal);
    this.game = this.#shown();
    this.view.deal(this.game.board);
  }

  get position() {
    return this.positions[this.positions.length - 1];
  }

  /** @param {string} move */
  play(move) {
    if (!this.game.legal.includes(move)) {
      this.view.show(this.game.board);
      return say(move.includes("-") ? "that card can't go there" : "the stock can't be turned");
    }
    this.positions.push(this.cf.play(this.position, move, { rules: this.rules }));
    this.#update();
  }

  turnStock() {
    this.play(this.position.stock.length ? "draw" : "redeal");
  }

  undo() {
    if (this.positions.length === 1) return;
    this.positions.pop();
    this.#update();
  }

  /**
   * No move waits for a server, so every task may run at once.
   * @param {() => unknown} task
   */
  inTurn(task) {
    task();
  }

  #update() {
    this.game = this.#shown();
    this.view.show(this.game.board);
    this.dispatchEvent(new Event("change"));
  }

  #shown() {
    const { base, foundations, reserve, columns, waste, stock, redeals } = this.position;
    const { draw, passes } = this.rules;
    const legal = this.cf.legalMoves(this.position, { rules: this.rules });
    const ranks = [...(RANKS + RANKS).slice(RANKS.indexOf(base))];
    const piles = [...SUITS].map((suit) => {
      const top = foundations.find((card) => card[1] === suit);
      return ranks.slice(0, top ? ranks.indexOf(top[0]) + 1 : 0).map((rank) => rank + suit);
    });
    const board = {
      ...{ base, columns, waste, draw, foundations: piles, score: piles.flat().length },
      ...{ reserveTop: reserve.at(-1) ?? null, reserve: reserve.length, stock: stock.length },
      movable: legal.map((move) => move.slice(0, 2)),
      redealsLeft: passes && passes - 1 - redeals,
    };
    return { id: "local", board, legal, won: board.score === 52 };
  }
}
