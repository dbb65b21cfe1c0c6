//! The navigation grid: everywhere that walkers of one size can go in a world, in metres.

use glam::{IVec2, Vec2, Vec3};

use super::layers;
use super::leaps::{find_leap_links, LeapArc};
use super::surface::{GridLayout, NavBounds, WalkableSurface, WalkerProfile};
use crate::engine::geometry::{horizontal, DistanceField};
use crate::engine::nav::grid_search::bit_grid::BitGrid;
use crate::engine::nav::grid_search::cells::{octile, CellRect, STRAIGHT_COST};
use crate::engine::nav::grid_search::sparse_grid::SparseGrid;
use crate::engine::nav::hpa::cluster_graph::ClusterGraph;
use crate::engine::nav::hpa::clusters::{OffMeshLink, Portal};

/// A leap costs as much as this many metres of walking, besides its length and height.
const LEAP_PENALTY: f32 = 3.0;
/// In choosing the cell nearest to a point, a metre of height counts as this many along the ground.
const HEIGHT_WEIGHT: f32 = 1.5;
/// Ground that is this many metres above a point overhangs it, and the search goes on `OVERHANG_SEARCH_CELLS` to each
/// side.
const OVERHANG_HEIGHT: f32 = 1.0;
const OVERHANG_SEARCH_CELLS: i32 = 3;

/// A layered navigation grid: the floor, the layers over it, and the leaps between. Every cell can reach every other.
#[derive(Debug)]
pub struct NavGrid {
    pub graph: ClusterGraph,
    pub layout: GridLayout,
    profile: WalkerProfile,
    layer_count: i32,
    /// For each cell, the height of the ground.
    heights: SparseGrid<f32>,
    /// For each cell, the nearest open cell on its layer.
    nearest: Vec<[i16; 2]>,
    /// The peak height of each off-mesh link that is a leap. The links after these are seams between layers.
    leap_peaks: Vec<f32>,
}

impl NavGrid {
    /// Bakes a grid from `field` in cells that are `cell` metres wide. Returns `None` if there is nowhere to stand.
    pub fn new(field: &DistanceField, nav_bounds: NavBounds, cell: f32, profile: WalkerProfile) -> Option<Self> {
        let layout = GridLayout::covering(nav_bounds, cell);
        let surface = WalkableSurface::new(field, nav_bounds, layout, profile);
        let mut leap_links = find_leap_links(&surface, field, nav_bounds.top, profile);
        let slots = layers::assign(&surface, &leap_links);
        leap_links.retain(|leap| leap.ends.iter().all(|&end| slots[end].is_some()));

        let layer_count = slots.iter().flatten().map(|slot| slot.layer as i32 + 1).max()?;
        let mut grid = BitGrid::blocked(layout.columns.max + 1, layer_count);
        let cells = Vec::from_iter(
            surface
                .footholds
                .iter()
                .zip(&slots)
                .map(|(foothold, slot)| slot.map(|slot| grid.on_layer(foothold.column, slot.layer as i32))),
        );
        let mut heights = SparseGrid::new(grid.bounds().max + 1, 0.0);
        for (foothold, cell) in surface.footholds.iter().zip(&cells).filter_map(|(at, &cell)| Some((at, cell?))) {
            grid.set(cell, true);
            heights.set(cell, foothold.height);
        }
        heights.shrink_to_fit();

        let link = |ends: [usize; 2], penalty: f32| {
            let [a, b] = ends.map(|end| surface.footholds[end]);
            let extra = (penalty + (a.height - b.height).abs()) / cell * STRAIGHT_COST as f32;
            OffMeshLink {
                ends: ends.map(|end| cells[end].unwrap_or_default()),
                cost: octile(a.column - b.column) + extra as u32,
            }
        };
        let leaps = leap_links.iter().map(|leap| link(leap.ends, LEAP_PENALTY));
        let links =
            Vec::from_iter(leaps.chain(layers::seams(&surface, &slots).into_iter().map(|ends| link(ends, 0.0))));
        let (nearest, leap_peaks) =
            (nearest_open_cells(&grid, layout, layer_count), leap_links.iter().map(|leap| leap.peak).collect());
        Some(Self {
            graph: ClusterGraph::new(grid, &links),
            layout,
            profile,
            layer_count,
            heights,
            nearest,
            leap_peaks,
        })
    }

    /// The walker that this grid was baked for.
    pub fn profile(&self) -> WalkerProfile {
        self.profile
    }

    /// The nearest place to `point` at which a walker can stand.
    pub fn nearest_walkable(&self, point: Vec3) -> Vec3 {
        self.point_in(self.locate(point), point)
    }

    /// Estimates the walking distance in metres between the walkable places nearest to two points, without a search.
    pub fn distance(&self, from: Vec3, to: Vec3) -> Option<f32> {
        Some(self.graph.distance(self.locate(from), self.locate(to))? * self.layout.cell)
    }

    /// Whether a straight walk leads from one point to the other, over open cells of one layer.
    pub fn is_walk_open(&self, from: Vec3, to: Vec3) -> bool {
        let [from, to] = [from, to].map(|point| self.in_grid(point, self.locate(point)));
        self.graph.grid.is_line_open(from, to)
    }

    /// How wide a cell is, in metres.
    pub fn cell_width(&self) -> f32 {
        self.layout.cell
    }

    /// The centre of every open cell, on any layer, within `reach` metres of `point` horizontally.
    pub fn cells_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = Vec3> + '_ {
        let [min, max] = [-reach, reach].map(|offset| self.layout.in_cells(point + offset).as_ivec2());
        let columns = CellRect { min, max }.cells().filter(|&column| self.layout.columns.contains(column));
        let cells = columns
            .flat_map(move |column| (0..self.layer_count).map(move |layer| self.graph.grid.on_layer(column, layer)));
        let centres = cells.filter(|&cell| self.graph.grid.is_open(cell)).map(|cell| self.centre(cell));
        centres.filter(move |&centre| horizontal(centre - point).length() < reach)
    }

    /// Every leap, once in each direction.
    pub fn leaps(&self) -> impl Iterator<Item = LeapArc> + '_ {
        self.graph.clusters.portals.iter().filter_map(|portal| self.leap_at(portal))
    }

    pub fn leap_at(&self, portal: &Portal) -> Option<LeapArc> {
        let peak = *self.leap_peaks.get(portal.link?)?;
        Some(LeapArc { from: self.centre(portal.from), to: self.centre(portal.to), peak })
    }

    /// The open cell that is nearest to a point. It usually takes one look-up for each layer.
    pub fn locate(&self, point: Vec3) -> IVec2 {
        let column = self.layout.in_cells(point).as_ivec2();
        let here = self.nearest_from(column, point);
        if self.centre(here.1).y - point.y < OVERHANG_HEIGHT {
            return here.1;
        }
        // A ramp shares its layer with the floor, and so hides the cells beside it from a point under its edge.
        let around = CellRect { min: IVec2::NEG_ONE, max: IVec2::ONE }.cells();
        let answers = around.map(|side| self.nearest_from(column.saturating_add(side * OVERHANG_SEARCH_CELLS), point));
        answers.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or(here).1
    }

    /// Of the cells nearest to `column` on each layer, the one nearest to `point`: its weighted squared distance, and
    /// the cell.
    fn nearest_from(&self, column: IVec2, point: Vec3) -> (f32, IVec2) {
        let (grid, column) = (&self.graph.grid, column.clamp(IVec2::ZERO, self.layout.columns.max));
        let mut best = (f32::INFINITY, IVec2::ZERO);
        for layer in 0..self.layer_count {
            let cell = IVec2::from(self.nearest[grid.bounds().index(grid.on_layer(column, layer))].map(i32::from));
            let across = self.layout.point(cell - grid.on_layer(IVec2::ZERO, layer), point.y) - point;
            // Most layers are far away, and then their heights need not be read.
            if layer > 0 && across.length_squared() >= best.0 {
                continue;
            }
            let offset = self.centre(cell) - point;
            let distance_squared =
                horizontal(offset).length_squared() + (offset.y * HEIGHT_WEIGHT) * (offset.y * HEIGHT_WEIGHT);
            if layer == 0 || distance_squared < best.0 {
                best = (distance_squared, cell);
            }
        }
        best
    }

    /// The ground at the centre of an open cell.
    pub fn centre(&self, cell: IVec2) -> Vec3 {
        self.layout.point(self.graph.grid.column_of(cell), self.heights.get(cell))
    }

    /// The ground under `point` if the point is in `cell`'s column, and otherwise the cell's centre.
    pub fn point_in(&self, cell: IVec2, point: Vec3) -> Vec3 {
        let is_inside = self.layout.in_cells(point).floor().as_ivec2() == self.graph.grid.column_of(cell);
        if is_inside {
            point.with_y(self.centre(cell).y)
        } else {
            self.centre(cell)
        }
    }

    /// A point's grid coordinates, if it is taken to be on the layer of `cell`.
    pub fn in_grid(&self, point: Vec3, cell: IVec2) -> Vec2 {
        self.layout.in_cells(point) + (cell - self.graph.grid.column_of(cell)).as_vec2()
    }
}

/// A two-pass distance transform of each layer: every cell takes the best answer of the neighbours already swept.
fn nearest_open_cells(grid: &BitGrid, layout: GridLayout, layer_count: i32) -> Vec<[i16; 2]> {
    const NONE: [i16; 2] = [-9_999; 2];
    let (width, last_row) = (layout.columns.max.x as usize + 1, layout.columns.max.y);
    let mut nearest = vec![NONE; grid.bounds().area()];
    let mut sweep_row = |y: i32, sign: i32, swept_row: Option<i32>| {
        let swept =
            swept_row.map_or_else(|| vec![NONE; width], |row| nearest[row as usize * width..][..width].to_vec());
        let (row, mut previous) = (&mut nearest[y as usize * width..][..width], NONE);
        for x in (0..width as i32).map(|step| if sign > 0 { step } else { width as i32 - 1 - step }) {
            let cell = IVec2::new(x, y);
            previous = if grid.is_open_padded(cell) {
                cell.as_i16vec2().to_array()
            } else {
                let rank = |answer: [i16; 2]| (IVec2::from(answer.map(i32::from)).distance_squared(cell), answer);
                let behind = |aside: i32| *swept.get((x + aside * sign) as usize).unwrap_or(&NONE);
                let mut best = rank(row[x as usize]);
                for other in [previous, behind(-1), behind(0), behind(1)] {
                    let other = rank(other);
                    best = if other.0 < best.0 { other } else { best };
                }
                best.1
            };
            row[x as usize] = previous;
        }
    };
    for first in (0..layer_count).map(|layer| grid.on_layer(IVec2::ZERO, layer).y) {
        (first..=first + last_row).for_each(|y| sweep_row(y, 1, (y > first).then_some(y - 1)));
        (first..=first + last_row).rev().for_each(|y| sweep_row(y, -1, (y < first + last_row).then_some(y + 1)));
    }
    nearest
}
