//! Long range and short range together: an itinerary, and jump point search along it one leg at a time.

use glam::IVec2;

use super::atlas::Atlas;
use super::cells::{octile, Bounds, STRAIGHT_COST};
use super::grid::Grid;
use super::itinerary::Itinerary;
use super::jump::JumpSearch;

/// A leg looks this many regions ahead.
const LEG_REGIONS: u32 = 2;
/// Its search may stray this many cells outside the parts that the itinerary names.
const WINDOW_MARGIN: i32 = 6;
/// Reading a signpost takes about as long as scanning this many runs.
const SIGNPOST_WORK: u32 = 4;

/// Scratch space for planning. Keep one and reuse it: only its first plans allocate.
#[derive(Default)]
pub struct Planner {
    pub(super) itinerary: Itinerary,
    jumps: JumpSearch,
    /// The turning points of the way that is being planned.
    pub(super) turns: Vec<IVec2>,
}

/// The stretch of an itinerary that one short-range search covers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub end: IVec2,
    /// It holds a way to `end`.
    pub window: Bounds,
    pub then: After,
}

/// What follows a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum After {
    Arrival,
    /// A leg that begins with this stage.
    Stage(usize),
    /// This stage, which is a link.
    Link(usize),
}

impl Planner {
    /// The turning points of a whole way, both ends included, or `None` if there is none. Each is joined to the next
    /// by a straight or diagonal run, or by a link.
    pub fn whole_path(&mut self, atlas: &Atlas, start: IVec2, goal: IVec2) -> Option<&[IVec2]> {
        self.itinerary.plan(atlas, start, goal)?;
        self.turns.clear();
        self.turns.push(start);
        // Turns before `settled` lie behind a link, and no short cut may pass that.
        let (mut from, mut stage, mut settled) = (start, 0, 0);
        loop {
            let leg = self.leg(atlas, from, stage, goal);
            self.walk(&atlas.grid, from, &leg)?;
            (from, stage) = match leg.then {
                After::Stage(next) => (leg.end, next),
                After::Link(link) => {
                    self.cut_corners(&atlas.grid, settled);
                    settled = self.turns.len();
                    self.turns.push(atlas.regions.crossings[self.itinerary.stages[link].crossing].to);
                    (self.turns[settled], link + 1)
                }
                After::Arrival => break,
            };
        }
        self.cut_corners(&atlas.grid, settled);
        Some(&self.turns)
    }

    /// A count that grows with the work done, and wraps round. A unit is one scan of a run: some tens of nanoseconds.
    pub fn work(&self) -> u32 {
        self.itinerary.work.wrapping_mul(SIGNPOST_WORK).wrapping_add(self.jumps.work)
    }

    /// The leg of the present itinerary that starts at `from`, before stage number `first`.
    pub(super) fn leg(&self, atlas: &Atlas, from: IVec2, first: usize, goal: IVec2) -> Leg {
        let (regions, stages) = (&atlas.regions, &self.itinerary.stages);
        let spent = first.checked_sub(1).map_or(0, |last| stages[last].cost);
        let horizon = spent.saturating_add(LEG_REGIONS * regions.side as u32 * STRAIGHT_COST);
        // It goes on to the goal rather than leave a stub, which would bend the way for nothing.
        let is_last = self.itinerary.cost <= horizon.saturating_add(regions.side as u32 * STRAIGHT_COST);
        let mut window = regions.parts[regions.part_of(from)].bounds;
        let (mut end, mut then) = (goal, After::Arrival);
        for (index, stage) in stages.iter().enumerate().skip(first) {
            let crossing = &regions.crossings[stage.crossing];
            if crossing.link.is_some() {
                (end, then) = (crossing.from, After::Link(index));
                break;
            }
            if !is_last && stages.get(index + 1).map_or(self.itinerary.cost, |next| next.cost) > horizon {
                window = window.union(Bounds::of(crossing.to));
                (end, then) = (crossing.to, After::Stage(index + 1));
                break;
            }
            window = window.union(regions.parts[crossing.into].bounds);
        }
        Leg { end, window: window.grown(WINDOW_MARGIN, atlas.grid.bounds()), then }
    }

    /// Adds the turns of a shortest way along one leg. It fails only if `grid` blocks more than the atlas does.
    pub(super) fn walk(&mut self, grid: &Grid, from: IVec2, leg: &Leg) -> Option<()> {
        match grid.dogleg(from, leg.end) {
            Some(turn) => self.turns.extend([turn, leg.end]),
            None => _ = self.jumps.find(grid, leg.window, from, leg.end, &mut self.turns)?,
        }
        Some(())
    }

    /// Legs meet at crossings, which a shortest way need not touch. This replaces each detour from `first` on by a
    /// dogleg where one is free, and drops the points at which the way does not turn.
    fn cut_corners(&mut self, grid: &Grid, first: usize) {
        let turns = &mut self.turns;
        let mut kept = first + 1;
        for next in first + 1..turns.len() {
            let point = turns[next];
            turns[kept] = point;
            kept += 1;
            for span in [3, 2] {
                let Some(back) = kept.checked_sub(span + 1).filter(|&back| back >= first) else { continue };
                let cost: u32 = turns[back..kept].windows(2).map(|run| octile(run[1] - run[0])).sum();
                let is_detour = cost > octile(point - turns[back]);
                if let Some(turn) = is_detour.then(|| grid.dogleg(turns[back], point)).flatten() {
                    turns[back + 1..back + 3].copy_from_slice(&[turn, point]);
                    kept = back + 3;
                }
            }
            kept = drop_idle_turns(turns, first.max(kept.saturating_sub(4)), kept);
        }
        turns.truncate(kept);
    }
}

/// Removes from `turns[first..end]` the points that repeat or lie along a run, and gives the new end.
fn drop_idle_turns(turns: &mut [IVec2], first: usize, end: usize) -> usize {
    let mut kept = first + 1;
    for next in first + 1..end {
        let (last, point) = (turns[kept - 1], turns[next]);
        if point != last {
            kept -= usize::from(kept > first + 1 && (last - turns[kept - 2]).signum() == (point - last).signum());
            turns[kept] = point;
            kept += 1;
        }
    }
    kept
}
