// A numbered winnable deal, with a hint and a light. The address chooses it, as in ?deal=100.

import { load } from "canfield";
import { load as loadInWorker } from "canfield/worker";
import { byId, setAvailable } from "table/dom.js";
import { Hand } from "table/hand.js";
import { listenToKeys } from "table/keyboard.js";
import { targetOf } from "table/layout.js";
import { listenToPointers } from "table/pointer.js";
import { say } from "table/status.js";
import { cardName, pileName } from "table/words.js";
import { LocalGame } from "./game.js";

const rules = { draw: 3, passes: null };
const SECONDS = 5;
const SECONDS_TO_DEAL = 30; // every earlier deal has to be solved
const LIGHTS = { asking: "Checking", won: "Winnable", lost: "Lost", unknown: "Unknown" };
const NO_HINT = {
  won: "the solver ran out of time, but this game can still be won",
  lost: "this game can't be won from here, so undo some moves",
  unknown: "the solver ran out of time, so it can't tell",
};

/** @param {keyof typeof LIGHTS} state */
function showLight(state) {
  byId("light").dataset.state = state;
  byId("light-label").textContent = LIGHTS[state];
}

/** @param {string} move */
function inWords(move) {
  if (move === "draw") return "draw from the stock";
  if (move === "redeal") return "turn the waste over";
  const place = move.endsWith("F") ? "its foundation" : pileName(targetOf(move));
  return `move the ${cardName(move)} to ${place}`;
}

/** @param {Error} error */
function showFailure(error) {
  if (error.name !== "AbortError") say(error.message);
}

async function start() {
  const given = new URLSearchParams(location.search).get("deal") ?? "1";
  const number = Number(given);
  byId("next").onclick = () => location.assign(`?deal=${(number || 0) + 1}`);

  if (!/^\d+$/.test(given)) return say("the address must give a number, as in ?deal=100");

  // Moves take no time, so they are made here. Searches go to a worker.
  const [cf, solver] = await Promise.all([load(), loadInWorker()]);
  say("dealing");
  const { position } = await solver.winnableDeal(number, { rules, timeout: SECONDS_TO_DEAL });
  byId("deal").textContent = `Deal ${number.toLocaleString("en")}`;
  const table = new LocalGame(cf, rules, position);
  const hand = new Hand(table);
  listenToPointers(hand);
  listenToKeys(hand);

  // A move cancels the questions about the position before it.
  let asking = new AbortController();
  const options = () => ({ rules, timeout: SECONDS, signal: asking.signal });

  function update() {
    asking.abort();
    asking = new AbortController();
    byId("moves").textContent = `${table.positions.length - 1}`;
    setAvailable(byId("undo"), table.positions.length > 1);
    say(table.game.won ? "you have won" : "");
    if (table.game.won) table.view.celebrate();
    showLight("asking");
    solver.solve(table.position, options()).then(({ verdict }) => showLight(verdict), showFailure);
  }

  async function hint() {
    if (table.game.won) return;
    const { verdict, move } = await solver.hint(table.position, options());
    hand.suggest(move);
    say(move ? inWords(move) : NO_HINT[verdict]);
  }

  table.addEventListener("change", update);
  byId("undo").onclick = () => table.undo();
  byId("hint").onclick = () => hint().catch(showFailure);
  update();
}

start().catch(showFailure);
