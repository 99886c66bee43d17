// Draws a board and moves its cards. The piles are buttons, and the cards above them are pictures.

import { cardFace, cardOutline } from "./cards.js";
import { html, wantsMotion } from "./dom.js";
import { CARD_HEIGHT, COLUMNS, cardsIn, Layout, PILES, pileOf } from "./layout.js";
import { canRedeal, pileLabel, SUITS } from "./words.js";

const FLIGHT = { duration: 260, easing: "cubic-bezier(.25, .8, .3, 1)" };
const ABOVE_ALL = 100;
const ABOVE_VEIL = 500;

export class BoardView {
  /** @type {Map<string, HTMLElement>} */
  cards = new Map();
  /** @type {Record<string, HTMLElement>} */
  piles = {};
  /** @type {Board | null} */
  board = null;
  layout = new Layout(1, 1, 1);
  /** @type {string | null} The column that is spread over the board, to be read or picked from. */
  spread = null;
  /** @type {Record<string, string | null>} Cards that mustn't be folded, by the reason. */
  #keptOpen = {};

  /**
   * @param {HTMLElement} root
   * @param {boolean} isPlayable
   */
  constructor(root, isPlayable) {
    this.root = root;
    for (const pile of PILES) {
      const parts = [html("span", { class: "caption" }), html("span", { class: "slot" })];
      const shared = { class: "pile", "data-pile": pile };
      this.piles[pile] = isPlayable
        ? html("button", { ...shared, type: "button" }, ...parts)
        : html("div", { ...shared, role: "img" }, ...parts);
      root.append(this.piles[pile]);
    }
    root.append(html("div", { class: "veil" }));
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.spread) return;
      event.preventDefault();
      this.#setSpread(null);
    });
    new ResizeObserver(() => this.board && this.show(this.board, false)).observe(root);
  }

  /** @param {Board} board */
  deal(board) {
    for (const element of this.cards.values()) element.remove();
    this.cards.clear();
    this.board = null;
    this.show(board);
  }

  /** @param {Board} board */
  show(board, isAnimated = true) {
    const before = this.board;
    const moves = isAnimated && wantsMotion();
    this.board = board;
    if (board !== before) [this.spread, this.#keptOpen] = [null, {}];
    const longest = Math.max(...board.columns.map((column) => column.length));
    this.layout = new Layout(this.root.clientWidth, this.root.clientHeight, longest);
    this.root.style.setProperty("--card", `${this.layout.unit}px`);
    this.root.classList.toggle("compact", this.layout.isSmall);
    this.root.classList.toggle("tall", this.layout.isTall);
    this.root.classList.toggle("veiled", Boolean(this.spread));

    for (const [card, element] of this.cards) {
      if (pileOf(board, card)) continue;
      this.cards.delete(card);
      this.#turnDown(element, before?.waste.includes(card) ? "stock" : "reserve", moves);
    }
    for (const pile of PILES) {
      const cards = cardsIn(board, pile);
      const places = this.#placesIn(pile, cards, board);
      this.#showPile(pile, cards, board, places.at(-1));
      const isSpread = pile === this.spread;
      const shown = isSpread ? this.layout.spread(cards.length) : places;
      cards.forEach((card, index) => {
        const source = before && pile !== "waste" ? "reserve" : "stock";
        const element = this.cards.get(card) ?? this.#turnUp(card, source, moves);
        element.classList.toggle("movable", board.movable.includes(card));
        element.classList.toggle("folded", Boolean(shown[index].isFolded));
        element.classList.toggle("spread", isSpread);
        const depth = pile === "waste" ? board.draw + 1 : 2;
        const isStacked = pile === "waste" || SUITS.includes(pile);
        element.classList.toggle("buried", isStacked && index < cards.length - depth);
        element.style.rotate = "";
        if (element.classList.contains("dragged")) return;
        element.style.zIndex = `${index + 1 + (isSpread ? ABOVE_VEIL : 0)}`;
        fly(element, shown[index], moves);
      });
    }
  }

  /**
   * Unfold a card until the board changes, or until another is given for the same reason.
   * @param {string} reason
   * @param {string | null} card
   */
  keepOpen(reason, card) {
    this.#keptOpen[reason] = card;
    if (this.board && this.#hasClass(card, "folded")) this.show(this.board);
  }

  /**
   * A tap on a folded card spreads its column, and the next tap puts it back.
   * Returns false if the tap is still for the game: one that picks a card, or puts one down.
   * @param {string} [card]
   */
  takesTap(card) {
    if (this.spread) {
      const isPick = this.#hasClass(card, "spread") && this.#hasClass(card, "movable");
      this.#setSpread(null);
      return !isPick;
    }
    const pile = card && this.board && this.#hasClass(card, "folded") && pileOf(this.board, card);
    if (!pile || this.piles[pile].classList.contains("target")) return false;
    this.#setSpread(pile);
    return true;
  }

  /**
   * Give a class to just these cards and piles.
   * @param {string} name
   * @param {string[]} chosen
   */
  mark(name, chosen) {
    for (const [key, element] of [...this.cards, ...Object.entries(this.piles)]) {
      element.classList.toggle(name, chosen.includes(key));
    }
  }

  /** @param {string} card */
  shake(card) {
    const transform = [0, -5, 5, -3, 0].map((shift) => `translateX(${shift}%)`);
    if (wantsMotion()) this.cards.get(card)?.animate({ transform }, 260);
  }

  /** Spread the foundations into a ring. */
  celebrate() {
    const { clientWidth: width, clientHeight: height } = this.root;
    const { unit } = this.layout;
    const radius = Math.min(width, height) / 2 - 0.8 * unit;
    this.board?.foundations.flat().forEach((card, index) => {
      const element = this.cards.get(card);
      if (!element) return;
      const angle = (2 * Math.PI * index) / this.cards.size;
      const x = (width - unit) / 2 + radius * Math.sin(angle);
      const y = (height - CARD_HEIGHT * unit) / 2 - radius * Math.cos(angle);
      const from = { translate: element.style.translate, rotate: "0rad", offset: 0 };
      Object.assign(element.style, {
        translate: `${x}px ${y}px`,
        rotate: `${angle}rad`,
        zIndex: index + 1,
      });
      element.classList.remove("buried");
      if (wantsMotion())
        element.animate([from], { ...FLIGHT, duration: 700, delay: 14 * index, fill: "backwards" });
    });
  }

  /** @param {string | null} pile */
  #setSpread(pile) {
    this.spread = pile;
    if (this.board) this.show(this.board);
  }

  /**
   * @param {string | null | undefined} card
   * @param {string} name
   */
  #hasClass(card, name) {
    return Boolean(card && this.cards.get(card)?.classList.contains(name));
  }

  /**
   * @param {string} pile
   * @param {string[]} cards
   * @param {Board} board
   * @returns {Spot[]}
   */
  #placesIn(pile, cards, { draw, movable }) {
    if (pile === "waste") return this.layout.waste(cards.length, draw);
    if (!COLUMNS.includes(pile)) return cards.map(() => this.layout.place(pile));
    // The first card tells the rest of the column, so it shows if there is room.
    const kept = Object.values(this.#keptOpen);
    const wishes = [
      [...kept, ...movable, cards[0]],
      [...kept, ...movable],
      [...kept, cards[0]],
      kept,
    ];
    return this.layout.column(
      pile,
      wishes.map((wish) => cards.map((card) => wish.includes(card))),
    );
  }

  /**
   * @param {string} pile
   * @param {string[]} cards
   * @param {Board} board
   * @param {Point} [top] the place of its top card
   */
  #showPile(pile, cards, board, top) {
    const element = this.piles[pile];
    const [caption, slot] = element.children;
    const { x, y, width, height } = this.layout.box(pile, top);
    Object.assign(element.style, {
      left: `${x}px`,
      top: `${y}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    element.setAttribute("aria-label", pileLabel(pile, cards, board));
    if (SUITS.includes(pile) && element.dataset.base !== board.base) {
      element.dataset.base = board.base;
      slot.replaceChildren(cardOutline(board.base + pile));
    } else if (pile === "stock") {
      slot.classList.toggle("back", board.stock > 0);
      slot.classList.toggle("redeal", !board.stock && canRedeal(board));
      slot.textContent =
        board.stock || !canRedeal(board)
          ? ""
          : `Redeal${board.redealsLeft ? ` (${board.redealsLeft})` : ""}`;
      caption.replaceChildren("Stock ", html("b", {}, `${board.stock}`));
      element.style.setProperty("--depth", `${Math.ceil(board.stock / 9)}`);
    } else if (pile === "waste") {
      caption.replaceChildren("Waste ", html("b", {}, `${cards.length}`));
    } else if (pile === "reserve") {
      slot.classList.toggle("back", board.reserve > 1);
      caption.replaceChildren("Reserve ", html("b", {}, `${board.reserve}`));
      element.style.setProperty("--depth", `${Math.ceil(board.reserve / 4)}`);
    }
  }

  /**
   * @param {string} card
   * @param {string} source
   * @param {boolean} moves
   */
  #turnUp(card, source, moves) {
    const element = html(
      "div",
      { class: "card", "data-card": card, "aria-hidden": "true" },
      cardFace(card),
    );
    fly(element, this.layout.place(source), false);
    this.cards.set(card, element);
    this.root.append(element);
    if (moves) flip(element, "normal");
    return element;
  }

  /**
   * @param {HTMLElement} element
   * @param {string} pile
   * @param {boolean} moves
   */
  #turnDown(element, pile, moves) {
    if (!moves) return element.remove();
    element.removeAttribute("data-card");
    fly(element, this.layout.place(pile), true);
    flip(element, "reverse").onfinish = () => element.remove();
  }
}

/**
 * The `card` or the `pile` that an event happened on.
 * @param {Event} event
 * @returns {DOMStringMap}
 */
export function dataAt({ target }) {
  const found = target instanceof Element && target.closest("[data-card], [data-pile]");
  return found instanceof HTMLElement ? found.dataset : {};
}

/**
 * @param {HTMLElement} element
 * @param {Point} to
 * @param {boolean} moves
 */
function fly(element, { x, y }, moves) {
  const [translate, before] = [`${x}px ${y}px`, element.style.translate];
  if (translate === before) return;
  const from = moves && getComputedStyle(element).translate;
  element.style.translate = translate;
  if (!from) return;
  // A card that only shifts within its pile must stay under those that arrive.
  const [oldX, oldY] = before.split(" ").map(Number.parseFloat);
  const isFar = Math.hypot(x - oldX, y - oldY) > element.offsetWidth;
  const zIndex = Number(element.style.zIndex) + (isFar ? 2 : 1) * ABOVE_ALL;
  // Taps pass through it, or a drawn card would take the next one that is meant for the stock.
  const flying = { zIndex, pointerEvents: "none" };
  element.animate([flying, flying], FLIGHT);
  element.animate({ translate: [from, translate] }, FLIGHT);
}

/**
 * @param {HTMLElement} element
 * @param {PlaybackDirection} direction
 */
function flip(element, direction) {
  const timing = { duration: FLIGHT.duration, direction };
  element.animate(
    { opacity: [1, 1, 0, 0], offset: [0, 0.4, 0.4, 1] },
    { ...timing, pseudoElement: "::after" },
  );
  return element.animate({ scale: ["1 1", "0 1", "1 1"], offset: [0, 0.4, 1] }, timing);
}
