//! Printing boards in a style that is put together at random from beginners' habits.

use super::Board;
use crate::core::base::Rng;

#[rustfmt::skip]
const MARKS: &[[&str; 2]] = &[
    [".", "O"], [".", "#"], ["-", "X"], ["-", "*"], ["0", "1"], ["_", "@"], ["X", "O"], ["o", "x"],
    [" ", "*"], [" ", "#"], [" ", "O"], [" ", "0"], ["  ", "██"], ["  ", "[]"], ["·", "●"], ["⬜️", "⬛"],
    ["[ ]", "[X]"], ["(.)", "(@)"], [" ", "Γûê"], ["D", "A"], ["~", "%"],
    ["\x1b[47m  \x1b[0m", "\x1b[40m  \x1b[0m"], ["\x1b[90m■\x1b[m", "\x1b[32m■\x1b[m"], [".", "\x1b[1;31mO\x1b[0m"],
];
const WORDS: &[[&str; 2]] = &[
    ["False", "True"],
    ["dead", "alive"],
    ["off", "on"],
    ["0.0", "1.0"],
];
const GAPS: &[&str] = &["", "", " ", " ", "  ", ",", ", ", "|", " | ", "\t"];
/// What stands before and after the cells of a row.
#[rustfmt::skip]
const SIDES: &[[&str; 2]] = &[
    ["", ""], ["", ""], ["", ""], ["", " "], ["    ", ""], ["|", "|"], ["| ", " |"], ["[", "]"], ["║", "║"],
];
const NUMBERINGS: &[&str] = &[
    "",
    "",
    "",
    "",
    "{row} ",
    "{padded} ",
    "{padded}: ",
    "{row} | ",
];
const BORDERS: &[&str] = &["", "", "", "-", "=", "+-"];
#[rustfmt::skip]
const HEADINGS: &[&str] = &[
    "", "\n", "Generation {n}\n", "\nGeneration {n}:\n", "Time = {n}\n", "--- Step {n} ---\n",
    "\n=== Round {n} ===\n\n", "\x1b[2J\x1b[H", "\x1b[H\x1b[2JTick {n}\n", "Press Enter to go on: ",
    "Gen {n}\n------\n", "t={n}, {alive} alive\n",
];
const FOOTERS: &[&str] = &[
    "",
    "",
    "\n",
    "\n\n",
    "Alive: {alive}\n",
    "Population: {alive}\n\n",
    "--------------------\n",
];
const BANNERS: &[&str] = &[
    "",
    "",
    "Welcome to the Game of Life!\n\n",
    "Enter a file name: Enter the steps (1-100): \n",
    "********************\n*   Game of Life   *\n********************\n",
];
const ENDINGS: &[&str] = &[
    "",
    "",
    "Done.\n",
    "\nHave a nice Life!\n",
    "No exception was thrown.\n",
];

#[derive(Debug)]
pub struct Printer {
    marks: [&'static str; 2],
    gap: &'static str,
    sides: [&'static str; 2],
    numbering: &'static str,
    border: &'static str,
    has_lines_between_rows: bool,
    trims: bool,
    first_number: usize,
    heading: &'static str,
    footer: &'static str,
    banner: &'static str,
    ending: &'static str,
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len())]
}

impl Printer {
    pub fn random(rng: &mut Rng) -> Self {
        let has_words = rng.below(8) == 0;
        Self {
            marks: pick(rng, if has_words { WORDS } else { MARKS }),
            gap: pick(rng, if has_words { &GAPS[2..] } else { GAPS }),
            sides: pick(rng, SIDES),
            numbering: pick(rng, NUMBERINGS),
            border: pick(rng, BORDERS),
            has_lines_between_rows: rng.below(6) == 0,
            trims: rng.below(3) == 0,
            first_number: rng.below(2),
            heading: pick(rng, HEADINGS),
            footer: pick(rng, FOOTERS),
            banner: pick(rng, BANNERS),
            ending: pick(rng, ENDINGS),
        }
    }

    pub fn print(&self, boards: &[Board]) -> String {
        let mut text = self.banner.to_owned();
        for (number, board) in (self.first_number..).zip(boards) {
            let alive = board.values().iter().filter(|&&state| state == 1).count();
            let filled = |form: &str| {
                form.replace("{n}", &number.to_string())
                    .replace("{alive}", &alive.to_string())
            };
            text += &(filled(self.heading) + &self.board(board) + &filled(self.footer));
        }
        text + self.ending
    }

    fn board(&self, board: &Board) -> String {
        let width = board.size().width;
        let border = self.border.repeat(width) + "\n";
        let mut text = String::new();
        if !self.numbering.is_empty() {
            let numbers = Vec::from_iter((0..width).map(|col| (col % 10).to_string()));
            text += &format!("   {}\n", numbers.join(self.gap));
        }
        for (index, row) in board.rows().enumerate() {
            if index == 0 && !self.border.is_empty() || index > 0 && self.has_lines_between_rows {
                text += &border;
            }
            let number = self
                .numbering
                .replace("{row}", &index.to_string())
                .replace("{padded}", &format!("{index:2}"));
            let cells = Vec::from_iter(row.iter().map(|&state| self.marks[usize::from(state)]));
            let line = format!(
                "{number}{}{}{}",
                self.sides[0],
                cells.join(self.gap),
                self.sides[1]
            );
            text += if self.trims {
                line.trim_end_matches(' ')
            } else {
                &line
            };
            text.push('\n');
        }
        if self.border.is_empty() {
            text
        } else {
            text + &border
        }
    }
}
