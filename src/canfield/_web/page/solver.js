// The solver's buttons: hints, the light, going back, and the solution.

import { askAbout, reasonFor } from "./api.js";
import { byId, typed } from "./dom.js";
import { targetOf } from "./layout.js";
import { Replay } from "./replay.js";
import { say, showRanking } from "./status.js";
import { sentence } from "./words.js";

/** @import { Hand } from "./hand.js" */
/** @import { Records } from "./records.js" */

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
   * @param {Hand} hand
   * @param {Records} records
   */
  constructor(hand, records) {
    const { table } = hand;
    this.hand = hand;
    this.table = table;
    this.records = records;
    const dialog = typed("replay-dialog", HTMLDialogElement);
    const replay = new Replay(byId("replay"), dialog);
    dialog.onclose = () => replay.pause();

    byId("fair-hint").onclick = () => this.#consult("hint", { fair: true });
    byId("best-hint").onclick = () => this.#consult("hint", { fair: false });
    byId("rewind").onclick = () => this.#consult("rewind");
    byId("light").onclick = () => this.#switchLight();
    byId("solution").onclick = async () => {
      const answer = await this.#consult("solution");
      if (!answer?.replay) return;
      say("");
      byId("replay-words").textContent = sentence(answer.words ?? "");
      dialog.showModal();
      replay.load(answer.replay);
    };
    table.addEventListener("change", () => {
      table.view.mark("hinted", []);
      this.#updateLight();
    });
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
      this.#noteRanking(answer.game);
      if (table.game.id !== asked.id || table.game.moves !== asked.moves) return null;
      table.update(answer.game);
      const { move, words = "" } = answer;
      if (move) table.view.mark("hinted", this.#partsOf(move));
      say(words);
      return answer;
    } catch (error) {
      await table.recover(error);
      return null;
    } finally {
      this.#isThinking = false;
    }
  }

  /**
   * The cards that a move takes and the pile that it leads to.
   * @param {string} move
   */
  #partsOf(move) {
    return move.includes("-") ? [...this.hand.run(move.slice(0, 2)), targetOf(move)] : ["stock"];
  }

  /** Only a player with an account has much to lose, so only such a one is asked. */
  async #mayUnrank() {
    const { unranked, won } = this.table.game;
    if (unranked || won || !this.records.name) return true;
    const dialog = typed("unrank-dialog", HTMLDialogElement);
    dialog.returnValue = "";
    dialog.showModal();
    await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
    return dialog.returnValue === "yes";
  }

  /** @param {Game} game */
  #noteRanking(game) {
    if (game.id !== this.table.game.id) return;
    this.table.game.unranked = game.unranked;
    showRanking(game);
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
    if (typeof answer !== "string") this.#noteRanking(answer.game);
    if (asked !== this.table.game || !this.#isLightOn) await this.#updateLight();
    else if (typeof answer !== "string") showLight(answer.verdict ?? "unknown", answer.words);
    else showLight("unknown", answer);
  }
}

/** @param {keyof typeof LIGHT_LABELS} state */
function showLight(state, words = "") {
  const light = byId("light");
  light.dataset.state = state;
  light.setAttribute("aria-pressed", `${state !== "off"}`);
  byId("light-label").textContent = LIGHT_LABELS[state];
  const spoken = byId("light-words");
  if (state !== "asking" && spoken.textContent !== sentence(words))
    spoken.textContent = sentence(words);
}
