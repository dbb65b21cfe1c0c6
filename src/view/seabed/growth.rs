//! Where coral and plants take root, and the shadows that they cast.

use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::{Affine3A, IVec2, Quat, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::forms::Detail;
use super::glow::Glow;
use super::scenery::{Growth, Habitat};
use super::structures::Structures;
use super::surface::{Ground, Surface};
use crate::engine::geometry::{noise, smoothstep};
use crate::engine::random::Random;
use crate::game::level::Level;
use crate::view::prop::Prop;
use crate::view::sculpt::{linear, Sculpt};

/// About how much ground one vertex of the surface stands for, in square metres.
const VERTEX_AREA: f32 = 0.22;
/// From one patch to the next, in metres.
const PATCH_LENGTH: f32 = 7.0;
/// Nothing grows this near a pickup or a diver's start, in metres.
const CLEARING: f32 = 2.0;
/// No plant's shadow reaches further than this from its foot, in metres.
const SHADOW_REACH: f32 = 2.0;

/// Every plant of one kind.
pub struct Bed {
    /// Its shape from near, and from afar.
    pub shapes: [Sculpt; 2],
    /// Each plant, and the radius of a ball round its foot that holds it.
    pub plants: Vec<(Prop, f32)>,
    /// The light of each plant, if they shine.
    pub(super) glows: Vec<Glow>,
    /// How dark its shadow is, from 0 to 1.
    shadow: f32,
}

/// A place where something may take root. It stands for [`VERTEX_AREA`].
struct Site {
    point: Vec3,
    normal: Vec3,
    habitat: Habitat,
    is_sand: bool,
    /// The shares of the sun and of the light from all around, in 255ths.
    light: [u8; 2],
}

pub fn sow(level: &Level, surface: &Surface, structures: &Structures, kinds: &[Growth]) -> Vec<Bed> {
    let mut sites: Vec<_> = surface.vertices.par_iter().filter_map(|ground| site_on_ground(level, ground)).collect();
    sites.extend(sites_on_structures(level, structures));
    let spots =
        || level.plan.pickups.iter().map(|spot| spot.at).chain(level.plan.diver_spawns.iter().map(|spawn| spawn.at));
    sites.retain(|site| spots().all(|at| site.point.xz().distance(at.into()) >= CLEARING));
    let sow_kind = |(index, kind): (usize, &Growth)| {
        let seed = level.plan.seed.wrapping_add(index as u64 * 977);
        let shapes = [Detail::Fine, Detail::Coarse].map(|detail| kind.form.sculpt(detail, seed));
        let (reach, mut random) = (shapes[0].reach(), Random::new(seed));
        let suitable = sites.iter().filter(|site| kind.on.contains(&site.habitat));
        let plants = Vec::from_iter(suitable.filter_map(|site| plant(level, kind, site, seed, &mut random)));
        let glows = plants.iter().filter(|_| kind.glow > 0.0).map(|(prop, size)| glow_of(kind, prop, *size)).collect();
        let plants = plants.into_iter().map(|(prop, size)| (prop, size * reach)).collect();
        Bed { plants, glows, shapes, shadow: kind.form.shadow() * (1.0 - kind.glow) }
    };
    kinds.par_iter().enumerate().map(sow_kind).collect()
}

fn site_on_ground(level: &Level, ground: &Ground) -> Option<Site> {
    let (point, normal) = (ground.position(), ground.normal());
    let outward = point.xz().length() - level.plan.reach;
    let to_vent =
        level.plan.vents.iter().map(|vent| point.xz().distance(vent.at.into()) / vent.radius).fold(f32::MAX, f32::min);
    if outward > 12.0 || to_vent < 0.7 || level.solids.distance(point + normal * 0.3) < 0.0 {
        return None;
    }
    let habitat = match ground.rock {
        _ if to_vent < 1.9 && normal.y > 0.3 => Habitat::Vent,
        128.. if normal.y > 0.55 => Habitat::Top,
        128.. => (normal.y > -0.15).then_some(Habitat::Wall)?,
        _ if ground.openness > 218 => Habitat::Sand,
        _ if outward > -7.0 => Habitat::Rim,
        _ => Habitat::Foot,
    };
    Some(Site { point, normal, habitat, is_sand: ground.rock < 128, light: [ground.sun, ground.openness] })
}

fn sites_on_structures(level: &Level, structures: &Structures) -> Vec<Site> {
    let (mut sites, mut random) = (Vec::new(), Random::new(level.plan.seed));
    for triangle in structures.indices.chunks(3) {
        let first = &structures.vertices[triangle[0] as usize];
        let [a, b, c] = [0, 1, 2].map(|corner| structures.vertices[triangle[corner] as usize].position());
        let (area, normal) = ((b - a).cross(c - a).length() / 2.0, first.normal());
        for _ in 0..(area / VERTEX_AREA + random.unit()) as usize {
            let point = a.lerp(b.lerp(c, random.unit()), random.unit().sqrt());
            // Only a face that is solid, and open to the water, can hold a plant.
            let is_exposed =
                level.solids.distance(point).abs() < 0.1 && level.solids.distance(point + normal * 0.4) > 0.25;
            if is_exposed && normal.y > -0.5 {
                let habitat = if normal.y > 0.55 { Habitat::Deck } else { Habitat::Hull };
                sites.push(Site { point, normal, habitat, is_sand: false, light: [first.light[0], first.light[1]] });
            }
        }
    }
    sites
}

fn glow_of(kind: &Growth, plant: &Prop, size: f32) -> Glow {
    let up = Vec3::from(plant.rows.map(|row| row[1]));
    let (color, girth) = (Vec3::from(plant.tint) * kind.glow, size.min(2.0));
    Glow { at: plant.origin() + up * kind.form.heart(), reach: 1.8 + girth * 1.4, color, halo: 0.3 + girth * 0.55 }
}

/// A plant and its size, if one takes root here.
fn plant(level: &Level, kind: &Growth, site: &Site, seed: u64, random: &mut Random) -> Option<(Prop, f32)> {
    let is_in = |&[x, z, radius]: &[f32; 3]| site.point.xz().distance([x, z].into()) < radius;
    if !random.chance(kind.density * VERTEX_AREA) || !(kind.around.is_empty() || kind.around.iter().any(is_in)) {
        return None;
    }
    let threshold = kind.patchiness * 1.6 - 1.0;
    let vigour = smoothstep(threshold - 0.1, threshold + 0.3, noise::layered(site.point / PATCH_LENGTH, 2, seed));
    if !random.chance(vigour) {
        return None;
    }
    let normal = site.normal.normalize_or(Vec3::Y);
    let scatter = if matches!(site.habitat, Habitat::Deck | Habitat::Hull) { 0.0 } else { 0.3 };
    let foot = site.point + (random.in_ball() * scatter).reject_from(normal) - normal * 0.04;
    let size = kind.size[0] + (kind.size[1] - kind.size[0]) * random.unit().powi(2) * (0.5 + vigour * 0.5);
    let size = if site.is_sand { size.min(kind.form.tallest_on_sand()) } else { size };
    let up = (Vec3::Y.lerp(normal, kind.form.clinging()) + random.in_ball() * 0.1).normalize_or(Vec3::Y);
    let top = foot + up * size;
    if size > 2.0 && (top.y > level.plan.surface || !level.solids.is_clear(foot + up, top)) {
        return None;
    }

    let turn = Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(random.unit() * TAU);
    let colony = noise::value(foot / 5.0, !seed) * 1.5 + random.unit() * 0.3;
    let color = kind.colors[(colony.rem_euclid(1.0) * kind.colors.len() as f32) as usize % kind.colors.len()];
    let prop = Prop {
        tint: (linear(color) * random.between(0.8, 1.1)).into(),
        sun: f32::from(site.light[0]) / 255.0 * 0.85 + 0.15,
        openness: (f32::from(site.light[1]) / 255.0).sqrt(),
        flash: kind.glow,
        ..Prop::at(Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, foot))
    };
    Some((prop, size))
}

/// Darkens the ground round each plant, and more so on the side away from the sun.
pub fn cast_shadows(beds: &[Bed], to_sun: Vec3, ground: &mut [Ground]) {
    let cell = |point: Vec3| (point.xz() / SHADOW_REACH).floor().as_ivec2();
    let mut casters = HashMap::<IVec2, Vec<(Vec3, f32, f32)>>::new();
    for bed in beds.iter().filter(|bed| bed.shadow > 0.0) {
        for (prop, reach) in &bed.plants {
            let radius = (reach * 0.8 + 0.25).min(SHADOW_REACH * 0.75);
            casters.entry(cell(prop.origin())).or_default().push((prop.origin(), radius, bed.shadow));
        }
    }
    ground.par_iter_mut().for_each(|vertex| {
        let point = vertex.position();
        let around = (0..9).filter_map(|index| casters.get(&(cell(point) + IVec2::new(index % 3, index / 3) - 1)));
        let (mut sun, mut openness) = (1.0, 1.0);
        for &(foot, radius, darkness) in around.flatten() {
            let cover = |middle: Vec3| darkness * smoothstep(radius, radius * 0.2, point.distance(middle));
            sun *= 1.0 - cover(foot - to_sun.with_y(0.0) * radius * 0.7);
            openness *= 1.0 - cover(foot) * 0.55;
        }
        vertex.sun = (f32::from(vertex.sun) * sun.max(0.2)) as u8;
        vertex.openness = (f32::from(vertex.openness) * openness.max(0.5)) as u8;
    });
}
