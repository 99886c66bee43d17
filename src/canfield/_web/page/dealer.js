// Asking for a deal, and the dialog in which one is chosen.

import { ask, reasonFor } from "./api.js";
import { byId, html, typed } from "./dom.js";
import { counted, presetName, sentence } from "./words.js";

/** @import { Table } from "./table.js" */

/**
 * A far number takes many requests, since every seed before it must be decided.
 * @param {Wish} wish
 * @param {(words: string) => void} report
 * @param {() => boolean} isWanted
 * @returns {Promise<Game | null>}
 */
export async function dealFor(wish, report, isWanted = () => true) {
  report("dealing");
  while (isWanted()) {
    const answer = await ask("/games", wish);
    if (answer.game) return answer.game;
    report(
      `numbering the deals, which is done only once: ${counted(answer.counted, "deal")} so far`,
    );
  }
  return null;
}

export class Dealer {
  #dialog = typed("new-dialog", HTMLDialogElement);
  #form = typed("new-form", HTMLFormElement);
  #latestRequest = 0;

  /**
   * @param {Table} table
   * @param {Record<string, Rules>} presets
   */
  constructor(table, presets) {
    this.table = table;
    this.presets = presets;
    const rules = typed("new-rules", HTMLSelectElement);
    rules.append(
      ...Object.keys(presets).map((value) => html("option", { value }, presetName(value))),
    );
    rules.onchange = () => this.#set("draw", presets[rules.value].draw);
    this.#form.onchange = () => this.#explain();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit((report, isWanted) => dealFor(this.#wish(), report, isWanted));
    };
    byId("restart").onclick = () =>
      this.#submit(async () => (await ask(`/games/${table.game.id}/restart`, {})).game);
    byId("new").onclick = () => this.open();
  }

  open() {
    const { game } = this.table;
    this.#set("rules", game.rules);
    this.#set("draw", game.draw);
    if (game.number) {
      this.#set("kind", "number");
      this.#set("number", game.number + 1);
    }
    this.#explain();
    byId("new-message").textContent = "";
    this.#dialog.showModal();
    byId("new-deal").focus();
  }

  /** @param {(report: (words: string) => void, isWanted: () => boolean) => Promise<Game | null>} deal */
  async #submit(deal) {
    const request = ++this.#latestRequest;
    const isWanted = () => this.#dialog.open && request === this.#latestRequest;
    const report = (/** @type {string} */ words) => {
      if (isWanted()) byId("new-message").textContent = sentence(words);
    };
    const game = await deal(report, isWanted).catch((error) => report(reasonFor(error)));
    if (!game || !isWanted()) return;
    this.#dialog.close();
    this.table.inTurn(() => this.table.begin(game));
  }

  /** @returns {Wish} */
  #wish() {
    const { rules, draw, kind, difficulty, number, seed, scheme } = this.#values();
    if (kind === "number") return { rules, draw, number };
    if (kind === "seed") return { rules, draw, seed, scheme };
    if (difficulty === "unchecked") return { rules, draw, winnable: false };
    return difficulty ? { rules, draw, difficulty } : { rules, draw };
  }

  #explain() {
    const { rules, kind } = this.#values();
    byId("new-rules-words").textContent = rulesInWords(this.presets[rules]);
    for (const part of this.#form.querySelectorAll("fieldset[data-kind]")) {
      const isOther = part.getAttribute("data-kind") !== kind;
      for (const attribute of ["hidden", "disabled"]) part.toggleAttribute(attribute, isOther);
    }
  }

  #values() {
    return Object.fromEntries(
      [...new FormData(this.#form)].map(([name, value]) => [name, `${value}`]),
    );
  }

  /**
   * @param {string} name
   * @param {string | number} value
   */
  #set(name, value) {
    Object.assign(this.#form.elements.namedItem(name) ?? {}, { value: `${value}` });
  }
}

/** @param {Rules} rules */
export function rulesInWords({ passes, runs, take_back, base_cards, spaces }) {
  const moving = { any: "any part of a column", whole: "only a whole column" }[runs];
  return [
    `${moving ?? "a whole column or its top card"} may move`,
    passes ? `${passes} ${passes > 1 ? "passes" : "pass"} through the stock` : "unlimited redeals",
    take_back ? "cards may come back from the foundations" : "",
    base_cards === "free" ? "" : "cards of the base rank only go up",
    spaces === "waste" ? "only the waste fills a space" : "",
  ]
    .filter(Boolean)
    .map(sentence)
    .join(" ");
}
