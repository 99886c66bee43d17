// The jack, the queen and the king, in a panel of 72 by 76 around the origin.

import { svg } from "./dom.js";

const ROBE = "M-30 38C-30 21-20 15-8 12H8C20 15 30 21 30 38Z";
const NECK = "M-4.5 4v9Q0 19 4.5 13V4Z";
const FACE = "M-10-15H10V-4C10 4 5 9 0 9S-10 4-10-4Z";
const FEATURES = "M-6.5-7q2 1.6 4 0M2.5-7q2 1.6 4 0M.3-5-.8-.8H.8";

/** @type {Record<string, [string, string][]>} The paint and the path of each part, back to front. */
const FIGURES = {
  J: [
    ["hair", "M-12-16C-15-8-16 0-14 5q4 2 7-1H7q3 3 7 1C16 0 15-8 12-16Z"],
    ["robe", ROBE],
    ["gold", "M-21 18l4-2.5V38h-4ZM21 18l-4-2.5V38h4Z"],
    ["skin", NECK],
    ["linen", "M-6 9 0 16-8 20-13 13ZM6 9 0 16l8 4 5-7Z"],
    ["skin", FACE],
    ["line", `${FEATURES}M-2.5 3q2.5 1.8 5 0`],
    ["gold", "M5-21C8-32 18-36 28-33 24-25 16-20 5-21Z"],
    ["robe", "M-12-16C-22-20-14-29-1-28S20-21 12-16Z"],
    ["gold", "M-12-18H12v5H-12Z"],
  ],
  Q: [
    ["hair", "M-11-18C-18-10-14-2-19 6c-3 6-1 12 5 13H14c6-1 8-7 5-13C14-2 18-10 11-18Z"],
    ["robe", ROBE],
    ["gold", "M-17 15-8 12H8l9 3C12 25-12 25-17 15Z"],
    ["skin", "M-4 4v7l-7 2C-7 21 7 21 11 13l-7-2V4Z"],
    ["skin", FACE],
    ["hair", "M0-15Q-4-9-11-7V-17H11V-7Q4-9 0-15Z"],
    ["line", FEATURES],
    ["lips", "M-3 3.2q3-1.6 6 0-3 3.2-6 0Z"],
    ["gold", "M-11-16-15-27q6 5 9 4L0-31l6 8q3 1 9-4l-4 11Q0-19-11-16Z"],
    ["linen", "M-17-28a2 2 0 1 0 0-.1ZM-2-32a2 2 0 1 0 0-.1ZM13-28a2 2 0 1 0 0-.1Z"],
  ],
  K: [
    ["silver", "M-12-16C-15-8-18 2-15 8q4 3 8 0H7q4 3 8 0C18 2 15-8 12-16Z"],
    ["robe", ROBE],
    ["linen", "M-8 11-22 17-15 38h6Q-13 24-8 11ZM8 11l14 6-7 21H9Q13 24 8 11Z"],
    ["line", "M-16 20v2M-14 28v2M16 20v2M14 28v2"],
    ["skin", FACE],
    ["silver", "M-10-4Q-8 2 0 0 8 2 10-4C12 8 6 15 0 20-6 15-12 8-10-4Z"],
    ["line", `${FEATURES}M-6 5Q-2 5.5 0 2 2 5.5 6 5`],
    ["gold", "M-12-14-16-31l9 7L0-34l7 10 9-7-4 17Z"],
    ["robe", "M-12.8-18H12.8L12-13H-12Z"],
  ],
};

/**
 * @param {string} rank
 * @param {Element} pip which is worn on the robe
 */
export function courtFigure(rank, pip) {
  const panel = { x: -36, y: -38, width: 72, height: 76, rx: 4 };
  return svg(
    "g",
    { class: "court" },
    svg("rect", { ...panel, class: "panel" }),
    ...FIGURES[rank].map(([paint, d]) => svg("path", { d, class: paint })),
    svg("g", { class: "badge", transform: "translate(0 30) scale(.52)" }, pip),
    svg("rect", { ...panel, class: "frame" }),
  );
}
