// Playing with the keyboard. Enter and Space need nothing here, because the piles are buttons.

import { byId } from "./dom.js";
import { COLUMNS, PILES } from "./layout.js";
import { announce, say } from "./status.js";

/** @import { Hand } from "./hand.js" */

/** @type {Record<string, string | undefined>} */
const PILE_KEYS = {
  d: "stock",
  w: "waste",
  r: "reserve",
  ...Object.fromEntries(COLUMNS.map((key) => [key, key])),
};

/** @param {Hand} hand */
export function listenToKeys(hand) {
  addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const action = actionFor(hand, keyName(event));
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key.toLowerCase();
  if (!ctrlKey && !metaKey) return name;
  return { z: shiftKey ? "y" : "u", y: "y" }[name] ?? "";
}

/**
 * @param {Hand} hand
 * @param {string} key
 * @returns {(() => unknown) | undefined}
 */
function actionFor(hand, key) {
  const { table } = hand;
  const pile = PILE_KEYS[key];
  if (pile && table.game.id) {
    return () => {
      table.view.piles[pile].focus();
      table.inTurn(() => hand.press(pile));
    };
  }
  const focusNext = (/** @type {number} */ step) => {
    const index = PILES.findIndex((each) => table.view.piles[each] === document.activeElement);
    table.view.piles[PILES.at(index < 0 ? 0 : (index + step) % PILES.length) ?? "stock"].focus();
  };
  const putUp = () => (hand.held ? hand.press(hand.held[1]) : say("pick a card up first"));
  const putBack = () => {
    if (hand.held) announce("put back");
    else byId("dismiss").click();
    hand.hold(null);
  };
  const button = [...document.querySelectorAll("button")].find(
    (each) => each.getAttribute("aria-keyshortcuts")?.toLowerCase() === key,
  );
  if (button) return () => button.click();
  return {
    f: () => table.inTurn(putUp),
    escape: () => table.inTurn(putBack),
    arrowup: () => table.inTurn(() => hand.regrip(-1)),
    arrowdown: () => table.inTurn(() => hand.regrip(1)),
    arrowleft: () => focusNext(-1),
    arrowright: () => focusNext(1),
  }[key];
}
