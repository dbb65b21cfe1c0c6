//! One player's side of a match: the network client, the first-person view, the HUD and the pause menu.

mod following;
mod pause_overlay;
mod spectator_controls;
#[cfg(test)]
mod tests;
mod tutorial;
mod upgrade_picker;
mod verbose;

use following::Following;
use glam::Vec2;
pub use pause_overlay::DiveRequest;
use pause_overlay::PauseOverlay;
use spectator_controls::SpectatorInput;
use tutorial::TutorialControls;
use upgrade_picker::UpgradePicker;
pub use verbose::log_scores;

use super::assets::AssetLibrary;
use super::controls::Controls;
use super::input::{InputAction, InputDevice};
use super::mark_button::{Callout, MarkButton, MarkButtonUses};
use super::platform::{Haptic, Platform};
use super::screens::pause::PauseMenu;
use super::screens::room::{RoomAction, RoomView};
use super::screens::settings::ControlsInfo;
use super::store::{MatchRecord, Settings, Store};
use super::touch::paint::{paint_mark_button, ButtonGauges};
use super::touch::{is_at_school, ControlContext, PlacedLayout, TouchButton};
use super::viewport::FrameIo;
use super::widgets::Ui;
use crate::engine::geometry::Ray;
use crate::game::components::Buttons;
use crate::game::messages::{Command, Event, Feat, OwnDiver};
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::game::state::MatchPhase;
use crate::net::client::Client;
use crate::net::room::Participation;
use crate::view::audio::LoopLevels;
use crate::view::draw::camera::Camera;
use crate::view::fish::FishSimulation;
use crate::view::frame::aim::AimState;
use crate::view::frame::own_player::OwnPlayer;
use crate::view::frame::spectating::WatcherStatus;
use crate::view::frame::view_frame::ViewFrame;
use crate::view::hud::score_table::ScoreTable;
use crate::view::hud::{Coaching, Hud, HudInput, Obstruction, SpectatorBar};
use crate::view::presentation::first_person::FirstPerson;
use crate::view::presentation::scene_state::SceneState;

/// How long a finished solo match keeps playing before the results appear.
const RESULTS_DELAY_SECONDS: f32 = 2.6;
/// How far from the middle of a touch screen the wheel of quick chat lies, in dp.
const WHEEL_SHIFT: f32 = 44.0;

/// A match as one player or watcher sees and controls it, whether solo or on a LAN.
pub struct Dive {
    /// The wave from which the run could be continued if the player left now, for the pause menu.
    pub saved_wave: Option<u16>,
    client: Client,
    library: AssetLibrary,
    controls: Controls,
    mark_button: MarkButton,
    /// The entity id of the diver whose facing the controls last adopted.
    diver_id: Option<u32>,
    /// The player's line as of the last frame in which they had a slot.
    own_line: Option<ScoreLine>,
    following: Following,
    scene: SceneState,
    first_person: FirstPerson,
    hud: Hud,
    /// What thumbs and touch buttons hide in this frame.
    obstructions: Vec<Obstruction>,
    /// What the crosshair was on in the last frame, for aim assist.
    aim: AimState,
    camera: Option<Camera>,
    pause_overlay: Option<PauseOverlay>,
    upgrade_picker: UpgradePicker,
    tutorial: TutorialControls,
    has_joined: bool,
    /// How long ago the match ended.
    seconds_over: f32,
}

impl Dive {
    /// Creates a dive that has received no snapshot yet.
    pub fn new(client: Client, fish: FishSimulation, library: AssetLibrary, coaching: Coaching) -> Self {
        // A player who joins while waiting to spawn watches from the first diver spawn.
        let mut first_person = FirstPerson::default();
        first_person.feet = client.level.on_floor(client.level.def.diver_spawns[0].at.into());
        Self {
            saved_wave: None,
            client,
            controls: Controls::default(),
            mark_button: MarkButton::default(),
            diver_id: None,
            own_line: None,
            following: Following::default(),
            scene: SceneState::new(fish, &library.art),
            library,
            first_person,
            hud: Hud::new(coaching),
            obstructions: Vec::new(),
            aim: AimState::default(),
            camera: None,
            pause_overlay: None,
            upgrade_picker: UpgradePicker::default(),
            tutorial: TutorialControls::default(),
            has_joined: false,
            seconds_over: 0.0,
        }
    }

    /// Polls for the server's first snapshots. Returns whether there is a match to show.
    pub fn poll_joined(&mut self) -> bool {
        if !self.has_joined {
            self.update_client(0.0);
            let (snapshot, player) = (self.client.interpolated(), self.client.player());
            let own_state = snapshot.players.iter().find(|&&(id, _)| Some(id) == player);
            let has_to_wait = own_state
                .is_some_and(|(_, own_state)| own_state.respawn_tick.is_none_or(|tick| tick > snapshot.tick + 1));
            self.has_joined = self.client.own_diver().is_some() || has_to_wait || self.client.is_watching();
            if self.has_joined {
                verbose::log_position(&self.client, self.controls.look);
            }
        }
        self.has_joined
    }

    /// Whether the player is in control, with no menu or upgrade cards open.
    pub fn is_playing(&self) -> bool {
        self.has_joined && self.pause_overlay.is_none() && !self.upgrade_picker.is_open()
    }

    /// Whether the player has joined the match, and it is not over.
    pub fn is_in_progress(&self) -> bool {
        self.has_joined && self.client.interpolated().match_state.phase != MatchPhase::Over
    }

    /// Whether the pause menu is open.
    pub fn is_paused(&self) -> bool {
        self.pause_overlay.is_some()
    }

    /// Opens the pause menu.
    pub fn pause(&mut self) {
        let scoreboard = self.scoreboard();
        let table = ScoreTable { scoreboard: &scoreboard, own_name: self.own_name() };
        // The scoreboard learns of a new upgrade a little later than the player's own diver does.
        let held = self.client.own_diver().map_or(table.own_upgrades(), |diver| diver.state.upgrades);
        let AssetLibrary { art, content, .. } = &self.library;
        let mutators = art.mutator_badges(content.active_mutator_names()).into_iter().cloned().collect();
        self.pause_overlay =
            Some(PauseOverlay::new(PauseMenu::new(art.badges(held.iter()), mutators, self.saved_wave)));
    }

    /// Switches to a reloaded library. Its rules must be the same as this match's.
    pub fn reload_art(&mut self, library: AssetLibrary, fish_count: u32) {
        self.client.content = library.content.clone();
        self.library = library;
        self.restart_scene(fish_count as usize);
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    /// The player's feats since the last call.
    pub fn take_feats(&mut self) -> Vec<Feat> {
        self.client.take_feats()
    }

    /// Whether the link to the server has closed.
    pub fn is_disconnected(&self) -> bool {
        self.client.is_disconnected()
    }

    /// Whether the match has been over for long enough to show the results.
    pub fn has_ended(&self) -> bool {
        self.seconds_over > RESULTS_DELAY_SECONDS
    }

    /// The camera of the last frame.
    pub fn camera(&self) -> Option<&Camera> {
        self.camera.as_ref()
    }

    /// The scoreboard as of the snapshot that is on the screen.
    pub fn scoreboard(&self) -> Scoreboard {
        self.client.scoreboard()
    }

    /// The player's name on the scoreboard; empty for one who has only watched.
    pub fn own_name(&self) -> &str {
        self.own_line.as_ref().map_or("", |line| &line.name)
    }

    /// The player's own result on `scoreboard`, as their records keep it. A running match's scoreboard has no line for
    /// one who has gone to the watchers, so theirs is as they left it.
    pub fn match_record(&self, scoreboard: &Scoreboard) -> Option<MatchRecord> {
        let (own, mut scoreboard) = (self.own_line.as_ref()?, scoreboard.clone());
        scoreboard.lines.extend(self.client.player().is_none().then(|| ScoreLine { has_left: true, ..own.clone() }));
        MatchRecord::from_scoreboard(&scoreboard, &own.name, &self.client.level.name)
    }

    /// Plays and draws one frame. Without a LAN `room`, the match stops behind the pause menu and the upgrade cards,
    /// and while `is_frozen`. The settings screen in the pause menu changes `store`.
    pub fn play(
        &mut self,
        room: Option<RoomView>,
        is_frozen: bool,
        store: &mut Store,
        platform: &mut dyn Platform,
        io: &mut FrameIo,
    ) -> Option<DiveRequest> {
        let every_button =
            PlacedLayout::new(&store.layout, io.ui.painter.safe_area()).for_weapons(self.client.rules().slots());
        let uses = self.mark_button_uses(room.is_some());
        let placed = self.in_use(every_button, uses);
        let (was_playing, by_touch) = (self.is_playing(), io.ui.device() == InputDevice::Touch);
        let (mut spectator, mut callout) = (SpectatorInput::default(), None);
        if was_playing {
            callout =
                self.mark_button.read(io.input, &store.settings, io.ui.touch.then_some(&placed), uses, io.seconds);
            self.read_controls(&placed, &store.settings, io);
            spectator = SpectatorInput::read(io.input, &store.settings, &SpectatorBar::new(&io.ui.painter));
            self.tutorial.update(&self.client, io);
        }
        if by_touch && was_playing {
            io.ui.keep_clear(placed.buttons().map(|(_, circle)| circle).chain([placed.pause]).map(|it| it.bounds()));
        }
        self.obstructions.clear();
        self.obstructions.extend(self.controls.touch.obstructions(&placed).filter(|_| by_touch));
        let elapsed = |is_halted: bool| if (is_halted || is_frozen) && room.is_none() { 0.0 } else { io.seconds };
        self.update_client(elapsed(!was_playing));
        self.following.update(&mut self.client, spectator.step, elapsed(!was_playing));
        self.upgrade_picker.update(&self.client, elapsed(!was_playing));
        // The fish keep swimming behind the upgrade cards.
        let seconds = elapsed(self.pause_overlay.is_some());
        let scoreboard = self.scoreboard();
        self.draw(seconds, &scoreboard, room, &store.settings, io);

        let rejoins = spectator.rejoins && room.is_some_and(|room| !room.me.participation.wants_to_play());
        let mut request = rejoins.then_some(DiveRequest::Room(RoomAction::SetWatching(false)));
        match callout {
            Some(Callout::Mark) => _ = self.mark(),
            Some(Callout::Say(phrase)) => request = Some(DiveRequest::Room(RoomAction::Say(phrase))),
            None => {}
        }
        if self.is_paused() {
            let own_name = self.client.player().map_or("", |player| self.client.name(player));
            let table = ScoreTable { scoreboard: &scoreboard, own_name };
            let info = ControlsInfo { rules: &self.library.content.diver, has_gyroscope: platform.has_gyroscope() };
            request = PauseOverlay::show(&mut self.pause_overlay, table, room, info, store, io.ui);
        } else {
            let wants_pause = if self.upgrade_picker.is_open() {
                self.upgrade_picker.show(&self.client, room.is_some(), &self.library.art, io);
                io.ui.back_pressed()
            } else {
                if by_touch {
                    self.paint_touch_controls(&self.in_use(every_button, uses), store.layout.opacity, uses, io.ui);
                }
                if let Some(wheel) = self.mark_button.open_wheel() {
                    // It lies away from the thumb that holds it open.
                    let (middle, thumb) =
                        (io.ui.painter.screen().center(), every_button.circle(TouchButton::Mark).center);
                    let aside = WHEEL_SHIFT.copysign(middle.x - thumb.x) * f32::from(by_touch);
                    wheel.paint(middle + Vec2::X * aside, &io.ui.strings, &mut io.ui.painter);
                }
                match (self.strongest_haptic(), io.input.pad_in_use()) {
                    (Some(haptic), Some(pad)) if store.settings.rumble => platform.rumble(pad, haptic),
                    (Some(haptic), None) if by_touch && store.settings.haptics => platform.vibrate(haptic),
                    _ => {}
                }
                self.controls.wants_pause()
            };
            // A match that finished loading under a phone's shade has missed the event.
            let is_unattended = io.input.focus_lost() || (io.ui.touch && !io.input.has_focus());
            if wants_pause || is_unattended || (io.input.pad_lost() && room.is_none()) {
                self.pause();
            }
        }
        if was_playing != self.is_playing() {
            self.controls.release_all();
            self.mark_button = MarkButton::default();
            verbose::log_position(&self.client, self.controls.look);
        }
        request
    }

    /// Keeps the match moving behind the results screen, with no input.
    pub fn run_behind_results(&mut self, settings: &Settings, io: &mut FrameIo) {
        self.controls.release_all();
        self.pause_overlay.get_or_insert_default();
        self.update_client(io.seconds);
        self.following.update(&mut self.client, 0, io.seconds);
        self.draw(io.seconds, &self.scoreboard(), None, settings, io);
    }

    fn mark_button_uses(&self, has_room: bool) -> MarkButtonUses {
        let snapshot = self.client.interpolated();
        let has_mates = self.client.player().is_some_and(|own| snapshot.mates_of(own).next().is_some());
        let has_view = self.client.own_diver().is_some() && !self.first_person.is_spectating();
        MarkButtonUses {
            marks: has_mates && has_view && snapshot.match_state.mode.tutorial().is_none(),
            chats: has_room,
        }
    }

    /// `layout` without the buttons that the player has no use for now.
    fn in_use(&self, layout: PlacedLayout, uses: MarkButtonUses) -> PlacedLayout {
        let layout = layout.for_role(self.client.own_diver().map(|diver| diver.state.role).unwrap_or_default());
        if uses.any() {
            layout
        } else {
            layout.without(TouchButton::Mark)
        }
    }

    /// Marks what the crosshair is on.
    fn mark(&mut self) -> Option<()> {
        let (client, camera) = (&mut self.client, self.camera?);
        let ray = Ray { origin: camera.eye, direction: camera.forward() };
        client.mark(client.interpolated().aim_mark(client.player()?, &ray, &client.content, &client.level));
        Some(())
    }

    fn read_controls(&mut self, placed: &PlacedLayout, settings: &Settings, io: &FrameIo) {
        let (rules, cover) = (self.client.rules(), &self.client.interpolated().cover);
        let context = ControlContext {
            placed,
            settings,
            rules,
            diver: self.client.own_diver().map(|diver| &diver.state),
            aim: self.aim,
            at_school: self.client.own_diver().is_some_and(|diver| is_at_school(&diver.body, rules, cover)),
            magnification: self.first_person.magnification,
            seconds: io.seconds,
        };
        let look = self.controls.look;
        self.controls.read(io.input, context, io.ui.touch);
        if self.mark_button.takes_look() {
            self.controls.look = look;
        }
    }

    /// Advances the client by `seconds`. For each tick in that time, it sends a command and predicts its result.
    fn update_client(&mut self, seconds: f32) {
        let handovers = self.client.handovers();
        let Self { client, controls, diver_id, upgrade_picker, tutorial, .. } = self;
        // A newly spawned diver has its own facing, which the first command must not override.
        let adopt_facing = |diver: &OwnDiver, diver_id: &mut Option<u32>, controls: &mut Controls| {
            if diver_id.replace(diver.id) != Some(diver.id) {
                controls.look = Vec2::new(diver.body.yaw, diver.body.pitch);
            }
        };
        client.update(seconds, |_, diver| {
            adopt_facing(diver, diver_id, controls);
            let command = controls.command();
            Command {
                upgrade_pick: upgrade_picker.pick,
                buttons: command.buttons | Buttons::SKIP.when(tutorial.wants_skip),
                ..command
            }
        });
        if self.client.handovers() != handovers {
            // A new server uses the old one's entity ids for other bodies, and its schools are elsewhere.
            (self.diver_id, self.following) = (None, Following::default());
            self.restart_scene(self.scene.fish.count());
        }
        if let Some(diver) = self.client.own_diver() {
            adopt_facing(diver, &mut self.diver_id, &mut self.controls);
        }
        self.note_own_line();
        verbose::log_events(&self.client);
        self.seconds_over += seconds * f32::from(self.client.interpolated().match_state.phase == MatchPhase::Over);
    }

    fn note_own_line(&mut self) {
        let Some(player) = self.client.player() else { return };
        let line = self.own_line.get_or_insert_default();
        (line.player, line.state) = (player, self.client.interpolated().player_state(player));
        self.client.name(player).clone_into(&mut line.name);
    }

    /// Drops every animation and effect, and puts `fish_count` fish into the schools where they are now.
    fn restart_scene(&mut self, fish_count: usize) {
        let (client, AssetLibrary { content, art, .. }) = (&self.client, &self.library);
        let fish = FishSimulation::new(fish_count, &client.interpolated().cover, content, art, &client.level);
        self.scene = SceneState { clock: self.scene.clock, ..SceneState::new(fish, art) };
    }

    /// Draws the match and the HUD, after `seconds` of match time.
    fn draw(
        &mut self,
        seconds: f32,
        scoreboard: &Scoreboard,
        room: Option<RoomView>,
        settings: &Settings,
        io: &mut FrameIo,
    ) {
        let (client, library, FrameIo { presenter, ui, input, .. }) = (&self.client, &self.library, io);
        let view_frame = ViewFrame {
            events: client.events(),
            own_body: client.body_id(),
            accessibility: presenter.accessibility,
            rules: client.rules(),
            ..library.view_frame(seconds, self.following.snapshot(client), &client.level)
        };
        let own = OwnPlayer {
            player: client.player().or(client.followed()).unwrap_or_default(),
            diver: client.own_diver(),
            feet: client.render_position().unwrap_or(self.first_person.feet),
            look: self.controls.look,
            step_events: client.step_events(),
            spectating: self.following.spectating(client, room.map_or(WatcherStatus::Watching, watcher_status)),
        };
        let (screen, field_of_view) = (ui.painter.screen().size(), settings.field_of_view.to_radians());
        let camera = self.first_person.update_camera(
            &view_frame,
            &own,
            field_of_view,
            screen.x / screen.y,
            &mut presenter.sounds,
        );
        self.scene.advance(&view_frame, &camera, presenter.fish_count, &mut presenter.sounds);
        self.first_person.present(&view_frame, &own, &camera, &mut self.scene, &mut presenter.sounds);
        let own_body = self.first_person.body_round_camera(&view_frame, &own, &camera);
        presenter.draw(&mut self.scene, &ViewFrame { own_body, ..view_frame }, &camera);

        let own = OwnPlayer { diver: own.diver.filter(|_| !self.first_person.is_spectating()), ..own };
        (self.aim, self.camera) = (AimState::compute(&view_frame, &own, &camera), Some(camera));
        // The labels occupy the same place as the visual sound cues and the warnings, which matter more.
        let is_busy = self.hud.is_warning() || (settings.sound_cues && !presenter.sounds.cues.heard().is_empty());
        let hud_input = HudInput {
            frame: &view_frame,
            local_player: &own,
            camera: &camera,
            entities: &self.scene.entities,
            aim: self.aim,
            scope_amount: self.first_person.scope_raised,
            scoreboard,
            chat: room.map_or(&[], |room| room.chat),
            marks: client.marks(),
            thumb_label: self.controls.touch.next_label().filter(|_| ui.device() == InputDevice::Touch && !is_busy),
            heard: presenter.sounds.cues.heard(),
            touch: ui.device() == InputDevice::Touch,
            gamepad: ui.device() == InputDevice::Gamepad,
            auto_creep: ui.device() == InputDevice::Touch && settings.auto_creep,
            obstructions: &self.obstructions,
            strings: &ui.strings,
        };
        self.hud.update(&hud_input);
        if self.pause_overlay.is_none() && !self.upgrade_picker.is_open() {
            let shows_scores =
                settings.keys.held(InputAction::Scores, input) || settings.pad_buttons.held(InputAction::Scores, input);
            self.hud.paint(&hud_input, shows_scores, &mut ui.painter);
        } else {
            presenter.sounds.ambience = LoopLevels { sea: 0.5, calm_music: 0.8, ..LoopLevels::default() };
        }
        self.hud.sounds().iter().for_each(|name| presenter.sounds.play(name));
    }

    fn paint_touch_controls(&self, placed: &PlacedLayout, opacity: f32, uses: MarkButtonUses, ui: &mut Ui) {
        let (rules, strings) = (self.client.rules(), &ui.strings);
        let diver = self.client.own_diver().filter(|_| !self.first_person.is_spectating());
        let gauges = diver.map(|diver| ButtonGauges {
            diver: &diver.state,
            rules,
            strings,
            restock_seconds: diver.state.restock_seconds(self.client.interpolated().tick),
        });
        self.controls.touch.paint(placed, gauges, opacity, self.hud.thumb_label(), &mut ui.painter);
        if uses.any() {
            ui.painter.opacity = opacity;
            paint_mark_button(
                placed.circle(TouchButton::Mark),
                self.mark_button.is_pressed(),
                uses.marks,
                &mut ui.painter,
            );
            ui.painter.opacity = 1.0;
        }
    }

    /// The vibration for the hits that the player dealt or took in this frame.
    fn strongest_haptic(&self) -> Option<Haptic> {
        let haptics = self.client.events().iter().filter_map(|event| match *event {
            Event::Hit { victim, .. } if Some(victim) == self.diver_id => Some(Haptic::Hurt),
            Event::Hit { attacker, fatal, .. } if Some(attacker) == self.diver_id => {
                Some(if fatal { Haptic::Kill } else { Haptic::Hit })
            }
            _ => None,
        });
        haptics.max()
    }
}

fn watcher_status(RoomView { room, me, .. }: RoomView) -> WatcherStatus {
    match me.participation {
        // The room tells of a slot a moment before the match does.
        Participation::Plays => WatcherStatus::Waiting(0),
        Participation::Waits => WatcherStatus::Waiting(room.waiting_before(me)),
        Participation::Watches => WatcherStatus::Watching,
        Participation::Idles => WatcherStatus::Idled,
    }
}
