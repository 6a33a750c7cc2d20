//! The colour schemes, and the choices that make up an appearance.

use std::str::FromStr;

use super::Look;
use crate::core::base::words::{did_you_mean, excerpt, folded};
use crate::core::base::{Color, Error, Result, fail};

/// What a preset or the command line asks for. Whoever draws fills in the rest.
#[derive(Debug, Clone, Default)]
pub struct Appearance {
    pub theme: Option<Theme>,
    /// One for each non-empty state, and then perhaps one for the empty cell.
    pub colors: Option<Vec<Color>>,
    pub cell: Option<usize>,
    pub grid: Option<bool>,
    pub trail: Option<u8>,
    /// Only a flag gives this. A preset's own look is for the screensaver alone.
    pub look: Option<Look>,
}

impl Appearance {
    pub fn or(self, fallback: Self) -> Self {
        Self {
            // A chosen theme is not to be painted over by colours chosen for another.
            colors: self
                .colors
                .or(fallback.colors.filter(|_| self.theme.is_none())),
            theme: self.theme.or(fallback.theme),
            cell: self.cell.or(fallback.cell),
            grid: self.grid.or(fallback.grid),
            trail: self.trail.or(fallback.trail),
            look: self.look.or(fallback.look),
        }
    }

    /// Whether cells glow in this `theme`. Flat themes and a user's own colours are shown as they are.
    pub fn glows_in(&self, theme: Theme) -> bool {
        !theme.is_flat() && self.colors.is_none()
    }
}

/// Each list of colours is the stops of a gradient.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Theme {
    pub name: &'static str,
    pub background: Color,
    /// Live cells, from newborn to old. With one stop, the theme is flat: no ages and no trails.
    pub alive: &'static [Color],
    /// Dying cells, and the trail of those just dead.
    pub wake: &'static [Color],
    pub hues: Hues,
}

/// The colours of a matrix rule.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hues {
    RulesOwn,
    Along(&'static [Color]),
}

macro_rules! stops {
    ($($color:literal),*) => { &[$(Color($color)),*] };
}

const fn dark(
    name: &'static str,
    background: u32,
    alive: &'static [Color],
    wake: &'static [Color],
    hues: &'static [Color],
) -> Theme {
    Theme {
        name,
        background: Color(background),
        alive,
        wake,
        hues: Hues::Along(hues),
    }
}

impl Theme {
    pub const PAPER: Self = Self {
        name: "paper",
        background: Color::WHITE,
        alive: stops![0x000000],
        wake: stops![0x1e2fa0, 0x2fb0d8, 0xc8ecf4],
        hues: Hues::RulesOwn,
    };

    /// Its hues run from blue to yellow and from dark to light, so neither colour blindness nor
    /// a photocopier merges them.
    const PRINT: Self = Self {
        name: "print",
        wake: stops![0x606060, 0xdcdcdc],
        hues: Hues::Along(stops![0x10244f, 0x2f7fb8, 0xf2c14e]),
        ..Self::PAPER
    };

    const CHALK: Self = Self {
        name: "chalk",
        background: Color(0x14171a),
        alive: stops![0xf4f4ee],
        wake: stops![0x8fb8de, 0x24384d],
        hues: Hues::RulesOwn,
    };

    /// The screensaver's. The last is on true black, which leaves an OLED's pixels off.
    pub const GLOWING: [Self; 9] = [
        dark(
            "aurora",
            0x040a12,
            stops![0xd8fff0, 0x4df0b0, 0x1fb5b5, 0x5399ee],
            stops![0x7a4fd6, 0x35288a, 0x121643],
            stops![0x9a5cf2, 0x4f6bf0, 0x1fb0e0, 0x2fdcc0, 0x8dfab0],
        ),
        dark(
            "ember",
            0x0c0504,
            stops![0xfff3c9, 0xffc247, 0xff8a2b, 0xee6c3c],
            stops![0xc2321f, 0x6e1420, 0x2b0a14],
            stops![0xc2246b, 0xe83a3a, 0xff7029, 0xffa838, 0xffe07a],
        ),
        dark(
            "ocean",
            0x020814,
            stops![0xeaffff, 0x7fe3ff, 0x38aef2, 0x4f97f5],
            stops![0x1766c2, 0x0d357a, 0x061a40],
            stops![0x3a55e8, 0x2585f0, 0x1ab8eb, 0x52e0e8, 0xc2fcf2],
        ),
        dark(
            "orchid",
            0x0b0512,
            stops![0xfff0fa, 0xff9ad9, 0xe566e0, 0xb07cf7],
            stops![0x8a2fc2, 0x45187a, 0x1e0c3d],
            stops![0x6b4df0, 0xa84deb, 0xf053cf, 0xff85b8, 0xffc9c2],
        ),
        dark(
            "moss",
            0x050a05,
            stops![0xf8ffd1, 0xc7ed5c, 0x74c94a, 0x42a869],
            stops![0x1f8259, 0x104736, 0x09241c],
            stops![0x14a39a, 0x24bd70, 0x63d147, 0xb0e34f, 0xf5fa9e],
        ),
        dark(
            "neon",
            0x07051a,
            stops![0xf0ffff, 0x42f0ff, 0x29c2f0, 0x6690ff],
            stops![0xf0299e, 0x7a1680, 0x260e4a],
            stops![0xff38a8, 0xc242f0, 0x7059ff, 0x389cff, 0x38f0f5],
        ),
        dark(
            "gilt",
            0x060913,
            stops![0xfffbe8, 0xffe08a, 0xebb347, 0xbf8438],
            stops![0x33669e, 0x1a3361, 0x0d1833],
            stops![0x3870e0, 0x70b3f5, 0xf0f0eb, 0xffdb75, 0xf5a333],
        ),
        dark(
            "coral",
            0x041012,
            stops![0xfff2e3, 0xffb08a, 0xff7a6b, 0xf06a86],
            stops![0x14949c, 0x0c4f5c, 0x07282f],
            stops![0x14b8c2, 0x85e8d9, 0xffedcf, 0xffa67a, 0xff5e66],
        ),
        dark(
            "onyx",
            0x000000,
            stops![0xfff8e8, 0xffd04d, 0xff8f40, 0xff5c7a],
            stops![0x2f55e8, 0x1b1f80, 0x0a0a30],
            stops![0x00b8d9, 0x3d5cff, 0xb040f0, 0xff3d6e, 0xffc233],
        ),
    ];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::PAPER, Self::PRINT, Self::CHALK]
            .into_iter()
            .chain(Self::GLOWING)
    }

    pub fn is_flat(&self) -> bool {
        self.alive.len() == 1
    }
}

/// A grid that is just there to be seen on `ground`.
pub fn grid_color(ground: Color) -> Color {
    let is_light = ground.ink() == Color::BLACK;
    ground.mix(ground.ink(), if is_light { 0.2 } else { 0.1 })
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names: Vec<&str> = Self::all().map(|theme| theme.name).collect();
        match Self::all().find(|theme| theme.name == folded(text)) {
            Some(theme) => Ok(theme),
            None => fail!(
                "there is no theme '{}'; {}the themes are {}",
                excerpt(text),
                did_you_mean(text, names.iter().copied()),
                names.join(", ")
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn live_cells_stand_out_in_every_theme() {
        for theme in Theme::all() {
            assert!(
                theme
                    .alive
                    .iter()
                    .all(|color| color.contrast(theme.background) > 3.0),
                "{}",
                theme.name
            );
        }
    }
}
