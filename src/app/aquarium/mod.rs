//! The aquarium: a free camera among fish whose boids rules the player can tune.

mod boids_overlay;
mod free_camera;

use boids_overlay::BoidsOverlay;
use free_camera::FreeCamera;

use super::context::Context;
use super::controls::Controls;
use super::input::InputAction;
use super::presentation::local_match::LocalMatch;
use super::presentation::match_loader::{LoadedMatch, MatchLoader};
use super::screens::aquarium::{self, AquariumChoice, AquariumSettings};
use super::touch::paint::ButtonGauges;
use super::touch::{ControlContext, PlacedLayout};
use crate::game::components::DiverState;
use crate::net::room::MatchSetup;
use crate::view::audio::LoopLevels;
use crate::view::frame::aim::AimState;

/// The aquarium, from its loading on.
pub struct Aquarium {
    loader: MatchLoader,
    open: Option<OpenAquarium>,
}

struct OpenAquarium {
    local_match: LocalMatch,
    free_camera: FreeCamera,
    controls: Controls,
    overlay: BoidsOverlay,
    knobs: AquariumSettings,
    is_tuning: bool,
}

impl Aquarium {
    /// Starts loading `level`.
    pub fn start(level: &str, context: &Context) -> Self {
        Self {
            loader: MatchLoader::start(&MatchSetup { level: level.to_owned(), ..MatchSetup::default() }, None, context),
            open: None,
        }
    }

    /// The name of its level.
    pub fn level(&self) -> &str {
        &self.loader.level
    }

    /// Whether the player is swimming, with the sliders put away.
    pub fn is_playing(&self) -> bool {
        self.open.as_ref().is_some_and(|open| !open.is_tuning)
    }

    /// Fills the screen. Returns whether the player wants to leave, or why the level did not load.
    pub fn frame(&mut self, context: &mut Context) -> Result<bool, String> {
        if let Some(loaded) = self.loader.poll(context)? {
            self.open = Some(OpenAquarium::new(loaded, context));
        }
        Ok(match &mut self.open {
            Some(open) => open.frame(context),
            None => self.loader.show(None, context),
        })
    }
}

impl OpenAquarium {
    fn new(loaded: LoadedMatch, context: &Context) -> Self {
        let (local_match, mut controls) = (LocalMatch::new(loaded, context), Controls::default());
        let free_camera = FreeCamera::spawn(local_match.game.level(), &mut controls.look);
        Self {
            local_match,
            free_camera,
            controls,
            overlay: BoidsOverlay::default(),
            knobs: AquariumSettings::new(context.fish_count()),
            is_tuning: true,
        }
    }

    fn frame(&mut self, context: &mut Context) -> bool {
        let (placed, suit) = (
            PlacedLayout::new(&context.store.layout, context.ui.painter.safe_area()),
            DiverState::new(&context.library.content.diver),
        );
        if !self.is_tuning {
            let (settings, rules, seconds) = (&context.store.settings, &context.library.content.diver, context.seconds);
            let situation = ControlContext {
                placed: &placed,
                settings,
                rules,
                diver: Some(&suit),
                aim: AimState::default(),
                magnification: 1.0,
                seconds,
            };
            self.controls.read(&context.input, situation, context.ui.touch);
        }
        self.free_camera.swim(
            &self.controls.command(),
            context.seconds,
            &mut self.local_match.game,
            &mut context.presenter.sounds,
        );
        let screen = context.ui.painter.screen().size();
        let camera = self.free_camera.camera(
            self.controls.look,
            context.store.settings.field_of_view.to_radians(),
            screen.x / screen.y,
            context.presenter.accessibility,
        );
        context.presenter.sounds.ambience =
            LoopLevels { sea: 1.0, breathing: 0.6, calm_music: 1.0, ..LoopLevels::default() };

        // Read the flock before drawing starts its next step, so that the overlay and the fish show the same instant.
        let wants_overlay = self.knobs.shows_forces && !self.knobs.on_gpu;
        self.overlay.update(wants_overlay.then_some(&mut self.local_match.scene.fish), &camera);
        self.local_match.show(&camera, self.knobs.fish, context);
        self.overlay.paint(&camera, &context.ui.strings, &mut context.ui.painter);
        if self.is_tuning {
            return self.show_sliders(context);
        }

        let Context { ui, store, library, input, .. } = context;
        aquarium::show_key_hint(ui);
        if ui.touch {
            let dials =
                ButtonGauges { diver: &suit, rules: &library.content.diver, strings: &ui.strings, is_armed: false };
            self.controls.touch.paint(&placed, Some(dials), store.layout.opacity, false, &mut ui.painter);
        }
        if self.controls.wants_pause() || store.settings.keys.pressed(InputAction::Scores, input) || input.focus_lost()
        {
            self.controls.release_all();
            self.is_tuning = true;
        }
        false
    }

    /// Shows the sliders, and applies them to the fish. Returns whether the player wants to leave.
    fn show_sliders(&mut self, Context { ui, presenter, library, input, .. }: &mut Context) -> bool {
        let shoal = &mut self.local_match.scene.fish;
        let choice = aquarium::show(ui, &mut self.knobs);
        shoal.tune(&library.art, |rules| self.knobs.apply(rules));
        if !self.knobs.on_gpu {
            shoal.return_to_cpu();
        } else if shoal.gpu_frame().is_none() && !input.anything_held() {
            // Changing the fish count moves the fish back to the CPU, so wait until the slider is released.
            if let Err(cause) = presenter.flock_on_gpu(shoal, &library.art) {
                log::info!("gpu flock: refused: {cause}");
                ui.notify(ui.strings.format("aquarium-no-gpu", &[("cause", cause.into())]));
                self.knobs.on_gpu = false;
            }
        }
        self.is_tuning = choice != Some(AquariumChoice::Swim);
        choice == Some(AquariumChoice::Leave)
    }
}
