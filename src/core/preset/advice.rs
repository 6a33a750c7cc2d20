//! The keys that people guess at, and the right form for each.

use super::ExportOptions;
use super::export::Flag;
use super::file::{File, Matrix, Place, Saver, Soup};
use super::keys::{Keys, has_key};

const SIZE: &str = "size = \"80x50\", the width first";
const CELLS: &str = "cells = [[2, 4], [3, 4]], each row first";
const PICTURE: &str = "picture = \"\"\", then a line of . and O for each row, then \"\"\"";
const SOUP: &str = "[soup], and density = 0.35 on the next line";
const PLACE: &str = "[[place]], and preset = \"glider\" or file = \"gun.rle\" on the next line";

/// The right use of a key, and the words that people try in its place.
#[rustfmt::skip]
const FORMS: [(&str, &str, &[&str]); 14] = [
    ("size",        SIZE,                                     &["rows", "columns", "cols", "width", "height", "dimensions", "board-size", "grid-size"]),
    ("edges",       "edges = \"wrap\", \"dead\" or \"open\"", &["wrap", "wraps", "wrapping", "wraparound", "torus", "toroidal", "boundary", "border", "topology"]),
    ("cells",       CELLS,                                    &["alive", "live", "live-cells", "alive-cells", "points", "coordinates", "start", "initial"]),
    ("picture",     PICTURE,                                  &["board", "map", "drawing", "layout"]),
    ("rule",        "rule = \"B3/S23\"",                      &["birth", "born", "survive", "survival"]),
    ("generations", "generations = 8",                        &["steps", "frames", "iterations", "ticks", "gens", "turns"]),
    ("fps",         "fps = 10",                               &["delay", "interval", "frame-rate", "framerate"]),
    ("name",        "name = \"Glider\"",                      &[]),
    ("discoverer",  "discoverer = \"Richard Guy\"",           &["author", "by"]),
    ("colors",      "colors = [\"navy\", \"ivory\"]",         &["color", "colour", "colours", "background", "foreground", "palette"]),
    ("cell",        "cell = 12, in pixels",                   &["cell-size", "scale", "zoom"]),
    ("grid",        "grid = true for lines between cells; the cells themselves go in `picture`", &["grid-lines", "gridlines"]),
    ("soup",        SOUP,                                     &["random", "fill", "probability"]),
    ("place",       PLACE,                                    &["patterns", "include"]),
];

impl Keys for File {
    fn instead_of(key: &str) -> Option<String> {
        if let Some((_, form, _)) = FORMS.iter().find(|(.., guesses)| guesses.contains(&key)) {
            return Some(format!("write {form}"));
        }
        let table = table_with(key)?;
        Some(match key {
            "speed" => {
                format!("put it in a {table} table at the end; an export's speed is fps = 10")
            }
            "pattern" => format!(
                "put it in a {table} table at the end; a built-in one is preset = \"glider\" there"
            ),
            _ => format!("put it in a {table} table at the end"),
        })
    }

    fn is_refused(key: &str, known: &[&str]) -> bool {
        let is_for_the_figure = |flag: Flag| !flag.usage.is_per_board && key != "caption";
        // A row or a panel has a `preset`, and a `caption` of its own.
        known.contains(&"preset") && ExportOptions::find(key).is_some_and(is_for_the_figure)
    }

    fn example(key: &str) -> Option<&'static str> {
        let form = FORMS.iter().find(|&&(own, ..)| own == key);
        form.map(|&(_, form, _)| form)
    }
}

fn table_with(key: &str) -> Option<&'static str> {
    let tables = [
        ("[soup]", has_key::<Soup>(key)),
        ("[[place]]", has_key::<Place>(key)),
        ("[saver]", has_key::<Saver>(key)),
        ("[export]", has_key::<ExportOptions>(key)),
        ("[matrix]", has_key::<Matrix>(key)),
    ];
    tables
        .into_iter()
        .find_map(|(name, has_it)| has_it.then_some(name))
}
