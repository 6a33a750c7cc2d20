//! Zip files as Golly has them: a pattern with its rule tables, and perhaps notes and scripts.
//!
//! Nothing is unpacked onto the disk, and no script is run.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::rule_file::{Tables, is_rule_file, stem};
use super::text;
use crate::core::base::words::{as_memory, listed, shortened};
use crate::core::base::{Error, Remark, Result, fail, limits};

/// Golly's own archives have patterns with no extension.
const PATTERN_EXTENSIONS: [&str; 9] = ["rle", "mc", "mcl", "lif", "life", "l", "cells", "gz", ""];
/// These are more often notes and screenshots, so they count only where nothing else does.
const DOUBTFUL_EXTENSIONS: [&str; 5] = ["txt", "csv", "json", "pbm", "png"];
const SCRIPT_EXTENSIONS: [&str; 3] = ["lua", "py", "pl"];
const NOTES: [&str; 4] = ["readme", "license", "licence", "copying"];
/// Office and OpenDocument files are zips, each with one of these.
const WORKBOOK_PARTS: [&str; 2] = ["[Content_Types].xml", "mimetype"];

const MAX_LISTED: usize = 12;
const MAX_LISTED_NAME_LEN: usize = 80;

/// The one pattern of an archive.
pub struct Unpacked {
    pub bytes: Vec<u8>,
    /// How messages refer to it.
    pub origin: String,
    pub remark: Option<Remark>,
}

struct Member<'a> {
    name: String,
    record: ZipFileHeaderRecord<'a>,
}

/// Gives the pattern in the archive at `origin`, and adds its rules to `tables`.
pub fn unpack(bytes: &[u8], origin: &str, tables: &mut Tables) -> Result<Unpacked> {
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let members = members(&archive)?;
    let pattern = only_pattern(&members)?;

    let origin_of = |member: &Member| format!("{origin}/{}", member.name);
    let mut room = limits::INPUT_BYTES;
    let mut read = |member: &Member| {
        let bytes = member.read(&archive);
        let bytes = bytes.map_err(|error| error.in_file(origin_of(member)))?;
        // What a member takes in the archive counts too, since many may share the same bytes.
        let cost = bytes
            .len()
            .max(member.record.compressed_size_hint() as usize);
        let Some(left) = room.checked_sub(cost) else {
            fail!(
                "its files together are past the limit of {}; unpack it, and open the pattern",
                as_memory(limits::INPUT_BYTES)
            );
        };
        room = left;
        Ok(bytes)
    };
    for member in members.iter().filter(|member| is_rule_file(member.path())) {
        let name = stem(member.path());
        tables.carry_file(&name, &read(member)?, Some(origin_of(member)));
    }
    let note = |script: &Member| {
        let message = format!("the script {} is not run", script.short_name());
        Remark::note(Error::new(message))
    };
    let script = members.iter().find(|member| member.is(&SCRIPT_EXTENSIONS));
    Ok(Unpacked {
        bytes: read(pattern)?,
        origin: origin_of(pattern),
        remark: script.map(note),
    })
}

/// The files in `archive`, but for the hidden ones that macOS and others add.
fn members<'a>(archive: &'a ZipSliceArchive<&[u8]>) -> Result<Vec<Member<'a>>> {
    let mut members = Vec::new();
    let mut records = archive.entries();
    while let Some(record) = records.next_entry().map_err(damaged)? {
        let name = String::from_utf8_lossy(record.file_path().as_bytes()).replace('\\', "/");
        let is_hidden = name
            .rsplit('/')
            .next()
            .is_some_and(|file| file.starts_with('.'));
        if !record.is_dir() && !is_hidden {
            members.push(Member { name, record });
        }
    }
    Ok(members)
}

fn only_pattern<'a>(members: &'a [Member<'a>]) -> Result<&'a Member<'a>> {
    if members
        .iter()
        .any(|member| WORKBOOK_PARTS.contains(&member.name.as_str()))
    {
        fail!("this is a spreadsheet workbook or another document; save the sheet as CSV");
    }
    let with = |extensions: &[&str]| {
        let fits = |member: &&Member| member.is(extensions) && !member.is_a_note();
        Vec::from_iter(members.iter().filter(fits))
    };
    let mut patterns = with(&PATTERN_EXTENSIONS);
    if patterns.is_empty() {
        patterns = with(&DOUBTFUL_EXTENSIONS);
    }
    match patterns[..] {
        [only] => Ok(only),
        [] if members.is_empty() => fail!("this zip archive holds no files; fetch it again"),
        [] => fail!(
            "this zip archive holds no pattern, only {}; scripts need Golly, \
             and a rule table needs a pattern to run",
            list(&Vec::from_iter(members))
        ),
        _ => fail!(
            "this zip archive holds {} patterns: {}; unpack it, and open one of them",
            patterns.len(),
            list(&patterns)
        ),
    }
}

fn list(members: &[&Member]) -> String {
    let shown = members.iter().take(MAX_LISTED);
    let mut names: Vec<String> = shown.map(|member| member.short_name()).collect();
    if members.len() > MAX_LISTED {
        names.push(format!("{} more", members.len() - MAX_LISTED));
    }
    listed(names.iter().map(String::as_str), "and")
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!(
        "the zip archive is damaged ({cause}); fetch the file again"
    ))
}

impl Member<'_> {
    fn path(&self) -> &Path {
        Path::new(&self.name)
    }

    fn short_name(&self) -> String {
        shortened(&self.name, MAX_LISTED_NAME_LEN)
    }

    fn is(&self, extensions: &[&str]) -> bool {
        let own = self.path().extension().unwrap_or_default();
        extensions
            .iter()
            .any(|other| own.eq_ignore_ascii_case(other))
    }

    fn is_a_note(&self) -> bool {
        NOTES.contains(&stem(self.path()).to_lowercase().as_str())
    }

    fn read(&self, archive: &ZipSliceArchive<&[u8]>) -> Result<Vec<u8>> {
        let entry = archive.get_entry(self.record.wayfinder());
        let entry = entry.map_err(damaged)?;
        let content: Box<dyn Read> = match self.record.compression_method() {
            _ if self.record.flags().is_encrypted() => {
                fail!("this needs a password; unpack the archive, and open the pattern")
            }
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => {
                fail!("this is packed in an unusual way; unpack the archive, and open the pattern")
            }
        };
        let bytes = text::read_within_limit(entry.verifying_reader(content)).map_err(damaged)?;
        text::read_bytes(&bytes[..])
    }
}
