//! Ways through open water, for bodies that swim. Nothing is prepared: the distance field is the map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec3, Vec3};

use super::survey::Extent;
use crate::engine::geometry::{level, DistanceField};

/// A search steps on a lattice of this many metres, with the swimmer at its middle.
const SPACING: f32 = 1.5;
/// The lattice's points each way: 48 m across and 36 m high.
const SIZE: IVec3 = IVec3::new(33, 25, 33);
/// A search gives up after this many points, and heads for the one that was nearest to the goal.
const MAX_EXPANSIONS: u32 = 600;
/// The estimate of what is left counts this much, which trades a slightly longer way for a far shorter search.
const GREED: f32 = 1.6;
/// Metres of room that a swimmer keeps from rock.
const SPARE_ROOM: f32 = 0.3;
const MAX_CORNERS: usize = 6;
/// A corner counts as reached within this many metres.
const CORNER_REACH: f32 = 0.3;
/// The shortest advance of a sweep, in metres.
const MIN_ADVANCE: f32 = 0.3;
/// Expanding one point takes about this much of the work that [`super::Planner::work`] counts.
const EXPANSION_WORK: u32 = 20;

/// The water as a ball of one size finds it. Points are the ball's middle.
#[derive(Clone, Copy)]
pub struct Water<'a> {
    /// The rock.
    pub field: &'a DistanceField,
    /// The walls and the surface.
    pub extent: Extent,
    /// The ball's.
    pub radius: f32,
}

impl Water<'_> {
    /// The gap between the ball and the nearest rock, wall or surface.
    pub fn room(&self, point: Vec3) -> f32 {
        let bounds = (self.extent.top - point.y).min(self.extent.radius - level(point).length());
        self.field.distance(point).min(bounds) - self.radius
    }

    /// A place near `point` that has room for the ball: out from the rock, or else up.
    pub fn spot_near(&self, mut point: Vec3) -> Vec3 {
        let needed = self.radius + SPARE_ROOM;
        for attempt in 0..24 {
            let inside = level(point).clamp_length_max((self.extent.radius - needed).max(0.0));
            point = inside.with_y(point.y.min(self.extent.top - needed).max(self.extent.bottom));
            let lack = needed - self.field.distance(point);
            if lack < 0.01 {
                break;
            }
            point += if attempt < 4 { self.field.normal(point) * lack } else { Vec3::Y * lack.max(0.5) };
        }
        point
    }

    /// Whether the ball can go straight from one point to another. One that grazes rock at the start may leave it.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let ((heading, length), least) = ((to - from).normalize_and_length(), (self.room(from) - 0.02).min(0.1));
        let mut gone = 0.0;
        while gone < length {
            let room = self.room(from + heading * gone);
            if room < least {
                return false;
            }
            gone += (room * 0.8).max(MIN_ADVANCE);
        }
        true
    }
}

/// The corners between a swimmer and open water. It never allocates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passage {
    /// The next is the last.
    corners: [Vec3; MAX_CORNERS],
    count: usize,
}

impl Passage {
    /// The corners that are still ahead, nearest first.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.corners[..self.count].iter().rev().copied()
    }

    /// Passes the corners that are reached or no longer needed, and gives the next. With none, head for `goal`.
    pub fn follow(&mut self, water: &Water, position: Vec3, goal: Vec3) -> Option<Vec3> {
        while let [ref later @ .., next] = self.corners[..self.count] {
            if next.distance(position) > CORNER_REACH && !water.is_clear(position, *later.last().unwrap_or(&goal)) {
                return Some(next);
            }
            self.count -= 1;
        }
        None
    }

    /// Adds a corner before all the others. If it is full, the furthest makes room.
    fn push(&mut self, corner: Vec3) {
        if self.count == MAX_CORNERS {
            self.corners.rotate_left(1);
            self.count -= 1;
        }
        self.corners[self.count] = corner;
        self.count += 1;
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that wrote this entry.
    search: u32,
    room: f32,
    cost: f32,
    came_from: u16,
    is_expanded: bool,
}

/// Scratch space for searches in three dimensions. Only its first searches allocate.
#[derive(Default)]
pub struct Sounder {
    visits: Vec<Visit>,
    /// The bits of the estimated total, which sort as the positive number does, and the point.
    frontier: BinaryHeap<Reverse<(u32, u16)>>,
    search: u32,
    work: u32,
}

impl Sounder {
    /// A count that grows with the work done, and wraps round. Its unit is that of [`super::Planner::work`].
    pub fn work(&self) -> u32 {
        self.work
    }

    /// A way from `from` to `goal`, or as far towards it as one search gets.
    pub fn plan(&mut self, water: &Water, from: Vec3, goal: Vec3) -> Passage {
        self.work = self.work.wrapping_add(EXPANSION_WORK);
        let mut passage = Passage::default();
        if water.is_clear(from, goal) {
            return passage;
        }
        // Back from the end, keeping each point without which the straight line would meet rock.
        let mut point = self.search(water, from, goal);
        while point != MIDDLE {
            let (corner, before) = (place(from, point), |point: u16| self.visits[usize::from(point)].came_from);
            passage.push(corner);
            point = before(point);
            while point != MIDDLE && water.is_clear(place(from, before(point)), corner) {
                point = before(point);
            }
        }
        passage
    }

    /// Gives a point from which the goal is in sight, or else the nearest to it that was found.
    fn search(&mut self, water: &Water, from: Vec3, goal: Vec3) -> u16 {
        self.search = self.search.wrapping_add(1).max(1);
        if self.search == 1 {
            self.visits = vec![Visit::default(); SIZE.element_product() as usize];
        }
        let start = Visit { search: self.search, room: water.room(from), came_from: MIDDLE, ..Visit::default() };
        self.visits[usize::from(MIDDLE)] = start;
        self.frontier.clear();
        self.frontier.push(Reverse((0, MIDDLE)));
        let (mut best, mut expansions) = ((f32::MAX, MIDDLE), 0);
        while let Some(Reverse((_, point))) = self.frontier.pop().filter(|_| expansions < MAX_EXPANSIONS) {
            if std::mem::replace(&mut self.visits[usize::from(point)].is_expanded, true) {
                continue;
            }
            (expansions, self.work) = (expansions + 1, self.work.wrapping_add(EXPANSION_WORK));
            let here = place(from, point);
            if point != MIDDLE && here.distance(goal) < best.0 {
                best = (here.distance(goal), point);
                let is_at_edge = lattice(point).cmpeq(IVec3::ZERO).any() || lattice(point).cmpeq(SIZE - 1).any();
                if is_at_edge || water.is_clear(here, goal) {
                    break;
                }
            }
            self.expand(water, from, point, goal);
        }
        best.1
    }

    fn expand(&mut self, water: &Water, from: Vec3, point: u16, goal: Vec3) {
        let (here, origin) = (place(from, point), self.visits[usize::from(point)]);
        for step in (0..27).map(|index| IVec3::new(index % 3, index / 3 % 3, index / 9) - 1) {
            let Some(next) = number(lattice(point) + step) else { continue };
            let (there, stride) = (here + step.as_vec3() * SPACING, step.as_vec3().length() * SPACING);
            let visit = &mut self.visits[usize::from(next)];
            if visit.search != self.search {
                *visit = Visit { search: self.search, room: water.room(there), cost: f32::MAX, ..Visit::default() };
            }
            let is_better = !visit.is_expanded && visit.room >= SPARE_ROOM && origin.cost + stride < visit.cost;
            // Where the free balls round both ends meet, there is nothing between to look for.
            if is_better && (origin.room + visit.room > stride || water.is_clear(here, there)) {
                (visit.cost, visit.came_from) = (origin.cost + stride, point);
                self.frontier.push(Reverse(((visit.cost + there.distance(goal) * GREED).to_bits(), next)));
            }
        }
    }
}

/// The number of the lattice's middle point.
const MIDDLE: u16 = (SIZE.x * SIZE.y * SIZE.z / 2) as u16;

fn number(at: IVec3) -> Option<u16> {
    (at.cmpge(IVec3::ZERO) & at.cmplt(SIZE)).all().then(|| ((at.z * SIZE.y + at.y) * SIZE.x + at.x) as u16)
}

fn lattice(point: u16) -> IVec3 {
    let point = i32::from(point);
    IVec3::new(point % SIZE.x, point / SIZE.x % SIZE.y, point / (SIZE.x * SIZE.y))
}

fn place(middle: Vec3, point: u16) -> Vec3 {
    middle + (lattice(point) - SIZE / 2).as_vec3() * SPACING
}
