//! Writing a world as a macrocell file.

use std::io::{self, Write};

use super::{PICTURE_SIDE, SIGNATURE};
use crate::core::automaton::tree::{EMPTY, Id, Leaf, Quadtree, Square};
use crate::core::automaton::{Tree, World};
use crate::core::base::Point;
use crate::core::pattern::RuleLine;

/// Writes `world` so that Golly, and lifereel, put every cell back where it was.
pub fn write(out: &mut dyn Write, name: &str, world: &World) -> io::Result<()> {
    let rule = RuleLine::of(world);
    writeln!(out, "{SIGNATURE} (lifereel)\n#R {rule}\n#C {name}")?;
    let tree = match world.surface().size() {
        None => world.tree(),
        Some(board) => {
            // Golly counts from the middle of a bounded board.
            let back = Point::ORIGIN - board.centre();
            Tree::of_runs(world.runs().map(|run| run.moved(back))).into()
        }
    };
    if world.rule().states() == 2 {
        write_nodes(out, &tree.quadtree().convert(), picture)
    } else {
        write_nodes(out, &tree.quadtree().convert(), four_cells)
    }
}

/// Writes the leaves, and then each level in turn, so that the root comes last.
fn write_nodes<L: Leaf>(
    out: &mut dyn Write,
    tree: &Quadtree<L>,
    spell: fn(&L) -> String,
) -> io::Result<()> {
    // The first node of every level is the empty one, which has no line.
    let leaves = &tree.leaves.values()[1..];
    for leaf in leaves {
        writeln!(out, "{}", spell(leaf))?;
    }
    let mut lines_of_the_level_below = 0..leaves.len();
    for (level, nodes) in tree.levels() {
        let number = |id: Id| match id {
            EMPTY => 0,
            _ => lines_of_the_level_below.start + id as usize,
        };
        let nodes = &nodes[1..];
        for quarters in nodes {
            let [nw, ne, sw, se] = quarters.ids().map(number);
            writeln!(out, "{level} {nw} {ne} {sw} {se}")?;
        }
        let lines_before = lines_of_the_level_below.end;
        lines_of_the_level_below = lines_before..lines_before + nodes.len();
    }
    Ok(())
}

/// The rows of `leaf` up to the last live cell of each, and up to the last row that has one.
fn picture(leaf: &Square<PICTURE_SIDE>) -> String {
    let mut marks = String::new();
    for row in leaf.0 {
        marks.extend(row.map(|state| if state == 0 { '.' } else { '*' }));
        marks.truncate(marks.trim_end_matches('.').len());
        marks.push('$');
    }
    marks.truncate(marks.trim_end_matches('$').len() + 1);
    marks
}

fn four_cells(&Square([[nw, ne], [sw, se]]): &Square<2>) -> String {
    format!("1 {nw} {ne} {sw} {se}")
}
