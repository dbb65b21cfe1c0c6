//! 3D pathfinding for bodies that swim: weighted A* on a lattice. Nothing is precomputed: the distance field is the
//! map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec3, Vec3};

use super::walkable::surface::NavBounds;
use crate::engine::geometry::{horizontal, DistanceField};

/// The spacing of the search's lattice in metres. The swimmer is at the lattice's centre.
const SPACING: f32 = 1.5;
/// The lattice's points along each axis: 48 m across and 36 m high.
const LATTICE_SIZE: IVec3 = IVec3::new(33, 25, 33);
/// A search gives up after this many points, and heads for the one that was nearest to the goal.
const MAX_EXPANSIONS: u32 = 600;
/// The weight of A*'s heuristic, which trades a slightly longer path for a far shorter search.
const HEURISTIC_WEIGHT: f32 = 1.6;
/// The gap in metres that a swimmer keeps from rock.
const MIN_CLEARANCE: f32 = 0.3;
const MAX_CORNERS: usize = 6;
/// A corner counts as reached within this many metres.
const CORNER_REACH: f32 = 0.3;
/// The shortest advance of a sweep, in metres.
const MIN_ADVANCE: f32 = 0.3;
/// Expanding one point takes about this much of the work that [`super::HpaPlanner::work`] counts.
const EXPANSION_WORK: u32 = 20;

/// The free space for a swimmer, which is a sphere. Points are the sphere's centre.
#[derive(Clone, Copy)]
pub struct SwimSpace<'a> {
    pub field: &'a DistanceField,
    /// The walls and the water's surface.
    pub bounds: NavBounds,
    /// The swimmer's radius, in metres.
    pub radius: f32,
}

impl SwimSpace<'_> {
    /// The gap between the swimmer and the nearest rock, wall or surface.
    pub fn clearance(&self, point: Vec3) -> f32 {
        let bounds = (self.bounds.top - point.y).min(self.bounds.radius - horizontal(point).length());
        self.field.distance(point).min(bounds) - self.radius
    }

    /// A place near `point` where the swimmer fits: out from the rock, or else up.
    pub fn nearest_free_point(&self, mut point: Vec3) -> Vec3 {
        let needed = self.radius + MIN_CLEARANCE;
        for attempt in 0..24 {
            let inside = horizontal(point).clamp_length_max((self.bounds.radius - needed).max(0.0));
            point = inside.with_y(point.y.min(self.bounds.top - needed).max(self.bounds.bottom));
            let shortfall = needed - self.field.distance(point);
            if shortfall < 0.01 {
                break;
            }
            point += if attempt < 4 { self.field.normal(point) * shortfall } else { Vec3::Y * shortfall.max(0.5) };
        }
        point
    }

    /// A sphere sweep: whether the swimmer can go straight from one point to another. One that grazes rock at the start
    /// may leave it.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let ((heading, length), min_clearance) =
            ((to - from).normalize_and_length(), (self.clearance(from) - 0.02).min(0.1));
        let mut travelled = 0.0;
        while travelled < length {
            let clearance = self.clearance(from + heading * travelled);
            if clearance < min_clearance {
                return false;
            }
            travelled += (clearance * 0.8).max(MIN_ADVANCE);
        }
        true
    }
}

/// The corners that a swimmer must pass before it can head straight for its goal. It never allocates.
#[derive(Clone, Copy, Debug, Default)]
pub struct SwimPath {
    /// In reverse order: the next corner is the last.
    corners: [Vec3; MAX_CORNERS],
    count: usize,
}

impl SwimPath {
    /// The corners that are still ahead, nearest first.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.corners[..self.count].iter().rev().copied()
    }

    /// Drops the corners that are reached or no longer needed, and returns the next. With none, head for `goal`.
    pub fn follow(&mut self, space: &SwimSpace, position: Vec3, goal: Vec3) -> Option<Vec3> {
        while let [ref later @ .., next] = self.corners[..self.count] {
            if next.distance(position) > CORNER_REACH && !space.is_clear(position, *later.last().unwrap_or(&goal)) {
                return Some(next);
            }
            self.count -= 1;
        }
        None
    }

    /// Adds a corner before all the others. If the path is full, the furthest corner is dropped.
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
struct LatticeNode {
    /// The search that wrote this entry, which saves clearing every entry for each search.
    generation: u32,
    clearance: f32,
    cost: f32,
    came_from: u16,
    is_expanded: bool,
}

/// Scratch space for searches in three dimensions. Only its first searches allocate.
#[derive(Default)]
pub struct SwimPlanner {
    nodes: Vec<LatticeNode>,
    /// Each entry is the bits of the estimated total cost, which sort as the positive number does, and the point's
    /// index.
    open_list: BinaryHeap<Reverse<(u32, u16)>>,
    generation: u32,
    work: u32,
}

impl SwimPlanner {
    /// A deterministic count of the work done, which wraps round. Its unit is that of [`super::HpaPlanner::work`].
    pub fn work(&self) -> u32 {
        self.work
    }

    /// A path from `from` to `goal`, or as far towards it as one search gets.
    pub fn plan(&mut self, space: &SwimSpace, from: Vec3, goal: Vec3) -> SwimPath {
        self.work = self.work.wrapping_add(EXPANSION_WORK);
        let mut path = SwimPath::default();
        if space.is_clear(from, goal) {
            return path;
        }
        // String pulling: go back from the end, keeping each point without which the straight line would meet rock.
        let mut point = self.search(space, from, goal);
        while point != CENTRE_INDEX {
            let (corner, before) = (world_position(from, point), |point: u16| self.nodes[usize::from(point)].came_from);
            path.push(corner);
            point = before(point);
            while point != CENTRE_INDEX && space.is_clear(world_position(from, before(point)), corner) {
                point = before(point);
            }
        }
        path
    }

    /// Returns a point from which the goal can be reached directly, or else the nearest to the goal that was found.
    fn search(&mut self, space: &SwimSpace, from: Vec3, goal: Vec3) -> u16 {
        self.generation = self.generation.wrapping_add(1).max(1);
        if self.generation == 1 {
            self.nodes = vec![LatticeNode::default(); LATTICE_SIZE.element_product() as usize];
        }
        let start = LatticeNode {
            generation: self.generation,
            clearance: space.clearance(from),
            came_from: CENTRE_INDEX,
            ..LatticeNode::default()
        };
        self.nodes[usize::from(CENTRE_INDEX)] = start;
        self.open_list.clear();
        self.open_list.push(Reverse((0, CENTRE_INDEX)));
        let (mut best, mut expansions) = ((f32::MAX, CENTRE_INDEX), 0);
        while let Some(Reverse((_, point))) = self.open_list.pop().filter(|_| expansions < MAX_EXPANSIONS) {
            if std::mem::replace(&mut self.nodes[usize::from(point)].is_expanded, true) {
                continue;
            }
            (expansions, self.work) = (expansions + 1, self.work.wrapping_add(EXPANSION_WORK));
            let here = world_position(from, point);
            if point != CENTRE_INDEX && here.distance(goal) < best.0 {
                best = (here.distance(goal), point);
                let is_at_edge = lattice_coordinates(point).cmpeq(IVec3::ZERO).any()
                    || lattice_coordinates(point).cmpeq(LATTICE_SIZE - 1).any();
                if is_at_edge || space.is_clear(here, goal) {
                    break;
                }
            }
            self.expand(space, from, point, goal);
        }
        best.1
    }

    fn expand(&mut self, space: &SwimSpace, from: Vec3, point: u16, goal: Vec3) {
        let (here, origin) = (world_position(from, point), self.nodes[usize::from(point)]);
        for step in (0..27).map(|index| IVec3::new(index % 3, index / 3 % 3, index / 9) - 1) {
            let Some(next) = lattice_index(lattice_coordinates(point) + step) else { continue };
            let (there, stride) = (here + step.as_vec3() * SPACING, step.as_vec3().length() * SPACING);
            let node = &mut self.nodes[usize::from(next)];
            if node.generation != self.generation {
                *node = LatticeNode {
                    generation: self.generation,
                    clearance: space.clearance(there),
                    cost: f32::MAX,
                    ..LatticeNode::default()
                };
            }
            let is_better = !node.is_expanded && node.clearance >= MIN_CLEARANCE && origin.cost + stride < node.cost;
            // Where the free spheres round both ends overlap, no sweep is needed.
            if is_better && (origin.clearance + node.clearance > stride || space.is_clear(here, there)) {
                (node.cost, node.came_from) = (origin.cost + stride, point);
                self.open_list.push(Reverse(((node.cost + there.distance(goal) * HEURISTIC_WEIGHT).to_bits(), next)));
            }
        }
    }
}

/// The index of the lattice's centre.
const CENTRE_INDEX: u16 = (LATTICE_SIZE.x * LATTICE_SIZE.y * LATTICE_SIZE.z / 2) as u16;

fn lattice_index(at: IVec3) -> Option<u16> {
    (at.cmpge(IVec3::ZERO) & at.cmplt(LATTICE_SIZE))
        .all()
        .then(|| ((at.z * LATTICE_SIZE.y + at.y) * LATTICE_SIZE.x + at.x) as u16)
}

fn lattice_coordinates(point: u16) -> IVec3 {
    let point = i32::from(point);
    IVec3::new(
        point % LATTICE_SIZE.x,
        point / LATTICE_SIZE.x % LATTICE_SIZE.y,
        point / (LATTICE_SIZE.x * LATTICE_SIZE.y),
    )
}

fn world_position(centre: Vec3, point: u16) -> Vec3 {
    centre + (lattice_coordinates(point) - LATTICE_SIZE / 2).as_vec3() * SPACING
}
