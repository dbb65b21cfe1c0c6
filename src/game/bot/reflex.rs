//! A bot's reflexes: getting out of the way of an attack that has been announced.

use glam::Vec3;

use super::skill::Traits;
use super::Knowledge;
use crate::engine::geometry::{direction, level};
use crate::engine::random::Random;
use crate::game::machines::{Beam, Charge, Leap, Mood, Slam, Stance};
use crate::game::snapshot::Figure;
use crate::game::TICK_SECONDS;

/// It keeps this many metres clear of the edge of a blast.
const MARGIN: f32 = 1.0;
/// A beam or a leap is meant for it if it points within this many metres. That allows for a beam's lead.
const LINE_WIDTH: f32 = 3.0;
/// A crouch or a gape further off than this many metres is no threat.
const LEAP_REACH: f32 = 10.0;

/// The way out of a danger.
#[derive(Clone, Copy)]
pub struct Dodge {
    pub heading: Vec3,
    /// Whether running is too slow.
    pub boosts: bool,
}

#[derive(Default)]
pub struct Reflex {
    /// The id of the figure that it has been warned of.
    warning: Option<u32>,
    /// Seconds since the first of an unbroken run of warnings.
    warned_seconds: f32,
    /// What it does about this one, once its reaction time is over. It misses some, as a person does.
    answer: Option<Dodge>,
}

impl Reflex {
    pub fn react(&mut self, knowledge: &Knowledge, traits: &Traits, random: &mut Random) -> Option<Dodge> {
        let dangers =
            knowledge.snapshot.figures.iter().filter_map(|figure| Some((figure.id, escape(knowledge, figure)?)));
        // It deals with one danger to its end before the next.
        let danger = dangers.min_by_key(|&(id, _)| Some(id) != self.warning);
        self.warned_seconds = if danger.is_some() { self.warned_seconds + TICK_SECONDS } else { 0.0 };
        if danger.map(|(id, _)| id) != self.warning {
            self.warning = danger.map(|(id, _)| id);
            self.answer = danger.map(|(_, dodge)| dodge).filter(|_| random.chance(traits.vigilance));
        }
        self.answer.filter(|_| self.warned_seconds >= traits.reaction_seconds)
    }
}

/// How to escape what a figure is about to do to it, if anything.
fn escape(knowledge: &Knowledge, figure: &Figure) -> Option<Dodge> {
    let (body, blueprint) = (knowledge.own.body, knowledge.content.blueprints.get(figure.blueprint)?);
    let offset = level(body.position - figure.position);
    let run_from = |middle: Vec3, radius: f32| {
        let heading = level(body.position - middle).try_normalize().unwrap_or(direction(body.yaw, 0.0).cross(Vec3::Y));
        let depth = radius - body.position.distance(middle);
        (depth > -MARGIN).then(|| Dodge { heading: open_way(knowledge, heading), boosts: depth > 2.8 })
    };
    let step_aside = |boosts: bool| {
        let ahead = direction(figure.yaw, 0.0);
        let (aside, is_ahead) = (ahead.cross(Vec3::Y), offset.dot(ahead) > 0.0);
        // Away from the line, which for a beam that leads it means turning back.
        let heading = open_way(knowledge, aside * offset.dot(aside).signum());
        (is_ahead && offset.dot(aside).abs() < LINE_WIDTH).then_some(Dodge { heading, boosts })
    };
    match figure.stance {
        Stance::Ready => run_from(figure.position, blueprint.get::<Charge>()?.radius),
        Stance::Locked => blueprint.get::<Beam>().and_then(|_| step_aside(true)),
        Stance::WindingUp | Stance::Attacking => match blueprint.get::<Slam>() {
            Some(slam) => run_from(figure.position + direction(figure.yaw, 0.0) * slam.ahead, slam.radius),
            None if offset.length() > LEAP_REACH || figure.mood != Mood::Hunting => None,
            None => (figure.neutral || blueprint.get::<Leap>().is_some()).then(|| step_aside(false))?,
        },
        Stance::Sucking | Stance::Hurt | Stance::Dead => None,
    }
}

/// `heading`, or else the nearest to it that does not lead into rock.
fn open_way(knowledge: &Knowledge, heading: Vec3) -> Vec3 {
    let (position, chart) = (knowledge.own.body.position, knowledge.level.chart(&knowledge.content.diver.frame));
    let is_open = |way: &Vec3| chart.is_walk_open(position, position + *way * 2.0);
    let aside = heading.cross(Vec3::Y);
    [heading, aside, -aside, -heading].into_iter().find(is_open).unwrap_or(heading)
}
