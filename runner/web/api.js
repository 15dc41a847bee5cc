// The server's routes and the shapes of their answers.

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} help
 * @property {string} default
 * @property {"number" | "decimal" | "choice" | "memory" | "file" | "text"} kind
 * @property {[number, number] | null} range
 * @property {string[] | null} choices
 *
 * @typedef {{name: string, summary: string, help: string, options: Option[]}} Game
 * @typedef {{name: string, summary: string}} Player
 * @typedef {{piece: number | null, label: string, emphasis: string, move: string | null, last: boolean}} Tile
 * @typedef {{rows: Tile[][], columnLabels: string[], rowLabels: string[], caption: string}} View
 * @typedef {{name: string, symbol: string, player: string, score: number}} Seat
 * @typedef {number | "chance" | "over"} Turn
 *
 * @typedef {object} Snapshot
 * @property {string} id
 * @property {number} version
 * @property {string} game
 * @property {number} ms
 * @property {number} ply
 * @property {Turn} turn
 * @property {Seat[]} seats
 * @property {string[]} moves
 * @property {{turn: Turn, move: string}[]} history
 * @property {string} text
 * @property {View | null} view
 * @property {string | null} verdict
 * @property {string} record
 *
 * @typedef {Snapshot & {notes: string[], players: Player[]}} Preview
 * @typedef {{players: string[], ms: number}} Seating
 * @typedef {{action: "play", notation: string} | {action: "step" | "undo"} | ({action: "seat"} & Seating)} Action
 */

export const HUMAN = "human";

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.isStale = status === 409;
    this.isForgotten = status === 404;
  }
}

/**
 * @template Answer
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
async function request(path, body) {
  const init = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Error("the server does not answer; start it again and reload the page");
  });
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/** @type {() => Promise<Game[]>} */
export const catalog = () => request("catalog");

/** @type {(game: string, options: Record<string, string>, plies?: number) => Promise<Preview>} */
export const preview = (game, options, plies) => request("preview", { game, options, plies });

/** @type {(game: string, options: Record<string, string>, seating: Seating) => Promise<Snapshot>} */
export const create = (game, options, seating) => request("games", { game, options, ...seating });

/** @type {(record: Blob) => Promise<Snapshot>} */
export const open = (record) => request("records", record);

/** @type {(id: string, ply?: number) => Promise<Snapshot>} */
export const look = (id, ply) =>
  request(`games/${encodeURIComponent(id)}${ply === undefined ? "" : `/${ply}`}`);

/** @type {(table: Snapshot, action: Action) => Promise<Snapshot>} */
export const act = ({ id, version }, action) => request(`games/${id}`, { version, ...action });

/** @type {(table: Snapshot) => Promise<{hint: string}>} */
export const hint = ({ id, version }) => request(`games/${id}`, { version, action: "hint" });
