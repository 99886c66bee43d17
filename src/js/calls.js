// The package's calls, each made of one function of canfield.h.

import { Core } from "./core.js";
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

/** @import { Canfield, GivenPosition, Options } from "./types/index.js" */

const LAST_NUMBER = 1e7;

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<Canfield>}
 */
export async function callsOf(module) {
  const core = await Core.start(module);

  /** @param {Options} options */
  function obey(options = {}) {
    checkOptions(options);
    core.call("set_rules", rulesText(options.rules));
    core.call("set_limits", ...limitsOf(options));
  }

  /** @param {Options} [options] */
  function schemeOf(options) {
    return textOf(options?.scheme ?? "canfield", "scheme");
  }

  /**
   * @param {string} name
   * @param {GivenPosition} position
   * @param {Options | undefined} options
   * @param {number | string} last
   */
  function callAt(name, position, options, last = core.output) {
    obey(options);
    core.writePosition(positionText(position));
    core.call(name, core.position, last);
  }

  return {
    deal(seed, options) {
      obey(options);
      core.call("deal", schemeOf(options), seedText(seed), core.position);
      return core.readPosition();
    },

    winnableDeal(given, options) {
      obey(options);
      const number = wholeNumber(given, "a deal's number", 1, LAST_NUMBER);
      core.call("winnable_deal", schemeOf(options), BigInt(number), core.output, core.position);
      return { number, seed: core.readCount(core.output), position: core.readPosition() };
    },

    legalMoves(position, options) {
      callAt("legal_moves", position, options);
      return core.readMoves(core.output);
    },

    play(position, move, options) {
      callAt("play", position, options, wordsText([move].flat(), "the moves"));
      return core.readPosition();
    },

    solve(position, options) {
      callAt("solve", position, options);
      return core.readResult();
    },

    hint(position, options) {
      callAt("hint", position, options);
      const { verdict, moves, limit } = core.readResult();
      return { verdict, move: moves[0] ?? null, limit };
    },

    fairHint(position, options) {
      callAt("fair_hint", position, options);
      const { moves, limit } = core.readResult();
      return { move: moves[0] ?? null, line: moves, limit };
    },
  };
}
