//! The aquarium: a free camera among fish whose boids rules the player can tune.

mod boids_overlay;
mod free_camera;

use boids_overlay::BoidsOverlay;
use free_camera::FreeCamera;

use super::controls::Controls;
use super::input::{InputAction, InputDevice};
use super::screens::aquarium::{self, AquariumChoice, AquariumSettings};
use super::store::{Settings, TouchLayout};
use super::touch::paint::ButtonGauges;
use super::touch::{ControlContext, PlacedLayout, TouchButton};
use super::viewport::{FrameIo, LoadedMatch, LocalMatch};
use crate::game::components::DiverState;
use crate::view::audio::LoopLevels;
use crate::view::frame::aim::AimState;

/// A loaded level with no divers or machines in it, and the sliders that tune its fish.
pub struct Aquarium {
    local_match: LocalMatch,
    free_camera: FreeCamera,
    controls: Controls,
    overlay: BoidsOverlay,
    tuning: AquariumSettings,
    /// Whether the sliders are showing, and the camera is not steered.
    is_tuning: bool,
}

impl Aquarium {
    /// Opens with the sliders showing, and `fish_count` fish.
    pub fn new(loaded: LoadedMatch, fish_count: u32) -> Self {
        let (local_match, mut controls) = (LocalMatch::new(loaded), Controls::default());
        let free_camera = FreeCamera::spawn(local_match.game.level(), &mut controls.look);
        Self {
            local_match,
            free_camera,
            controls,
            overlay: BoidsOverlay::default(),
            tuning: AquariumSettings::new(fish_count),
            is_tuning: true,
        }
    }

    /// Whether the player is swimming, with the sliders put away.
    pub fn is_playing(&self) -> bool {
        !self.is_tuning
    }

    /// Runs and draws one frame. Returns whether the player wants to leave.
    pub fn frame(&mut self, settings: &Settings, layout: &TouchLayout, io: &mut FrameIo) -> bool {
        let content = self.local_match.library.content.clone();
        let (placed, rules) = (
            PlacedLayout::new(layout, io.ui.painter.safe_area()).for_weapons(0).without(TouchButton::Mark),
            &content.diver,
        );
        // The touch controls show a diver's gauges, so they get an untouched one.
        let diver = DiverState::new(rules);
        if !self.is_tuning {
            let context = ControlContext {
                placed: &placed,
                settings,
                rules,
                diver: Some(&diver),
                aim: AimState::default(),
                at_school: false,
                magnification: 1.0,
                seconds: io.seconds,
            };
            self.controls.read(io.input, context, io.ui.touch);
        }
        self.swim_and_draw(settings.field_of_view.to_radians(), io);
        if self.is_tuning {
            return self.show_sliders(io);
        }

        let FrameIo { ui, input, .. } = io;
        aquarium::show_key_hint(ui);
        if ui.device() == InputDevice::Touch {
            let gauges = ButtonGauges { diver: &diver, rules, strings: &ui.strings, restock_seconds: None };
            self.controls.touch.paint(&placed, Some(gauges), layout.opacity, None, &mut ui.painter);
        }
        let wants_sliders = settings.keys.pressed(InputAction::Scores, input)
            || settings.pad_buttons.pressed(InputAction::Scores, input);
        if self.controls.wants_pause() || wants_sliders || input.focus_lost() || input.pad_lost() {
            self.controls.release_all();
            self.is_tuning = true;
        }
        false
    }

    /// `field_of_view` is vertical, in radians.
    fn swim_and_draw(&mut self, field_of_view: f32, FrameIo { seconds, ui, presenter, .. }: &mut FrameIo) {
        self.free_camera.swim(&self.controls.command(), *seconds, &mut self.local_match.game, &mut presenter.sounds);
        let screen = ui.painter.screen().size();
        let camera =
            self.free_camera.camera(self.controls.look, field_of_view, screen.x / screen.y, presenter.accessibility);
        presenter.sounds.ambience = LoopLevels { sea: 1.0, breathing: 0.6, calm_music: 1.0, ..LoopLevels::default() };

        // Read the flock before drawing starts its next step, so that the overlay and the fish show the same instant.
        let wants_overlay = self.tuning.shows_forces && !self.tuning.on_gpu;
        self.overlay.update(wants_overlay.then_some(&mut self.local_match.scene.fish), &camera);
        self.local_match.show(*seconds, &camera, self.tuning.fish, presenter);
        self.overlay.paint(&camera, &ui.strings, &mut ui.painter);
    }

    /// Shows the sliders, and applies them to the fish. Returns whether the player wants to leave.
    fn show_sliders(&mut self, FrameIo { ui, presenter, input, .. }: &mut FrameIo) -> bool {
        let (fish, library) = (&mut self.local_match.scene.fish, &self.local_match.library);
        let choice = aquarium::show(ui, &mut self.tuning);
        fish.tune(&library.art, |rules| self.tuning.apply(rules));
        if !self.tuning.on_gpu {
            fish.return_to_cpu();
        } else if fish.gpu_frame().is_none() && !input.anything_held() {
            // Changing the fish count moves the fish back to the CPU, so wait until the slider is released.
            if let Err(cause) = presenter.flock_on_gpu(fish, &library.art) {
                log::info!("gpu flock: refused: {cause}");
                ui.notify(ui.strings.format("aquarium-no-gpu", &[("cause", cause.into())]));
                self.tuning.on_gpu = false;
            }
        }
        self.is_tuning = choice != Some(AquariumChoice::Swim);
        choice == Some(AquariumChoice::Leave)
    }
}
