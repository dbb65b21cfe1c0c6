//! Turns each moment of a match into a picture and sounds.

use super::art::Art;
use super::camera::Camera;
use super::effects::Effects;
use super::figures::{show_visitors, Figures};
use super::fish::Shoal;
use super::moment::Moment;
use super::picture::Picture;
use super::soundscape::Soundscape;
use crate::engine::geometry::smoothstep;

/// The rush of a school is heard from this many metres outside it.
const SCHOOL_EARSHOT: f32 = 7.0;

/// All that moves in one match's view.
pub struct Stage {
    /// The fish.
    pub shoal: Shoal,
    /// The bodies.
    pub figures: Figures,
    /// The tracers and bubbles.
    pub effects: Effects,
    /// What [`Stage::compose`] made of the last moment.
    pub picture: Picture,
    /// Seconds of unpaused time so far.
    pub clock: f64,
}

impl Stage {
    /// With nothing on it but these fish.
    pub fn new(shoal: Shoal, art: &Art) -> Self {
        let picture = Picture::new(art.species.len());
        Self { shoal, figures: Figures::default(), effects: Effects::default(), picture, clock: 0.0 }
    }

    /// Lets the moment's time pass for the effects, and empties the picture. There will be this many `fish`.
    pub fn advance(&mut self, moment: &Moment, camera: &Camera, fish: u32, sounds: &mut Soundscape) {
        self.shoal.resize(fish as usize);
        self.clock += f64::from(moment.seconds);
        self.picture.clear();
        self.effects.update(moment, sounds);

        let schools = moment.snapshot.cover.schools.iter();
        let rush = schools
            .map(|school| smoothstep(SCHOOL_EARSHOT, -1.0, school.distance(camera.eye)) * (0.6 + school.alarm * 0.4));
        sounds.ambience.school = rush.fold(0.0, f32::max);
        sounds.listen_from(camera);
    }

    /// Adds to the picture all that `camera` sees of the world.
    pub fn compose(&mut self, moment: &Moment, camera: &Camera, sounds: &mut Soundscape) {
        self.figures.show(moment, camera, &mut self.effects, sounds, &mut self.picture);
        show_visitors(moment, camera, self.clock, &mut self.picture);
        self.shoal.show(camera, &self.figures.windows, moment.water, &mut self.picture);
        // The fish of the next picture swim while this one is drawn.
        self.shoal.step(moment.seconds, moment.snapshot, Some(camera.eye));
        self.effects.show(moment, camera, self.clock, &mut self.picture);
        if moment.comfort.reduced_flashes {
            self.picture.dim_flashes(moment.comfort.flash());
        }
    }
}
