// Talking to the server.

export class Refusal extends Error {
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
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api${path}`, body && post).catch(() => {
    throw new Refusal(0, "the server can't be reached; your game is saved up to the last move");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new Refusal(response.status, answer?.error ?? `the server failed (${response.status})`);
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
