//! Turns each frame's snapshot and events into a draw list and sounds.

use crate::engine::geometry::smoothstep;
use crate::view::art::Art;
use crate::view::audio::sound_system::SoundSystem;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::DrawList;
use crate::view::effects::Effects;
use crate::view::entities::{draw_ambient_animals, EntityViews};
use crate::view::fish::FishSimulation;
use crate::view::frame::view_frame::ViewFrame;

/// A school can be heard from this far outside its shape, in metres.
const SCHOOL_AUDIBLE_RANGE: f32 = 7.0;

/// The view's own state for one match: everything that animates between snapshots.
pub struct SceneState {
    pub fish: FishSimulation,
    pub entities: EntityViews,
    pub effects: Effects,
    /// The output of the last [`SceneState::build_draw_list`].
    pub draw_list: DrawList,
    /// The unpaused time so far, in seconds.
    pub clock: f64,
}

impl SceneState {
    /// A scene with these fish, and no entities or effects yet.
    pub fn new(fish: FishSimulation, art: &Art) -> Self {
        let draw_list = DrawList::new(art.species.len());
        Self { fish, entities: EntityViews::default(), effects: Effects::default(), draw_list, clock: 0.0 }
    }

    /// Begins a frame: sets the number of `fish`, advances the effects, moves the listener and clears the draw list.
    pub fn advance(&mut self, frame: &ViewFrame, camera: &Camera, fish: u32, sounds: &mut SoundSystem) {
        self.fish.resize(fish as usize);
        self.clock += f64::from(frame.seconds);
        self.draw_list.clear();
        self.effects.update(frame, sounds);

        let schools = frame.snapshot.cover.schools.iter();
        let loudness = schools.map(|school| {
            smoothstep(SCHOOL_AUDIBLE_RANGE, -1.0, school.distance(camera.eye)) * (0.6 + school.alarm * 0.4)
        });
        sounds.ambience.school = loudness.fold(0.0, f32::max);
        sounds.set_listener(camera);
    }

    /// Adds the entities, fish and effects that `camera` sees to the draw list, and starts the next step of the fish.
    pub fn build_draw_list(&mut self, frame: &ViewFrame, camera: &Camera, sounds: &mut SoundSystem) {
        self.entities.update_and_draw(frame, camera, &mut self.effects.particles, sounds, &mut self.draw_list);
        draw_ambient_animals(frame, camera, self.clock, &mut self.draw_list);
        self.entities.sight_cones.extend(self.fish.companion_cones(camera.eye));
        self.fish.draw(frame, camera, &self.entities.sight_cones, &mut self.draw_list);
        // The next frame's fish are simulated while this frame is drawn.
        self.fish.step(frame.seconds, frame.snapshot, Some(camera.eye));
        self.effects.draw(frame, camera, self.clock, &mut self.draw_list);
        if frame.accessibility.reduced_flashes {
            self.draw_list.dim_flashes(frame.accessibility.flash_scale());
        }
    }
}
