//! One step in the life of a fish: what it wishes to do, and how much of that its body allows.
//!
//! Each rule adds to or corrects a wished velocity. Later rules overrule earlier ones.

use glam::Vec3;

use super::columns::State;
use super::lanes::{each_lane, Lanes};
use super::school::School;
use super::senses::Senses;
use super::solids::{self, Probe};
use super::vectors::Vectors;
use super::{Surroundings, Threat};

/// Fish begin to mind a threat this far outside it, in metres.
pub const THREAT_MARGIN: f32 = 2.0;
/// They try to stay this far outside it, in metres.
pub const THREAT_BERTH: f32 = 0.5;
/// A calm fish takes about this long to match its wish, in seconds.
pub const RESPONSE_SECONDS: f32 = 0.2;
/// Full alarm makes a fish respond and turn this many times faster.
pub const ALARMED_AGILITY: f32 = 4.0;
/// How far a wave of alarm is found to move, in sights, while one fish rises to what it hears.
pub const SIGHTS_PER_RISE: f32 = 1.35;
/// Within about this many metres of its station, a fish minds mostly its neighbours.
pub const SLACK: f32 = 0.4;
/// A fish probes as far as it swims in this many seconds.
pub const FORESIGHT_SECONDS: f32 = 0.5;
/// The farthest lean, in radians.
pub const MAX_BANK: f32 = 0.9;
/// A tail beats no faster than this, or a screen could not show it.
pub const MAX_STROKE_HERTZ: f32 = 10.0;

/// Everything that the fish of one school share in one step.
#[derive(Clone, Copy)]
pub struct Steering<'a> {
    pub school: &'a School,
    pub surroundings: &'a Surroundings<'a>,
    /// More than zero.
    pub seconds: f32,
}

impl Steering<'_> {
    /// Steps the fish in hand, given what they sense of the others.
    #[inline(always)]
    pub fn advance<L: Lanes>(&self, fish: &mut State<L>, senses: &Senses<L>) {
        self.pass_alarm(fish, senses);
        let mut wish = self.keep_station(fish) + self.keep_company(fish, senses);
        for threat in &self.school.threats {
            wish = self.flee(fish, threat, wish);
        }
        wish = self.avoid_solids(fish, wish, |_, _| {});
        self.steer(fish, wish);
        self.swim(fish);
    }

    /// Alarm loses some strength at each hop and always fades, so it cannot echo for ever.
    #[inline(always)]
    fn pass_alarm<L: Lanes>(&self, fish: &mut State<L>, senses: &Senses<L>) {
        let School { rules, manners, alarm_passed, .. } = self.school;
        let uptake = self.seconds * rules.alarm_speed / (manners.sight * SIGHTS_PER_RISE);
        let fade = self.seconds / rules.alarm_seconds;
        let heard = senses.alarm * *alarm_passed;
        let roused = (fish.alarm + heard * uptake).lesser(heard - fade);
        fish.alarm = (fish.alarm - fade).greater(roused).at_least(0.0);
    }

    #[inline(always)]
    pub fn keep_station<L: Lanes>(&self, fish: &mut State<L>) -> Vectors<L> {
        let rules = &self.school.rules;
        let station = self.school.tracks.station(fish.variety, fish.lap);
        fish.lap = (fish.lap + station.laps_per_second * self.seconds).fraction();

        let astray = station.position - fish.position;
        let distance = astray.length();
        let hurry = (distance * distance / (distance + SLACK) * rules.following).at_most(rules.max_speed * 0.6);
        // Turning early for a bend makes up for the time that the body takes to respond.
        station.velocity.plus(station.acceleration, hurry.all(RESPONSE_SECONDS)).plus(astray, hurry / distance)
    }

    #[inline(always)]
    pub fn keep_company<L: Lanes>(&self, fish: &State<L>, senses: &Senses<L>) -> Vectors<L> {
        let rules = &self.school.rules;
        let unlike = senses.flow.plus(fish.velocity, -senses.weight);
        let alignment = senses.weight.at_least(1.0).inverse() * rules.alignment;
        senses.pull.no_longer_than(rules.cruise_speed).plus(unlike, alignment)
    }

    /// Sets a least speed away from the threat: a bolt inside it, and outside it a limit on approaching.
    #[inline(always)]
    pub fn flee<L: Lanes>(&self, fish: &mut State<L>, threat: &Threat, wish: Vectors<L>) -> Vectors<L> {
        let offset = fish.position - Vectors::all(wish.x, threat.centre);
        let outside = offset.length() - threat.radius;
        if outside.lanes_below(outside.all(THREAT_MARGIN)) == 0 {
            return wish;
        }
        let rules = &self.school.rules;
        let alarm = threat.alarm.clamp(0.0, 1.0);
        let depth = -outside + THREAT_BERTH;
        fish.alarm = fish.alarm.greater((depth * (1.0 / THREAT_BERTH)).between(0.0, 1.0) * alarm);

        // Fish climb badly, so they leave mostly sideways; one at the very centre goes straight on.
        let away = offset.with_y(offset.y * 0.5).plus(fish.velocity, depth.all(0.01)).unit();
        let top_speed = rules.max_speed * (0.55 + 0.45 * alarm);
        let least_speed = (depth * top_speed).at_most(top_speed);
        let heed = (-outside + THREAT_MARGIN).between(0.0, 1.0);
        let shortfall = (least_speed - wish.dot(away)).at_least(0.0) * heed;

        // A fish that is held back carries on round the threat, the way it was going, and does not hover.
        let round = away.left();
        let slide = (fish.velocity.dot(round) * 2.0).between(-1.0, 1.0) * shortfall.at_most(rules.cruise_speed) * 0.6;
        wish.plus(away, shortfall).plus(round, slide)
    }

    /// Only a fish that has used up the room which it last measured reads the distance field.
    #[inline(always)]
    pub fn avoid_solids<L: Lanes>(
        &self,
        fish: &mut State<L>,
        mut wish: Vectors<L>,
        mut tried: impl FnMut(Vec3, bool),
    ) -> Vectors<L> {
        let rules = &self.school.rules;
        // Half way between heading and wish, so that a fish keeps to the side of a rock that it has chosen.
        let course = fish.velocity + wish;
        let mut speed = (course.length() * 0.5).at_most(rules.max_speed);
        let mut reach = speed * FORESIGHT_SECONDS + rules.clearance;
        let ahead = course.unit();
        for lane in each_lane(fish.room.lanes_below(reach + rules.clearance)) {
            let from = fish.position.lane(lane);
            let room = solids::room(self.surroundings, from);
            *fish.room.lane(lane) = room;
            let probe = Probe { from, ahead: ahead.lane(lane), reach: *reach.lane(lane), room };
            if let Some(detour) = probe.detour(rules, self.surroundings, &mut tried) {
                wish.set_lane(lane, detour * speed.lane(lane).max(rules.min_speed));
            }
        }
        wish
    }

    /// Changes the velocity towards the wish, within the limits on turning, pitch and speed.
    #[inline(always)]
    fn steer<L: Lanes>(&self, fish: &mut State<L>, wish: Vectors<L>) {
        let rules = &self.school.rules;
        let agility = fish.alarm * (ALARMED_AGILITY - 1.0) + 1.0;
        // The implicit form of easing, which does not overshoot however long the step or strong the alignment.
        let eagerness = agility * (self.seconds / RESPONSE_SECONDS);
        let eased = fish.velocity.plus(wish - fish.velocity, eagerness / (eagerness * (1.0 + rules.alignment) + 1.0));

        let heading = fish.velocity.with_y(agility.all(0.0)).unit();
        let left = heading.left();
        // The tangent of the turn, which is never less than the angle.
        let turn =
            (eased.dot(left) / eased.dot(heading).at_least(1e-3)).within(agility * (rules.turn_rate * self.seconds));
        let heading = heading.plus(left, turn).unit();
        let speed = eased.dot(heading).at_least(rules.min_speed);
        let climb = eased.y.within(speed * self.school.max_slope);
        fish.velocity = (heading * speed).with_y(climb).no_longer_than(rules.max_speed);

        let lean = (turn * speed * (rules.banking / self.seconds)).between(-MAX_BANK, MAX_BANK);
        fish.bank = fish.bank + (lean - fish.bank) * (self.seconds / (self.seconds + RESPONSE_SECONDS));
    }

    #[inline(always)]
    fn swim<L: Lanes>(&self, fish: &mut State<L>) {
        let (from, speed) = (fish.position, fish.velocity.length());
        let stroke_hertz = (speed * (1.0 / self.school.rules.stride)).at_most(MAX_STROKE_HERTZ);
        fish.stroke = (fish.stroke + stroke_hertz * self.seconds).fraction();
        fish.position = from.plus(fish.velocity, speed.all(self.seconds));
        // The ceiling costs nothing to check, and may have moved.
        fish.room = (fish.room - speed * self.seconds).lesser(-fish.position.y + self.surroundings.ceiling);
        for lane in each_lane(fish.room.lanes_below(speed.all(solids::SKIN))) {
            let settled = solids::settle(self.surroundings, from.lane(lane), fish.position.lane(lane));
            fish.position.set_lane(lane, settled);
        }
    }
}
