//! Optimal reciprocal collision avoidance (ORCA), after van den Berg, Guy, Lin and Manocha.
//!
//! Each neighbour rules out a half-plane of velocities, and a small linear program finds the best one that is left. It
//! uses no randomness and no trigonometry: the same input gives the same bits everywhere.

use glam::Vec2;

use super::neighbours::MAX_NEIGHBOURS;

/// Agents that already overlap aim to be apart within this many seconds.
const SEPARATION_SECONDS: f32 = 0.2;
const PARALLEL_EPSILON: f32 = 1e-5;

/// The velocities `v` for which `normal · v ≥ offset`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HalfPlane {
    normal: Vec2,
    offset: f32,
}

/// The velocity obstacle that another agent makes for this one.
pub struct VelocityObstacle {
    /// From this agent to the other. Never zero.
    pub offset: Vec2,
    pub own_velocity: Vec2,
    pub other_velocity: Vec2,
    pub combined_radius: f32,
    /// This agent's share of the avoidance. The other's share makes up 1.
    pub responsibility: f32,
}

impl VelocityObstacle {
    /// The velocities that keep the two apart for `horizon` seconds, if the other agent does its share.
    #[inline]
    pub fn orca_half_plane(&self, horizon: f32) -> HalfPlane {
        let (offset, contact, closing) = (self.offset, self.combined_radius, self.own_velocity - self.other_velocity);
        // The closing velocities that collide in time form a cone with a round tip. This finds the outward normal
        // of its nearest edge, and how far `closing` must move along it to get out.
        let from_tip = closing - offset / horizon;
        let (distance_squared, ahead) = (offset.length_squared(), from_tip.dot(offset));
        let (normal, change) = if distance_squared <= contact * contact {
            let (towards, distance) = offset.normalize_and_length();
            (-towards, (contact - distance) / SEPARATION_SECONDS + closing.dot(towards))
        } else if ahead < 0.0 && ahead * ahead > contact * contact * from_tip.length_squared() {
            let (normal, distance) = from_tip.normalize_and_length();
            (normal, contact / horizon - distance)
        } else {
            let side = if offset.perp_dot(from_tip) > 0.0 { 1.0 } else { -1.0 };
            let tangent = (distance_squared - contact * contact).sqrt();
            let normal = (offset.perp() * tangent * side - offset * contact) / distance_squared;
            (normal, -closing.dot(normal))
        };
        HalfPlane { normal, offset: normal.dot(self.own_velocity) + change * self.responsibility }
    }
}

impl HalfPlane {
    #[inline]
    fn violation(&self, velocity: Vec2) -> f32 {
        self.offset - self.normal.dot(velocity)
    }
}

/// The velocity nearest to `preferred` that all of `planes` permit; if there is none, the one with the least worst
/// violation.
pub fn best_velocity(planes: &[HalfPlane], preferred: Vec2, max_speed: f32) -> Vec2 {
    let (mut velocity, satisfied) = solve_2d(planes, preferred, max_speed);
    let mut worst = 0.0;
    for (index, plane) in planes.iter().enumerate().skip(satisfied) {
        if plane.violation(velocity) <= worst {
            continue;
        }
        // Reduce this plane's violation as far as is possible without violating an earlier plane by more.
        let (mut bisectors, mut count) = ([HalfPlane::default(); MAX_NEIGHBOURS], 0);
        for earlier in &planes[..index] {
            let (normal, length) = (earlier.normal - plane.normal).normalize_and_length();
            if length > PARALLEL_EPSILON {
                bisectors[count] = HalfPlane { normal, offset: (earlier.offset - plane.offset) / length };
                count += 1;
            }
        }
        let (balanced, satisfied) = solve_2d(&bisectors[..count], plane.normal * max_speed * 1e3, max_speed);
        // Only rounding can make the solve fail, since the current velocity satisfies every bisector.
        if satisfied == count {
            velocity = balanced;
        }
        worst = plane.violation(velocity);
    }
    velocity
}

/// An incremental 2D linear program. Returns the best velocity for as many planes as can be satisfied in order, and
/// their number.
fn solve_2d(planes: &[HalfPlane], preferred: Vec2, max_speed: f32) -> (Vec2, usize) {
    let mut velocity = preferred.clamp_length_max(max_speed);
    for (index, plane) in planes.iter().enumerate() {
        if plane.violation(velocity) > 0.0 {
            match solve_1d(plane, &planes[..index], preferred, max_speed) {
                Some(better) => velocity = better,
                None => return (velocity, index),
            }
        }
    }
    (velocity, planes.len())
}

/// A linear program along one plane's edge, where the best velocity lies once that plane has ruled out the previous
/// best.
fn solve_1d(plane: &HalfPlane, earlier: &[HalfPlane], preferred: Vec2, max_speed: f32) -> Option<Vec2> {
    let (foot, along) = (plane.normal * plane.offset, plane.normal.perp());
    let half_chord = Some(max_speed * max_speed - plane.offset * plane.offset).filter(|&square| square >= 0.0)?.sqrt();
    let (mut low, mut high) = (-half_chord, half_chord);
    for other in earlier {
        let (gain, violation) = (other.normal.dot(along), other.violation(foot));
        if gain > PARALLEL_EPSILON {
            low = low.max(violation / gain);
        } else if gain < -PARALLEL_EPSILON {
            high = high.min(violation / gain);
        } else if violation > 0.0 {
            return None;
        }
    }
    (low <= high).then(|| foot + along * preferred.dot(along).clamp(low, high))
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
            let mut choose = |offset, own_velocity, other_velocity, responsibility| {
                let plane =
                    VelocityObstacle { offset, own_velocity, other_velocity, combined_radius: 1.0, responsibility }
                        .orca_half_plane(2.0);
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
            let mut plane = || HalfPlane { normal: point(&mut random, 1.0).normalize(), offset: random.signed() - 0.4 };
            let (planes, preferred) = (Vec::from_iter((0..count).map(|_| plane())), point(&mut random, 3.0));
            let breach = |velocity| planes.iter().map(|plane| plane.violation(velocity)).fold(0.0, f32::max);
            let best = best_velocity(&planes, preferred, 2.0);
            assert!(best.length() < 2.001);
            impossible += u32::from(breach(best) > 0.01);
            for rival in (0..500).map(|_| point(&mut random, 2.0).clamp_length_max(2.0)) {
                assert!(breach(best) <= breach(rival) + 0.01);
                assert!(breach(rival) > 0.0 || best.distance(preferred) <= rival.distance(preferred) + 0.001);
            }
        }
        assert!((50..450).contains(&impossible), "both kinds of case must occur, but {impossible} had no answer");
    }
}
