// The package's calls. Each checks its arguments and makes a request of plain values, which can be
// answered here or sent to a worker.

import {
  checkOptions,
  limitsOf,
  positionText,
  rulesText,
  seedText,
  textOf,
  wholeNumber,
  wordsText,
} from "./input.js";

/** @import { Options } from "./types/index.js" */

const LAST_NUMBER = 1e7;

/**
 * @typedef {object} Request
 * @property {string} name That of a function in canfield.h.
 * @property {string} rules
 * @property {ReturnType<typeof limitsOf>} limits
 * @property {string} scheme
 * @property {ReturnType<typeof positionText>} [position]
 * @property {string} [text] The seed or the moves.
 * @property {number} [number]
 */

/** @typedef {(options?: Options) => Request} Asking */

/**
 * `send` is given the options, and a way to make the request from them.
 * @param {(ask: Asking, options: any) => any} send
 */
export function callsThrough(send) {
  /**
   * @param {string} name
   * @param {() => Partial<Request>} subject
   * @param {unknown} given
   */
  function call(name, subject, given) {
    /** @type {Asking} */
    const ask = (options = {}) => {
      checkOptions(options);
      const [rules, limits] = [rulesText(options.rules), limitsOf(options)];
      const scheme = textOf(options.scheme ?? "canfield", "scheme");
      return { name, rules, limits, scheme, ...subject() };
    };
    return send(ask, given);
  }

  const about =
    (/** @type {string} */ name) =>
    (/** @type {any[]} */ ...[position, options]) =>
      call(name, () => ({ position: positionText(position) }), options);

  /** @type {Record<keyof import("./types/index.js").Canfield, (...given: any[]) => any>} */
  const calls = {
    deal: (seed, options) => call("deal", () => ({ text: seedText(seed) }), options),
    winnableDeal: (given, options) => {
      const subject = () => ({ number: wholeNumber(given, "a deal's number", 1, LAST_NUMBER) });
      return call("winnable_deal", subject, options);
    },
    play: (position, move, options) => {
      const text = () => wordsText([move].flat(), "the moves");
      return call("play", () => ({ position: positionText(position), text: text() }), options);
    },
    legalMoves: about("legal_moves"),
    solve: about("solve"),
    hint: about("hint"),
    fairHint: about("fair_hint"),
  };
  return calls;
}
