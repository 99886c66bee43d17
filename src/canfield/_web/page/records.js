// The dialog with the account, its statistics and the leaderboards.

import { listenToAccountForms, showAccount } from "./account.js";
import { ask } from "./api.js";
import { byId, html } from "./dom.js";
import { Sheet } from "./sheet.js";
import { dealName } from "./status.js";
import { clockTime, rulesName } from "./words.js";

/** @import { Session } from "./session.js" */
/** @import { Table } from "./table.js" */

export class Records {
  #sheet = new Sheet("records");

  /**
   * @param {Table} table
   * @param {Session} session
   */
  constructor(table, session) {
    this.table = table;
    this.session = session;
    listenToAccountForms(session, this.#sheet);
    session.addEventListener("signed-in", () => this.#sheet.dialog.open && this.#show());
    byId("records").onclick = () => this.open();
  }

  open() {
    this.#show();
    if (!this.#sheet.dialog.open) this.#sheet.open();
  }

  #show() {
    showAccount(this.session);
    this.#sheet.attempt(async () => {
      await this.session.check();
      await this.#showFigures();
    });
  }

  async #showFigures() {
    const { game } = this.table;
    const query = `/leaderboard?rules=${game.rules}&draw=${game.draw}`;
    const [overall, ofDeal, statistics] = await Promise.all([
      ask(query),
      game.number && ask(`${query}&number=${game.number}`),
      this.session.name && ask("/statistics"),
    ]);
    if (statistics) byId("statistics").replaceChildren(...figures(statistics));
    byId("leaderboards").replaceChildren(
      ...(ofDeal
        ? [this.#leaderboard(`${dealName(game)} · ${rulesName(game)}`, ofDeal.places, false)]
        : []),
      this.#leaderboard(`All deals · ${rulesName({ ...game, changes: {} })}`, overall.places, true),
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
        name === this.session.name ? { class: "own" } : {},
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
