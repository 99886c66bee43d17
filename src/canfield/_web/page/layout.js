// Where each pile and card lies. Lengths are in card widths until they are scaled to pixels.

import { SUITS } from "./words.js";

export const CARD_HEIGHT = 1.4;
export const COLUMNS = ["1", "2", "3", "4"];
export const PILES = ["stock", "waste", ...SUITS, "reserve", ...COLUMNS];

const MAX_CARD_PIXELS = 150;
const SMALL_CARD_PIXELS = 84;
const TOP = 0.12;
const LOW_PIXELS = 400;

// How much of a covered card shows: if there is room, and at least, for a finger to hit it.
const EASY_PIXELS = 30;
const TOUCHABLE_PIXELS = 24;
const FOLD_PIXELS = 1.5;
const SPREAD_PIXELS = 44;

/**
 * Four places in a row.
 * @param {number} x
 * @param {number} y
 * @param {number} step
 */
function rowOfFour(x, y, step) {
  return [0, 1, 2, 3].map((index) => ({ x: x + index * step, y }));
}

const WIDE = {
  width: 7.66,
  height: 5,
  waste: { x: 1.17, y: 0 },
  fan: { x: 0.38, y: 0 },
  reserve: { x: 0, y: 1.82 },
  foundations: rowOfFour(3.15, 0, 1.17),
  columns: rowOfFour(3.15, 1.82, 1.17),
};
// In a narrow window the stock, the waste and the reserve go down the side.
const TALL = {
  width: 5.5,
  height: 6.2,
  waste: { x: 0, y: 1.76 },
  fan: { x: 0, y: 0.39 },
  reserve: { x: 0, y: 4.3 },
  foundations: rowOfFour(1.26, 0, 1.08),
  columns: rowOfFour(1.26, 1.76, 1.08),
};
// In a low one the foundations stand aside, so that the columns have all of the height.
const LOW = {
  ...WIDE,
  width: 10.2,
  height: 3.8,
  foundations: [0, 1.52].flatMap((y) => [8.08, 9.2].map((x) => ({ x, y }))),
  columns: rowOfFour(3.2, 0, 1.14),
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
    if (height < LOW_PIXELS && fit(LOW) > 0.85 * fit(this.plan)) this.plan = LOW;
    this.isTall = this.plan === TALL;
    // A long column makes large cards smaller, but in few steps, so that they seldom change size.
    const needed = 2 * TOP + this.plan.columns[0].y + CARD_HEIGHT + 0.29 * (longest - 1);
    const smaller = [0.87, 0.75].map((share) => share * fit(this.plan));
    const sizes = [fit(this.plan), ...smaller.filter((size) => size >= SMALL_CARD_PIXELS)];
    this.unit = Math.ceil(sizes.find((size) => size * needed <= height) ?? Math.min(...sizes)) || 1;
    this.isSmall = this.unit < SMALL_CARD_PIXELS;
    this.width = width;
    this.height = height;
  }

  /**
   * @param {string} pile
   * @returns {Point}
   */
  place(pile) {
    const { width, waste, reserve, foundations, columns } = this.plan;
    const row = foundations[SUITS.indexOf(pile)] ?? columns[COLUMNS.indexOf(pile)];
    const { x, y } = { stock: { x: 0, y: 0 }, waste, reserve }[pile] ?? row;
    return {
      x: Math.round(this.width / 2 + (x - width / 2) * this.unit),
      y: Math.round((TOP + y) * this.unit),
    };
  }

  /**
   * @param {number} count
   * @param {number} draw
   * @returns {Point[]}
   */
  waste(count, draw) {
    const [{ x, y }, { fan }] = [this.place("waste"), this.plan];
    return Array.from({ length: count }, (_, index) => {
      const shift = Math.max(index - Math.max(count - draw, 0), 0) * this.unit;
      return { x: x + Math.round(shift * fan.x), y: y + Math.round(shift * fan.y) };
    });
  }

  /**
   * A column that is too long for all its cards to be read is folded.
   * @param {string} pile
   * @param {boolean[][]} wishes which cards to leave open; the first wish that fits is granted
   * @returns {Spot[]}
   */
  column(pile, wishes) {
    const { x, y: top } = this.place(pile);
    const room = this.#roomBelow(top);
    const least = Math.ceil(Math.max((this.isSmall ? 0.39 : 0.29) * this.unit, TOUCHABLE_PIXELS));
    const easy = Math.max((this.isSmall ? 0.42 : 0.31) * this.unit, EASY_PIXELS, least);
    const covered = wishes[0].length - 1;
    const openIn = (/** @type {boolean[]} */ wish) => wish.slice(0, -1).filter(Boolean).length;
    const leftFor = (/** @type {number} */ open) => room - (covered - open) * FOLD_PIXELS;
    const fits = (/** @type {boolean[]} */ wish) => openIn(wish) * least <= leftFor(openIn(wish));
    const isOpen = [wishes[0].map(() => true), ...wishes].find(fits) ?? wishes[0].map(() => false);

    const open = openIn(isOpen);
    const openGap = open && Math.floor(Math.min(easy, leftFor(open) / open));
    const foldGap = Math.max(room - open * openGap, 0) / (covered - open);
    let y = top;
    return isOpen.map((shows, index) => {
      const spot = { x, y: Math.round(y), isFolded: !shows && index < covered };
      y += shows ? openGap : foldGap;
      return spot;
    });
  }

  /**
   * The places of a column's cards when it is cut into lanes across the board.
   * @param {number} count
   * @returns {Spot[]}
   */
  spread(count) {
    const [top, step] = [TOP * this.unit, 1.12 * this.unit];
    const [room, wanted] = [this.#roomBelow(top), Math.max(SPREAD_PIXELS, 0.31 * this.unit)];
    const lanes = Math.min(Math.ceil(count / (room / wanted + 1)), Math.floor(this.width / step));
    const length = Math.ceil(count / lanes);
    const gap = Math.min(wanted, room / (length - 1));
    const left = (this.width - (Math.ceil(count / length) - 1) * step - this.unit) / 2;
    return Array.from({ length: count }, (_, index) => ({
      x: Math.round(left + Math.floor(index / length) * step),
      y: Math.round(top + (index % length) * gap),
    }));
  }

  /**
   * The space that a pile's cards cover.
   * @param {string} pile
   * @param {Point} [last] the place of its top card
   * @returns {Box}
   */
  box(pile, last = this.place(pile)) {
    const { x, y } = this.place(pile);
    return { x, y, width: last.x - x + this.unit, height: last.y - y + CARD_HEIGHT * this.unit };
  }

  /**
   * How far down from here a card can lie.
   * @param {number} y
   */
  #roomBelow(y) {
    return this.height - y - (CARD_HEIGHT + TOP) * this.unit;
  }
}
