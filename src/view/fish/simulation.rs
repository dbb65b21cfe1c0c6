//! Steps this device's boids towards the schools' replicated shapes, and adds the visible fish to the draw list.

use std::sync::Arc;
use std::time::Instant;

use glam::Vec3;

use super::gpu_frame::GpuFlockFrame;
use super::instancing::{bounding_sphere, FishListing, SchoolDrawParams, ShadowListing};
use super::school_view::{distribute_fish, SchoolView};
use super::sight_cone::SightCone;
use super::worker::{flock_environment, FlockJob, FlockWorker};
use crate::engine::flock::{Flock, FlockEnvironment, FlockRules, SchoolGuide, SchoolSpec, Threat};
use crate::engine::geometry::{direction, Capsule};
use crate::engine::profile::scope;
use crate::game::components::School;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Snapshot;
use crate::game::state::{Cover, SchoolShape};
use crate::view::art::Art;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::DrawList;
use crate::view::seabed::Water;

/// Fish keep this distance from the eye, in metres, so that the view from inside a school is not all tails.
const EYE_CLEARANCE: f32 = 1.0;
/// Three spheres along a shark that fish avoid. Each is a distance ahead of the shark's centre and a radius, in metres,
/// and an alarm.
const SHARK_THREATS: [(f32, f32, f32); 3] = [(2.4, 1.5, 0.6), (0.4, 1.4, 0.0), (-1.4, 1.0, 0.0)];
/// A scare alarms fish for this many seconds. After that they only keep out of its hole.
const ALARM_SECONDS: f32 = 0.45;
/// The smoothing rate of the estimate of a school's velocity, per second.
const VELOCITY_EASING: f32 = 6.0;

/// A school's step may last this many seconds, divided by the length of its nearest visible fish as a fraction of half
/// the screen's height. A fish that turns at 1 radian a second then moves its nose a quarter of a pixel in a step, on a
/// screen of 1,080 rows.
const STEP_SECONDS_BY_SIZE: f32 = 0.001;
/// The longest step of a school in view, and the step of one out of view, in seconds.
const LONGEST_STEP_SECONDS: (f32, f32) = (0.07, 0.085);

/// Simulates and draws every fish on this device.
pub struct FishSimulation {
    /// How long the fish held up the last frame, in seconds: waiting for their step, and building their instances.
    pub frame_seconds: f32,
    /// How long their last step and their instances took together, in seconds, whether or not the frame waited.
    pub busy_seconds: f32,
    /// The number of fish asked for. A level without schools has none all the same.
    requested_count: usize,
    pub(super) worker: FlockWorker,
    pub(super) schools: Vec<SchoolView>,
    /// Scratch space for the sight cones that cross the school being drawn.
    cones_in_school: Vec<SightCone>,
    /// Present while the GPU simulates the fish, and the CPU only moves the schools' shapes.
    pub(super) gpu_frame: Option<GpuFlockFrame>,
}

impl FishSimulation {
    /// Distributes `fish` among the schools of `cover`.
    pub fn new(fish: usize, cover: &Cover, content: &Content, art: &Art, level: &Arc<Level>) -> Self {
        let kind = |shape: &SchoolShape| content.component_of::<School>(shape.blueprint);
        let known = cover.schools.iter().filter_map(|shape| {
            let school = kind(shape)?;
            Some((shape, school, art.species.iter().position(|species| species.name == school.species)?))
        });
        let (mut specs, mut schools, mut guides) = (Vec::new(), Vec::new(), Vec::new());
        for (shape, school, species) in known {
            specs.push(SchoolSpec { fish: 0, rules: art.species[species].rules.clone() });
            schools.push(SchoolView::new(shape.id, school, species, art.species[species].look.length));
            guides.push(guide(shape, Vec3::ZERO));
        }
        specs.iter_mut().zip(distribute_fish(fish, &mut schools)).for_each(|(spec, fish)| spec.fish = fish);
        let flock = Flock::new(&specs, &flock_environment(&guides, &[], level), level.def.seed);
        let worker =
            FlockWorker::new(FlockJob { flock, guides, threats: Vec::new(), level: level.clone(), step_seconds: 0.0 });
        Self {
            frame_seconds: 0.0,
            busy_seconds: 0.0,
            requested_count: fish,
            worker,
            schools,
            cones_in_school: Vec::new(),
            gpu_frame: None,
        }
    }

    /// The number of fish being simulated.
    pub fn count(&self) -> usize {
        self.requested_count * usize::from(!self.schools.is_empty())
    }

    /// Adds or removes fish until there are this many. A change returns the simulation to the CPU.
    pub fn resize(&mut self, fish: usize) {
        if self.requested_count != fish {
            self.return_to_cpu();
            self.requested_count = fish;
            let (flock, environment) = self.worker.job().parts();
            distribute_fish(fish, &mut self.schools)
                .enumerate()
                .for_each(|(school, fish)| flock.resize(school, fish, &environment));
        }
    }

    /// Sets each school's flocking rules to `tune` of its species' rules.
    pub fn tune(&mut self, art: &Art, tune: impl Fn(&FlockRules) -> FlockRules) {
        let flock = &mut self.worker.job().flock;
        self.schools
            .iter()
            .enumerate()
            .for_each(|(index, school)| flock.set_rules(index, tune(&art.species[school.species].rules)));
    }

    /// This frame's input for the GPU's flock, or `None` while the fish are on the CPU.
    pub fn gpu_frame(&self) -> Option<&GpuFlockFrame> {
        self.gpu_frame.as_ref()
    }

    /// Simulates on the CPU again. Nothing is read back from the GPU, so the fish respawn inside their schools' shapes.
    pub fn return_to_cpu(&mut self) {
        if self.gpu_frame.take().is_some() {
            let (flock, environment) = self.worker.job().parts();
            for school in 0..self.schools.len() {
                let fish = flock.fish(school).len();
                flock.resize(school, 0, &environment);
                flock.resize(school, fish, &environment);
            }
        }
    }

    /// Starts a step of `seconds` towards the shapes in `snapshot`, and returns at once. The next access to the fish
    /// waits for the step.
    pub fn step(&mut self, seconds: f32, snapshot: &Snapshot, eye: Option<Vec3>) {
        scope!("start fish step");
        let (cover, job) = (&snapshot.cover, self.worker.job());
        for (school, old) in self.schools.iter().zip(&mut job.guides).filter(|_| seconds > 0.0) {
            if let Some(shape) = cover.schools.iter().find(|shape| shape.id == school.id) {
                let velocity = ((shape.spine[0] - old.spine[0]) / seconds).clamp_length_max(15.0);
                *old = guide(shape, velocity.lerp(old.velocity, (-VELOCITY_EASING * seconds).exp()));
            }
        }

        job.threats.clear();
        job.threats.extend(cover.holes.iter().filter(|hole| hole.age(cover.tick) >= 0.0).map(|hole| {
            let fresh = hole.age(cover.tick) < ALARM_SECONDS;
            let radius = if fresh { hole.radius } else { hole.sphere_at(cover.tick).radius };
            Threat { centre: hole.centre_at(cover.tick), radius, alarm: f32::from(fresh) }
        }));
        // Fish keep only a small distance from a body, with no alarm. A wider gap would give a hidden diver away.
        let bodies =
            snapshot.entities.iter().filter(|entity| entity.health > 0.0).map(|entity| entity.position + Vec3::Y);
        job.threats.extend(bodies.map(|centre| Threat { centre, radius: 0.15, alarm: 0.0 }));
        // Fish keep well clear of a shark's nose and flanks, which is what splits a bait ball.
        let sharks = snapshot.entities.iter().filter(|entity| entity.neutral);
        job.threats.extend(sharks.flat_map(|shark| {
            let (centre, ahead) = (shark.position + Vec3::Y * 0.6, direction(shark.yaw, shark.pitch));
            SHARK_THREATS.map(|(along, radius, alarm)| Threat { centre: centre + ahead * along, radius, alarm })
        }));
        job.threats.extend(eye.map(|centre| Threat { centre, radius: EYE_CLEARANCE, alarm: 0.0 }));
        match &mut self.gpu_frame {
            Some(frame) => {
                let (flock, environment) = job.parts();
                frame.prepare_step(flock, seconds, &environment);
            }
            None if seconds > 0.0 => self.worker.start(seconds),
            None => {}
        }
    }

    /// Adds the fish that `camera` sees, and their shadows, to the draw list.
    /// While the GPU simulates the fish, this only records the parameters for the GPU to do the same.
    pub fn draw(&mut self, camera: &Camera, cones: &[SightCone], water: &Water, draw_list: &mut DrawList) {
        scope!("show fish");
        let (start, frustum, job) = (Instant::now(), camera.frustum(water.visibility), self.worker.job());
        let waited = start.elapsed().as_secs_f32();
        if let Some(frame) = &mut self.gpu_frame {
            frame.set_frustum(&frustum);
        }
        for (index, (school, guide)) in self.schools.iter().zip(&job.guides).enumerate() {
            let params = SchoolDrawParams::new(
                school,
                guide,
                job.flock.fish(index).len(),
                camera,
                draw_list.fish_lod_scale,
                &job.level,
                water,
            );
            if let Some(frame) = &mut self.gpu_frame {
                frame.draw_params.push(params);
                continue;
            }
            let (flock, (centre, radius), mut nearest) = (&job.flock, bounding_sphere(guide), f32::INFINITY);
            let params = &params;
            if params.caster_fraction > 0.0 {
                flock.instructions.run(ShadowListing { flock, index, params, shadows: &mut draw_list.shadows });
            }
            if frustum.intersects_sphere(centre, radius) {
                let sphere = Capsule::sphere(centre, radius);
                self.cones_in_school.clear();
                self.cones_in_school.extend(cones.iter().filter(|cone| cone.crosses(&sphere)));
                let (frustum, cones, lists) = (&frustum, &self.cones_in_school, &mut draw_list.fish[school.species]);
                nearest = flock.instructions.run(FishListing { flock, index, school, params, frustum, cones, lists });
            }
            let size = school.length / (nearest * camera.tan_half_fov.y);
            job.flock.set_step_interval(index, step_interval(size, job.flock.is_calm(index)));
        }
        self.frame_seconds = start.elapsed().as_secs_f32();
        self.busy_seconds = self.frame_seconds - waited + job.step_seconds;
    }

    /// The flock, and the environment of its last step. Waits for any running step.
    pub fn flock(&mut self) -> (&Flock, FlockEnvironment<'_>) {
        let (flock, environment) = self.worker.job().parts();
        (flock, environment)
    }
}

/// The most seconds between the steps of a school whose largest fish on the screen has this `size`, as a fraction of
/// half the screen's height.
fn step_interval(size: f32, is_calm: bool) -> f32 {
    if size == 0.0 {
        return LONGEST_STEP_SECONDS.1;
    }
    // Alarmed fish turn faster.
    (STEP_SECONDS_BY_SIZE / size).min(LONGEST_STEP_SECONDS.0) * if is_calm { 1.0 } else { 0.5 }
}

fn guide(shape: &SchoolShape, velocity: Vec3) -> SchoolGuide {
    SchoolGuide { spine: shape.spine, radius: shape.radius, velocity, ball: shape.ball }
}
