//! The tags and bookmarks of a PDF, which give its order of reading.

use std::num::NonZeroU16;

use krilla::Document;
use krilla::destination::XyzDestination;
use krilla::geom::Point;
use krilla::outline::{Outline, OutlineNode};
use krilla::tagging::{Node, Placement, Tag, TagGroup, TagKind, TagTree};

use crate::core::render::{Item, Rank, Role};
use crate::export::Sheet;

#[derive(Default)]
pub struct Structure {
    tags: Vec<Node>,
    /// The headings that what comes next stands under. Levels may not be skipped, though ranks may.
    open_headings: Vec<Rank>,
    /// The words of each heading, and the index of its page.
    bookmarks: Vec<(String, usize)>,
}

impl Structure {
    /// Adds a tag for some `items`, which have been drawn as this `content` of a `page`.
    pub fn add(&mut self, role: &Role, items: &[Item], content: Vec<Node>, page: usize) {
        let tag: TagKind = match role {
            Role::Paragraph => Tag::P.into(),
            Role::Figure(description) => Tag::Figure(Some(description.clone()))
                .with_placement(Some(Placement::Block))
                .into(),
            Role::Heading(rank) => {
                self.open_headings.retain(|open| open < rank);
                let level = NonZeroU16::MIN.saturating_add(self.open_headings.len() as u16);
                self.open_headings.push(*rank);
                let words = words(items);
                self.bookmarks.push((words.clone(), page));
                Tag::Hn(level, Some(words)).into()
            }
        };
        self.tags.push(TagGroup::with_children(tag, content).into());
    }

    pub fn finish(mut self, document: &mut Document, sheet: &Sheet) {
        if self.bookmarks.is_empty() {
            self.bookmarks.push((sheet.title.clone(), 0));
        }
        let mut outline = Outline::new();
        for (words, page) in self.bookmarks {
            let top = XyzDestination::new(page, Point::from_xy(0.0, 0.0));
            outline.push_child(OutlineNode::new(words, top));
        }
        document.set_outline(outline);
        document.set_tag_tree(TagTree::from(self.tags).with_lang(Some(sheet.language.clone())));
    }
}

fn words(items: &[Item]) -> String {
    let lines = items.iter().filter_map(|item| match item {
        Item::Text(text) => Some(text.words.as_str()),
        _ => None,
    });
    Vec::from_iter(lines).join(" ")
}
