//! Finds a place on each level, has the actor perform there, and takes the pictures.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use image::{imageops, RgbaImage};
use shoalfire::app::AssetLibrary;
use shoalfire::engine::ecs::BlueprintId;
use shoalfire::engine::geometry::{direction, yaw_of, Ray};
use shoalfire::engine::random::Random;
use shoalfire::game::components::{DiverState, Frame, Mood, PlayerId, Stance, Swimmer, Team, Walker};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{EntityState, Snapshot};
use shoalfire::view::entities::ViewModel;

use crate::stage::Stage;
use crate::{Action, Options};

/// The height of a phone's canvas, in pixels.
const PHONE_ROWS: f32 = 810.0;
const STEP_SECONDS: f32 = 1.0 / 60.0;
/// The actor performs for this long before the first picture.
const LEAD_SECONDS: f32 = 1.5;

#[derive(Clone, Copy)]
pub enum Subject {
    Body(BlueprintId),
    /// A weapon's slot.
    Weapon(u8),
}

impl Subject {
    pub fn named(name: &str, library: &AssetLibrary) -> Option<Self> {
        let (diver, blueprint) = (&library.content.diver, library.content.blueprints.named(name));
        let weapon = (0..diver.slots()).find(|&slot| diver.weapon(slot).name == name);
        weapon.map(Self::Weapon).or(blueprint.map(|blueprint| Self::Body(blueprint.id)))
    }
}

/// Where the actor stands, and the direction from there to the camera.
struct Set {
    level: Arc<Level>,
    snapshot: Snapshot,
    own_diver: DiverState,
    feet: Vec3,
    to_camera: Vec3,
}

/// One sheet for each subject. Each level is loaded once.
pub fn sheets(stage: &mut Stage, subjects: &[Subject], options: &Options) -> Vec<RgbaImage> {
    let mut rows = vec![Vec::new(); subjects.len()];
    for level in &options.levels {
        let set = Set::find(stage, level, options);
        for (subject, rows) in subjects.iter().zip(&mut rows) {
            match *subject {
                Subject::Weapon(slot) => rows.push(vec![set.weapon(stage, slot)]),
                Subject::Body(blueprint) => rows.extend(options.actions.iter().map(|&action| {
                    let views =
                        options.distances.iter().flat_map(|&far| options.turns.iter().map(move |&by| [far, by]));
                    Vec::from_iter(views.flat_map(|view| set.strip(stage, blueprint, action, view, options)))
                })),
            }
        }
    }
    let paste = |rows: Vec<Vec<RgbaImage>>| {
        let mut sheet = RgbaImage::new(rows[0].len() as u32 * options.side, rows.len() as u32 * options.side);
        for (y, row) in (0..).step_by(options.side as usize).zip(&rows) {
            for (x, picture) in (0..).step_by(options.side as usize).zip(row) {
                imageops::replace(&mut sheet, picture, x, y);
            }
        }
        sheet
    };
    rows.into_iter().map(paste).collect()
}

impl Set {
    /// A sunlit place with scenery behind it, which can be seen from 3 to 33 m away.
    fn find(stage: &mut Stage, level: &str, options: &Options) -> Self {
        let (level, mut random) = (stage.load_level(level), Random::new(options.seed));
        let (solids, to_sun) = (&level.solids, stage.library.art.scenery(&level.name).water.to_sun());
        let mut places = std::iter::repeat_with(|| {
            (level.on_floor(random.in_ball().xz() * level.def.reach), direction(random.unit() * TAU, 0.0))
        });
        let is_fit = |&(feet, to_camera): &(Vec3, Vec3)| {
            let chest = feet + Vec3::Y * 0.7;
            let behind = solids.raycast(&Ray { origin: chest, direction: -to_camera }, options.backdrop * 1.2);
            let sees = |range: f32| {
                let eye = level.on_floor((feet + to_camera * range).xz()) + Vec3::Y * 1.6;
                let aside = to_camera.cross(Vec3::Y) * (options.backdrop * 0.3).min(3.0);
                solids.distance(eye) > 1.2
                    && [-aside, Vec3::ZERO, aside].iter().all(|&by| solids.is_clear(eye, chest + by))
            };
            behind.is_some_and(|range| range > options.backdrop * 0.8)
                && to_camera.dot(to_sun) > 0.0
                && solids.is_clear(chest, chest + to_sun * 12.0)
                && [3.5, 6.0, 11.0, 31.0, 33.0].into_iter().all(sees)
        };
        let (feet, to_camera) = places.by_ref().take(200_000).find(is_fit).expect("the level has such a place");
        let (mut game, mut snapshot) = stage.game(&level, 1);
        let player = game.join("Photographer").expect("an empty match has room");
        game.tick(&[]);
        let own_diver = game.own_diver(player).expect("a diver spawns at once").state;
        snapshot.entities.clear();
        snapshot.cover.schools.clear();
        Self { level, snapshot, own_diver, feet, to_camera }
    }

    fn strip(
        &self,
        stage: &mut Stage,
        blueprint: BlueprintId,
        action: Action,
        [distance, turn]: [f32; 2],
        options: &Options,
    ) -> Vec<RgbaImage> {
        let content = stage.library.content.clone();
        let (radius, height) = content.component_of::<Frame>(blueprint).map_or((0.5, 1.0), |it| (it.radius, it.height));
        let swimmer = content.component_of::<Swimmer>(blueprint);
        let machine_speed = content.component_of::<Walker>(blueprint).map(|it| it.speed).or(swimmer.map(|it| it.speed));
        let (abilities, yaw) = (&content.diver.abilities, yaw_of(self.to_camera) + turn.to_radians());
        let speed = match action {
            Action::Creep => machine_speed.map_or(abilities.creep_speed, |speed| speed * 0.4),
            Action::Run | Action::Strafe | Action::Leap => machine_speed.unwrap_or(abilities.run_speed),
            Action::Boost => abilities.boost_speed,
            _ => 0.0,
        };
        let heading = direction(yaw + if action == Action::Strafe { TAU / 4.0 } else { 0.0 }, 0.0);
        let lift = Vec3::Y * if swimmer.is_some() || action == Action::Leap { 1.4 } else { 0.0 };
        let is_diver = content.blueprints.named("diver").is_some_and(|diver| diver.id == blueprint);
        let entity = EntityState {
            id: 1,
            blueprint,
            yaw,
            health: if action == Action::Dead { 0.0 } else { options.health },
            stance: action.stance(),
            mood: if action == Action::Calm { Mood::Calm } else { Mood::Hunting },
            phase: options.phase,
            player: is_diver.then_some(PlayerId(0)),
            team: options.team.filter(|_| is_diver).map(|team| [Team::First, Team::Second][usize::from(team)]),
            weapon: options.weapon,
            ..EntityState::default()
        };

        let length = if swimmer.is_some_and(|it| it.nose_first) { 4.0 } else { radius * 4.0 };
        let (size, range) = ((height * 1.6).max(length.min(height * 3.4).min(radius * 2.0 + 2.9)), distance + radius);
        let (mut snapshot, mut scene) = (self.snapshot.clone(), stage.scene(&self.level, &self.snapshot, 0));
        let mut seconds = -LEAD_SECONDS;
        let mut picture = |frame: u32| loop {
            let moved = heading * speed * seconds;
            let position = self.level.on_floor((self.feet + moved).xz()) + lift;
            let eye = self.level.on_floor((position + self.to_camera * range).xz()) + Vec3::Y * 1.62;
            let camera = stage.camera(eye, position + Vec3::Y * height * 0.5 - eye);
            let (fitting, true_size) = (camera.tan_half_fov.y * range * 2.0 / size, PHONE_ROWS / options.side as f32);
            let zoom = if options.fill { fitting } else { fitting.min(true_size) }.max(0.9);
            let camera = camera.zoomed(zoom);
            snapshot.entities = vec![EntityState { position, ..entity }];
            stage.advance(&mut scene, STEP_SECONDS, &snapshot, &self.level, &camera);
            seconds += STEP_SECONDS;
            if seconds > frame as f32 * options.interval {
                // A zoom would bring finer meshes than a phone draws at this distance.
                let quality = stage.quality;
                stage.quality.lod_scale /= zoom * zoom;
                let picture = stage.draw(&scene, &camera, 0.0);
                stage.quality = quality;
                break picture;
            }
        };
        (0..options.frames).map(&mut picture).collect()
    }

    /// The corner of the view that holds the arms and a weapon.
    fn weapon(&self, stage: &mut Stage, slot: u8) -> RgbaImage {
        let eye = self.feet + self.to_camera * 3.0 + Vec3::Y * 1.62;
        let (camera, mut scene) = (stage.camera(eye, -self.to_camera), stage.scene(&self.level, &self.snapshot, 0));
        stage.advance(&mut scene, STEP_SECONDS, &self.snapshot, &self.level, &camera);
        let (frame, mut arms) = (stage.library.view_frame(1.0, &self.snapshot, &self.level), ViewModel::default());
        for _ in 0..3 {
            arms.update(&frame, Some(&DiverState { weapon: slot, ..self.own_diver }), &[], Vec2::ZERO);
        }
        arms.draw(&frame, &camera, PlayerId(0), Vec2::ZERO, &mut scene.draw_list);
        let corner = stage.camera(eye, camera.rotation * Vec3::new(0.4, -0.36, -1.0)).zoomed(2.1);
        stage.draw(&scene, &corner, 0.0)
    }
}

impl Action {
    fn stance(self) -> Stance {
        match self {
            Self::WindUp => Stance::WindingUp,
            Self::Attack => Stance::Attacking,
            Self::Suck => Stance::Sucking,
            Self::Hurt => Stance::Hurt,
            Self::Dead => Stance::Dead,
            _ => Stance::Ready,
        }
    }
}
