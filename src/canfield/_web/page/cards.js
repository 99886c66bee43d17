// The faces of the cards, on a grid of 100 by 140. They use no font, so they look alike everywhere.

import { courtFigure } from "./courts.js";
import { svg } from "./dom.js";

/** @type {Record<string, string>} Shapes of 20 by 20 around the origin. */
const PIPS = {
  C: "M-3.6 10Q-1 8-.9 3.6A4.8 4.8 0 1 1-3.6-2.2 4.8 4.8 0 1 1 3.6-2.2 4.8 4.8 0 1 1 .9 3.6Q1 8 3.6 10Z",
  D: "M0-10.5Q3.6-4.8 8.3 0 3.6 4.8 0 10.5-3.6 4.8-8.3 0-3.6-4.8 0-10.5Z",
  H: "M0 10C-3 5-9.7 1-9.7-4.3A5 5 0 0 1 0-5.8 5 5 0 0 1 9.7-4.3C9.7 1 3 5 0 10Z",
  S: "M0-10.3C3-5.5 9.2-2.6 9.2 2.2A4.4 4.4 0 0 1 .9 4.2Q1 8 3.6 10H-3.6Q-1 8-.9 4.2A4.4 4.4 0 0 1-9.2 2.2C-9.2-2.6-3-5.5 0-10.3Z",
};

/** @type {Record<string, string>} Strokes of 14 by 20. */
const RANKS = {
  A: "M-.5 20 7 0l7.5 20M2.4 14h9.2",
  2: "M1 5.5C1-1.8 13-1.8 13 5.5 13 11 2 13 1 20h12.5",
  3: "M1.5 0h11L6 8C16 7 15.5 20 6.8 20 4 20 1.8 18.8.8 16.8",
  4: "M10.5 20V0L0 14.5h14.5",
  5: "M12 0H3L2 9C7 5.5 13.3 8 13.3 13.6 13.3 21 3.5 22 .8 16.8",
  6: "M11 .4C4-1.3.8 5 .8 13.8a6.2 6.2 0 0 0 12.4 0 6.2 6.2 0 0 0-12.4 0",
  7: "M.8 0h12.4C9 6 6 12 5.3 20",
  8: "M7 9a5.2 4.5 0 0 1 0-9 5.2 4.5 0 0 1 0 9 6.2 5.5 0 0 0 0 11A6.2 5.5 0 0 0 7 9",
  9: "M3 19.6C10 21.3 13.2 15 13.2 6.2a6.2 6.2 0 0 0-12.4 0 6.2 6.2 0 0 0 12.4 0",
  T: "M-1.5 3 2 0v20M8.5 6a5.3 6 0 0 1 10.6 0v8a5.3 6 0 0 1-10.6 0Z",
  J: "M11.5 0v14.5a5.3 5.5 0 0 1-10.6 0",
  Q: "M0 7.5a7.2 7.5 0 0 1 14.4 0v5a7.2 7.5 0 0 1-14.4 0ZM8.5 14.5l7 7",
  K: "M1.5 0v20M13 0 1.5 12.5M6 8l7.5 12",
};

/** @type {Record<string, [number[], number[]]>} The heights of pips at the sides and in the middle. */
const PIP_ROWS = {
  2: [[], [48, 92]],
  3: [[], [46, 70, 94]],
  4: [[48, 92], []],
  5: [[48, 92], [70]],
  6: [[46, 70, 94], []],
  7: [[46, 70, 94], [58]],
  8: [
    [46, 70, 94],
    [58, 82],
  ],
  9: [[44, 61.5, 78.5, 96], [70]],
  T: [
    [44, 61.5, 78.5, 96],
    [53, 87],
  ],
};

/** @param {string} card */
export function cardFace([rank, suit]) {
  const index = () =>
    svg("g", { class: "index" }, rankMark(rank, 9, 8, 0.92), pip(suit, 83, 17, 0.9));
  const figure = "JQK".includes(rank) ? courtFigure(rank, pip(suit, 0, 0, 1)) : null;
  return svg(
    "svg",
    { viewBox: "0 0 100 140", class: "DH".includes(suit) ? "red" : "black" },
    svg(
      "g",
      { class: "large" },
      index(),
      svg("g", { transform: "rotate(180 50 70)" }, index()),
      svg("rect", { class: "panel", x: 14, y: 32, width: 72, height: 76, rx: 4 }),
      ...(figure ? [svg("g", { transform: "translate(50 70)" }, figure)] : pipsOf(rank, suit)),
    ),
    svg(
      "g",
      { class: "small" },
      rankMark(rank, 11, 9, 1.25),
      pip(suit, 79, 21, 1.4),
      figure
        ? svg("g", { transform: "translate(50 88) scale(1.2)" }, figure.cloneNode(true))
        : pip(suit, 50, 90, 3.2),
    ),
  );
}

/**
 * What an empty foundation shows.
 * @param {string} card
 */
export function cardOutline([rank, suit]) {
  const left = rank === "T" ? 33 : 37;
  return svg(
    "svg",
    { viewBox: "0 0 100 140" },
    rankMark(rank, left, 26, 1.9),
    pip(suit, 50, 98, 1.9),
  );
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function pipsOf(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 2.6)];
  const [sides, middle] = PIP_ROWS[rank];
  const size = sides.length > 3 ? 0.78 : 0.95;
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    pip(suit, x, y, y > 70 ? -size : size);
  return [...sides.flatMap((y) => [at(29, y), at(71, y)]), ...middle.map((y) => at(50, y))];
}

/**
 * Red pips have a white line inside, which tells the colours apart without colour.
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(suit, x, y, scale) {
  const d = PIPS[suit];
  const inlay = "DH".includes(suit)
    ? [svg("path", { d, class: "inlay", transform: "scale(.58)" })]
    : [];
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svg("g", { transform }, svg("path", { d, class: "pip" }), ...inlay);
}

/**
 * @param {string} rank
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function rankMark(rank, x, y, scale) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svg("path", { d: RANKS[rank], class: "rank", transform });
}
