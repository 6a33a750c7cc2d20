//! Loading a preset with all that it places.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::file::File;
use super::input::{Contents, Given};
use super::keys::Faults;
use super::{Layer, Overrides, Preset, RuleName, Source};
use crate::core::automaton::{Edges, Rule};
use crate::core::base::{Budget, Error, Remark, Result, Size, fail, limits};
use crate::core::pattern::rule_file::Tables;
use crate::core::pattern::{self, Hints, Pattern, archive, strobing_warning, text};
use crate::core::render::{Shading, Theme};

/// An empty board has this size if it needs one and is given none.
const BLANK_BOARD: Size = Size::new(36, 22);

impl Preset {
    pub fn load(source: &Source, flags: &Overrides) -> Result<Self> {
        let preset = Self::load_even_if_empty(source, flags)?;
        if preset.is_empty() {
            let error = Error::new(
                "nothing puts cells on the board; add cells, a picture, a [soup] or a [[place]]",
            );
            return Err(error.in_file(preset.origin));
        }
        Ok(preset)
    }

    /// An empty board to draw on: the open plane, unless the flags or their rule call for edges.
    pub fn blank(flags: &Overrides) -> Result<Self> {
        let source = Source::Text("name = 'sketch'\nedges = 'open'".to_owned());
        let mut preset = Self::load_even_if_empty(&source, flags)?;
        if preset.rule.needs_a_board() && flags.edges.is_none() && preset.edges == Edges::Open {
            preset.edges = Edges::Wrap;
        }
        if preset.edges != Edges::Open {
            preset.size.get_or_insert(BLANK_BOARD);
        }
        preset.origin = "the empty board".to_owned();
        Ok(preset)
    }

    pub fn load_even_if_empty(source: &Source, flags: &Overrides) -> Result<Self> {
        let mut loader = Loader {
            flagged: flags.rule.clone(),
            rule_folders: flags.rule_folders.clone(),
            ..Loader::default()
        };
        let board = flags.rule.as_ref().and_then(|rule| rule.surface?.size());
        let hints = Hints {
            layout: flags.layout.clone(),
            size: flags.size.or(board),
        };
        let Loaded {
            mut preset,
            is_a_pattern_file,
            ..
        } = loader.load(source, None, &hints)?;
        preset.files = [loader.files, preset.table_files()].concat();
        preset.remarks = loader.remarks;
        preset.apply(flags);
        if is_a_pattern_file && let Some(warning) = strobing_warning(&preset.rule, preset.edges) {
            let warning = Error::new(warning).in_file(&preset.origin);
            preset.remarks.push(Remark::warning(warning));
        }
        if let Some(layout) = hints.text_layout().filter(|_| !is_a_pattern_file) {
            let warning = format!("{layout} has no effect, since this is no board file");
            let warning = Error::new(warning).in_file(&preset.origin);
            preset.remarks.push(Remark::warning(warning));
        }
        // Colours that do not suit the rule are best refused before a window opens.
        Shading::new(&preset.rule, &preset.appearance, Theme::PAPER)
            .map_err(|error| error.in_file(&preset.origin))?;
        Ok(preset)
    }

    fn table_files(&self) -> Vec<PathBuf> {
        let parts = self.parts.iter().map(|part| &part.preset);
        let rules = parts.chain([self]).map(|preset| &preset.rule);
        Vec::from_iter(rules.filter_map(Rule::file_path).map(Path::to_owned))
    }
}

#[derive(Clone)]
pub(super) struct Loaded {
    pub preset: Preset,
    /// This is false if its rule is only the default.
    pub names_its_rule: bool,
    pub is_a_pattern_file: bool,
}

/// The key to a source that has been loaded. Two matrices or tables may have the same name, so
/// what it finds has still to be checked for its rule.
#[derive(PartialEq, Eq, Hash)]
struct CacheKey {
    source: Source,
    depth: usize,
    rule_name: Option<String>,
    hints: Hints,
}

/// Loads a preset and all that it places.
#[derive(Default)]
pub(super) struct Loader {
    /// The rule that a flag names, until the outermost source takes it.
    flagged: Option<RuleName>,
    rule_folders: Vec<PathBuf>,
    /// The presets being read, outermost first.
    chain: Vec<Source>,
    files: Vec<PathBuf>,
    remarks: Vec<Remark>,
    /// Presets that each place the next many times would otherwise be read for ever.
    cache: HashMap<CacheKey, Loaded>,
    /// The runs of cells held so far, over all layers.
    pub runs: usize,
    /// What is left for the `skip`s of placed presets, once there has been one.
    pub work_left: Option<Budget>,
}

impl Loader {
    /// A `rule` that is given stands in for the source's own.
    pub fn load(&mut self, source: &Source, rule: Option<&Rule>, hints: &Hints) -> Result<Loaded> {
        let identity = match source {
            Source::File(path) => {
                Source::File(path.canonicalize().unwrap_or_else(|_| path.clone()))
            }
            other => other.clone(),
        };
        let origin = source.origin();
        let deepest = limits::NESTING;
        if self.chain.contains(&identity) {
            fail!(
                "'{origin}' places itself, which would go past the limit of {deepest} deep; \
                 break the circle"
            );
        }
        if self.chain.len() > deepest {
            fail!(
                "presets place presets past the limit of {deepest} deep; \
                 place the patterns directly"
            );
        }
        let key = CacheKey {
            source: identity.clone(),
            depth: self.chain.len(),
            rule_name: rule.map(Rule::to_string),
            hints: hints.clone(),
        };
        if let Some(loaded) = self.cache.get(&key)
            && rule.is_none_or(|rule| *rule == loaded.preset.rule)
        {
            return Ok(loaded.clone());
        }
        if let Source::File(path) = source {
            self.files.push(path.clone());
        }
        self.chain.push(identity);
        let loaded = self
            .parse(source, Preset::named(&source.name(), &origin), rule, hints)
            .map_err(|error| error.in_file(origin));
        self.chain.pop();
        let loaded = loaded?;
        self.cache.insert(key, loaded.clone());
        Ok(loaded)
    }

    /// Keeps `remarks` about `source` for the user, who can do nothing about a built-in preset.
    pub fn remark(&mut self, source: &Source, remarks: impl IntoIterator<Item = Remark>) {
        if !matches!(source, Source::BuiltIn { .. }) {
            let locate = |remark: Remark| remark.map(|message| message.in_file(source.origin()));
            self.remarks.extend(remarks.into_iter().map(locate));
        }
    }

    fn parse(
        &mut self,
        source: &Source,
        preset: Preset,
        rule: Option<&Rule>,
        hints: &Hints,
    ) -> Result<Loaded> {
        let mut tables = Tables::near(source.folder(), &self.rule_folders);
        let mut bytes = source.read()?;
        let mut origin = source.origin();
        if text::is_a_zip(&bytes) {
            let unpacked = archive::unpack(&bytes, &origin, &mut tables)?;
            self.remark(source, unpacked.remark);
            bytes = unpacked.bytes;
            origin = unpacked.origin;
        }
        let input = Contents {
            source,
            origin,
            rule: self.flagged.take().map_or(Given::Rule(rule), Given::Flag),
            tables,
            hints,
        };
        let loaded = self.parse_bytes(bytes, &input, preset);
        loaded.map_err(|error| error.in_file(&input.origin))
    }

    fn parse_bytes(&mut self, bytes: Vec<u8>, input: &Contents, preset: Preset) -> Result<Loaded> {
        if pattern::is_picture(&bytes) {
            return Ok(self.adopt(input.picture(&bytes)?, input, preset));
        }
        let text = text::from_bytes(bytes)?;
        if let Some(pattern) = input.pattern(&text)? {
            return Ok(self.adopt(pattern, input, preset));
        }
        let mut faults = Faults::default();
        let file = File::parse(&text, &mut faults);
        let loaded = file.and_then(|file| {
            let context = faults.keep(input.context(&text, &file))?;
            Some(self.resolve(file, context, preset, &mut faults))
        });
        faults.or(loaded)
    }

    /// Makes `preset` of a pattern file and nothing else.
    fn adopt(&mut self, mut pattern: Pattern, input: &Contents, mut preset: Preset) -> Loaded {
        let locate = |remark: Remark| remark.map(|message| message.in_file(&input.origin));
        self.remark(input.source, pattern.remarks.drain(..).map(locate));
        if let Some(name) = pattern.name.take() {
            preset.name = Preset::named(&name, "").name;
        }
        preset.edges = pattern
            .surface
            .map_or(Edges::Open, |surface| surface.edges());
        preset.size = pattern.surface.and_then(|surface| surface.size());
        preset.generations = pattern.steps.map(|steps| steps + 1);
        let names_its_rule = pattern.rule.is_some();
        preset.rule = pattern.rule.take().unwrap_or_default();
        preset.layers.push(Layer::from_file(pattern));
        Loaded {
            preset,
            names_its_rule,
            is_a_pattern_file: !matches!(input.source, Source::Places(_)),
        }
    }
}
