//! Cosmetics are seen, and are never an advantage.

use std::collections::BTreeSet;

use glam::{Mat3, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shoalfire::app::AssetLibrary;
use shoalfire::game::bot::BotRoster;
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::components::{Outfit, PlayerId, Role, Stance, Team};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{PlayerState, SchoolShape};
use shoalfire::view::art::models::{PoseWeights, STANDARD_HELMET_MODEL};
use shoalfire::view::art::player_colors::{Livery, CREST_MODELS};
use shoalfire::view::art::wardrobe::{outfit_of, Cosmetic, CosmeticKind, Dress};
use shoalfire::view::draw::draw_list::{Sprite, SpriteShape};
use shoalfire::view::draw::mesh_builder::{to_linear, MeshVertex};
use shoalfire::view::draw::mesh_instance::STANDARD_CLOTH;

use crate::{TestScene, REEF};

fn cosmetics(kind: CosmeticKind) -> &'static [Cosmetic] {
    let all = REEF.0.art.wardrobe.of_kind(kind);
    assert!(all.len() >= 5);
    all
}

/// The distance between two linear colours in Oklab, in which equal distances look about equally different.
fn difference(first: Vec3, second: Vec3) -> f32 {
    let cones = Mat3::from_cols_array(&[0.4122, 0.2119, 0.0883, 0.5363, 0.6807, 0.2817, 0.0514, 0.1074, 0.63]);
    let opponents = Mat3::from_cols_array(&[0.2105, 1.978, 0.0259, 0.7936, -2.4286, 0.7828, -0.0041, 0.4506, -0.8087]);
    (opponents * ((cones * first).map(f32::cbrt) - (cones * second).map(f32::cbrt))).length()
}

/// How far a suit is from the nearest colour of a level's water and ground, in that level's light.
fn contrast(suit: [u8; 3], level: &str) -> f32 {
    let water = &REEF.0.art.scenery(level).water;
    let lit = |color| to_linear(color) * (to_linear(water.ambient) + to_linear(water.sun) * water.sun_strength / 2.0);
    let backgrounds =
        [[water.below, water.level, water.above].map(to_linear), [water.sand, water.rock, water.moss].map(lit)];
    backgrounds.concat().into_iter().map(|background| difference(lit(suit), background)).fold(f32::MAX, f32::min)
}

#[test]
fn no_suit_is_camouflage_on_any_level_or_is_taken_for_a_teams_color() {
    for cosmetic in cosmetics(CosmeticKind::Suit) {
        let (name, suit) = (&cosmetic.name, Dress::from_iter([cosmetic]).suit.unwrap());
        for level in REEF.0.content.level_names() {
            assert!(contrast(suit, level) >= contrast(STANDARD_CLOTH, level), "{name} on {level}");
            assert!(contrast(suit, level) > 0.07, "{name} on {level}");
        }
        assert!(Team::ALL.iter().all(|&team| difference(to_linear(suit), Livery::Team(team).tint()) > 0.15), "{name}");
    }
    assert!(contrast([200, 176, 140], "reef") < contrast(STANDARD_CLOTH, "reef"), "a suit of sand would pass");
}

/// The triangles of a model at rest.
fn triangles(model: &str) -> Vec<[MeshVertex; 3]> {
    let models = &REEF.0.art.models;
    let (model, mut triangles) = (models.named(model).unwrap(), Vec::new());
    for (mesh, _) in model.posed_meshes(&model.pose(Default::default(), &PoseWeights::default())) {
        let mesh = &models.meshes[mesh];
        triangles.extend(mesh.indices.as_chunks().0.iter().map(|corners| corners.map(|at| mesh.vertices[at as usize])));
    }
    triangles
}

/// The square centimetres that the chosen triangles cover, seen along X or along Z.
fn silhouette(model: &str, across: usize, is_chosen: fn(&MeshVertex) -> bool) -> BTreeSet<[i32; 2]> {
    let mut cells = BTreeSet::new();
    for triangle in triangles(model).into_iter().filter(|triangle| is_chosen(&triangle[0])) {
        let [a, b, c] = triangle.map(|vertex| glam::Vec2::new(vertex.position[across], vertex.position[1]) * 100.0);
        let (low, high) = (a.min(b).min(c).ceil().as_ivec2(), a.max(b).max(c).floor().as_ivec2());
        let is_inside = |&[x, y]: &[i32; 2]| {
            let sides =
                [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(glam::ivec2(x, y).as_vec2() - from));
            sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
        };
        cells.extend((low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| [x, y])).filter(is_inside));
    }
    cells
}

#[test]
fn every_helmet_is_about_the_standard_size_has_a_lit_face_and_team_color_and_leaves_the_crests_clear() {
    let mut faults = Vec::new();
    for across in [0, 2] {
        let standard = silhouette(STANDARD_HELMET_MODEL, across, |_| true);
        let crests = CREST_MODELS.map(|crest| silhouette(crest, across, |_| true));
        for cosmetic in cosmetics(CosmeticKind::Helmet) {
            let model = Dress::from_iter([cosmetic]).helmet.unwrap();
            let whole = silhouette(model, across, |_| true);
            let shown = |crest: &BTreeSet<_>| {
                crest.difference(&whole).count() as f32 / crest.difference(&standard).count() as f32
            };
            let measures = [
                ("size, of the standard's", whole.len() as f32 / standard.len() as f32, 0.95..1.35),
                ("fin in view, of the standard's", shown(&crests[0]), 0.75..2.0),
                ("ring in view, of the standard's", shown(&crests[1]), 0.75..2.0),
                ("cm² of dye", silhouette(model, across, |vertex| vertex.color[3] > 0).len() as f32, 50.0..1e4),
                ("cm² of lit face", silhouette(model, 0, |vertex| vertex.material[0] > 0).len() as f32, 150.0..1e4),
            ];
            let wrong = measures.into_iter().filter(|(_, value, range)| !range.contains(value));
            faults.extend(wrong.map(|(what, value, _)| format!("{model} along axis {across}: {what}: {value}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_helmet_costs_a_phone_much_more_than_the_standard_one() {
    let (models, levels) = (&REEF.0.art.models, REEF.0.art.models.build_levels_of_detail());
    let triangles = |name: &str| {
        let model = models.named(name).unwrap();
        let meshes = Vec::from_iter(model.posed_meshes(&model.pose(Default::default(), &PoseWeights::default())));
        [1, 2, 3].map(|level| meshes.iter().map(|&(mesh, _)| levels[mesh][level].indices.len() / 3).sum::<usize>())
    };
    let standard = triangles(STANDARD_HELMET_MODEL);
    let counts =
        cosmetics(CosmeticKind::Helmet).iter().map(|it| (&it.name, triangles(Dress::from_iter([it]).helmet.unwrap())));
    let costly = Vec::from_iter(
        counts.filter(|(_, counts)| counts.iter().zip(standard).any(|(&count, usual)| count > 3 * usual)),
    );
    assert!(costly.is_empty(), "{costly:?} against {standard:?}");
}

impl TestScene {
    fn with_diver(outfit: Outfit) -> Self {
        let mut scene = Self::new();
        scene.place_entity("diver", 1.0, Stance::Ready);
        scene.snapshot.entities[0].player = Some(PlayerId(0));
        scene.snapshot.players = vec![(PlayerId(0), PlayerState { outfit, ..PlayerState::default() })];
        scene
    }

    /// Moves the diver across the view at `speed` in m/s, and returns the last frame's sprites.
    fn cross(&mut self, speed: f32, frames: usize) -> Vec<Sprite> {
        for _ in 0..frames {
            self.snapshot.entities[0].position.x += speed * 0.02;
            self.run_for(0.02);
        }
        self.scene.draw_list.sprites.clone()
    }
}

/// The sprites that `trail` adds to a diver who runs in the open, and then for a frame in the scene that `change` makes.
fn trail_sprites(trail: &Cosmetic, speed: f32, change: impl Fn(&mut TestScene)) -> Vec<Sprite> {
    let [plain, dressed] = [None, Some(trail)].map(|trail| {
        let mut scene = TestScene::with_diver(outfit_of(trail));
        scene.snapshot.entities[0].position.x -= 2.0;
        scene.cross(speed, 30);
        change(&mut scene);
        scene.cross(speed, 1)
    });
    let is_plain =
        |sprite: &Sprite| plain.iter().any(|it| (it.centre(), it.shape()) == (sprite.centre(), sprite.shape()));
    dressed.into_iter().filter(|sprite| !is_plain(sprite)).collect()
}

#[test]
fn a_trail_is_small_low_colored_and_no_bubbles() {
    let floor = TestScene::new().position.y;
    for trail in cosmetics(CosmeticKind::Trail) {
        let (name, sprites) = (&trail.name, trail_sprites(trail, 5.0, |_| ()));
        assert!((20..=40).contains(&sprites.len()), "{name} has {}", sprites.len());
        for sprite in sprites {
            assert!(!matches!(sprite.shape(), SpriteShape::Bubble | SpriteShape::Ring | SpriteShape::Puff), "{name}");
            assert!(sprite.radius() < 0.2 && sprite.centre().y < floor + 1.15, "{name}: {sprite:?}");
        }
        let colors = Dress::from_iter([trail]).trail.unwrap().1;
        assert!(
            colors.iter().all(|&color| difference(to_linear(color), Vec3::ONE) > 0.12),
            "{name} is as pale as bubbles"
        );
    }
}

#[test]
fn a_trail_is_gone_in_the_frame_in_which_its_diver_is_hidden_and_nobody_who_sneaks_has_one() {
    fn add_school(scene: &mut TestScene, towards_eye: f32) {
        let spine = [scene.snapshot.entities[0].position + Vec3::new(0.0, 1.2, towards_eye); 4];
        scene.snapshot.cover.schools = vec![SchoolShape { spine, radius: 1.4, density: 1.0, ..SchoolShape::default() }];
    }
    type SceneChange = fn(&mut TestScene);
    let changes: [(&str, SceneChange); 6] = [
        ("in a school", |scene| add_school(scene, 0.0)),
        ("behind a school", |scene| add_school(scene, 2.8)),
        ("behind the ground", |scene| scene.snapshot.entities[0].position.y -= 3.0),
        ("out of the snapshot", |scene| scene.snapshot.entities[0].id = 9),
        ("a hider", |scene| scene.snapshot.entities[0].role = Role::Hider),
        ("marked", |scene| scene.snapshot.entities[0].marked = true),
    ];
    let trail = &cosmetics(CosmeticKind::Trail)[0];
    for (case, change) in changes {
        assert_eq!(trail_sprites(trail, 5.0, change).len(), 0, "{case}");
    }
    assert_eq!(trail_sprites(trail, REEF.0.content.diver.abilities.creep_speed, |_| ()).len(), 0);
}

#[test]
fn a_diver_is_drawn_in_their_suit_and_helmet_with_the_players_color_as_it_was() {
    let wardrobe = &REEF.0.art.wardrobe;
    let worn = ["suit_mint", "helmet_knight"].map(|name| wardrobe.named(name).unwrap());
    let [plain, dressed, unknown] = [Outfit::default(), outfit_of(worn), Outfit([3, u16::MAX, 77])].map(|outfit| {
        let pieces = TestScene::with_diver(outfit).run_for(0.5);
        Vec::from_iter(pieces.into_iter().map(|(mesh, piece)| (mesh, piece.cloth, piece.tint)))
    });
    assert_eq!(unknown, plain);
    assert!(dressed.iter().all(|&(_, cloth, tint)| Some(cloth) == Dress::from_iter(worn).suit && tint == plain[0].2));
    let replaced = plain.iter().zip(&dressed).filter(|(plain, dressed)| plain.0 != dressed.0);
    assert_eq!((replaced.count(), plain.len()), (1, dressed.len()));
}

#[test]
fn no_two_of_seven_bots_share_anything_and_the_next_match_has_other_bots() {
    let (library, level) = &*REEF;
    let [first, second] = [1, 2].map(|seed| {
        let mut game = MatchSetup::for_mode("deathmatch").create_game(&library.content, level.clone(), seed).unwrap();
        BotRoster::new(seed).fill(&mut game, 7);
        Vec::from_iter(game.players().iter().map(|bot| library.art.wardrobe.dress(&bot.state)))
    });
    for (index, one) in first.iter().enumerate() {
        assert!(first[..index]
            .iter()
            .all(|it| it.suit != one.suit && it.helmet != one.helmet && it.trail != one.trail));
    }
    assert!(first.len() == 7 && first != second);
}

#[test]
fn a_mistake_in_a_challenge_or_a_cosmetic_is_named() {
    for (path, text, cause) in [
        ("cosmetics/mine.ron", "Helmet(model: \"helmet_knigt\")", "did you mean"),
        ("cosmetics/mine.ron", "Trail(form: Stars, colors: [])", "1 to 8 colours"),
        ("challenges/mine.ron", "(feat: Kill, goal: 0, reward: \"suit_mint\")", "`goal` is 0"),
        ("challenges/mine.ron", "(feat: Kill, goal: 1, reward: \"hat\")", "no cosmetic called \"hat\""),
        (
            "challenges/mine.ron",
            "(feat: Kill, goal: 1, reward: \"suit_mint\", victim: \"crab\")",
            "no blueprint called",
        ),
    ] {
        let mut assets = built_in_assets();
        assets.insert(path, text);
        let error = AssetLibrary::load(&assets).err().expect(text);
        assert!(error.file == path && error.to_string().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_outfit_from_the_network_dresses_a_bot_fully_and_a_person_only_in_what_it_names(ids: [u16; 3], is_bot: bool) {
        let wardrobe = &REEF.0.art.wardrobe;
        let Dress { suit, helmet, trail } = wardrobe.dress(&PlayerState { outfit: Outfit(ids), is_bot, ..PlayerState::default() });
        let is_known = |kind: CosmeticKind| is_bot || wardrobe.of_kind(kind).iter().any(|it| it.id == ids[kind as usize]);
        prop_assert_eq!([suit.is_some(), helmet.is_some(), trail.is_some()], CosmeticKind::ALL.map(is_known));
    }
}
