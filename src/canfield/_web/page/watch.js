// The dialog in which a line of play is watched.

import { byId, typed } from "./dom.js";
import { Replay } from "./replay.js";

const dialog = typed("replay-dialog", HTMLDialogElement);
const replay = new Replay(byId("replay"), dialog);
dialog.onclose = () => replay.pause();

/**
 * @param {string} title
 * @param {string} words
 * @param {Line} line
 */
export function watch(title, words, line) {
  byId("replay-title").textContent = title;
  byId("replay-words").textContent = words;
  dialog.showModal();
  replay.load(line);
}
