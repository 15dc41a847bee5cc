// Shows the page that the address names. Keys are in its fragment, which no server or log ever sees.

import * as api from "./api.js";
import { box, byId, element, fill, report } from "./dom.js";
import { home } from "./lobby/home.js";
import { adoptKeptGames, openFile } from "./lobby/records.js";
import { SetupForm } from "./lobby/setup.js";
import { recall, remember } from "./storage.js";
import { Table } from "./table/table.js";
import { sentence, titleOf } from "./words.js";

/** @import { Catalog } from "./types.js" */
/** @typedef {{title: string, root: HTMLElement}} Page */

const RETRY_MS = 2000;

let visit = new AbortController();

/** @returns {Promise<void>} */
async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  // The old page stays in sight until the new one is ready, but takes no more clicks.
  byId("page").inert = true;
  const page = await findPage(signal).catch((error) => {
    if (api.isRefusal(error, 0)) setTimeout(() => signal.aborted || showPage(), RETRY_MS);
    return { title: "", root: box("card refusal", element("p", { role: "alert" }, sentence(error))) };
  });
  if (!signal.aborted) show(page);
}

/** @param {Page} page */
function show({ title, root }) {
  report();
  document.title = title || "Board games";
  byId("heading").textContent = title;
  fill(byId("page"), root);
  byId("page").inert = false;
  scrollTo(0, 0);
}

/**
 * @param {AbortSignal} signal Raised when the visitor goes elsewhere.
 * @returns {Promise<Page>}
 */
async function findPage(signal) {
  const [, kind, name = "", key] = location.hash.split("/");
  if (kind === "host") {
    remember("host", name);
    // So that the address can be shown and shared.
    history.replaceState(null, "", "#/");
  }
  const isGuest = kind === "game" && !!key;
  byId("open").hidden = true;
  document.body.classList.toggle("guest", isGuest);
  const catalog = isGuest ? null : await hostsCatalog();
  byId("open").hidden = isGuest;
  if (kind === "game" || !catalog) {
    const link = { id: name, key: key ? withDeviceKey(key) : api.hostKey() };
    const about = await api.about(link);
    return { title: titleOf(about.name), root: new Table(link, about, catalog, signal).root };
  }
  const game = catalog.games.find((game) => kind === "new" && encodeURIComponent(game.name) === name);
  if (game) return { title: titleOf(game.name), root: new SetupForm(game, catalog, signal).root };
  return { title: "", root: await home(catalog) };
}

/** @returns {Promise<Catalog>} */
async function hostsCatalog() {
  const key = api.hostKey();
  const catalog = await api.catalog().catch(async (error) => {
    if (!key || !api.isRefusal(error, api.FORBIDDEN)) throw error;
    // The key has been withdrawn, or this server needs none.
    remember("host", "");
    return api.catalog();
  });
  await adoptKeptGames();
  return catalog;
}

/**
 * Adds a key that only this browser knows. A seat with secrets is bound to it, so that the host,
 * who made the link, cannot look.
 * @param {string} linkKey
 * @returns {string}
 */
function withDeviceKey(linkKey) {
  const [link = "", given] = linkKey.split(".");
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const device = given || recall(`device:${link}`) || fresh;
  remember(`device:${link}`, device);
  return `${link}.${device}`;
}

function setUpHeader() {
  const chooser = /** @type {HTMLInputElement} */ (byId("record"));
  byId("open").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) await openFile(file).catch(report);
    chooser.value = "";
  };
  byId("alert").onclick = () => report();
  const { style } = document.documentElement;
  style.colorScheme = recall("theme") ?? "";
  byId("theme").onclick = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
    remember("theme", style.colorScheme);
  };
}

setUpHeader();
addEventListener("hashchange", showPage);
showPage();
