// The forms for signing up, in and out, changing the password and deleting the account.

import { ask, hasStatus } from "./api.js";
import { byId, typed } from "./dom.js";

/** @import { Session } from "./session.js" */
/** @import { Sheet } from "./sheet.js" */

/**
 * @param {Session} session
 * @param {Sheet} sheet
 */
export function listenToAccountForms(session, sheet) {
  /**
   * @param {string} id
   * @param {(fields: object, action: string) => Promise<void>} send
   */
  function onSubmit(id, send) {
    const form = typed(id, HTMLFormElement);
    form.onsubmit = (event) => {
      event.preventDefault();
      const action = event.submitter?.getAttribute("value") ?? "";
      sheet.submit(async () => {
        await send(Object.fromEntries(new FormData(form)), action).catch(async (error) => {
          await session.check();
          throw error;
        });
        form.reset();
        form.closest("details")?.removeAttribute("open");
      });
    };
  }

  onSubmit("account-form", async (fields, action) => {
    const { name } = await ask(`/${action}`, fields).catch((error) => signInInstead(fields, error));
    session.become(name);
    byId("player").focus();
  });
  onSubmit("password-form", async (fields) => {
    await ask("/change-password", fields);
    sheet.tell("your password is changed, and you are signed out everywhere else");
  });
  onSubmit("delete-form", async (fields) => {
    await ask("/delete-account", fields);
    session.leave();
  });
  byId("sign-out").onclick = () =>
    sheet.submit(async () => {
      await ask("/sign-out", {});
      session.leave();
    });
}

/**
 * A name that is taken may be the player's own, and then the password shows it.
 * @param {object} fields
 * @param {unknown} error
 */
async function signInInstead(fields, error) {
  const answer = hasStatus(error, 409) && (await ask("/sign-in", fields).catch(() => null));
  if (answer) return answer;
  throw error;
}

/** @param {Session} session */
export function showAccount({ name, isSignedOut }) {
  byId("account-form").hidden = Boolean(name);
  byId("account").hidden = byId("account-changes").hidden = !name;
  byId("player").textContent = name;
  byId("account-words").textContent = isSignedOut
    ? "You are signed out. Your games are kept: sign in to go on with them."
    : "An account keeps your games and statistics, and enters your wins, those so far included, on the leaderboards.";
  // Enter presses the first button.
  const [first, second] = (isSignedOut ? ["sign-in", "sign-up"] : ["sign-up", "sign-in"]).map(byId);
  first.classList.add("primary");
  second.classList.remove("primary");
  if (first.nextElementSibling !== second) first.after(second);
}
