// From a caller's values to the text that the core reads. The core says what is wrong with that.

/** @import { ErrorCode, GivenPosition, Options } from "./types/index.js" */

const OPTIONS = ["rules", "scheme", "maxNodes", "timeout", "memory"];
const FIELDS = ["base", "foundations", "reserve", "columns", "waste", "stock", "redeals"];
const SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤";
const SUIT_SYMBOL = /([♣♦♥♠♧♢♡♤])\ufe0f?/g;

export class CanfieldError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "CanfieldError";
    this.code = code;
  }
}

/**
 * @param {string} fault
 * @returns {never}
 */
export function refuse(fault) {
  throw new CanfieldError("bad-input", fault);
}

/** @param {unknown} value */
function shown(value) {
  if (Array.isArray(value)) return "a list";
  if (isPlainObject(value)) return "an object";
  if (Object(value) === value) return `an instance of ${Object(value).constructor?.name}`;
  return typeof value === "string" ? `'${value.slice(0, 40)}'` : String(value);
}

/**
 * Any other, such as a promise, would have fields that go unseen, or none at all.
 * @param {unknown} value
 */
function isPlainObject(value) {
  const prototype = Object(value) === value && Object.getPrototypeOf(value);
  return prototype === null || (prototype !== false && Object.getPrototypeOf(prototype) === null);
}

/**
 * A mistyped name would otherwise be passed over without a word.
 * @param {unknown} record
 * @param {string} what
 * @param {string[]} names
 */
function checkNames(record, what, names) {
  if (!isPlainObject(record)) refuse(`${what} must be a plain object, not ${shown(record)}`);
  const other = Object.keys(Object(record)).find((name) => !names.includes(name));
  if (other !== undefined) refuse(`${what} can't have ${shown(other)}; use ${names.join(", ")}`);
}

/**
 * @param {Options} options
 * @param {string[]} more
 */
export function checkOptions(options, ...more) {
  checkNames(options, "the options", [...OPTIONS, ...more]);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function textOf(value, name) {
  return typeof value === "string" ? value : refuse(`${name} must be text, not ${shown(value)}`);
}

/** @param {Options["rules"]} rules */
export function rulesText(rules = "canfield") {
  if (typeof rules === "string") return rules;
  if (!isPlainObject(rules)) refuse(`rules must be a name or the fields, not ${shown(rules)}`);
  const changes = Object.entries(rules)
    .filter(([, value]) => value !== undefined)
    .map((change) =>
      change.map((part) => wordOf(part === null || part === Infinity ? "none" : part)).join("="),
    );
  return `canfield with ${changes.join(" ")}`;
}

/** @param {unknown} value */
function wordOf(value) {
  return (Object(value) === value ? shown(value) : String(value)).replace(/[\s,=]/g, "_");
}

/** @param {unknown} seed */
export function seedText(seed) {
  if (typeof seed === "string") return seed.trim();
  if (typeof seed === "bigint" || Number.isSafeInteger(seed)) return `${seed}`;
  const advice = Number.isInteger(seed) ? ", which is rounded; give it as a bigint or text" : "";
  return refuse(`a seed must be a whole number or text, not ${shown(seed)}${advice}`);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} least
 * @param {number} most
 */
export function wholeNumber(value, name, least, most) {
  const isWhole = Number.isInteger(value) || typeof value === "bigint";
  if (isWhole && Number(value) >= least && Number(value) <= most) return Number(value);
  const range = `${least.toLocaleString("en")} to ${most.toLocaleString("en")}`;
  return refuse(`${name} must be a whole number from ${range}, not ${shown(value)}`);
}

/**
 * In the order of `canfield_set_limits`, for which 0 is the default.
 * @param {Options} options
 * @returns {[bigint, number, bigint]}
 */
export function limitsOf({ maxNodes, timeout, memory }) {
  if (timeout != null && !(typeof timeout === "number" && timeout > 0)) {
    refuse(`timeout must be a positive number of seconds, not ${shown(timeout)}`);
  }
  const count = (/** @type {unknown} */ value, /** @type {string} */ name) => {
    if (value == null) return 0n;
    const most = Number.MAX_SAFE_INTEGER;
    return BigInt(wholeNumber(value === Infinity ? most : value, name, 1, most));
  };
  return [count(maxNodes, "maxNodes"), timeout ?? 0, count(memory, "memory")];
}

/**
 * Cards or moves, with spaces between them.
 * @param {unknown} list
 * @param {string} name
 */
export function wordsText(list, name) {
  if (!Array.isArray(list)) refuse(`${name}: expected a list, not ${shown(list)}`);
  let text = "";
  for (const word of list) {
    if (typeof word !== "string" || !word.trim()) refuse(`${name}: ${shown(word)} has no meaning`);
    text += `${word} `;
  }
  return text.replace(SUIT_SYMBOL, (_, suit) => "CDHS"[SUIT_SYMBOLS.indexOf(suit) % 4]);
}

/**
 * In the order of `canfield_position`.
 * @param {GivenPosition} position
 */
export function positionText(position) {
  checkNames(position, "a position", FIELDS);
  const { base, foundations, reserve, columns, waste = [], stock, redeals = 0 } = position;
  if (!Array.isArray(columns) || columns.length !== 4) refuse("columns: expected 4 lists of cards");
  const piles = [
    wordsText(foundations, "foundations"),
    wordsText(reserve, "reserve"),
    ...Array.from(columns, (column, index) => wordsText(column, `column ${index + 1}`)),
    wordsText(waste, "waste"),
    wordsText(stock, "stock"),
  ];
  return {
    base: textOf(base ?? "", "base"),
    piles,
    redeals: wholeNumber(redeals, "redeals", 0, 1e9),
  };
}
