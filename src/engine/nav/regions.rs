//! A grid cut into square regions. Each connected part of a region is one node, and crossings join the parts.

use std::ops::Range;

use glam::IVec2;

use super::cells::{Bounds, STRAIGHT_COST};
use super::grid::Grid;

/// A wide border gets a crossing for about every so many cells.
const CROSSING_SPACING: usize = 16;
/// The most crossings from one part to another over one border.
const MAX_PER_BORDER: usize = 5;
const NO_PART: u32 = u32::MAX;

/// A two-way connection between open cells that no step joins: a leap, or a seam between decks.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The two cells.
    pub ends: [IVec2; 2],
    /// More than 0, and no less than that of walking the same distance.
    pub cost: u32,
}

/// The cells of a region that can reach each other without leaving it.
#[derive(Debug)]
pub(super) struct Part {
    pub bounds: Bounds,
    pub cell_count: usize,
    /// The crossings that leave it.
    pub exits: Range<usize>,
}

/// One way out of a part and into another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    pub from: IVec2,
    pub to: IVec2,
    pub cost: u32,
    /// The part that it leads into.
    pub into: usize,
    /// The crossing that undoes it.
    pub back: usize,
    /// Which of the links it is, if it is not a plain step.
    pub link: Option<usize>,
}

/// Where a cell belongs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    pub part: u32,
    /// Its number among the cells of that part.
    pub slot: u32,
}

#[derive(Debug)]
pub(super) struct Regions {
    pub side: i32,
    /// Those with exits come first.
    pub parts: Vec<Part>,
    /// In order of the part that they leave.
    pub crossings: Vec<Crossing>,
    bounds: Bounds,
    addresses: Vec<Address>,
}

impl Regions {
    pub fn new(grid: &Grid, links: &[Link], side: i32) -> Self {
        let bounds = grid.bounds();
        let addresses = vec![Address { part: NO_PART, slot: 0 }; bounds.area()];
        let mut regions = Self { side, parts: Vec::new(), crossings: Vec::new(), bounds, addresses };
        regions.find_parts(grid.clone());
        let mut pairs = Vec::from_iter(links.iter().enumerate().map(|(index, &link)| (link, Some(index))));
        for square in regions.squares() {
            for across in [IVec2::X, IVec2::Y] {
                let steps = regions.border_cells(square, across).into_iter();
                pairs.extend(steps.map(|cell| (Link { ends: [cell, cell + across], cost: STRAIGHT_COST }, None)));
            }
        }
        regions.put_hermits_last(&pairs);
        regions.join(&pairs);
        regions
    }

    /// `None` for a cell that is blocked or outside the grid.
    #[inline]
    pub fn address(&self, cell: IVec2) -> Option<Address> {
        self.bounds.contains(cell).then(|| self.addresses[self.bounds.index(cell)]).filter(|at| at.part != NO_PART)
    }

    /// The part of an open cell.
    #[inline]
    pub fn part_of(&self, cell: IVec2) -> usize {
        self.addresses[self.bounds.index(cell)].part as usize
    }

    fn squares(&self) -> impl Iterator<Item = Bounds> {
        let (side, last) = (self.side, self.bounds.max);
        let corners = Bounds { min: IVec2::ZERO, max: last / side }.cells().map(move |region| region * side);
        corners.map(move |min| Bounds { min, max: (min + side - 1).min(last) })
    }

    fn find_parts(&mut self, mut unclaimed: Grid) {
        for square in self.squares() {
            for seed in square.cells() {
                if !unclaimed.is_open_nearby(seed) {
                    continue;
                }
                let (cells, part) = (unclaimed.take_area(seed, square), self.parts.len() as u32);
                for (&cell, slot) in cells.iter().zip(0..) {
                    self.addresses[self.bounds.index(cell)] = Address { part, slot };
                }
                let bounds = cells.iter().fold(Bounds::EMPTY, |bounds, &cell| bounds.union(Bounds::of(cell)));
                self.parts.push(Part { bounds, cell_count: cells.len(), exits: 0..0 });
            }
        }
    }

    /// The cells at which to cross one side of a square: the middle of each opening, or of each stretch of a wide one.
    fn border_cells(&self, square: Bounds, across: IVec2) -> Vec<IVec2> {
        let edge = Bounds { min: square.min + (square.max - square.min) * across, max: square.max };
        let parts = |cell: IVec2| Some((self.address(cell)?.part, self.address(cell + across)?.part));
        let mut open = Vec::from_iter(edge.cells().filter_map(|cell| Some((parts(cell)?, cell))));
        open.sort_by_key(|&(parts, _)| parts);

        let mut chosen = Vec::new();
        for border in open.chunk_by(|a, b| a.0 == b.0) {
            let openings = border.chunk_by(|a, b| (b.1 - a.1).element_sum() == 1);
            let middles = Vec::from_iter(openings.flat_map(|run| spread(run, run.len().div_ceil(CROSSING_SPACING))));
            chosen.extend(spread(&middles, middles.len().min(MAX_PER_BORDER)).map(|(_, cell)| cell));
        }
        chosen
    }

    /// Parts that no crossing touches need no room in tables, and a noisy map has thousands of them.
    fn put_hermits_last(&mut self, pairs: &[(Link, Option<usize>)]) {
        let mut is_hermit = vec![true; self.parts.len()];
        pairs.iter().flat_map(|(link, _)| link.ends).for_each(|end| is_hermit[self.part_of(end)] = false);
        let mut numbered = Vec::from_iter(self.parts.drain(..).enumerate());
        numbered.sort_by_key(|&(old, _)| is_hermit[old]);
        let mut renamed = vec![0; numbered.len()];
        for (old, part) in numbered {
            renamed[old] = self.parts.len() as u32;
            self.parts.push(part);
        }
        for address in self.addresses.iter_mut().filter(|address| address.part != NO_PART) {
            address.part = renamed[address.part as usize];
        }
    }

    fn join(&mut self, pairs: &[(Link, Option<usize>)]) {
        // Halves 2n and 2n + 1 are the two directions of pair n.
        let start = |half: usize| pairs[half / 2].0.ends[half % 2];
        let mut halves = Vec::from_iter(0..pairs.len() * 2);
        halves.sort_by_key(|&half| self.part_of(start(half)));
        let mut places = vec![0; halves.len()];
        halves.iter().enumerate().for_each(|(place, &half)| places[half] = place);

        for (place, &half) in halves.iter().enumerate() {
            let ((Link { cost, .. }, link), from, to) = (pairs[half / 2], start(half), start(half ^ 1));
            self.crossings.push(Crossing { from, to, cost, into: self.part_of(to), back: places[half ^ 1], link });
            let part = self.part_of(from);
            let exits = &mut self.parts[part].exits;
            *exits = place - exits.len()..place + 1;
        }
    }
}

/// The middle item of each of `count` equal shares.
fn spread<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> + '_ {
    (0..count).map(move |share| items[(2 * share + 1) * items.len() / (2 * count)])
}
