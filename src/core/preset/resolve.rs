//! From the keys of a file to a preset: checking them against each other, and reading what they
//! place.

use toml::Spanned;

use super::context::{Context, about};
use super::file::{self, File};
use super::keys::Faults;
use super::layer::Layer;
use super::load::{Loaded, Loader};
use super::matrix::matrix_rule;
use super::values::{Pair, Sides, TextOrList};
use super::{Preset, Soup, Source, Variety, part};
use crate::core::automaton::{Cells, Move, Rule, State, Surface};
use crate::core::base::words::printable;
use crate::core::base::{Error, Remark, Result, fail, limits};
use crate::core::pattern::{Pattern, grid, places};
use crate::core::render::Appearance;

impl Loader {
    /// Whatever is wrong is added to `faults` and left out, so that the rest is still checked.
    pub fn resolve(
        &mut self,
        mut file: File,
        mut context: Context,
        mut preset: Preset,
        faults: &mut Faults,
    ) -> Loaded {
        let text = context.text;
        if let Some(name) = file.name.as_ref().filter(|name| !name.trim().is_empty()) {
            let named = Preset::named(name, &preset.origin);
            preset.name = named.name;
            if !matches!(context.source, Source::BuiltIn { .. }) {
                preset.slug = named.slug;
            }
        }
        preset.has_a_built_in_board = matches!(context.source, Source::BuiltIn { .. });
        let own_rule = faults.keep(own_rule(&file, &context));
        // Without the rule, there is no telling which states the cells may have.
        let knows_the_rule =
            own_rule.is_some() && !faults.has_dropped("rule") && !faults.has_dropped("matrix");
        let own_rule = own_rule.flatten();
        if knows_the_rule {
            preset.variety = faults
                .keep(Variety::read(&file, text, own_rule.as_ref()))
                .unwrap_or_default();
            if context.given.is_some() {
                preset.variety = preset.variety.with_one_rule();
            }
            context.given = context.given.or(own_rule);
            context.agreed = context.given.clone();
            preset.layers = self.layers(&file, &mut context, faults);
        }
        let names_its_rule = context.agreed.is_some();
        preset.rule = context.agreed.clone().unwrap_or_default();
        for keys in file.moves.iter().filter(|_| knows_the_rule) {
            let read = about(text, keys, |keys| read_move(keys, &preset.rule));
            preset.moves.extend(faults.keep(read));
        }
        let soup = file.soup.as_ref();
        preset.soup =
            soup.and_then(|keys| faults.keep(about(text, keys, |keys| read_soup(keys, text))));
        let region = soup.and_then(|keys| keys.get_ref().region.as_ref());
        let sizes = file.size.iter().chain(region);
        self.remark(
            context.source,
            sizes.filter_map(|sides| remark_on(sides, text)),
        );
        let tables = part::tables(&mut file);
        let mut preset = with_plain_keys(preset, file);
        preset.choose_edges();
        preset.export.font = preset
            .export
            .font
            .map(|font| context.source.folder().join(font));
        if faults.is_empty() {
            self.add_parts(&mut preset, &tables, &context, faults);
        }
        Loaded {
            preset,
            names_its_rule,
            is_a_pattern_file: false,
        }
    }

    /// The picture, the cells and the placed patterns, in the order in which they are laid.
    fn layers(&mut self, file: &File, context: &mut Context, faults: &mut Faults) -> Vec<Layer> {
        let text = context.text;
        let has_wrong_keys = !faults.is_empty();
        let mut placed = Vec::new();
        for keys in &file.place {
            let file::Place {
                preset,
                file,
                pattern,
                copies,
                spin,
                ..
            } = keys.get_ref();
            let lacks_a_key = preset.is_none() && file.is_none() && pattern.is_none()
                || *spin && copies.is_none();
            // The key that it lacks may be one that has been reported and left out.
            if faults.is_full() || has_wrong_keys && lacks_a_key {
                continue;
            }
            let layer = about(text, keys, |keys| self.place(keys, context));
            // A broken file or a spent limit would only be met again by each table that follows.
            let is_hopeless =
                layer.as_ref().is_err_and(Error::names_a_file) || self.runs > limits::PATTERN_RUNS;
            placed.extend(faults.keep(layer));
            if is_hopeless {
                break;
            }
        }
        let rule = context.agreed.clone().unwrap_or_default();
        let mut layers = Vec::new();
        if let Some(picture) = &file.picture {
            let read = self.within(context, picture, picture.get_ref(), |rows| {
                grid::read_picture(rows, &rule)
            });
            layers.extend(faults.keep(read).map(Layer::drawn_at_the_corner));
        }
        if let Some(places) = &file.cells {
            let cells = faults.keep(self.cells(places, context));
            layers.extend(
                cells
                    .filter(|cells| !cells.is_empty())
                    .map(Layer::at_the_corner),
            );
        }
        layers.append(&mut placed);
        layers
    }

    pub fn cells(
        &mut self,
        places: &Spanned<TextOrList<Pair>>,
        context: &Context,
    ) -> Result<Cells> {
        let mut pattern = Pattern::default();
        match places.get_ref() {
            TextOrList::List(pairs) => about(context.text, places, |_| {
                pairs
                    .iter()
                    .try_for_each(|place| pattern.cells.add(place.0, 1, 1))
            })?,
            TextOrList::Text(text) => {
                pattern = self.within(context, places, text, places::parse)?;
            }
        }
        Ok(pattern.cells)
    }
}

fn own_rule(file: &File, context: &Context) -> Result<Option<Rule>> {
    let text = context.text;
    match (&file.matrix, &file.rule) {
        (Some(keys), Some(_)) => about(text, keys, |_| {
            fail!("[matrix] stands in place of `rule`; remove one of them")
        }),
        (Some(keys), None) => matrix_rule(keys.get_ref(), text).map(Some),
        (None, name) => context.rule_unless(&context.given, name.as_ref()),
    }
}

fn remark_on(sides: &Spanned<Sides>, text: &str) -> Option<Remark> {
    let Sides { size, is_in_doubt } = *sides.get_ref();
    let note = Error::new(format!(
        "this is read as the width and then the height; \"{size}\" says so"
    ));
    is_in_doubt.then(|| Remark::note(note.at(text, sides.span().start)))
}

/// Gives `preset` the keys of `file` that cannot be wrong once they have been read.
fn with_plain_keys(preset: Preset, file: File) -> Preset {
    // A rule may name a board too, as `B3/S23:T30,20` does.
    let board = file.rule.as_ref().and_then(|name| name.get_ref().0.surface);
    let has_chosen_edges = file.edges.is_some();
    let edges = file
        .edges
        .map(|edges| edges.0)
        .or(board.map(Surface::edges));
    Preset {
        description: file.description.as_deref().map(printable),
        discoverer: file.discoverer.as_deref().map(printable),
        edges: edges.unwrap_or(preset.edges),
        has_chosen_edges,
        size: file
            .size
            .map(|sides| sides.get_ref().size)
            .or(board.and_then(Surface::size)),

        seed: file.seed,
        skip: file.skip.unwrap_or(0),
        generations: file.generations.map(|count| count.0 as u64),
        fps: file.fps.map(|fps| fps.0),
        appearance: Appearance {
            theme: file.theme.map(|theme| theme.0),
            colors: file
                .colors
                .map(|colors| colors.into_iter().map(|color| color.0).collect()),
            cell: file.cell.map(|cell| cell.0),
            grid: file.grid,
            trail: file.trail.map(|trail| trail.0 as u8),
            look: None,
        },
        saver: file.saver,
        game: file.game,
        export: file.export,
        words: file.words,
        ..preset
    }
}

fn read_soup(keys: &file::Soup, text: &str) -> Result<Soup> {
    let region = keys.region.as_ref().map(|sides| sides.get_ref().size);
    if let Some(tiles) = keys.tiles {
        if keys.density.is_some() || keys.symmetry.is_some() || keys.grain.is_some() {
            fail!(
                "`tiles` puts down an exact number, so it goes with no `density`, `symmetry` or \
                 `grain`; remove those"
            );
        }
        return Ok(Soup::tiles(region, tiles.0));
    }
    let density = keys.density.as_ref().map(|density| {
        about(text, density, |&share| match share {
            0.0..=1.0 => Ok(share),
            _ => Err(Error::new(format!(
                "a density is a share from 0 to 1, such as 0.35, not {share}"
            ))),
        })
    });
    let symmetry = keys
        .symmetry
        .as_ref()
        .map(|symmetry| symmetry.0)
        .unwrap_or_default();
    Ok(Soup::noise(
        region,
        density.transpose()?,
        symmetry,
        keys.grain.map_or(1, |grain| grain.0),
    ))
}

fn read_move(keys: &file::Move, rule: &Rule) -> Result<Move> {
    let state = keys.state.map_or(1, |state| state.0);
    if state >= rule.states() {
        fail!(
            "the rule {rule} has no state {state}; its states are 0 to {}",
            rule.states() - 1
        );
    }
    Ok(Move {
        after: keys.after,
        cell: keys.at.0,
        state: state as State,
    })
}
