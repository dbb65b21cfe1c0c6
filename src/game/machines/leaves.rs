//! The words of the machines' behaviour trees. The trees themselves are in `assets/trees/`.

use nanoserde::DeRon;

use crate::engine::ai::Tree;
use crate::engine::content::Record;

/// A tree that steers a machine.
pub type MachineTree = Tree<Action, Check>;

/// What a tree can ask.
#[derive(Clone, Copy, Debug, DeRon)]
pub enum Check {
    /// It has just got over a hard blow.
    Staggered,
    /// Less than 45% of its health is left.
    Hurt,
    /// It is a boss in this phase, from 0 to 2.
    Phase(u8),
    /// Only scouts are left of its squad.
    Alone,

    /// It knows where a diver is.
    Hunting,
    /// That diver is nearer than it likes.
    Crowded,
    /// That diver, or else its clue, is up on a rock and out of its sight.
    Perched,
    /// It has a place to search.
    Suspicious,
    /// That place has changed since the last `TakeClue`.
    NewClue,
    /// It hears a lure.
    Lured,

    /// No attack of its kind, by leap or from afar, has just begun on its quarry.
    HasTurn,
    /// It has reached its post in the ring, or cannot hope to.
    InPlace,
    /// It has fired twice since it last sought a new position.
    Overstayed,
    /// It sees its quarry, within its beam's range.
    CanShoot,
    /// After a crouch, a clear leap will lead to its quarry, or up to a perch that it suspects.
    CanLeap,
    /// A slam would catch its quarry.
    CanSlam,
    /// Its quarry, or a perch that it suspects, is in its mortar's range.
    CanLob,
    /// A school that could hide a diver is in its intake's range.
    CanInhale,
}

impl Record for Check {}

/// What a tree can do. An action fails if it lacks what it needs: a quarry, a clue, a weapon, a place.
#[derive(Clone, Copy, Debug, DeRon)]
pub enum Action {
    /// Stands helpless, until interrupted.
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
    /// Faces the lure that it hears and plods to it, for as long as it hears it.
    FollowLure,

    /// Walks straight at its quarry, until interrupted.
    Approach,
    /// Faces its quarry, and closes in to the distance that it keeps. Until interrupted.
    Confront,
    /// Closes in on a curve, to its post in a ring round its quarry. Until interrupted.
    Encircle,
    /// Walks a few metres to one side of its quarry, facing it.
    Sidestep,
    /// Walks away from its quarry, to a place out of sight if it finds one.
    Retreat,
    /// Walks to the nearest place where rock hides it from its quarry.
    TakeCover,
    /// Waits there for a moment. Fails once it has its quarry in sight.
    Lurk,
    /// Walks back the way that it came, until it sees its quarry again.
    Peek,
    /// Walks round to its quarry's side. Fails while another of its squad does.
    Flank,
    /// Stands in a nearby gap between rocks, facing its quarry, until interrupted.
    Block,

    /// Swings its lamp from side to side, until interrupted. It is for running beside another action.
    Sweep,
    /// Circles its quarry with its lamp on them, until interrupted.
    Shadow,
    /// Calls out, and then keeps its squad told of its quarry, until interrupted.
    Call,

    /// Announces a leap.
    Crouch,
    /// Leaps, and hurts the first diver that it touches.
    Leap,
    /// Shows its sight beam. Fails if it loses sight of its quarry before the aim locks.
    Aim,
    /// Fires along the line that it faces.
    Fire,
    /// Announces a slam.
    Heave,
    /// Slams the ground.
    Slam,
    /// Announces a charge.
    Load,
    /// Lobs a charge at where its quarry stands, or at a perch that it suspects.
    Lob,
    /// Lobs one at where its quarry will be if they keep on.
    LobAhead,
    /// Sucks up the school that is nearest to its quarry, until little is left of it.
    Inhale,
}

impl Record for Action {}
