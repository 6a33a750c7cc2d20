//! The source is laid out as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

use crate::sandbox::in_repository;

/// A module imports only from the lines below its own, and so not from those beside it.
const LAYERS: [&str; 15] = [
    "cli",
    "simulation",
    "check",
    "export saver preview game",
    "runner",
    "platform",
    "console",
    "core/show",
    "core/playback",
    "core/preset",
    "core/render",
    "core/analysis",
    "core/pattern",
    "core/automaton",
    "core/base",
];

type Path = Vec<String>;

/// What one file mentions, outside its tests.
#[derive(Default)]
struct Module {
    /// Each name that it imports, with the path as it is written.
    imports: BTreeMap<String, Path>,
    paths: Vec<Path>,
    children: Vec<String>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|own| own.path().is_ident("cfg"));
    conditions.any(|own| {
        own.parse_args::<syn::Ident>()
            .is_ok_and(|word| word == "test")
    })
}

impl Module {
    fn import(&mut self, before: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [before, &[name.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(step) => return self.import(&with(&step.ident), &step.tree),
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(before, tree));
            }
            UseTree::Glob(_) => return self.paths.push(before.to_vec()),
            UseTree::Name(last) => (&last.ident, with(&last.ident)),
            UseTree::Rename(last) => (&last.rename, with(&last.ident)),
        };
        self.paths.push(path.clone());
        // A macro is passed on under its bare name, which leads nowhere else.
        if path.len() > 1 && name != "self" {
            self.imports.insert(name.to_string(), path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(inner) if is_for_tests(&inner.attrs) => {}
            Item::Mod(inner) if inner.content.is_none() => {
                self.children.push(inner.ident.to_string())
            }
            Item::Use(import) => self.import(&[], &import.tree),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|step| step.ident.to_string());
        let names: Path = names.collect();
        if names.len() > 1 {
            self.paths.push(names);
        }
        visit::visit_path(self, path);
    }
}

/// Every module of the library, for whichever system it is compiled.
struct Library(BTreeMap<Path, Module>);

impl Library {
    fn read() -> Self {
        let mut modules = BTreeMap::new();
        let mut waiting = vec![Path::new()];
        while let Some(path) = waiting.pop() {
            let name = path.join("/");
            let files = [
                format!("{name}.rs"),
                format!("{name}/mod.rs"),
                format!("{name}lib.rs"),
            ];
            let read = |file| fs::read_to_string(in_repository(&format!("src/{file}"))).ok();
            let mut module = Module::default();
            // A module that an attribute places elsewhere has no file of its name.
            let text = files.iter().find_map(read).unwrap_or_default();
            module.visit_file(&syn::parse_file(&text).unwrap());
            for child in &module.children {
                waiting.push([&path[..], std::slice::from_ref(child)].concat());
            }
            modules.insert(path, module);
        }
        Self(modules)
    }

    /// The module that defines what `path` names in the module `from`.
    fn resolve(&self, from: &[String], path: &[String]) -> Path {
        let Some((name, rest)) = path.split_first() else {
            return from.to_vec();
        };
        let module = &self.0[from];
        match name.as_str() {
            "crate" => self.resolve(&[], rest),
            "self" => self.resolve(from, rest),
            "super" => self.resolve(&from[..from.len().saturating_sub(1)], rest),
            _ if module.children.contains(name) => self.resolve(&[from, &path[..1]].concat(), rest),
            _ => match module.imports.get(name) {
                Some(import) if import[0] != *name => self.resolve(from, &[import, rest].concat()),
                _ => from.to_vec(),
            },
        }
    }

    /// Each module, with each other one that it takes something from.
    fn imports(&self) -> BTreeSet<(Path, Path)> {
        let mut imports = BTreeSet::new();
        for (from, module) in &self.0 {
            let targets = module.paths.iter().map(|path| self.resolve(from, path));
            imports.extend(targets.filter(|to| to != from).map(|to| (from.clone(), to)));
        }
        assert!(imports.len() > 2000, "only {} imports", imports.len());
        imports
    }
}

/// The line of [`LAYERS`] that has `module`, and its name there.
fn layer_of(module: &[String]) -> (usize, &'static str) {
    let path = module.join("/") + "/";
    let holds_it = |name: &&str| path.starts_with(&format!("{name}/"));
    let mut lines = LAYERS.iter().enumerate();
    let found = lines.find_map(|(line, names)| Some((line, names.split(' ').find(holds_it)?)));
    found.unwrap_or_else(|| panic!("{path} is in no layer"))
}

fn page() -> String {
    fs::read_to_string(in_repository("docs/architecture.md")).unwrap()
}

#[test]
fn imports_point_down_the_layers() {
    for (from, to) in Library::read().imports() {
        if !from.is_empty() {
            let (own, other) = (layer_of(&from), layer_of(&to));
            assert!(own == other || own.0 < other.0, "{from:?} imports {to:?}");
        }
    }
    let page = page();
    let places = LAYERS.map(|names| {
        let row = format!("\n| `{}", names.split(' ').next().unwrap());
        page.find(&row).expect(names)
    });
    assert!(places.is_sorted());
}

#[test]
fn no_files_or_folders_of_one_folder_import_each_other_in_a_circle() {
    let mut between_siblings = BTreeSet::new();
    for (from, to) in Library::read().imports() {
        if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
            between_siblings.insert((from[..=fork].join("/"), to[..=fork].join("/")));
        }
    }
    // Only what lies on a circle, or between two, is both imported and an importer for ever.
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) =
            between_siblings.iter().cloned().unzip();
        let count = between_siblings.len();
        between_siblings.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if between_siblings.len() == count {
            break;
        }
    }
    assert!(between_siblings.is_empty(), "{between_siblings:#?}");
}

#[test]
fn only_the_platform_and_the_writing_of_files_speak_to_a_system() {
    let crates = "minifb x11rb wayland_client zbus libc signal_hook windows_sys windows_registry";
    for (name, module) in Library::read().0 {
        let name = name.join("/");
        for path in module.paths {
            let is_of_a_system = crates.split(' ').any(|own| own == path[0])
                || path.join("::").starts_with("std::os");
            assert!(
                !is_of_a_system || name.starts_with("platform"),
                "{name} has {path:?}"
            );
        }
    }
}

#[test]
fn the_files_and_the_names_on_the_page_exist() {
    let files = walkdir::WalkDir::new(in_repository("src")).into_iter();
    let files = files.map(|file| file.unwrap().into_path());
    let source: String = files
        .filter_map(|file| fs::read_to_string(file).ok())
        .collect();
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let words: BTreeSet<&str> = source.split(|letter| !is_in_a_name(letter)).collect();
    let page = page();
    let performance = fs::read_to_string(in_repository("docs/performance.md")).unwrap();
    let (_, kernels) = performance.split_once("## Where the speed").unwrap();
    let spans = [&page, kernels]
        .into_iter()
        .flat_map(|text| text.split('`').skip(1).step_by(2));
    for span in spans.filter(|span| !span.contains([' ', '-']) && !span.contains("NAME")) {
        if span.contains('/') || span.ends_with(".rs") {
            let exists = |folder| in_repository(folder).join(span).exists();
            assert!(exists("src") || exists(""), "there is no {span}");
        } else if !span.starts_with("LIFEREEL") && !span.starts_with("RAYON") {
            let mut names = span.split(|letter| !is_in_a_name(letter));
            assert!(names.all(|name| words.contains(name)), "there is no {span}");
        }
    }
}
