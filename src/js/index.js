import { callsOf } from "./calls.js";
import { compiled } from "./platform.js";

export { CanfieldError } from "./input.js";

/** @type {typeof import("./types/index.js").load} */
export async function load() {
  return callsOf(await compiled());
}
