// The cells of a board as something to point at, to move through by keys, and to hear.

import { html } from "./dom.js";

/** @import { Board, Pair } from "./data.js" */

/** Only this many rows and columns around the cursor are elements, however large the board is. */
const MAX_SIDE = 24;

/** @type {Record<string, Pair | undefined>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid {
  /** @type {Pair} */
  #cursor = [0, 0];
  /** @type {Pair} The first cell that is an element. */
  #corner = [0, 0];
  /** @type {Pair} The corner of what is in sight. */
  #offset = [0, 0];
  /** @type {HTMLElement[][]} */
  #rows = [];
  #board;
  #element;
  #label;

  /**
   * @param {HTMLElement} parent
   * @param {Board} board
   * @param {string[]} keys Those that choose the cell under the cursor.
   * @param {(cell: Pair) => string} label
   * @param {(cell: Pair) => void} choose
   */
  constructor(parent, board, keys, label, choose) {
    const [rows, columns] = board.size;
    this.#board = board;
    this.#label = label;
    this.#element = html("div", { role: "grid", "aria-rowcount": rows, "aria-colcount": columns });
    this.#build();
    parent.append(this.#element);
    parent.addEventListener("click", (event) => {
      this.#moveTo(this.#cellAt(event, parent));
      choose(this.#cursor);
    });
    parent.addEventListener("keydown", (event) => {
      const move = MOVES[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey || !(move || keys.includes(event.key))) {
        return;
      }
      event.preventDefault();
      const [row, column] = this.#cellOf(event.target) ?? this.#cursor;
      this.#moveTo([row + (move?.[0] ?? 0), column + (move?.[1] ?? 0)]);
      if (!move) {
        choose(this.#cursor);
      }
    });
  }

  /** @param {Pair} offset */
  scrollTo(offset) {
    this.#offset = offset;
    this.#element.style.setProperty("--top", String(this.#corner[0] - offset[0]));
    this.#element.style.setProperty("--left", String(this.#corner[1] - offset[1]));
  }

  /** @param {string} [name] */
  relabel(name) {
    if (name) {
      this.#element.setAttribute("aria-label", name);
    }
    const [top, left] = this.#corner;
    this.#rows.forEach((cells, row) =>
      cells.forEach((cell, column) => cell.setAttribute("aria-label", this.#label([top + row, left + column]))),
    );
  }

  #build() {
    const { size } = this.#board;
    const [height, width] = size.map((side) => Math.min(side, MAX_SIDE));
    const [top, left] = [height, width].map((side, axis) =>
      Math.max(Math.min(this.#cursor[axis] - Math.floor(side / 2), size[axis] - side), 0),
    );
    /** @type {(row: number, column: number) => HTMLElement} */
    const cell = (row, column) => {
      const tabindex = row === this.#cursor[0] && column === this.#cursor[1] ? 0 : -1;
      return html("div", { role: "gridcell", tabindex, "aria-rowindex": row + 1, "aria-colindex": column + 1 });
    };
    this.#corner = [top, left];
    this.#rows = Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_, column) => cell(top + row, left + column)),
    );
    this.#element.replaceChildren(...this.#rows.map((cells) => html("div", { role: "row" }, ...cells)));
    this.scrollTo(this.#offset);
  }

  /** @returns {HTMLElement | undefined} */
  #underCursor() {
    return this.#rows[this.#cursor[0] - this.#corner[0]]?.[this.#cursor[1] - this.#corner[1]];
  }

  /** @param {Pair} cell */
  #moveTo(cell) {
    const [row, column] = cell.map((at, axis) => Math.max(Math.min(at, this.#board.size[axis] - 1), 0));
    this.#underCursor()?.setAttribute("tabindex", "-1");
    this.#cursor = [row, column];
    if (!this.#underCursor()) {
      this.#build();
      this.relabel();
    }
    this.#underCursor()?.setAttribute("tabindex", "0");
    this.#underCursor()?.focus();
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Pair | null}
   */
  #cellOf(target) {
    if (!(target instanceof Element && target.matches("[role=gridcell]"))) {
      return null;
    }
    const [row, column] = ["row", "col"].map((axis) => Number(target.getAttribute(`aria-${axis}index`)) - 1);
    return [row, column];
  }

  /**
   * @param {MouseEvent} event
   * @param {HTMLElement} parent
   * @returns {Pair}
   */
  #cellAt(event, parent) {
    const { top, left, width, height } = parent.getBoundingClientRect();
    const shares = [(event.clientY - top) / height, (event.clientX - left) / width];
    const [row, column] = shares.map((share, axis) => Math.floor(this.#offset[axis] + share * this.#board.view[axis]));
    return this.#cellOf(event.target) ?? [row, column];
  }
}
