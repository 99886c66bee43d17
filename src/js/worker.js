// The same calls, off the main thread.
//
// A search is cancelled by ending its worker. Signalling it would need shared memory, which a page
// gets only with special headers.

import { CanfieldError, checkOptions, refuse } from "./input.js";
import { compiled, startThread } from "./platform.js";

export { CanfieldError };

/**
 * @import { Thread } from "./platform.js"
 * @import { Options } from "./types/worker.js"
 */

const DEEPEST = 3; // the arguments, a position, its columns and a column

/** @type {typeof import("./types/worker.js").load} */
export async function load() {
  const queue = new Queue(await compiled());
  await queue.call("deal", [0]); // so that a worker that can't start fails here
  return {
    deal: (seed, options) => queue.call("deal", [seed], options),
    winnableDeal: (number, options) => queue.call("winnableDeal", [number], options),
    legalMoves: (position, options) => queue.call("legalMoves", [position], options),
    play: (position, move, options) => queue.call("play", [position, move], options),
    solve: (position, options) => queue.call("solve", [position], options),
    hint: (position, options) => queue.call("hint", [position], options),
    fairHint: (position, options) => queue.call("fairHint", [position], options),
    close: () => queue.close(),
  };
}

/**
 * @typedef {object} Call
 * @property {{ name: string, given: unknown }} message
 * @property {(value: any) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

class Queue {
  /** @type {Call[]} The first is the one that runs. */
  #calls = [];
  /** @type {Promise<Thread> | null} */
  #thread = null;
  #core;

  /** @param {WebAssembly.Module} core */
  constructor(core) {
    this.#core = core;
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async call(name, values, options = {}) {
    checkOptions(options, "signal");
    const { signal, ...others } = options;
    if (signal != null && typeof signal.throwIfAborted !== "function") {
      refuse("signal must be an AbortSignal");
    }
    signal?.throwIfAborted();
    const message = { name, given: copied([...values, others], 0) };
    const listening = new AbortController();
    return new Promise((resolve, reject) => {
      const call = { message, resolve, reject };
      signal?.addEventListener("abort", () => this.#drop(call, signal.reason), listening);
      if (this.#calls.push(call) === 1) this.#runNext();
    }).finally(() => listening.abort());
  }

  close() {
    const reason = new DOMException("the worker was closed", "AbortError");
    for (const call of this.#calls.splice(0)) call.reject(reason);
    this.#endThread();
  }

  /**
   * @param {Call} call
   * @param {unknown} reason
   */
  #drop(call, reason) {
    const place = this.#calls.indexOf(call);
    if (place < 0) return;
    this.#calls.splice(place, 1);
    call.reject(reason);
    if (place > 0) return;
    this.#endThread();
    this.#runNext();
  }

  #runNext() {
    const [call] = this.#calls;
    if (call) this.#thread ??= this.#start();
    this.#thread?.then(
      (thread) => {
        if (call !== this.#calls[0]) return;
        if (!call) return thread.unref?.();
        thread.ref?.();
        thread.postMessage(call.message);
      },
      (error) => this.#drop(call, error),
    );
  }

  #start() {
    const starting = startThread(
      (answer) => this.#thread === starting && this.#answer(answer),
      (error) => this.#thread === starting && this.#fail(error),
    );
    // Messages keep their order, so no call comes before this one.
    starting.then((thread) => thread.postMessage(this.#core), ignore);
    return starting;
  }

  /** @param {{ value?: unknown, error?: Error, code?: CanfieldError["code"] }} answer */
  #answer({ value, error, code }) {
    if (error && !code) return this.#fail(error);
    const call = this.#calls.shift();
    if (error && code) call?.reject(new CanfieldError(code, error.message));
    else call?.resolve(value);
    this.#runNext();
  }

  /** @param {Error} error */
  #fail(error) {
    this.#endThread();
    this.#drop(this.#calls[0], error);
  }

  #endThread() {
    this.#thread?.then((thread) => thread.terminate(), ignore);
    this.#thread = null;
  }
}

function ignore() {}

/**
 * The caller may change a value while its call waits. And no proxy can be sent to a worker, such as
 * those in which frameworks keep their state.
 * @param {unknown} value
 * @param {number} depth
 * @returns {unknown}
 */
function copied(value, depth) {
  if (Object(value) !== value) return typeof value === "symbol" ? value.toString() : value;
  if (depth > DEEPEST) return {};
  if (Array.isArray(value)) return Array.from(value, (each) => copied(each, depth + 1));
  const entries = Object.entries(Object(value));
  return Object.fromEntries(entries.map(([key, each]) => [key, copied(each, depth + 1)]));
}
