//! A sheet as a tagged PDF that meets PDF/UA-1, with its fonts embedded.

mod shapes;
mod structure;
mod text;

use std::io::Write;

use krilla::configure::{Accessibility, ConfigurationBuilder, PdfVersion};
use krilla::geom::Transform;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::surface::Surface;
use krilla::tagging::{Artifact, ContentTag, Node, SpanTag};
use krilla::{Document, SerializeSettings};

use structure::Structure;
use text::Fonts;

use crate::core::base::{Error, Result};
use crate::core::render::{Item, Role};
use crate::export::sheet::{DOTS_PER_INCH, POINTS_PER_INCH, Sheet, points};

const POINTS_PER_DOT: f32 = POINTS_PER_INCH / DOTS_PER_INCH;

pub fn write(out: &mut dyn Write, sheet: &Sheet) -> Result<()> {
    let mut document = Document::new_with(settings());
    let mut fonts = Fonts::default();
    let mut structure = Structure::default();
    for (index, drawing) in sheet.pages.iter().enumerate() {
        let [width, height] = points(drawing);
        let size = PageSettings::from_wh(width, height).expect("a page is not empty");
        let mut page = document.start_page_with(size);
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_scale(POINTS_PER_DOT, POINTS_PER_DOT));
        for item in &drawing.items {
            if let Item::Tagged(role, items) = item {
                let content = draw_tagged(&mut surface, &mut fonts, role, items);
                structure.add(role, items, content, index);
            } else {
                surface.start_tagged(ContentTag::Artifact(Artifact::default()));
                draw(&mut surface, &mut fonts, item);
                surface.end_tagged();
            }
        }
        surface.pop();
    }
    structure.finish(&mut document, sheet);
    document.set_metadata(
        Metadata::new()
            .title(sheet.title.clone())
            .language(sheet.language.clone())
            .creator("lifereel".to_owned()),
    );
    // All else that goes into the document is our own, and is known to suit it.
    let bytes = document.finish().map_err(|_| {
        Error::new("a font is damaged, or its licence keeps it out of a PDF; give another --font")
    })?;
    Ok(out.write_all(&bytes)?)
}

fn settings() -> SerializeSettings {
    // pdfTeX warns about anything newer.
    let configuration = ConfigurationBuilder::new()
        .with_version(PdfVersion::Pdf15)
        .with_accessibility_validator(Accessibility::UA1);
    SerializeSettings {
        configuration: configuration.finish().expect("the version allows PDF/UA-1"),
        ..SerializeSettings::default()
    }
}

/// Gives the stretches of content that the tag is to point to.
fn draw_tagged(surface: &mut Surface, fonts: &mut Fonts, role: &Role, items: &[Item]) -> Vec<Node> {
    let mut mark = |tag, items: &[Item]| {
        let content = surface.start_tagged(tag);
        items.iter().for_each(|item| draw(surface, fonts, item));
        surface.end_tagged();
        Node::from(content)
    };
    if let Role::Figure(_) = role {
        return vec![mark(ContentTag::Other, items)];
    }
    let lines = items.chunks(1).map(|line| {
        let words = match line {
            [Item::Text(text)] if text::has_shapes(text) => Some(text.words.as_str()),
            _ => None,
        };
        mark(
            ContentTag::Span(SpanTag::empty().with_actual_text(words)),
            line,
        )
    });
    lines.collect()
}

fn draw(surface: &mut Surface, fonts: &mut Fonts, item: &Item) {
    match item {
        Item::Text(text) => text::draw(surface, fonts, text),
        shape => shapes::draw(surface, shape),
    }
}
