// Choosing a game, its options and its players.

import * as api from "./api.js";
import { drawPosition, piece } from "./board.js";
import { element, fill, paragraphs, report, select, sentence } from "./dom.js";

/** @import { Game, Option, Player, Preview, Seat, Seating } from "./api.js" */

/** @type {[string, string][]} */
const THINKING_TIMES = [
  ["20", "A blink"],
  ["500", "0.5 s"],
  ["2000", "2 s"],
  ["5000", "5 s"],
];
const DEFAULT_MS = 500;
const TYPING_PAUSE_MS = 200;
const THUMBNAIL_PLIES = 12;

/**
 * @param {Game[]} games
 * @returns {HTMLElement}
 */
export function gameList(games) {
  const cards = games.map((game) => {
    const picture = element("div", { className: "thumbnail", ariaHidden: "true" });
    // A game that fails here is still listed; its own page will say why.
    api.preview(game.name, {}, THUMBNAIL_PLIES).then(
      (start) => fill(picture, drawPosition(start)),
      () => {},
    );
    const link = { className: "card game", href: `#/new/${encodeURIComponent(game.name)}` };
    return element("a", link, picture, element("h2", {}, game.name), element("p", {}, game.summary));
  });
  return element(
    "div",
    {},
    element("h1", {}, "Pick a game"),
    element("div", { className: "games" }, ...cards),
  );
}

/**
 * @param {Game} game
 * @returns {HTMLElement}
 */
export function setupForm(game) {
  const picture = element("div");
  const seats = element("div", { className: "fields" });
  const problem = element("p", { className: "problem", role: "status" });
  const fields = game.options.map(optionField);
  /** @type {() => Record<string, string>} */
  const options = () => Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  /** @type {Seating} */
  const seating = { players: [], ms: DEFAULT_MS };
  let [latest, timer] = [0, 0];

  /** @type {() => Promise<Preview | undefined>} */
  const refresh = async () => {
    const mine = (latest += 1);
    try {
      const start = await api.preview(game.name, options());
      if (mine !== latest) return start;
      /** @type {(name: string | undefined) => boolean} */
      const isOffered = (name) => start.players.some((player) => player.name === name);
      seating.players = start.seats.map(
        (_, seat) => [seating.players[seat], seat > 0 ? "mcts" : api.HUMAN].find(isOffered) ?? api.HUMAN,
      );
      fill(picture, drawPosition(start));
      const hadFocus = seats.contains(document.activeElement) && document.activeElement?.id;
      fill(seats, ...seatingFields(start.seats, start.players, seating));
      if (hadFocus) document.getElementById(hadFocus)?.focus();
      problem.textContent = start.notes.map(sentence).join(" ");
      return start;
    } catch (error) {
      if (mine === latest) problem.textContent = sentence(error);
      return undefined;
    }
  };
  /** @type {(event: Event) => Promise<void>} */
  const onsubmit = async (event) => {
    event.preventDefault();
    clearTimeout(timer);
    if (!(await refresh())) return;
    await api.create(game.name, options(), seating).then(({ id }) => location.assign(`#/game/${id}`), report);
  };
  /** @type {() => void} */
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE_MS);
  };
  refresh();

  const labels = game.options.map((option, place) => {
    const range = option.range ? ` (${option.range.join(" to ")})` : "";
    const help = element("small", {}, option.help + range);
    return element(
      "label",
      { className: option.kind },
      element("span", {}, option.name),
      fields[place] ?? null,
      help,
    );
  });
  const form = element(
    "form",
    { className: "card", onsubmit },
    labels.length > 0 && element("h2", {}, "Options"),
    element("div", { className: "fields", oninput }, ...labels),
    element("h2", {}, "Players"),
    seats,
    problem,
    element("button", { className: "primary", id: "start" }, "Start the game"),
  );
  const rules = element(
    "section",
    { className: "card" },
    element("h2", {}, "Rules"),
    ...paragraphs(game.help || game.summary),
    picture,
  );
  return element(
    "div",
    {},
    element("h1", {}, game.name),
    element("div", { className: "columns" }, rules, form),
  );
}

/**
 * @param {Option} option
 * @returns {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement}
 */
function optionField({ name, kind, range, choices, default: value }) {
  if (choices)
    return select(
      choices.map((choice) => [choice, choice]),
      value,
      { name },
    );
  if (kind === "file") {
    const rows = Math.min(12, Math.max(4, value.split("\n").length));
    return element("textarea", {
      name,
      value,
      rows,
      wrap: "off",
      spellcheck: false,
      placeholder: "Paste it here",
    });
  }
  if (!range) return element("input", { name, value });
  const [min, max] = [String(range[0]), String(range[1])];
  return element("input", {
    name,
    type: "number",
    min,
    max,
    step: kind === "number" ? "1" : "any",
    value,
    required: value !== "",
  });
}

/**
 * A choice of player for each seat, and of thinking time. Changes are written to `seating`.
 * @param {Seat[]} seats
 * @param {Player[]} players
 * @param {Seating} seating
 * @returns {HTMLElement[]}
 */
export function seatingFields(seats, players, seating) {
  /** @type {[string, string][]} */
  const choices = players.map(({ name }) => [name, name === api.HUMAN ? "A person" : `Bot: ${name}`]);
  const fields = seats.map(({ name, symbol }, seat) => {
    const choice = select(choices, seating.players[seat] ?? api.HUMAN, { id: `seat-${seat}` });
    choice.onchange = () => (seating.players[seat] = choice.value);
    return element("label", {}, element("span", {}, piece(seat, symbol), name), choice);
  });
  const time = select(THINKING_TIMES, String(seating.ms), { id: "thinking" });
  time.onchange = () => (seating.ms = Number(time.value));
  return [...fields, element("label", {}, element("span", {}, "Bots think for"), time)];
}
