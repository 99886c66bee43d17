// The address of a deal, both ways.

/** @param {Summary} game */
export function addressOf(game) {
  const query = new URLSearchParams({ rules: game.rules, draw: `${game.draw}` });
  if (game.scheme !== "canfield") query.set("scheme", game.scheme);
  if (game.number) return `/deal/${game.number}?${query}`;
  return game.seed === null ? "/" : `/seed/${game.seed}?${query}`;
}

/** @returns {Wish | null} The deal that the page's address names. */
export function wishInAddress() {
  const [, kind, value] = location.pathname.split("/");
  const query = Object.fromEntries(new URLSearchParams(location.search));
  if (kind === "deal") return { ...query, number: value };
  if (kind === "seed") return { ...query, seed: value };
  return "rules" in query || "draw" in query ? query : null;
}
