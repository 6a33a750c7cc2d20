//! Reading a macrocell file into a tree, which is never unfolded here.

use super::{PICTURE_SIDE, SIGNATURE};
use crate::core::automaton::tree::{EMPTY, Leaf, Node, Patch, Quadtree, Square};
use crate::core::automaton::{State, Tree};
use crate::core::base::{Error, Result, fail, limits};
use crate::core::pattern::golly::{BOUNDARY_STATE, has_markings};
use crate::core::pattern::lines::{non_blank_lines, numbers, rule_after, strip_label};
use crate::core::pattern::{Anchor, Pattern};

/// This is far past the limit on coordinates, to allow for empty space around a pattern.
const MAX_LEVEL: i64 = 120;

/// The nodes read so far.
#[derive(Default)]
struct Nodes {
    tree: Quadtree<Square<2>>,
    /// What each line became, in the file's order.
    lines: Vec<NodeLine>,
}

struct NodeLine {
    node: Node,
    /// Whether a later line has it for a quarter.
    is_used: bool,
}

pub fn detect(text: &str) -> bool {
    text.trim_start().starts_with(SIGNATURE)
}

pub fn read(text: &str, pattern: &mut Pattern) -> Result<()> {
    let rule = text.lines().rev().find_map(|line| rule_after(line, "#R"));
    if let Some(rule) = rule {
        pattern.adopt_golly_rule(text, rule)?;
    }
    if let Some(board) = pattern.board_size() {
        pattern.anchor = Anchor::Middle(board);
    }
    let is_marked = rule.is_some_and(has_markings);
    let mut has_boundary_cells = false;
    let mut generation = None;
    let mut nodes = Nodes::default();
    for line in non_blank_lines(text).skip(1) {
        let locate = |error: Error| error.at_part(text, line);
        if strip_label(line, "#FRAMES").is_some() {
            let message = "this is a Golly timeline; save one frame of it as a pattern";
            return Err(locate(Error::new(message)));
        } else if line.starts_with(['.', '*', '$']) {
            nodes.add_picture(line).map_err(locate)?;
        } else if let Some(number) = strip_label(line, "#G ") {
            generation = Some(number);
        } else if line.starts_with('#') {
            pattern.warn_if_a_rule(text, line, "#r", "#R");
        } else {
            let expected = "a macrocell node: a level and four parts";
            let [level, parts @ ..] = numbers::<5>(text, line, expected)?;
            let added = match level {
                1 if is_marked => {
                    has_boundary_cells |= parts.contains(&(BOUNDARY_STATE as i64));
                    nodes.add_cells(parts.map(|state| state % 2), pattern.states())
                }
                1 => nodes.add_cells(parts, pattern.states()),
                _ => nodes.add_branch(level, parts),
            };
            added.map_err(locate)?;
        }
    }
    if let Some(generation) = generation {
        pattern.warn_if_inverted(text, generation);
    }
    if has_boundary_cells {
        pattern.warn_of_boundary_cells();
    }
    if nodes.has_unused_lines() {
        let last_line = non_blank_lines(text).last().unwrap_or(text);
        let message = "the last node leaves out earlier ones, so the file seems to be cut short; \
                       fetch it again";
        return Err(Error::new(message).at_part(text, last_line));
    }
    pattern.cells = nodes.finish()?.into();
    Ok(())
}

impl Nodes {
    fn add_picture(&mut self, line: &str) -> Result<()> {
        let mut patch = Patch::EMPTY;
        for (row, marks) in line.split('$').enumerate() {
            for (col, mark) in marks.chars().enumerate() {
                if row >= PICTURE_SIDE || col >= PICTURE_SIDE || !matches!(mark, '.' | '*') {
                    fail!(
                        "a macrocell leaf holds up to {PICTURE_SIDE} rows of {PICTURE_SIDE} cells, \
                         in . * and $; the file may be damaged"
                    );
                }
                patch.0[row][col] = State::from(mark == '*');
            }
        }
        let level = Square::<PICTURE_SIDE>::LEVEL;
        let id = self.tree.cut(&patch, level, 0, 0);
        self.push(Node { level, id });
        Ok(())
    }

    fn add_cells(&mut self, cells: [i64; 4], states: usize) -> Result<()> {
        if let Some(state) = cells
            .iter()
            .find(|state| !(0..states as i64).contains(state))
        {
            fail!(
                "a cell is in state {state}, but the rule has only states 0 to {}; \
                 give the right --rule",
                states - 1
            );
        }
        let [nw, ne, sw, se] = cells.map(|state| state as State);
        let id = self.tree.leaves.intern(Square([[nw, ne], [sw, se]]));
        self.push(Node { level: 1, id });
        Ok(())
    }

    /// The `numbers` of the quarters are those of earlier lines.
    fn add_branch(&mut self, level: i64, numbers: [i64; 4]) -> Result<()> {
        if level < 1 {
            fail!("a node cannot have level {level}; the file may be damaged");
        }
        if level > MAX_LEVEL {
            let limit = limits::coordinates();
            fail!("a node of level {level} is past {limit}; use a smaller pattern");
        }
        let level = level as usize;
        let mut quarters = [EMPTY; 4];
        for (id, number) in quarters.iter_mut().zip(numbers) {
            if number == 0 {
                continue;
            }
            let index = usize::try_from(number - 1).ok();
            match index.and_then(|index| self.lines.get_mut(index)) {
                Some(line) if line.node.level + 1 == level => {
                    *id = line.node.id;
                    line.is_used = true;
                }
                _ => fail!(
                    "{number} is not an earlier node of level {}; the file may be damaged",
                    level - 1
                ),
            }
        }
        let id = self.tree.join(level, quarters);
        self.push(Node { level, id });
        Ok(())
    }

    fn push(&mut self, node: Node) {
        self.lines.push(NodeLine {
            node,
            is_used: false,
        });
    }

    /// In a whole file, every node but the last is a quarter of a later one.
    fn has_unused_lines(&self) -> bool {
        self.lines.iter().rev().skip(1).any(|line| !line.is_used)
    }

    /// The last node is the whole pattern.
    fn finish(mut self) -> Result<Tree> {
        if let Some(root) = self.lines.last() {
            self.tree.set_root(root.node);
        }
        Tree::new(&self.tree)
    }
}
