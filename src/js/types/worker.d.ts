import type * as cf from "./index.js";

export { CanfieldError } from "./index.js";

export interface Options extends cf.Options {
  /** Ends the call, which then rejects with the signal's reason. Other calls go on. */
  signal?: AbortSignal;
}

/** The calls of "canfield", which run one after another in a worker. */
export interface Canfield {
  deal(seed: number | bigint | string, options?: Options): Promise<cf.Position>;
  winnableDeal(number: number, options?: Options): Promise<cf.WinnableDeal>;
  legalMoves(position: cf.GivenPosition, options?: Options): Promise<cf.Move[]>;
  play(
    position: cf.GivenPosition,
    move: cf.Move | cf.Move[],
    options?: Options,
  ): Promise<cf.Position>;
  solve(position: cf.GivenPosition, options?: Options): Promise<cf.Result>;
  hint(position: cf.GivenPosition, options?: Options): Promise<cf.Hint>;
  fairHint(position: cf.GivenPosition, options?: Options): Promise<cf.FairHint>;
  /** Rejects the calls in hand, and frees the worker's memory. A later call starts another. */
  close(): void;
}

export function load(): Promise<Canfield>;
