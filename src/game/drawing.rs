//! What the game's window looks like.

use super::{Card, Game};
use crate::core::base::words::legible;
use crate::core::base::{Color, Point, Rect};
use crate::core::render::{Align, CellLayer, Drawing, Item, font, grid_color};
use crate::core::show::Key;
use crate::core::show::overlay::{self, PANEL, TEXT, TYPE};
use crate::core::show::toolbar::{self, Button, Toolbar};

const GROUND: Color = Color(0x121317);

/// The WCAG ratio of contrast for body text.
const READABLE: f32 = 4.5;

const KEYS: [(&str, &str); 9] = [
    ("click", "place a tile"),
    ("Space or E", "run or pause"),
    ("→ or PageDown", "one step forward"),
    ("← or PageUp", "one step back"),
    ("+  −", "faster or slower"),
    ("U", "undo a tile, before the first step"),
    ("M", "the rules, and the matrix"),
    ("R", "start again"),
    ("S", "save the game"),
];

impl Game {
    pub(super) fn toolbar(&self) -> Toolbar {
        let play = &self.play;
        let transport = toolbar::transport(
            play.is_running,
            play.has_started(),
            play.player.step_timer.speed,
        );
        let own = vec![
            Button::new("Undo", Key::Char('u')).enabled_if(play.can_undo()),
            Button::new("Save", Key::Char('s')),
            Button::new("Rules", Key::Char('m')).chosen_if(self.card == Some(Card::Rules)),
        ];
        Toolbar::new(
            self.layout.toolbar,
            self.layout.scale,
            transport,
            vec![own, toolbar::window_buttons()],
        )
    }

    pub(super) fn window(&self) -> Drawing {
        let layout = &self.layout;
        let mut drawing = Drawing::new(layout.window.size(), GROUND);
        self.draw_board(&mut drawing);
        self.draw_caption(&mut drawing);
        drawing.fill(layout.side, PANEL);
        let mut side = Drawing::clear(layout.side.size());
        side.overlay(
            self.side_panel.draw(&self.play, self.cell_under_pointer()),
            layout.scale,
        );
        drawing.place(side, layout.side.corner());
        drawing.fill(layout.toolbar, PANEL);
        self.toolbar().draw(&mut drawing, self.pointer);
        self.draw_card(&mut drawing);
        if let Some(words) = self.notice.words() {
            overlay::banner(
                &mut drawing,
                layout.room,
                layout.scale,
                words,
                overlay::ACCENT,
            );
        }
        drawing
    }

    /// Gives the place of the card, if one is shown.
    pub(super) fn draw_card(&self, drawing: &mut Drawing) -> Option<Rect> {
        let scale = self.layout.scale;
        let over = self
            .layout
            .room
            .grown(-(overlay::PADDING as f32 * scale) as i64);
        Some(match self.card.filter(|_| !over.is_empty())? {
            Card::Keys => overlay::keys(drawing, over, scale, &KEYS),
            Card::Rules => self.rules_card.draw(drawing, over, scale, &self.play),
        })
    }

    fn draw_board(&self, drawing: &mut Drawing) {
        let layout = &self.layout;
        let shading = self.play.player.shading();
        let frame = &self.play.player.moment().frame;
        let line = usize::from(layout.view.has_grid(self.grid)) * (layout.scale as usize).max(1);
        let lattice = layout
            .lattice()
            .with_line(line.min(layout.view.cell / 3 + 1));
        drawing.items.push(Item::Cells(CellLayer {
            // A huge board's frame may still be for the window's last size.
            shades: frame.shades_in(layout.view.into(), shading.settled(0)),
            colors: shading.colors.clone(),
            lattice,
            grid: grid_color(shading.color(0)),
            clip: layout.board,
        }));
        if let Some(pointer) = self.pointer.filter(|_| self.cell_under_pointer().is_some()) {
            let color = self.play.turn().map_or(Color::WHITE, |player| {
                shading.color(player).mix(Color::WHITE, 0.3)
            });
            let width = (2.0 * layout.scale).ceil() as i64;
            drawing.outline(
                lattice.inside(lattice.cell_at(pointer)).grown(width),
                width,
                color,
            );
        }
    }

    /// As in the original game, the words under the board take the colour of its bottom-right
    /// cell. A line leads from them to that cell.
    fn draw_caption(&self, drawing: &mut Drawing) {
        let (layout, scale) = (&self.layout, self.layout.scale);
        let (name, ink) = self.corner();
        let [size, y] = [0.93 * TYPE * scale, layout.caption.middle()[1]];
        let x = layout.board.right as f32 - layout.view.cell as f32 / 2.0;
        let end = x - 16.0 * scale;
        let through = vec![
            [x, layout.caption.top as f32 + 2.0 * scale],
            [x, y],
            [end + 6.0 * scale, y],
        ];
        drawing.items.push(Item::Line {
            through,
            width: 1.5 * scale,
            color: ink,
        });
        let words = format!(
            "Step {}, and this corner is {name}",
            legible(self.play.step())
        );
        let left = (end - font::width(&words, size)).max(0.0);
        drawing.text(words, [left, y], Align::Left, size, ink);
        if let Some(cell) = self
            .cell_under_pointer()
            .filter(|_| left > layout.caption.left as f32 + 120.0 * scale)
        {
            drawing.text(
                cell,
                [layout.caption.left as f32 + 10.0 * scale, y],
                Align::Left,
                size,
                TEXT,
            );
        }
    }

    /// The name of the bottom-right cell's state, and its colour made light enough to read.
    pub(super) fn corner(&self) -> (String, Color) {
        let shading = self.play.player.shading();
        let shades = &self.play.player.moment().frame.shades;
        let last = Point::new(shades.rect().bottom - 1, shades.rect().right - 1);
        let state = shades.get(last).map_or(0, |shade| shading.state(shade));
        let mut ever_lighter =
            (0..10).map(|tenths| shading.color(state).mix(Color::WHITE, tenths as f32 / 10.0));
        let readable = ever_lighter.find(|ink| ink.contrast(GROUND) >= READABLE);
        (self.play.name(state), readable.unwrap_or(Color::WHITE))
    }
}
