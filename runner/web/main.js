// Shows the page that the address names, and keeps a copy of each game in the browser.

import * as api from "./api.js";
import { byId, fill, report } from "./dom.js";
import { gameList, setupForm } from "./lobby.js";
import { Table } from "./table.js";

/** @import { Game, Snapshot } from "./api.js" */

const GAMES_KEPT = 20;

/**
 * Storage may be full or switched off, and the page works without it.
 * @param {string} key
 * @param {string} [value]
 * @returns {string | null}
 */
function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @type {() => [id: string, record: string][]} */
const keptGames = () => JSON.parse(stored("games") ?? "[]");

/**
 * @param {Snapshot} snapshot
 * @returns {void}
 */
function keep({ id, record }) {
  const games = [[id, record], ...keptGames().filter(([other]) => other !== id)].slice(0, GAMES_KEPT);
  while (games.length > 0 && stored("games", JSON.stringify(games)) === null) games.pop();
}

/**
 * A game that the server has forgotten, perhaps by a restart, is opened again from our copy.
 * @param {string} id
 * @returns {Promise<Snapshot>}
 */
async function findGame(id) {
  try {
    return await api.look(id);
  } catch (error) {
    const record = keptGames().find(([other]) => other === id)?.[1];
    if (!(error instanceof api.Refusal && error.isForgotten && record)) throw error;
    const reopened = await api.open(new Blob([record]));
    history.replaceState(null, "", `#/game/${reopened.id}`);
    return reopened;
  }
}

let visits = 0;

/** @returns {Promise<void>} */
async function showPage() {
  const visit = (visits += 1);
  const [, kind, name = ""] = location.hash.split("/");
  const page = byId("page");
  /** @type {Game[]} */
  let games = [];
  report();
  try {
    games = await api.catalog();
    const snapshot = kind === "game" ? await findGame(name) : undefined;
    const game = games.find((game) => game.name === (snapshot?.game ?? decodeURIComponent(name)));
    if (visit !== visits) return;
    document.title = game?.name ?? "Board games";
    if (game && snapshot) {
      const table = new Table(game, snapshot, keep, showPage);
      keep(snapshot);
      fill(page, table.root);
      table.status.focus({ preventScroll: true });
      table.draw();
    } else {
      fill(page, game ? setupForm(game) : gameList(games));
    }
    scrollTo(0, 0);
  } catch (error) {
    fill(page, gameList(games));
    report(error);
  }
}

/** @returns {void} */
function setUpHeader() {
  const [chooser, root] = [/** @type {HTMLInputElement} */ (byId("record")), document.documentElement];
  byId("open").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) await api.open(file).then(({ id }) => location.assign(`#/game/${id}`), report);
    chooser.value = "";
  };
  root.style.colorScheme = stored("theme") ?? "";
  byId("theme").onclick = () => {
    const isDark = root.style.colorScheme
      ? root.style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.style.colorScheme = isDark ? "light" : "dark";
    stored("theme", root.style.colorScheme);
  };
}

setUpHeader();
addEventListener("hashchange", showPage);
showPage();
