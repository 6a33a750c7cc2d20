// @ts-check
// Shows one generation at a time. They are all in the page already, so no rule is written here.

(function () {
  /**
   * @template {HTMLElement} T
   * @param {string} id
   * @param {new () => T} type
   * @returns {T}
   */
  function element(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) {
      throw new Error(`the page has no ${id}`);
    }
    return found;
  }

  const player = element("player", HTMLElement);
  const play = element("play", HTMLButtonElement);
  const slider = element("slider", HTMLInputElement);
  const marks = element("marks", HTMLInputElement);
  const spoken = element("spoken", HTMLElement);
  const frames = Array.from(player.querySelectorAll("figure"));
  const last = frames.length - 1;
  let shown = 0;
  /** @type {number | undefined} */
  let timer;

  /** @param {number} index */
  function show(index) {
    frames[shown].hidden = true;
    shown = Math.min(Math.max(index, 0), last);
    frames[shown].hidden = false;
    slider.value = String(shown);
    slider.setAttribute("aria-valuetext", frames[shown].dataset.generation ?? "");
  }

  function pause() {
    window.clearTimeout(timer);
    timer = undefined;
    play.textContent = play.dataset.play ?? "";
  }

  function waitForNext() {
    const seconds = 1 / Number(player.dataset.fps) + Number(frames[shown].dataset.hold);
    timer = window.setTimeout(advance, 1000 * seconds);
  }

  function advance() {
    show((shown + 1) % frames.length);
    if (shown === last && player.dataset.once === "true") {
      pause();
    } else {
      waitForNext();
    }
  }

  function toggle() {
    if (timer !== undefined) {
      stepTo(shown);
      return;
    }
    if (shown === last) {
      show(0);
    }
    play.textContent = play.dataset.pause ?? "";
    waitForNext();
  }

  /**
   * Only a generation that was asked for is read out, since a screen reader cannot keep up with play.
   * @param {number} index
   */
  function stepTo(index) {
    pause();
    show(index);
    spoken.textContent = frames[shown].querySelector("svg")?.getAttribute("aria-label") ?? "";
  }

  function showMarks() {
    player.classList.toggle("explained", marks.checked);
  }

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    " ": toggle,
    ArrowLeft: () => stepTo(shown - 1),
    ArrowRight: () => stepTo(shown + 1),
    Home: () => stepTo(0),
    End: () => stepTo(last),
    x: () => marks.click(),
  };

  document.addEventListener("keydown", (event) => {
    const hasModifier = event.ctrlKey || event.altKey || event.metaKey;
    // Space belongs to a button or a switch that has the focus.
    const isTaken = event.key === " " && (event.target instanceof HTMLButtonElement || event.target === marks);
    const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (action && !hasModifier && !isTaken) {
      event.preventDefault();
      action();
    }
  });
  play.addEventListener("click", toggle);
  element("back", HTMLButtonElement).addEventListener("click", () => stepTo(shown - 1));
  element("forward", HTMLButtonElement).addEventListener("click", () => stepTo(shown + 1));
  slider.addEventListener("input", () => stepTo(Number(slider.value)));
  marks.addEventListener("change", showMarks);

  element("controls", HTMLElement).hidden = false;
  show(0);
  showMarks();
  const wantsStillness = window.matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (player.dataset.autoplay === "true" && !wantsStillness && last > 0) {
    toggle();
  }
})();
