//! A grid, and all that is worked out beforehand for long journeys across it.

use glam::IVec2;

use super::approaches::Approaches;
use super::cells::{octile, STRAIGHT_COST};
use super::grid::Grid;
use super::regions::{Link, Regions};
use super::signposts::{self, Signpost};

/// A grid is about this many regions wide, unless they would be smaller than `MIN_SIDE` cells.
const REGIONS_ACROSS: i32 = 16;
const MIN_SIDE: i32 = 32;
/// Preparation grows with the square of the crossings, so regions are made larger until there are no more than this.
const MAX_CROSSINGS: usize = 4_000;

/// A grid that is ready for planning. It never changes, so any number of planners can share it.
#[derive(Debug)]
pub struct Atlas {
    pub(super) grid: Grid,
    pub(super) regions: Regions,
    pub(super) approaches: Approaches,
    pub(super) signposts: Vec<Signpost>,
    /// For each part. Two parts are connected if theirs are equal.
    islands: Vec<usize>,
}

impl Atlas {
    /// Prepares on all threads. Every link must end in open cells.
    pub fn new(grid: Grid, links: &[Link]) -> Self {
        let extent = grid.bounds().max + 1;
        let deck_extent = grid.column_of(grid.bounds().max) + 1;
        let mut regions = Regions::new(&grid, links, (deck_extent.max_element() / REGIONS_ACROSS).max(MIN_SIDE));
        while regions.crossings.len() > MAX_CROSSINGS && regions.side < extent.max_element() {
            regions = Regions::new(&grid, links, regions.side * 3 / 2);
        }
        let approaches = Approaches::new(&grid, &regions);
        let signposts = signposts::erect(&grid, &regions, &approaches);
        Self { islands: find_islands(&regions), grid, regions, approaches, signposts }
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether both cells are open and a way joins them. It is exact, and takes two look-ups.
    pub fn can_reach(&self, from: IVec2, to: IVec2) -> bool {
        let island = |cell| self.regions.address(cell).map(|at| self.islands[at.part as usize]);
        island(from).is_some() && island(from) == island(to)
    }

    /// About how many cells long the shortest way is, without a search.
    ///
    /// Between parts it is the length of a real way, and so errs on the long side. Within one part it ignores walls.
    pub fn distance(&self, from: IVec2, to: IVec2) -> Option<f32> {
        let (start, goal) = (self.regions.address(from)?, self.regions.address(to)?);
        let doors = &self.regions.parts[goal.part as usize].exits;
        let through = |exit: usize| {
            let milestone = self.signposts[exit].milestones[goal.part as usize];
            self.approaches.cost(exit, start)
                + self.regions.crossings[exit].cost
                + u32::from(milestone.distance) * STRAIGHT_COST
                + self.approaches.cost(doors.start + usize::from(milestone.door), goal)
        };
        let cost = match self.can_reach(from, to).then_some(start.part == goal.part)? {
            true => octile(to - from),
            false => self.regions.parts[start.part as usize].exits.clone().map(through).min()?,
        };
        Some(cost as f32 / STRAIGHT_COST as f32)
    }
}

fn find_islands(regions: &Regions) -> Vec<usize> {
    let (mut islands, mut frontier) = (vec![usize::MAX; regions.parts.len()], Vec::new());
    for seed in 0..islands.len() {
        frontier.push(seed);
        while let Some(part) = frontier.pop() {
            if islands[part] == usize::MAX {
                islands[part] = seed;
                frontier.extend(regions.parts[part].exits.clone().map(|exit| regions.crossings[exit].into));
            }
        }
    }
    islands
}
