// A game in play: the board, the seats, the move list and the controls.

import * as api from "./api.js";
import { drawPosition, piece } from "./board.js";
import { button, element, fill, paragraphs, report } from "./dom.js";
import { seatingFields } from "./lobby.js";

/** @import { Action, Game, Snapshot } from "./api.js" */

/** Long enough to see each bot or chance move land. */
const STEP_PAUSE_MS = 350;
const MOVES_LISTED = 400;

export class Table {
  /**
   * @param {Game} game
   * @param {Snapshot} snapshot
   * @param {(snapshot: Snapshot) => void} onChange
   * @param {() => void} onForgotten
   */
  constructor(game, snapshot, onChange, onForgotten) {
    /** The game as it stands. */
    this.live = snapshot;
    /** @type {Snapshot | null} An earlier position, while the person looks back. */
    this.past = null;
    /** @type {string | null} */
    this.hint = null;
    /** @type {string | null} The move that was chosen last, where the keyboard returns to. */
    this.lastChosen = null;
    this.paused = false;
    this.stepping = false;
    this.timer = 0;
    this.onChange = onChange;
    this.onForgotten = onForgotten;
    this.status = element("p", { className: "status", id: "status", role: "status", tabIndex: -1 });
    this.position = element("div");
    this.seats = element("ul", { className: "seats" });
    this.controls = element("div", { className: "controls" });
    this.history = element("ol", { className: "history", ariaLabel: "Moves so far" });
    this.steps = element("div", { className: "controls steps" });
    this.root = this.layOut(game);
  }

  /**
   * @param {Game} game
   * @returns {HTMLElement}
   */
  layOut(game) {
    const seating = { players: this.live.seats.map((seat) => seat.player), ms: this.live.ms };
    const fields = element("div", { className: "fields", onchange: () => this.reseat(seating) });
    const { options } = JSON.parse(this.live.record);
    api
      .preview(game.name, options)
      .then(({ seats, players }) => fill(fields, ...seatingFields(seats, players, seating)), report);
    /** @type {(title: string, ...contents: HTMLElement[]) => HTMLElement} */
    const folded = (title, ...contents) => element("details", {}, element("summary", {}, title), ...contents);
    const side = element(
      "aside",
      { className: "card" },
      this.seats,
      this.controls,
      element("h2", {}, "Moves"),
      this.history,
      this.steps,
      folded("Rules", ...paragraphs(game.help || game.summary)),
      folded("Change the players", fields),
    );
    const board = element("section", { className: "card" }, this.status, this.position);
    return element(
      "div",
      {},
      element("h1", {}, game.name),
      element("div", { className: "columns" }, board, side),
    );
  }

  /**
   * @param {api.Seating} seating
   * @returns {void}
   */
  reseat(seating) {
    this.paused = false;
    this.act({ action: "seat", ...seating });
  }

  /**
   * @param {Action} action
   * @returns {Promise<void>}
   */
  async act(action) {
    const isStep = action.action === "step";
    if (isStep) this.stepping = true;
    else report();
    try {
      this.accept(await api.act(this.live, action));
      if (!isStep) this.past = null;
    } catch (error) {
      if (error instanceof api.Refusal && error.isStale) {
        if (!isStep) report(error);
        await api.look(this.live.id).then(
          (snapshot) => this.accept(snapshot),
          (failure) => this.fail(failure),
        );
      } else {
        this.fail(error);
      }
    }
    if (isStep) this.stepping = false;
    this.draw();
  }

  /**
   * @param {Snapshot} snapshot
   * @returns {void}
   */
  accept(snapshot) {
    // Answers can overtake each other.
    if (snapshot.version < this.live.version) return;
    [this.live, this.hint] = [snapshot, null];
    this.onChange(snapshot);
  }

  /**
   * @param {unknown} error
   * @returns {void}
   */
  fail(error) {
    if (!this.root.isConnected) return;
    this.paused = this.isAutomatic();
    if (error instanceof api.Refusal && error.isForgotten) this.onForgotten();
    else report(error);
  }

  /**
   * @param {number} ply
   * @returns {Promise<void>}
   */
  async lookBack(ply) {
    try {
      this.past = ply >= this.live.history.length ? null : await api.look(this.live.id, Math.max(0, ply));
    } catch (error) {
      this.fail(error);
    }
    this.draw();
  }

  /** @returns {Promise<void>} */
  async askForHint() {
    const asked = this.live;
    this.status.textContent = "Looking for a hint…";
    try {
      const { hint } = await api.hint(asked);
      if (asked === this.live) this.hint = hint;
    } catch (error) {
      if (asked === this.live) this.fail(error);
    }
    this.draw();
  }

  /** @returns {boolean} Whether a bot or chance moves next. */
  isAutomatic() {
    const { turn, seats } = this.live;
    return turn === "chance" || (turn !== "over" && seats[turn]?.player !== api.HUMAN);
  }

  /** @returns {void} */
  draw() {
    clearTimeout(this.timer);
    if (!this.root.isConnected) return;
    const focused = document.activeElement instanceof HTMLElement ? document.activeElement : null;
    const shown = this.past ?? this.live;
    const canMove = !this.past && !this.isAutomatic() && shown.turn !== "over";
    /** @type {(notation: string) => Promise<void>} */
    const play = (notation) => this.act({ action: "play", notation });
    const scrolled = this.position.querySelector(".board");
    const scroll = { left: scrolled?.scrollLeft ?? 0, top: scrolled?.scrollTop ?? 0 };
    this.status.textContent = this.statusText();
    this.root.dataset.state = canMove ? "your-move" : shown.turn === "over" ? "over" : "waiting";
    this.root.dataset.ply = String(shown.ply);
    fill(this.position, drawPosition(shown, canMove ? { play, hint: this.hint } : undefined));
    this.position.querySelector(".board")?.scrollTo(scroll);
    this.drawSeats(shown);
    this.drawControls(canMove);
    this.drawHistory(shown.ply);
    this.restoreFocus(focused);
    if (this.isAutomatic() && !this.past && !this.paused && !this.stepping) {
      this.timer = setTimeout(() => this.root.isConnected && this.act({ action: "step" }), STEP_PAUSE_MS);
    }
  }

  /** @returns {string} */
  statusText() {
    const { turn, seats, verdict, history } = this.live;
    if (this.past) return `Looking back: after move ${this.past.ply} of ${history.length}.`;
    if (turn === "over") return verdict ?? "Game over!";
    if (this.paused && this.isAutomatic()) return "Paused.";
    if (turn === "chance") return "Chance decides…";
    if (this.isAutomatic()) return `${seats[turn]?.name} (${seats[turn]?.player}) is thinking…`;
    const last = history.at(-1);
    const extra = this.hint ? ` Hint: ${this.hint}` : last ? ` Last move: ${last.move}` : "";
    return `${seats[turn]?.name} to move.${extra}`;
  }

  /**
   * @param {Snapshot} shown
   * @returns {void}
   */
  drawSeats({ seats, turn }) {
    const items = seats.map(({ name, symbol, player, score }, seat) =>
      element(
        "li",
        { ariaCurrent: String(seat === turn) },
        piece(seat, symbol),
        element(
          "span",
          {},
          name,
          element(
            "small",
            {},
            [player === api.HUMAN ? "person" : player, ...(seat === turn ? ["to move"] : [])].join(", "),
          ),
        ),
        element("b", { title: "Score" }, String(score)),
      ),
    );
    fill(this.seats, ...items);
  }

  /**
   * @param {boolean} canMove
   * @returns {void}
   */
  drawControls(canMove) {
    const { seats, history, turn, game, record } = this.live;
    const onlyBots = seats.every((seat) => seat.player !== api.HUMAN);
    const canUndo = history.some(
      (ply) => onlyBots || (typeof ply.turn === "number" && seats[ply.turn]?.player === api.HUMAN),
    );
    /** @type {() => void} */
    const undo = () => {
      this.paused = onlyBots;
      this.act({ action: "undo" });
    };
    /** @type {() => void} */
    const togglePause = () => {
      this.paused = !this.paused;
      this.draw();
    };
    /** @type {() => void} */
    const download = () => {
      const href = URL.createObjectURL(new Blob([`${record}\n`], { type: "application/jsonl" }));
      element("a", { href, download: `${game}.jsonl` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    fill(
      this.controls,
      button("Undo", undo, { id: "undo", disabled: !canUndo }),
      !onlyBots && button("Hint", () => this.askForHint(), { id: "hint", disabled: !canMove }),
      (onlyBots || this.paused) &&
        button(this.paused ? "Go on" : "Pause", togglePause, { id: "pause", disabled: turn === "over" }),
      button("Download", download, { id: "download" }),
      button("New game", () => location.assign(`#/new/${encodeURIComponent(game)}`), { id: "again" }),
    );
  }

  /**
   * @param {number} ply
   * @returns {void}
   */
  drawHistory(ply) {
    const { history, seats } = this.live;
    const first = Math.max(0, ply - MOVES_LISTED / 2);
    const items = history.slice(first, first + MOVES_LISTED).map(({ turn, move }, place) => {
      const number = first + place + 1;
      const [seat, isShown] = [typeof turn === "number" ? seats[turn] : undefined, number === ply];
      const properties = {
        id: `ply-${number}`,
        tabIndex: -1,
        ariaCurrent: String(isShown),
        ariaLabel: `Move ${number}, ${seat?.name ?? "chance"}: ${move}`,
      };
      const item = button(move, () => this.lookBack(number), properties);
      if (typeof turn === "number") item.prepend(piece(turn, seat?.symbol ?? "?"));
      return element("li", {}, item);
    });
    fill(this.history, ...items);
    this.history.scrollTop = (items[ply - first - 1]?.offsetTop ?? 0) - this.history.clientHeight / 2;
    /** @type {(text: string, id: string, ariaLabel: string, to: number) => HTMLElement} */
    const step = (text, id, ariaLabel, to) =>
      button(text, () => this.lookBack(to), {
        id,
        ariaLabel,
        title: ariaLabel,
        disabled: to === ply || to < 0 || to > history.length,
      });
    fill(
      this.steps,
      step("«", "first", "To the start", 0),
      step("‹", "back", "One move back", ply - 1),
      step("›", "forward", "One move on", ply + 1),
      step("»", "latest", "To the latest move", history.length),
    );
  }

  /**
   * Redrawing replaces the buttons, so the keyboard is put back where it was. While there is no
   * move to make, it waits on the status line.
   * @param {HTMLElement | null} old
   * @returns {void}
   */
  restoreFocus(old) {
    if (!old || (old.isConnected && old !== this.status)) return;
    if (old.dataset.move) this.lastChosen = old.dataset.move;
    const twin = old !== this.status && document.getElementById(old.id);
    const moves = [...this.position.querySelectorAll("button")].filter((move) =>
      move.matches(".legal, .moves *"),
    );
    const next =
      twin && !twin.matches(":disabled")
        ? twin
        : (moves.find((move) => move.dataset.move === this.lastChosen) ?? moves[0] ?? this.status);
    if (next.matches(".legal"))
      for (const move of moves) move.tabIndex = move === next || !move.matches(".legal") ? 0 : -1;
    next.focus({ preventScroll: true });
  }
}
