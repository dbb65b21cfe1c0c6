//! Everywhere that walkers of one gait can go in a world, in metres.

use glam::{IVec2, Vec2, Vec3};

use super::atlas::Atlas;
use super::cells::{octile, Bounds, STRAIGHT_COST};
use super::decks;
use super::grid::Grid;
use super::leaps::{find_spans, Leap};
use super::regions::{Crossing, Link};
use super::survey::{Extent, Gait, Layout, Survey};
use crate::engine::geometry::{level, DistanceField};

/// A leap costs as much as this many metres of walking, besides its length and height.
const LEAP_PENALTY: f32 = 3.0;
/// In choosing the cell nearest to a point, a metre of height counts as this many along the ground.
const HEIGHT_WEIGHT: f32 = 1.5;
/// Ground that is this many metres above a point is over it, and the search goes on this many cells to each side.
const OVERHEAD: f32 = 1.0;
const SIDE_STEP: i32 = 3;

/// The floor, the decks over it, and the leaps between. All of it can be reached from all the rest.
#[derive(Debug)]
pub struct Chart {
    pub(super) atlas: Atlas,
    pub(super) layout: Layout,
    gait: Gait,
    decks: i32,
    /// For each cell, the height of the ground.
    heights: Vec<f32>,
    /// For each cell, the nearest open one on its deck.
    nearest: Vec<[i16; 2]>,
    /// For each link that is a leap. Seams follow those.
    peaks: Vec<f32>,
}

impl Chart {
    /// Charts `field` in cells that are `cell` metres wide. Gives `None` if there is nowhere to stand.
    pub fn new(field: &DistanceField, extent: Extent, cell: f32, gait: Gait) -> Option<Self> {
        let layout = Layout::covering(extent, cell);
        let survey = Survey::new(field, extent, layout, gait);
        let mut spans = find_spans(&survey, field, extent.top, gait);
        let berths = decks::assign(&survey, &spans);
        spans.retain(|span| span.ends.iter().all(|&end| berths[end].is_some()));

        let decks = berths.iter().flatten().map(|berth| berth.deck as i32 + 1).max()?;
        let mut grid = Grid::blocked(layout.columns.max + 1, decks);
        let cells = Vec::from_iter(
            survey
                .footholds
                .iter()
                .zip(&berths)
                .map(|(foothold, berth)| berth.map(|berth| grid.on_deck(foothold.column, berth.deck as i32))),
        );
        let mut heights = vec![0.0; grid.bounds().area()];
        for (foothold, cell) in survey.footholds.iter().zip(&cells).filter_map(|(at, &cell)| Some((at, cell?))) {
            grid.set(cell, true);
            heights[grid.bounds().index(cell)] = foothold.height;
        }

        let link = |ends: [usize; 2], penalty: f32| {
            let [a, b] = ends.map(|end| survey.footholds[end]);
            let extra = (penalty + (a.height - b.height).abs()) / cell * STRAIGHT_COST as f32;
            Link {
                ends: ends.map(|end| cells[end].unwrap_or_default()),
                cost: octile(a.column - b.column) + extra as u32,
            }
        };
        let leaps = spans.iter().map(|span| link(span.ends, LEAP_PENALTY));
        let links = Vec::from_iter(leaps.chain(decks::seams(&survey, &berths).into_iter().map(|ends| link(ends, 0.0))));
        let (nearest, peaks) = (nearest_open_cells(&grid, layout, decks), spans.iter().map(|span| span.peak).collect());
        Some(Self { atlas: Atlas::new(grid, &links), layout, gait, decks, heights, nearest, peaks })
    }

    /// Whom it is for.
    pub fn gait(&self) -> Gait {
        self.gait
    }

    /// The nearest place to `point` at which a walker can stand.
    pub fn spot_near(&self, point: Vec3) -> Vec3 {
        self.point_in(self.locate(point), point)
    }

    /// About how many metres it is from the spot nearest to one point to that nearest to another. It costs no search.
    pub fn distance(&self, from: Vec3, to: Vec3) -> Option<f32> {
        Some(self.atlas.distance(self.locate(from), self.locate(to))? * self.layout.cell)
    }

    /// Whether a straight walk leads from one point to the other, over open cells of one deck.
    pub fn is_walk_open(&self, from: Vec3, to: Vec3) -> bool {
        let [from, to] = [from, to].map(|point| self.in_grid(point, self.locate(point)));
        self.atlas.grid.is_line_open(from, to)
    }

    /// How wide a cell is, in metres.
    pub fn cell_width(&self) -> f32 {
        self.layout.cell
    }

    /// The middle of every open cell, on any deck, within `reach` metres of `point` along the ground.
    pub fn cells_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = Vec3> + '_ {
        let [min, max] = [-reach, reach].map(|offset| self.layout.in_cells(point + offset).as_ivec2());
        let columns = Bounds { min, max }.cells().filter(|&column| self.layout.columns.contains(column));
        let cells =
            columns.flat_map(move |column| (0..self.decks).map(move |deck| self.atlas.grid.on_deck(column, deck)));
        let middles = cells.filter(|&cell| self.atlas.grid.is_open(cell)).map(|cell| self.centre(cell));
        middles.filter(move |&middle| level(middle - point).length() < reach)
    }

    /// Every leap, once in each direction.
    pub fn leaps(&self) -> impl Iterator<Item = Leap> + '_ {
        self.atlas.regions.crossings.iter().filter_map(|crossing| self.leap_over(crossing))
    }

    pub(super) fn leap_over(&self, crossing: &Crossing) -> Option<Leap> {
        let peak = *self.peaks.get(crossing.link?)?;
        Some(Leap { from: self.centre(crossing.from), to: self.centre(crossing.to), peak })
    }

    /// The open cell that is nearest to a point. It usually takes one look-up for each deck.
    pub(super) fn locate(&self, point: Vec3) -> IVec2 {
        let column = self.layout.in_cells(point).as_ivec2();
        let here = self.nearest_from(column, point);
        if self.centre(here.1).y - point.y < OVERHEAD {
            return here.1;
        }
        // A ramp shares its deck with the floor, and so hides the cells beside it from a point under its edge.
        let around = Bounds { min: IVec2::NEG_ONE, max: IVec2::ONE }.cells();
        let answers = around.map(|side| self.nearest_from(column.saturating_add(side * SIDE_STEP), point));
        answers.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or(here).1
    }

    /// Of the cells that are nearest to `column` on each deck, the nearest to `point`, after its squared miss.
    fn nearest_from(&self, column: IVec2, point: Vec3) -> (f32, IVec2) {
        let (grid, column) = (&self.atlas.grid, column.clamp(IVec2::ZERO, self.layout.columns.max));
        let mut best = (f32::INFINITY, IVec2::ZERO);
        for deck in 0..self.decks {
            let cell = IVec2::from(self.nearest[grid.bounds().index(grid.on_deck(column, deck))].map(i32::from));
            let offset = self.centre(cell) - point;
            let miss = level(offset).length_squared() + (offset.y * HEIGHT_WEIGHT) * (offset.y * HEIGHT_WEIGHT);
            if deck == 0 || miss < best.0 {
                best = (miss, cell);
            }
        }
        best
    }

    /// The ground in the middle of an open cell.
    pub(super) fn centre(&self, cell: IVec2) -> Vec3 {
        let grid = &self.atlas.grid;
        self.layout.point(grid.column_of(cell), self.heights[grid.bounds().index(cell)])
    }

    /// The ground under `point` if that is in an open cell's column, and otherwise the cell's middle.
    pub(super) fn point_in(&self, cell: IVec2, point: Vec3) -> Vec3 {
        let is_inside = self.layout.in_cells(point).floor().as_ivec2() == self.atlas.grid.column_of(cell);
        if is_inside {
            point.with_y(self.centre(cell).y)
        } else {
            self.centre(cell)
        }
    }

    /// Where a point lies in the grid, if it is taken to be on the deck of `cell`.
    pub(super) fn in_grid(&self, point: Vec3, cell: IVec2) -> Vec2 {
        self.layout.in_cells(point) + (cell - self.atlas.grid.column_of(cell)).as_vec2()
    }
}

/// Two sweeps of each deck, in which every cell takes over the best answer of the neighbours already swept.
fn nearest_open_cells(grid: &Grid, layout: Layout, decks: i32) -> Vec<[i16; 2]> {
    const NONE: [i16; 2] = [-9_999; 2];
    let bounds = grid.bounds();
    let mut nearest = vec![NONE; bounds.area()];
    let mut sweep = |column: IVec2, deck: i32, sign: i32| {
        let cell = grid.on_deck(column, deck);
        if grid.is_open_nearby(cell) {
            return nearest[bounds.index(cell)] = cell.as_i16vec2().to_array();
        }
        let offsets = [(0, 0), (-1, 0), (-1, -1), (0, -1), (1, -1)].map(|offset| IVec2::from(offset) * sign);
        let swept = offsets.into_iter().filter(|&offset| layout.columns.contains(column + offset));
        let answers = swept.map(|offset| nearest[bounds.index(cell + offset)]);
        let best = answers.min_by_key(|answer| IVec2::from(answer.map(i32::from)).distance_squared(cell));
        nearest[bounds.index(cell)] = best.unwrap_or(NONE);
    };
    for deck in 0..decks {
        layout.columns.cells().for_each(|column| sweep(column, deck, 1));
        layout.columns.cells().rev().for_each(|column| sweep(column, deck, -1));
    }
    nearest
}
