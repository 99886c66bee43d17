// Who is signed in. That can change in another tab, or end with time.

import { ask } from "./api.js";

// The name outlasts the session, so that a page can tell that one has ended. Other tabs hear when
// the browser's copy changes. A tab's own copy is for when another tab signs out.
const REMEMBERED = "signed-in";
const DELETED = ""; // which is no account's name
const FAREWELL = "farewell";

/** Its events are "signed-in", "signed-out", and "guest" when a player who was signed out goes on. */
export class Session extends EventTarget {
  /** @type {string | null} */
  name = sessionStorage.getItem(REMEMBERED) || localStorage.getItem(REMEMBERED) || null;
  /** Whether this page has had an account and lost it, unlike that of a guest. */
  isSignedOut = false;
  /** What there is to say of an account that this tab has just left. */
  farewell = sessionStorage.getItem(FAREWELL);

  constructor() {
    super();
    sessionStorage.removeItem(FAREWELL);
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
    if (name) {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(REMEMBERED, name);
    } else if (this.name || this.isSignedOut) {
      if (localStorage.getItem(REMEMBERED) === DELETED) return this.leave({ isDeleted: true });
      if (this.name) sessionStorage.setItem(REMEMBERED, this.name);
    }
    if (name === this.name) return;
    this.name = name;
    this.isSignedOut = !name;
    this.dispatchEvent(new Event(name ? "signed-in" : "signed-out"));
  }

  goOnAsGuest() {
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(REMEMBERED);
    this.isSignedOut = false;
    this.dispatchEvent(new Event("guest"));
  }

  /** Start afresh as a guest, once the server has ended the session. */
  leave({ isDeleted = false } = {}) {
    [this.name, this.isSignedOut] = [null, false];
    sessionStorage.removeItem(REMEMBERED);
    if (isDeleted) {
      localStorage.setItem(REMEMBERED, DELETED);
      sessionStorage.setItem(FAREWELL, "your account has been deleted, with all its games");
    } else localStorage.removeItem(REMEMBERED);
    history.replaceState(null, "", "/");
    location.reload();
  }
}
