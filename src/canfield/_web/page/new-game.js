// The dialog in which a deal is chosen.

import { byId, html, setShown, typed } from "./dom.js";
import { Sheet } from "./sheet.js";
import { capitalised, presetName, rulesInWords } from "./words.js";

/** @import { Dealer } from "./dealer.js" */

/** @type {Offer} Under other rules than those of the offers, a search may still find a deal. */
const UNTRIED = { numbers: 0, winnable: true, difficulties: [] };

export class NewGame {
  #sheet = new Sheet("new");
  #form = typed("new-form", HTMLFormElement);
  #isDealing = false;
  #rulesWhenOpened = "";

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
    rules.onchange = () => this.#setRules(presets[rules.value]);
    this.#form.onchange = () => this.#offer();
    // A browser can't point to a fault that is folded away.
    const changes = typed("new-changes", HTMLDetailsElement);
    changes.addEventListener("invalid", () => changes.setAttribute("open", ""), { capture: true });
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
    this.#set("rules", game.rules);
    this.#setRules({ ...this.presets[game.rules], ...game.changes, draw: game.draw });
    typed("new-changes", HTMLDetailsElement).open = Object.keys(game.changes).length > 0;
    const { numbers } = this.offers[game.rules][game.draw] ?? UNTRIED;
    if (game.number && numbers) {
      this.#set("kind", "number");
      this.#set("number", Math.min(game.number + 1, numbers));
    }
    this.#rulesWhenOpened = JSON.stringify(this.#rules());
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
    const { kind, difficulty, number, seed, scheme, position } = this.#values();
    const chosen = this.#rules();
    if (kind === "number") return { ...chosen, number };
    if (kind === "seed") return { ...chosen, seed, scheme };
    if (kind === "position") {
      // Rules that the player has left alone give way to those that the text states.
      const isLeftAlone = JSON.stringify(chosen) === this.#rulesWhenOpened;
      return isLeftAlone && /\brules"?\s*:/i.test(position)
        ? { position }
        : { ...chosen, position };
    }
    if (difficulty === "unchecked") return { ...chosen, winnable: false };
    return difficulty ? { ...chosen, difficulty } : chosen;
  }

  #rules() {
    const { rules, draw } = this.#values();
    return { rules, draw, ...this.#changes() };
  }

  /** @returns {Partial<Rules>} The fields, other than the draw, that differ from the preset's. */
  #changes() {
    const { rules, passes, runs, take_back, base_cards, spaces } = this.#values();
    const fields = {
      passes: Number(passes) || null,
      runs,
      take_back: take_back === "true",
      base_cards,
      spaces,
    };
    const usual = new Map(Object.entries(this.presets[rules]));
    return Object.fromEntries(
      Object.entries(fields).filter(([name, value]) => value !== usual.get(name)),
    );
  }

  /** @param {Rules} rules */
  #setRules(rules) {
    for (const [name, value] of Object.entries(rules)) this.#set(name, value ?? "");
  }

  /** Show only what the table can deal under the chosen rules. */
  #offer() {
    const { rules, draw, kind } = this.#values();
    const changes = this.#changes();
    const isChanged = Object.keys(changes).length > 0;
    const { numbers, winnable, difficulties } = (!isChanged && this.offers[rules][draw]) || UNTRIED;
    byId("new-rules-words").textContent = rulesInWords({ ...this.presets[rules], ...changes });

    // Once chosen it stays so, and the server says what is wrong with it.
    typed("new-numbered", HTMLInputElement).disabled = !numbers && kind !== "number";
    byId("new-unranked").hidden = !isChanged && kind !== "position";

    typed("new-number", HTMLInputElement).max = numbers ? `${numbers}` : "";
    byId("new-numbers").textContent = numbers ? `, up to ${numbers.toLocaleString("en")}` : "";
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
