//! One staged moment of a match, as the view receives it, with no server behind it.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use shoalfire::app::widgets::Ui;
use shoalfire::app::AssetLibrary;
use shoalfire::game::components::{DiverState, PlayerId};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{EntityState, Event, Mark, OwnDiver, Snapshot};
use shoalfire::game::rules::StepEvents;
use shoalfire::game::scoreboard::{ScoreLine, Scoreboard};
use shoalfire::game::state::{MatchPhase, MatchState, ModeState, PlayerState, SurvivalState};
use shoalfire::net::session::ChatLine;
use shoalfire::view::audio::sound_system::SoundSystem;
use shoalfire::view::audio::SoundCueTracker;
use shoalfire::view::draw::camera::Camera;
use shoalfire::view::fish::FishSimulation;
use shoalfire::view::frame::aim::AimState;
use shoalfire::view::frame::own_player::OwnPlayer;
use shoalfire::view::frame::spectating::Spectating;
use shoalfire::view::frame::view_frame::ViewFrame;
use shoalfire::view::hud::{Coaching, Hud, HudInput, Obstruction};
use shoalfire::view::presentation::first_person::FirstPerson;
use shoalfire::view::presentation::scene_state::SceneState;
use shoalfire::view::strings::Strings;

use crate::test_phone::test_launch;
use shoalfire::game::setup::MatchSetup;

pub const ME: PlayerId = PlayerId(0);
pub const OTHER: PlayerId = PlayerId(1);
/// The entity id of the player's diver.
pub const BODY: u32 = 1;

pub static TEST_LEVEL: LazyLock<(AssetLibrary, Arc<Level>)> = LazyLock::new(|| {
    let library = AssetLibrary::load(&test_launch().assets).unwrap();
    let level = Level::bake(&library.content, "reef", &|_| {}).unwrap();
    (library, Arc::new(level))
});

/// Two divers in the fifth wave of survival. A test changes the public fields, and runs frames.
pub struct StagedMatch {
    pub level: Arc<Level>,
    pub snapshot: Snapshot,
    pub diver: Option<OwnDiver>,
    /// `events` and `step_events` last one frame.
    pub events: Vec<Event>,
    pub step_events: Vec<StepEvents>,
    pub chat: Vec<ChatLine>,
    pub marks: Vec<Mark>,
    pub shows_scores: bool,
    pub spectating: Spectating,
    pub obstructions: Vec<Obstruction>,
    pub scene_state: SceneState,
    pub sounds: SoundSystem,
    first_person: FirstPerson,
    pub hud: Hud,
}

/// Widgets for a screen of 640 by 360 dp.
pub fn test_ui() -> Ui {
    Ui::new(Strings::load(&test_launch().assets).unwrap())
}

impl StagedMatch {
    pub fn new(shows_hints: bool) -> Self {
        let ((library, level), mut snapshot) = (&*TEST_LEVEL, Snapshot::default());
        MatchSetup::for_mode("survival")
            .create_game(&library.content, level.clone(), 1)
            .unwrap()
            .capture(&mut snapshot);
        let mode =
            ModeState::Survival(SurvivalState { wave: 5, last_wave: 10, machines_left: 22, ..Default::default() });
        snapshot.match_state = MatchState { mode, phase: MatchPhase::Playing, ..MatchState::default() };
        snapshot.players =
            Vec::from([ME, OTHER].map(|player| (player, PlayerState { score: 128_500, ..PlayerState::default() })));
        snapshot.entities.clear();
        let mut diver =
            OwnDiver { id: BODY, state: DiverState::new(&library.content.diver), health: 100, ..OwnDiver::default() };
        diver.body.position = level.on_floor(level.def.diver_spawns[0].at.into());
        let fish = FishSimulation::new(0, &snapshot.cover, &library.content, &library.art, level);
        static KNOWN: LazyLock<SoundCueTracker> =
            LazyLock::new(|| SoundCueTracker::read(&test_launch().assets).unwrap());
        let mut sounds = SoundSystem::default();
        sounds.cues = KNOWN.clone();
        Self {
            level: level.clone(),
            snapshot,
            diver: Some(diver),
            events: Vec::new(),
            step_events: Vec::new(),
            chat: Vec::new(),
            marks: Vec::new(),
            shows_scores: false,
            spectating: Spectating::default(),
            obstructions: Vec::new(),
            scene_state: SceneState::new(fish, &library.art),
            sounds,
            first_person: FirstPerson::default(),
            hud: Hud::new(Coaching { ideas: shows_hints, hints: shows_hints }),
        }
    }

    pub fn diver(&mut self) -> &mut OwnDiver {
        self.diver.as_mut().unwrap()
    }

    /// Adds a living entity at `offset` from the diver, who looks along −Z.
    pub fn add(&mut self, blueprint: &str, offset: Vec3) -> &mut EntityState {
        let (blueprint, id) =
            (TEST_LEVEL.0.content.blueprints.named(blueprint).unwrap().id, self.snapshot.entities.len() as u32 + BODY);
        let position = self.diver().body.position + offset;
        self.snapshot.entities.push(EntityState {
            id,
            blueprint,
            position,
            health: 1.0,
            revealed: true,
            ..EntityState::default()
        });
        self.snapshot.entities.last_mut().unwrap()
    }

    /// Advances by `seconds`, builds the draw list and paints the HUD, as a frame of a match does.
    pub fn frame(&mut self, seconds: f32, ui: &mut Ui) -> Camera {
        let ((library, level), (events, step_events)) =
            ((&TEST_LEVEL.0, &self.level), (std::mem::take(&mut self.events), std::mem::take(&mut self.step_events)));
        let plain = library.view_frame(seconds, &self.snapshot, level);
        let view_frame = ViewFrame {
            events: &events,
            own_body: self.diver.map(|_| BODY),
            accessibility: ui.painter.accessibility,
            ..plain
        };
        let feet = self.diver.map_or(self.first_person.feet, |diver| diver.body.position);
        let own = OwnPlayer {
            player: ME,
            diver: self.diver.as_ref(),
            feet,
            look: Vec2::ZERO,
            step_events: &step_events,
            spectating: self.spectating,
        };
        let camera = self.first_person.update_camera(&view_frame, &own, 1.2, 16.0 / 9.0, &mut self.sounds);
        self.sounds.cues.advance(seconds);
        self.scene_state.advance(&view_frame, &camera, 0, &mut self.sounds);
        self.first_person.present(&view_frame, &own, &camera, &mut self.scene_state, &mut self.sounds);
        self.scene_state.build_draw_list(&view_frame, &camera, &mut self.sounds);

        let line =
            |(&(player, state), name): (_, &str)| ScoreLine { player, name: name.to_owned(), state, has_left: false };
        let lines =
            self.snapshot.players.iter().zip(["Ada", "Magdalena", "Grace"].into_iter().cycle()).map(line).collect();
        let hud_input = HudInput {
            frame: &view_frame,
            local_player: &own,
            camera: &camera,
            entities: &self.scene_state.entities,
            aim: AimState::default(),
            scope_amount: 0.0,
            scoreboard: &Scoreboard { ticks: 0, match_state: self.snapshot.match_state, lines },
            chat: &self.chat,
            marks: &self.marks,
            thumb_label: None,
            heard: self.sounds.cues.heard(),
            touch: ui.touch,
            auto_creep: ui.touch,
            gamepad: false,
            obstructions: &self.obstructions,
            strings: &ui.strings,
        };
        ui.painter.begin(Vec2::new(640.0, 360.0));
        self.hud.update(&hud_input);
        self.hud.paint(&hud_input, self.shows_scores, &mut ui.painter);
        camera
    }
}
