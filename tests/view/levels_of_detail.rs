//! A coarser mesh is cheaper, and shows the player the same thing.

use std::collections::{BTreeMap, HashMap};

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use shoalfire::engine::random::Random;
use shoalfire::view::art::models::MODEL_TOLERANCES;
use shoalfire::view::draw::mesh_builder::MeshBuilder;
use shoalfire::view::seabed::{Chunk, ChunkedMesh, SEABED_TOLERANCES};

use crate::{REEF, SEABEDS};

type Triangle = [Vec3; 3];

fn corners<'a, V>(mesh: &'a ChunkedMesh<V>, chunk: &Chunk, level: usize) -> impl Iterator<Item = [&'a V; 3]> {
    let triangles = mesh.indices[chunk.levels[level].indices.clone()].chunks(3);
    triangles.map(|triangle| [0, 1, 2].map(|corner| &mesh.vertices[triangle[corner] as usize]))
}

fn triangles(indices: &[u32], position: impl Fn(usize) -> Vec3) -> Vec<Triangle> {
    indices.chunks(3).map(|triangle| [0, 1, 2].map(|corner| position(triangle[corner] as usize))).collect()
}

fn triangles_of(mesh: &MeshBuilder) -> Vec<Triangle> {
    triangles(&mesh.indices, |index| mesh.vertices[index].position.into())
}

/// The mean area of the outline, seen from 12 directions near the horizontal. With `culls`, back faces do not count.
fn silhouette(triangles: &[Triangle], culls: bool) -> f32 {
    const SIDE: usize = 96;
    let from_view = |view: u8| {
        let turn = Quat::from_rotation_x(f32::from(view % 3) * 0.25) * Quat::from_rotation_y(f32::from(view) * 0.53);
        let flat = Vec::from_iter(triangles.iter().map(|corners| corners.map(|corner| (turn * corner).xy())));
        let (low, high) =
            flat.iter().flatten().fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let (pixel, mut covered) = ((high - low) / SIDE as f32, vec![false; SIDE * SIDE]);
        for [a, b, c] in flat.into_iter().map(|corners| corners.map(|corner| (corner - low) / pixel)) {
            let (from, to) =
                (a.min(b).min(c).as_uvec2(), a.max(b).max(c).as_uvec2().min(glam::UVec2::splat(SIDE as u32 - 1)));
            for (x, y) in (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| (x, y))) {
                let point = Vec2::new(x as f32, y as f32) + 0.5;
                let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from) > 0.0);
                covered[y as usize * SIDE + x as usize] |= sides == [true; 3] || (sides == [false; 3] && !culls);
            }
        }
        covered.into_iter().filter(|&is_covered| is_covered).count() as f32 * pixel.element_product()
    };
    if triangles.is_empty() {
        0.0
    } else {
        (0..12).map(from_view).sum::<f32>() / 12.0
    }
}

#[test]
fn no_mix_of_levels_opens_a_crack_in_the_terrain() {
    let mut random = Random::new(16);
    for (level, seabed) in SEABEDS.iter() {
        // In a closed surface, each edge is walked as often one way as the other.
        let mut walks = HashMap::<_, i32>::new();
        for chunk in &seabed.terrain.chunks {
            for triangle in corners(&seabed.terrain, chunk, random.index(SEABED_TOLERANCES.len())) {
                let [a, b, c] = triangle.map(|vertex| vertex.position().to_array().map(f32::to_bits));
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    *walks.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
                }
            }
        }
        let mut open = walks
            .iter()
            .filter(|(_, &balance)| balance != 0)
            .map(|((from, _), _)| Vec3::from(from.map(f32::from_bits)));
        // The mesh ends at its far rim, and where a rock breaks the surface.
        let is_inside = |at: &Vec3| at.xz().length() < level.boundary() + 5.0 && at.y < level.def.surface - 4.0;
        assert_eq!(open.find(is_inside), None, "{}", level.name);
        assert!(walks.len() > 30_000);
    }
}

#[test]
fn each_level_of_the_terrain_is_cheaper_and_stays_near_the_ground_that_bodies_stand_on() {
    for (level, seabed) in SEABEDS.iter() {
        let (ground, mut counts) = (level.build_ground(), Vec::new());
        for (lod, tolerance) in SEABED_TOLERANCES.into_iter().enumerate() {
            let all = seabed.terrain.chunks.iter().flat_map(|chunk| corners(&seabed.terrain, chunk, lod));
            let middles = all.map(|triangle| triangle.map(|vertex| vertex.position()).iter().sum::<Vec3>() / 3.0);
            let inside = middles.filter(|middle| middle.xz().length() < level.def.reach - 3.0);
            let mut errors = Vec::from_iter(inside.map(|middle| ground.distance(middle).abs()));
            errors.sort_by(f32::total_cmp);
            // Surface nets themselves stray by up to a fifth of a cell.
            let nearly_all = errors[errors.len() * 99 / 100];
            assert!(nearly_all < 0.11 + tolerance * 1.5, "{} at {tolerance}: {nearly_all}", level.name);
            counts.push(errors.len());
        }
        assert!(counts.is_sorted_by(|finer, coarser| finer > coarser) && counts[4] * 4 < counts[0], "{counts:?}");
    }
}

#[test]
fn every_structure_faces_outward_at_every_level_even_when_mirrored() {
    for ((level, seabed), lod) in SEABEDS.iter().flat_map(|it| (0..SEABED_TOLERANCES.len()).map(move |lod| (it, lod))) {
        let (mut outward, mut inward) = (0.0, 0.0);
        for triangle in seabed.structures.chunks.iter().flat_map(|chunk| corners(&seabed.structures, chunk, lod)) {
            let [a, b, c] = triangle.map(|vertex| vertex.position());
            let facing = (b - a).cross(c - a).dot(triangle.map(|vertex| vertex.normal()).iter().sum());
            *if facing > 0.0 { &mut outward } else { &mut inward } += facing.abs();
        }
        assert!(inward <= outward * 1e-4, "{} at {lod}: {inward} of {outward}", level.name);
    }
}

#[test]
fn a_ship_keeps_its_windows_and_every_other_colour_from_afar() {
    let (_, seabed) = SEABEDS.iter().find(|(level, _)| level.name == "wreck").unwrap();
    let areas = |lod: usize| {
        let mut areas = BTreeMap::<_, f32>::new();
        for triangle in seabed.structures.chunks.iter().flat_map(|chunk| corners(&seabed.structures, chunk, lod)) {
            let [a, b, c] = triangle.map(|vertex| vertex.position());
            *areas.entry(triangle[0].color).or_default() += (b - a).cross(c - a).length() / 2.0;
        }
        areas
    };
    let (near, far) = (areas(0), areas(3));
    assert!(near.len() > 10);
    for (color, area) in near {
        let kept = far.get(&color).unwrap_or(&0.0) / area;
        assert!(kept > 0.6, "{color:?} keeps {kept} of {area} m²");
    }
}

#[test]
fn a_plant_covers_about_as_much_at_every_level_and_far_ones_are_cheap() {
    let mut faults = Vec::new();
    for (level, seabed) in SEABEDS.iter() {
        for (group, kind) in seabed.plant_groups.iter().zip(&REEF.0.art.scenery(&level.name).growth) {
            let meshes = group
                .meshes
                .each_ref()
                .map(|mesh| triangles(&mesh.indices, |index| Vec3::from_slice(&mesh.vertices[index].position_sway)));
            let [fine, coarse, far] = meshes.each_ref().map(|mesh| silhouette(mesh, false));
            let is_alike = [coarse / fine, far / coarse].iter().all(|ratio| (0.7..1.35).contains(ratio));
            if !is_alike || meshes[2].len() > 48 {
                faults.push(format!(
                    "{:?}: {:.2}, {:.2}, {} triangles",
                    kind.form,
                    coarse / fine,
                    far / coarse,
                    meshes[2].len()
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Otherwise a lower quality would make fish hide less, or a rival easier or harder to see.
#[test]
fn fish_and_figures_keep_their_outlines_at_every_level() {
    let (art, mut faults) = (&REEF.0.art, Vec::new());
    for species in &art.species {
        let [fine, coarse, flat] = species.meshes().map(|mesh| silhouette(&triangles_of(&mesh), false));
        if [coarse / fine, flat / coarse].iter().any(|ratio| !(0.75..1.2).contains(ratio)) {
            faults.push(format!("{}: {:.2}, {:.2}", species.name, coarse / fine, flat / coarse));
        }
    }
    let meshes = art.models.build_levels_of_detail();
    for name in ["diver", "skitter", "lancer", "bulwark", "drifter", "dredger", "shark"] {
        let model = art.models.named(name).unwrap();
        let transforms = model.pose(Default::default(), &Default::default());
        let at_level = |lod: usize| -> Vec<Triangle> {
            let posed = model.posed_meshes(&transforms).flat_map(|(mesh, transform)| {
                triangles_of(&meshes[mesh][lod])
                    .into_iter()
                    .map(move |corners| corners.map(|corner| transform.transform_point3(corner)))
            });
            posed.collect()
        };
        let levels = Vec::from_iter((0..MODEL_TOLERANCES.len()).map(at_level));
        let ratios = Vec::from_iter(levels.iter().map(|level| silhouette(level, true) / silhouette(&levels[0], true)));
        if ratios.iter().any(|ratio| !(0.88..1.12).contains(ratio)) || levels[3].len() * 2 > levels[0].len() {
            faults.push(format!("{name}: {ratios:.2?}, from {} to {} triangles", levels[0].len(), levels[3].len()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
