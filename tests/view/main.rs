//! What the view puts in its draw list and its meshes, checked without a window.

mod baked_light;
mod cosmetics;
mod hit_shapes;
mod levels_of_detail;
mod portraits;
mod rigs;

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shoalfire::app::AssetLibrary;
use shoalfire::game::components::{PlayerId, Stance, SPINE_POINTS};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{EntityState, Snapshot};
use shoalfire::game::rules::visibility::{FAINTEST_TRANSPARENCY, VISIBLE_TRANSPARENCY};
use shoalfire::game::state::{MatchPhase, MatchState, ModeState, PlayerState, SchoolShape};
use shoalfire::view::audio::sound_system::SoundSystem;
use shoalfire::view::draw::camera::Camera;
use shoalfire::view::draw::mesh_instance::MeshInstance;
use shoalfire::view::fish::FishSimulation;
use shoalfire::view::presentation::scene_state::SceneState;
use shoalfire::view::seabed::Seabed;

use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::setup::MatchSetup;

static REEF: LazyLock<(AssetLibrary, Arc<Level>)> = LazyLock::new(|| {
    let library = AssetLibrary::load(&built_in_assets()).unwrap();
    let level = Level::bake(&library.content, "reef", &|_| {}).unwrap();
    (library, Arc::new(level))
});

fn empty_match() -> Snapshot {
    let (library, level) = &*REEF;
    let mut snapshot = Snapshot::default();
    MatchSetup::for_mode("survival").create_game(&library.content, level.clone(), 1).unwrap().capture(&mut snapshot);
    snapshot.entities.clear();
    snapshot
}

#[test]
fn the_flock_has_exactly_the_requested_number_of_fish() {
    let ((library, level), snapshot) = (&*REEF, empty_match());
    for fish in [1, 2_000, 9_999, 10_000] {
        assert_eq!(
            FishSimulation::new(fish, &snapshot.cover, &library.content, &library.art, level).flock().0.len(),
            fish
        );
    }
}

static SEABEDS: LazyLock<Vec<(Arc<Level>, Seabed)>> = LazyLock::new(|| {
    let library = &REEF.0;
    let build = |name: &str| {
        let level =
            if name == "reef" { REEF.1.clone() } else { Level::bake(&library.content, name, &|_| {}).unwrap().into() };
        let seabed = Seabed::build(&level, library.art.scenery(name), &|_| {});
        (level, seabed)
    };
    library.content.level_names().map(build).collect()
});

#[test]
fn on_every_level_the_drawn_geometry_matches_the_collision_field() {
    for (level, seabed) in SEABEDS.iter() {
        let (name, ground) = (&level.name, level.build_ground());
        let within_reach = |point: &Vec3| point.with_y(0.0).length() < level.boundary();
        let points =
            Vec::from_iter(seabed.terrain.vertices.iter().map(|vertex| vertex.position()).filter(within_reach));
        assert!(points.len() > 50_000);
        let outlier = points.iter().find(|&&point| ground.distance(point).abs() > 0.2);
        assert_eq!(outlier, None, "{name}");
        // The other vertices belong to rails, rigging and the like, which have no collision.
        let corners = &seabed.structures.vertices;
        let solid = corners.iter().filter(|corner| level.solids.distance(corner.position()) < 0.2).count();
        assert!(
            corners.is_empty() == level.pieces.is_empty() && solid * 4 >= corners.len() * 3,
            "{name}: {solid} of {}",
            corners.len()
        );
        for group in &seabed.plant_groups {
            assert!(!group.plants.is_empty(), "{name}: every kind finds somewhere to grow");
            assert!(
                group.plants.iter().all(|plant| level.solids.distance(plant.instance.foot()) < 0.3),
                "{name}: nothing floats"
            );
        }
    }
}

/// A camera on open sand, with room for one entity 6 m in front of it.
struct TestScene {
    scene: SceneState,
    snapshot: Snapshot,
    position: Vec3,
}

impl TestScene {
    fn new() -> Self {
        let ((library, level), mut snapshot) = (&*REEF, empty_match());
        snapshot.cover.schools.clear();
        let scene = SceneState::new(
            FishSimulation::new(0, &snapshot.cover, &library.content, &library.art, level),
            &library.art,
        );
        let mut test_scene = Self { scene, snapshot, position: level.on_floor(Vec2::new(0.0, 8.0)) };
        test_scene.run_for(0.1);
        test_scene
    }

    fn place_entity(&mut self, kind: &str, health: f32, stance: Stance) {
        let blueprint = REEF.0.content.blueprints.named(kind).unwrap().id;
        self.snapshot.entities =
            vec![EntityState { id: 1, blueprint, position: self.position, health, stance, ..EntityState::default() }];
    }

    /// Runs frames for `seconds`, and returns the last frame's model pieces, without those of the ambient animals
    /// overhead.
    fn run_for(&mut self, seconds: f32) -> Vec<(usize, MeshInstance)> {
        let ((library, level), sounds) = (&*REEF, &mut SoundSystem::default());
        let camera = Camera::new(self.position + Vec3::new(0.0, 1.6, 6.0), [0.0; 3], 1.2, 1.6);
        for _ in 0..(seconds * 50.0).round() as u32 {
            let frame = library.view_frame(0.02, &self.snapshot, level);
            self.scene.advance(&frame, &camera, 0, sounds);
            self.scene.build_draw_list(&frame, &camera, sounds);
        }
        self.scene
            .draw_list
            .pieces
            .iter()
            .copied()
            .filter(|(_, piece)| piece.transform().translation.y < 10.0)
            .collect()
    }
}

#[test]
fn entities_fade_in_and_out_without_popping() {
    for kind in ["skitter", "dredger", "drifter", "crate", "ammo_cache", "health_scrap"] {
        let mut test_scene = TestScene::new();
        let visibility = |test_scene: &mut TestScene, seconds| {
            test_scene.run_for(seconds).first().map(|(_, piece)| piece.visibility)
        };
        test_scene.place_entity(kind, 1.0, Stance::default());
        assert!(visibility(&mut test_scene, 0.02).unwrap() < 0.1, "{kind}");
        assert_eq!(visibility(&mut test_scene, 0.5), Some(1.0), "{kind}");
        test_scene.snapshot.entities.clear();
        assert!((0.3..0.9).contains(&visibility(&mut test_scene, 0.1).unwrap()), "{kind}");
        assert_eq!(visibility(&mut test_scene, 0.3), None, "{kind}");
    }
}

/// A deathmatch in which the second player's diver is in front of the camera, if it `is_known`.
fn stage_rival(test_scene: &mut TestScene, is_known: bool, respawn_tick: Option<u32>) {
    test_scene.place_entity("diver", 1.0, Stance::default());
    let snapshot = &mut test_scene.snapshot;
    snapshot.match_state =
        MatchState { mode: ModeState::Deathmatch, phase: MatchPhase::Playing, ..MatchState::default() };
    snapshot.players = vec![(PlayerId(1), PlayerState { respawn_tick, ..PlayerState::default() })];
    snapshot.entities[0].player = Some(PlayerId(1));
    snapshot.entities.truncate(is_known.into());
}

#[test]
fn a_rival_who_comes_out_of_hiding_is_whole_at_once_and_one_who_spawns_fades_in() {
    let mut test_scene = TestScene::new();
    let mut frame = |is_known, respawn_tick| {
        stage_rival(&mut test_scene, is_known, respawn_tick);
        test_scene.run_for(0.02).first().map(|(_, piece)| piece.visibility)
    };
    assert_eq!([false, true, false].map(|is_known| frame(is_known, None)), [None, Some(1.0), None]);
    assert_eq!(frame(false, Some(9)), None);
    assert!(frame(true, None).unwrap() < 0.1);
}

#[test]
fn a_rival_has_faded_away_before_the_server_stops_telling_of_them() {
    let drawn = |transparency: f32| {
        let mut test_scene = TestScene::new();
        stage_rival(&mut test_scene, true, None);
        // A ball of fish that reaches 2 m towards the camera.
        let spine = [test_scene.snapshot.entities[0].chest(&REEF.0.content); SPINE_POINTS];
        let school = SchoolShape { spine, radius: 2.0, density: -transparency.ln() / 2.0, ..SchoolShape::default() };
        test_scene.snapshot.cover.schools.push(school);
        test_scene.run_for(0.6)[0].1.visibility
    };
    assert!(drawn(VISIBLE_TRANSPARENCY) > 0.5);
    assert_eq!(drawn(FAINTEST_TRANSPARENCY - 0.001), 0.0);
}

#[test]
fn every_machine_sheds_pieces_as_it_is_hurt_and_bursts_when_it_dies() {
    for kind in ["skitter", "lancer", "bulwark", "drifter", "dredger"] {
        let mut test_scene = TestScene::new();
        test_scene.place_entity(kind, 1.0, Stance::default());
        let whole = test_scene.run_for(0.5).len();
        test_scene.place_entity(kind, 0.3, Stance::default());
        assert_eq!(test_scene.run_for(1.0).len(), whole, "{kind}: what broke off is still in the water");
        let battered = test_scene.run_for(4.0).len();
        assert!(battered <= whole - 2, "{kind}: {battered} of {whole}");

        test_scene.place_entity(kind, 0.0, Stance::Dead);
        let (pieces, level) = (test_scene.run_for(2.4), &REEF.1);
        let centres = Vec::from_iter(pieces.iter().map(|&(mesh, piece)| {
            let own = REEF.0.art.models.meshes[mesh].bounds().0.extend(1.0);
            Vec3::from(piece.transform_rows.map(|row| own.dot(row.into())))
        }));
        let scattered =
            centres.iter().filter(|centre| (**centre - test_scene.position).with_y(0.0).length() > 1.0).count();
        assert!(pieces.len() == battered && scattered * 2 > battered, "{kind}: {scattered} of {battered}");
        assert!(centres[1..].iter().all(|&centre| level.solids.distance(centre) > 0.0), "{kind}: {centres:?}");
        assert!(test_scene.run_for(2.5).iter().all(|(_, piece)| piece.visibility == 0.0), "{kind}");
    }
}

#[test]
fn an_error_in_the_art_is_reported_with_its_file_and_line() {
    let errors = [
        ("models/skitter.ron", "(paint: \"bone\"", "(paint: \"ivory\"", "no paint called \"ivory\""),
        ("models/lancer.ron", "parent: \"hips\"", "parent: \"head\"", "no piece called \"head\""),
        ("models/lancer.ron", "stride: 2.5", "stride: 0", "`stride` is 0"),
        ("species/sardine.ron", "sight: 2", "sight: -2", "`sight` is -2"),
        ("scenery/reef.ron", "form: Kelp", "form: Oak", "`Oak`"),
        ("scenery/reef.ron", "\"manta\"", "\"kraken\"", "no model called \"kraken\""),
        ("blueprints/skitter.ron", "model: \"skitter\"", "model: \"crab\"", "no model called \"crab\""),
        ("blueprints/sardine_school.ron", "species: \"sardine\"", "species: \"cod\"", "no species called \"cod\""),
    ];
    for (path, right, wrong, cause) in errors {
        let mut assets = built_in_assets();
        let text = assets.text(path).unwrap();
        let line = text.lines().position(|line| line.contains(right)).expect(right) as u32 + 1;
        assets.insert(path, text.replacen(right, wrong, 1));
        let error = AssetLibrary::load(&assets).err().expect(wrong);
        assert_eq!((error.file.as_str(), error.line), (path, Some(line)), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_model_with_any_number_changed_is_drawn_or_refused(
        which in any::<prop::sample::Index>(),
        number in prop::sample::select(&["0", "1", "-1", "19", "1e30"][..]),
    ) {
        let (mut assets, path) = (built_in_assets(), "models/lancer.ron");
        let text = assets.text(path).unwrap();
        let starts = Vec::from_iter(text.match_indices([' ', '(']).map(|(at, _)| at + 1).filter(|&at| text[at..].starts_with(|next: char| next.is_ascii_digit())));
        let start = *which.get(&starts);
        let end = start + text[start..].find([',', ')', ' ']).unwrap();
        assets.insert(path, format!("{}{number}{}", &text[..start], &text[end..]));
        match AssetLibrary::load(&assets) {
            Err(error) => prop_assert_eq!(error.file, path),
            Ok(library) => {
                let (level, mut snapshot) = (&REEF.1, empty_match());
                let blueprint = library.content.blueprints.named("lancer").unwrap().id;
                snapshot.entities.push(EntityState { blueprint, position: Vec3::NEG_Z * 9.0, health: 1.0, ..EntityState::default() });
                let mut scene = SceneState::new(FishSimulation::new(0, &snapshot.cover, &library.content, &library.art, level), &library.art);
                scene.build_draw_list(&library.view_frame(0.016, &snapshot, level), &Camera::new(Vec3::ZERO, [0.0; 3], 1.2, 1.6), &mut SoundSystem::default());
                let numbers = Vec::from_iter(scene.draw_list.pieces.iter().map(|(_, instance)| instance).flat_map(|piece| piece.transform_rows.into_iter().flatten()));
                prop_assert!(!numbers.is_empty() && numbers.iter().all(|number| number.is_finite()));
            }
        }
    }
}
