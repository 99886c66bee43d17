// Draws a board and moves its cards. The piles are buttons, and the cards above them are pictures.

import { cardFace, cardOutline } from "./cards.js";
import { html, wantsMotion } from "./dom.js";
import { CARD_HEIGHT, cardsIn, Layout, PILES, pileOf } from "./layout.js";
import { canRedeal, pileLabel, SUITS } from "./words.js";

const FLIGHT = { duration: 260, easing: "cubic-bezier(.25, .8, .3, 1)" };
const ABOVE_ALL = 100;

export class BoardView {
  /** @type {Map<string, HTMLElement>} */
  cards = new Map();
  /** @type {Record<string, HTMLElement>} */
  piles = {};
  /** @type {Board | null} */
  board = null;
  layout = new Layout(1, 1, 1);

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
    const longest = Math.max(...board.columns.map((column) => column.length));
    this.layout = new Layout(this.root.clientWidth, this.root.clientHeight, longest);
    this.root.style.setProperty("--card", `${this.layout.unit}px`);
    this.root.classList.toggle("compact", this.layout.isSmall);
    this.root.classList.toggle("tall", this.layout.isTall);

    for (const [card, element] of this.cards) {
      if (pileOf(board, card)) continue;
      this.cards.delete(card);
      this.#turnDown(element, before?.waste.includes(card) ? "stock" : "reserve", moves);
    }
    for (const pile of PILES) {
      const cards = cardsIn(board, pile);
      this.#showPile(pile, cards, board);
      cards.forEach((card, index) => {
        const source = before && pile !== "waste" ? "reserve" : "stock";
        const element = this.cards.get(card) ?? this.#turnUp(card, source, moves);
        const place = this.layout.place(pile, index, cards.length, board.draw);
        const depth = pile === "waste" ? board.draw + 1 : 2;
        const isStacked = pile === "waste" || SUITS.includes(pile);
        element.classList.toggle("buried", isStacked && index < cards.length - depth);
        element.style.rotate = "";
        element.style.zIndex = `${index + 1}`;
        if (!element.classList.contains("dragged")) fly(element, place, moves);
      });
    }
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

  /**
   * @param {string} pile
   * @param {string[]} cards
   * @param {Board} board
   */
  #showPile(pile, cards, board) {
    const element = this.piles[pile];
    const [caption, slot] = element.children;
    const { x, y, width, height } = this.layout.box(pile, cards.length, board.draw);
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
