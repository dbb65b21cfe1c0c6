//! Rocks as signed distance functions: a few swept ellipsoids, joined by a smooth minimum and roughened with noise.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::structures::ellipsoid_distance;
use super::terrain::floor_height;
use crate::engine::geometry::noise::FractalColumn;
use crate::engine::geometry::{direction, smoothstep, Capsule};
use crate::engine::random::Random;
use crate::game::content::{LevelDef, Rock, Vent};

/// The height of one stratum of rock, in metres. The distance field cannot hold finer ones.
const LAYER_HEIGHT: f32 = 1.7;
/// The parts of a rock blend into one another over this many metres.
const PART_BLEND: f32 = 0.5;
/// The lumps in a metre, along each axis.
const LUMP_FREQUENCY: Vec3 = Vec3::new(0.34, 0.24, 0.34);
/// How far the lumps and the strata move a surface, as multiples of its roughness.
const LUMP_DEPTH: f32 = 1.15;
const LAYER_DEPTH: f32 = 0.3;
/// Roughness fades out between these distances from a surface, in metres.
const ROUGH_DISTANCES: (f32, f32) = (1.5, 3.5);

/// An ellipsoid swept along a line segment.
#[derive(Clone, Copy)]
struct SweptEllipsoid {
    from: Vec3,
    to: Vec3,
    /// The ellipsoid's horizontal and vertical radii.
    size: Vec2,
}

impl SweptEllipsoid {
    #[inline(always)]
    fn distance(&self, point: Vec3) -> f32 {
        let offset = point - Capsule { from: self.from, to: self.to, radius: 0.0 }.nearest_on_axis(point);
        ellipsoid_distance(offset, self.size.xyx())
    }
}

/// The signed distance function of one rock.
pub struct RockSdf {
    parts: Vec<SweptEllipsoid>,
    /// The amplitude of the surface noise, in metres.
    roughness: f32,
    /// The height at which the rock is cut off level, if any.
    top: Option<f32>,
}

impl RockSdf {
    pub fn from_rock(rock: &Rock, def: &LevelDef, random: &mut Random) -> Self {
        let on_floor = |place: [f32; 2]| Vec3::new(place[0], floor_height(def, place.into()), place[1]);
        let lump = |centre: Vec3, radius: f32, half_height: f32| SweptEllipsoid {
            from: centre,
            to: centre,
            size: Vec2::new(radius, half_height),
        };
        let mut aside = |distance: f32| direction(random.unit() * TAU, 0.0) * distance;
        let mut top = None;
        let (parts, roughness) = match *rock {
            Rock::Boulder { at, radius, height } => {
                let foot = on_floor(at);
                let parts = vec![
                    lump(foot + Vec3::Y * height * 0.25, radius * 0.85, height * 0.75),
                    lump(foot + aside(radius * 0.55), radius * 0.65, height * 0.6),
                    lump(foot + aside(radius * 0.7), radius * 0.5, height * 0.4),
                ];
                (parts, radius.min(height) * 0.25)
            }
            Rock::Stack { at, radius, height } => {
                let (foot, lean) = (on_floor(at), aside(height * 0.12));
                let slabs = (height / 2.2).ceil().max(2.0);
                let slab = |index| {
                    let share = index as f32 / slabs;
                    let centre = foot + lean * share + aside(radius * 0.2) + Vec3::Y * (share * height + 0.6);
                    lump(centre, radius * (1.0 - 0.4 * libm::sinf(share * 2.4)), height / slabs * 0.72)
                };
                ((0..slabs as u32).map(slab).collect(), radius * 0.2)
            }
            Rock::Table { at, radius, height } => {
                let (foot, top) = (on_floor(at), on_floor(at) + Vec3::Y * (height - 0.8));
                let stem = SweptEllipsoid { from: foot, to: top, size: Vec2::new(radius * 0.36, 0.7) };
                (vec![stem, lump(top, radius, 0.85), lump(foot, radius * 0.5, 1.0)], 0.3)
            }
            Rock::Arch { from, to, radius, height } => {
                const PIECES: u32 = 12;
                let point = |piece: u32| {
                    let (sin, cos) = libm::sincosf(piece as f32 / PIECES as f32 * PI);
                    on_floor(from).lerp(on_floor(to), 0.5 - 0.5 * cos) + Vec3::Y * sin * (height - radius * 0.6)
                };
                let part = |piece: u32| {
                    let to_foot = ((piece as f32 + 0.5) / PIECES as f32 * 2.0 - 1.0).abs();
                    let width = radius * (0.85 + 0.55 * to_foot * to_foot);
                    SweptEllipsoid { from: point(piece), to: point(piece + 1), size: Vec2::new(width, width * 0.7) }
                };
                ((0..PIECES).map(part).collect(), radius * 0.3)
            }
            Rock::Ramp { from, to, radius, height } => {
                let size = Vec2::new(radius, 1.2);
                let tiers = (height / 1.2).ceil();
                let tier = |index: u32| {
                    let top = Vec3::Y * (height * index as f32 / tiers - size.y);
                    SweptEllipsoid { from: on_floor(from) - Vec3::Y * size.y, to: on_floor(to) + top, size }
                };
                ((1..=tiers as u32).map(tier).collect(), 0.25)
            }
            Rock::Wall { from, to, radius, height } => {
                let (from, to) = (on_floor(from), on_floor(to));
                let (base, size) = (from.midpoint(to).y, Vec2::new(radius, height * 2.2));
                let (from, to) = (from.with_y(base), to.with_y(base));
                let gaps = (from.distance(to) / radius.max(3.0)).ceil().max(1.0);
                let buttress = |index: u32| {
                    lump(from.lerp(to, index as f32 / gaps) + aside(radius * 0.55), radius * 0.62, height * 1.5)
                };
                top = Some(base + height);
                ((0..=gaps as u32).map(buttress).chain([SweptEllipsoid { from, to, size }]).collect(), 0.7)
            }
        };
        Self { parts, roughness: roughness.min(0.8), top }
    }

    /// A vent's cone. A tall one has smaller spires round it.
    pub fn from_vent(vent: &Vent, def: &LevelDef, random: &mut Random) -> Self {
        let foot = Vec3::new(vent.at[0], floor_height(def, vent.at.into()), vent.at[1]);
        let spire =
            |at: Vec3, radius: f32, height: f32| SweptEllipsoid { from: at, to: at, size: Vec2::new(radius, height) };
        let mut parts = vec![
            spire(foot, vent.radius * 0.62, vent.height * 1.16),
            spire(foot, vent.radius, (vent.height * 0.3).max(vent.height.min(1.0) * 1.5)),
        ];
        for index in (0..3_u8).filter(|_| vent.height > vent.radius) {
            let out = direction((f32::from(index) + random.unit() * 0.6) * TAU / 3.0, 0.0) * vent.radius * 0.58;
            parts.push(spire(foot + out, vent.radius * 0.36, vent.height * random.between(0.45, 0.8)));
        }
        Self { parts, roughness: (vent.height * 0.07).min(0.45), top: Some(foot.y + vent.height) }
    }

    /// The distance from `place` to the rock as seen from above; never more than the true distance.
    pub fn horizontal_distance(&self, place: Vec2) -> f32 {
        let flat = |point: Vec3| point.with_y(0.0);
        let footprints =
            self.parts.iter().map(|part| Capsule { from: flat(part.from), to: flat(part.to), radius: part.size.x });
        footprints.map(|footprint| footprint.distance(Vec3::new(place.x, 0.0, place.y))).fold(f32::MAX, f32::min)
            - self.roughness
    }

    /// The lowest and the highest corner of a rectangle round all that [`Self::horizontal_distance`] measures to.
    pub fn footprint(&self) -> (Vec2, Vec2) {
        self.parts.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), part| {
            let reach = part.size.x + self.roughness;
            (low.min(part.from.min(part.to).xz() - reach), high.max(part.from.max(part.to).xz() + reach))
        })
    }

    /// A height above which the rock is more than `distance` metres away.
    pub fn height_beyond(&self, distance: f32) -> f32 {
        // Blending any number of parts brings them no nearer than the width of the blend.
        let smooth = PART_BLEND + distance - least_when_rough(0.0, self.roughness);
        let above =
            |part: &SweptEllipsoid| part.from.y.max(part.to.y) + part.size.y * (1.0 + smooth / part.size.min_element());
        self.parts.iter().map(above).fold(f32::MIN, f32::max).min(self.top.map_or(f32::MAX, |top| top + distance))
    }

    /// Lowers each of `nearest` to the distance from the rock, at `heights` above `column`'s place. Where the rock is
    /// beyond `horizon(height)`, it may be left out. `smooth` is scratch space.
    pub fn add_to_column(
        &self,
        column: &mut RoughColumn,
        heights: &[f32],
        horizon: impl Fn(f32) -> f32,
        smooth: &mut [f32],
        nearest: &mut [f32],
    ) {
        let place = column.place;
        smooth.fill(f32::MAX);
        // One part at every height, which the compiler vectorises.
        for &part in &self.parts {
            for (distance, &height) in smooth.iter_mut().zip(heights) {
                *distance = smooth_min(*distance, part.distance(Vec3::new(place.x, height, place.y)), PART_BLEND);
            }
        }
        for ((nearest, &smooth), &height) in nearest.iter_mut().zip(&*smooth).zip(heights) {
            let least = least_when_rough(smooth, self.roughness).max(self.top.map_or(f32::MIN, |top| height - top));
            if least < nearest.min(horizon(height)) {
                let rough = column.roughen(smooth, height, self.roughness);
                *nearest = nearest.min(self.top.map_or(rough, |top| -smooth_min(-rough, top - height, 0.6)));
            }
        }
    }
}

/// The lumps and level layers of all rock, along one vertical line.
pub struct RoughColumn {
    place: Vec2,
    lumps: FractalColumn<2>,
}

impl RoughColumn {
    pub fn new(place: Vec2, seed: u64) -> Self {
        Self { place, lumps: FractalColumn::new(place * LUMP_FREQUENCY.xz(), seed) }
    }

    /// Roughens a smooth `distance`. Far from the surface it changes nothing.
    #[inline]
    pub fn roughen(&mut self, distance: f32, height: f32, roughness: f32) -> f32 {
        if distance.abs() >= ROUGH_DISTANCES.1 {
            return distance;
        }
        let strength = smoothstep(ROUGH_DISTANCES.1, ROUGH_DISTANCES.0, distance.abs()) * roughness;
        let lumps = self.lumps.at(height * LUMP_FREQUENCY.y);
        let layers = libm::sinf((height + lumps * 0.9) * TAU / LAYER_HEIGHT);
        distance + strength * (lumps * LUMP_DEPTH + layers * LAYER_DEPTH)
    }
}

/// A lower bound of what [`RoughColumn::roughen`] makes of `distance`, with a millimetre to spare for rounding.
#[inline]
pub fn least_when_rough(distance: f32, roughness: f32) -> f32 {
    distance - roughness * (LUMP_DEPTH + LAYER_DEPTH) - 0.001
}

/// The polynomial smooth minimum of two distances, rounded where they are within `blend` metres of each other.
#[inline(always)]
pub fn smooth_min(a: f32, b: f32, blend: f32) -> f32 {
    let overlap = (blend - (a - b).abs()).max(0.0) / blend;
    a.min(b) - overlap * overlap * blend * 0.25
}
