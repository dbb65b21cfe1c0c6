//! Scatters coral and plants over the terrain and structures, and bakes their shadows into the terrain.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::forms::{Lod, PLANT_LODS};
use super::influence_grid::InfluenceGrid;
use super::plant::{Plant, PlantInstance, PlantMesh, MAX_TINT};
use super::scenery::{Habitat, PlantKind};
use super::static_lights::StaticLight;
use super::structures::StructureMesh;
use super::terrain::{TerrainMesh, TerrainVertex};
use crate::engine::geometry::{noise, smoothstep};
use crate::engine::random::Random;
use crate::game::level::Level;
use crate::view::draw::mesh_builder::{to_linear, MeshVertex};

/// About how much area one terrain vertex stands for, in square metres.
const VERTEX_AREA: f32 = 0.22;
/// The wavelength of the noise that groups plants into patches, in metres.
const PATCH_LENGTH: f32 = 7.0;
/// Nothing grows within this distance of a pickup or a diver's spawn point, in metres.
const CLEARING_RADIUS: f32 = 2.0;
/// The greatest radius of a plant's shadow, in metres.
const MAX_SHADOW_RADIUS: f32 = 1.5;
/// The greatest size that counts for a level of detail, in metres. Kelp is taller, but its leaves are small.
const MAX_DETAIL_SIZE: f32 = 3.0;

/// Every instance of one kind of plant, and the meshes that they share.
pub struct PlantGroup {
    /// The levels of detail, from the finest.
    pub meshes: [PlantMesh; PLANT_LODS],
    pub plants: Vec<Plant>,
    /// One light for each plant, if the kind glows.
    pub(super) lights: Vec<StaticLight>,
    /// The darkness of each plant's shadow, from 0 to 1.
    shadow_darkness: f32,
}

/// A candidate position for a plant, which stands for [`VERTEX_AREA`] of surface.
struct PlantSite {
    point: Vec3,
    normal: Vec3,
    habitat: Habitat,
    is_sand: bool,
    /// The sunlight and the ambient light that reach the site, from 0 to 255.
    light: [u8; 2],
}

/// A plant that has found a place.
struct Placement {
    foot: Vec3,
    /// In metres.
    size: f32,
    rotation: Quat,
    tint: Vec3,
    /// The fractions of sunlight and of ambient light that reach the foot.
    light: [f32; 2],
}

pub(super) fn scatter(
    level: &Level,
    terrain: &TerrainMesh,
    structures: &StructureMesh,
    kinds: &[PlantKind],
) -> Vec<PlantGroup> {
    let mut sites: Vec<_> = terrain.vertices.par_iter().filter_map(|ground| site_on_terrain(level, ground)).collect();
    sites.extend(sites_on_structures(level, structures));
    let spots = level.def.pickups.iter().map(|spot| spot.at).chain(level.def.diver_spawns.iter().map(|spawn| spawn.at));
    let spots = Vec::from_iter(spots.map(|[x, z]| Vec3::new(x, 0.0, z)));
    let clearings = InfluenceGrid::new(&spots, |&spot| (spot, CLEARING_RADIUS));
    sites.retain(|site| {
        clearings.near(site.point).iter().all(|at| site.point.xz().distance(at.xz()) >= CLEARING_RADIUS)
    });
    let scatter_kind = |(index, kind): (usize, &PlantKind)| {
        let seed = level.def.seed.wrapping_add(index as u64 * 977);
        let meshes = Lod::ALL.map(|lod| kind.form.build_mesh(lod, seed));
        let (reach, (middle, _), mut random) = (meshes[0].bounding_radius(), meshes[0].bounds(), Random::new(seed));
        // A vertex sways by up to 1.4 times its byte.
        let swayed =
            |vertex: &MeshVertex| middle.distance(vertex.position.into()) + f32::from(vertex.material[2]) / 180.0;
        let radius = meshes.iter().flat_map(|mesh| &mesh.vertices).map(swayed).fold(0.0, f32::max);
        let suitable = sites.iter().filter(|site| kind.on.contains(&site.habitat));
        let placed = Vec::from_iter(suitable.filter_map(|site| try_place_plant(level, kind, site, seed, &mut random)));
        let plant = |&Placement { foot, size, rotation, tint, light }| Plant {
            instance: PlantInstance::new(foot, size, rotation, tint, light),
            centre: foot + rotation * middle * size,
            radius: radius * size,
            detail_size: (reach * size).min(MAX_DETAIL_SIZE),
        };
        PlantGroup {
            meshes: meshes.map(|mesh| PlantMesh::new(mesh, kind.glow)),
            plants: placed.iter().map(plant).collect(),
            lights: placed.iter().filter(|_| kind.glow > 0.0).map(|plant| light_of(kind, plant)).collect(),
            shadow_darkness: kind.form.shadow_darkness() * (1.0 - kind.glow),
        }
    };
    kinds.par_iter().enumerate().map(scatter_kind).collect()
}

fn site_on_terrain(level: &Level, ground: &TerrainVertex) -> Option<PlantSite> {
    let (point, normal) = (ground.position(), ground.normal());
    let outward = point.xz().length() - level.def.reach;
    let to_vent =
        level.def.vents.iter().map(|vent| point.xz().distance(vent.at.into()) / vent.radius).fold(f32::MAX, f32::min);
    if outward > 12.0 || to_vent < 0.7 || level.solids.distance(point + normal * 0.3) < 0.0 {
        return None;
    }
    let habitat = match ground.rock {
        _ if to_vent < 1.9 && normal.y > 0.3 => Habitat::Vent,
        128.. if normal.y > 0.55 => Habitat::Top,
        128.. => (normal.y > -0.15).then_some(Habitat::Wall)?,
        _ if ground.ambient > 218 => Habitat::Sand,
        _ if outward > -7.0 => Habitat::Rim,
        _ => Habitat::Foot,
    };
    Some(PlantSite { point, normal, habitat, is_sand: ground.rock < 128, light: [ground.sun, ground.ambient] })
}

fn sites_on_structures(level: &Level, structures: &StructureMesh) -> Vec<PlantSite> {
    let (mut sites, mut random) = (Vec::new(), Random::new(level.def.seed));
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
                sites.push(PlantSite {
                    point,
                    normal,
                    habitat,
                    is_sand: false,
                    light: [first.light[0], first.light[1]],
                });
            }
        }
    }
    sites
}

fn light_of(kind: &PlantKind, plant: &Placement) -> StaticLight {
    let up = plant.rotation * Vec3::Y * plant.size;
    let (color, girth) = (plant.tint * kind.glow, plant.size.min(2.0));
    StaticLight {
        position: plant.foot + up * kind.form.light_height(),
        range: 1.8 + girth * 1.4,
        color,
        halo_radius: 0.3 + girth * 0.55,
    }
}

/// Decides at random whether a plant of this kind grows at `site`.
fn try_place_plant(
    level: &Level,
    kind: &PlantKind,
    site: &PlantSite,
    seed: u64,
    random: &mut Random,
) -> Option<Placement> {
    let is_in = |&[x, z, radius]: &[f32; 3]| site.point.xz().distance([x, z].into()) < radius;
    if !random.chance(kind.density * VERTEX_AREA) || !(kind.around.is_empty() || kind.around.iter().any(is_in)) {
        return None;
    }
    let threshold = kind.patchiness * 1.6 - 1.0;
    let vigour = smoothstep(threshold - 0.1, threshold + 0.3, noise::fractal(site.point / PATCH_LENGTH, 2, seed));
    if !random.chance(vigour) {
        return None;
    }
    let normal = site.normal.normalize_or(Vec3::Y);
    let scatter = if matches!(site.habitat, Habitat::Deck | Habitat::Hull) { 0.0 } else { 0.3 };
    let foot = site.point + (random.in_ball() * scatter).reject_from(normal) - normal * 0.04;
    let size = kind.size[0] + (kind.size[1] - kind.size[0]) * random.unit().powi(2) * (0.5 + vigour * 0.5);
    let size = if site.is_sand { size.min(kind.form.max_height_on_sand()) } else { size };
    let up = (Vec3::Y.lerp(normal, kind.form.slope_alignment()) + random.in_ball() * 0.1).normalize_or(Vec3::Y);
    let top = foot + up * size;
    if size > 2.0 && (top.y > level.def.surface || !level.solids.is_clear(foot + up, top)) {
        return None;
    }

    let rotation = Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(random.unit() * TAU);
    let colony = noise::value(foot / 5.0, !seed) * 1.5 + random.unit() * 0.3;
    let color = kind.colors[(colony.rem_euclid(1.0) * kind.colors.len() as f32) as usize % kind.colors.len()];
    let [sun, ambient] = site.light.map(|byte| f32::from(byte) / 255.0);
    let tint = to_linear(color) * random.between(0.8, MAX_TINT);
    Some(Placement { foot, size, rotation, tint, light: [sun * 0.85 + 0.15, ambient.sqrt()] })
}

/// Darkens the terrain's vertices around each plant, most on the side away from the sun.
pub fn bake_shadows(groups: &[PlantGroup], to_sun: Vec3, ground: &mut [TerrainVertex]) {
    let casters = Vec::from_iter(groups.iter().filter(|group| group.shadow_darkness > 0.0).flat_map(|group| {
        let radius = |plant: &Plant| (plant.detail_size * 0.8 + 0.25).min(MAX_SHADOW_RADIUS);
        group.plants.iter().map(move |plant| (plant.instance.foot(), radius(plant), group.shadow_darkness))
    }));
    let lean = to_sun.with_y(0.0) * 0.7;
    let casters = InfluenceGrid::new(&casters, |&(foot, radius, _)| (foot, radius * (1.0 + lean.length())));
    ground.par_iter_mut().for_each(|vertex| {
        let point = vertex.position();
        let (mut sun, mut ambient) = (1.0, 1.0);
        for &(foot, radius, darkness) in casters.near(point) {
            let cover = |centre: Vec3| darkness * smoothstep(radius, radius * 0.2, point.distance(centre));
            sun *= 1.0 - cover(foot - lean * radius);
            ambient *= 1.0 - cover(foot) * 0.55;
        }
        vertex.sun = (f32::from(vertex.sun) * sun.max(0.2)) as u8;
        vertex.ambient = (f32::from(vertex.ambient) * ambient.max(0.5)) as u8;
    });
}
