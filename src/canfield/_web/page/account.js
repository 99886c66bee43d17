// The forms for signing up, in and out, changing the password and deleting the account.

import { ask, hasStatus, UNANSWERED } from "./api.js";
import { byId, typed } from "./dom.js";
import { counted } from "./words.js";

/** @import { Session } from "./session.js" */
/** @import { Sheet } from "./sheet.js" */

/**
 * @param {Session} session
 * @param {Sheet} sheet
 */
export function listenToAccountForms(session, sheet) {
  /**
   * @param {string} id
   * @param {(fields: Record<string, unknown>, action: string) => Promise<void>} send
   */
  function onSubmit(id, send) {
    const form = typed(id, HTMLFormElement);
    // The next person at this screen must find no password in it.
    sheet.dialog.addEventListener("close", () => form.reset());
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
    const { name, unranked } = await ask(`/${action}`, fields);
    session.become(name);
    byId("player").focus();
    if (unranked)
      sheet.tell(
        `${counted(unranked, "guest game")} came over unranked, as your account has played the same cards; its own games are as they were`,
      );
  });
  onSubmit("password-form", async (fields) => {
    const { name } = session;
    typed("password-form", HTMLFormElement).reset();
    const isChanged = await ask("/change-password", fields).catch((error) => {
      if (!hasStatus(error, UNANSWERED)) throw error;
      // A change ends this session too, and the new one came with the answer that was lost.
      return ask("/sign-in", { name, password: fields.newPassword }).catch(() => null);
    });
    sheet.tell(
      isChanged
        ? "your password is changed, and you are signed out everywhere else"
        : "no answer came, so your password may have changed; if you are signed out, use the new one",
    );
  });
  onSubmit("delete-form", async (fields) => {
    await ask("/delete-account", fields);
    session.leave({ isDeleted: true });
  });
  byId("sign-out").onclick = () =>
    sheet.submit(async () => {
      await ask("/sign-out", {});
      session.leave();
    });
}

/** @param {Session} session */
export function showAccount({ name, isSignedOut }) {
  byId("account-form").hidden = Boolean(name);
  byId("account").hidden = byId("account-changes").hidden = !name;
  byId("player").textContent = name;
  byId("as-guest").hidden = !isSignedOut;
  byId("account-words").textContent = isSignedOut
    ? "You are signed out. If you still have the account, sign in to go on with its games."
    : "Sign in if you have an account, or sign up to make one. It keeps your games and statistics, and enters your wins, those so far included, on the leaderboards.";
}
