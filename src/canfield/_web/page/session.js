// Who is signed in. That can change in another tab, or end with time.

import { ask } from "./api.js";

// Other tabs hear when this changes, and a later visit can tell that a session has run out.
const REMEMBERED = "signed-in";

/** Its events are "signed-in" and "signed-out". */
export class Session extends EventTarget {
  /** @type {string | null} */
  name = localStorage.getItem(REMEMBERED);
  /** Whether this page has had an account and lost it, unlike that of a guest. */
  isSignedOut = false;

  constructor() {
    super();
    addEventListener("storage", ({ key }) => key === REMEMBERED && this.check());
    addEventListener("focus", () => this.check());
  }

  /** Without an answer, nothing is known to have changed. */
  async check() {
    const before = this.name;
    const me = await ask("/me").catch(() => null);
    if (me && this.name === before) this.become(me.name);
  }

  /** @param {string | null} name */
  become(name) {
    if (name === this.name) return;
    this.name = name;
    this.isSignedOut = !name;
    if (name) localStorage.setItem(REMEMBERED, name);
    else localStorage.removeItem(REMEMBERED);
    this.dispatchEvent(new Event(name ? "signed-in" : "signed-out"));
  }

  /** Start afresh as a guest, once the server has ended the session. */
  leave() {
    localStorage.removeItem(REMEMBERED);
    history.replaceState(null, "", "/");
    location.reload();
  }
}
