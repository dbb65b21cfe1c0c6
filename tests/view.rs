//! What goes into the picture, checked without a window.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shoalfire::app::Library;
use shoalfire::engine::content::Assets;
use shoalfire::engine::geometry::{pitch_of, yaw_of};
use shoalfire::game::level::Level;
use shoalfire::game::snapshot::{Figure, Snapshot};
use shoalfire::game::Game;
use shoalfire::view::camera::Camera;
use shoalfire::view::fish::Shoal;
use shoalfire::view::seabed::Seabed;
use shoalfire::view::soundscape::Soundscape;
use shoalfire::view::stage::Stage;

static REEF: LazyLock<(Library, Arc<Level>)> = LazyLock::new(|| {
    let library = Library::read(&Assets::built_in()).unwrap();
    let level = Level::bake(&library.content, "reef", &|_| {}).unwrap();
    (library, Arc::new(level))
});

fn empty_match() -> Snapshot {
    let (library, level) = &*REEF;
    let mut snapshot = Snapshot::default();
    Game::new(library.content.clone(), level.clone(), library.content.mode("survival").unwrap(), 1)
        .capture(&mut snapshot);
    snapshot.figures.clear();
    snapshot
}

/// One frame in which the camera looks from `eye` at a Lancer.
fn look_at_lancer(eye: Vec3, lancer: Vec3, revealed: bool, fish: usize) -> Stage {
    let ((library, level), mut snapshot) = (&*REEF, empty_match());
    let blueprint = library.content.blueprints.named("lancer").unwrap().id;
    snapshot.figures.push(Figure { id: 1, blueprint, position: lancer, health: 1.0, revealed, ..Figure::default() });
    let mut stage = Stage::new(Shoal::new(fish, &snapshot.cover, &library.content, &library.art, level), &library.art);
    let camera = Camera::new(eye, [yaw_of(lancer - eye), pitch_of(lancer - eye), 0.0], 1.2, 1.6);
    stage.compose(&library.moment(0.016, &snapshot, level), &camera, &mut Soundscape::default());
    stage
}

#[test]
fn the_rule_of_cover_decides_what_shows_however_many_fish_there_are() {
    let level = &REEF.1;
    let middle = empty_match().cover.schools[0].middle();
    let in_school = level.on_floor(Vec2::new(middle.x, middle.z));
    let eye = in_school + Vec3::new(3.0, 1.6, 11.0);
    for fish in [2_000, 60_000] {
        let seen = |lancer, revealed| {
            let picture = look_at_lancer(eye, lancer, revealed, fish).picture;
            let pieces = Vec::from_iter(picture.pieces.iter().map(|(_, prop)| prop));
            assert!(!pieces.is_empty());
            pieces.iter().map(|piece| piece.showing).fold(0.0, f32::max)
        };
        assert!(seen(in_school, false) < 0.1, "hidden among {fish}");
        assert_eq!(seen(in_school, true), 1.0, "revealed among {fish}");
        assert_eq!(seen(in_school + Vec3::Z * 6.0, false), 1.0, "in front of {fish}");
    }
}

#[test]
fn every_fish_that_is_asked_for_swims() {
    let ((library, level), snapshot) = (&*REEF, empty_match());
    for fish in [1, 2_000, 9_999, 10_000] {
        assert_eq!(Shoal::new(fish, &snapshot.cover, &library.content, &library.art, level).flock().0.len(), fish);
    }
}

#[test]
fn the_seabed_that_is_drawn_is_the_one_that_is_walked_on() {
    let (library, level) = &*REEF;
    let seabed = Seabed::build(level, library.art.scenery("reef"), &|_| {});
    let within_reach = |point: &Vec3| point.with_y(0.0).length() < level.boundary();
    let points = Vec::from_iter(seabed.surface.vertices.iter().map(|vertex| vertex.position()).filter(within_reach));
    assert!(points.len() > 50_000);
    assert!(points.iter().all(|&point| level.solids.distance(point).abs() < 0.2));
    for bed in &seabed.beds {
        assert!(!bed.plants.is_empty(), "every kind finds somewhere to grow");
        assert!(bed.plants.iter().all(|(plant, _)| level.solids.distance(plant.origin()) < 0.3), "nothing floats");
    }
}

#[test]
fn a_mistake_in_the_art_is_named_with_its_file_and_line() {
    let mistakes = [
        ("models/skitter.ron", "(paint: \"bone\"", "(paint: \"ivory\"", "no paint called \"ivory\""),
        ("models/lancer.ron", "parent: \"hips\"", "parent: \"head\"", "no piece called \"head\""),
        ("models/lancer.ron", "stride: 2.5", "stride: 0", "`stride` is 0"),
        ("species/sardine.ron", "sight: 2", "sight: -2", "`sight` is -2"),
        ("scenery/reef.ron", "form: Kelp", "form: Oak", "`Oak`"),
        ("blueprints/skitter.ron", "model: \"skitter\"", "model: \"crab\"", "no model called \"crab\""),
        ("blueprints/sardine_school.ron", "species: \"sardine\"", "species: \"cod\"", "no species called \"cod\""),
    ];
    for (path, right, wrong, cause) in mistakes {
        let mut assets = Assets::built_in();
        let text = assets.text(path).unwrap();
        let line = text.lines().position(|line| line.contains(right)).expect(right) as u32 + 1;
        assets.insert(path, text.replacen(right, wrong, 1));
        let fault = Library::read(&assets).err().expect(wrong);
        assert_eq!((fault.file.as_str(), fault.line), (path, Some(line)), "{fault}");
        assert!(fault.to_string().contains(cause), "{fault}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_model_with_any_number_changed_is_drawn_or_refused(
        which in any::<prop::sample::Index>(),
        number in prop::sample::select(&["0", "1", "-1", "19", "1e30"][..]),
    ) {
        let (mut assets, path) = (Assets::built_in(), "models/lancer.ron");
        let text = assets.text(path).unwrap();
        let starts = Vec::from_iter(text.match_indices([' ', '(']).map(|(at, _)| at + 1).filter(|&at| text[at..].starts_with(|next: char| next.is_ascii_digit())));
        let start = *which.get(&starts);
        let end = start + text[start..].find([',', ')', ' ']).unwrap();
        assets.insert(path, format!("{}{number}{}", &text[..start], &text[end..]));
        match Library::read(&assets) {
            Err(fault) => prop_assert_eq!(fault.file, path),
            Ok(library) => {
                let (level, mut snapshot) = (&REEF.1, empty_match());
                let blueprint = library.content.blueprints.named("lancer").unwrap().id;
                snapshot.figures.push(Figure { blueprint, position: Vec3::NEG_Z * 9.0, health: 1.0, ..Figure::default() });
                let mut stage = Stage::new(Shoal::new(0, &snapshot.cover, &library.content, &library.art, level), &library.art);
                stage.compose(&library.moment(0.016, &snapshot, level), &Camera::new(Vec3::ZERO, [0.0; 3], 1.2, 1.6), &mut Soundscape::default());
                let numbers = Vec::from_iter(stage.picture.pieces.iter().map(|(_, prop)| prop).flat_map(|piece| piece.rows.into_iter().flatten()));
                prop_assert!(!numbers.is_empty() && numbers.iter().all(|number| number.is_finite()));
            }
        }
    }
}
