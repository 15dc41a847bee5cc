// Draws a position: its grid if the game has one, or else its text, and buttons for other moves.

import { button, element } from "./dom.js";

/** @import { Seat, Snapshot, Tile, View } from "./api.js" */
/** @typedef {{play: (move: string) => void, hint: string | null}} Controls */

const SEAT_COLOURS = 6;
const FEW_MOVES = 12;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * A seat's disc. Its letter tells seats apart without their colours.
 * @param {number} seat
 * @param {string} text
 * @returns {HTMLElement}
 */
export function piece(seat, text) {
  return element("span", { className: `piece seat-${seat % SEAT_COLOURS}`, ariaHidden: "true" }, text);
}

/**
 * @param {Snapshot} snapshot
 * @param {Controls} [controls] Without them, it is only a picture.
 * @returns {HTMLElement}
 */
export function drawPosition(snapshot, controls) {
  const { view, moves } = snapshot;
  const onGrid = new Set(view?.rows.flat().map((tile) => tile.move));
  const others = moves.filter((move) => !onGrid.has(move));
  // A short list with gaps in it would puzzle, so it is shown whole.
  const listed = others.length > 0 && moves.length <= FEW_MOVES ? moves : others;
  const buttons = listed.map((move) => {
    const made = button(move, () => controls?.play(move), {
      className: move === controls?.hint ? "hinted" : "",
    });
    made.dataset.move = move;
    return made;
  });
  return element(
    "div",
    { className: "position" },
    view ? drawGrid(view, snapshot.seats, controls) : element("pre", { className: "text" }, snapshot.text),
    !!view?.caption && element("p", { className: "caption" }, view.caption),
    !!controls && element("div", { className: "moves", role: "group", ariaLabel: "Moves" }, ...buttons),
  );
}

/**
 * @param {View} view
 * @param {Seat[]} seats
 * @param {Controls | undefined} controls
 * @returns {HTMLElement}
 */
function drawGrid({ rows, columnLabels, rowLabels }, seats, controls) {
  const tiles = rows.flat();
  const width = Math.max(0, ...rows.map((row) => row.length));
  // Of several tiles for one move, such as a column, the last empty one carries the mark.
  const marks = new Map(
    [...tiles, ...tiles.filter((tile) => tile.piece === null)].map((tile) => [tile.move, tile]),
  );
  /** @type {(text: string) => HTMLElement} */
  const heading = (text) => element("span", { className: "heading", ariaHidden: "true" }, text);
  const isStrip = rows.length === 1 && rowLabels.length === 0;
  const grid = element("div", {
    className: isStrip ? "grid strip" : "grid",
    role: "group",
    ariaLabel: "Board",
  });
  if (!isStrip && columnLabels.length > 0)
    grid.append(...(rowLabels.length > 0 ? ["", ...columnLabels] : columnLabels).map(heading));
  rows.forEach((row, y) => {
    if (rowLabels.length > 0) grid.append(heading(rowLabels[y] ?? ""));
    for (let x = 0; x < width; x += 1) {
      const place = `column ${columnLabels[x] ?? x + 1}${isStrip ? "" : `, row ${rowLabels[y] ?? y + 1}`}`;
      const tile = row[x];
      const cell = tile ? drawTile(tile, place, seats, marks.get(tile.move) === tile, controls) : heading("");
      Object.assign(cell.dataset, { x, y });
      grid.append(isStrip ? element("div", {}, heading(columnLabels[x] ?? ""), cell) : cell);
    }
  });
  grid.classList.toggle("labelled", rowLabels.length > 0);
  const longest = tiles.reduce((most, tile) => Math.max(most, tile.label.length), 3);
  for (const [name, value] of Object.entries({ columns: width, rows: rows.length, longest })) {
    grid.style.setProperty(`--${name}`, String(value));
  }
  const first = grid.querySelector("button.legal");
  if (first instanceof HTMLElement) first.tabIndex = 0;
  grid.onkeydown = (event) => moveFocus(grid, event);
  return element("div", { className: "board" }, grid);
}

/**
 * @param {Tile} tile
 * @param {string} place
 * @param {Seat[]} seats
 * @param {boolean} carriesMark
 * @param {Controls | undefined} controls
 * @returns {HTMLElement}
 */
function drawTile({ piece: owner, label, emphasis, move, last }, place, seats, carriesMark, controls) {
  const seat = owner === null ? undefined : seats[owner];
  const isPlayable = controls && move !== null;
  const cell = isPlayable
    ? button("", () => controls.play(move), { tabIndex: -1 })
    : element("span", { role: "img" });
  cell.className = `tile ${emphasis}`;
  cell.classList.toggle("last", last);
  cell.append(
    owner === null
      ? element("span", { className: "label" }, label)
      : piece(owner, label || (seat?.symbol ?? "?")),
  );
  const words = [
    isPlayable && `Play ${move}`,
    place,
    seat?.name,
    label,
    emphasis !== "plain" && emphasis,
    last && "last move",
  ];
  cell.ariaLabel = words.filter(Boolean).join(", ");
  if (isPlayable) {
    cell.dataset.move = cell.title = move;
    cell.classList.toggle("legal", carriesMark);
    cell.classList.toggle("hinted", carriesMark && move === controls.hint);
  }
  return cell;
}

/**
 * Arrow keys go to the nearest legal move that way, so the whole board is one stop for Tab.
 * @param {HTMLElement} grid
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function moveFocus(grid, event) {
  const [step, from] = [ARROWS[event.key], event.target];
  if (!step || !(from instanceof HTMLElement)) return;
  event.preventDefault();
  let [nearest, least] = [from, Infinity];
  const legal = [...grid.querySelectorAll("button")].filter((tile) => tile.classList.contains("legal"));
  // Up and down visit every row with a move, and left and right every move of a row, so none is
  // out of reach. With one move to a column, left and right visit every column instead.
  const keepsRow = step[0] !== 0 && new Set(legal.map((tile) => tile.dataset.x)).size < legal.length;
  for (const to of legal) {
    const [dx, dy] = [
      Number(to.dataset.x) - Number(from.dataset.x),
      Number(to.dataset.y) - Number(from.dataset.y),
    ];
    const [ahead, aside] = [dx * step[0] + dy * step[1], Math.abs(dx * step[1] + dy * step[0])];
    const distance = keepsRow ? aside * 1000 + ahead : ahead * 1000 + aside;
    if (ahead > 0 && distance < least) [nearest, least] = [to, distance];
  }
  from.tabIndex = -1;
  nearest.tabIndex = 0;
  nearest.focus();
}
