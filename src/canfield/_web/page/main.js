// Finds the game to show, and connects the parts of the page.

import { addressOf, wishInAddress } from "./address.js";
import { ask, reasonFor } from "./api.js";
import { Dealer, dealFor, rulesInWords } from "./dealer.js";
import { byId, typed } from "./dom.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";
import { Records } from "./records.js";
import { Solver } from "./solver.js";
import { rankingInWords, say } from "./status.js";
import { Table } from "./table.js";
import { clockTime, counted, rulesName } from "./words.js";

/**
 * This tab's game, or else the address's deal, or else the player's latest game, or a new one.
 * @param {Me} me
 * @returns {Promise<[Game | null, string]>} with what went wrong on the way
 */
async function firstGame(me) {
  const resumed = (/** @type {string | null} */ id) =>
    id &&
    ask(`/games/${id}`).then(
      ({ game }) => game,
      () => null,
    );
  const usual = async () => (await resumed(me.game)) ?? dealFor({}, say);
  const [own, wish] = [await resumed(history.state?.game), wishInAddress()];
  if (own || !wish) return [own ?? (await usual()), ""];
  try {
    return [await dealFor(wish, say), ""];
  } catch (error) {
    return [await usual(), `this is not the deal that you asked for: ${reasonFor(error)}`];
  }
}

/**
 * @param {Table} table
 * @param {Records} records
 */
function showWin({ game, view }, records) {
  view.celebrate();
  byId("won-words").textContent = `${clockTime(game.seconds)} and ${counted(game.moves, "move")}`;
  const isGuest = !game.unranked && !records.name;
  byId("won-ranking").textContent =
    `${isGuest ? "Sign up to put this win on the leaderboards" : rankingInWords(game)}.`;
  byId("won-records").textContent = isGuest ? "Sign up" : "Records";
  typed("won-link", HTMLAnchorElement).href = addressOf(game);
  typed("won-dialog", HTMLDialogElement).showModal();
  byId("won-new").focus();
}

async function start() {
  /** @type {Me} */
  const me = await ask("/me");
  const [game, trouble] = await firstGame(me);
  if (!game) return;
  const table = new Table(game);
  const hand = new Hand(table);
  const dealer = new Dealer(table, me.presets);
  const records = new Records(table, me.name);
  new Solver(hand, records);
  listenToPointers(hand);
  listenToKeys(hand);

  byId("undo").onclick = () => table.inTurn(() => table.step("undo"));
  byId("redo").onclick = () => table.inTurn(() => table.step("redo"));
  byId("help").onclick = () => {
    byId("help-rules").textContent =
      `${rulesName(table.game)}: ${rulesInWords(me.presets[table.game.rules])}`;
    typed("help-dialog", HTMLDialogElement).showModal();
  };
  table.addEventListener("win", () => showWin(table, records));
  const won = typed("won-dialog", HTMLDialogElement);
  for (const [id, part] of Object.entries({ "won-new": dealer, "won-records": records })) {
    byId(id).onclick = () => {
      won.close();
      part.open();
    };
  }
  if (trouble) say(trouble);
}

start().catch((error) => say(reasonFor(error)));
