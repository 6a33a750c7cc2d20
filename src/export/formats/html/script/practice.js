// The page on which a student marks each next generation, and has it checked.

import { say } from "./data.js";
import { announce, find, html, setText } from "./dom.js";
import { Generation } from "./generation.js";
import { Grid } from "./grid.js";
import { allMarks } from "./picture.js";
import { cellInWords, describe, why } from "./sentences.js";

/** @import { Pair } from "./data.js" */
/** @import { Mark } from "./generation.js" */
/** @import { Picture } from "./picture.js" */

export class Practice {
  /** @type {{picture: Picture, position: number}[]} */
  #tasks;
  #done = 0;
  /** @type {"working" | "right" | "finished"} */
  #stage = "working";
  /** @type {Map<string, number>} The state that each marked cell is said to take. */
  #marked = new Map();
  /** @type {Pair[]} The cells that were wrong when last checked, and have not been touched since. */
  #wrong = [];
  /** @type {Pair | null} The one of those whose neighbours are shown. */
  #chosen = null;
  #pictures;
  #grids;

  /** @param {Picture[]} pictures */
  constructor(pictures) {
    this.#pictures = pictures;
    this.#tasks = pictures.flatMap((picture) => picture.board.frames.slice(1).map((_, position) => ({ picture, position })));
    this.#grids = pictures.map(
      ({ area, board }) => new Grid(area, board, ["Enter", " "], (cell) => this.#label(cell), (cell) => this.#toggle(cell)),
    );
    find("#check", HTMLElement).addEventListener("click", () => this.#goOn());
    find("#clear", HTMLElement).addEventListener("click", () => this.#start(this.#done));
    this.#start(0);
  }

  get #picture() {
    return this.#tasks[this.#done].picture;
  }

  get #generation() {
    const { picture, position } = this.#tasks[this.#done];
    return new Generation(picture.board, position + (this.#stage === "finished" ? 1 : 0));
  }

  /** The state that a mark stands for. With no palette, that is alive. */
  get #colour() {
    return Number(document.querySelector("#palette :checked")?.getAttribute("value") ?? 1);
  }

  get #isCounted() {
    return this.#picture.board.rule?.isCounted;
  }

  /** @param {number} task */
  #start(task) {
    const earlier = this.#picture;
    this.#done = task;
    this.#stage = "working";
    this.#marked.clear();
    this.#showVerdict([]);
    if (this.#picture !== earlier || task === 0) {
      this.#showPalette();
    }
    this.#render();
  }

  #goOn() {
    if (this.#stage === "working") {
      this.#check();
    } else if (this.#stage === "right" && this.#done + 1 === this.#tasks.length) {
      this.#stage = "finished";
      this.#marked.clear();
      this.#showVerdict([], say("finished"));
      this.#render();
    } else {
      this.#start((this.#done + 1) % this.#tasks.length);
      announce(`${describe(this.#generation)} ${find("#task", HTMLElement).textContent}`);
    }
  }

  /**
   * The state that `cell` ought to be marked with, if any.
   * @param {Generation} generation
   * @param {Pair} cell
   */
  #answer(generation, cell) {
    const next = generation.next(cell);
    return (this.#isCounted ? next === 1 : next !== generation.state(cell)) ? next : undefined;
  }

  #check() {
    const generation = this.#generation;
    const wrong = Array.from(generation.cells()).filter((cell) => this.#marked.get(String(cell)) !== this.#answer(generation, cell));
    if (wrong.length === 0) {
      this.#stage = "right";
    }
    this.#showVerdict(wrong, say(wrong.length > 0 ? "mistakes" : "right", { count: wrong.length, n: generation.number + 1n }));
    this.#render();
  }

  /** @param {Pair} cell */
  #toggle(cell) {
    if (this.#stage !== "working") {
      this.#chosen = cell;
      find("#verdict", HTMLElement).replaceChildren(html("div", {}, why(this.#generation, cell)));
    } else {
      const key = String(cell);
      // A mark in the colour that a cell has already would say that it does not change.
      const isIdle = !this.#isCounted && this.#colour === this.#generation.state(cell);
      if (isIdle || this.#marked.get(key) === this.#colour) {
        this.#marked.delete(key);
      } else {
        this.#marked.set(key, this.#colour);
      }
      this.#wrong = this.#wrong.filter((own) => String(own) !== key);
      this.#chosen = null;
      announce(this.#label(cell));
    }
    this.#render();
  }

  /** @param {Pair} cell */
  #label(cell) {
    const generation = this.#generation;
    const state = this.#marked.get(String(cell));
    const words = [say(state === undefined ? "unmarked" : "marked")];
    if (state !== undefined && !this.#isCounted) {
      words.push(generation.board.states[state].name);
    }
    if (this.#wrong.some((own) => String(own) === String(cell))) {
      words.push(say("wrong"));
    }
    return `${cellInWords(generation, cell)} ${words.join(", ")}`;
  }

  /**
   * @param {Pair[]} wrong
   * @param {string} [verdict]
   */
  #showVerdict(wrong, verdict) {
    const reasons = wrong.map((cell) => {
      const button = html("button", {}, why(this.#generation, cell));
      button.addEventListener("click", () => {
        this.#chosen = cell;
        this.#render();
        this.#picture.area.scrollIntoView({ block: "nearest" });
      });
      return html("li", {}, button);
    });
    const parts = [verdict ? [html("p", {}, verdict)] : [], reasons.length > 0 ? [html("ul", {}, ...reasons)] : []];
    find("#verdict", HTMLElement).replaceChildren(...parts.flat());
    this.#wrong = wrong;
    this.#chosen = null;
  }

  #showPalette() {
    const { states, rule } = this.#picture.board;
    const choices = states.map(({ name, color }, state) => {
      const input = html("input", { type: "radio", name: "colour", value: state, ...(state === 1 && { checked: "" }) });
      return html("label", {}, input, html("i", { style: `background:${color}` }), name);
    });
    // Under a matrix, no cell ever becomes empty.
    const offered = this.#isCounted ? [] : choices.slice(rule?.matrix ? 1 : 0);
    find("#palette", HTMLElement).replaceChildren(...offered);
    find("#palette", HTMLElement).hidden = offered.length === 0;
  }

  #render() {
    const [picture, generation, stage] = [this.#picture, this.#generation, this.#stage];
    const index = this.#pictures.indexOf(picture);
    /** @type {[Pair, Mark | "ring"][]} */
    const marks = Array.from(generation.cells()).flatMap((cell) => {
      const by = this.#marked.get(String(cell));
      return by === undefined ? [] : [[cell, this.#isCounted ? "ring" : { by }]];
    });
    picture.draw(generation, { marks: stage === "right" ? allMarks(generation) : marks, chosen: this.#chosen, wrong: this.#wrong });
    picture.setDescription(describe(generation));
    this.#grids[index].relabel(`${say("generation")} ${generation.number}`);
    for (const kind of ["figure", ".key"]) {
      document.querySelectorAll(kind).forEach((element, own) => element.toggleAttribute("hidden", own !== index));
    }
    find(".fate", HTMLElement, picture.figure).hidden = stage !== "finished";
    const task = say(this.#isCounted ? "task-alive" : "task-changes", { n: generation.number + 1n });
    setText(find("#task", HTMLElement), stage === "finished" ? "" : task);
    setText(find("#progress", HTMLElement), say("page", { n: this.#done + 1, pages: this.#tasks.length }));
    setText(find("#check", HTMLElement), say({ working: "check", right: "forward", finished: "restart" }[stage]));
    find("#clear", HTMLElement).hidden = stage !== "working";
  }
}
