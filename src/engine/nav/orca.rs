//! Optimal reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha.
//!
//! Each neighbour rules out half of all velocities, and a small linear program finds the best one that is left.
//! There is no chance in it, and no trigonometry: the same input gives the same bits everywhere.

use glam::Vec2;

use super::neighbours::MAX_NEIGHBOURS;

/// Bodies that overlap already aim to be apart within this many seconds.
const PARTING_SECONDS: f32 = 0.2;
const PARALLEL: f32 = 1e-5;

/// The velocities `v` for which `normal · v ≥ least`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HalfPlane {
    normal: Vec2,
    least: f32,
}

/// Two bodies, as one of them sees it.
pub(super) struct Encounter {
    /// To the other. Never zero.
    pub offset: Vec2,
    pub own_velocity: Vec2,
    pub other_velocity: Vec2,
    /// Both radii together.
    pub contact: f32,
    /// How much of the avoiding falls to this one. The other's share makes up 1.
    pub share: f32,
}

impl Encounter {
    /// The velocities that keep them apart for `horizon` seconds, if the other does its share.
    #[inline]
    pub fn permitted(&self, horizon: f32) -> HalfPlane {
        let (offset, contact, closing) = (self.offset, self.contact, self.own_velocity - self.other_velocity);
        // The closing velocities that collide in time form a cone with a round tip. This finds the outward normal
        // of its nearest edge, and how far `closing` must move along it to get out.
        let from_tip = closing - offset / horizon;
        let (distance_squared, ahead) = (offset.length_squared(), from_tip.dot(offset));
        let (normal, change) = if distance_squared <= contact * contact {
            let (towards, distance) = offset.normalize_and_length();
            (-towards, (contact - distance) / PARTING_SECONDS + closing.dot(towards))
        } else if ahead < 0.0 && ahead * ahead > contact * contact * from_tip.length_squared() {
            let (normal, distance) = from_tip.normalize_and_length();
            (normal, contact / horizon - distance)
        } else {
            let side = if offset.perp_dot(from_tip) > 0.0 { 1.0 } else { -1.0 };
            let tangent = (distance_squared - contact * contact).sqrt();
            let normal = (offset.perp() * tangent * side - offset * contact) / distance_squared;
            (normal, -closing.dot(normal))
        };
        HalfPlane { normal, least: normal.dot(self.own_velocity) + change * self.share }
    }
}

impl HalfPlane {
    #[inline]
    fn shortfall(&self, velocity: Vec2) -> f32 {
        self.least - self.normal.dot(velocity)
    }
}

/// The velocity nearest to `wanted` that all of `planes` permit; if there is none, the one that breaks the worst least.
pub(super) fn best_velocity(planes: &[HalfPlane], wanted: Vec2, max_speed: f32) -> Vec2 {
    let (mut velocity, satisfied) = nearest_permitted(planes, wanted, max_speed);
    let mut worst = 0.0;
    for (index, plane) in planes.iter().enumerate().skip(satisfied) {
        if plane.shortfall(velocity) <= worst {
            continue;
        }
        // Go as far into this one as can be done without breaking an earlier one by more.
        let (mut balances, mut count) = ([HalfPlane::default(); MAX_NEIGHBOURS], 0);
        for earlier in &planes[..index] {
            let (normal, length) = (earlier.normal - plane.normal).normalize_and_length();
            if length > PARALLEL {
                balances[count] = HalfPlane { normal, least: (earlier.least - plane.least) / length };
                count += 1;
            }
        }
        let (balanced, satisfied) = nearest_permitted(&balances[..count], plane.normal * max_speed * 1e3, max_speed);
        // Only rounding can make that fail, since the present velocity satisfies every balance.
        if satisfied == count {
            velocity = balanced;
        }
        worst = plane.shortfall(velocity);
    }
    velocity
}

/// Takes the planes one by one. Gives the answer for as many as can be satisfied, and how many that is.
fn nearest_permitted(planes: &[HalfPlane], wanted: Vec2, max_speed: f32) -> (Vec2, usize) {
    let mut velocity = wanted.clamp_length_max(max_speed);
    for (index, plane) in planes.iter().enumerate() {
        if plane.shortfall(velocity) > 0.0 {
            match nearest_on_edge(plane, &planes[..index], wanted, max_speed) {
                Some(better) => velocity = better,
                None => return (velocity, index),
            }
        }
    }
    (velocity, planes.len())
}

/// When a new plane rules the best velocity out, the new best lies on that plane's edge.
fn nearest_on_edge(plane: &HalfPlane, earlier: &[HalfPlane], wanted: Vec2, max_speed: f32) -> Option<Vec2> {
    let (foot, along) = (plane.normal * plane.least, plane.normal.perp());
    let half_chord = Some(max_speed * max_speed - plane.least * plane.least).filter(|&square| square >= 0.0)?.sqrt();
    let (mut low, mut high) = (-half_chord, half_chord);
    for other in earlier {
        let (gain, shortfall) = (other.normal.dot(along), other.shortfall(foot));
        if gain > PARALLEL {
            low = low.max(shortfall / gain);
        } else if gain < -PARALLEL {
            high = high.min(shortfall / gain);
        } else if shortfall > 0.0 {
            return None;
        }
    }
    (low <= high).then(|| foot + along * wanted.dot(along).clamp(low, high))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random::Random;

    fn point(random: &mut Random, size: f32) -> Vec2 {
        Vec2::new(random.signed(), random.signed()) * size
    }

    #[test]
    fn two_who_each_do_their_share_do_not_touch_within_the_horizon() {
        let mut random = Random::new(1);
        for _ in 0..5_000 {
            let offset = point(&mut random, 1.0).normalize() * random.between(1.01, 5.0);
            let ([a, b], share) = ([(); 2].map(|()| point(&mut random, 4.0)), random.unit());
            let mut choose = |offset, own_velocity, other_velocity, share| {
                let plane = Encounter { offset, own_velocity, other_velocity, contact: 1.0, share }.permitted(2.0);
                best_velocity(&[plane], point(&mut random, 4.0), 20.0)
            };
            let closing = choose(offset, a, b, share) - choose(-offset, b, a, 1.0 - share);
            let nearest_time = (offset.dot(closing) / closing.length_squared()).clamp(0.0, 2.0);
            assert!((offset - closing * nearest_time).length() > 0.999, "{offset} {a} {b}");
        }
    }

    #[test]
    fn no_sampled_velocity_beats_the_one_that_is_chosen() {
        let (mut random, mut impossible) = (Random::new(2), 0);
        for _ in 0..500 {
            let count = 1 + random.index(MAX_NEIGHBOURS);
            let mut plane = || HalfPlane { normal: point(&mut random, 1.0).normalize(), least: random.signed() - 0.4 };
            let (planes, wanted) = (Vec::from_iter((0..count).map(|_| plane())), point(&mut random, 3.0));
            let breach = |velocity| planes.iter().map(|plane| plane.shortfall(velocity)).fold(0.0, f32::max);
            let best = best_velocity(&planes, wanted, 2.0);
            assert!(best.length() < 2.001);
            impossible += u32::from(breach(best) > 0.01);
            for rival in (0..500).map(|_| point(&mut random, 2.0).clamp_length_max(2.0)) {
                assert!(breach(best) <= breach(rival) + 0.01);
                assert!(breach(rival) > 0.0 || best.distance(wanted) <= rival.distance(wanted) + 0.001);
            }
        }
        assert!((50..450).contains(&impossible), "both kinds of case must occur, but {impossible} had no answer");
    }
}
