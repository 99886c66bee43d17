// What surrounds the cards: the title, the clock, the counts and the messages.

import { byId, setAvailable } from "./dom.js";
import { capitalised, clockTime, rulesName, sentence } from "./words.js";

const RANKINGS = {
  solver: "Unranked: the solver helped",
  repeat: "Unranked: you have seen these cards",
};

let ticker = 0;

/** @param {Game} game */
export function dealName(game) {
  if (game.number) return `Deal ${game.number.toLocaleString("en")}`;
  if (game.difficulty) return `${capitalised(game.difficulty)} deal`;
  if (game.seed === null || game.seed.length > 10) return "Shuffled deal";
  return `Seed ${game.seed} (${game.scheme} scheme)`;
}

/** @param {Game} game */
export function showStatus(game) {
  byId("deal").textContent = `${dealName(game)} · ${rulesName(game)}`;
  document.title = `Canfield: ${dealName(game)}`;
  byId("moves").textContent = `${game.moves}`;
  byId("score").textContent = `${game.board.score}`;
  setAvailable(byId("undo"), game.canUndo);
  setAvailable(byId("redo"), game.canRedo);
  showRanking(game);

  const start = Date.now() - 1000 * game.seconds;
  const tick = () => {
    byId("time").textContent = clockTime((Date.now() - start) / 1000);
  };
  clearInterval(ticker);
  byId("time").textContent = clockTime(game.seconds);
  if (game.moves && !game.won) ticker = setInterval(tick, 250);
}

/** @param {Game} game */
export function showRanking(game) {
  const ranking = byId("ranking");
  ranking.textContent = game.unranked ? "Unranked" : "Ranked";
  ranking.title = rankingInWords(game);
  ranking.classList.toggle("off", Boolean(game.unranked));
}

/** @param {Game} game */
export function rankingInWords(game) {
  return game.unranked ? RANKINGS[game.unranked] : "Ranked: a win counts on the leaderboards";
}

/**
 * Show a message, which screen readers also read.
 * @param {string} words
 */
export function say(words) {
  byId("message").textContent = sentence(words);
}

/**
 * Tell screen readers what others can see.
 * @param {string[]} parts
 */
export function announce(...parts) {
  byId("announcer").textContent = parts.map(sentence).join(" ");
}
