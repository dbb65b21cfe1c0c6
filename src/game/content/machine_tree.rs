//! The leaves of the machines' behaviour trees: checks and actions. The trees are content, in `assets/trees/`.

use nanoserde::DeRon;

use crate::engine::ai::BehaviourTree;
use crate::engine::content::FromRon;

/// A behaviour tree that controls a machine.
pub type MachineTree = BehaviourTree<MachineAction, MachineCheck>;

/// A condition that a behaviour tree can test. Tree files use these names.
#[derive(Clone, Copy, Debug, DeRon)]
pub enum MachineCheck {
    /// The machine has just recovered from a stagger.
    Staggered,
    /// The machine has less than 45% of its health.
    Hurt,
    /// The machine is a boss in this phase, from 0 to 2.
    Phase(u8),
    /// Only scouts are left in the machine's squad.
    Alone,

    /// The machine has a target: a diver whose position it knows.
    Hunting,
    /// The target is nearer than the machine's `keep_distance`.
    Crowded,
    /// The target, or else the clue, is up on a rock and out of sight.
    Perched,
    /// The machine has a clue: a place to search.
    Suspicious,
    /// The clue has changed since the last `TakeClue`.
    NewClue,
    /// The machine hears a lure.
    Lured,

    /// The machine may attack: no attack at the same range, melee or ranged, has just begun on its target.
    HasTurn,
    /// The machine has reached its attack slot in the ring round its target, or cannot hope to.
    InPlace,
    /// The machine has fired twice since it last looked for a new position.
    Overstayed,
    /// The target is in sight and within the beam's range.
    CanShoot,
    /// After a wind-up, a clear leap will reach the target, or a clue on a perch.
    CanLeap,
    /// A slam would hit the target.
    CanSlam,
    /// The target, or a clue on a perch, is within the mortar's range.
    CanLob,
    /// A school that could hide a diver is within the intake's range.
    CanInhale,
    /// A school that could hide a diver is within the net's range of the target, or else of the clue.
    CanNet,
    /// The machine is inside the school that it hid in, and has not been flushed out.
    Cloaked,
}

impl FromRon for MachineCheck {}

/// An action that a behaviour tree can run. Tree files use these names.
///
/// An action fails if the machine lacks what the action needs: a target, a clue, a weapon or a place.
#[derive(Clone, Copy, Debug, DeRon)]
pub enum MachineAction {
    /// Stands stunned, until interrupted.
    Reel,
    /// Strolls to a random place.
    Patrol,
    /// Turns to one side and the other.
    LookAround,
    /// Accepts the newest clue as the one to search.
    TakeClue,
    /// Walks to the clue.
    Investigate,
    /// Walks to a random place near the clue.
    Prowl,
    /// Drops the clue.
    GiveUp,
    /// Faces the lure and walks to it, for as long as the machine hears it.
    FollowLure,

    /// Walks straight at the target, until interrupted.
    Approach,
    /// Faces the target and closes in to `keep_distance`, until interrupted.
    Confront,
    /// Closes in on a curve, to the machine's attack slot in a ring round the target, until interrupted.
    Encircle,
    /// Walks a few metres sideways, facing the target.
    Sidestep,
    /// Walks away from the target, to a place out of their sight if there is one.
    Retreat,
    /// Walks to the nearest place where rock hides the machine from the target.
    TakeCover,
    /// Waits in cover for a moment. Fails if the target comes into sight.
    Lurk,
    /// Walks back to where the last manoeuvre began, until the target is in sight again.
    Peek,
    /// Walks round to the target's side. Fails while another member of the squad is flanking.
    Flank,
    /// Stands in a nearby gap between rocks, facing the target, until interrupted.
    Block,

    /// Swings the scout's lamp from side to side, until interrupted. Meant to run in parallel with another action.
    Sweep,
    /// Circles the target with the lamp on them, until interrupted.
    Shadow,
    /// Calls out, and then keeps reporting the target to the squad, until interrupted.
    Call,

    /// Winds up for a leap.
    Crouch,
    /// Leaps, and damages the first diver touched.
    Leap,
    /// Winds up for a beam, showing the aiming line. Fails if the target leaves sight before the aim locks.
    Aim,
    /// Fires the beam in the direction that the machine faces.
    Fire,
    /// Winds up for a slam.
    Heave,
    /// Slams the ground.
    Slam,
    /// Winds up for a mortar shot.
    Load,
    /// Lobs a charge at the target's position, or at a clue on a perch.
    Lob,
    /// Lobs a charge at where the target will be if they keep moving.
    LobAhead,
    /// Sucks up the school nearest to the target, until it is too small to hide anyone.
    Inhale,

    /// Swims to a school that is well away from the target, and gathers it into a ball.
    Hide,
    /// Takes the ball along, and holds the machine to its cloak's pace, until interrupted. Meant to run in parallel
    /// with the actions that move it, and after them.
    WearCloak,
    /// Lies stunned in plain view, until interrupted.
    Flounder,
    /// Swims over the school that is nearest to the target.
    Trawl,
    /// Spreads the net over that school.
    Cast,
    /// Carries that school in the net, until interrupted. Meant to run in parallel with another action.
    Hoist,
}

impl FromRon for MachineAction {}
