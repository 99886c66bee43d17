import { answer } from "./answers.js";
import { callsThrough } from "./calls.js";
import { Core } from "./core.js";
import { compiled } from "./platform.js";

export { CanfieldError } from "./input.js";

/** @type {typeof import("./types/index.js").load} */
export async function load() {
  const core = await Core.start(await compiled());
  return callsThrough((ask, options) => answer(core, ask(options)));
}
