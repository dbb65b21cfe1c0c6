//! The aquarium: a sea to watch, to swim in and to ride through, whose fish are named and whose boids can be tuned.

mod boids_overlay;
mod camera_rig;
mod creatures;
mod follow_camera;
mod free_camera;
mod name_card;
mod presence;
mod tour;
mod toys;
mod transition;
mod viewpoint;
mod visitor_controls;

use std::collections::BTreeSet;

use boids_overlay::BoidsOverlay;
use camera_rig::CameraRig;
use creatures::{all_species, creatures, in_view, one_of_each, Creature};
use glam::Vec2;
use name_card::NameCard;
use presence::Presence;
use viewpoint::Surroundings;
use visitor_controls::{landings, ControlSetup, VisitorControls, Wishes};

use super::input::InputDevice;
use super::screens::aquarium::guide::{self, GuideChoice, GuideEntry};
use super::screens::aquarium::sliders::{self, AquariumSettings, SlidersChoice};
use super::screens::aquarium::toolbar::{self, Tool};
use super::screens::levels;
use super::store::{Settings, TouchLayout};
use super::viewport::{FrameIo, LoadedMatch, LocalMatch};
use super::widgets::Ui;
use crate::engine::geometry::{smoothstep, Ray};
use crate::view::audio::LoopLevels;
use crate::view::draw::camera::Camera;
use crate::view::paint::palette::DUSK;

/// The tour takes the camera back after this long without input: from a visitor who swims, and from one who rides.
const TOUR_AFTER_SECONDS: (f32, f32) = (25.0, 60.0);
/// A school is named within this many metres of its edge, and can be picked for a ride within this many.
const NAMING_RANGE: f32 = 8.0;
const RIDING_RANGE: f32 = 30.0;
/// How long the sea takes to appear.
const FADE_IN_SECONDS: f32 = 1.0;

/// What lies over the sea.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Interface {
    Toolbar,
    /// The controls of a visitor who swims or rides.
    Steering,
    Sliders,
    Guide,
    Seas,
}

/// Something that has happened in the aquarium, for its owner to act on.
pub enum AquariumEvent {
    /// The visitor has met the species of this name for the first time.
    Met(String),
    /// The visitor wants the level of this name.
    ChangeSea(String),
    Leave,
}

/// A loaded level with no divers or machines in it, and its visitor.
pub struct Aquarium {
    pub tuning: AquariumSettings,
    local_match: LocalMatch,
    rig: CameraRig,
    interface: Interface,
    controls: VisitorControls,
    presence: Presence,
    name_card: NameCard,
    overlay: BoidsOverlay,
    /// The species of all levels, and those of them that the visitor has met.
    all_species: BTreeSet<String>,
    species_met: BTreeSet<String>,
    /// A ride that a screen has asked for, which the next frame begins: with a species, or with whatever is in view.
    wanted_ride: Option<Option<String>>,
}

impl Aquarium {
    /// Opens on the tour.
    pub fn new(loaded: LoadedMatch, tuning: AquariumSettings, species_met: Vec<String>) -> Self {
        let (rig, all_species) = (CameraRig::new(loaded.game.level(), loaded.seed), all_species(&loaded.library));
        let mut local_match = LocalMatch::new(loaded);
        local_match.scene.fish.tune(&local_match.library.art, |rules| tuning.apply(rules));
        Self {
            tuning,
            local_match,
            rig,
            interface: Interface::Toolbar,
            controls: VisitorControls::default(),
            presence: Presence::default(),
            name_card: NameCard::default(),
            overlay: BoidsOverlay::default(),
            species_met: species_met.into_iter().filter(|name| all_species.contains(name)).collect(),
            all_species,
            wanted_ride: None,
        }
    }

    /// Whether the visitor is swimming or riding, with no screen open.
    pub fn is_playing(&self) -> bool {
        self.interface == Interface::Steering
    }

    /// Runs and draws one frame.
    pub fn frame(&mut self, settings: &Settings, layout: &TouchLayout, io: &mut FrameIo) -> Vec<AquariumEvent> {
        let library = self.local_match.library.clone();
        let setup = ControlSetup { settings, layout, rules: &library.content.diver };
        self.local_match.advance(io.seconds);
        let creatures = creatures(&self.local_match, &library);
        let wishes = self.read_input(setup, io);
        self.move_camera(&wishes, &creatures, settings.reduced_motion);
        let screen = io.ui.painter.screen().size();
        let camera = self.rig.viewpoint.camera(settings.field_of_view.to_radians(), screen.x / screen.y);
        self.play_with_fish(&wishes, &camera, io);
        self.draw_sea(&camera, io);
        let met = self.name_creature(&creatures, io);
        let chosen = self.show_interface(&wishes, &creatures, setup, io.ui);
        self.choose_processor(io);
        met.into_iter().chain(chosen).collect()
    }

    /// Reads the controls, and hands them to a visitor who starts to move while they watch.
    fn read_input(&mut self, setup: ControlSetup, io: &mut FrameIo) -> Wishes {
        let wishes = match self.interface {
            Interface::Toolbar | Interface::Steering => {
                self.controls.read(self.rig.viewpoint.look, self.is_playing(), setup, io)
            }
            _ => Wishes::default(),
        };
        let was_hidden = self.presence.opacity < 0.2;
        // A phone that steers by tilting is never quite still.
        let is_turning = wishes.turned != Vec2::ZERO && io.ui.device() == InputDevice::Gamepad;
        self.presence.update(io.input, wishes.swims || is_turning, self.local_match.frame_seconds());
        if self.interface != Interface::Toolbar {
            return wishes;
        }
        if was_hidden && landings(io.input).next().is_some() {
            // A finger cannot have meant a tool that it could not see.
            io.ui.ignore_input();
        }
        let toolbar = toolbar::area(io.ui.painter.safe_area());
        self.presence.tap.take_if(|at| toolbar.contains(*at));
        if wishes.swims || is_turning || self.presence.dragged_from().is_some_and(|from| !toolbar.contains(from)) {
            self.open(Interface::Steering);
        }
        Wishes::default()
    }

    fn move_camera(&mut self, wishes: &Wishes, creatures: &[Creature], reduced_motion: bool) {
        let (seconds, rig) = (self.local_match.frame_seconds(), &mut self.rig);
        let (level, fish) = (self.local_match.game.level(), &mut self.local_match.scene.fish);
        let sea = &mut Surroundings { seconds, level, creatures, fish, reduced_motion };
        if let Some(species) = self.wanted_ride.take().or(wishes.rides.then_some(None)) {
            if let Some(creature) = choose_ride(species.as_deref(), rig, sea) {
                log::info!("aquarium: riding with {}", creature.name);
                rig.ride(creature, sea);
            }
        } else if wishes.swims {
            rig.let_go();
        }
        let patience = if rig.ridden().is_some() { TOUR_AFTER_SECONDS.1 } else { TOUR_AFTER_SECONDS.0 };
        // Someone who studies the boids may well keep still for longer.
        let may_tour = matches!(self.interface, Interface::Toolbar | Interface::Steering) && !self.tuning.shows_forces;
        let resumes_tour = may_tour && !rig.is_touring() && self.presence.idle_seconds > patience;
        if resumes_tour {
            rig.continue_tour(sea);
        }
        rig.update(&wishes.command, wishes.turned, sea);
        if resumes_tour {
            self.open(Interface::Toolbar);
        }
    }

    fn play_with_fish(&mut self, wishes: &Wishes, camera: &Camera, FrameIo { ui, presenter, .. }: &mut FrameIo) {
        let screen = ui.painter.screen();
        let tap = self.presence.tap.filter(|_| self.interface == Interface::Toolbar);
        if let Some(point) = tap.or(wishes.scares.then(|| screen.center())) {
            let across = (point - screen.center()) / screen.size() * Vec2::new(2.0, -2.0) * camera.tan_half_fov;
            let ray = Ray { origin: camera.eye, direction: camera.rotation * across.extend(-1.0).normalize() };
            toys::scare(&ray, &mut self.local_match, &mut presenter.sounds);
        }
        if let Some(point) = self.rig.bow_wave() {
            self.local_match.game.scare_fish(point, toys::SCARE_RADIUS);
        }
        if wishes.lures {
            toys::throw_lure(&self.rig.viewpoint, self.rig.velocity, &mut self.local_match.game, &mut presenter.sounds);
        }
    }

    fn draw_sea(&mut self, camera: &Camera, FrameIo { ui, presenter, .. }: &mut FrameIo) {
        let breathing = 0.4 * f32::from(self.is_playing() && self.rig.ridden().is_none());
        presenter.sounds.ambience = LoopLevels { sea: 0.8, breathing, aquarium_music: 1.0, ..LoopLevels::default() };
        // Read the flock before drawing starts its next step, so that the overlay and the fish show the same instant.
        let wants_overlay = self.tuning.shows_forces && !self.tuning.on_gpu;
        self.overlay.update(wants_overlay.then_some(&mut self.local_match.scene.fish), camera);
        self.local_match.draw(camera, self.tuning.fish, presenter);
        self.overlay.paint(camera, self.has_thumbs_below(ui), &ui.strings, &mut ui.painter);
        let veil = self.rig.veil().max(smoothstep(FADE_IN_SECONDS, 0.0, self.local_match.scene.clock as f32));
        if veil > 0.0 {
            ui.painter.rect(ui.painter.screen(), DUSK.fade(veil));
        }
    }

    /// Names the creature that the camera follows, or else one that is near and in view.
    fn name_creature(&mut self, creatures: &[Creature], io: &mut FrameIo) -> Option<AquariumEvent> {
        let (view, level) = (&self.rig.viewpoint, self.local_match.game.level());
        // The overlay's legend has the card's place.
        let has_room = matches!(self.interface, Interface::Toolbar | Interface::Steering)
            && (!self.tuning.shows_forces || self.tuning.on_gpu);
        let subject = match self.rig.followed() {
            _ if !has_room || self.rig.is_under_way() => {
                self.name_card.dismiss();
                None
            }
            Some(id) => creatures.iter().find(|creature| creature.id == id),
            None => in_view(creatures, (view.eye, view.forward()), NAMING_RANGE, self.name_card.name(), level),
        };
        let name = subject.map(|creature| creature.name);
        let is_new = self.name_card.update(name, self.local_match.frame_seconds());
        if has_room {
            let is_high = self.has_thumbs_below(io.ui);
            let room = io.ui.painter.safe_area().grow(if io.ui.is_compact() { -16.0 } else { -36.0 });
            self.name_card.paint(room, is_high, &io.ui.strings, &mut io.ui.painter);
        }
        let name = name.filter(|&name| is_new && self.species_met.insert(name.to_owned()))?;
        self.name_card.tally = Some(self.tally());
        io.presenter.sounds.play("species_met");
        Some(AquariumEvent::Met(name.to_owned()))
    }

    /// Whether the touch controls have both lower corners of the screen.
    fn has_thumbs_below(&self, ui: &Ui) -> bool {
        self.is_playing() && ui.device() == InputDevice::Touch
    }

    /// How many species the visitor has met, and of how many.
    fn tally(&self) -> (usize, usize) {
        (self.species_met.len(), self.all_species.len())
    }

    fn show_interface(
        &mut self,
        wishes: &Wishes,
        creatures: &[Creature],
        setup: ControlSetup,
        ui: &mut Ui,
    ) -> Option<AquariumEvent> {
        let tally = self.tally();
        let LocalMatch { game, library, scene, .. } = &mut self.local_match;
        let next = match self.interface {
            Interface::Toolbar => match toolbar::show(ui, self.presence.opacity)? {
                Tool::Swim => {
                    self.rig.let_go();
                    Interface::Steering
                }
                Tool::Ride => {
                    self.wanted_ride = Some(None);
                    Interface::Steering
                }
                Tool::Guide => Interface::Guide,
                Tool::Seas => Interface::Seas,
                Tool::Sliders => Interface::Sliders,
                Tool::Leave => return Some(AquariumEvent::Leave),
            },
            Interface::Steering if wishes.wants_sliders => Interface::Sliders,
            Interface::Steering if wishes.wants_toolbar => Interface::Toolbar,
            Interface::Steering => {
                self.controls.paint(self.rig.ridden().is_some(), self.presence.opacity, setup, ui);
                return None;
            }
            Interface::Sliders => {
                let choice = sliders::show(ui, &mut self.tuning);
                scene.fish.tune(&library.art, |rules| self.tuning.apply(rules));
                match choice? {
                    SlidersChoice::Swim => Interface::Steering,
                    SlidersChoice::Back => Interface::Toolbar,
                }
            }
            Interface::Guide => {
                let entries = Vec::from_iter(one_of_each(creatures).map(|&Creature { name, likeness, .. }| {
                    GuideEntry { name, likeness, is_met: self.species_met.contains(name) }
                }));
                match guide::show(ui, &game.level().name, &entries, tally, &library.art)? {
                    GuideChoice::Ride(species) => {
                        self.wanted_ride = Some(Some(species.to_owned()));
                        Interface::Steering
                    }
                    GuideChoice::Back => Interface::Toolbar,
                }
            }
            Interface::Seas => {
                let mut level = game.level().name.clone();
                levels::show(ui, &mut level, library).then_some(())?;
                if level != game.level().name {
                    return Some(AquariumEvent::ChangeSea(level));
                }
                Interface::Toolbar
            }
        };
        self.open(next);
        None
    }

    fn open(&mut self, interface: Interface) {
        // A thumb that has begun to steer over the toolbar goes on doing so.
        if interface != Interface::Steering {
            self.controls.release_all();
        }
        // The sliders need a view that holds still, but a ride goes on through them.
        if matches!(interface, Interface::Steering | Interface::Sliders)
            && self.rig.is_touring()
            && self.wanted_ride.is_none()
        {
            self.rig.let_go();
        }
        self.presence.cancel_press();
        self.interface = interface;
    }

    /// Moves the fish to the processor that the sliders name, if it will have them.
    fn choose_processor(&mut self, FrameIo { ui, presenter, input, .. }: &mut FrameIo) {
        let (fish, library) = (&mut self.local_match.scene.fish, &self.local_match.library);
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
    }
}

/// The nearest creature of a `species`. Without one: from a ride, of the next species in turn; and otherwise the creature
/// that the camera is on or near.
fn choose_ride<'a>(species: Option<&str>, rig: &CameraRig, sea: &Surroundings<'a>) -> Option<&'a Creature<'a>> {
    let (eye, forward) = (rig.viewpoint.eye, rig.viewpoint.forward());
    let after_ridden = rig.ridden().and_then(|id| sea.creature(id)).and_then(|ridden| {
        let names = Vec::from_iter(one_of_each(sea.creatures).map(|creature| creature.name));
        Some(names[(names.iter().position(|&name| name == ridden.name)? + 1) % names.len()])
    });
    let species = species.or(after_ridden);
    let seen = rig.followed().and_then(|id| sea.creature(id));
    let seen = seen.or_else(|| in_view(sea.creatures, (eye, forward), RIDING_RANGE, None, sea.level));
    let kin = sea.creatures.iter().filter(|creature| species.is_none_or(|name| name == creature.name));
    let nearest = kin.min_by(|one, other| eye.distance(one.centre).total_cmp(&eye.distance(other.centre)));
    seen.filter(|_| species.is_none()).or(nearest)
}
