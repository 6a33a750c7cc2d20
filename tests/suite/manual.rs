//! The pages of the manual, and the commands in them.

use std::fs;
use std::path::PathBuf;

use crate::sandbox::in_repository;

pub struct Page {
    pub path: PathBuf,
    pub text: String,
}

/// A block of code, and the heading that it stands under.
pub struct Block<'a> {
    pub heading: &'a str,
    pub language: &'a str,
    pub code: &'a str,
}

/// What it takes to run a command. Each kind has a test of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Needs {
    Nothing,
    Ffmpeg,
    Display,
    /// It installs something, or runs another program.
    Script,
}

pub fn pages() -> Vec<Page> {
    let files = fs::read_dir(in_repository("docs")).unwrap();
    let paths = files.map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|end| end == "md"));
    let read = |path: PathBuf| Page {
        text: fs::read_to_string(&path).unwrap(),
        path,
    };
    let others = ["README.md", "CHANGELOG.md"].map(in_repository);
    paths.chain(others).map(read).collect()
}

/// The code of each block that is `wanted`, on any page.
pub fn code(wanted: impl Fn(&Block) -> bool) -> Vec<String> {
    let pages = pages();
    let blocks = pages.iter().flat_map(Page::blocks).filter(wanted);
    blocks.map(|block| block.code.to_owned()).collect()
}

/// The commands of all the pages that have these `needs`.
pub fn commands(needs: Needs) -> Vec<String> {
    let pages = pages();
    let blocks = pages.iter().flat_map(Page::blocks);
    blocks.flat_map(|block| block.commands(needs)).collect()
}

impl Page {
    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.text.split("```").step_by(2).flat_map(headings_in)
    }

    pub fn blocks(&self) -> Vec<Block<'_>> {
        let parts: Vec<&str> = self.text.split("```").collect();
        let mut heading = "";
        let mut blocks = Vec::new();
        for [prose, block] in parts.as_chunks().0 {
            heading = headings_in(prose).last().unwrap_or(heading);
            let (language, code) = block.split_once('\n').unwrap();
            blocks.push(Block {
                heading,
                language,
                code,
            });
        }
        blocks
    }

    /// Where its links and pictures lead, but for those on the web.
    pub fn links(&self) -> impl Iterator<Item = &str> {
        let links = self.text.split("](").skip(1);
        let links = links.filter_map(|rest| rest.split(')').next());
        links.filter(|link| !link.starts_with("https:"))
    }
}

fn headings_in(prose: &str) -> impl Iterator<Item = &str> {
    let lines = prose.lines().filter(|line| line.starts_with('#'));
    lines.map(|line| line.trim_start_matches(['#', ' ']))
}

impl Block<'_> {
    /// Its commands that have these `needs`. A build by Cargo is replaced by the program under test.
    pub fn commands(&self, needs: Needs) -> Vec<String> {
        let lines = self.code.lines().filter(|_| self.language == "sh");
        let built = |line: &str| {
            line.replace("cargo run --release --", "lifereel")
                .replace("cargo run --release", "lifereel")
        };
        lines
            .map(built)
            .filter(|line| needs_of(line) == needs)
            .collect()
    }
}

fn needs_of(line: &str) -> Needs {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        ["lifereel", "export", ..] if line.contains(".mp4") => Needs::Ffmpeg,
        ["lifereel", "export" | "check" | "info" | "list", ..] => Needs::Nothing,
        ["lifereel", ..] => Needs::Display,
        _ => Needs::Script,
    }
}
