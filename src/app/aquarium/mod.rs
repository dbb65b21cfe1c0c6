//! The aquarium: swimming freely and unarmed among fish whose rules can be changed.

mod overlay;
mod swimmer;

use overlay::Overlay;
use swimmer::Swimmer;

use super::context::Context;
use super::controls::Controls;
use super::input::Action;
use super::load::{Loaded, Loading};
use super::screens::aquarium::{self, Choice, Knobs};
use super::tank::Tank;
use super::touch::paint::Dials;
use super::touch::{Placed, Situation};
use crate::game::diver::Suit;
use crate::net::room::Setup;
use crate::view::aim::Aim;
use crate::view::audio::Ambience;

/// The aquarium, from its loading on.
pub struct Aquarium {
    loading: Loading,
    open: Option<Open>,
}

struct Open {
    tank: Tank,
    swimmer: Swimmer,
    controls: Controls,
    overlay: Overlay,
    knobs: Knobs,
    is_tuning: bool,
}

impl Aquarium {
    /// Starts loading `level`.
    pub fn start(level: &str, context: &Context) -> Self {
        Self {
            loading: Loading::start(&Setup { level: level.to_owned(), ..Setup::default() }, None, context),
            open: None,
        }
    }

    /// The name of its level.
    pub fn level(&self) -> &str {
        &self.loading.level
    }

    /// Whether the player is swimming, with the sliders put away.
    pub fn is_playing(&self) -> bool {
        self.open.as_ref().is_some_and(|open| !open.is_tuning)
    }

    /// Fills the screen. Returns whether the player wants to leave, or why the level did not load.
    pub fn frame(&mut self, context: &mut Context) -> Result<bool, String> {
        if let Some(loaded) = self.loading.poll(context)? {
            self.open = Some(Open::new(loaded, context));
        }
        Ok(match &mut self.open {
            Some(open) => open.frame(context),
            None => self.loading.show(None, context),
        })
    }
}

impl Open {
    fn new(loaded: Loaded, context: &Context) -> Self {
        let (tank, mut controls) = (Tank::new(loaded, context), Controls::default());
        let swimmer = Swimmer::arrive(tank.game.level(), &mut controls.look);
        Self {
            tank,
            swimmer,
            controls,
            overlay: Overlay::default(),
            knobs: Knobs::new(context.fish()),
            is_tuning: true,
        }
    }

    fn frame(&mut self, context: &mut Context) -> bool {
        let (placed, suit) =
            (Placed::new(&context.store.layout, context.ui.painter.safe()), Suit::new(&context.library.content.diver));
        if !self.is_tuning {
            let (settings, rules, seconds) = (&context.store.settings, &context.library.content.diver, context.seconds);
            let situation = Situation {
                placed: &placed,
                settings,
                rules,
                suit: Some(&suit),
                aim: Aim::default(),
                magnification: 1.0,
                seconds,
            };
            self.controls.read(&context.input, situation, context.ui.touch);
        }
        self.swimmer.swim(&self.controls.command(), context.seconds, &mut self.tank.game, &mut context.sea.sounds);
        let screen = context.ui.painter.screen().size();
        let camera = self.swimmer.camera(
            self.controls.look,
            context.store.settings.field_of_view.to_radians(),
            screen.x / screen.y,
            context.sea.comfort,
        );
        context.sea.sounds.ambience = Ambience { sea: 1.0, breathing: 0.6, calm_music: 1.0, ..Ambience::default() };

        // Before the picture starts the next step, so that both show the same moment.
        let wants_overlay = self.knobs.explains && !self.knobs.on_gpu;
        self.overlay.follow(wants_overlay.then_some(&mut self.tank.stage.shoal), &camera);
        self.tank.show(&camera, self.knobs.fish, context);
        self.overlay.paint(&camera, &context.ui.strings, &mut context.ui.painter);
        if self.is_tuning {
            return self.tune(context);
        }

        let Context { ui, store, library, input, .. } = context;
        aquarium::show_reminder(ui);
        if ui.touch {
            let dials = Dials { suit: &suit, rules: &library.content.diver, strings: &ui.strings, is_armed: false };
            self.controls.touch.paint(&placed, Some(dials), store.layout.opacity, false, &mut ui.painter);
        }
        if self.controls.wants_pause() || store.settings.keys.pressed(Action::Scores, input) || input.focus_lost() {
            self.controls.let_go();
            self.is_tuning = true;
        }
        false
    }

    /// Shows the sliders, and applies them. Returns whether the player wants to leave.
    fn tune(&mut self, Context { ui, sea, library, input, .. }: &mut Context) -> bool {
        let shoal = &mut self.tank.stage.shoal;
        let choice = aquarium::show(ui, &mut self.knobs);
        shoal.tune(&library.art, |rules| self.knobs.apply(rules));
        if !self.knobs.on_gpu {
            shoal.take_back();
        } else if shoal.remote().is_none() && !input.anything_held() {
            // Another number of fish takes them back, so this waits until the slider has been let go.
            if let Err(cause) = sea.flock_on_gpu(shoal, &library.art) {
                log::info!("gpu flock: refused: {cause}");
                ui.notify(ui.strings.with("aquarium-no-gpu", &[("cause", cause.into())]));
                self.knobs.on_gpu = false;
            }
        }
        self.is_tuning = choice != Some(Choice::Swim);
        choice == Some(Choice::Leave)
    }
}
