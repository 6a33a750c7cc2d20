// Drawing a generation in its figure.

import { filled, say } from "./data.js";
import { find, setText, svg } from "./dom.js";

/** @import { Board, Pair } from "./data.js" */
/** @import { Generation, Mark } from "./generation.js" */

/**
 * What is drawn over the cells.
 * @typedef {object} Overlay
 * @property {[Pair, Mark | "ring"][] | null} marks With any list, cells are drawn with no age or trail.
 * @property {Pair | null} chosen
 * @property {Pair[]} [wrong]
 */

export class Picture {
  /**
   * @param {Element} figure
   * @param {Board} board
   */
  constructor(figure, board) {
    this.figure = figure;
    this.board = board;
    this.area = find(".board", HTMLElement, figure);
    this.drawing = find("svg", SVGSVGElement, this.area);
  }

  /**
   * @param {Generation} generation
   * @param {Overlay} overlay
   */
  draw(generation, { marks, chosen, wrong = [] }) {
    const { labels, neighbours } = this.board;
    const label = labels[generation.index % labels.length] ?? "";
    setText(find(".label", HTMLElement, this.figure), filled(label, { n: generation.number }));
    find(".cells", SVGElement, this.drawing).replaceChildren(...paths(generation, marks !== null));
    const around = [...neighbours, ...(chosen ? generation.neighbours(chosen) : [])];
    const outlined = [...generation.frame.highlights, ...wrong, ...(chosen ? [chosen] : [])];
    const shapes = [
      around.map((cell) => outline(cell, "neighbour", 0.06)),
      outlined.map((cell) => outline(cell, "highlight", 0.02)),
      (marks ?? []).map(([cell, mark]) => drawMark(generation, cell, mark)),
    ];
    const layer = find(".marks", SVGElement, this.drawing);
    layer.replaceChildren();
    shapes.flat().forEach((shape) => layer.append(shape));
  }

  /** @param {Generation} generation */
  showRepeat(generation) {
    const n = this.board.labels.length > 0 ? generation.sameAs() : null;
    setText(find(".same", HTMLElement, this.figure), n === null ? "" : `(${say("same-as", { n })})`);
  }

  /** @param {string} description */
  setDescription(description) {
    this.drawing.setAttribute("aria-label", description);
  }

  /**
   * Moves the view along with a spaceship, and gives its corner.
   * @param {number} frames They need not be whole.
   * @returns {Pair}
   */
  travel(frames) {
    const { start, travel, view } = this.board;
    const [top, left] = start.map((at, axis) => at + (travel[axis] * frames) / this.board.frames.length);
    this.drawing.setAttribute("viewBox", `${left} ${top} ${view[1]} ${view[0]}`);
    return [top, left];
  }
}

/**
 * The cells as one path for each colour, over a ground of the empty one.
 * @param {Generation} generation
 * @param {boolean} isPlain
 */
function paths(generation, isPlain) {
  const { size, states } = generation.board;
  /** @type {(row: number, column: number) => string} */
  const colorAt = (row, column) => {
    const shade = generation.shade(row, column);
    return isPlain ? states[shade.state].color : shade.color;
  };
  const runs = new Map([[states[0].color, `M0 0H${size[1]}V${size[0]}H0z`]]);
  for (let row = 0; row < size[0]; row++) {
    for (let left = 0, right = 1; left < size[1]; left = right++) {
      const color = colorAt(row, left);
      while (right < size[1] && colorAt(row, right) === color) {
        right++;
      }
      if (color !== states[0].color) {
        runs.set(color, `${runs.get(color) ?? ""}M${left} ${row}H${right}v1H${left}z`);
      }
    }
  }
  return Array.from(runs, ([fill, d]) => svg("path", { fill, d }));
}

/**
 * @param {Pair} cell
 * @param {string} kind
 * @param {number} inset
 */
function outline([row, column], kind, inset) {
  return svg("rect", { class: kind, x: column + inset, y: row + inset, width: 1 - 2 * inset, height: 1 - 2 * inset });
}

/**
 * Its parts are a hundred units to the cell, since browsers set very small type badly.
 * @param {Generation} generation
 * @param {Pair} cell
 * @param {Mark | "ring"} mark
 */
function drawMark(generation, cell, mark) {
  const { states } = generation.board;
  const color = states[generation.state(cell)].ink;
  /** @type {(name: string) => Element} */
  const shape = (name) => svg("use", { href: `#${name}`, width: 100, height: 100 });
  /** @type {(text: string, color: string) => Element} */
  const label = (text, color) => svg("text", { x: 50, y: 50, color, "font-size": Math.min(56, 90 / text.length) }, text);
  const group = svg("g", { color, transform: `translate(${cell[1]} ${cell[0]}) scale(0.01)` });
  if (mark === "ring") {
    group.append(shape("born"));
  } else if ("by" in mark) {
    const taker = states[mark.by];
    group.append(svg("circle", { cx: 50, cy: 50, r: 39, fill: taker.color }), shape("born"), label(taker.sign, taker.ink));
  } else {
    group.append(shape(mark.reason.name), label(String(mark.count), color));
  }
  return group;
}

/**
 * The mark of each cell that has one.
 * @param {Generation} generation
 * @returns {[Pair, Mark][]}
 */
export function allMarks(generation) {
  return Array.from(generation.cells()).flatMap((cell) => {
    const mark = generation.mark(cell);
    return mark ? [[cell, mark]] : [];
  });
}
