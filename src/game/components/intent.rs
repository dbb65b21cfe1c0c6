//! The output of a machine's or a shark's AI.

use glam::Vec3;

use super::towing::Tow;

/// The animation state that clients are told for an entity. Walking is not a stance, since it shows in the motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    /// Standing or walking.
    #[default]
    Ready,
    /// Telegraphing an attack, and still turning to follow the target.
    WindingUp,
    /// About to attack, with the aim locked.
    Locked,
    /// Leaping, firing, swinging or biting.
    Attacking,
    /// Sucking a school into an intake, or hoisting one in a net.
    Sucking,
    /// Staggered by a hard hit.
    Hurt,
    /// A wreck or a corpse.
    Dead,
}

/// The output of a machine's or shark's AI for one tick, which the movement and attack systems carry out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// Where to walk or swim to.
    pub goal: Option<Vec3>,
    /// How fast to move, as a fraction of top speed.
    pub speed_fraction: f32,
    /// The point to face. With `None`, the body faces the way that it moves.
    pub look_at: Option<Vec3>,
    pub stance: Stance,
    /// A velocity to take at once, for a leap or a lunge.
    pub launch_velocity: Option<Vec3>,
    pub world_action: Option<WorldAction>,
    pub tow: Option<Tow>,
}

/// Something that a machine does to the world in one tick, other than moving.
#[derive(Clone, Copy, Debug)]
pub enum WorldAction {
    Fire,
    Slam {
        at: Vec3,
    },
    Lob {
        at: Vec3,
    },
    /// Sucks at the school with this id.
    Suck {
        school: u32,
    },
    /// Scatters the fish around the machine, and shows it through any that stay.
    Thrash,
    /// Reveals the place `at` to machines within `range` metres.
    Call {
        at: Vec3,
        range: f32,
    },
}
