// The dialog that lists a player's games, to resume, to watch or to play again.

import { ask } from "./api.js";
import { byId, html } from "./dom.js";
import { Sheet } from "./sheet.js";
import { dealName } from "./status.js";
import { watch } from "./watch.js";
import { clockTime, counted, rulesName } from "./words.js";

/** @import { Dealer } from "./dealer.js" */

export class Games {
  #sheet = new Sheet("games");
  #list = byId("games-list");

  /** @param {Dealer} dealer */
  constructor(dealer) {
    this.dealer = dealer;
    byId("games").onclick = () => {
      this.#list.replaceChildren();
      this.#sheet.open();
      this.#showMore();
    };
    byId("games-more").onclick = () => this.#showMore();
  }

  #showMore() {
    this.#sheet.submit(async () => {
      /** @type {{ games: Summary[], more: boolean }} */
      const { games, more } = await ask(`/games?skip=${this.#list.childElementCount}`);
      this.#list.append(...games.map((game) => this.#entry(game)));
      byId("games-more").hidden = !more;
      if (!this.#list.childElementCount) this.#sheet.tell("a game is listed from its first move");
    });
  }

  /** @param {Summary} game */
  #entry(game) {
    const title = `${dealName(game)} · ${rulesName(game)}`;
    const watchIt = async () =>
      watch("Your game", title, (await ask(`/games/${game.id}/replay`)).replay);
    const buttons = [
      ...(game.won ? [] : [this.#button("Resume", () => this.dealer.resume(game.id))]),
      ...(game.moves ? [this.#button("Watch", watchIt)] : []),
      this.#button("Play again", () => this.dealer.restart(game.id)),
    ];
    return html(
      "li",
      {},
      html("h3", {}, title),
      html("p", { class: "note" }, standingOf(game)),
      html("div", { role: "group", "aria-label": title }, ...buttons),
    );
  }

  /**
   * @param {string} name
   * @param {() => Promise<unknown>} action
   */
  #button(name, action) {
    const button = html("button", { type: "button" }, name);
    button.onclick = () =>
      this.#sheet.submit(async () => (await action()) && this.#sheet.dialog.close());
    return button;
  }
}

/** @param {Summary} game */
function standingOf({ won, seconds, moves, unranked, outcome, begun }) {
  return [
    won ? `Won in ${clockTime(seconds)}` : "Unfinished",
    counted(moves, "move"),
    unranked ? "unranked" : "ranked",
    outcome === "lost" && "counted as lost",
    begun && new Date(1000 * begun).toLocaleDateString(undefined, { dateStyle: "medium" }),
  ]
    .filter(Boolean)
    .join(" · ");
}
