//! Embedding the glyphs that a page uses, with the text that each stands for.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};
use subsetter::GlyphRemapper;

use super::deflated;
use crate::core::base::{Error, Result};
use crate::core::render::font::{self, Face, Glyph};

const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

/// The part of a face that has been used so far.
pub struct Subset {
    /// What the page calls it.
    pub name: String,
    face: Face,
    /// Its outlines are PostScript's, in the Compact Font Format, and not TrueType's.
    is_compact: bool,
    kept: GlyphRemapper,
    /// The glyph and the text for each code.
    codes: BTreeMap<u16, (u16, String)>,
}

impl Subset {
    /// The subset of `face` among `subsets`, which is added if there is none yet.
    pub fn of<'a>(face: &Face, subsets: &'a mut Vec<Self>) -> &'a mut Self {
        let known = subsets.iter().position(|subset| subset.face == *face);
        let index = known.unwrap_or(subsets.len());
        if known.is_none() {
            subsets.push(Self::new(face, index));
        }
        &mut subsets[index]
    }

    fn new(face: &Face, number: usize) -> Self {
        Self {
            name: format!("F{number}"),
            face: face.clone(),
            is_compact: face.tables().glyf().is_err(),
            kept: GlyphRemapper::new(),
            codes: BTreeMap::new(),
        }
    }

    /// The code that shows `glyph`. With TrueType, one glyph can have a code for each text that it
    /// stands for, which keeps even the characters that no font has as text that can be copied.
    pub fn code(&mut self, glyph: &Glyph) -> u16 {
        let entry = (glyph.id, glyph.text.clone());
        let new_id = self.kept.remap(glyph.id);
        let code = if self.is_compact {
            new_id
        } else {
            let earlier = self.codes.values().position(|known| *known == entry);
            (earlier.unwrap_or(self.codes.len()) + 1) as u16
        };
        self.codes.entry(code).or_insert(entry);
        code
    }

    /// How far the viewer moves its pen after the glyph `id`, in thousandths of an em.
    pub fn advance(&self, id: u16) -> f32 {
        self.thousandths(self.face.advance(id))
    }

    fn thousandths(&self, units: f32) -> f32 {
        units * 1000.0 / self.face.units_per_em()
    }

    pub fn embed(&self, pdf: &mut Pdf, id: Ref, next: &mut Ref) -> Result<()> {
        let [descendant, descriptor, unicode_map] = [(); 3].map(|()| next.bump());
        let name = self.base_name();
        let name = Name(name.as_bytes());
        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode_map);
        pdf.cmap(unicode_map, &self.meanings().finish());

        let glyph_map = (!self.is_compact).then(|| self.write_glyph_map(pdf, next.bump()));
        let mut entry = pdf.cid_font(descendant);
        entry
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor);
        match glyph_map {
            Some(map) => entry.subtype(CidFontType::Type2).cid_to_gid_map_stream(map),
            None => entry.subtype(CidFontType::Type0),
        };
        let mut widths = entry.widths();
        for (&code, &(glyph, _)) in &self.codes {
            widths.same(code, code, self.advance(glyph));
        }
        widths.finish();
        entry.finish();

        let program = next.bump();
        self.describe(pdf, descriptor, name, program);
        self.write_program(pdf, program)
    }

    /// A subset's name starts with six capitals.
    fn base_name(&self) -> String {
        let names = self
            .face
            .tables()
            .localized_strings(StringId::POSTSCRIPT_NAME);
        let name = names.english_or_first().map(|name| name.to_string());
        format!("LFREEL+{}", name.as_ref().unwrap_or(&self.name))
    }

    fn meanings(&self) -> UnicodeCmap {
        let mut meanings = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, (_, text)) in &self.codes {
            if !text.is_empty() {
                meanings.pair_with_multiple(code, text.chars());
            }
        }
        meanings
    }

    fn write_glyph_map(&self, pdf: &mut Pdf, id: Ref) -> Ref {
        let mut map = vec![0, 0];
        for &(glyph, _) in self.codes.values() {
            map.extend(self.kept.get(glyph).unwrap_or(0).to_be_bytes());
        }
        pdf.stream(id, &map);
        id
    }

    fn describe(&self, pdf: &mut Pdf, id: Ref, name: Name, program: Ref) {
        let metrics = self.face.metrics();
        let bounds = metrics.bounds.unwrap_or_default();
        let sides = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max];
        let [left, bottom, right, top] = sides.map(|units| self.thousandths(units));
        let mut descriptor = pdf.font_descriptor(id);
        descriptor
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(self.thousandths(metrics.ascent))
            .descent(self.thousandths(metrics.descent))
            .cap_height(1000.0 * font::CAP_HEIGHT)
            .stem_v(90.0);
        if self.is_compact {
            descriptor.font_file3(program);
        } else {
            descriptor.font_file2(program);
        }
    }

    fn write_program(&self, pdf: &mut Pdf, id: Ref) -> Result<()> {
        let unfit = || Error::new("the font cannot be put in a PDF; give another --font");
        let subset = subsetter::subset(self.face.bytes(), self.face.index(), &self.kept);
        let subset = subset.map_err(|_| unfit())?;
        if self.is_compact {
            // This version of PDF takes the bare table of outlines, and not the file around it.
            let file = FontRef::new(&subset).map_err(|_| unfit())?;
            let outlines = file.table_data(Tag::new(b"CFF ")).ok_or_else(unfit)?;
            pdf.stream(id, &deflated(outlines.as_bytes())?)
                .filter(Filter::FlateDecode)
                .pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        } else {
            pdf.stream(id, &deflated(&subset)?)
                .filter(Filter::FlateDecode)
                .pair(Name(b"Length1"), subset.len() as i32);
        }
        Ok(())
    }
}
