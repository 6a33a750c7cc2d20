// Starts the page. Until then, it shows its first generation and no controls.

import { page, unpack } from "./data.js";
import { find } from "./dom.js";
import { Picture } from "./picture.js";
import { Player } from "./player.js";
import { Practice } from "./practice.js";

await Promise.all(page.boards.map(unpack));
const figures = document.querySelectorAll("figure");
const pictures = page.boards.map((board, index) => new Picture(figures[index], board));
new (page.isPractice ? Practice : Player)(pictures);
find("#notice", HTMLElement).hidden = true;
find("#controls", HTMLElement).hidden = false;
