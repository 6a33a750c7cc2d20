// One generation of a board, and what each of its cells does next.

/** @import { Board, Pair, Reason } from "./data.js" */

/** @typedef {{reason: Reason, count: number} | {by: number}} Mark */

export class Generation {
  /**
   * @param {Board} board
   * @param {number} position It counts frames, and may be past the last.
   */
  constructor(board, position) {
    const { frames, repeat } = board;
    const period = frames.length - (repeat?.from ?? 0);
    this.board = board;
    /** How many times it has gone back to an earlier frame. */
    this.laps = repeat ? Math.max(Math.floor((position - repeat.from) / period), 0) : 0;
    this.index = Math.min(position - this.laps * period, frames.length - 1);
    this.frame = frames[this.index];
    this.number = BigInt(this.frame.generation) + BigInt(this.laps) * BigInt(repeat?.generations ?? 0);
  }

  /** The first generation that had these very cells, if that was an earlier one. */
  sameAs() {
    const { cycle } = this.board;
    if (!cycle) {
      return null;
    }
    const [from, period] = [BigInt(cycle.from), BigInt(cycle.period)];
    return this.number >= from + period ? from + ((this.number - from) % period) : null;
  }

  /** @returns {Generator<Pair>} */
  *cells() {
    const [rows, columns] = this.board.size;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        yield [row, column];
      }
    }
  }

  /**
   * @param {number} row
   * @param {number} column
   * @param {number} [raster]
   */
  shade(row, column, raster = this.frame.raster) {
    const { size, margin, depth, bytes, shades } = this.board;
    const [height, width] = [size[0] + 2 * margin, size[1] + 2 * margin];
    const bit = ((row + margin) * width + column + margin) * depth;
    const byte = bytes[raster * Math.ceil((height * width * depth) / 8) + (bit >> 3)];
    return shades[(byte >> (bit & 7)) & ((1 << depth) - 1)];
  }

  /** @param {Pair} cell */
  state([row, column]) {
    return this.shade(row, column).state;
  }

  /** @param {Pair} cell */
  next([row, column]) {
    return this.shade(row, column, this.frame.raster + 1).state;
  }

  /**
   * What the cell is called, as in [2][4].
   * @param {Pair} cell
   */
  place(cell) {
    const { corner, travel } = this.board;
    return cell.map((at, axis) => `[${BigInt(corner[axis]) + BigInt(this.laps * travel[axis] + at)}]`).join("");
  }

  /**
   * The places around `cell`, which may lie in the margin.
   * @param {Pair} cell
   * @returns {Pair[]}
   */
  around([row, column]) {
    return (this.board.rule?.offsets ?? []).map(([down, across]) => [row + down, column + across]);
  }

  /**
   * The neighbours of `cell`, wherever the edges put them.
   * @param {Pair} cell
   * @returns {Pair[]}
   */
  neighbours(cell) {
    const { torus, corner } = this.board;
    if (!torus) {
      return this.around(cell);
    }
    /** @type {(at: number, axis: number) => number} */
    const fold = (at, axis) => {
      const [first, side] = [Number(corner[axis]), torus[axis]];
      return ((((first + at) % side) + side) % side) - first;
    };
    return this.around(cell).map(([row, column]) => [fold(row, 0), fold(column, 1)]);
  }

  /**
   * How many neighbours of `cell` are in each state.
   * @param {Pair} cell
   */
  counts(cell) {
    const counts = this.board.states.map(() => 0);
    for (const offset of this.board.rule?.offsets ?? []) {
      counts[this.shade(cell[0] + offset[0], cell[1] + offset[1]).state] += 1;
    }
    return counts;
  }

  /**
   * @param {Pair} cell
   * @returns {Mark | null}
   */
  mark(cell) {
    const [state, next] = [this.state(cell), this.next(cell)];
    if (!this.board.rule?.isCounted) {
      return next === state ? null : { by: next };
    }
    const possible = this.board.rule.reasons.filter((own) => own.state === state && own.lives === (next === 1));
    const count = possible.length > 0 ? this.counts(cell)[1] : 0;
    const reason = possible.find((own) => own.counts.includes(count));
    return reason ? { reason, count } : null;
  }
}
