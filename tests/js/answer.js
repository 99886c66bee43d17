// Makes the calls that are listed on standard input, and prints their answers.

import { json } from "node:stream/consumers";

const { load, CanfieldError } = await import(process.argv[2]);
const cf = await load();
const answers = [];
for (const [name, ...given] of await json(process.stdin)) {
  try {
    answers.push(await cf[name](...given));
  } catch (error) {
    if (!(error instanceof CanfieldError)) throw error;
    answers.push(`${error.code}: ${error.message}`);
  }
}
console.log(JSON.stringify(answers));
