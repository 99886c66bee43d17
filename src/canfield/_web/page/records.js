// The dialog with the account, its statistics and the leaderboards.

import { ask, reasonFor } from "./api.js";
import { byId, html, typed } from "./dom.js";
import { dealName } from "./status.js";
import { clockTime, rulesName, sentence } from "./words.js";

/** @import { Table } from "./table.js" */

export class Records {
  /**
   * @param {Table} table
   * @param {string | null} name
   */
  constructor(table, name) {
    this.table = table;
    this.name = name;
    const form = typed("account-form", HTMLFormElement);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#reporting(async () => {
        const action = event.submitter?.getAttribute("value") ?? "sign-in";
        this.name = (await ask(`/${action}`, Object.fromEntries(new FormData(form)))).name;
        form.reset();
        table.inTurn(() => table.refresh());
        await this.#show();
        byId("player").focus();
      });
    };
    byId("sign-out").onclick = () =>
      this.#reporting(async () => {
        await ask("/sign-out", {});
        history.replaceState(null, "", "/");
        location.reload();
      });
    byId("records").onclick = () => this.open();
  }

  open() {
    this.#reporting(() => this.#show());
    typed("records-dialog", HTMLDialogElement).showModal();
  }

  /** @param {() => Promise<void>} work */
  async #reporting(work) {
    byId("records-message").textContent = "";
    await work().catch((error) => {
      byId("records-message").textContent = sentence(reasonFor(error));
    });
  }

  async #show() {
    const { game } = this.table;
    byId("account-form").hidden = Boolean(this.name);
    byId("account").hidden = !this.name;
    byId("player").textContent = this.name;
    const query = `/leaderboard?rules=${game.rules}&draw=${game.draw}`;
    const [overall, ofDeal, statistics] = await Promise.all([
      ask(query),
      game.number && ask(`${query}&number=${game.number}`),
      this.name && ask("/statistics"),
    ]);
    if (statistics) byId("statistics").replaceChildren(...figures(statistics));
    byId("leaderboards").replaceChildren(
      ...(ofDeal
        ? [this.#leaderboard(`${dealName(game)} · ${rulesName(game)}`, ofDeal.places, false)]
        : []),
      this.#leaderboard(`All deals · ${rulesName(game)}`, overall.places, true),
    );
  }

  /**
   * @param {string} title
   * @param {Place[]} places
   * @param {boolean} isOverall
   */
  #leaderboard(title, places, isOverall) {
    const heading = html("h3", {}, title);
    if (!places.length)
      return html("section", {}, heading, html("p", { class: "note" }, "No ranked wins yet."));
    const columns = ["Place", "Player", ...(isOverall ? ["Wins", "Best time"] : ["Time", "Moves"])];
    const rows = places.map(({ name, wins, seconds, moves }, index) => {
      const results = isOverall ? [wins, clockTime(seconds)] : [clockTime(seconds), moves];
      const cells = [`${index + 1}`, html("bdi", {}, name), ...results.map(String)];
      return html(
        "tr",
        name === this.name ? { class: "own" } : {},
        ...cells.map((cell) => html("td", {}, cell)),
      );
    });
    const head = html(
      "thead",
      {},
      html("tr", {}, ...columns.map((column) => html("th", { scope: "col" }, column))),
    );
    return html(
      "section",
      {},
      heading,
      html("table", { "aria-label": title }, head, html("tbody", {}, ...rows)),
    );
  }
}

/** @param {Statistics} statistics */
function figures({ played, won, streak, longestStreak, ranked, seconds, moves }) {
  return Object.entries({
    Played: played,
    Won: won,
    "Win rate": played ? `${Math.round((100 * won) / played)}%` : null,
    "Ranked wins": ranked,
    Streak: streak,
    "Best streak": longestStreak,
    "Best time": seconds === null ? null : clockTime(seconds),
    "Fewest moves": moves,
  }).map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, `${value ?? "–"}`)),
  );
}
