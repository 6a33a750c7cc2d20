//! Marks that show why the next generation follows. They differ by shape, not by colour, so that
//! they survive a photocopier.

use super::{Align, Item, Spot, Text};
use crate::automaton::{Matrix, Reason, Rule, State, World};
use crate::base::{Color, Point, Rect};

#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Life { reason: Reason, neighbours: usize },
    Taken { by: State, letter: char },
}

impl Mark {
    /// The mark for a cell, if anything worth telling happens to it.
    pub fn of(world: &World, cell: Point) -> Option<Self> {
        let (state, neighbours) = (world.state(world.surface().fold(cell)?), world.neighbours(cell));
        match world.rule() {
            Rule::LifeLike(rule) => {
                let live = neighbours.iter().filter(|&&neighbour| neighbour == 1).count();
                rule.reason(state, live).map(|reason| Self::Life { reason, neighbours: live })
            }
            Rule::Matrix(matrix) => {
                let by = matrix.next(state, neighbours);
                (by != state).then(|| Self::taken(matrix, by))
            }
        }
    }

    /// A colour goes by its initial if no other shares it, and by its letter in text pictures if so.
    pub fn taken(matrix: &Matrix, by: State) -> Self {
        let initial = |state| matrix.name(state).chars().flat_map(char::to_uppercase).next();
        let are_distinct =
            matrix.players().all(|a| matrix.players().all(|b| a == b || initial(a) != initial(b)));
        Self::Taken { by, letter: initial(by).filter(|_| are_distinct).unwrap_or(char::from(b'@' + by)) }
    }

    /// Draws the mark in `cell`, which is painted `under`. `color_of` gives a state's colour.
    pub fn draw(&self, items: &mut Vec<Item>, cell: Rect, under: Color, color_of: impl Fn(State) -> Color) {
        let (centre, side) = (cell.middle(), cell.size().width as f32);
        let (color, width) = (under.ink(), (side * 0.06).max(1.0));
        let spot = |[x, y]: Spot| [centre[0] + x * side, centre[1] + y * side];
        let line = |through: &[Spot]| Item::Line {
            through: through.iter().copied().map(spot).collect(),
            width,
            color,
        };
        let bar = |y: f32| line(&[[-0.3, y], [0.3, y]]);
        let ring = Item::Ring { centre, radius: side * 0.39, width, color };
        let label =
            |words: String, color| Item::Text(Text::new(words, centre, Align::Centre, side * 0.56, color));
        match *self {
            Self::Taken { by, letter } => {
                let disc = Item::Disc { centre, radius: side * 0.39, color: color_of(by) };
                items.extend([disc, ring, label(letter.into(), color_of(by).ink())]);
            }
            Self::Life { reason, neighbours } => {
                match reason {
                    Reason::Born | Reason::Survives => items.push(ring),
                    Reason::Isolation => items.push(bar(0.36)),
                    Reason::Overcrowding => {
                        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
                        items.extend(corners.map(|[x, y]| line(&[[x * 0.24, y * 0.24], [x * 0.4, y * 0.4]])));
                    }
                    Reason::Dies => items.extend([bar(-0.36), bar(0.36)]),
                }
                items.push(label(neighbours.to_string(), color));
            }
        }
    }
}
