//! The fast step: eight fish at a time, on all threads.
//!
//! Eight fish that are neighbours in the sorted columns are neighbours in the water, so they share one
//! list of candidates. Each lane holds one of the eight and each candidate is shown to all lanes at once,
//! which needs no branch, no scattered load and no sum across lanes.

use std::ops::Range;

use fearless_simd::{dispatch, f32x8, prelude::*, u32x8};

use super::bounds::Bounds;
use super::columns::{lanes_before, load, Columns, COLUMNS};
use super::grid::Grid;
use super::lanes::{instructions, Lanes, WIDTH};
use super::school::School;
use super::senses::{softened_square, Repulsion, Senses};
use super::steering::Steering;
use super::vectors::Vectors;

/// The most fish of one school that a group of eight looks at. Beyond it, the search is no longer exact.
const MAX_CANDIDATES: usize = 512;
/// The most other schools that a fish avoids at one time.
const MAX_OTHER_SCHOOLS: usize = 2;
/// How many fish make one task. Tasks begin at multiples of it, so threads cannot change the result.
const BATCH: usize = 256;
/// How many candidates are sifted at a time.
const CHUNK: usize = 256;

/// A school with its fish as they were when the step began, in the order of its grid.
#[derive(Clone, Debug)]
pub struct Sorted {
    pub school: School,
    pub grid: Grid,
    pub fish: Columns,
    /// Whether none of them has any alarm to pass on, as is so most of the time.
    pub is_calm: bool,
    /// How many seconds it may wait for a step, how many it has waited, and the length of this step if it has one.
    pub patience: f32,
    pub owed: f32,
    pub due: Option<f32>,
}

/// One school's step.
pub struct Task<'a> {
    pub schools: &'a [Sorted],
    pub own: usize,
    pub steering: Steering<'a>,
}

impl Task<'_> {
    /// Writes the school's stepped fish to `next`.
    pub fn run(&self, next: &mut Columns) {
        let fish = 0..next.len();
        self.share(fish, next.numbers.each_mut().map(Vec::as_mut_slice));
    }

    /// Halves the work until it is one batch. `next` begins at the first of `fish`.
    fn share(&self, fish: Range<usize>, mut next: [&mut [f32]; COLUMNS]) {
        if fish.len() > BATCH {
            let half = (fish.len() / 2).next_multiple_of(BATCH);
            let front = next.each_mut().map(|column| column.split_off_mut(..half).expect("a column holds every fish"));
            let middle = fish.start + half;
            rayon::join(|| self.share(fish.start..middle, front), || self.share(middle..fish.end, next));
        } else if !fish.is_empty() {
            dispatch!(instructions().0, simd => self.step_batch(simd, fish, next));
        }
    }

    /// Groups end where rows of cells do and may be short, so steering is a second pass with every lane full.
    #[inline(always)]
    fn step_batch<S: Simd>(&self, simd: S, batch: Range<usize>, mut next: [&mut [f32]; COLUMNS]) {
        let own = &self.schools[self.own];
        let positions = own.fish.named().position;
        let others = self.other_schools(&positions.bounds(simd, batch.clone()));
        let mut candidates = Candidates([0; MAX_CANDIDATES + WIDTH]);
        let mut sensed = Sensed([[0.0; BATCH + WIDTH]; 8]);

        let mut seen = [(f32x8::splat(simd, 0.0), 0); CHUNK];
        let mut first = batch.start;
        while first < batch.end {
            let end = own.grid.group_end(first, positions.at(first)).min(batch.end);
            let (group, bounds) = (positions.load(simd, first), positions.bounds(simd, first..end));
            let mates = candidates.gather(simd, own, &bounds, own.school.manners.sight);
            let mut senses = if own.is_calm {
                sense_mates::<S, false>(group, own, mates, &mut seen)
            } else {
                sense_mates::<S, true>(group, own, mates, &mut seen)
            };
            for (other, wariness) in others.iter().flatten() {
                if other.grid.bounds.is_near(&bounds, wariness.range) {
                    let strangers = other.fish.named().position;
                    for &stranger in candidates.gather(simd, other, &bounds, wariness.range) {
                        senses.add_stranger(wariness, Vectors::all(group.x, strangers.at(stranger as usize)) - group);
                    }
                }
            }
            // The next group overwrites the lanes beyond this one's end.
            sensed.store(first - batch.start, &senses);
            first = end;
        }

        for offset in (0..batch.len()).step_by(WIDTH) {
            let mut fish = own.fish.load(simd, batch.start + offset);
            self.steering.advance(&mut fish, &sensed.load(simd, offset));
            for (column, lanes) in next.iter_mut().zip(&fish.to_row()) {
                lanes.store_slice(&mut column[offset..offset + WIDTH]);
            }
        }
    }

    /// Each school looks at those after it first, so that in a crowd of schools none goes unnoticed by all.
    fn other_schools(&self, bounds: &Bounds) -> [Option<(&Sorted, Repulsion)>; MAX_OTHER_SCHOOLS] {
        let mut near = (self.schools[self.own + 1..].iter().chain(&self.schools[..self.own]))
            .map(|other| (other, self.steering.school.wariness_of(&other.school)))
            .filter(|(other, wariness)| other.fish.len() > 0 && other.grid.bounds.is_near(bounds, wariness.range));
        std::array::from_fn(|_| near.next())
    }
}

/// The loops where most of a step's time goes. The first drops the candidates that none of the group sees. It also
/// cuts in two a chain of arithmetic that is too long for the processor to overlap with the next candidate's.
#[inline(always)]
fn sense_mates<S: Simd, const LISTENS: bool>(
    group: Vectors<f32x8<S>>,
    own: &Sorted,
    mates: &[u32],
    seen: &mut [(f32x8<S>, u32); CHUNK],
) -> Senses<f32x8<S>> {
    let (fish, manners) = (own.fish.named(), own.school.manners);
    let (mut senses, sight_squared) = (Senses::new(group.x), group.x.all(manners.sight * manners.sight));
    for mates in mates.chunks(CHUNK) {
        let mut count = 0;
        for &mate in mates {
            let squared = softened_square(Vectors::all(group.x, fish.position.at(mate as usize)) - group);
            // The remainder changes nothing, and spares a check of the bounds.
            seen[count % CHUNK] = (squared, mate);
            count += usize::from(squared.lanes_below(sight_squared) != 0);
        }
        for &(squared, mate) in &seen[..count] {
            let mate = mate as usize;
            let offset = Vectors::all(group.x, fish.position.at(mate)) - group;
            let weight = senses.add_mate(&manners, offset, squared, fish.velocity.at(mate));
            if LISTENS {
                senses.hear(weight, fish.alarm[mate]);
            }
        }
    }
    senses
}

/// Room for the indices of a group's candidates.
struct Candidates([u32; MAX_CANDIDATES + WIDTH]);

impl Candidates {
    /// The fish of `school` that are within `reach` of a box.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, school: &Sorted, bounds: &Bounds, reach: f32) -> &[u32] {
        let positions = school.fish.named().position;
        let lane_numbers = u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let like = f32x8::splat(simd, 0.0);
        let (low, high) = (Vectors::all(like, bounds.low), Vectors::all(like, bounds.high));
        let runs = school.grid.runs(bounds, reach);
        let crowd: usize = runs.clone().map(|run| run.len()).sum();
        let mut count = 0;
        for mut run in runs {
            if crowd > MAX_CANDIDATES {
                // Every run keeps its middle, so that the sample leans to no side.
                let kept = (run.len() as u64 * MAX_CANDIDATES as u64 / crowd as u64) as usize;
                run.start += (run.len() - kept) / 2;
                run.end = run.start + kept;
            }
            let mut first = run.start;
            while first < run.end {
                let point = positions.load(simd, first);
                let gap = Vectors {
                    x: point.x - point.x.greater(low.x).lesser(high.x),
                    y: point.y - point.y.greater(low.y).lesser(high.y),
                    z: point.z - point.z.greater(low.z).lesser(high.z),
                };
                let near = gap.dot(gap).simd_lt(reach * reach) & lanes_before(simd, first, run.end);
                (lane_numbers.compress(near) + first as u32).store_slice(&mut self.0[count..count + WIDTH]);
                count += near.to_bitmask().count_ones() as usize;
                first += WIDTH;
            }
        }
        &self.0[..count]
    }
}

/// The [`Senses`] of a batch, as columns.
struct Sensed([[f32; BATCH + WIDTH]; 8]);

impl Sensed {
    #[inline(always)]
    fn store<S: Simd>(&mut self, first: usize, &Senses { pull, flow, weight, alarm }: &Senses<f32x8<S>>) {
        for (column, lanes) in self.0.iter_mut().zip(&[pull.x, pull.y, pull.z, flow.x, flow.y, flow.z, weight, alarm]) {
            lanes.store_slice(&mut column[first..first + WIDTH]);
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, first: usize) -> Senses<f32x8<S>> {
        let [pull_x, pull_y, pull_z, flow_x, flow_y, flow_z, weight, alarm] = &self.0;
        Senses {
            pull: Vectors::<&[f32]> { x: pull_x, y: pull_y, z: pull_z }.load(simd, first),
            flow: Vectors::<&[f32]> { x: flow_x, y: flow_y, z: flow_z }.load(simd, first),
            weight: load(simd, weight, first),
            alarm: load(simd, alarm, first),
        }
    }
}
