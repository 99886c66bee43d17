// The page that `canfield solve --html` writes.

import { byId } from "./dom.js";
import { Replay } from "./replay.js";

new Replay(byId("replay"), document.body).load(JSON.parse(byId("line").textContent ?? ""));
