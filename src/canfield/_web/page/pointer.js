// Tapping and dragging, with a mouse, a pen or a finger.

import { dataAt } from "./board.js";
import { COLUMNS, pileOf } from "./layout.js";
import { SUITS } from "./words.js";

/** @import { Hand } from "./hand.js" */

const DRAG_PIXELS = 8;
// Sooner than this, a player can't have seen what the first tap uncovered.
const DOUBLE_TAP = { milliseconds: 450, pixels: 24 };

/** @param {Hand} hand */
export function listenToPointers(hand) {
  const { table } = hand;
  const { root } = table.view;
  let wasDragged = false;
  let isMouse = false;
  /** @type {MouseEvent | null} */
  let lastTap = null;

  root.addEventListener("pointerdown", (event) => {
    [wasDragged, isMouse] = [false, event.pointerType === "mouse"];
    const { card } = dataAt(event);
    if (!card || !event.isPrimary || event.button || table.game.won || table.view.spread) return;
    followDrag(hand, hand.meant(card), event, () => {
      wasDragged = true;
    });
  });

  // Otherwise a quick drag counts as a fling, and the browser spends the next tap on stopping it.
  root.addEventListener("touchmove", (event) => wasDragged && event.preventDefault(), {
    passive: false,
  });

  root.addEventListener("click", (event) => {
    const { card, pile } = dataAt(event);
    if (table.game.won || (wasDragged && event.detail)) return;
    // The second half of a double click or tap would play the card underneath as well.
    if (pile !== "stock" && (isMouse ? event.detail === 2 : repeats(lastTap, event))) return;
    lastTap = event.detail && pile !== "stock" ? event : null;
    if (table.view.takesTap(card)) return;
    // While an answer is on its way, the card may be tapped again where it no longer is.
    const seenIn = card && pileOf(table.game.board, card);
    table.inTurn(() => {
      if (!card) return pile ? hand.press(pile) : hand.hold(null);
      return pileOf(table.game.board, card) === seenIn && hand.tap(card);
    });
  });
}

/**
 * Not every browser counts a finger's taps as it does clicks.
 * @param {MouseEvent | null} first
 * @param {MouseEvent} second
 */
function repeats(first, second) {
  if (!first || second.timeStamp - first.timeStamp > DOUBLE_TAP.milliseconds) return false;
  return Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_TAP.pixels;
}

/**
 * @param {Hand} hand
 * @param {string} card
 * @param {PointerEvent} start
 * @param {() => void} onDrag
 */
function followDrag(hand, card, start, onDrag) {
  const { table } = hand;
  const elements = hand.run(card).flatMap((each) => table.view.cards.get(each) ?? []);
  const homes = elements.map((element) =>
    element.style.translate.split(" ").map(Number.parseFloat),
  );
  const listening = new AbortController();
  let isDragging = false;

  /** @param {PointerEvent} event */
  function follow(event) {
    const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (!event.isPrimary || (!isDragging && Math.hypot(right, down) < DRAG_PIXELS)) return;
    if (!isDragging) {
      isDragging = true;
      onDrag();
      hand.hold(card);
      for (const flight of elements.flatMap((element) => element.getAnimations())) flight.finish();
    }
    elements.forEach((element, index) => {
      element.classList.add("dragged");
      element.style.zIndex = `${1000 + index}`;
      element.style.translate = `${homes[index][0] + right}px ${homes[index][1] + down}px`;
    });
  }

  /** @param {PointerEvent} event */
  function drop(event) {
    if (!event.isPrimary) return;
    listening.abort();
    if (!isDragging) return;
    const pile = event.type === "pointerup" && pileUnder(hand, card, elements[0]);
    for (const element of elements) element.classList.remove("dragged");
    hand.hold(null);
    table.inTurn(() =>
      pile ? table.play(hand.moveTo(card, pile)) : table.view.show(table.game.board),
    );
  }

  addEventListener("pointermove", follow, { signal: listening.signal });
  addEventListener("pointerup", drop, { signal: listening.signal });
  addEventListener("pointercancel", drop, { signal: listening.signal });
}

/**
 * Of the piles that a dropped card touches, the one it covers most, with legal ones first.
 * @param {Hand} hand
 * @param {string} card
 * @param {HTMLElement} element
 */
function pileUnder(hand, card, element) {
  const { view, game } = hand.table;
  const dropped = element.getBoundingClientRect();
  const touched = [...SUITS, ...COLUMNS]
    .map((pile) => {
      const box = view.piles[pile].getBoundingClientRect();
      const bottom = COLUMNS.includes(pile) ? Infinity : box.bottom;
      const width = Math.min(box.right, dropped.right) - Math.max(box.left, dropped.left);
      const height = Math.min(bottom, dropped.bottom) - Math.max(box.top, dropped.top);
      return { pile, area: Math.max(width, 0) * Math.max(height, 0) };
    })
    .filter(({ area }) => area > 0)
    .sort((one, other) => other.area - one.area)
    .map(({ pile }) => pile);
  if (touched[0] === pileOf(game.board, card)) return undefined;
  return touched.find((pile) => game.legal.includes(hand.moveTo(card, pile))) ?? touched[0];
}
