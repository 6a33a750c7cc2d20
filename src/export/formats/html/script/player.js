// The page that plays its boards, and explains any cell.

import { page, say } from "./data.js";
import { announce, find, setText } from "./dom.js";
import { Generation } from "./generation.js";
import { Grid } from "./grid.js";
import { allMarks } from "./picture.js";
import { cellInWords, describe, markInWords, why } from "./sentences.js";

/** @import { Pair } from "./data.js" */
/** @import { Picture } from "./picture.js" */

/** A gap between animation frames counts as no more seconds than this, as when a tab was hidden. */
const MAX_GAP = 0.25;

export class Player {
  /** It counts frames, and goes past the last if the boards repeat. */
  #position = 0;
  /** The share of this frame's time that has passed. */
  #share = 0;
  #rate = page.fps;
  #explains = page.explain;
  /** @type {number | null} The animation frame that has been asked for, while it plays. */
  #request = null;
  /** @type {{picture: Picture, cell: Pair} | null} */
  #chosen = null;
  #last = page.holds.length - 1;
  #goesOn = page.boards.every((board) => board.repeat);
  #pictures;
  #grids;

  /** @param {Picture[]} pictures */
  constructor(pictures) {
    this.#pictures = pictures;
    this.#grids = pictures.map((picture) => {
      const { area, board } = picture;
      if (board.chosen) {
        this.#chosen ??= { picture, cell: board.chosen };
      }
      const label = (/** @type {Pair} */ cell) => this.#label(picture, cell);
      return board.rule && new Grid(area, board, ["Enter"], label, (cell) => this.#choose(picture, cell));
    });
    this.#listen();
    this.#render();
    if (page.autoplay && !this.#chosen && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.#toggle();
    }
  }

  #listen() {
    const slider = find("#slider", HTMLInputElement);
    const speed = find("#speed", HTMLSelectElement);
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.#toggle(),
      ArrowLeft: () => this.#stepTo(this.#position - 1),
      ArrowRight: () => this.#stepTo(this.#position + 1),
      Home: () => this.#stepTo(0),
      End: () => this.#stepTo(this.#last),
      x: () => this.#toggleMarks(),
    };
    for (const [id, key] of Object.entries({ restart: "Home", back: "ArrowLeft", play: " ", forward: "ArrowRight", marks: "x" })) {
      find(`#${id}`, HTMLElement).addEventListener("click", () => actions[key]?.());
    }
    slider.addEventListener("input", () => this.#stepTo(Number(slider.value)));
    speed.addEventListener("change", () => (this.#rate = Number(speed.value)));
    // When the reader comes back, a browser may reset the controls just after it shows the page.
    addEventListener("pageshow", () => setTimeout(() => this.#render()));

    // A control keeps its own keys only if it was reached by the keyboard.
    let isByKeyboard = true;
    addEventListener("pointerdown", () => (isByKeyboard = false));
    addEventListener("keydown", (event) => {
      isByKeyboard ||= event.key === "Tab";
      const { target, key } = event;
      const action = actions[key.length === 1 ? key.toLowerCase() : key];
      const control = target instanceof HTMLElement && target.matches("button, select, #marks") ? target : null;
      const isItsOwn = control && isByKeyboard && (key === " " || control === speed);
      if (action && !isItsOwn && !event.defaultPrevented && !(event.ctrlKey || event.altKey || event.metaKey)) {
        event.preventDefault();
        if (!isByKeyboard) {
          control?.blur();
        }
        action();
      }
    });
  }

  /** The frame of the page's own that looks as this position does. */
  #frame() {
    const from = Math.max(...page.boards.map((board) => board.repeat?.from ?? 0));
    return this.#position <= this.#last ? this.#position : from + ((this.#position - from) % (this.#last + 1 - from));
  }

  /** Whether playing stops here, because it was to play once or nothing will move again. */
  #isAtTheEnd() {
    const areStill = page.boards.every((board) => board.cycle?.period === 1 && board.repeat);
    return areStill ? this.#position >= this.#last : page.once && this.#position === this.#last;
  }

  #toggle() {
    if (this.#request !== null || this.#last === 0) {
      this.#stepTo(this.#position);
      return;
    }
    if (this.#isAtTheEnd()) {
      this.#position = 0;
    }
    this.#chosen = null;
    this.#playFrom(performance.now());
    this.#render();
  }

  /** @param {number} then */
  #playFrom(then) {
    this.#request = requestAnimationFrame((now) => {
      const seconds = (1 + page.holds[this.#frame()] * page.fps) / this.#rate;
      this.#share += Math.min(Math.max(now - then, 0) / 1000, MAX_GAP) / seconds;
      this.#playFrom(now);
      if (this.#share < 1) {
        this.#travel();
        return;
      }
      this.#share %= 1;
      this.#position = this.#goesOn || this.#position < this.#last ? this.#position + 1 : 0;
      if (this.#isAtTheEnd()) {
        this.#pause();
      }
      this.#render();
    });
  }

  #pause() {
    cancelAnimationFrame(this.#request ?? 0);
    this.#request = null;
    this.#share = 0;
  }

  /**
   * Only a generation that was asked for is read out, since a screen reader cannot keep up with play.
   * @param {number} position
   */
  #stepTo(position) {
    this.#pause();
    this.#position = Math.max(this.#goesOn && this.#last > 0 ? position : Math.min(position, this.#last), 0);
    this.#render();
    const told = this.#pictures.map(({ figure, drawing }) => `${find(".same", HTMLElement, figure).textContent} ${drawing.getAttribute("aria-label")}`);
    announce(told.join(" ").trim());
  }

  #toggleMarks() {
    this.#explains = !this.#explains && page.boards.some((board) => board.hasMarks);
    this.#render();
  }

  /**
   * @param {Picture} picture
   * @param {Pair} cell
   */
  #choose(picture, cell) {
    const isAgain = this.#chosen?.picture === picture && String(this.#chosen.cell) === String(cell);
    this.#chosen = isAgain ? null : { picture, cell };
    this.#pause();
    this.#render();
  }

  /**
   * @param {Picture} picture
   * @param {Pair} cell
   */
  #label({ board }, cell) {
    const generation = new Generation(board, this.#position);
    const mark = this.#explains ? generation.mark(cell) : null;
    return `${cellInWords(generation, cell)} ${mark ? markInWords(generation, mark) : ""}`.trim();
  }

  #travel() {
    this.#pictures.forEach((picture, index) => {
      if (picture.board.travel.some(Boolean)) {
        const offset = picture.travel(new Generation(picture.board, this.#position).index + this.#share);
        this.#grids[index]?.scrollTo(offset);
      }
    });
  }

  #render() {
    const isPlaying = this.#request !== null;
    this.#pictures.forEach((picture, index) => {
      const generation = new Generation(picture.board, this.#position);
      const marks = this.#explains && picture.board.hasMarks ? allMarks(generation) : null;
      picture.draw(generation, { marks, chosen: this.#chosen?.picture === picture ? this.#chosen.cell : null });
      picture.showRepeat(generation);
      if (!isPlaying) {
        const told = (marks ?? []).map(([cell, mark]) => `${generation.place(cell)} ${markInWords(generation, mark)}.`);
        const isTold = told.length > 0 && told.length <= page.maxBoardTold;
        picture.setDescription(`${describe(generation)} ${isTold ? say("description-marks", { marks: told.join(" ") }) : ""}`.trim());
        this.#grids[index]?.relabel(`${say("generation")} ${generation.number}`);
      }
    });
    this.#travel();
    this.#renderControls(isPlaying);
  }

  /** @param {boolean} isPlaying */
  #renderControls(isPlaying) {
    const slider = find("#slider", HTMLInputElement);
    const numbers = page.boards.map((board) => new Generation(board, this.#position).number);
    slider.value = String(this.#frame());
    slider.setAttribute("aria-valuetext", String(numbers.reduce((most, own) => (own > most ? own : most))));
    find("#speed", HTMLSelectElement).value = String(this.#rate);
    find("#marks", HTMLInputElement).checked = this.#explains;
    find("main", HTMLElement).classList.toggle("explained", this.#explains);
    setText(find("#play", HTMLElement), say(isPlaying ? "pause" : "play"));
    const isAtTheStart = !isPlaying && this.#position === 0;
    const isAtTheLast = !isPlaying && !this.#goesOn && this.#position === this.#last;
    for (const [id, isDisabled] of Object.entries({ restart: isAtTheStart, back: isAtTheStart, forward: isAtTheLast })) {
      find(`#${id}`, HTMLElement).setAttribute("aria-disabled", String(isDisabled));
    }
    const chosen = this.#chosen;
    const reason = find("#why", HTMLElement);
    reason.classList.toggle("hint", !chosen);
    setText(reason, chosen ? why(new Generation(chosen.picture.board, this.#position), chosen.cell) : say("hint"));
  }
}
