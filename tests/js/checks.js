// What must hold wherever the package runs. It gives "passed", or throws.

import { load } from "canfield";
import { load as loadInWorker } from "canfield/worker";

function expect(found, wanted) {
  const [one, other] = [JSON.stringify(found), JSON.stringify(wanted)];
  if (one !== other) throw new Error(`found ${one}, not ${other}`);
}

const failureOf = (promise) =>
  promise.then(
    () => "no failure",
    (error) => (typeof error.code === "string" ? error.code : error.name),
  );
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export async function check() {
  const [cf, worker] = await Promise.all([load(), loadInWorker()]);
  const rules = "demon";
  const position = cf.deal(20n);
  const won = cf.solve(position, { rules });
  expect(won.verdict, "won");
  expect(cf.play(position, won.moves, { rules }).columns, [[], [], [], []]);
  expect(cf.deal(2n ** 64n - 1n), cf.deal("18446744073709551615"));

  const calls = {
    deal: [20],
    winnableDeal: [7],
    legalMoves: [position],
    play: [position, "draw"],
    solve: [new Proxy(position, {})],
    hint: [position],
    fairHint: [position],
  };
  expect(Object.keys(cf).sort(), Object.keys(calls).sort());
  for (const [name, given] of Object.entries(calls)) {
    expect(await worker[name](...given, { rules }), cf[name](...given, { rules }));
  }
  expect(await failureOf(worker.play(position, "redeal")), "illegal-move");
  expect(await failureOf(worker.solve(position, { signal: true })), "bad-input");
  expect(await failureOf(worker.solve(position, { signal: AbortSignal.abort() })), "AbortError");

  for (const odd of [Promise.resolve(rules), new Map(), Object.create({ draw: 1 })]) {
    expect(await failureOf(worker.solve(position, { rules: odd })), "bad-input");
  }

  // It would take many minutes, so this thread gets past the pause only if it isn't blocked.
  const endless = (signal) => failureOf(worker.winnableDeal(1e7, { signal }));
  const [running, waiting] = [new AbortController(), new AbortController()];
  const [first, second] = [endless(running.signal), endless(waiting.signal)];
  const changing = structuredClone(position);
  const behind = worker.solve(changing, { rules });
  changing.stock.pop();
  await pause(200);
  waiting.abort();
  expect(await second, "AbortError");
  running.abort();
  expect([await first, await behind], ["AbortError", won]);
  expect(await endless(AbortSignal.timeout(50)), "TimeoutError");

  // Many calls that end together, as when a player moves.
  const moving = new AbortController();
  const hasty = Array.from({ length: 8 }, () => endless(moving.signal));
  await pause(200);
  moving.abort();
  expect([...new Set(await Promise.all(hasty))], ["AbortError"]);
  expect(await failureOf(worker.winnableDeal(1e7, { timeout: 0.05 })), "undecided");

  const closed = endless();
  worker.close();
  expect(await closed, "AbortError");
  expect(await worker.solve(position, { rules }), won);
  return "passed";
}
