// Boards, marks and reasons in words.

import { page, say } from "./data.js";

/** @import { Pair } from "./data.js" */
/** @import { Generation, Mark } from "./generation.js" */

const NO_BREAK = "\u00a0";

/**
 * The live cells, as an SVG or a PDF tells them.
 * @param {Generation} generation
 */
export function describe(generation) {
  const { size, states, isExact } = generation.board;
  if (!isExact) {
    return `${say("generation")} ${generation.number}.`;
  }
  const area = size[0] * size[1];
  const live = Array.from(generation.cells()).filter((cell) => generation.state(cell) > 0);
  const isTold = area <= page.maxBoardTold || live.length <= page.maxPlacesTold;
  const told = states.flatMap(({ name }, state) => {
    const own = live.filter((cell) => generation.state(cell) === state);
    const places = isTold ? own.map((cell) => generation.place(cell)).join(" ") : own.length;
    if (own.length === 0 || (states.length === 2 && !isTold)) {
      return [];
    }
    return states.length === 2 ? `${places}.` : `${name}: ${places}.`;
  });
  return say("description", { n: generation.number, count: live.length, places: told.join(" ") }).trim();
}

/**
 * @param {Generation} generation
 * @param {Mark} mark
 */
export function markInWords(generation, mark) {
  if ("by" in mark) {
    return say("taken-by", { state: generation.board.states[mark.by].name });
  }
  return `${say(mark.reason.name)} (${mark.count})`;
}

/**
 * @param {Generation} generation
 * @param {Pair} cell
 */
export function cellInWords(generation, cell) {
  return say("cell-is", { place: generation.place(cell), state: generation.board.states[generation.state(cell)].name });
}

/**
 * What `cell` does in the next generation, and why.
 * @param {Generation} generation
 * @param {Pair} cell
 */
export function why(generation, cell) {
  const { rule, states } = generation.board;
  const [state, next] = [generation.state(cell), generation.next(cell)];
  const opening = cellInWords(generation, cell);
  const outcome = say(next === state ? "stays" : "becomes", { state: states[next].name });
  if (rule?.matrix) {
    return `${opening} ${product(generation, cell, rule.matrix)}`;
  }
  if (!rule?.isCounted || state > 1) {
    return `${opening} ${outcome}`;
  }
  const mark = generation.mark(cell);
  const birth = rule.reasons.find((reason) => reason.state === 0);
  const unborn = next === 0 && state === 0 && birth?.sentence ? say("stays-dead", { counts: birth.ranges }) : outcome;
  const reason = (mark && "reason" in mark && mark.reason.sentence) || unborn;
  return `${opening} ${say("live-neighbours", { count: generation.counts(cell)[1] })} ${reason}`;
}

/**
 * @param {Generation} generation
 * @param {Pair} cell
 * @param {{strengths: number[][], threshold: number}} matrix
 */
function product(generation, cell, { strengths, threshold }) {
  const { states } = generation.board;
  const counts = generation.counts(cell);
  const column = strengths.map((row) => row[generation.state(cell)]);
  const pressures = column.map((strength, colour) => strength * counts[colour]);
  const terms = states.flatMap(({ name }, colour) =>
    colour > 0 && counts[colour] > 0 ? [`${name}:`, column[colour], "×", counts[colour], "=", `${pressures[colour]}.`].join(NO_BREAK) : [],
  );
  const sum = pressures.reduce((total, pressure) => total + pressure);
  const isTied = pressures.filter((pressure) => pressure === Math.max(...pressures)).length > 1;
  const verdict = sum < threshold ? "falls-short" : isTied ? "reaches-in-a-tie" : "reaches";
  const state = states[sum < threshold ? generation.state(cell) : generation.next(cell)].name;
  return [...terms, say(verdict, { sum, threshold, state, place: generation.place(cell) })].join(" ");
}
