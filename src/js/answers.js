// Answers a request by the function of canfield.h that it names.

/**
 * @param {import("./core.js").Core} core
 * @param {import("./calls.js").Request} request
 */
export function answer(core, { name, rules, limits, scheme, position, text = "", number = 0 }) {
  core.call("set_rules", rules);
  core.call("set_limits", ...limits);
  if (position) core.writePosition(position);

  if (name === "deal") {
    core.call(name, scheme, text, core.position);
    return core.readPosition();
  }
  if (name === "winnable_deal") {
    core.call(name, scheme, BigInt(number), core.output, core.position);
    return { number, seed: core.readCount(core.output), position: core.readPosition() };
  }
  if (name === "play") {
    core.call(name, core.position, text);
    return core.readPosition();
  }
  core.call(name, core.position, core.output);
  if (name === "legal_moves") return core.readMoves(core.output);
  const result = core.readResult();
  const { verdict, moves, limit } = result;
  if (name === "hint") return { verdict, move: moves[0] ?? null, limit };
  return name === "fair_hint" ? { move: moves[0] ?? null, line: moves, limit } : result;
}
