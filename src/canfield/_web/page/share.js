// The dialog with a deal's address, or with the reason that it has none yet.

import { addressOf } from "./address.js";
import { byId, typed } from "./dom.js";
import { Sheet } from "./sheet.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function listenToShare(table) {
  const sheet = new Sheet("share");
  const link = typed("share-link", HTMLInputElement);
  byId("share").onclick = () => {
    const address = addressOf(table.game);
    link.value = location.origin + address;
    byId("share-secret").hidden = address !== "/";
    byId("share-fields").hidden = address === "/";
    sheet.open(byId("share-copy"));
  };
  byId("share-copy").onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      sheet.tell("the link is copied");
    } catch {
      // A page that is served in clear has no clipboard.
      sheet.tell("the link is selected, for you to copy");
    }
  };
}
