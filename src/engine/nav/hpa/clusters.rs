//! The clustering of HPA*: a grid cut into square clusters. Each connected region of a cluster is one node, and portals
//! (HPA*'s transitions) join the regions.

use std::ops::Range;

use glam::IVec2;

use crate::engine::nav::grid_search::bit_grid::BitGrid;
use crate::engine::nav::grid_search::cells::{CellRect, STRAIGHT_COST};
use crate::engine::nav::grid_search::sparse_grid::SparseGrid;

/// A wide opening between two regions gets about one portal for this many cells.
const PORTAL_SPACING: usize = 16;
/// The most portals from one region to another over one border.
const MAX_PORTALS_PER_BORDER: usize = 5;
const NO_REGION: u32 = u32::MAX;

/// A two-way connection between open cells that no step joins: a leap, or a seam between layers.
#[derive(Clone, Copy, Debug)]
pub struct OffMeshLink {
    pub ends: [IVec2; 2],
    /// No less than that of a straight step, or of walking the same distance.
    pub cost: u32,
}

/// The cells of a cluster that can reach each other without leaving it.
#[derive(Debug)]
pub struct Region {
    pub bounds: CellRect,
    pub cell_count: usize,
    /// The indices of the portals that leave the region.
    pub exits: Range<usize>,
}

/// A one-way edge from one region into another: a step across a cluster's border, or an off-mesh link.
#[derive(Clone, Copy, Debug)]
pub struct Portal {
    pub from: IVec2,
    pub to: IVec2,
    pub cost: u32,
    /// The region that the portal leads into.
    pub into: usize,
    /// The index of the same portal in the other direction.
    pub reverse: usize,
    /// The index of the off-mesh link, if the portal is not a plain step.
    pub link: Option<usize>,
}

/// The region that a cell belongs to, and its place there.
#[derive(Clone, Copy, Debug)]
pub struct CellAddress {
    pub region: u32,
    /// The cell's index among the cells of its region.
    pub slot: u32,
}

#[derive(Debug)]
pub struct Clusters {
    pub side: i32,
    /// Regions with exits come first.
    pub regions: Vec<Region>,
    /// Sorted by the region that they leave.
    pub portals: Vec<Portal>,
    bounds: CellRect,
    addresses: SparseGrid<CellAddress>,
}

impl Clusters {
    pub fn new(grid: &BitGrid, links: &[OffMeshLink], side: i32) -> Self {
        let bounds = grid.bounds();
        let addresses = SparseGrid::new(bounds.max + 1, CellAddress { region: NO_REGION, slot: 0 });
        let mut clusters = Self { side, regions: Vec::new(), portals: Vec::new(), bounds, addresses };
        clusters.find_regions(grid.clone());
        clusters.addresses.shrink_to_fit();
        let mut pairs = Vec::from_iter(links.iter().enumerate().map(|(index, &link)| (link, Some(index))));
        for cluster in clusters.cluster_rects() {
            for across in [IVec2::X, IVec2::Y] {
                let steps = clusters.border_cells(cluster, across).into_iter();
                pairs
                    .extend(steps.map(|cell| (OffMeshLink { ends: [cell, cell + across], cost: STRAIGHT_COST }, None)));
            }
        }
        clusters.put_isolated_last(&pairs);
        clusters.add_portals(&pairs);
        clusters
    }

    /// The address of `cell`, or `None` if it is blocked or outside the grid.
    #[inline]
    pub fn address(&self, cell: IVec2) -> Option<CellAddress> {
        self.bounds.contains(cell).then(|| self.addresses.get(cell)).filter(|at| at.region != NO_REGION)
    }

    /// The region of an open cell.
    #[inline]
    pub fn region_of(&self, cell: IVec2) -> usize {
        self.addresses.get(cell).region as usize
    }

    fn cluster_rects(&self) -> impl Iterator<Item = CellRect> {
        let (side, last) = (self.side, self.bounds.max);
        let corners = CellRect { min: IVec2::ZERO, max: last / side }.cells().map(move |corner| corner * side);
        corners.map(move |min| CellRect { min, max: (min + side - 1).min(last) })
    }

    fn find_regions(&mut self, mut unclaimed: BitGrid) {
        for cluster in self.cluster_rects() {
            for seed in cluster.cells() {
                if !unclaimed.is_open_padded(seed) {
                    continue;
                }
                let (cells, region) = (unclaimed.take_area(seed, cluster), self.regions.len() as u32);
                for (&cell, slot) in cells.iter().zip(0..) {
                    self.addresses.set(cell, CellAddress { region, slot });
                }
                let bounds = cells.iter().fold(CellRect::EMPTY, |bounds, &cell| bounds.union(CellRect::of(cell)));
                self.regions.push(Region { bounds, cell_count: cells.len(), exits: 0..0 });
            }
        }
    }

    /// The cells at which to put portals on one side of a cluster: the middle of each opening, or of each stretch of a
    /// wide one.
    fn border_cells(&self, cluster: CellRect, across: IVec2) -> Vec<IVec2> {
        let edge = CellRect { min: cluster.min + (cluster.max - cluster.min) * across, max: cluster.max };
        let region_pair = |cell: IVec2| Some((self.address(cell)?.region, self.address(cell + across)?.region));
        let mut open = Vec::from_iter(edge.cells().filter_map(|cell| Some((region_pair(cell)?, cell))));
        open.sort_by_key(|&(region_pair, _)| region_pair);

        let mut chosen = Vec::new();
        for border in open.chunk_by(|a, b| a.0 == b.0) {
            let openings = border.chunk_by(|a, b| (b.1 - a.1).element_sum() == 1);
            let middles = Vec::from_iter(openings.flat_map(|run| spread(run, run.len().div_ceil(PORTAL_SPACING))));
            chosen.extend(spread(&middles, middles.len().min(MAX_PORTALS_PER_BORDER)).map(|(_, cell)| cell));
        }
        chosen
    }

    /// Renumbers the regions so that those without portals come last. They need no room in tables, and a noisy map has
    /// thousands.
    fn put_isolated_last(&mut self, pairs: &[(OffMeshLink, Option<usize>)]) {
        let mut is_isolated = vec![true; self.regions.len()];
        pairs.iter().flat_map(|(link, _)| link.ends).for_each(|end| is_isolated[self.region_of(end)] = false);
        let mut numbered = Vec::from_iter(self.regions.drain(..).enumerate());
        numbered.sort_by_key(|&(old, _)| is_isolated[old]);
        let mut renamed = vec![0; numbered.len()];
        for (old, region) in numbered {
            renamed[old] = self.regions.len() as u32;
            self.regions.push(region);
        }
        for address in self.addresses.values_mut().filter(|address| address.region != NO_REGION) {
            address.region = renamed[address.region as usize];
        }
    }

    fn add_portals(&mut self, pairs: &[(OffMeshLink, Option<usize>)]) {
        // Halves 2n and 2n + 1 are the two directions of pair n.
        let start = |half: usize| pairs[half / 2].0.ends[half % 2];
        let mut halves = Vec::from_iter(0..pairs.len() * 2);
        halves.sort_by_key(|&half| self.region_of(start(half)));
        let mut places = vec![0; halves.len()];
        halves.iter().enumerate().for_each(|(place, &half)| places[half] = place);

        for (place, &half) in halves.iter().enumerate() {
            let ((OffMeshLink { cost, .. }, link), from, to) = (pairs[half / 2], start(half), start(half ^ 1));
            self.portals.push(Portal { from, to, cost, into: self.region_of(to), reverse: places[half ^ 1], link });
            let region = self.region_of(from);
            let exits = &mut self.regions[region].exits;
            *exits = place - exits.len()..place + 1;
        }
    }
}

/// The middle item of each of `count` equal shares.
fn spread<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> + '_ {
    (0..count).map(move |share| items[(2 * share + 1) * items.len() / (2 * count)])
}
