//! One solo match: a server on its own thread, a client, and the view of it.

mod report;

use std::io;

use glam::Vec2;

use super::context::Context;
use super::controls::Controls;
use super::input::Key;
use super::load::{Library, Loaded};
use super::screens::results::Summary;
use super::store::Run;
use super::touch::paint::Dials;
use super::touch::{Placed, Situation};
use crate::game::modes::Phase;
use crate::game::TICKS_PER_SECOND;
use crate::net::client::Client;
use crate::net::link::MemoryLink;
use crate::net::server::{Server, ServerThread};
use crate::view::aim::Aim;
use crate::view::audio::Ambience;
use crate::view::first_person::{FirstPerson, Own};
use crate::view::hud::{Hud, Readings};
use crate::view::moment::Moment;
use crate::view::stage::Stage;

/// How long the player lies on the sand before the results.
const DYING_SECONDS: f32 = 2.6;

/// What a dive is doing in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The player is in control.
    Playing,
    /// Time stands still behind a menu.
    Paused,
    /// The sea goes on behind the results.
    Over,
}

/// A match in progress.
pub struct Dive {
    client: Client,
    server: ServerThread,
    controls: Controls,
    stage: Stage,
    first_person: FirstPerson,
    hud: Hud,
    /// As of the last frame.
    aim: Aim,
    coach: bool,
    /// As of the last frame.
    part: Option<Part>,
    /// The tick at which the player was last alive.
    last_tick: u32,
    seconds_dead: f32,
}

impl Dive {
    /// Starts the server, and asks it for a diver called `name`. `coach` adds hints.
    pub fn start(loaded: Loaded, library: &Library, name: &str, bots: usize, coach: bool) -> io::Result<Self> {
        log::info!("dive: seed {}", loaded.seed);
        let (level, (own_end, server_end)) = (loaded.game.level().clone(), MemoryLink::pair());
        let mut server = Server::new(loaded.game, bots, loaded.seed);
        server.admit(server_end);
        Ok(Self {
            client: Client::join(own_end, name, library.content.clone(), level),
            server: ServerThread::start(server)?,
            controls: Controls::default(),
            stage: Stage::new(loaded.shoal, &library.art),
            first_person: FirstPerson::default(),
            hud: Hud::new(coach),
            aim: Aim::default(),
            coach,
            part: None,
            last_tick: 0,
            seconds_dead: 0.0,
        })
    }

    /// Waits for the server's first word. Returns whether the diver is there.
    pub fn has_arrived(&mut self) -> bool {
        self.client.update(0.0, |_, _| self.controls.command());
        self.client.own().map(|diver| self.controls.look = Vec2::new(diver.body.yaw, diver.body.pitch)).is_some()
    }

    /// Whether the server has stopped of itself.
    pub fn is_cut_off(&self) -> bool {
        self.client.is_cut_off()
    }

    /// Whether it is time for the results.
    pub fn has_ended(&self) -> bool {
        self.seconds_dead > DYING_SECONDS
    }

    /// Plays one frame, and fills the screen with it.
    pub fn frame(&mut self, part: Part, context: &mut Context) {
        let placed = Placed::new(&context.store.layout, context.ui.painter.safe());
        if part == Part::Playing {
            let situation = Situation {
                placed: &placed,
                settings: &context.store.settings,
                rules: &self.client.content.diver,
                suit: self.client.own().map(|diver| &diver.suit),
                aim: self.aim,
                magnification: self.first_person.magnification,
                seconds: context.seconds,
            };
            self.controls.read(&context.input, situation, context.ui.touch);
        } else {
            self.controls.let_go();
        }
        let seconds = if part == Part::Paused { 0.0 } else { context.seconds };
        self.advance(part, seconds);
        self.draw(seconds, context);
        if part == Part::Playing && context.ui.touch {
            let Context { ui, store, .. } = context;
            let dials = self.client.own().map(|diver| Dials {
                suit: &diver.suit,
                rules: &self.client.content.diver,
                strings: &ui.strings,
            });
            self.controls.touch.paint(&placed, dials, store.layout.opacity, self.coach, &mut ui.painter);
        }
    }

    /// Whether the player asked for the menu in the last frame.
    pub fn wants_pause(&self) -> bool {
        self.controls.wants_pause()
    }

    fn advance(&mut self, part: Part, seconds: f32) {
        if self.part.replace(part) != Some(part) {
            self.server.set_paused(part == Part::Paused);
            report::whereabouts(&self.client, self.controls.look);
        }
        self.client.update(seconds, |_, _| self.controls.command());
        report::news(&self.client);
        if self.client.own().is_some() && self.client.shown().standing.phase != Phase::Over {
            self.last_tick = self.client.shown().tick;
        } else {
            self.seconds_dead += seconds;
        }
    }

    fn draw(&mut self, seconds: f32, context: &mut Context) {
        let (client, fish) = (&self.client, context.fish());
        let Context { library, sea, ui, input, store, .. } = context;
        let moment = Moment {
            events: client.events(),
            own_body: client.body(),
            ..library.moment(seconds, client.shown(), &client.level)
        };
        let own = Own {
            player: client.player().unwrap_or_default(),
            diver: client.own(),
            feet: client.position().unwrap_or(self.first_person.feet),
            look: self.controls.look,
            deeds: client.deeds(),
        };
        let screen = ui.painter.screen().size();
        let camera = self.first_person.look(
            &moment,
            &own,
            store.settings.field_of_view.to_radians(),
            screen.x / screen.y,
            &mut sea.sounds,
        );
        self.stage.advance(&moment, &camera, fish, &mut sea.sounds);
        self.first_person.perform(&moment, &own, &camera, &mut self.stage, &mut sea.sounds);
        let own_body = moment.own_body.filter(|_| !self.first_person.is_outside());
        sea.draw(&mut self.stage, &Moment { own_body, ..moment }, &camera);

        self.aim = Aim::take(&moment, &own, &camera);
        let names = |player| client.name(player).to_owned();
        let (figures, sighted) = (&self.stage.figures, self.first_person.sighted);
        let readings = Readings {
            moment: &moment,
            own: &own,
            camera: &camera,
            figures,
            aim: self.aim,
            sighted,
            names: &names,
            strings: &ui.strings,
        };
        self.hud.update(&readings);
        if self.part == Some(Part::Playing) {
            self.hud.paint(&readings, input.held(Key::Tab), &mut ui.painter);
        } else {
            sea.sounds.ambience = Ambience { sea: 0.5, calm_music: 0.8, ..Ambience::default() };
        }
    }

    /// How it has gone so far.
    pub fn summary(&self) -> Summary {
        let (snapshot, player) = (self.client.shown(), self.client.player().unwrap_or_default());
        let tally = snapshot.tally(player);
        let run = Run {
            score: tally.score,
            wave: snapshot.standing.wave.into(),
            kills: tally.kills,
            shots: tally.shots,
            hits: tally.hits,
        };
        let name = self.client.name(player).to_owned();
        Summary { name, run, ambushes: tally.ambushes, seconds: self.last_tick / TICKS_PER_SECOND, new_best: false }
    }
}
