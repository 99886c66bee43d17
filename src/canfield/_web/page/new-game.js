// The dialog in which a deal is chosen.

import { byId, html, setShown, typed } from "./dom.js";
import { Sheet } from "./sheet.js";
import { capitalised, presetName, rulesInWords } from "./words.js";

/** @import { Dealer } from "./dealer.js" */

export class NewGame {
  #sheet = new Sheet("new");
  #form = typed("new-form", HTMLFormElement);
  #isDealing = false;

  /**
   * @param {Dealer} dealer
   * @param {Me} me
   */
  constructor(dealer, { presets, offers }) {
    this.dealer = dealer;
    this.presets = presets;
    this.offers = offers;
    const rules = typed("new-rules", HTMLSelectElement);
    rules.append(
      ...Object.keys(presets).map((value) => html("option", { value }, presetName(value))),
    );
    rules.onchange = () => this.#set("draw", presets[rules.value].draw);
    this.#form.onchange = () => this.#offer();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit(() => dealer.deal(this.#wish(), (words) => this.#sheet.tell(words)));
    };
    byId("restart").onclick = () => this.#submit(() => dealer.restart(dealer.table.game.id));
    byId("new-cancel").onclick = () => this.#cancel();
    this.#sheet.dialog.onclose = () => this.#cancel();
    byId("new").onclick = () => this.open();
  }

  open() {
    const { game } = this.dealer.table;
    const draw = game.draw in this.offers[game.rules] ? game.draw : this.presets[game.rules].draw;
    this.#set("rules", game.rules);
    this.#set("draw", draw);
    if (game.number) {
      this.#set("kind", "number");
      this.#set("number", Math.min(game.number + 1, this.offers[game.rules][draw].numbers));
    }
    this.#offer();
    this.#sheet.open(byId("new-deal"));
  }

  /** @param {() => Promise<boolean>} deal */
  #submit(deal) {
    this.#sheet.submit(async () => {
      this.#showDealing(true);
      if (await deal().finally(() => this.#showDealing(false))) this.#sheet.dialog.close();
    });
  }

  #cancel() {
    if (!this.#isDealing) return;
    this.dealer.cancel();
    this.#sheet.tell("");
    if (!this.dealer.table.game.id) this.dealer.openUsual();
  }

  /** @param {boolean} isDealing */
  #showDealing(isDealing) {
    this.#isDealing = isDealing;
    byId("new-cancel").hidden = !isDealing;
    byId("restart").hidden = isDealing;
  }

  /** @returns {Wish} */
  #wish() {
    const { rules, draw, kind, difficulty, number, seed, scheme } = this.#values();
    if (kind === "number") return { rules, draw, number };
    if (kind === "seed") return { rules, draw, seed, scheme };
    if (difficulty === "unchecked") return { rules, draw, winnable: false };
    return difficulty ? { rules, draw, difficulty } : { rules, draw };
  }

  /** Show only what the table can deal under the chosen rules. */
  #offer() {
    const { rules, draw, kind } = this.#values();
    const { numbers, winnable, difficulties } = this.offers[rules][draw];
    byId("new-rules-words").textContent = rulesInWords(this.presets[rules]);

    typed("new-number", HTMLInputElement).max = `${numbers}`;
    byId("new-numbers").textContent = numbers.toLocaleString("en");
    for (const part of this.#form.querySelectorAll("fieldset[data-kind]"))
      setShown(part, part.getAttribute("data-kind") === kind);

    const select = typed("new-difficulty", HTMLSelectElement);
    // An unchecked deal that was the only choice isn't one that the player chose.
    const wanted = select.length > 1 ? select.value : "";
    const choices = [
      ...(winnable ? [["", "Any winnable deal"]] : []),
      ...difficulties.map((band) => [band, capitalised(band)]),
      ["unchecked", "Any deal, winnable or not"],
    ];
    select.replaceChildren(...choices.map(([value, words]) => html("option", { value }, words)));
    if (choices.some(([value]) => value === wanted)) select.value = wanted;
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
