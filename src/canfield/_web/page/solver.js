// The solver's buttons: hints, the light, going back, and the solution.

import { askAbout, connection, reasonFor } from "./api.js";
import { byId, typed } from "./dom.js";
import { say } from "./status.js";
import { watch } from "./watch.js";
import { sentence } from "./words.js";

/**
 * @import { Hand } from "./hand.js"
 * @import { Table } from "./table.js"
 */

const LIGHT_LABELS = {
  off: "Light off",
  asking: "Checking",
  won: "Winnable",
  lost: "Lost",
  unknown: "Unknown",
};

export class Solver {
  #isAskingLight = false;
  #isThinking = false;

  /**
   * @param {Table} table
   * @param {Hand} hand
   */
  constructor(table, hand) {
    this.hand = hand;
    this.table = table;
    byId("fair-hint").onclick = () => this.#consult("hint", { fair: true });
    byId("best-hint").onclick = () => this.#consult("hint", { fair: false });
    byId("rewind").onclick = () => this.#consult("rewind");
    byId("light").onclick = () => this.#switchLight();
    byId("solution").onclick = async () => {
      const answer = await this.#consult("solution");
      if (!answer?.replay) return;
      say("");
      watch("Solution", sentence(answer.words ?? ""), answer.replay);
    };
    byId("dismiss").addEventListener("click", () => hand.suggest(null));
    table.addEventListener("change", () => this.#updateLight());
    connection.addEventListener("back", () => this.#updateLight());
    this.#updateLight();
  }

  /** The light is on for one game only, so that it never unranks the next unasked. */
  get #isLightOn() {
    return sessionStorage.getItem("light") === this.table.game.id;
  }

  /**
   * The answer, unless the game has moved on in the meantime.
   * @param {string} question
   */
  async #consult(question, body = {}) {
    const { table } = this;
    if (this.#isThinking || !(await this.#mayUnrank())) return null;
    this.#isThinking = true;
    await table.inTurn(() => say("the solver is thinking"));
    const asked = table.game;
    try {
      const answer = await askAbout(asked, question, body);
      table.noteRanking(answer.game);
      if (table.game.id !== asked.id || table.game.moves !== asked.moves) return null;
      table.update(answer.game);
      const { move, words = "" } = answer;
      this.hand.suggest(move ?? null);
      say(words);
      return answer;
    } catch (error) {
      await table.inTurn(() => table.game === asked && table.recover(error));
      return null;
    } finally {
      this.#isThinking = false;
    }
  }

  /** Only a player with an account has much to lose, so only such a one is asked. */
  async #mayUnrank() {
    const { unranked, begun, won } = this.table.game;
    if ((unranked && begun) || unranked === "custom" || won || !this.table.session.name)
      return true;
    const dialog = typed("unrank-dialog", HTMLDialogElement);
    dialog.returnValue = "";
    dialog.showModal();
    await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
    return dialog.returnValue === "yes";
  }

  async #switchLight() {
    if (this.#isLightOn) sessionStorage.removeItem("light");
    else if (await this.#mayUnrank()) sessionStorage.setItem("light", this.table.game.id);
    await this.#updateLight();
  }

  /** There is one question at a time, which is asked again if the game has moved on. */
  async #updateLight() {
    if (!this.#isLightOn) return showLight("off");
    if (this.#isAskingLight) return;
    this.#isAskingLight = true;
    const slow = setTimeout(() => this.#isLightOn && showLight("asking"), 150);
    const asked = this.table.game;
    const answer = await askAbout(asked, "light").catch((error) => reasonFor(error));
    clearTimeout(slow);
    this.#isAskingLight = false;
    if (typeof answer !== "string") this.table.noteRanking(answer.game);
    if (asked !== this.table.game || !this.#isLightOn) await this.#updateLight();
    else if (typeof answer === "string") showLight("unknown", answer);
    else showLight(answer.verdict ?? "unknown", answer.words, asked.won ? "Won" : undefined);
  }
}

/** @param {keyof typeof LIGHT_LABELS} state */
function showLight(state, words = "", label = LIGHT_LABELS[state]) {
  const light = byId("light");
  light.dataset.state = state;
  light.setAttribute("aria-pressed", `${state !== "off"}`);
  byId("light-label").textContent = label;
  const spoken = byId("light-words");
  if (state !== "asking" && spoken.textContent !== sentence(words))
    spoken.textContent = sentence(words);
}
