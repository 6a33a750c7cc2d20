//! Finding faces among the fonts that are installed.

use std::cmp::Reverse;

use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

use super::face::{Face, has_outlines};

/// A few faces that have as many of the `wanted` characters as can be had.
pub fn faces_for(mut wanted: String) -> Vec<Face> {
    let mut faces = Vec::new();
    if wanted.is_empty() {
        return faces;
    }
    let mut installed = Database::new();
    installed.load_system_fonts();
    while let Some(face) = best_face(&installed, &wanted) {
        let glyphs = face.tables().charmap();
        wanted.retain(|character| glyphs.map(character).is_none());
        faces.push(face);
    }
    faces
}

/// The face with the most of the `wanted` characters, if any has one.
fn best_face(installed: &Database, wanted: &str) -> Option<Face> {
    if wanted.is_empty() {
        return None;
    }
    let count_in = |bytes: &[u8], index| {
        let charmap = FontRef::from_index(bytes, index)
            .ok()
            .filter(has_outlines)?
            .charmap();
        let glyphs = wanted.chars().filter_map(|wanted| charmap.map(wanted));
        Some(glyphs.count()).filter(|&count| count > 0)
    };
    let mut candidates = Vec::new();
    for info in installed.faces() {
        if let Some(count) = installed.with_face_data(info.id, count_in).flatten() {
            candidates.push((count, info));
        }
    }
    let rank = |&(count, info): &_| (Reverse(count), unlikeness(info));
    let (_, best) = candidates.into_iter().min_by_key(rank)?;
    installed.with_face_data(best.id, Face::new)?
}

/// How little a face resembles the built-in one. Its name settles a tie in the same way every time.
fn unlikeness(info: &FaceInfo) -> impl Ord + use<> {
    (
        info.style != Style::Normal,
        info.weight.0.abs_diff(Weight::NORMAL.0),
        info.monospaced,
        !info.post_script_name.contains("Sans"),
        info.post_script_name.clone(),
    )
}
