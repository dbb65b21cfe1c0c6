//! Steps this device's boids towards the schools' replicated shapes, and adds the visible fish to the draw list.

use std::sync::Arc;
use std::time::Instant;

use glam::Vec3;

use super::companion::Companion;
use super::filler::{FillerListing, Fillers};
use super::flash::Darters;
use super::gpu_frame::GpuFlockFrame;
use super::immersion::Immersion;
use super::instancing::{bounding_sphere, FishListing, SchoolDrawParams, ShadowListing};
use super::line_of_sight::LineOfSight;
use super::school_view::{distribute_fish, SchoolView};
use super::sight_cone::SightCone;
use super::worker::{flock_environment, FlockJob, FlockWorker};
use crate::engine::flock::{Fish, Flock, FlockEnvironment, FlockRules, SchoolGuide, SchoolSpec, Threat};
use crate::engine::geometry::{direction, smoothstep};
use crate::engine::profile::scope;
use crate::game::components::School;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Snapshot;
use crate::game::state::{Cover, SchoolShape};
use crate::view::accessibility::Accessibility;
use crate::view::art::Art;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{BlobShadow, DrawList, FINE_MESH, OUTLINE_MESH};
use crate::view::frame::view_frame::ViewFrame;

/// Between these multiples of its usual radius, a ball of fish counts as a machine's cloak. A bait ball is narrower.
const CLOAK_WIDTHS: (f32, f32) = (1.35, 1.6);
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

/// Every motion of the fillers and of the ring round the eye repeats after this long.
const CLOCK_SECONDS: f32 = 200.0;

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
    /// One for each of `schools`.
    fillers: Vec<Fillers>,
    /// At most one for each school.
    companions: Vec<Companion>,
    /// Of the school being drawn.
    sight: LineOfSight,
    /// How far a school hides the viewer.
    pub immersion: Immersion,
    /// Unpaused seconds, which wrap at [`CLOCK_SECONDS`].
    clock: f32,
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
            schools.push(SchoolView::new(shape.id, school, species, &art.species[species].look));
            guides.push(guide(shape, Vec3::ZERO));
        }
        specs.iter_mut().zip(distribute_fish(fish, &mut schools)).for_each(|(spec, fish)| spec.fish = fish);
        let flock = Flock::new(&specs, &flock_environment(&guides, &[], level), level.def.seed);
        let fillers = Vec::from_iter((0..schools.len()).map(|school| Fillers::new(flock.formation(school).clone())));
        let worker =
            FlockWorker::new(FlockJob { flock, guides, threats: Vec::new(), level: level.clone(), step_seconds: 0.0 });
        Self {
            frame_seconds: 0.0,
            busy_seconds: 0.0,
            requested_count: fish,
            worker,
            schools,
            fillers,
            companions: Vec::new(),
            sight: LineOfSight::default(),
            immersion: Immersion::default(),
            clock: 0.0,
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
        for (index, school) in self.schools.iter_mut().enumerate() {
            let own = &art.species[school.species].rules;
            flock.set_rules(index, tune(own));
            school.is_tuned = flock.rules(index) != own;
        }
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
        // A companion lets the eye come close.
        let environment = flock_environment(&job.guides, &job.threats, &job.level);
        self.companions.iter_mut().for_each(|companion| companion.step(seconds, &job.flock, &environment));
        job.threats.extend(self.companions.iter().filter_map(|companion| companion.elbow_room(eye?)));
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
    /// While the GPU simulates the boids, this only records the parameters for the GPU to do the same with them.
    pub fn draw(&mut self, frame: &ViewFrame, camera: &Camera, cones: &[SightCone], draw_list: &mut DrawList) {
        scope!("show fish");
        let (cover, frustum) = (&frame.snapshot.cover, camera.frustum(frame.water.visibility));
        // A flash tells where a foe is, so the setting dims it less than others.
        let flash_scale = frame.accessibility.flash_scale().sqrt();
        self.clock = (self.clock + frame.seconds) % CLOCK_SECONDS;
        self.draw_immersion(frame, camera, draw_list);

        let (start, job) = (Instant::now(), self.worker.job());
        let waited = start.elapsed().as_secs_f32();
        if let Some(gpu_frame) = &mut self.gpu_frame {
            gpu_frame.set_frustum(&frustum);
        }
        for (index, (school, guide)) in self.schools.iter().zip(&job.guides).enumerate() {
            let (flock, fillers, count) = (&job.flock, &mut self.fillers[index], job.flock.fish(index).len());
            let shape = cover.schools.iter().find(|shape| shape.id == school.id).filter(|_| !school.is_tuned);
            // The guide is a frame old. Fillers that lagged behind their shape would count as buried in it, and be left out.
            let guide = &shape.map_or(*guide, |shape| self::guide(shape, guide.velocity));
            let environment = flock_environment(&job.guides, &[], &job.level);
            fillers.formation.follow(Some(guide), flock.rules(index), &environment, frame.seconds.min(0.1));
            let shape = shape.copied().unwrap_or(SchoolShape { spine: guide.spine, ..SchoolShape::default() });
            let mut params =
                SchoolDrawParams::new(school, guide, count, camera, draw_list.fish_lod_scale, &job.level, frame.water);
            let area_density = count as f32 * school.silhouette.0 / fillers.formation.volume();
            let (boids, shares) = school.fit_boids(&mut params.length, area_density, shape.density);
            // A machine takes its cloak over hulls and rocks that the boids must go round, so fillers alone must hide it.
            let cloaking = shape.ball * smoothstep(CLOAK_WIDTHS.0, CLOAK_WIDTHS.1, shape.radius / school.radius);
            let (params, boids) = (&params, boids * (1.0 - cloaking));
            if params.caster_fraction > 0.0 {
                draw_list.shadows.extend(BlobShadow::for_school(&shape));
            }
            match &mut self.gpu_frame {
                Some(gpu_frame) => gpu_frame.draw_params.push(*params),
                None if params.caster_fraction > 0.0 => {
                    flock.instructions.run(ShadowListing { flock, index, params, shadows: &mut draw_list.shadows });
                }
                None => {}
            }

            let ((centre, radius), mut nearest) = (bounding_sphere(guide), f32::INFINITY);
            if frustum.intersects_sphere(centre, radius) {
                self.sight.fill(camera.eye, &shape, cover, cones, flash_scale);
                let (frustum, sight, lists) = (&frustum, &self.sight, &mut draw_list.fish[school.species]);
                let seconds = (frame.seconds.min(0.1), self.clock);
                let distance = shape.distance(camera.eye);
                flock.instructions.run(FillerListing {
                    fillers,
                    school,
                    params,
                    sight,
                    frustum,
                    boids,
                    distance,
                    seconds,
                    lists,
                });
                let companion = self.companions.iter().find(|companion| companion.school == index);
                lists[FINE_MESH].extend(companion.map(|companion| companion.instance(school, params)));
                for hole in &cover.holes {
                    let darters = Darters {
                        hole,
                        tick: cover.tick,
                        eye: camera.eye,
                        school: &shape,
                        length: school.filler_length() * 0.8,
                        flash_scale,
                    };
                    darters.draw(&mut lists[OUTLINE_MESH], &mut draw_list.sprites);
                }
                if self.gpu_frame.is_some() {
                    let finest = &mut draw_list.finest_gpu_fish[school.species];
                    *finest = params.level_of_detail(centre.distance(camera.eye) - radius).min(*finest);
                } else {
                    nearest = flock.instructions.run(FishListing {
                        flock,
                        index,
                        school,
                        params,
                        frustum,
                        sight,
                        shares,
                        lists,
                    });
                }
            }
            let size = school.length / (nearest * camera.tan_half_fov.y);
            job.flock.set_step_interval(index, step_interval(size, job.flock.is_calm(index)));
        }
        self.frame_seconds = start.elapsed().as_secs_f32();
        self.busy_seconds = self.frame_seconds - waited + job.step_seconds;
    }

    fn draw_immersion(&mut self, frame: &ViewFrame, camera: &Camera, draw_list: &mut DrawList) {
        self.immersion.update(frame, camera.eye);
        let around = self.schools.iter().find(|school| Some(school.id) == self.immersion.school && !school.is_tuned);
        if let Some(school) = around {
            let Accessibility { reduced_flashes, reduced_motion, .. } = frame.accessibility;
            draw_list.daylight = self.immersion.daylight(self.clock, f32::from(!reduced_flashes));
            // Fish that stream past the edges of the view can make it seem to turn.
            let ring_clock = if reduced_motion { 0.0 } else { self.clock };
            self.immersion.draw_ring(
                camera,
                school.silhouette.0,
                ring_clock,
                &mut draw_list.fish[school.species][FINE_MESH],
            );
        }
    }

    /// Gives the school with this id a [`Companion`] near a point, in place of any that it has.
    pub fn add_companion(&mut self, school_id: u32, near: Vec3) {
        let Some(school) = self.schools.iter().position(|school| school.id == school_id) else { return };
        let (flock, environment) = self.worker.job().parts();
        self.companions.retain(|companion| companion.school != school);
        self.companions.push(Companion::new(school, near, flock, &environment));
    }

    /// The companion of the school with this id, as the next frame will draw it, and its length in metres.
    pub fn companion(&self, school_id: u32) -> Option<(Fish, f32)> {
        let companion = self.companions.iter().find(|companion| self.schools[companion.school].id == school_id)?;
        Some((companion.fish(), Companion::length(&self.schools[companion.school])))
    }

    /// The cones that part the fish between `eye` and any companion near it.
    pub fn companion_cones(&self, eye: Vec3) -> impl Iterator<Item = SightCone> + '_ {
        self.companions.iter().filter_map(move |companion| companion.sight_cone(&self.schools[companion.school], eye))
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
