// Finding a game for the table. One is sought at a time, and the search can be cancelled.

import { unknownInAddress, wishInAddress } from "./address.js";
import { ask, connection, hasStatus, reasonFor, UNANSWERED } from "./api.js";
import { say } from "./status.js";
import { counted } from "./words.js";

/** @import { Table } from "./table.js" */
/** @typedef {(words: string) => void} Report */

const SHUFFLES = 5;

export class Dealer {
  #seeking = new AbortController();
  /** @type {(() => unknown) | null} What to do again once the server is back. */
  #retry = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    // A player who has played on since then doesn't want another game put in its place.
    table.addEventListener("change", () => {
      this.#retry = null;
    });
    connection.addEventListener("back", () => this.#retry?.());
  }

  /**
   * The given game, or else the address's deal, or else the player's current game, or a new one.
   * @param {string} [id]
   */
  async openAddress(id = history.state?.game) {
    const [wish, unknown] = [wishInAddress(), unknownInAddress()];
    const report = (/** @type {string} */ words) => say(words, () => this.openUsual());
    const isDealt = await this.#seek(async (signal) => {
      const own = await kept(id, signal);
      return own ?? (wish ? dealFor(wish, report, signal) : usualGame(signal));
    }).catch((error) => {
      if (hasStatus(error, UNANSWERED)) this.#retry = () => this.openAddress(id);
      if (!wish || this.#retry) return say(reasonFor(error));
      return this.openUsual(`this is not the deal that you asked for: ${reasonFor(error)}`);
    });
    if (isDealt && unknown)
      say(`this may not be the deal that you asked for: "${unknown}" means nothing in an address`);
  }

  /** After a sign-in: the account's game in progress, or else what is on the table or its address. */
  async openAccount() {
    const [shown, wish] = [this.table.game, wishInAddress()];
    await this.#seek(async (signal) => {
      const usual = await kept((await ask("/me", undefined, signal)).game, signal);
      if (usual?.game.begun) return usual;
      const own = await kept(shown.begun ? shown.id : null, signal);
      return own ?? (wish ? dealFor(wish, say, signal) : usualGame(signal));
    }).catch((error) => say(reasonFor(error)));
  }

  async openUsual(trouble = "") {
    try {
      if ((await this.#seek(usualGame)) && trouble) say(trouble);
    } catch (error) {
      if (hasStatus(error, UNANSWERED)) this.#retry = () => this.openUsual(trouble);
      say(reasonFor(error));
    }
  }

  /**
   * @param {Wish} wish
   * @param {Report} report
   */
  deal(wish, report) {
    return this.#seek((signal) => dealFor(wish, report, signal));
  }

  /** @param {string} id */
  resume(id) {
    return this.#seek((signal) => ask(`/games/${id}`, undefined, signal));
  }

  /** @param {string} id */
  restart(id) {
    return this.#seek((signal) => ask(`/games/${id}/restart`, {}, signal));
  }

  cancel() {
    this.#retry = null;
    this.#seeking.abort();
  }

  /**
   * Whether the game was put on the table, which it isn't once cancelled.
   * @param {(signal: AbortSignal) => Promise<Answer>} find
   */
  async #seek(find) {
    this.cancel();
    this.#seeking = new AbortController();
    const { signal } = this.#seeking;
    try {
      const { game, resumed } = await find(signal);
      if (signal.aborted) return false;
      await this.table.inTurn(() => {
        this.table.begin(game);
        if (resumed) say("you had begun this deal, so it is resumed; to restart it, see New");
        else if (game.unranked === "repeat" && !game.begun)
          say(
            "you have played these cards: a move or a hint unranks any unfinished game of them too",
          );
      });
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    }
  }
}

/**
 * @param {string | null} id
 * @param {AbortSignal} signal
 * @returns {Promise<Answer | null>}
 */
async function kept(id, signal) {
  if (!id) return null;
  return ask(`/games/${id}`, undefined, signal).catch((error) => {
    if (hasStatus(error, 404)) return null;
    throw error;
  });
}

/** @param {AbortSignal} signal */
async function usualGame(signal) {
  const { game } = await ask("/me", undefined, signal);
  return (await kept(game, signal)) ?? dealFor({}, say, signal);
}

/**
 * A far number takes many requests, since every seed before it must be decided.
 * A shuffle that a busy server gives up on is asked for again.
 * @param {Wish} wish
 * @param {Report} report
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
async function dealFor(wish, report, signal) {
  report("dealing");
  let tries = "number" in wish ? 1 : SHUFFLES;
  while (true) {
    try {
      const answer = await ask("/games", wish, signal);
      if (answer.game) return answer;
      const count = counted(answer.counted, "deal");
      report(`numbering the deals, which is done only once: ${count} so far`);
    } catch (error) {
      if (!hasStatus(error, 503) || !--tries) throw error;
      report("still dealing, as such deals are rare");
    }
  }
}
