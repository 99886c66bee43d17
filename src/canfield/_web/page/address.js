// The address of a deal, both ways.

const RULE_FIELDS = ["passes", "runs", "take_back", "base_cards", "spaces"];
const DEAL_FIELDS = ["number", "seed", "scheme", "position", "difficulty"];
const FIELDS = ["rules", "draw", ...RULE_FIELDS, ...DEAL_FIELDS];

/** @param {Summary} game */
export function addressOf(game) {
  const query = new URLSearchParams({ rules: game.rules, draw: `${game.draw}` });
  for (const [name, value] of Object.entries(game.changes))
    query.set(name, `${value ?? "unlimited"}`);
  if (game.scheme !== "canfield") query.set("scheme", game.scheme);
  if (game.position) query.set("position", game.position);
  if (game.number) return `/deal/${game.number}?${query}`;
  if (game.seed !== null) return `/seed/${game.seed}?${query}`;
  return game.position ? `/?${query}` : "/";
}

/** Other sites add fields of their own to a link, so those are passed over, and mostly not in silence. */
export function unknownInAddress() {
  const names = [...new URLSearchParams(location.search).keys()];
  return names.find((name) => !FIELDS.includes(name) && !/^utm_|clid$/.test(name));
}

/** @returns {Wish | null} The deal that the page's address names. */
export function wishInAddress() {
  const [, kind, value] = location.pathname.split("/");
  const given = [...new URLSearchParams(location.search)].filter(([name]) => FIELDS.includes(name));
  const query = Object.fromEntries(given);
  if (kind === "deal") return { ...query, number: value };
  if (kind === "seed") return { ...query, seed: value };
  return given.length ? query : null;
}
