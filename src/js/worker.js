// The same calls, off the main thread.
//
// A search is cancelled by ending its worker. Signalling it would need shared memory, which a page
// gets only with special headers.

import { callsThrough } from "./calls.js";
import { CanfieldError, checkOptions, refuse } from "./input.js";
import { compiled, startThread } from "./platform.js";

export { CanfieldError };

/**
 * @import { Request } from "./calls.js"
 * @import { Thread } from "./platform.js"
 */

/** @type {typeof import("./types/worker.js").load} */
export async function load() {
  const queue = new Queue(await compiled());
  const calls = callsThrough(async (ask, options = {}) => {
    checkOptions(options, "signal");
    const { signal, ...others } = options;
    if (signal != null && typeof signal.throwIfAborted !== "function") {
      refuse("signal must be an AbortSignal");
    }
    return queue.add(ask(others), signal);
  });
  await calls.deal(0); // so that a worker that can't start fails here
  return { ...calls, close: () => queue.close() };
}

/**
 * @typedef {object} Call
 * @property {Request} request
 * @property {AbortSignal} [signal]
 * @property {(value: unknown) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

class Queue {
  /** @type {Set<Call>} In their order, with the one that runs. */
  #calls = new Set();
  /** @type {Call | undefined} */
  #running;
  /** @type {Promise<Thread> | undefined} */
  #thread;
  #core;

  /** @param {WebAssembly.Module} core */
  constructor(core) {
    this.#core = core;
  }

  /**
   * @param {Request} request
   * @param {AbortSignal} [signal]
   */
  add(request, signal) {
    signal?.throwIfAborted();
    const listening = new AbortController();
    return new Promise((resolve, reject) => {
      const call = { request, signal, resolve, reject };
      const abort = () => this.#drop(call, signal?.reason);
      signal?.addEventListener("abort", abort, { signal: listening.signal });
      this.#calls.add(call);
      this.#goOn();
    }).finally(() => listening.abort());
  }

  close() {
    this.#failAll(new DOMException("the worker was closed", "AbortError"));
  }

  async #goOn() {
    if (this.#calls.size) this.#thread ??= this.#start();
    const starting = this.#thread;
    const thread = await starting?.catch((error) => this.#failAll(error));
    if (!thread || starting !== this.#thread || this.#running) return;
    for (const call of this.#calls) {
      if (call.signal?.aborted) continue; // its listener is about to drop it
      this.#running = call;
      thread.ref?.();
      return thread.postMessage(call.request);
    }
    thread.unref?.();
  }

  #start() {
    /** @type {Promise<Thread>} */
    const starting = startThread(
      (answer) => this.#thread === starting && this.#finish(answer),
      (error) => this.#thread === starting && this.#failAll(error),
    ).then((thread) => {
      thread.postMessage(this.#core);
      return thread;
    });
    return starting;
  }

  /** @param {{ value?: unknown, error?: Error, code?: CanfieldError["code"] }} answer */
  #finish({ value, error, code }) {
    const call = this.#running;
    if (!call) return;
    if (error && !code) return this.#drop(call, error); // a crash, after which the worker is unfit
    this.#running = undefined;
    this.#calls.delete(call);
    if (error && code) call.reject(new CanfieldError(code, error.message));
    else call.resolve(value);
    this.#goOn();
  }

  /**
   * @param {Call} call
   * @param {unknown} reason
   */
  #drop(call, reason) {
    if (call === this.#running) this.#endThread();
    this.#calls.delete(call);
    call.reject(reason);
    this.#goOn();
  }

  /** @param {unknown} reason */
  #failAll(reason) {
    for (const call of this.#calls) call.reject(reason);
    this.#calls.clear();
    this.#endThread();
  }

  #endThread() {
    this.#thread?.then(
      (thread) => thread.terminate(),
      () => {},
    );
    this.#thread = this.#running = undefined;
  }
}
