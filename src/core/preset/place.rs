//! Reading a `[[place]]` table: the pattern that it names, turned and put where it says.

use toml::Spanned;

use super::Source;
use super::context::{Context, about};
use super::file::Place;
use super::layer::Layer;
use super::load::Loader;
use crate::core::automaton::Cells;
use crate::core::base::{Budget, Error, Orientation, Result, fail};
use crate::core::pattern::{Anchor, Hints, Pattern};

/// The work that all the `skip`s of placed presets may take together: a few seconds' worth. Loading
/// shows no progress and cannot be cancelled.
const SKIP_WORK: Budget = Budget::new(20 << 30);

impl Loader {
    /// Reads a string of the preset that holds a pattern. Errors and remarks get their places
    /// within the file.
    pub fn within(
        &mut self,
        context: &Context,
        string: &Spanned<impl Sized>,
        content: &str,
        read: impl FnOnce(&str) -> Result<Pattern>,
    ) -> Result<Pattern> {
        // With escapes in it, the string is not to be found in the file as it is.
        let found = context.text[string.span()].rfind(content);
        let start = string.span().start + found.unwrap_or(0);
        let relocate = |error: Error| error.relocated(context.text, start, found.is_some());
        let mut pattern = read(content).map_err(relocate)?;
        let remarks = pattern.remarks.drain(..).map(|remark| remark.map(relocate));
        self.remark(context.source, remarks);
        Ok(pattern)
    }

    pub fn place(&mut self, keys: &Place, context: &mut Context) -> Result<Layer> {
        let Pattern { cells, rule, .. } = self.pattern(keys, context)?;
        if let Some(rule) = rule
            && *context.agreed.get_or_insert_with(|| rule.clone()) != rule
        {
            fail!(
                "this pattern is for the rule {rule}, and an earlier one is not; \
                 say which `rule` is to run"
            );
        }
        self.count_runs(cells.count())?;

        let turns = match &keys.turn {
            Some(turn) => about(context.text, turn, |&degrees| quarter_turns(degrees))?,
            None => 0,
        };
        let orientation = Orientation::new(keys.mirror, turns);
        if orientation.is_sideways() || keys.spin {
            // On its side, a run becomes a run for each of its cells.
            self.count_runs(cells.runs().map(|run| run.len() - 1).sum())?;
        }
        let cells = cells.oriented(orientation, cells.bounds())?;
        match (keys.at, keys.offset, keys.copies) {
            (None, None, Some(copies)) => Layer::scattered(cells, copies.0, keys.spin),
            _ if keys.spin => {
                fail!("`spin` turns copies at random; give `copies` too, with no `at` or `offset`")
            }
            (Some(at), None, None) => Ok(Layer::new(cells, Anchor::Corner, Some(at.0))),
            (None, offset, None) => {
                let offset = offset.map(|offset| offset.0).unwrap_or_default();
                Ok(Layer::new(cells, Anchor::Centred, Some(offset)))
            }
            _ => fail!("`at`, `offset` and `copies` each say where a pattern goes; keep one"),
        }
    }

    /// Fails if the layers, with `more` runs, would together be past the limit.
    fn count_runs(&mut self, more: usize) -> Result<()> {
        self.runs = self.runs.saturating_add(more);
        Cells::check_runs(self.runs)
    }

    fn pattern(&mut self, keys: &Place, context: &Context) -> Result<Pattern> {
        let text = context.text;
        let hints = Hints {
            layout: keys.layout.clone().map(|layout| layout.0),
            size: context.size.filter(|_| keys.layout.is_some()),
        };
        match (&keys.preset, &keys.file, &keys.pattern) {
            (Some(name), None, None) => about(text, name, |word| {
                self.placed_preset(&Source::built_in(word)?, context, &hints)
            }),
            (None, Some(name), None) => about(text, name, |_| {
                self.placed_preset(&context.file_beside(name)?, context, &hints)
            }),
            (None, None, Some(rows)) => self.within(context, rows, rows.get_ref(), |rows| {
                let blank = Pattern {
                    tables: context.tables.clone(),
                    hints: hints.clone(),
                    ..Pattern::under(context.given.as_ref())
                };
                blank.read_text(rows)
            }),
            _ => fail!("a [[place]] needs exactly one of `preset`, `file` and `pattern`"),
        }
    }

    /// The cells that `source` starts with, which come after its `skip`.
    fn placed_preset(
        &mut self,
        source: &Source,
        context: &Context,
        hints: &Hints,
    ) -> Result<Pattern> {
        let loaded = self.load(source, context.given.as_ref(), hints)?;
        let preset = loaded.preset;
        let cells = preset.fixed_cells(self.work_left.get_or_insert(SKIP_WORK))?;
        Ok(Pattern {
            cells,
            rule: loaded.names_its_rule.then_some(preset.rule),
            ..Pattern::default()
        })
    }
}

fn quarter_turns(degrees: i64) -> Result<u8> {
    if degrees % 90 != 0 {
        fail!("a turn is 0, 90, 180 or 270 degrees clockwise, not {degrees}");
    }
    Ok((degrees / 90).rem_euclid(4) as u8)
}
