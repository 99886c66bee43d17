// One solver in WebAssembly, and the layout in its memory of what canfield.h declares.

import { CanfieldError, refuse } from "./input.js";

/** @import { ErrorCode, Limit, Position, Result, Verdict } from "./types/index.js" */

/** @type {ErrorCode[]} From status 1. */
const ERRORS = ["bad-input", "illegal-move", "undecided", "no-memory", "bug"];
/** @type {Verdict[]} */
const VERDICTS = ["unknown", "won", "lost"];
/** @type {(Limit | null)[]} */
const LIMITS = [null, "nodes", "time", "memory"];

const BASE_SIZE = 4;
const PILE_SIZE = 192;
const PILES = 8;
const REDEALS = BASE_SIZE + PILES * PILE_SIZE;
const RESULT = { verdict: 0, limit: 4, nodes: 8, moves: 16, size: 24 };
const TEXT_SIZE = 2 ** 20; // room for 100,000 moves

const [TAB, SPACE, QUESTION_MARK, TILDE] = [..."\t ?~"].map((each) => each.charCodeAt(0));

const decoder = new TextDecoder();
/** @type {Map<number, string>} Cards and moves by their bytes, as decoding them is slow. */
const knownWords = new Map();

export class Core {
  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const core = new Core();
    const readClock = (/** @type {number[]} */ ...[, , address]) => {
      core.#view.setBigUint64(address, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    };
    const { exports } = await WebAssembly.instantiate(module, {
      env: { emscripten_notify_memory_growth: () => core.#viewMemory() },
      wasi_snapshot_preview1: { clock_time_get: readClock },
    });
    core.#setUp(exports);
    return core;
  }

  /** The address of a `canfield_position`. */
  position = 0;
  /** The address of a `canfield_result`, or of any smaller answer. */
  output = 0;
  #solver = 0;
  #text = 0;
  /** @type {Record<string, any>} */
  #exports = {};
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);

  /** @param {Record<string, any>} exports */
  #setUp(exports) {
    this.#exports = exports;
    this.#viewMemory();
    exports._initialize();
    this.#solver = exports.canfield_new();
    this.#text = exports.malloc(TEXT_SIZE);
    this.position = exports.malloc(REDEALS + 4);
    this.output = exports.malloc(RESULT.size);
  }

  /**
   * Call a function that takes the solver and gives a status.
   * @param {string} name
   * @param {(number | bigint | string)[]} values
   */
  call(name, ...values) {
    let free = this.#text;
    const given = values.map((value) => {
      if (typeof value !== "string") return value;
      const start = free;
      free += this.#write(value, start, this.#text + TEXT_SIZE - start) + 1;
      if (free > this.#text + TEXT_SIZE) refuse("a text is too long; the limit is 1 MiB");
      return start;
    });
    const status = this.#exports[`canfield_${name}`](this.#solver, ...given);
    if (!status) return;
    const message = this.#read(this.#exports.canfield_message(this.#solver));
    throw new CanfieldError(ERRORS[status - 1], message);
  }

  /** @param {{ base: string, piles: string[], redeals: number }} position */
  writePosition({ base, piles, redeals }) {
    this.#write(base, this.position, BASE_SIZE);
    piles.forEach((pile, index) => {
      this.#write(pile, this.#pile(index), PILE_SIZE);
    });
    this.#view.setInt32(this.position + REDEALS, redeals, true);
  }

  /** @returns {Position} */
  readPosition() {
    const pile = (/** @type {number} */ index) => this.#readWords(this.#pile(index));
    return {
      base: this.#readWords(this.position)[0],
      foundations: pile(0),
      reserve: pile(1),
      columns: [2, 3, 4, 5].map(pile),
      waste: pile(6),
      stock: pile(7),
      redeals: this.#view.getInt32(this.position + REDEALS, true),
    };
  }

  /** @returns {Result} */
  readResult() {
    return {
      verdict: VERDICTS[this.#view.getInt32(this.output + RESULT.verdict, true)],
      moves: this.readMoves(this.output + RESULT.moves),
      nodes: this.readCount(this.output + RESULT.nodes),
      limit: LIMITS[this.#view.getInt32(this.output + RESULT.limit, true)],
    };
  }

  /** @param {number} address of a pointer to them */
  readMoves(address) {
    return this.#readWords(this.#view.getUint32(address, true));
  }

  /** @param {number} address */
  readCount(address) {
    return Number(this.#view.getBigUint64(address, true));
  }

  #viewMemory() {
    this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    this.#view = new DataView(this.#exports.memory.buffer);
  }

  /** @param {number} index */
  #pile(index) {
    return this.position + BASE_SIZE + index * PILE_SIZE;
  }

  /**
   * A text that doesn't fit fills all its room and has no end, which the core refuses.
   * @param {string} text
   * @param {number} address
   * @param {number} room
   * @returns {number} the bytes before its end
   */
  #write(text, address, room) {
    const [bytes, size] = [this.#bytes, Math.min(text.length, room)];
    for (let place = 0; place < size; place++) {
      // No other character means anything to the core, and a null would cut the text short.
      const code = text.charCodeAt(place);
      bytes[address + place] = code >= TAB && code <= TILDE ? code : QUESTION_MARK;
    }
    if (size < room) bytes[address + size] = 0;
    return size;
  }

  /** @param {number} address */
  #read(address) {
    return decoder.decode(this.#bytes.subarray(address, this.#bytes.indexOf(0, address)));
  }

  /** @param {number} address */
  #readWords(address) {
    const [bytes, words] = [this.#bytes, /** @type {string[]} */ ([])];
    for (let end = address; bytes[end]; ) {
      const start = bytes[end] === SPACE ? ++end : end;
      let key = 0; // of its last four characters, which tell every card and move apart
      for (; bytes[end] > SPACE; end++) key = ((key & 0x1fffff) << 7) | bytes[end];
      let word = knownWords.get(key);
      if (!word) {
        word = decoder.decode(bytes.subarray(start, end));
        knownWords.set(key, word);
      }
      words.push(word);
    }
    return words;
  }
}
