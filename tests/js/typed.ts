import { CanfieldError, load, type Verdict } from "canfield";
import { load as loadInWorker } from "canfield/worker";

const position = (await load()).deal(20n);
const worker = await loadInWorker();
const { signal } = new AbortController();
export const verdict: Verdict = (await worker.solve(position, { rules: { draw: 1 }, signal }))
  .verdict;
export const isOurs = (error: unknown) => error instanceof CanfieldError && error.code === "bug";

// @ts-expect-error: the option is maxNodes
worker.solve(position, { max_nodes: 1 });
