/** Such as "8H". Input may also use 10, lower case and suit symbols. */
export type Card = string;

/** "draw", "redeal", or a card and its target, such as "8H-F" or "6H-3". */
export type Move = string;

export interface Position {
  /** The rank that the foundations start from. */
  base: string;
  /** The top card of each started foundation. */
  foundations: Card[];
  /** From bottom to top, as are the columns and the waste. */
  reserve: Card[];
  columns: Card[][];
  waste: Card[];
  /** In the order that it will be turned. */
  stock: Card[];
  /** How often the waste has been turned over. */
  redeals: number;
}

export type GivenPosition = Omit<Position, "base" | "waste" | "redeals"> & Partial<Position>;

/** A field that is left out is that of the preset "canfield". */
export interface Rules {
  draw?: number;
  passes?: number | null;
  runs?: "any" | "whole" | "top-or-whole";
  take_back?: boolean;
  base_cards?: "free" | "foundation-only";
  spaces?: "any" | "waste";
}

/** Every call takes them all, so one object can serve a whole game. */
export interface Options {
  /** The fields, or a preset with any changes, such as "demon" or "demon with draw=1". */
  rules?: Rules | string;
  scheme?: "canfield" | "solvitaire" | "pysol";
  maxNodes?: number | null;
  /** In seconds. */
  timeout?: number | null;
  /** In bytes. The default is 128 MiB. */
  memory?: number | null;
}

/** With every card known. "lost" is proved, and "unknown" means that a limit was hit. */
export type Verdict = "won" | "lost" | "unknown";

export type Limit = "nodes" | "time" | "memory";

export interface Result {
  verdict: Verdict;
  /** A winning line, already replayed. It is empty unless the verdict is "won". */
  moves: Move[];
  nodes: number;
  limit: Limit | null;
}

export interface Hint {
  verdict: Verdict;
  /** Null if the position is lost, the game is over, or a limit was hit. */
  move: Move | null;
  limit: Limit | null;
}

export interface FairHint {
  /** Null if the game is over, the player gives up, or time ran out. */
  move: Move | null;
  /** That move and those after it, until an unseen card shows. */
  line: Move[];
  /** With "memory", the player may have chosen worse moves than it would with more. */
  limit: Limit | null;
}

export interface WinnableDeal {
  number: number;
  seed: number;
  position: Position;
}

export interface Canfield {
  /** Give a seed above 2 ** 53 as a bigint or as text. */
  deal(seed: number | bigint | string, options?: Options): Position;
  /** Deals are numbered from 1. Every earlier seed is solved, unless the last such call did that. */
  winnableDeal(number: number, options?: Options): WinnableDeal;
  /** Every move that the rules allow, however pointless. */
  legalMoves(position: GivenPosition, options?: Options): Move[];
  /** The position after a move, or after a list of them. It throws if one is illegal. */
  play(position: GivenPosition, move: Move | Move[], options?: Options): Position;
  solve(position: GivenPosition, options?: Options): Result;
  /** Following these hints wins whatever can be won, and never circles. */
  hint(position: GivenPosition, options?: Options): Hint;
  /** It uses only what a player has seen, so it gives nothing away. */
  fairHint(position: GivenPosition, options?: Options): FairHint;
}

export type ErrorCode = "bad-input" | "illegal-move" | "undecided" | "no-memory" | "bug";

export class CanfieldError extends Error {
  constructor(code: ErrorCode, message: string);
  code: ErrorCode;
}

/** Its calls run on this thread. In a page, give searches to "canfield/worker". */
export function load(): Promise<Canfield>;
