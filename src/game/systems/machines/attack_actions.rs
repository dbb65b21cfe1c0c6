//! The behaviour tree's attack actions and their wind-ups. Each sets a [`WorldAction`] or a launch velocity in the
//! machine's intent, for later systems to carry out.

use glam::Vec3;

use super::agent::{ActionResult, MachineAgent};
use super::perception::ground_under;
use crate::engine::geometry::{angle_between, horizontal, yaw_of};
use crate::game::components::{Body, Intake, Stance, WorldAction};
use crate::game::messages::Event;
use crate::game::state::SchoolShape;

/// How long a machine stays in the attacking stance after a shot, a slam or a lob.
const RECOIL_SECONDS: f32 = 0.3;
/// A machine slams only at a diver who is at least this many metres inside the area.
const SLAM_MARGIN: f32 = 0.6;
/// A lunge covers this many times its range, so that backing away is no dodge.
const LUNGE_OVERSHOOT: f32 = 1.3;
/// An intake starts to suck once it points within this many radians of the school.
const INTAKE_CONE: f32 = 0.6;

/// An intake ignores a school of a smaller radius than this, in metres, since it hides nobody.
const MIN_TARGET_RADIUS: f32 = 0.8;
/// An intake ignores a school whose underside is more than this many metres above the machine's feet.
const MAX_TARGET_HEIGHT: f32 = 4.0;

impl MachineAgent<'_> {
    /// The ground under the target, or else a clue on a perch, which is too high to walk to.
    pub fn attack_point(&self) -> Option<Vec3> {
        self.target().map(|target| target.ground).or(self.blackboard.clue.filter(|&clue| self.is_perch(clue)))
    }

    fn claim_attack_turn(&mut self, elapsed: f32) {
        if let Some(target) = self.target().filter(|_| elapsed == 0.0) {
            self.attacks.begin_attack(target.diver, self.attack_range());
        }
    }

    /// Keeps the machine's heading, which also stops collision avoidance from pushing it off its line.
    fn hold_heading(&mut self) {
        self.intent.look_at = Some(self.body.eye(self.frame) + self.body.aim());
    }

    fn recoil(&mut self, action: Option<WorldAction>, elapsed: f32) -> ActionResult {
        self.intent.world_action = action.filter(|_| elapsed == 0.0);
        self.hold_heading();
        self.hold_stance(Stance::Attacking, elapsed >= RECOIL_SECONDS)
    }

    /// The launch velocity of a leap made from here in `delay` seconds, if one would reach.
    pub fn leap_velocity(&self, delay: f32) -> Option<Vec3> {
        let (leap, retreat) = (self.capabilities.leap.filter(|_| self.is_stable())?, self.target_retreat_velocity());
        if self.capabilities.swimmer.is_some() {
            return leap.lunge_velocity(self.body, self.frame, self.target()?.chest, self.level);
        }
        leap.launch_velocity(self.body, self.frame, self.attack_point()? + retreat * delay, retreat, self.level)
    }

    pub fn crouch(&mut self, elapsed: f32) -> ActionResult {
        self.claim_attack_turn(elapsed);
        self.intent.look_at = self.attack_point();
        self.hold_stance(Stance::WindingUp, elapsed >= self.capabilities.leap?.windup_seconds)
    }

    pub fn leap(&mut self, elapsed: f32) -> ActionResult {
        if self.capabilities.swimmer.is_some() {
            return self.lunge(elapsed);
        }
        let is_first_tick = elapsed == 0.0;
        if is_first_tick {
            // If the target got out of reach during the wind-up, the machine leaps anyway, and misses.
            self.intent.launch_velocity = Some(
                self.leap_velocity(0.0).unwrap_or(self.capabilities.leap?.blind_leap_velocity(self.body, self.frame)),
            );
        }
        let has_landed = self.body.grounded && !is_first_tick;
        self.blackboard.can_bite = is_first_tick || (self.blackboard.can_bite && !has_landed);
        self.hold_stance(Stance::Attacking, has_landed)
    }

    /// A swimmer's leap: straight at where the target is as it begins, until it bites or has gone a little past its range.
    fn lunge(&mut self, elapsed: f32) -> ActionResult {
        let (leap, chest) = (self.capabilities.leap?, self.body.chest(self.frame));
        if elapsed == 0.0 {
            let heading = self.target().and_then(|target| (target.chest - chest).try_normalize());
            (self.blackboard.action_point, self.blackboard.can_bite) = (heading.unwrap_or(self.body.aim()), true);
        }
        self.blackboard.can_bite &= elapsed * leap.speed < leap.range * LUNGE_OVERSHOOT;
        if self.blackboard.can_bite {
            self.intent.launch_velocity = Some(self.blackboard.action_point * leap.speed);
            self.intent.look_at = Some(self.body.eye(self.frame) + self.blackboard.action_point);
        }
        self.hold_stance(Stance::Attacking, !self.blackboard.can_bite)
    }

    pub fn aim(&mut self, elapsed: f32) -> ActionResult {
        let beam = self.capabilities.beam?;
        if elapsed > 0.0 && elapsed >= beam.windup_seconds - beam.lock_seconds {
            self.intent.look_at = Some(self.blackboard.action_point);
            return self.hold_stance(Stance::Locked, elapsed >= beam.windup_seconds);
        }
        let target = self.target().filter(|_| self.blackboard.in_sight)?;
        self.claim_attack_turn(elapsed);
        // The aim leads a moving diver, so the dodge is to stop, turn or boost when it locks.
        let lead_seconds = (beam.lock_seconds + self.blackboard.known_diver.age()) * beam.lead;
        self.blackboard.action_point = target.chest + horizontal(target.velocity) * lead_seconds;
        self.intent.look_at = Some(self.blackboard.action_point);
        self.hold_stance(Stance::WindingUp, false)
    }

    pub fn fire(&mut self, elapsed: f32) -> ActionResult {
        self.blackboard.shots_from_here = self.blackboard.shots_from_here.saturating_add(u8::from(elapsed == 0.0));
        self.recoil(Some(WorldAction::Fire), elapsed)
    }

    pub fn can_slam(&self) -> bool {
        let (Some(slam), Some(target)) = (self.capabilities.slam, self.target()) else { return false };
        self.is_stable() && target.ground.distance(slam.impact_point(self.body)) < slam.radius - SLAM_MARGIN
    }

    pub fn heave(&mut self, elapsed: f32) -> ActionResult {
        let slam = self.capabilities.slam?;
        if elapsed == 0.0 {
            let (by, at, radius, seconds) =
                (self.handle.id(), slam.impact_point(self.body), slam.radius, slam.windup_seconds);
            self.events.push(Event::AttackTelegraphed { by, at, radius, seconds, lobbed: false });
            self.blackboard.action_point = at;
        }
        self.hold_heading();
        self.hold_stance(Stance::WindingUp, elapsed >= slam.windup_seconds)
    }

    pub fn slam(&mut self, elapsed: f32) -> ActionResult {
        self.recoil(Some(WorldAction::Slam { at: self.blackboard.action_point }), elapsed)
    }

    pub fn can_lob(&self) -> bool {
        let (Some(mortar), Some(point)) = (self.capabilities.mortar, self.attack_point()) else { return false };
        let nearest = if self.is_perch(point) { 0.0 } else { mortar.min_range };
        self.is_stable() && (nearest..mortar.range).contains(&horizontal(point - self.body.position).length())
    }

    pub fn load(&mut self, elapsed: f32) -> ActionResult {
        self.claim_attack_turn(elapsed);
        self.intent.look_at = Some(self.attack_point()?);
        self.hold_stance(Stance::WindingUp, elapsed >= self.capabilities.mortar?.windup_seconds)
    }

    /// Lobs a charge. `lead` is the fraction of the target's travel to aim ahead by.
    pub fn lob(&mut self, elapsed: f32, lead: f32) -> ActionResult {
        if elapsed > 0.0 {
            return self.recoil(None, elapsed);
        }
        let travel = self.target().map_or(Vec3::ZERO, |target| horizontal(target.velocity))
            * self.capabilities.mortar?.flight_seconds;
        let at = ground_under(self.level, self.attack_point()? + Vec3::Y + travel * lead);
        if self.target().is_none() {
            // A clue is only a guess, so drop it after one charge.
            self.give_up();
        }
        self.recoil(Some(WorldAction::Lob { at }), elapsed)
    }

    /// The school in the intake's range that is nearest to the target, or else to the clue.
    pub fn school_to_inhale(&self) -> Option<&SchoolShape> {
        let intake = self.capabilities.intake?;
        let diver = self.suspected_position()?;
        let schools = self.cover.schools.iter().filter(|school| intake.can_inhale(self.body, school));
        schools.min_by(|a, b| a.distance(diver).total_cmp(&b.distance(diver)))
    }

    pub fn inhale(&mut self, elapsed: f32) -> ActionResult {
        if elapsed == 0.0 {
            self.blackboard.school = self.school_to_inhale()?.id;
        }
        let school = &self.chosen_school()?;
        let (intake, towards) = (self.capabilities.intake?, horizontal(school.centre() - self.body.position));
        self.intent.look_at = Some(self.body.eye(self.frame) + towards);
        if angle_between(self.body.yaw, yaw_of(towards)).abs() > INTAKE_CONE {
            return self.hold_stance(Stance::Ready, false);
        }
        self.intent.world_action = Some(WorldAction::Suck { school: school.id });
        self.hold_stance(Stance::Sucking, !intake.can_inhale(self.body, school))
    }
}

impl Intake {
    /// Whether a school is in range, and low and large enough to hide a diver.
    pub fn can_inhale(&self, body: &Body, school: &SchoolShape) -> bool {
        school.radius > MIN_TARGET_RADIUS
            && school.centre().y - school.radius < body.position.y + MAX_TARGET_HEIGHT
            && school.distance(body.position) < self.range
    }
}
