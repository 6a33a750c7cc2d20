//! The tiles that have something in them, and the limits on how many there may be.

use rustc_hash::FxHashMap;

use super::buffer::Buffer;
use super::patch::Patch;
use super::tile::{Tile, is_blank};
use super::tiling::Tiling;
use crate::core::automaton::engine::outgrown;
use crate::core::automaton::{Run, State, Stretch, Surface, reach};
use crate::core::base::{Point, Rect, Result, fail, limits};

/// What a tile weighs besides its cells, in a map that may be half empty.
const BYTES_AROUND_A_TILE: usize = 2 * size_of::<(Point, Tile)>();

#[derive(Clone)]
pub struct Board {
    tiling: Tiling,
    /// Each tile is found by its top left cell.
    tiles: FxHashMap<Point, Tile>,
    /// The most that a step needs for each tile that it works on.
    bytes_per_patch: usize,
}

impl Board {
    /// A bounded board is refused now if it could outgrow the limit later.
    pub fn new(tiling: Tiling, range: usize) -> Result<Self> {
        let patch = (tiling.tile.width + 2 * range) * tiling.tile.height;
        let board = Self {
            tiling,
            tiles: FxHashMap::default(),
            bytes_per_patch: patch + BYTES_AROUND_A_TILE,
        };
        if let Some(size) = tiling.surface.size() {
            let across = size.width.div_ceil(tiling.tile.width);
            let down = size.height.div_ceil(tiling.tile.height);
            if !board.can_hold(across * down, across * down) {
                let limit = limits::board_bytes();
                fail!("with this rule a {size} board is past {limit}; choose a smaller --size");
            }
        }
        Ok(board)
    }

    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    pub fn tile(&self, corner: Point) -> Option<&Tile> {
        self.tiles.get(&corner)
    }

    pub fn tiles(&self) -> impl ExactSizeIterator<Item = &Tile> {
        self.tiles.values()
    }

    /// The tiles that are `wanted`, in reading order.
    pub fn tiles_in_order(&self, wanted: impl Fn(&Tile) -> bool) -> Vec<&Tile> {
        let mut tiles: Vec<&Tile> = self.tiles().filter(|tile| wanted(tile)).collect();
        tiles.sort_unstable_by_key(|tile| tile.rect().corner());
        tiles
    }

    pub fn state(&self, cell: Point) -> State {
        let tile = self.tile(self.tiling.corner_of(cell));
        tile.map_or(0, |tile| tile.state(cell))
    }

    /// The cells that are not empty, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let tiles = self.tiles_in_order(|_| true);
        let bands = tiles.chunk_by(|a, b| a.rect().top == b.rect().top);
        let bands: Vec<Vec<&Tile>> = bands.map(<[_]>::to_vec).collect();
        bands.into_iter().flat_map(|band| {
            let rows = band[0].rect().rows();
            rows.flat_map(move |row| Run::joined(band.iter().flat_map(|tile| tile.runs(row))))
        })
    }

    /// Gives its state to the cells of `run`, which lies on the board.
    #[inline]
    pub fn set(&mut self, run: Run) -> Result<()> {
        let mut rest = run.rect();
        reach::check_reach(rest)?;
        while !rest.is_empty() {
            let corner = self.tiling.corner_of(rest.corner());
            let tile = self.tile_to_write(corner)?;
            let part = rest.intersection(tile.rect());
            tile.fill(part, run.state);
            if run.state == 0 {
                self.drop_if_blank(corner);
            }
            rest.left = part.right;
        }
        Ok(())
    }

    /// Sets all the runs of a `stretch`. For a soup that is far quicker than one by one.
    #[inline]
    pub fn set_stretch(&mut self, stretch: Stretch) -> Result<()> {
        let span = stretch.span().rect();
        let corner = self.tiling.corner_of(span.corner());
        match stretch {
            Stretch::Word { bits, .. } if Rect::new(corner, self.tiling.tile).encloses(span) => {
                reach::check_reach(span)?;
                let tile = self.tile_to_write(corner)?;
                tile.set_bits(span, bits >> bits.trailing_zeros());
                Ok(())
            }
            _ => stretch.runs().try_for_each(|run| self.set(run)),
        }
    }

    /// Copies `area`, and the cells within `range` of it, into `buffer`.
    pub fn copy_to(&self, buffer: &mut Buffer, area: Rect, range: i64) {
        let seen = area.grown(range);
        buffer.stride = seen.size().width;
        buffer.range = range as usize;
        buffer.cells.clear();
        buffer.cells.resize(seen.size().area(), 0);
        self.tiling.pieces(seen).for_each(|piece| {
            let Some(tile) = self.tile(piece.tile) else {
                return;
            };
            let offset = piece.unwrapped - seen.corner();
            let mut start = offset.row as usize * buffer.stride + offset.col as usize;
            for row in tile.rows(piece.cells) {
                buffer.cells[start..][..row.len()].copy_from_slice(row);
                start += buffer.stride;
            }
        });
    }

    pub fn paste(&mut self, patch: &Patch) -> Result<()> {
        reach::check_reach(patch.area)?;
        let corner = self.tiling.corner_of(patch.area.corner());
        self.tile_to_write(corner)?.paste(patch);
        if patch.rows().all(is_blank) {
            self.drop_if_blank(corner);
        }
        Ok(())
    }

    #[inline]
    fn tile_to_write(&mut self, corner: Point) -> Result<&mut Tile> {
        self.check_room(0)?;
        let blank = || Tile::blank(Rect::new(corner, self.tiling.tile));
        Ok(self.tiles.entry(corner).or_insert_with(blank))
    }

    fn drop_if_blank(&mut self, corner: Point) {
        if self.tile(corner).is_some_and(Tile::is_blank) {
            self.tiles.remove(&corner);
        }
    }

    /// Fails if an open board has no room for another tile and the given number of `patches`.
    pub fn check_room(&self, patches: usize) -> Result<()> {
        if self.tiling.surface == Surface::Plane && !self.can_hold(self.tiles.len() + 1, patches) {
            return Err(outgrown());
        }
        Ok(())
    }

    fn can_hold(&self, tiles: usize, patches: usize) -> bool {
        tiles * self.bytes_per_tile() + patches * self.bytes_per_patch <= limits::BOARD_BYTES
    }

    fn bytes_per_tile(&self) -> usize {
        self.tiling.tile.area() + BYTES_AROUND_A_TILE
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.tiles.len() * self.bytes_per_tile()
    }
}
