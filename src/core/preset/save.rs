//! Writing a scene or a game as a preset that replays it.

use std::sync::Arc;

use toml::Value;

use crate::core::automaton::{Matrix, Move, Neighbourhood, Rule, World};
use crate::core::base::words::as_memory;
use crate::core::base::{Color, Rect, Result, Size, fail, limits};
use crate::core::pattern::grid::TextStyle;
use crate::core::pattern::rle;
use crate::core::render::Appearance;

/// A larger drawing would not fit in an editor's window.
const MAX_DRAWING: Size = Size::new(160, 160);
/// With more states, a drawing could be all of the letter `O`, which is read as alive.
const MAX_DRAWN_STATES: usize = 15;

/// With more runs, a giant's RLE could be past the limit on an input file.
const MAX_RUNS_OF_A_GIANT: u64 = 1 << 22;

/// A preset file in the making. Its cells are written out only at the end, since that is long
/// work if they are many.
pub struct Draft {
    /// TOML wants these before any table.
    keys: Vec<String>,
    tables: Vec<String>,
    world: Arc<World>,
    is_drawn: bool,
}

impl Draft {
    /// A preset that starts as `world` is now.
    pub fn of(name: &str, world: Arc<World>) -> Self {
        let mut draft = Self {
            keys: Vec::new(),
            tables: Vec::new(),
            world: world.clone(),
            is_drawn: false,
        };
        draft.key("name", name);
        draft.rule(world.rule());
        if let Some(size) = world.surface().size() {
            draft.key("size", size.to_string());
        }
        draft.key("edges", world.surface().edges().name());
        draft
    }

    pub fn key(&mut self, key: &str, value: impl Into<Value>) {
        self.keys.push(format!("{key} = {}", value.into()));
    }

    /// Keeps whatever `appearance` says of the colours and the grid.
    pub fn appearance(&mut self, appearance: &Appearance) {
        if let Some(theme) = appearance.theme {
            self.key("theme", theme.name);
        }
        if let Some(colors) = &appearance.colors {
            self.key(
                "colors",
                Vec::from_iter(colors.iter().map(Color::to_string)),
            );
        }
        if let Some(trail) = appearance.trail {
            self.key("trail", trail);
        }
        if let Some(grid) = appearance.grid {
            self.key("grid", grid);
        }
    }

    /// Has `export` play as far as the given number of steps.
    pub fn play_until(&mut self, steps: u64) {
        self.key("generations", (steps + 1).min(limits::FRAMES) as i64);
    }

    pub fn table(&mut self, header: &str, keys: &[(&str, Value)]) {
        let lines: String = keys
            .iter()
            .map(|(key, value)| format!("\n{key} = {value}"))
            .collect();
        self.tables.push(format!("{header}{lines}"));
    }

    pub fn moves(&mut self, moves: &[Move]) {
        for &Move { after, cell, state } in moves {
            let keys = [
                ("after", (after as i64).into()),
                ("at", vec![cell.row, cell.col].into()),
                ("state", state.into()),
            ];
            self.table("[[move]]", &keys);
        }
    }

    fn rule(&mut self, rule: &Rule) {
        let name = rule.to_string();
        let name_says_it_all = name.parse::<Rule>().is_ok_and(|named| named == *rule);
        match rule.strengths() {
            Some(matrix) if !name_says_it_all => self.matrix(rule, matrix),
            _ => self.key("rule", name),
        }
    }

    fn matrix(&mut self, rule: &Rule, matrix: &Matrix) {
        let mut names = Vec::new();
        let mut colors = Vec::new();
        for state in rule.listed_states() {
            let label = rule.label(state);
            names.push(label.name.clone());
            colors.extend(label.color.map(|color| color.to_string()));
        }
        let mut keys = vec![
            ("threshold", matrix.threshold.into()),
            ("names", names.into()),
            ("colors", colors.into()),
            ("strengths", matrix.strengths.clone().into()),
        ];
        let neighbourhood = &matrix.neighbourhood;
        if *neighbourhood != Neighbourhood::default() {
            keys.push(("range", (neighbourhood.range() as i64).into()));
            keys.push(("neighbourhood", neighbourhood.shape().name().into()));
        }
        self.table("[matrix]", &keys);
    }

    /// Has the cells drawn row by row, if they are few enough for a person to read and edit.
    pub fn legible(mut self) -> Self {
        self.is_drawn = self.world.rule().states() <= MAX_DRAWN_STATES;
        self
    }

    pub fn finish(self) -> Result<String> {
        let Self {
            mut keys,
            mut tables,
            world,
            is_drawn,
        } = self;
        world.check_saving()?;
        if !can_hold(&world) {
            fail!("the pattern is too large for a preset; export it as a .mc file");
        }
        let can_draw = |area: Rect| is_drawn && MAX_DRAWING.holds(area.size());
        let bounds = world.bounds();
        if world.surface().size().is_some() && can_draw(world.extent()) {
            keys.push(format!(
                "picture = '''\n{}'''",
                drawing(&world, world.extent())?
            ));
        } else if !bounds.is_empty() {
            let rows = if can_draw(bounds) {
                drawing(&world, bounds)?
            } else {
                encoding(&world)?
            };
            let at = format!("[{}, {}]", bounds.top, bounds.left);
            tables.push(format!("[[place]]\nat = {at}\npattern = '''\n{rows}'''"));
        }
        if let Some(table) = world.rule().file_text() {
            keys.push(format!("rule-table = {}", Value::from(table)));
        }
        tables.insert(0, keys.join("\n"));
        let text = tables.join("\n\n") + "\n";
        if text.len() > limits::INPUT_BYTES {
            let most = as_memory(limits::INPUT_BYTES);
            fail!(
                "the preset would be past the limit of {most}, and would not open; save a smaller board"
            );
        }
        Ok(text)
    }
}

/// Whether a preset, which lists its cells from their corner, is fit for those of `world`.
pub fn can_hold(world: &World) -> bool {
    let is_too_wide = world.bounds().size().longer_side() as i64 > limits::COORDINATE;
    let is_too_many = world.is_giant() && {
        let tree = world.tree();
        tree.runs() > MAX_RUNS_OF_A_GIANT || !tree.can_be_unfolded()
    };
    !is_too_wide && !is_too_many
}

fn drawing(world: &World, area: Rect) -> Result<String> {
    let mut rows = Vec::new();
    TextStyle::default().write(&mut rows, world, area)?;
    Ok(String::from_utf8_lossy(&rows).into_owned())
}

/// The live cells of `world` as RLE.
fn encoding(world: &World) -> Result<String> {
    let bounds = world.bounds();
    let mut rows = Vec::new();
    rle::write_rows(&mut rows, world, bounds.corner())?;
    let Size { width, height } = bounds.size();
    Ok(format!(
        "x = {width}, y = {height}\n{}",
        String::from_utf8_lossy(&rows)
    ))
}
