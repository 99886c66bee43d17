// Talking to the server.

/** The status of a refusal when no answer came, though the request may have been carried out. */
export const UNANSWERED = 0;

const PATIENCE_MILLISECONDS = 30_000;
const RETRY_MILLISECONDS = 2000;

/** Its event is "back", when the server answers again after it has failed to. */
export const connection = new EventTarget();
let isServerAway = false;

class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * A GET, or with a body a POST.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [cancelling] for a request that may take as long as the player will wait
 * @returns {Promise<any>}
 */
export async function ask(path, body, cancelling) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const signal = cancelling ?? AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(`/api${path}`, { ...(body && post), signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (response && answer?.error) throw new Refusal(response.status, answer.error);
  // From 502 up, it is a proxy that says that the server is away.
  if (response && !response.ok && response.status < 502)
    throw new Refusal(response.status, `the server failed (${response.status})`);
  if (!cancelling?.aborted) awaitServer();
  throw new Refusal(
    UNANSWERED,
    "the server can't be reached; your game is saved up to the last move",
  );
}

async function awaitServer() {
  if (isServerAway) return;
  isServerAway = true;
  for (let wait = RETRY_MILLISECONDS / 10; isServerAway; wait = RETRY_MILLISECONDS) {
    await new Promise((done) => setTimeout(done, wait));
    isServerAway = !(await ask("/me").catch(() => null));
  }
  connection.dispatchEvent(new Event("back"));
}

/**
 * Ask something about a game as it now stands.
 * @param {Game} game
 * @param {string} action
 * @returns {Promise<Answer>}
 */
export function askAbout(game, action, body = {}) {
  return ask(`/games/${game.id}/${action}`, { ...body, after: game.moves });
}

/**
 * A refusal's message. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function reasonFor(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/**
 * @param {unknown} error
 * @param {number} status
 */
export function hasStatus(error, status) {
  return error instanceof Refusal && error.status === status;
}
