// What differs between browsers and Node.

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/** The core, which is fetched once unless that fails. */
export function compiled() {
  const url = new URL("./canfield.wasm", import.meta.url);
  compiling ??= bytesAt(url)
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((cause) => {
      compiling = undefined;
      const advice = 'with Vite before 8, put "canfield" in optimizeDeps.exclude';
      const isMoved = url.pathname.includes("/.vite/");
      throw new Error(`can't load ${url}: ${isMoved ? advice : cause.message}`, { cause });
    });
  return compiling;
}

/**
 * Compiling as it streams would need the server to know its media type.
 * @param {URL} url
 * @returns {Promise<BufferSource>}
 */
async function bytesAt(url) {
  if (url.protocol === "file:") return (await ofNode("node:fs/promises")).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} postMessage
 * @property {() => void} terminate
 * @property {() => void} [ref] Only Node has these two, which say whether it may exit.
 * @property {() => void} [unref]
 */

/**
 * @param {(answer: any) => void} onAnswer
 * @param {(error: Error) => void} onFailure
 * @returns {Promise<Thread>}
 */
export async function startThread(onAnswer, onFailure) {
  if (typeof Worker === "undefined") {
    const { Worker } = await ofNode("node:worker_threads");
    const file = "./thread.js"; // by a name, or a bundler would copy it for Node as well
    // The parent's options may be such as no worker can have.
    const thread = new Worker(new URL(file, import.meta.url), { execArgv: [] });
    return thread.on("message", onAnswer).on("error", onFailure);
  }
  const thread = new Worker(new URL("./thread.js", import.meta.url), { type: "module" });
  thread.onmessage = ({ data }) => onAnswer(data);
  thread.onerror = ({ message }) => onFailure(new Error(message ?? "can't start the worker"));
  return thread;
}

/** @param {string} name */
function ofNode(name) {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name);
}
