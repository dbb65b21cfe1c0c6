//! One staged moment of a match, as the view is told it, with no server behind it.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use shoalfire::app::widgets::Ui;
use shoalfire::app::Library;
use shoalfire::game::diver::{Deeds, Suit};
use shoalfire::game::events::Event;
use shoalfire::game::level::Level;
use shoalfire::game::modes::{ModeKind, Phase, Standing};
use shoalfire::game::players::{PlayerId, Tally};
use shoalfire::game::snapshot::{Figure, OwnDiver, Snapshot};
use shoalfire::game::Game;
use shoalfire::net::room::{ScoreLine, Scoreboard};
use shoalfire::net::session::ChatLine;
use shoalfire::view::aim::Aim;
use shoalfire::view::audio::Cues;
use shoalfire::view::camera::Camera;
use shoalfire::view::first_person::{FirstPerson, Own};
use shoalfire::view::fish::Shoal;
use shoalfire::view::hud::{Hud, Readings};
use shoalfire::view::moment::Moment;
use shoalfire::view::soundscape::Soundscape;
use shoalfire::view::stage::Stage;
use shoalfire::view::strings::Strings;

use crate::handset::launch;

pub const ME: PlayerId = PlayerId(0);
pub const OTHER: PlayerId = PlayerId(1);
/// The id of the player's body.
pub const BODY: u32 = 1;

pub static COVE: LazyLock<(Library, Arc<Level>)> = LazyLock::new(|| {
    let library = Library::read(&launch().assets).unwrap();
    let level = Level::bake(&library.content, "reef", &|_| {}).unwrap();
    (library, Arc::new(level))
});

/// Two divers in the fifth wave of survival. A test changes the public fields, and runs frames.
pub struct Scene {
    pub snapshot: Snapshot,
    pub diver: Option<OwnDiver>,
    /// These two last one frame.
    pub events: Vec<Event>,
    pub deeds: Vec<Deeds>,
    pub chat: Vec<ChatLine>,
    pub shows_scores: bool,
    pub stage: Stage,
    pub sounds: Soundscape,
    first_person: FirstPerson,
    hud: Hud,
}

/// For a screen of 640 by 360 dp.
pub fn ui() -> Ui {
    Ui::new(Strings::load(&launch().assets).unwrap())
}

impl Scene {
    pub fn new(coach: bool) -> Self {
        let ((library, level), mut snapshot) = (&*COVE, Snapshot::default());
        Game::new(library.content.clone(), level.clone(), library.content.mode("survival").unwrap(), 1)
            .capture(&mut snapshot);
        let (kind, phase) = (ModeKind::Survival, Phase::Fighting);
        snapshot.standing = Standing { kind, phase, wave: 5, last_wave: 10, machines_left: 22, ..Standing::default() };
        snapshot.tallies = Vec::from([ME, OTHER].map(|player| (player, Tally { score: 128_500, ..Tally::default() })));
        snapshot.figures.clear();
        let mut diver =
            OwnDiver { id: BODY, suit: Suit::new(&library.content.diver), health: 100, ..OwnDiver::default() };
        diver.body.position = level.on_floor(level.plan.diver_spawns[0].at.into());
        let shoal = Shoal::new(0, &snapshot.cover, &library.content, &library.art, level);
        static KNOWN: LazyLock<Cues> = LazyLock::new(|| Cues::read(&launch().assets).unwrap());
        let mut sounds = Soundscape::default();
        sounds.cues = KNOWN.clone();
        Self {
            snapshot,
            diver: Some(diver),
            events: Vec::new(),
            deeds: Vec::new(),
            chat: Vec::new(),
            shows_scores: false,
            stage: Stage::new(shoal, &library.art),
            sounds,
            first_person: FirstPerson::default(),
            hud: Hud::new(coach),
        }
    }

    pub fn diver(&mut self) -> &mut OwnDiver {
        self.diver.as_mut().unwrap()
    }

    /// Adds a living figure at `offset` from the diver, who looks along −Z.
    pub fn add(&mut self, blueprint: &str, offset: Vec3) -> &mut Figure {
        let (blueprint, id) =
            (COVE.0.content.blueprints.named(blueprint).unwrap().id, self.snapshot.figures.len() as u32 + BODY);
        let position = self.diver().body.position + offset;
        self.snapshot.figures.push(Figure {
            id,
            blueprint,
            position,
            health: 1.0,
            revealed: true,
            ..Figure::default()
        });
        self.snapshot.figures.last_mut().unwrap()
    }

    /// Lets time pass, composes the picture and paints the HUD, as a dive does.
    pub fn frame(&mut self, seconds: f32, ui: &mut Ui) -> Camera {
        let ((library, level), (events, deeds)) =
            (&*COVE, (std::mem::take(&mut self.events), std::mem::take(&mut self.deeds)));
        let plain = library.moment(seconds, &self.snapshot, level);
        let moment =
            Moment { events: &events, own_body: self.diver.map(|_| BODY), comfort: ui.painter.comfort, ..plain };
        let feet = self.diver.map_or(self.first_person.feet, |diver| diver.body.position);
        let own = Own { player: ME, diver: self.diver.as_ref(), feet, look: Vec2::ZERO, deeds: &deeds };
        let camera = self.first_person.look(&moment, &own, 1.2, 16.0 / 9.0, &mut self.sounds);
        self.sounds.cues.advance(seconds);
        self.stage.advance(&moment, &camera, 0, &mut self.sounds);
        self.first_person.perform(&moment, &own, &camera, &mut self.stage, &mut self.sounds);
        self.stage.compose(&moment, &camera, &mut self.sounds);

        let line =
            |(&(player, tally), name): (_, &str)| ScoreLine { player, name: name.to_owned(), tally, has_left: false };
        let lines = self.snapshot.tallies.iter().zip(["Ada", "Magdalena", "Grace"]).map(line).collect();
        let readings = Readings {
            moment: &moment,
            own: &own,
            camera: &camera,
            figures: &self.stage.figures,
            aim: Aim::default(),
            sighted: 0.0,
            board: &Scoreboard { ticks: 0, standing: self.snapshot.standing, lines },
            chat: &self.chat,
            heard: self.sounds.cues.heard(),
            touch: ui.touch,
            strings: &ui.strings,
        };
        ui.painter.begin(Vec2::new(640.0, 360.0));
        self.hud.update(&readings);
        self.hud.paint(&readings, self.shows_scores, &mut ui.painter);
        camera
    }
}
