// Connects the parts of the page.

import { addressOf } from "./address.js";
import { ask, connection, reasonFor } from "./api.js";
import { Dealer } from "./dealer.js";
import { byId, typed } from "./dom.js";
import { Games } from "./games.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { NewGame } from "./new-game.js";
import { listenToPointers } from "./pointer.js";
import { Records } from "./records.js";
import { Session } from "./session.js";
import { listenToShare } from "./share.js";
import { Solver } from "./solver.js";
import { rankingInWords, say } from "./status.js";
import { Table } from "./table.js";
import { clockTime, counted, rulesInWords, rulesName } from "./words.js";

/** @param {Table} table */
async function showWin({ game, view, session }) {
  view.celebrate();
  await session.check();
  byId("won-words").textContent = `${clockTime(game.seconds)} and ${counted(game.moves, "move")}`;
  const isLate = session.name && game.outcome === "lost";
  const late = isLate ? " Your statistics still have it as lost, as you began another first." : "";
  byId("won-ranking").textContent = `${rankingInWords(game, session)}.${late}`;
  const entry = session.isSignedOut ? "Sign in" : "Sign up";
  byId("won-records").textContent = game.unranked || session.name ? "Records" : entry;
  typed("won-link", HTMLAnchorElement).href = addressOf(game);
  typed("won-dialog", HTMLDialogElement).showModal();
  byId("won-new").focus();
}

/**
 * A game belongs to one player, so the table follows whoever the player is.
 * @param {Dealer} dealer
 * @param {Records} records
 */
function followSession(dealer, records) {
  const { table } = dealer;
  const { session } = table;
  const offerSigningIn = () => {
    say("you are signed out; you can sign in under Records");
    records.open();
  };
  if (session.isSignedOut) offerSigningIn();
  session.addEventListener("signed-out", offerSigningIn);
  session.addEventListener("signed-in", () => dealer.openAccount());
  byId("as-guest").onclick = () => {
    typed("records-dialog", HTMLDialogElement).close();
    session.goOnAsGuest();
    dealer.openAddress();
  };
  table.addEventListener("deal", async () => {
    // A player who knows that they are signed out, and deals, has chosen to be a guest.
    if (session.isSignedOut) session.goOnAsGuest();
    await session.check();
  });
  table.addEventListener("missing", async () => {
    await session.check();
    if (session.isSignedOut) offerSigningIn();
    else dealer.openAddress("");
  });
}

async function start() {
  /** @type {Me} */
  const me = await ask("/me");
  const session = new Session();
  const table = new Table(session);
  const hand = new Hand(table);
  const dealer = new Dealer(table);
  const newGame = new NewGame(dealer, me);
  const records = new Records(table, session);
  new Games(dealer);
  new Solver(table, hand);
  listenToShare(table);
  listenToPointers(hand);
  listenToKeys(hand);

  byId("undo").onclick = () => table.inTurn(() => table.step("undo"));
  byId("redo").onclick = () => table.inTurn(() => table.step("redo"));
  byId("help").onclick = () => {
    byId("help-rules").textContent =
      `${rulesName(table.game)}: ${rulesInWords({ ...me.presets[table.game.rules], ...table.game.changes })}`;
    typed("help-dialog", HTMLDialogElement).showModal();
  };
  table.addEventListener("win", () => showWin(table));
  const won = typed("won-dialog", HTMLDialogElement);
  for (const [id, part] of Object.entries({ "won-new": newGame, "won-records": records })) {
    byId(id).onclick = () => {
      won.close();
      part.open();
    };
  }
  session.become(me.name);
  followSession(dealer, records);
  // A fresh deal would look like the player's own game, with its moves gone.
  if (!session.isSignedOut) await dealer.openAddress();
  if (session.farewell) say(session.farewell);
}

start().catch((error) => {
  say(reasonFor(error));
  connection.addEventListener("back", () => location.reload());
});
