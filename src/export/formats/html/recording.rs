//! One board's generations as data.
//!
//! The script knows no rule. It is given the generation that follows each one, and only counts
//! neighbours to say why.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

use super::future::Future;
use super::markup::opaque;
use super::wording::{reason_in_words, state_name};
use crate::core::automaton::{Edges, Reason, State, StateKind, World};
use crate::core::base::words::grouped;
use crate::core::base::{Point, Raster, Rect, Result, Size};
use crate::core::playback::Region;
use crate::core::render::{Content, Panel, Shade, View, as_ranges, counted_marks};
use crate::export::panels::{annotated, check_vector_size, warn_if_merged};
use crate::export::{Listener, Plan, Section};

/// A board with more cells than this room has pixels is zoomed out.
const ROOM: Size = Size::new(960, 720);
const MAX_CELL: usize = 64;
/// A browser cannot draw the marks of more cells than this in good time.
const MAX_CELLS_WITH_MARKS: usize = 10_000;

pub struct Recording<'a> {
    pub section: &'a Section,
    pub view: View,
    /// Every cell that the view passes over.
    pub region: Region,
    /// Each cell can say what it does next.
    pub is_explained: bool,
    /// The first generation, for a reader with no JavaScript.
    pub first: Panel,
    pub future: Future,
    frames: Vec<Value>,
    /// The rasters of shades, one after another, deflated and then in Base64.
    rasters: String,
}

impl<'a> Recording<'a> {
    pub fn new(section: &'a Section, listener: &dyn Listener) -> Result<Self> {
        let plan = &section.plan;
        let view = plan
            .settings
            .choose_view(View::fit(plan.area, ROOM, MAX_CELL), listener);
        let region = Region {
            area: view.area.union(view.area.moved(plan.travel())),
            shrink: view.shrink,
        };
        check_vector_size(region.squares().area().saturating_mul(plan.count as usize))?;
        warn_if_merged(view, listener);
        let is_explained = plan.can_be_explained() && view.shrink == 1;
        if plan.settings.annotations.explain && view.area.size().area() > MAX_CELLS_WITH_MARKS {
            let most = grouped(MAX_CELLS_WITH_MARKS as u64);
            listener.warn(&format!("--explain has no effect, since a page marks no more than {most} cells; choose a smaller --view"));
        }
        let mut rasters = Rasters::new(plan, region.area, is_explained);
        let mut playback = plan.playback(region, listener)?;
        let mut frames = Vec::new();
        let mut first = None;
        for index in 0..plan.count {
            playback.go_to(plan.step(index), listener)?;
            let shades = playback.frame(region).shades;
            let world = playback.world();
            let raster = rasters.add(&shades, world)?;
            // The next generation is in the raster that follows, whether or not it is a frame.
            let is_followed = index + 1 < plan.count && plan.step(index + 1) == world.steps() + 1;
            if is_explained && (!is_followed || world.awaits_moves()) {
                rasters.add_next(world)?;
            }
            let content = Content::Squares {
                shades,
                offset: Point::ORIGIN,
            };
            let panel = annotated(plan, index, world, region, content);
            frames.push(json!({
                "generation": panel.generation.to_string(),
                "raster": raster,
                "highlights": cells(&panel.highlights),
            }));
            first.get_or_insert(panel);
        }
        Ok(Self {
            section,
            view,
            region,
            is_explained,
            first: first.expect("a plan has a generation"),
            future: Future::of(plan, listener)?,
            frames,
            rasters: BASE64_STANDARD.encode(rasters.encoder.finish()?),
        })
    }

    pub fn plan(&self) -> &Plan {
        &self.section.plan
    }

    pub fn has_marks(&self) -> bool {
        self.is_explained && self.view.area.size().area() <= MAX_CELLS_WITH_MARKS
    }

    /// Where the view starts within the region, in squares.
    pub fn start(&self) -> [f64; 2] {
        self.in_squares(self.view.area.corner() - self.region.area.corner())
    }

    fn in_squares(&self, Point { row, col }: Point) -> [f64; 2] {
        [row, col].map(|cells| cells as f64 / self.view.shrink as f64)
    }

    /// `script/data.js` gives the type of this. Numbers that may be too large for JavaScript are text.
    pub fn data(&self) -> Value {
        let plan = self.plan();
        let settings = &plan.settings;
        let (shading, annotations) = (&settings.shading, &settings.annotations);
        let pair = |size: Size| [size.height, size.width];
        let shade = |(shade, &color): (Shade, _)| json!({"color": opaque(color).to_string(), "state": shading.state(shade)});
        let state = |state: State| {
            let color = opaque(shading.color(state));
            json!({
                "name": state_name(settings, state),
                "sign": shading.sign(state),
                "color": color.to_string(),
                "ink": color.ink().to_string(),
            })
        };
        let labels = match &annotations.label_forms[..] {
            _ if !annotations.labels => Vec::new(),
            [] => vec![format!("{} {{n}}", annotations.words.get("generation"))],
            forms => forms.to_vec(),
        };
        let Point { row, col } = self.region.area.corner();
        let chosen = settings
            .neighbours
            .first()
            .filter(|_| annotations.products > 0);
        json!({
            "size": pair(self.region.squares()),
            "view": pair(self.view.squares()),
            "start": self.start(),
            "travel": self.in_squares(plan.travel()),
            "corner": [row.to_string(), col.to_string()],
            "torus": plan.surface().size().filter(|_| plan.edges() == Edges::Wrap).map(pair),
            "margin": margin(plan, self.is_explained),
            "depth": depth(plan),
            "isExact": self.view.shrink == 1,
            "hasMarks": self.has_marks(),
            "shades": Value::from_iter((0..=Shade::MAX).zip(&shading.colors).map(shade)),
            "states": Value::from_iter((0..=*settings.rule.live_states().end()).map(state)),
            "rule": self.is_explained.then(|| rule(plan)),
            "labels": labels,
            "neighbours": cells(&self.first.neighbours),
            "chosen": chosen.filter(|&&cell| self.region.area.contains(cell)).map(|cell| [cell.row - row, cell.col - col]),
            "frames": self.frames,
            "rasters": self.rasters,
            "cycle": self.future.cycle.map(|(from, period)| json!({"from": from.to_string(), "period": period})),
            "repeat": self.future.repeat.as_ref().map(|own| json!({"from": own.from, "generations": own.generations.to_string()})),
        })
    }
}

fn cells(cells: &[Point]) -> Value {
    Value::from_iter(cells.iter().map(|cell| [cell.row, cell.col]))
}

/// The cells around the region that its own cells look at.
fn margin(plan: &Plan, is_explained: bool) -> i64 {
    if is_explained {
        plan.settings.rule.range()
    } else {
        0
    }
}

/// The bits that each shade takes. Packed cells deflate to about two thirds of the size.
fn depth(plan: &Plan) -> usize {
    let shades = plan.settings.shading.colors.len();
    (shades.next_power_of_two().ilog2() as usize).next_power_of_two()
}

fn rule(plan: &Plan) -> Value {
    let settings = &plan.settings;
    let rule = &settings.rule;
    let reason = |(reason, _, counts): (Reason, _, Vec<usize>)| {
        json!({
            "name": reason.name(),
            "state": u8::from(reason != Reason::Born),
            "lives": matches!(reason, Reason::Born | Reason::Survives),
            "sentence": rule.only_counts().then(|| reason_in_words(settings, reason, &counts)),
            "ranges": as_ranges(&counts),
            "counts": counts,
        })
    };
    let matrix = rule.strengths().map(|matrix| {
        let states = || 0..=matrix.len() as State;
        let row =
            |attacker| Vec::from_iter(states().map(|defender| matrix.strength(attacker, defender)));
        json!({"strengths": Vec::from_iter(states().map(row)), "threshold": matrix.threshold})
    });
    json!({
        "offsets": cells(rule.neighbourhood()),
        "isCounted": rule.state_kind() == StateKind::Ages,
        "reasons": Value::from_iter(counted_marks(rule).into_iter().map(reason)),
        "matrix": matrix,
    })
}

struct Rasters<'a> {
    plan: &'a Plan,
    area: Rect,
    margin: i64,
    count: usize,
    encoder: ZlibEncoder<Vec<u8>>,
}

impl<'a> Rasters<'a> {
    fn new(plan: &'a Plan, area: Rect, is_explained: bool) -> Self {
        Self {
            plan,
            area,
            margin: margin(plan, is_explained),
            count: 0,
            encoder: ZlibEncoder::new(Vec::new(), Compression::default()),
        }
    }

    /// Adds `shades` with a margin of the cells of `world` around them, and gives their index.
    fn add(&mut self, shades: &Raster<Shade>, world: &World) -> Result<usize> {
        let shading = &self.plan.settings.shading;
        let beyond = |cell| shading.settled(world.state(self.area.corner() + cell));
        let all = shades.rect().grown(self.margin).points();
        let all = all.map(|cell| shades.get(cell).unwrap_or_else(|| beyond(cell)));
        let depth = depth(self.plan);
        let byte = |shades: &[Shade]| {
            (0..)
                .zip(shades)
                .map(|(index, shade)| shade << (index * depth))
                .sum::<u8>()
        };
        let packed = Vec::from_iter(Vec::from_iter(all).chunks(8 / depth).map(byte));
        self.encoder.write_all(&packed)?;
        self.count += 1;
        Ok(self.count - 1)
    }

    /// Adds what the rule makes of `world`, which is without any tile that a player then places.
    fn add_next(&mut self, world: &World) -> Result<usize> {
        let mut shades = world.without_moves().after(1)?.sample(self.area, 1);
        self.plan.settings.shading.settle(&mut shades);
        self.add(&shades, world)
    }
}
