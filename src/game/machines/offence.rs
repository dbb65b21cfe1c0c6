//! The actions that announce and make attacks. Each leaves a [`Deed`] or a launch for later systems to carry out.

use glam::Vec3;

use super::brain::{Machine, Outcome};
use super::perception::footing;
use super::{Deed, Leap, Stance};
use crate::engine::geometry::{angle_between, level, yaw_of};
use crate::game::events::Event;
use crate::game::schools::Shape;

/// How long a shot, a slam or a lob takes after it is made.
const RECOIL_SECONDS: f32 = 0.3;
/// It slams only at a diver who is this many metres inside the blow's edge.
const SLAM_MARGIN: f32 = 0.6;
/// An intake draws once it points within this many radians of the school.
const INTAKE_CONE: f32 = 0.6;

impl Machine<'_> {
    /// The ground under its quarry, or else a suspected place that is too high to walk to.
    pub fn mark(&self) -> Option<Vec3> {
        self.quarry().map(|quarry| quarry.footing).or(self.board.clue.filter(|&clue| self.is_perch(clue)))
    }

    pub fn is_perch(&self, place: Vec3) -> bool {
        Leap::is_perch(self.body, place, self.level)
    }

    fn take_turn(&mut self, elapsed: f32) {
        if let Some(quarry) = self.quarry().filter(|_| elapsed == 0.0) {
            self.sieges.take_turn(quarry.diver, self.range());
        }
    }

    /// Holds its heading, which also keeps others from nudging it off its line.
    fn stare(&mut self) {
        self.intent.look_at = Some(self.body.eye(self.frame) + self.body.aim());
    }

    fn recoil(&mut self, deed: Option<Deed>, elapsed: f32) -> Outcome {
        self.intent.deed = deed.filter(|_| elapsed == 0.0);
        self.stare();
        self.hold(Stance::Attacking, elapsed >= RECOIL_SECONDS)
    }

    /// The velocity of the leap that it would make from here in `delay` seconds.
    pub fn launch(&self, delay: f32) -> Option<Vec3> {
        let (leap, retreat) = (self.kit.leap.filter(|_| self.body.grounded)?, self.quarrys_retreat());
        leap.launch(self.body, self.frame, self.mark()? + retreat * delay, retreat, self.level)
    }

    pub fn crouch(&mut self, elapsed: f32) -> Outcome {
        self.take_turn(elapsed);
        self.intent.look_at = self.mark();
        self.hold(Stance::WindingUp, elapsed >= self.kit.leap?.windup_seconds)
    }

    pub fn leap(&mut self, is_first_turn: bool) -> Outcome {
        if is_first_turn {
            // A target that slipped out of reach during the crouch is still leapt at, in vain.
            self.intent.launch = Some(self.launch(0.0).unwrap_or(self.kit.leap?.lunge(self.body, self.frame)));
        }
        let has_landed = self.body.grounded && !is_first_turn;
        self.board.can_bite = is_first_turn || (self.board.can_bite && !has_landed);
        self.hold(Stance::Attacking, has_landed)
    }

    pub fn aim(&mut self, elapsed: f32) -> Outcome {
        let beam = self.kit.beam?;
        if elapsed > 0.0 && elapsed >= beam.windup_seconds - beam.lock_seconds {
            self.intent.look_at = Some(self.board.spot);
            return self.hold(Stance::Locked, elapsed >= beam.windup_seconds);
        }
        let quarry = self.quarry().filter(|_| self.board.in_sight)?;
        self.take_turn(elapsed);
        // It leads a diver who keeps going, so the dodge is to stop, turn or boost when the aim locks.
        let lead_seconds = (beam.lock_seconds + self.board.contact.age()) * beam.lead;
        self.board.spot = quarry.chest + level(quarry.velocity) * lead_seconds;
        self.intent.look_at = Some(self.board.spot);
        self.hold(Stance::WindingUp, false)
    }

    pub fn fire(&mut self, elapsed: f32) -> Outcome {
        self.board.shots_from_here = self.board.shots_from_here.saturating_add(u8::from(elapsed == 0.0));
        self.recoil(Some(Deed::Fire), elapsed)
    }

    pub fn can_slam(&self) -> bool {
        let (Some(slam), Some(quarry)) = (self.kit.slam, self.quarry()) else { return false };
        self.is_steady() && quarry.footing.distance(slam.middle(self.body)) < slam.radius - SLAM_MARGIN
    }

    pub fn heave(&mut self, elapsed: f32) -> Outcome {
        let slam = self.kit.slam?;
        if elapsed == 0.0 {
            let (by, at, radius, seconds) =
                (self.handle.id(), slam.middle(self.body), slam.radius, slam.windup_seconds);
            self.events.push(Event::Marked { by, at, radius, seconds, lobbed: false });
            self.board.spot = at;
        }
        self.stare();
        self.hold(Stance::WindingUp, elapsed >= slam.windup_seconds)
    }

    pub fn slam(&mut self, elapsed: f32) -> Outcome {
        self.recoil(Some(Deed::Slam { at: self.board.spot }), elapsed)
    }

    pub fn can_lob(&self) -> bool {
        let (Some(mortar), Some(mark)) = (self.kit.mortar, self.mark()) else { return false };
        let nearest = if self.is_perch(mark) { 0.0 } else { mortar.min_range };
        self.is_steady() && (nearest..mortar.range).contains(&level(mark - self.body.position).length())
    }

    pub fn load(&mut self, elapsed: f32) -> Outcome {
        self.take_turn(elapsed);
        self.intent.look_at = Some(self.mark()?);
        self.hold(Stance::WindingUp, elapsed >= self.kit.mortar?.windup_seconds)
    }

    /// `lead` is how much of its quarry's travel it allows for.
    pub fn lob(&mut self, elapsed: f32, lead: f32) -> Outcome {
        if elapsed > 0.0 {
            return self.recoil(None, elapsed);
        }
        let travel =
            self.quarry().map_or(Vec3::ZERO, |quarry| level(quarry.velocity)) * self.kit.mortar?.flight_seconds;
        let at = footing(self.level, self.mark()? + Vec3::Y + travel * lead);
        if self.quarry().is_none() {
            // One charge is all that a guess is worth.
            self.give_up();
        }
        self.recoil(Some(Deed::Lob { at }), elapsed)
    }

    /// Of the schools that its intake can draw, the nearest to where it takes a diver to be.
    pub fn school_to_inhale(&self) -> Option<&Shape> {
        let intake = self.kit.intake?;
        let diver = self.quarry().map(|quarry| quarry.footing).or(self.board.clue)?;
        let schools = self.cover.schools.iter().filter(|school| intake.can_draw(self.body, school));
        schools.min_by(|a, b| a.distance(diver).total_cmp(&b.distance(diver)))
    }

    pub fn inhale(&mut self, elapsed: f32) -> Outcome {
        if elapsed == 0.0 {
            self.board.school = self.school_to_inhale()?.id;
        }
        let school = self.cover.schools.iter().find(|school| school.id == self.board.school)?;
        let (intake, towards) = (self.kit.intake?, level(school.middle() - self.body.position));
        self.intent.look_at = Some(self.body.eye(self.frame) + towards);
        if angle_between(self.body.yaw, yaw_of(towards)).abs() > INTAKE_CONE {
            return self.hold(Stance::Ready, false);
        }
        self.intent.deed = Some(Deed::Suck { school: school.id });
        self.hold(Stance::Sucking, !intake.can_draw(self.body, school))
    }
}
