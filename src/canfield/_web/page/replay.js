// A line of play, with controls to step through it.

import { BoardView, dataAt } from "./board.js";
import { html, setAvailable, svg } from "./dom.js";
import { sentence } from "./words.js";

const CARD_MILLISECONDS = 700;
const DRAW_MILLISECONDS = 280;
const ICONS = {
  First: "M6 5v14M18 5l-8 7 8 7",
  Previous: "M15 5l-8 7 8 7",
  Play: "M8 5v14l11-7Z",
  Pause: "M8 5v14M16 5v14",
  Next: "M9 5l8 7-8 7",
  Last: "M18 5v14M6 5l8 7-8 7",
};

export class Replay {
  /** @type {Line | null} */
  #line = null;
  #step = 0;
  #timer = 0;
  #view;
  #words = html("p", { role: "status" });
  #slider = html("input", { type: "range", min: 0, "aria-label": "Move" });
  #count = html("span", { class: "count" });
  #buttons = {
    first: this.#button("First", () => this.#stopAt(0)),
    previous: this.#button("Previous", () => this.#stopAt(this.#step - 1)),
    play: this.#button("Play", () => (this.#timer ? this.pause() : this.#play())),
    next: this.#button("Next", () => this.#stopAt(this.#step + 1)),
    last: this.#button("Last", () => this.#stopAt(this.#length)),
  };

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} keys where the arrow keys are listened for
   */
  constructor(root, keys) {
    const board = html("div", { class: "board", role: "group", "aria-label": "The cards" });
    const buttons = html("div", { class: "group" }, ...Object.values(this.#buttons));
    const progress = html("div", { class: "progress" }, this.#slider, this.#count);
    const message = html("div", { class: "message" }, this.#words);
    root.append(board, message, html("div", { class: "toolbar" }, buttons, progress));
    this.#view = new BoardView(board, false);
    board.onclick = (event) => this.#view.takesTap(dataAt(event).card) && this.pause();
    this.#slider.oninput = () => this.#stopAt(this.#slider.valueAsNumber);
    keys.addEventListener("keydown", (event) => {
      const { first, previous, next, last } = this.#buttons;
      const button = { Home: first, ArrowLeft: previous, ArrowRight: next, End: last }[event.key];
      if (!button || event.altKey || event.metaKey) return;
      event.preventDefault();
      button.click();
    });
  }

  /** @param {Line} line */
  load(line) {
    this.#line = line;
    this.#slider.max = `${line.steps.length}`;
    this.#view.deal(line.start);
    this.#stopAt(0);
    this.#buttons.play.focus();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    label(this.#buttons.play, "Play");
  }

  get #length() {
    return this.#line?.steps.length ?? 0;
  }

  #play() {
    const advance = () => {
      this.#show(this.#step + 1);
      const next = this.#line?.steps[this.#step];
      if (!next) return this.pause();
      const isQuiet = [next, this.#line?.steps[this.#step - 1]].every(
        (step) => !step?.move.includes("-"),
      );
      this.#timer = setTimeout(advance, isQuiet ? DRAW_MILLISECONDS : CARD_MILLISECONDS);
    };
    label(this.#buttons.play, "Pause");
    if (this.#step === this.#length) this.#step = -1;
    advance();
  }

  /** @param {number} step */
  #stopAt(step) {
    this.pause();
    this.#show(step);
  }

  /** @param {number} wanted */
  #show(wanted) {
    if (!this.#line) return;
    const step = Math.min(Math.max(wanted, 0), this.#length);
    const { board, words, move } = this.#line.steps[step - 1] ?? {
      board: this.#line.start,
      words: "the start",
      move: "",
    };
    this.#step = step;
    this.#view.show(board);
    this.#view.keepOpen("moved", move.slice(0, 2));
    this.#view.keepOpen("next", this.#line.steps[step]?.move.slice(0, 2) ?? null);
    this.#words.textContent = sentence(words);
    this.#slider.value = `${step}`;
    this.#count.textContent = `${step} of ${this.#length}`;
    const { first, previous, next, last } = this.#buttons;
    for (const button of [first, previous]) setAvailable(button, step > 0);
    for (const button of [next, last]) setAvailable(button, step < this.#length);
  }

  /**
   * @param {keyof typeof ICONS} name
   * @param {() => void} action
   */
  #button(name, action) {
    const button = html("button", { type: "button", class: "tool" });
    button.onclick = action;
    label(button, name);
    return button;
  }
}

/**
 * @param {HTMLElement} button
 * @param {keyof typeof ICONS} name
 */
function label(button, name) {
  const icon = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
  button.replaceChildren(icon, name);
}
