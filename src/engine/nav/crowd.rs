//! Bodies that share the ground. All avoid each other; friends may also nudge, while foes are solid.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::neighbours::{Nearest, Neighbours, MAX_NEIGHBOURS};
use super::orca::{best_velocity, Encounter, HalfPlane};

/// Avoidance keeps this many metres between foes, so that they seldom have to be stopped.
const FOE_MARGIN: f32 = 0.06;
/// A nudge from a friend of equal weight is as strong as a body's top speed when they overlap by this share.
const FULL_NUDGE: f32 = 0.5;
/// A foe is heeded before any friend that is less than this many metres nearer, so that no throng hides it.
const FOE_PRECEDENCE: f32 = 1.0;
/// A body makes way for a foe with the right of way who is within this many metres of touching it.
const YIELDING_GAP: f32 = 1.0;
/// Neighbours are first sought within this share of the range.
const THRONG_SHARE: f32 = 0.45;
/// No body is taken to move further than this many metres in a tick.
const MAX_STRIDE: f32 = 0.6;

/// How a body takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It does not give way: it is steered by someone else, in flight, or holding its ground.
    #[default]
    Fixed,
    /// It stands for no reason, so friends nudge it aside and it makes way for a foe who pushes.
    Idle,
    /// It goes somewhere, and avoids everyone.
    Moving,
    /// It has been held up. It shoulders through friends, and claims the right of way from foes.
    Pushing,
}

/// One upright cylinder in a crowd.
#[derive(Clone, Copy, Debug, Default)]
pub struct Member {
    /// Its feet.
    pub position: Vec3,
    /// Along the ground, as `(x, z)` in m/s.
    pub velocity: Vec2,
    /// The velocity that it would choose if it were alone.
    pub wanted: Vec2,
    /// In m/s.
    pub max_speed: f32,
    /// Half its width.
    pub radius: f32,
    /// From its feet to its top.
    pub height: f32,
    /// Those of one faction are friends. Where foes jam, the lower faction has the right of way.
    pub faction: u32,
    /// How it takes part.
    pub role: Role,
}

impl Member {
    #[inline]
    fn shares_height_with(&self, other: &Self) -> bool {
        self.position.y < other.position.y + other.height && other.position.y < self.position.y + self.height
    }

    fn is_under_way(&self) -> bool {
        matches!(self.role, Role::Moving | Role::Pushing)
    }

    /// Its part in keeping the two apart. The heavier gives way less.
    fn share_with(&self, other: &Self) -> f32 {
        let [own, theirs] = [self, other].map(|member| member.radius * member.radius);
        theirs / (own + theirs)
    }
}

/// Everyone's place and wish in one tick. Members are known by their number in the order given.
#[derive(Clone, Debug)]
pub struct Crowd {
    horizon: f32,
    range: f32,
    members: Vec<Member>,
    neighbours: Neighbours,
    widest: f32,
    has_foes: bool,
}

impl Crowd {
    /// Bodies look `horizon` seconds ahead, and heed those who are within `range` metres of touching them.
    pub fn new(horizon: f32, range: f32) -> Self {
        Self { horizon, range, members: Vec::new(), neighbours: Neighbours::default(), widest: 0.0, has_foes: false }
    }

    /// Begins a tick.
    pub fn gather(&mut self, members: impl IntoIterator<Item = Member>) {
        self.members.clear();
        self.members.extend(members);
        self.widest = self.members.iter().map(|member| member.radius).fold(0.0, f32::max);
        self.has_foes = self.members.windows(2).any(|pair| pair[0].faction != pair[1].faction);
        self.neighbours.rebuild(self.members.iter().map(|member| member.position.xz()), self.range);
    }

    /// The velocity that a member should take. Ask for all before any of them moves.
    pub fn avoid(&self, number: usize) -> Vec2 {
        let own = &self.members[number];
        if own.role == Role::Fixed {
            return own.wanted;
        }
        let nearest = self.nearest_to(number);
        let retreat = nearest.numbers().filter(|_| self.has_foes).find_map(|other| self.retreat_from(number, other));
        let (mut planes, mut count, mut nudge) = ([HalfPlane::default(); MAX_NEIGHBOURS], 0, Vec2::ZERO);
        for (other, offset) in nearest.numbers().map(|other| (&self.members[other], self.offset(number, other))) {
            let (is_friend, touching) = (other.faction == own.faction, own.radius + other.radius);
            if is_friend && offset.length_squared() < touching * touching {
                let (towards, distance) = offset.normalize_and_length();
                nudge -= towards * (1.0 - distance / touching) / FULL_NUDGE * 2.0 * own.share_with(other);
            }
            let shoves = own.role != Role::Moving || retreat.is_some() || other.radius < own.radius * 0.5;
            if is_friend && shoves {
                continue;
            }
            let does_its_share = other.is_under_way() && !(is_friend && other.role == Role::Pushing);
            let encounter = Encounter {
                offset,
                own_velocity: own.velocity,
                other_velocity: other.velocity,
                contact: touching + if is_friend { 0.0 } else { FOE_MARGIN },
                share: if does_its_share { own.share_with(other) } else { 1.0 },
            };
            planes[count] = encounter.permitted(self.horizon);
            count += 1;
        }
        let wanted = retreat.unwrap_or(own.wanted + nudge * own.max_speed);
        // One that stands does not dodge: others must go round it.
        let heeded = if own.role == Role::Idle && retreat.is_none() { 0 } else { count };
        best_velocity(&planes[..heeded], wanted, own.max_speed)
    }

    /// Moves a member, unless that would take it into a foe or deeper into one. Says whether it moved.
    ///
    /// Members move one at a time, each against the others' latest places, so foes that start apart never overlap.
    pub fn try_move(&mut self, number: usize, to: Vec3) -> bool {
        let (own, mut is_free) = (self.members[number], true);
        let moved = Member { position: to, ..own };
        self.neighbours.within(to.xz(), own.radius + self.widest + MAX_STRIDE, |other, _| {
            let other = &self.members[other];
            if other.faction != own.faction && moved.shares_height_with(other) {
                let [before, after] = [own.position, to].map(|place| place.xz().distance(other.position.xz()));
                is_free &= after >= (own.radius + other.radius).min(before);
            }
        });
        if is_free {
            self.members[number] = moved;
        }
        is_free
    }

    /// In a throng a small circle already holds all that can be heeded, and spares a look at dozens more.
    fn nearest_to(&self, number: usize) -> Nearest {
        let close = self.nearest_within(number, self.range * THRONG_SHARE);
        if close.is_full() {
            close
        } else {
            self.nearest_within(number, self.range)
        }
    }

    fn nearest_within(&self, number: usize, range: f32) -> Nearest {
        let (own, mut nearest) = (&self.members[number], Nearest::default());
        self.neighbours.within(own.position.xz(), own.radius + self.widest + range, |index, distance_squared| {
            let other = &self.members[index];
            // The gap between them, plus as much as keeps it positive.
            let remoteness = distance_squared.sqrt() + (self.widest - other.radius);
            if index != number && remoteness < own.radius + self.widest + range && own.shares_height_with(other) {
                nearest.offer(index, remoteness + if other.faction == own.faction { FOE_PRECEDENCE } else { 0.0 });
            }
        });
        nearest
    }

    /// From one member to another. Two on the very same spot part by their numbers.
    #[inline]
    fn offset(&self, from: usize, to: usize) -> Vec2 {
        let offset = (self.members[to].position - self.members[from].position).xz();
        if offset.length_squared() > 1e-8 {
            offset
        } else {
            Vec2::new(1e-3, 2e-3) * if from < to { 1.0 } else { -1.0 }
        }
    }

    /// The velocity at which to back out of the way of a foe who pushes, and has the right to.
    ///
    /// Friends can always be pressed together, so the side that yields has room to, and a jam must clear.
    fn retreat_from(&self, number: usize, foe: usize) -> Option<Vec2> {
        let (own, other) = (&self.members[number], &self.members[foe]);
        let has_right_of_way = other.faction < own.faction || own.role == Role::Idle;
        if other.role != Role::Pushing || other.faction == own.faction || !has_right_of_way {
            return None;
        }
        let ((away, distance), ahead) =
            (self.offset(foe, number).normalize_and_length(), other.wanted.normalize_or_zero());
        let is_in_its_way = distance < own.radius + other.radius + YIELDING_GAP && away.dot(ahead) >= 0.0;
        is_in_its_way.then(|| (away + ahead * 0.5).normalize() * own.max_speed)
    }
}
