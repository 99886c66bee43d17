// A dialog that talks to the server, with a notice for what goes wrong.

import { connection, hasStatus, reasonFor, UNANSWERED } from "./api.js";
import { byId, typed } from "./dom.js";
import { sentence } from "./words.js";

export class Sheet {
  #notice;
  #isSubmitting = false;

  /** @param {string} name which begins the ids of the dialog and of its notice */
  constructor(name) {
    this.dialog = typed(`${name}-dialog`, HTMLDialogElement);
    this.#notice = byId(`${name}-message`);
    // The second half of a double click would press whatever has taken the button's place.
    const ignoreRepeat = (/** @type {MouseEvent} */ event) => {
      if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    this.dialog.addEventListener("click", ignoreRepeat, { capture: true });
  }

  /** @param {HTMLElement} [focused] */
  open(focused) {
    this.tell("");
    this.dialog.showModal();
    focused?.focus({ preventScroll: true });
    this.dialog.scrollTop = 0;
  }

  /** @param {string} words */
  tell(words) {
    this.#notice.textContent = sentence(words);
    if (words) this.#notice.scrollIntoView({ block: "nearest" });
  }

  /** @param {() => Promise<unknown>} work */
  async attempt(work) {
    await work().catch((error) => {
      this.tell(reasonFor(error));
      if (hasStatus(error, UNANSWERED))
        connection.addEventListener("back", () => this.tell("the server is back; try again"), {
          once: true,
        });
    });
  }

  /**
   * Attempt it, unless the last submission is still under way.
   * @param {() => Promise<unknown>} work
   */
  async submit(work) {
    if (this.#isSubmitting) return;
    this.#isSubmitting = true;
    this.tell("");
    await this.attempt(work).finally(() => {
      this.#isSubmitting = false;
    });
  }
}
