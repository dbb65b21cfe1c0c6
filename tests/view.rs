//! What goes into the picture, checked without a window.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shoalfire::app::Library;
use shoalfire::engine::content::Assets;
use shoalfire::engine::geometry::{pitch_of, yaw_of};
use shoalfire::game::level::Level;
use shoalfire::game::machines::Stance;
use shoalfire::game::snapshot::{Figure, Snapshot};
use shoalfire::game::Game;
use shoalfire::view::camera::Camera;
use shoalfire::view::fish::Shoal;
use shoalfire::view::prop::Prop;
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
            let pieces = picture.pieces.iter().map(|(_, prop)| prop);
            let pieces = Vec::from_iter(pieces.filter(|piece| piece.origin().distance(lancer) < 4.0));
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
fn on_every_level_what_is_drawn_is_what_is_walked_on() {
    let library = &REEF.0;
    for name in library.content.level_names() {
        let level =
            if name == "reef" { REEF.1.clone() } else { Level::bake(&library.content, name, &|_| {}).unwrap().into() };
        let seabed = Seabed::build(&level, library.art.scenery(name), &|_| {});
        let within_reach = |point: &Vec3| point.with_y(0.0).length() < level.boundary();
        let points =
            Vec::from_iter(seabed.surface.vertices.iter().map(|vertex| vertex.position()).filter(within_reach));
        assert!(points.len() > 50_000);
        let astray = points.iter().find(|&&point| level.ground().distance(point).abs() > 0.2);
        assert_eq!(astray, None, "{name}");
        // The rest is rails, rigging and the like.
        let corners = &seabed.structures.vertices;
        let solid = corners.iter().filter(|corner| level.solids.distance(corner.position()) < 0.2).count();
        assert!(
            corners.is_empty() == level.pieces.is_empty() && solid * 4 >= corners.len() * 3,
            "{name}: {solid} of {}",
            corners.len()
        );
        for bed in &seabed.beds {
            assert!(!bed.plants.is_empty(), "{name}: every kind finds somewhere to grow");
            assert!(
                bed.plants.iter().all(|(plant, _)| level.solids.distance(plant.origin()) < 0.3),
                "{name}: nothing floats"
            );
        }
    }
}

/// A camera on open sand, and whatever is put 6 m in front of it.
struct Studio {
    stage: Stage,
    snapshot: Snapshot,
    spot: Vec3,
}

impl Studio {
    fn new() -> Self {
        let ((library, level), mut snapshot) = (&*REEF, empty_match());
        snapshot.cover.schools.clear();
        let stage = Stage::new(Shoal::new(0, &snapshot.cover, &library.content, &library.art, level), &library.art);
        let mut studio = Self { stage, snapshot, spot: level.on_floor(Vec2::new(0.0, 8.0)) };
        studio.film(0.1);
        studio
    }

    fn put(&mut self, kind: &str, health: f32, stance: Stance) {
        let blueprint = REEF.0.content.blueprints.named(kind).unwrap().id;
        self.snapshot.figures =
            vec![Figure { id: 1, blueprint, position: self.spot, health, stance, ..Figure::default() }];
    }

    /// Lets time pass, and gives the pieces in the last picture that are not swimming overhead.
    fn film(&mut self, seconds: f32) -> Vec<(usize, Prop)> {
        let ((library, level), sounds) = (&*REEF, &mut Soundscape::default());
        let camera = Camera::new(self.spot + Vec3::new(0.0, 1.6, 6.0), [0.0; 3], 1.2, 1.6);
        for _ in 0..(seconds * 50.0).round() as u32 {
            let moment = library.moment(0.02, &self.snapshot, level);
            self.stage.advance(&moment, &camera, 0, sounds);
            self.stage.compose(&moment, &camera, sounds);
        }
        self.stage.picture.pieces.iter().copied().filter(|(_, piece)| piece.origin().y < 10.0).collect()
    }
}

#[test]
fn nothing_pops_in_or_out() {
    for kind in ["skitter", "dredger", "drifter", "crate", "ammo_cache", "health_scrap"] {
        let mut studio = Studio::new();
        let showing = |studio: &mut Studio, seconds| studio.film(seconds).first().map(|(_, piece)| piece.showing);
        studio.put(kind, 1.0, Stance::default());
        assert!(showing(&mut studio, 0.02).unwrap() < 0.1, "{kind}");
        assert_eq!(showing(&mut studio, 0.5), Some(1.0), "{kind}");
        studio.snapshot.figures.clear();
        assert!((0.3..0.9).contains(&showing(&mut studio, 0.1).unwrap()), "{kind}");
        assert_eq!(showing(&mut studio, 0.3), None, "{kind}");
    }
}

#[test]
fn every_machine_sheds_pieces_as_it_is_hurt_and_bursts_when_it_dies() {
    for kind in ["skitter", "lancer", "bulwark", "drifter", "dredger"] {
        let mut studio = Studio::new();
        studio.put(kind, 1.0, Stance::default());
        let whole = studio.film(0.5).len();
        studio.put(kind, 0.3, Stance::default());
        assert_eq!(studio.film(1.0).len(), whole, "{kind}: what broke off is still in the water");
        let battered = studio.film(4.0).len();
        assert!(battered <= whole - 2, "{kind}: {battered} of {whole}");

        studio.put(kind, 0.0, Stance::Dead);
        let (pieces, level) = (studio.film(2.4), &REEF.1);
        let middles = Vec::from_iter(pieces.iter().map(|&(shape, piece)| {
            let own = REEF.0.art.models.shapes[shape].bounds().0.extend(1.0);
            Vec3::from(piece.rows.map(|row| own.dot(row.into())))
        }));
        let scattered = middles.iter().filter(|middle| (**middle - studio.spot).with_y(0.0).length() > 1.0).count();
        assert!(pieces.len() == battered && scattered * 2 > battered, "{kind}: {scattered} of {battered}");
        assert!(middles[1..].iter().all(|&middle| level.solids.distance(middle) > 0.0), "{kind}: {middles:?}");
        assert!(studio.film(2.5).iter().all(|(_, piece)| piece.showing == 0.0), "{kind}");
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
        ("scenery/reef.ron", "\"manta\"", "\"kraken\"", "no model called \"kraken\""),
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
