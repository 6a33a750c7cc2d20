// What lifereel has put in the page.

/**
 * A row and a column. As a place, it counts from the corner of the cells that a board holds.
 * @typedef {[number, number]} Pair
 *
 * @typedef {object} Reason
 * @property {string} name
 * @property {number} state The state of the cells that it is about.
 * @property {boolean} lives
 * @property {number[]} counts The numbers of live neighbours that give it.
 * @property {string} ranges Those as a person would write them.
 * @property {string | null} sentence There is none where counts do not say it all.
 *
 * @typedef {object} Rule
 * @property {Pair[]} offsets Where a cell's neighbours lie.
 * @property {boolean} isCounted Cells live and die, rather than take each other's colours.
 * @property {Reason[]} reasons
 * @property {{strengths: number[][], threshold: number} | null} matrix
 *
 * @typedef {object} Board
 * @property {Pair} size All the cells that the view passes over.
 * @property {Pair} view The size of what is in sight.
 * @property {Pair} start The corner of that at the first frame.
 * @property {Pair} travel How far it has moved after all the frames.
 * @property {[string, string]} corner The row and the column that the first cell is known by.
 * @property {Pair | null} torus The size of a board that wraps.
 * @property {number} margin A raster has this many more cells on each side.
 * @property {number} depth The bits of each cell in a raster, the lowest first.
 * @property {boolean} isExact No square merges several cells.
 * @property {boolean} hasMarks
 * @property {{color: string, state: number}[]} shades
 * @property {{name: string, sign: string, color: string, ink: string}[]} states
 * @property {Rule | null} rule There is none if cells cannot be explained.
 * @property {string[]} labels
 * @property {Pair[]} neighbours Cells that are always marked as neighbours.
 * @property {Pair | null} chosen The cell to explain first.
 * @property {{generation: string, raster: number, highlights: Pair[]}[]} frames
 * @property {string} rasters With a rule, each frame's is followed by its next generation's.
 * @property {Uint8Array} bytes The rasters, once unpacked.
 * @property {{from: string, period: number} | null} cycle
 * @property {{from: number, generations: string} | null} repeat The frame that follows the last.
 *
 * @typedef {object} Page
 * @property {boolean} isPractice
 * @property {number} fps
 * @property {number[]} holds The seconds for which each frame stays beyond its own time.
 * @property {boolean} once
 * @property {boolean} autoplay
 * @property {boolean} explain
 * @property {number} maxPlacesTold
 * @property {number} maxBoardTold
 * @property {Record<string, string>} words
 * @property {Board[]} boards
 */

/** @type {Page} */
export const page = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {Board} board */
export async function unpack(board) {
  const packed = Uint8Array.from(atob(board.rasters), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  board.bytes = new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * `form` with each of the `fields` in place of its name in braces.
 * @param {string} form
 * @param {Record<string, unknown>} fields
 */
export function filled(form, fields) {
  return form.replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(fields, name) ? String(fields[name]) : whole));
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} [fields]
 */
export function say(key, fields = {}) {
  return filled(page.words[key], fields);
}
