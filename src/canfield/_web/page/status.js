// What surrounds the cards: the title, the clock, the counts and the messages.

import { byId, setAvailable } from "./dom.js";
import { capitalised, clockTime, rulesName, sentence } from "./words.js";

/** @import { Session } from "./session.js" */

const RANKINGS = {
  solver: "Unranked: the solver helped",
  repeat: "Unranked: you have seen these cards",
  custom: "Unranked: the deal or the rules are your own",
};

let ticker = 0;

/** @param {Summary} game */
export function dealName(game) {
  if (game.position) return "Your own deal";
  if (game.number) return `Deal ${game.number.toLocaleString("en")}`;
  if (game.difficulty) return `${capitalised(game.difficulty)} deal`;
  if (game.seed === null || game.seed.length > 10) return "Shuffled deal";
  return `Seed ${game.seed} (${game.scheme} scheme)`;
}

/**
 * @param {Game} game
 * @param {Session} session
 */
export function showStatus(game, session) {
  byId("board").inert = !game.id;
  for (const button of document.querySelectorAll("[data-needs-game]"))
    button.toggleAttribute("disabled", !game.id);
  showRanking(game, session);
  if (!game.id) return;
  byId("deal").textContent = `${dealName(game)} · ${rulesName(game)}`;
  document.title = `Canfield: ${dealName(game)}`;
  byId("moves").textContent = `${game.moves}`;
  byId("score").textContent = `${game.board.score}`;
  setAvailable(byId("undo"), game.canUndo);
  setAvailable(byId("redo"), game.canRedo);

  const start = Date.now() - 1000 * game.seconds;
  const tick = () => {
    byId("time").textContent = clockTime((Date.now() - start) / 1000);
  };
  clearInterval(ticker);
  byId("time").textContent = clockTime(game.seconds);
  if (game.moves && !game.won) ticker = setInterval(tick, 250);
}

/**
 * @param {Game} game
 * @param {Session} session
 */
export function showRanking(game, session) {
  const ranking = byId("ranking");
  const usual = game.id && (game.unranked ? "Unranked" : "Ranked");
  ranking.textContent = session.isSignedOut ? "Signed out" : usual;
  ranking.title = rankingInWords(game, session);
  ranking.classList.toggle("off", ranking.textContent !== "Ranked");
}

/**
 * @param {Game} game
 * @param {Session} session
 */
export function rankingInWords(game, { name, isSignedOut }) {
  if (game.unranked) return RANKINGS[game.unranked];
  if (name) return "Ranked: a win counts on the leaderboards";
  return `${isSignedOut ? "You are signed out. Sign in" : "Sign up"} to put a win on the leaderboards`;
}

/**
 * Show a message, which screen readers also read. Its button dismisses it, or cancels its work.
 * @param {string} words
 * @param {() => void} [cancel]
 */
export function say(words, cancel) {
  byId("message").textContent = sentence(words);
  const button = byId("dismiss");
  button.hidden = !words;
  button.textContent = cancel ? "Cancel" : "×";
  button.ariaLabel = cancel ? null : "Dismiss";
  button.onclick = () => {
    say("");
    cancel?.();
  };
}

/**
 * Tell screen readers what others can see.
 * @param {string[]} parts
 */
export function announce(...parts) {
  byId("announcer").textContent = parts.map(sentence).join(" ");
}
