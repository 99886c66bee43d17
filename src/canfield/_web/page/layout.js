// Where each pile and card lies. Lengths are in card widths until they are scaled to pixels.

import { SUITS } from "./words.js";

export const CARD_HEIGHT = 1.4;
export const COLUMNS = ["1", "2", "3", "4"];
export const PILES = ["stock", "waste", ...SUITS, "reserve", ...COLUMNS];

const MAX_CARD_PIXELS = 150;
const SMALL_CARD_PIXELS = 84;
const TOP = 0.12;
const READABLE = 0.22; // how much of a covered card must show

// In a narrow window the stock, the waste and the reserve go down the side.
const WIDE = {
  width: 7.66,
  height: 5,
  left: 3.15,
  step: 1.17,
  secondRow: 1.82,
  waste: { x: 1.17, y: 0 },
  fan: { x: 0.38, y: 0 },
  reserve: { x: 0, y: 1.82 },
};
const TALL = {
  width: 5.5,
  height: 6.2,
  left: 1.26,
  step: 1.08,
  secondRow: 1.76,
  waste: { x: 0, y: 1.76 },
  fan: { x: 0, y: 0.39 },
  reserve: { x: 0, y: 4.3 },
};

/**
 * The face-up cards of a pile, bottom to top.
 * @param {Board} board
 * @param {string} pile
 */
export function cardsIn(board, pile) {
  if (pile === "stock") return [];
  if (pile === "waste") return board.waste;
  if (pile === "reserve") return board.reserveTop ? [board.reserveTop] : [];
  return board.foundations[SUITS.indexOf(pile)] ?? board.columns[COLUMNS.indexOf(pile)];
}

/**
 * @param {Board} board
 * @param {string} card
 */
export function pileOf(board, card) {
  return PILES.find((pile) => cardsIn(board, pile).includes(card));
}

/**
 * The pile that a card's move leads to.
 * @param {string} move
 */
export function targetOf(move) {
  return move[3] === "F" ? move[1] : move[3];
}

export class Layout {
  /**
   * @param {number} width
   * @param {number} height
   * @param {number} longest the most cards in a column
   */
  constructor(width, height, longest) {
    const fit = (/** @type {typeof WIDE} */ plan) =>
      Math.min(width / (plan.width + 0.24), height / plan.height, MAX_CARD_PIXELS);
    this.plan = fit(WIDE) >= fit(TALL) ? WIDE : TALL;
    this.isTall = this.plan === TALL;
    // A long column makes all cards smaller, but in few steps, so that they seldom change size.
    const needed = 2 * TOP + this.plan.secondRow + CARD_HEIGHT + READABLE * (longest - 1);
    const sizes = [1, 0.87, 0.75].map((share) => share * fit(this.plan));
    this.unit = Math.ceil(sizes.find((size) => size * needed <= height) ?? sizes[2]) || 1;
    this.isSmall = this.unit < SMALL_CARD_PIXELS;
    this.margin = (width / this.unit - this.plan.width) / 2;
    this.height = height / this.unit;
  }

  /**
   * The place of a pile's card, or with no arguments but the first, of the pile.
   * @param {string} pile
   * @returns {Point}
   */
  place(pile, index = 0, count = 1, draw = 1) {
    const { left, step, secondRow, waste, fan, reserve } = this.plan;
    let at = pile === "reserve" ? reserve : { x: 0, y: 0 };
    if (pile === "waste") {
      const shift = Math.max(index - Math.max(count - draw, 0), 0);
      at = { x: waste.x + shift * fan.x, y: waste.y + shift * fan.y };
    } else if (COLUMNS.includes(pile)) {
      const room = this.height - 2 * TOP - secondRow - CARD_HEIGHT;
      // However crowded a column is, its first card shows, and that tells the rest.
      const first = this.isSmall ? 0.42 : 0.31;
      const spacing = Math.min(first, (room - first) / Math.max(count - 2, 1));
      const down = index && first + (index - 1) * spacing;
      at = { x: left + COLUMNS.indexOf(pile) * step, y: secondRow + down };
    } else if (SUITS.includes(pile)) {
      at = { x: left + SUITS.indexOf(pile) * step, y: 0 };
    }
    return {
      x: Math.round((this.margin + at.x) * this.unit),
      y: Math.round((TOP + at.y) * this.unit),
    };
  }

  /**
   * The space that a pile's cards cover.
   * @param {string} pile
   * @param {number} count
   * @param {number} draw
   * @returns {Box}
   */
  box(pile, count, draw) {
    const first = this.place(pile);
    const last = this.place(pile, Math.max(count - 1, 0), count, draw);
    const [width, height] = [
      last.x - first.x + this.unit,
      last.y - first.y + CARD_HEIGHT * this.unit,
    ];
    return { ...first, width, height };
  }
}
