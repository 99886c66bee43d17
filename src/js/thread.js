// What runs in the worker. The first message is the compiled core, and each other a request.

import { answer } from "./answers.js";
import { Core } from "./core.js";

/** @type {Promise<Core> | undefined} */
let loading;

/** @param {any} port */
function serve(port) {
  port.onmessage = async (/** @type {MessageEvent} */ { data }) => {
    if (!loading) {
      loading = Core.start(data);
      return;
    }
    try {
      port.postMessage({ value: answer(await loading, data) });
    } catch (error) {
      port.postMessage({ error, code: Object(error).code }); // an error's own fields aren't sent
    }
  };
}

const ofNode = "node:worker_threads";
if ("postMessage" in globalThis) serve(globalThis);
else import(/* @vite-ignore */ /* webpackIgnore: true */ ofNode).then((it) => serve(it.parentPort));
