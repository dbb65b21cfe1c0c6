//! A match as one player sees and steers it: a client, the view of it, and the menu over it.

mod guide;
mod menu;
mod refit;
mod report;

use glam::Vec2;
use guide::Guide;
use menu::Menu;
pub use menu::Wanted;
use refit::Refit;

use super::context::Context;
use super::controls::Controls;
use super::input::Action;
use super::platform::Haptic;
use super::screens::pause::Pause;
use super::screens::roster::Company;
use super::touch::paint::Dials;
use super::touch::{Placed, Situation};
use crate::game::diver::{Buttons, Command};
use crate::game::events::Event;
use crate::game::modes::Phase;
use crate::game::snapshot::OwnDiver;
use crate::net::client::Client;
use crate::net::room::Scoreboard;
use crate::net::session::ChatLine;
use crate::view::aim::Aim;
use crate::view::audio::Ambience;
use crate::view::camera::Camera;
use crate::view::first_person::{FirstPerson, Own};
use crate::view::fish::Shoal;
use crate::view::hud::{Hud, Readings};
use crate::view::moment::Moment;
use crate::view::scores::Table;
use crate::view::stage::Stage;

/// How long the last moment of a solo match plays out before the results.
const AFTERMATH_SECONDS: f32 = 2.6;
/// A player gets hints until they have reached this wave, or finished this many dives.
const COACHED: (u32, u32) = (3, 8);

/// A match in progress.
pub struct Dive {
    /// The wave from which the run could be continued, if the player left now.
    pub saved_wave: Option<u16>,
    client: Client,
    controls: Controls,
    /// The id of the body whose facing the view has taken.
    body: Option<u32>,
    stage: Stage,
    first_person: FirstPerson,
    hud: Hud,
    /// As of the last frame.
    aim: Aim,
    camera: Option<Camera>,
    coach: bool,
    menu: Option<Menu>,
    refit: Refit,
    guide: Guide,
    has_arrived: bool,
    seconds_over: f32,
}

impl Dive {
    /// With nothing heard from the server yet.
    pub fn new(client: Client, shoal: Shoal, context: &Context) -> Self {
        let records = context.store.records(&context.player);
        let coach = records.best_wave < COACHED.0 && records.dives < COACHED.1;
        // Whoever joins between two lives watches from the first start.
        let mut first_person = FirstPerson::default();
        first_person.feet = client.level.on_floor(client.level.plan.diver_spawns[0].at.into());
        Self {
            saved_wave: None,
            client,
            controls: Controls::default(),
            body: None,
            stage: Stage::new(shoal, &context.library.art),
            first_person,
            hud: Hud::new(coach),
            aim: Aim::default(),
            camera: None,
            coach,
            menu: None,
            refit: Refit::default(),
            guide: Guide::default(),
            has_arrived: false,
            seconds_over: 0.0,
        }
    }

    /// Listens for the server's first word. Returns whether there is a match to show.
    pub fn has_arrived(&mut self) -> bool {
        if !self.has_arrived {
            self.advance(0.0);
            let (shown, player) = (self.client.shown(), self.client.player());
            let tally = shown.tallies.iter().find(|&&(id, _)| Some(id) == player);
            let has_to_wait = tally.is_some_and(|(_, tally)| tally.returns_at.is_none_or(|tick| tick > shown.tick + 1));
            self.has_arrived = self.client.own().is_some() || has_to_wait;
            if self.has_arrived {
                report::whereabouts(&self.client, self.controls.look);
            }
        }
        self.has_arrived
    }

    /// Whether the player is in control.
    pub fn is_playing(&self) -> bool {
        self.has_arrived && self.menu.is_none() && !self.refit.is_open()
    }

    /// Whether it has arrived, and is not over.
    pub fn is_under_way(&self) -> bool {
        self.has_arrived && self.client.shown().standing.phase != Phase::Over
    }

    /// Whether the menu is open.
    pub fn is_paused(&self) -> bool {
        self.menu.is_some()
    }

    /// Opens the menu.
    pub fn pause(&mut self, context: &Context) {
        let board = self.scoreboard();
        let table = Table { board: &board, own_name: self.own_name() };
        // The scoreboard learns of a pick a little later than the diver does.
        let held = self.client.own().map_or(table.own_upgrades(), |diver| diver.suit.upgrades);
        self.menu = Some(Menu::new(Pause::new(context.library.art.emblems(held.iter()), self.saved_wave)));
    }

    /// Takes up the looks in a library whose rules are those of this match.
    pub fn restage(&mut self, context: &Context) {
        let (client, library) = (&mut self.client, &context.library);
        client.content = library.content.clone();
        let shoal =
            Shoal::new(context.fish() as usize, &client.shown().cover, &library.content, &library.art, &client.level);
        self.stage = Stage { clock: self.stage.clock, ..Stage::new(shoal, &library.art) };
    }

    /// The player's end of the match.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// Whether the server has stopped of itself.
    pub fn is_cut_off(&self) -> bool {
        self.client.is_cut_off()
    }

    /// Whether it is time for the results.
    pub fn has_ended(&self) -> bool {
        self.seconds_over > AFTERMATH_SECONDS
    }

    /// What the last frame was seen through.
    pub fn camera(&self) -> Option<&Camera> {
        self.camera.as_ref()
    }

    /// How the match stands on the screen.
    pub fn scoreboard(&self) -> Scoreboard {
        self.client.scoreboard()
    }

    /// What that calls the player.
    pub fn own_name(&self) -> &str {
        self.client.player().map_or("", |player| self.client.name(player))
    }

    /// Plays one frame, and fills the screen with it. Without `company`, time stands still behind the menu and the cards.
    pub fn play(&mut self, company: Option<Company>, context: &mut Context) -> Option<Wanted> {
        let placed = Placed::new(&context.store.layout, context.ui.painter.safe());
        let was_playing = self.is_playing();
        if was_playing {
            self.read_controls(&placed, context);
            self.guide.update(&self.client, context);
        }
        let passing =
            |is_halted: bool| if (is_halted || context.is_frozen) && company.is_none() { 0.0 } else { context.seconds };
        self.advance(passing(!was_playing));
        self.refit.update(&self.client, passing(!was_playing));
        // The fish go on milling behind the cards.
        let seconds = passing(self.menu.is_some());
        let board = self.scoreboard();
        self.draw(seconds, &board, company.map_or(&[], |company| company.chat), context);

        let was_open = self.menu.is_some();
        let table =
            Table { board: &board, own_name: self.client.player().map_or("", |player| self.client.name(player)) };
        let wanted = Menu::show(&mut self.menu, table, company, context);
        if !was_open {
            let wants_pause = if self.refit.is_open() {
                self.refit.show(&self.client, company.is_some(), context);
                context.ui.went_back()
            } else {
                self.answer_fingers(&placed, context);
                self.controls.wants_pause()
            };
            if wants_pause || context.input.focus_lost() {
                self.pause(context);
            }
        }
        if was_playing != self.is_playing() {
            self.controls.let_go();
            report::whereabouts(&self.client, self.controls.look);
        }
        wanted
    }

    /// Lets the sea go on behind the results.
    pub fn linger(&mut self, context: &mut Context) {
        self.controls.let_go();
        self.menu.get_or_insert_default();
        self.advance(context.seconds);
        self.draw(context.seconds, &self.scoreboard(), &[], context);
    }

    fn read_controls(&mut self, placed: &Placed, context: &Context) {
        let situation = Situation {
            placed,
            settings: &context.store.settings,
            rules: self.client.rules(),
            suit: self.client.own().map(|diver| &diver.suit),
            aim: self.aim,
            magnification: self.first_person.magnification,
            seconds: context.seconds,
        };
        self.controls.read(&context.input, situation, context.ui.touch);
    }

    fn advance(&mut self, seconds: f32) {
        let Self { client, controls, body, refit, guide, .. } = self;
        // A new body faces its own way, which its first command must not undo.
        let mut adopt = |diver: &OwnDiver, controls: &mut Controls| {
            if body.replace(diver.id) != Some(diver.id) {
                controls.look = Vec2::new(diver.body.yaw, diver.body.pitch);
            }
        };
        client.update(seconds, |_, diver| {
            adopt(diver, controls);
            let command = controls.command();
            Command { pick: refit.pick, buttons: command.buttons | Buttons::SKIP.when(guide.skips), ..command }
        });
        client.own().into_iter().for_each(|diver| adopt(diver, controls));
        report::news(client);
        self.seconds_over += seconds * f32::from(client.shown().standing.phase == Phase::Over);
    }

    fn draw(&mut self, seconds: f32, board: &Scoreboard, chat: &[ChatLine], context: &mut Context) {
        let (client, fish) = (&self.client, context.fish());
        let Context { library, sea, ui, input, store, .. } = context;
        let moment = Moment {
            events: client.events(),
            own_body: client.body(),
            comfort: sea.comfort,
            rules: client.rules(),
            ..library.moment(seconds, client.shown(), &client.level)
        };
        let own = Own {
            player: client.player().unwrap_or_default(),
            diver: client.own(),
            feet: client.position().unwrap_or(self.first_person.feet),
            look: self.controls.look,
            deeds: client.deeds(),
        };
        let (screen, field_of_view) = (ui.painter.screen().size(), store.settings.field_of_view.to_radians());
        let camera = self.first_person.look(&moment, &own, field_of_view, screen.x / screen.y, &mut sea.sounds);
        self.stage.advance(&moment, &camera, fish, &mut sea.sounds);
        self.first_person.perform(&moment, &own, &camera, &mut self.stage, &mut sea.sounds);
        let own_body = moment.own_body.filter(|_| !self.first_person.is_outside());
        sea.draw(&mut self.stage, &Moment { own_body, ..moment }, &camera);

        (self.aim, self.camera) = (Aim::take(&moment, &own, &camera), Some(camera));
        let readings = Readings {
            moment: &moment,
            own: &own,
            camera: &camera,
            figures: &self.stage.figures,
            aim: self.aim,
            sighted: self.first_person.sighted,
            board,
            chat,
            heard: sea.sounds.cues.heard(),
            touch: ui.touch,
            strings: &ui.strings,
        };
        self.hud.update(&readings);
        if self.menu.is_none() && !self.refit.is_open() {
            self.hud.paint(&readings, store.settings.keys.held(Action::Scores, input), &mut ui.painter);
        } else {
            sea.sounds.ambience = Ambience { sea: 0.5, calm_music: 0.8, ..Ambience::default() };
        }
    }

    /// Paints the touch controls, and buzzes for the blows that the player gave and took.
    fn answer_fingers(&self, placed: &Placed, Context { ui, store, platform, sea, .. }: &mut Context) {
        if !ui.touch {
            return;
        }
        let rules = self.client.rules();
        let dials =
            self.client.own().map(|diver| Dials { suit: &diver.suit, rules, strings: &ui.strings, is_armed: true });
        // The hints lie where the cues for sounds do, and matter less.
        let shows_hints = self.coach && (!store.settings.sound_cues || sea.sounds.cues.heard().is_empty());
        self.controls.touch.paint(placed, dials, store.layout.opacity, shows_hints, &mut ui.painter);

        let haptics = self.client.events().iter().filter_map(|event| match *event {
            Event::Hit { victim, .. } if Some(victim) == self.body => Some(Haptic::Hurt),
            Event::Hit { attacker, fatal, .. } if Some(attacker) == self.body => {
                Some(if fatal { Haptic::Kill } else { Haptic::Hit })
            }
            _ => None,
        });
        haptics.max().filter(|_| store.settings.haptics).into_iter().for_each(|haptic| platform.vibrate(haptic));
    }
}
