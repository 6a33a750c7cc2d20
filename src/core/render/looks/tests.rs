//! The painters are held to a plain version, which works out each pixel by itself.

use fearless_simd::Fallback;
use proptest::prelude::*;

use super::blur::Source;
use super::tile::SOFTNESS;
use super::*;
use crate::core::base::random::seeded;
use crate::core::base::{Point, Rect, Rng, Size};
use crate::core::render::{Appearance, Theme};

const CELLS: Size = Size::new(14, 9);

/// Patches of up to this many `shades`, which are two cells a side.
fn patches(shades: usize, rng: &mut Rng) -> Raster<Shade> {
    let coarse = Raster::from_fn(CELLS, |_| rng.below(shades) as Shade);
    Raster::from_fn(CELLS, |Point { row, col }| {
        coarse[Point::new(row / 2, col / 2)]
    })
}

fn channels(color: Color) -> [f32; 3] {
    color.channels().map(f32::from)
}

fn distance(one: [f32; 3], other: [f32; 3]) -> f32 {
    (0..3)
        .map(|index| (one[index] - other[index]).abs())
        .fold(0.0, f32::max)
}

struct Plain<'a> {
    steps: [(&'a Raster<Shade>, f32); 2],
    sources: &'a [Source],
    blur: Blur,
}

impl Plain<'_> {
    /// A layer's colour and weight, at a place that is counted in cells from the first one's middle.
    fn node(&self, layer: u8, [y, x]: [f32; 2]) -> ([f32; 3], f32) {
        let (mut sums, mut weight, mut total) = ([0.0; 3], 0.0, 0.0);
        for cell in Rect::at(Point::new(y as i64, x as i64)).grown(5).points() {
            let squared = (cell.row as f32 - y).powi(2) + (cell.col as f32 - x).powi(2);
            let height = (-squared / (2.0 * self.blur.deviation.powi(2))).exp();
            let nearest = Point::new(
                cell.row.clamp(0, CELLS.height as i64 - 1),
                cell.col.clamp(0, CELLS.width as i64 - 1),
            );
            total += height;
            for (shades, share) in self.steps {
                let source = self.sources[usize::from(shades[nearest])];
                if source.layer == layer {
                    weight += height * share;
                    sums = [0, 1, 2]
                        .map(|index| sums[index] + height * share * channels(source.color)[index]);
                }
            }
        }
        (
            sums.map(|sum| sum / weight.max(f32::EPSILON)),
            weight / total,
        )
    }

    /// The heaviest layer's colour at a `place`, and its lead.
    fn pixel(&self, place: [f32; 2]) -> ([f32; 3], f32) {
        let spacing = 1.0 / self.blur.nodes_a_cell as f32;
        let [(top, down), (left, across)] =
            place.map(|cells| ((cells / spacing).floor(), (cells / spacing).rem_euclid(1.0)));
        let at_the_place = |layer| {
            let (mut color, mut weight) = ([0.0; 3], 0.0);
            for (row, row_share) in [(top, 1.0 - down), (top + 1.0, down)] {
                for (col, col_share) in [(left, 1.0 - across), (left + 1.0, across)] {
                    let (own_color, own_weight) = self.node(layer, [row * spacing, col * spacing]);
                    color = [0, 1, 2]
                        .map(|index| color[index] + row_share * col_share * own_color[index]);
                    weight += row_share * col_share * own_weight;
                }
            }
            (color, weight)
        };
        let mut layers = [0, 1, 2, 3].map(at_the_place);
        layers.sort_by(|a, b| b.1.total_cmp(&a.1));
        (layers[0].0, layers[0].1 - layers[1].1)
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_field_is_painted_as_the_plain_version_has_it(
        seed: u64,
        layers in 1..=4_u8,
        pitch in 2.0..30.0_f32,
        deviation in 0.7..1.3_f32,
        share in 0.0..=1.0_f32,
        corner in [-3.0..0.0_f64, -3.0..0.0_f64],
    ) {
        let mut rng = Rng::new(seed);
        let source = |shade| Source { layer: shade % layers, color: Color(rng.below(1 << 24) as u32) };
        let sources = Vec::from_iter((0..6).map(source));
        let [before, now] = [(); 2].map(|()| patches(sources.len(), &mut rng));
        let blur = Blur::new(deviation, SPACING, CELLS, pitch);
        let field = Field { before: blur.apply(&before, &sources).into(), now: blur.apply(&now, &sources).into(), share };
        let lattice = Lattice::fractional(corner, pitch.into());
        let mut picture = Raster::filled(CELLS.map(|side| (side as f32 * pitch) as usize - 3), Color::WHITE);
        let mut without_vectors = picture.clone();
        let all = picture.rect();
        field.paint(&mut picture.canvas(), lattice, all);
        field.paint_with(Fallback::new(), &mut without_vectors.canvas(), lattice, all);
        prop_assert!(picture == without_vectors);

        let plain = Plain { steps: [(&before, 1.0 - share), (&now, share)], sources: &sources, blur };
        let mut compared = 0;
        for pixel in all.points().step_by((all.size().area() / 300) | 1) {
            let place = [(pixel.row, corner[0]), (pixel.col, corner[1])];
            let (color, lead) = plain.pixel(place.map(|(at, start)| (at as f32 + 0.5 - start as f32) / pitch - 0.5));
            // On an edge, a pixel is a mixture.
            if lead > SOFTNESS / pitch + 0.03 {
                compared += 1;
                prop_assert!(distance(channels(picture[pixel]), color) < 9.0, "{pixel}: {} for {color:?}", picture[pixel]);
            }
        }
        prop_assert!(compared > 20);
    }
}

fn renderer(look: Look, rule: &str, theme: &str) -> Renderer {
    let rule = rule.parse().unwrap();
    let shading = Shading::for_look(&rule, &Appearance::default(), theme.parse().unwrap(), look);
    Renderer::new(look, &rule, shading.unwrap().into())
}

/// The `states` of two steps, in the shades that they have once they have settled.
fn rendered(
    renderer: &mut Renderer,
    states: [Raster<Shade>; 2],
    share: f32,
    lattice: Lattice,
) -> Rendering {
    let shading = renderer.shading.clone();
    let shades = states.map(|states| states.map(|state| shading.settled(state)));
    renderer.render(
        Blend::new(shades.each_ref(), &shading.colors, share),
        lattice,
    )
}

#[test]
fn a_front_slides_evenly_between_steps_and_stays_sharp_at_any_scale() {
    for pitch in [3, 8, 43, 256] {
        let mut renderer = renderer(Look::Contours, "Life", "paper");
        let front_at = |edge| Raster::from_fn(Size::new(12, 1), |cell| u8::from(cell.col < edge));
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let rendering = rendered(
                &mut renderer,
                [5, 6].map(front_at),
                share,
                Lattice::new(Point::ORIGIN, pitch),
            );
            let row = rendering.painted(Size::new(12 * pitch, 1));
            let ink = row.map(|pixel| 1.0 - f32::from(pixel.luma()) / 255.0);
            let place = ink.values().iter().sum::<f32>() / pitch as f32;
            assert!(
                (place - 5.0 - share).abs() < 0.07,
                "{place} at {share}, {pitch}"
            );
            let grey = ink
                .values()
                .iter()
                .filter(|ink| (0.05..0.95).contains(*ink))
                .count();
            assert!(grey <= 2 + pitch / 100, "{grey} at {share}, {pitch}");
        }
    }
}

#[test]
fn every_look_paints_a_clip_just_as_it_paints_the_whole() {
    let mut rng = Rng::new(1);
    for look in Look::ALL {
        for pitch in [0.7, 2.0, 5.3, 17.9] {
            // Where many layers meet, a light one shows or not by how the tiles fall.
            let count = if look == Look::Contours { 2 } else { 4 };
            let states = [(); 2].map(|()| patches(count, &mut rng));
            let lattice = Lattice::fractional([2.4, -1.7], pitch);
            let rendering = rendered(&mut renderer(look, "rps", "paper"), states, 0.4, lattice);
            let whole = rendering.painted(Size::new(90, 70));
            for clip in [Rect::spanning(9..62, 3..84), Rect::spanning(0..5, 87..90)] {
                let mut picture = Raster::filled(whole.size(), Color(1));
                rendering.paint(&mut picture.canvas(), Point::ORIGIN, clip);
                for pixel in whole.rect().points() {
                    let expected = if clip.contains(pixel) {
                        whole[pixel]
                    } else {
                        Color(1)
                    };
                    assert_eq!(picture[pixel], expected, "{look:?} at {pitch}, {pixel}");
                }
            }
        }
    }
}

#[test]
fn a_bead_is_a_rounded_square_whose_area_grows_evenly_as_it_is_born() {
    let mut renderer = renderer(Look::Beads, "Life", "paper");
    let states = || [0, 1].map(|state| Raster::filled(Size::new(1, 1), state));
    // Its side is 0.88 of a cell's, and its corners have a radius of 0.3.
    let full = 0.88 * 0.88 - (4.0 - std::f32::consts::PI) * 0.3 * 0.3;
    for share in [0.0, 0.5, 0.75, 1.0] {
        let pixels = rendered(
            &mut renderer,
            states(),
            share,
            Lattice::new(Point::ORIGIN, 40),
        )
        .painted(Size::new(40, 40));
        let ink = pixels.map(|pixel| 1.0 - f32::from(pixel.luma()) / 255.0);
        let area = ink.values().iter().sum::<f32>() / 1600.0;
        assert!((area - share * full).abs() < 0.045, "{area} at {share}");
        assert!(pixels.rows().all(|row| row.iter().eq(row.iter().rev())));
    }
}

#[test]
fn a_wave_has_each_states_own_colour_and_is_dark_where_all_of_them_meet() {
    let mut renderer = renderer(Look::Waves, "rps", "chalk");
    let shading = renderer.shading.clone();
    let third = |cell: Point| {
        let angle = (cell.row as f32 - 14.5).atan2(cell.col as f32 - 14.5);
        1 + (1.5 * (angle / std::f32::consts::PI + 1.0)) as u8
    };
    let states = Raster::from_fn(Size::new(30, 30), third);
    let lattice = Lattice::new(Point::ORIGIN, 10);
    let pixels = rendered(
        &mut renderer,
        [states.clone(), states.clone()],
        1.0,
        lattice,
    )
    .painted(Size::new(300, 300));
    for cell in [Point::new(1, 1), Point::new(15, 28), Point::new(28, 1)] {
        let (shown, own) = (
            pixels[lattice.inside(cell).corner()],
            shading.color(states[cell]),
        );
        assert!(
            distance(channels(shown), channels(own)) < 8.0,
            "{shown} for {own}"
        );
    }
    let core = Rect::spanning(140..160, 140..160);
    let is_dark = |pixel| distance(channels(pixels[pixel]), channels(shading.color(0))) < 25.0;
    assert!(core.points().any(is_dark));
}

#[test]
fn two_squares_that_trade_places_give_as_much_light_halfway() {
    let mut renderer = renderer(Look::Squares, "Life", "paper");
    let states = [0, 1].map(|first| Raster::new(Size::new(2, 1), vec![first, 1 - first]));
    let pixels = rendered(&mut renderer, states, 0.5, Lattice::new(Point::ORIGIN, 1))
        .painted(Size::new(2, 1));
    assert_eq!(pixels.values(), [Color(0xb4b4b4); 2]);
}

#[test]
fn empty_space_is_exactly_the_themes_ground_in_every_look() {
    for theme in Theme::GLOWING {
        for look in Look::ALL {
            let empty = [(); 2].map(|()| Raster::filled(CELLS, 0));
            let rendering = rendered(
                &mut renderer(look, "rps", theme.name),
                empty,
                0.3,
                Lattice::fractional([0.3, 0.6], 7.7),
            );
            let pixels = rendering.painted(Size::new(120, 80));
            assert!(
                pixels
                    .values()
                    .iter()
                    .all(|&pixel| pixel == theme.background),
                "{look:?} in {}",
                theme.name
            );
        }
    }
}

#[test]
fn cells_that_are_far_larger_than_the_picture_take_little_memory() {
    let mut renderer = renderer(Look::Contours, "Life", "paper");
    let states = [(); 2].map(|()| Raster::filled(Size::new(300, 200), 1));
    let rendering = rendered(
        &mut renderer,
        states,
        1.0,
        Lattice::fractional([-1e8, -2e8], 1e6),
    );
    assert_eq!(
        rendering.painted(Size::new(9, 1)).values(),
        [Color::BLACK; 9]
    );
    assert!(renderer.keyframes[0].nodes.rows.size().area() < 2 << 20);
}

#[test]
fn every_state_has_a_bead_in_a_users_own_colours() {
    let rule = "rps".parse().unwrap();
    let colors = [0xffffff, 0xff0000, 0x008200, 0x4c4c4c].map(Color);
    let appearance = Appearance {
        colors: Some(colors.to_vec()),
        trail: Some(0),
        ..Appearance::default()
    };
    let shading = Shading::for_look(&rule, &appearance, Theme::PAPER, Look::Beads).unwrap();
    let mut renderer = Renderer::new(Look::Beads, &rule, shading.into());
    let states = [(); 2].map(|()| Raster::new(Size::new(4, 1), vec![1, 2, 3, 0]));
    let pixels = rendered(&mut renderer, states, 1.0, Lattice::new(Point::ORIGIN, 10))
        .painted(Size::new(40, 10));
    assert_eq!(
        [5, 15, 25, 35].map(|col| pixels[Point::new(5, col)]),
        colors
    );
}
