//! Foes are solid to a diver.
//!
//! A client cannot know where the server has a foe, so a step that looked for foes itself could not be predicted.
//! Instead the sender looks, among the foes that its screen shows, and writes into the command which ways are
//! barred. Both ends then step with the same numbers. The server only checks that no command walks through a foe.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{rivals, step, Command, DiverRules, Suit};
use crate::engine::ecs::Handle;
use crate::engine::geometry::{direction, level, yaw_of};
use crate::game::body::{Body, Frame};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::snapshot::{OwnDiver, Snapshot};
use crate::game::weapons::History;
use crate::game::Game;

/// A foe is no obstacle from further than this many metres, which is more than a diver covers in a tick.
const NOTICED_GAP: f32 = 0.7;
/// A boost slips past any foe that is no wider than this radius.
const SLIGHT: f32 = 0.8;
/// A diver with rock this many metres behind them is cornered, and their boost slips past anything.
const CORNERED: f32 = 1.0;
/// So is one with a second foe this many metres behind them.
const HEMMED_IN: f32 = 3.0;

/// Up to two level directions in which a diver cannot move: 255ths of a turn from 1 up, or 0 for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Barred(pub [u8; 2]);

impl Barred {
    /// What is left of a velocity that slides along both.
    pub(super) fn slide(self, velocity: Vec3) -> Vec3 {
        if self == Self::default() {
            return velocity;
        }
        let [a, b] = self.0.map(|code| direction(f32::from(code) / 255.0 * TAU, 0.0) * f32::from(code != 0));
        let along = |wall: Vec3| velocity - wall * velocity.dot(wall).max(0.0);
        let is_free = |slid: &Vec3| slid.dot(a).max(slid.dot(b)) < 1e-3;
        [along(a), along(b)].into_iter().find(is_free).unwrap_or(Vec3::Y * velocity.y)
    }

    fn code(towards: Vec3) -> u8 {
        (((yaw_of(towards) / TAU * 255.0).round() as i32 - 1).rem_euclid(255) + 1) as u8
    }
}

/// How closely a command is held to the foes around it.
struct Strictness {
    /// Foes are solid between these shares of the distance at which bodies touch. One that has landed on a diver
    /// is deeper in than the first, and so cannot hold them.
    shell: (f32, f32),
    /// Bodies must overlap in height by this many metres.
    overlap: f32,
    /// A diver may close on a foe by this share of their stride.
    slack: f32,
    checks_boosts: bool,
}

/// For those who write their own commands. The slack covers the rounding of a direction.
const EXACT: Strictness = Strictness { shell: (0.4, 1.0), overlap: 0.0, slack: 0.03, checks_boosts: true };
/// For the server's check. It lies so far inside the other that rounding and interpolation do not trip it.
const LENIENT: Strictness = Strictness { shell: (0.5, 0.75), overlap: 0.3, slack: 0.25, checks_boosts: false };

/// A foe's feet and size.
type Obstacle = (Vec3, Frame);

impl Snapshot {
    /// The feet and size of each body that a diver cannot walk through: machines and rivals.
    pub fn obstacles<'a>(
        &'a self,
        diver: u32,
        content: &'a Content,
    ) -> impl Iterator<Item = (Vec3, Frame)> + Clone + 'a {
        let foes = self.figures.iter().filter(move |figure| self.is_foe(figure, Some(diver)));
        foes.filter(|figure| !figure.neutral && figure.as_crate(content).is_none())
            .filter_map(|figure| Some((figure.position, *content.component_of(figure.blueprint)?)))
    }
}

impl Command {
    /// The same, kept out of the foes that `shown` has around the sender's diver, who moves by `rules`.
    pub fn among(self, shown: &Snapshot, own: &OwnDiver, rules: &DiverRules, content: &Content, level: &Level) -> Self {
        let foes = shown.obstacles(own.id, content);
        Self { barred: Barred::default(), ..self }.barred_by(foes, &EXACT, (own.body, own.suit), rules, level)
    }

    /// Tries the step, bars the way to the first foe that it runs into, and tries again.
    fn barred_by(
        mut self,
        foes: impl Iterator<Item = Obstacle> + Clone,
        strictness: &Strictness,
        (body, suit): (Body, Suit),
        rules: &DiverRules,
        surroundings: &Level,
    ) -> Self {
        let own = &rules.frame;
        let gap = |from: Vec3, feet: Vec3| level(feet - from).length();
        let near =
            foes.clone().filter(|(feet, frame)| gap(body.position, *feet) < own.radius + frame.radius + NOTICED_GAP);
        if near.clone().next().is_none() {
            return self;
        }
        for slot in self.barred.0.iter().take_while(|&&code| code != 0).count()..=2 {
            let (mut moved, mut suit) = (body, suit);
            step(&mut moved, &mut suit, &self, rules, surroundings);
            let stride = gap(body.position, moved.position);
            let is_in_the_way = |&(feet, frame): &Obstacle| {
                let touching = own.radius + frame.radius;
                let [before, after] = [body.position, moved.position].map(|place| gap(place, feet));
                let overlap = (feet.y + frame.height - moved.position.y).min(moved.position.y + own.height - feet.y);
                let is_behind = |(other, _): Obstacle| level(other - body.position).dot(feet - body.position) < 0.0;
                let slips = || {
                    !strictness.checks_boosts
                        || foes
                            .clone()
                            .filter(|&(other, frame)| gap(body.position, other) < frame.radius + HEMMED_IN)
                            .any(is_behind)
                        || boost_slips_past((feet, frame), &body, own, surroundings)
                };
                overlap > strictness.overlap
                    && before > touching * strictness.shell.0
                    && after < (touching * strictness.shell.1).min(before - stride * strictness.slack)
                    && !(suit.boosting > 0.0 && slips())
            };
            let Some((feet, _)) = near.clone().find(is_in_the_way) else { break };
            // A third foe has no slot, but barring the slide itself stops the diver.
            let towards = if slot < 2 { feet } else { moved.position } - body.position;
            self.barred.0[slot.min(1)] = Barred::code(towards);
        }
        self
    }
}

/// A boost is the way out of any trap, but no way through a wide foe in the open.
fn boost_slips_past((feet, frame): Obstacle, body: &Body, own: &Frame, surroundings: &Level) -> bool {
    let (away, distance) = level(body.position - feet).normalize_and_length();
    let is_cornered = surroundings.solids.distance(body.chest(own) + away * CORNERED) < own.radius;
    frame.radius <= SLIGHT || is_cornered || distance < frame.radius + own.radius / 2.0
}

/// The command as the server obeys it, judged against where foes stood at the moment that its sender saw.
///
/// The server's own bots predict nothing, so it finds their contacts for them.
pub(super) fn enforce(game: &Game, diver: Handle, command: Command, is_bot: bool) -> Option<Command> {
    let (world, own) = (&game.world, (game.world.copied::<Body>(diver)?, game.world.copied::<Suit>(diver)?));
    let ticks_back = History::ticks_back(game.tick, command.seen_tick());
    let foes = game.sets.machines.members().iter().chain(rivals(game, diver, command.seen_tick() as u32));
    let foes = foes.filter_map(|&foe| {
        // A body in flight changes course too sharply for a client to have drawn it where it was.
        world
            .copied::<Body>(foe)
            .filter(|body| (is_bot || body.grounded) && body.position.distance(own.0.position) < 12.0)?;
        Some((world.get::<History>(foe)?.rewound(ticks_back).0, world.copied::<Frame>(foe)?))
    });
    Some(command.barred_by(foes, if is_bot { &EXACT } else { &LENIENT }, own, &*game.outfit(diver)?, &game.level))
}
