//! A bot's reflexes: dodging telegraphed attacks.

use glam::Vec3;

use super::skill::SkillParams;
use super::view::BotView;
use crate::engine::geometry::{direction, horizontal};
use crate::engine::random::Random;
use crate::game::components::{Beam, Charge, Frame, Leap, Mood, Slam, Stance};
use crate::game::messages::EntityState;
use crate::game::TICK_SECONDS;

/// A bot keeps this many metres clear of the edge of a blast.
const BLAST_MARGIN: f32 = 1.0;
/// A beam or a leap threatens a bot if its line passes within this many metres. That allows for a beam leading its
/// target.
const LINE_WIDTH: f32 = 3.0;
/// A machine's leap or a shark's lunge from further than this many metres is no threat.
const LEAP_REACH: f32 = 10.0;
/// A leaper of more than this radius, in metres, is too wide to step aside from without a boost.
const WIDE_LEAPER: f32 = 1.0;

/// A move that escapes an attack.
#[derive(Clone, Copy)]
pub struct Dodge {
    pub heading: Vec3,
    /// Whether to boost, because running would be too slow.
    pub boosts: bool,
}

#[derive(Default)]
pub struct DodgeReflex {
    /// The id of the entity whose attack the bot is reacting to.
    threat_id: Option<u32>,
    /// Seconds for which some attack has threatened the bot without a break.
    warned_seconds: f32,
    /// The dodge to make once the reaction time is over; `None` if the bot missed the warning, as a person may.
    dodge: Option<Dodge>,
    /// Whether each blueprint, by id, is a charge: the only thing that threatens with no wind-up.
    is_charge: Vec<bool>,
}

impl DodgeReflex {
    pub fn react(&mut self, view: &BotView, params: &SkillParams, random: &mut Random) -> Option<Dodge> {
        if self.is_charge.is_empty() {
            self.is_charge.extend(view.content.blueprints.iter().map(|blueprint| blueprint.get::<Charge>().is_some()));
        }
        let may_threaten = |entity: &&EntityState| match entity.stance {
            Stance::Ready => self.is_charge.get(usize::from(entity.blueprint)) == Some(&true),
            stance => stance != Stance::Dead,
        };
        let dangers = view
            .snapshot
            .entities
            .iter()
            .filter(may_threaten)
            .filter_map(|entity| Some((entity.id, escape(view, entity)?)));
        // Finish with one threat before turning to the next.
        let danger = dangers.min_by_key(|&(id, _)| Some(id) != self.threat_id);
        self.warned_seconds = if danger.is_some() { self.warned_seconds + TICK_SECONDS } else { 0.0 };
        if danger.map(|(id, _)| id) != self.threat_id {
            self.threat_id = danger.map(|(id, _)| id);
            let noticed = danger.filter(|_| random.chance(params.dodge_chance));
            self.dodge = noticed.map(|(_, dodge)| Dodge { heading: open_heading(view, dodge.heading), ..dodge });
        }
        self.dodge.filter(|_| self.warned_seconds >= params.reaction_seconds)
    }
}

/// The dodge that escapes `entity`'s attack in open water, or `None` if it is not threatening the bot.
fn escape(view: &BotView, entity: &EntityState) -> Option<Dodge> {
    let (body, blueprint) = (view.own.body, view.content.blueprints.get(entity.blueprint)?);
    let offset = horizontal(body.position - entity.position);
    let run_from = |middle: Vec3, radius: f32| {
        let heading = || {
            let away = horizontal(body.position - middle).try_normalize();
            away.unwrap_or_else(|| direction(body.yaw, 0.0).cross(Vec3::Y))
        };
        let depth = radius - body.position.distance(middle);
        (depth > -BLAST_MARGIN).then(|| Dodge { heading: heading(), boosts: depth > 2.8 })
    };
    let step_aside = |boosts: bool| {
        let ahead = direction(entity.yaw, 0.0);
        let (aside, is_ahead) = (ahead.cross(Vec3::Y), offset.dot(ahead) > 0.0);
        // Move away from the line. For a beam that leads the bot, that means turning back.
        let heading = aside * offset.dot(aside).signum();
        (is_ahead && offset.dot(aside).abs() < LINE_WIDTH).then_some(Dodge { heading, boosts })
    };
    match entity.stance {
        Stance::Ready => run_from(entity.position, blueprint.get::<Charge>()?.radius),
        Stance::Locked => blueprint.get::<Beam>().and_then(|_| step_aside(true)),
        Stance::WindingUp | Stance::Attacking => match blueprint.get::<Slam>() {
            Some(slam) => run_from(entity.position + direction(entity.yaw, 0.0) * slam.ahead, slam.radius),
            None if offset.length() > LEAP_REACH || entity.mood != Mood::Hunting => None,
            None => (entity.neutral || blueprint.get::<Leap>().is_some())
                .then(|| step_aside(blueprint.get::<Frame>().is_some_and(|frame| frame.radius > WIDE_LEAPER)))?,
        },
        Stance::Sucking | Stance::Hurt | Stance::Dead => None,
    }
}

/// `heading`, or else the nearest right-angle turn from it that does not lead into rock.
fn open_heading(view: &BotView, heading: Vec3) -> Vec3 {
    let (position, grid) = (view.own.body.position, view.level.nav_grid(&view.content.diver.frame));
    let is_open = |way: &Vec3| grid.is_walk_open(position, position + *way * 2.0);
    let aside = heading.cross(Vec3::Y);
    [heading, aside, -aside, -heading].into_iter().find(is_open).unwrap_or(heading)
}
