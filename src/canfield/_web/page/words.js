// Cards, piles and times in words.

export const SUITS = "CDHS";

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

/** @param {string} card */
export function cardName(card) {
  return `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}`;
}

/** @param {string} pile "stock", "waste", "reserve", a suit or a column's number */
export function pileName(pile) {
  if (pile.length > 1) return pile;
  return SUITS.includes(pile) ? `${SUIT_NAMES[SUITS.indexOf(pile)]} foundation` : `column ${pile}`;
}

/**
 * What a screen reader says of a pile.
 * @param {string} pile
 * @param {string[]} cards
 * @param {Board} board
 */
export function pileLabel(pile, cards, board) {
  return capitalised(`${pileName(pile)}: ${contents(pile, cards.map(cardName), board)}`);
}

/**
 * @param {string} pile
 * @param {string[]} names
 * @param {Board} board
 */
function contents(pile, names, board) {
  if (pile === "stock") {
    const size = !board.stock && canRedeal(board) ? "0, redeal" : counted(board.stock, "card");
    return board.redealsLeft === null
      ? size
      : `${size}, ${counted(board.redealsLeft, "redeal")} left`;
  }
  if (SUITS.includes(pile))
    return names.at(-1) ?? `empty, needs the ${cardName(board.base + pile)}`;
  if (!names.length) return "empty";
  if (pile === "reserve") return `${counted(board.reserve, "card")}, ${names[0]}`;
  const showing = names
    .slice(pile === "waste" ? -board.draw : 0)
    .reverse()
    .join(", on ");
  return pile === "waste" ? `${counted(names.length, "card")}, ${showing}` : showing;
}

/** @param {Board} board */
export function canRedeal(board) {
  return board.waste.length > 0 && board.redealsLeft !== 0;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  return text && `${capitalised(text)}.`;
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (/** @type {number} */ part) => `${part}`.padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}

/** @param {string} preset */
export function presetName(preset) {
  return preset === "pysol" ? "PySol" : capitalised(preset);
}

/** @param {Pick<Summary, "rules" | "draw" | "changes">} game */
export function rulesName({ rules, draw, changes }) {
  const changed = Object.keys(changes).length ? " with changes" : "";
  return `${presetName(rules)}${changed}, draw ${draw}`;
}

/** @param {Rules} rules */
export function rulesInWords({ passes, runs, take_back, base_cards, spaces }) {
  const moving = { any: "any part of a column", whole: "only a whole column" }[runs];
  return [
    `${moving ?? "a whole column or its top card"} may move`,
    passes ? `${passes} ${passes > 1 ? "passes" : "pass"} through the stock` : "unlimited redeals",
    take_back ? "cards may come back from the foundations" : "",
    base_cards === "free" ? "" : "cards of the base rank only go up",
    spaces === "waste" ? "only the waste fills a space" : "",
  ]
    .filter(Boolean)
    .map(sentence)
    .join(" ");
}
