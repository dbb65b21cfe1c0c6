//! A machine as its tree sees it: the answer to each check, and the way to each action.

use nanoserde::DeRon;

use super::blackboard::{Contact, SquadBoard};
use super::life::{Mind, Phases};
use super::siege::{Range, Sieges};
use super::{Action, Beam, Blackboard, Check, Intent, Leap, Mortar, Scout, Slam, Stance, Swimmer, Walk, Walker};
use crate::engine::ai::{Agent, Status};
use crate::engine::content::Record;
use crate::engine::ecs::{Handle, Tag};
use crate::engine::random::{scramble, unit_from_bits, Random};
use crate::game::body::{Body, Frame};
use crate::game::events::Event;
use crate::game::health::{Health, Staggered};
use crate::game::level::Level;
use crate::game::schools::{Cover, Intake};
use crate::game::Game;

/// Below this share of its health a machine counts as hurt.
const HURT: f32 = 0.45;
/// How many shots from one place give it away.
const SHOTS_FROM_ONE_PLACE: u8 = 2;

/// The `Brain` component: which tree steers a machine.
#[derive(Clone, Debug, DeRon)]
pub struct Brain {
    /// The name of a file in `trees/`.
    pub tree: String,
}

impl Record for Brain {}

/// The components that a machine may have, each of which lets it do something.
pub(super) struct Kit<'a> {
    pub walker: Option<&'a Walker>,
    pub swimmer: Option<&'a Swimmer>,
    pub scout: Option<&'a Scout>,
    pub leap: Option<&'a Leap>,
    pub beam: Option<&'a Beam>,
    pub slam: Option<&'a Slam>,
    pub mortar: Option<&'a Mortar>,
    pub intake: Option<&'a Intake>,
    pub phases: Option<&'a Phases>,
}

type KitParts<'a> = (
    (Option<&'a Walker>, Option<&'a Swimmer>, Option<&'a Scout>, Option<&'a Phases>),
    (Option<&'a Leap>, Option<&'a Beam>, Option<&'a Slam>, Option<&'a Mortar>, Option<&'a Intake>),
);

impl<'a> From<KitParts<'a>> for Kit<'a> {
    fn from(((walker, swimmer, scout, phases), (leap, beam, slam, mortar, intake)): KitParts<'a>) -> Self {
        Self { walker, swimmer, scout, leap, beam, slam, mortar, intake, phases }
    }
}

/// All that a tree may touch. There is no diver in here: only what the blackboards remember of one.
pub(super) struct Machine<'a> {
    pub handle: Handle,
    pub board: &'a mut Blackboard,
    pub squad: &'a mut SquadBoard,
    pub sieges: &'a mut Sieges,
    pub intent: &'a mut Intent,
    pub walk: &'a mut Walk,
    pub body: &'a Body,
    pub frame: &'a Frame,
    pub kit: Kit<'a>,
    /// The share that is left.
    pub health: f32,
    pub phase: u8,
    /// Whether a hard blow holds it now, and whether one did until this turn.
    pub is_staggered: bool,
    pub was_staggered: bool,
    /// Whether an action of this turn is a manoeuvre.
    pub is_manoeuvring: bool,
    /// Its lifelong preference for going left or right, from −1 to 1.
    pub bent: f32,
    pub level: &'a Level,
    pub cover: &'a Cover,
    pub random: &'a mut Random,
    pub events: &'a mut Vec<Event>,
}

/// Gives every machine its turn, which leaves its intent for this tick. One that has just died gets a last turn.
pub fn decide(game: &mut Game) {
    type Parts<'a> = (
        (&'a Brain, &'a mut Mind, &'a mut Blackboard, &'a mut Intent, &'a mut Walk),
        (&'a Body, &'a Frame, Option<&'a Health>, Option<&'a Tag<Staggered>>, KitParts<'a>),
    );
    for &handle in game.sets.machines.members().iter().chain(game.sets.machines.left()) {
        let Some(((brain, mind, board, intent, walk), (body, frame, health, staggered, kit))) =
            game.world.fetch::<Parts>(handle)
        else {
            continue;
        };
        let (Some(tree), id) = (game.content.trees.get(&brain.tree), board.squad) else { continue };
        let Some(squad) = game.squads.board(id) else { continue };
        *intent = Intent::default();
        let kit = Kit::from(kit);
        if kit.scout.is_none() {
            squad.fighter.learn(handle);
        }
        let machine = Machine {
            handle,
            board,
            squad,
            sieges: &mut game.sieges,
            intent,
            walk,
            body,
            frame,
            kit,
            health: health.map_or(0.0, Health::share),
            phase: mind.phase(),
            is_staggered: staggered.is_some(),
            was_staggered: false,
            is_manoeuvring: false,
            bent: unit_from_bits(scramble(handle.id().into())) * 2.0 - 1.0,
            level: &game.level,
            cover: &game.cover,
            random: &mut game.random,
            events: &mut game.events,
        };
        mind.take_turn(tree, machine);
        if health.is_none() {
            game.squads.leave(id);
        }
    }
}

impl Agent for Machine<'_> {
    type Action = Action;
    type Check = Check;

    fn check(&self, check: Check) -> bool {
        let quarry_within =
            |range: f32| self.quarry().is_some_and(|quarry| quarry.footing.distance(self.body.position) < range);
        match check {
            Check::Staggered => self.was_staggered,
            Check::Hurt => self.health < HURT,
            Check::Phase(phase) => self.phase == phase,
            Check::Alone => self.squad.fighter.recall().is_none(),

            Check::Hunting => self.quarry().is_some(),
            Check::Crowded => quarry_within(self.kept_distance()),
            Check::Perched => !self.board.in_sight && self.mark().is_some_and(|mark| self.is_perch(mark)),
            Check::Suspicious => self.board.clue.is_some(),
            Check::NewClue => self.board.clue_is_new,
            Check::Lured => self.board.lure.recall().is_some(),

            Check::HasTurn => self.quarry().is_none_or(|quarry| self.sieges.is_open(quarry.diver, self.range())),
            Check::InPlace => self.is_in_place(),
            Check::Overstayed => self.board.shots_from_here >= SHOTS_FROM_ONE_PLACE,
            Check::CanShoot => {
                self.is_steady() && self.board.in_sight && self.kit.beam.is_some_and(|beam| quarry_within(beam.range))
            }
            Check::CanLeap => self.kit.leap.is_some_and(|leap| self.launch(leap.windup_seconds).is_some()),
            Check::CanSlam => self.can_slam(),
            Check::CanLob => self.can_lob(),
            Check::CanInhale => self.school_to_inhale().is_some(),
        }
    }

    fn act(&mut self, action: Action, elapsed: f32) -> Status {
        let is_first_turn = elapsed == 0.0;
        let status = match action {
            Action::Reel => self.hold(Stance::Hurt, false),
            Action::Patrol => self.patrol(is_first_turn),
            Action::LookAround => self.look_around(elapsed),
            Action::TakeClue => self.take_clue(),
            Action::Investigate => self.investigate(),
            Action::Prowl => self.prowl(is_first_turn),
            Action::GiveUp => self.give_up(),
            Action::FollowLure => self.follow_lure(),

            Action::Approach => self.close_in(0.0),
            Action::Confront => self.close_in(self.kept_distance()),
            Action::Encircle => self.encircle(),
            Action::Sidestep => self.sidestep(is_first_turn),
            Action::Retreat => self.manoeuvre(is_first_turn, Self::refuge),
            Action::TakeCover => self.manoeuvre(is_first_turn, Self::nearest_cover),
            Action::Lurk => self.lurk(elapsed),
            Action::Peek => self.peek(),
            Action::Flank => self.flank(is_first_turn),
            Action::Block => self.block(is_first_turn),

            Action::Sweep => self.sweep(elapsed),
            Action::Shadow => self.shadow(),
            Action::Call => self.call(is_first_turn),

            Action::Crouch => self.crouch(elapsed),
            Action::Leap => self.leap(is_first_turn),
            Action::Aim => self.aim(elapsed),
            Action::Fire => self.fire(elapsed),
            Action::Heave => self.heave(elapsed),
            Action::Slam => self.slam(elapsed),
            Action::Load => self.load(elapsed),
            Action::Lob => self.lob(elapsed, 0.0),
            Action::LobAhead => self.lob(elapsed, 1.0),
            Action::Inhale => self.inhale(elapsed),
        };
        status.unwrap_or(Status::Failure)
    }

    fn interrupted(&mut self, action: Action) {
        match action {
            Action::Leap => self.board.can_bite = false,
            Action::Flank => {
                self.squad.flanker.forget();
                self.walk.stop();
            }
            _ => self.walk.stop(),
        }
    }

    fn random(&mut self) -> &mut Random {
        self.random
    }

    fn log(&mut self, message: &str) {
        log::info!("machine {}: {message}", self.handle.id());
    }
}

/// How an action's turn ended; `None` if it lacks something that it needs.
pub(super) type Outcome = Option<Status>;

impl Machine<'_> {
    pub fn quarry(&self) -> Option<Contact> {
        self.board.quarry()
    }

    pub fn hold(&mut self, stance: Stance, done: bool) -> Outcome {
        self.intent.stance = stance;
        Some(Status::until(done))
    }

    /// How near to its quarry it likes to be, in metres.
    pub fn kept_distance(&self) -> f32 {
        let walking = self.kit.walker.map(|walker| walker.keep_distance);
        self.kit.scout.map(|scout| scout.keep_distance).or(walking).unwrap_or(0.0)
    }

    /// Whether it stands or floats, as it must to attack.
    pub fn is_steady(&self) -> bool {
        self.body.grounded || self.kit.swimmer.is_some()
    }

    pub fn range(&self) -> Range {
        if self.kit.leap.is_some() {
            Range::Close
        } else {
            Range::Far
        }
    }
}
