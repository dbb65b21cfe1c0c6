//! How a model file's pieces are joined, and what it is refused for.

use glam::{Affine3A, Vec3};
use shoalfire::engine::content::ContentError;
use shoalfire::game::built_in::built_in_assets;
use shoalfire::view::art::models::{Models, Pose, PoseWeights};

use crate::REEF;

const BALL: &str = r#"shapes: [(paint: "a", form: Ball(at: (1, 0, 0), size: (1, 1, 1)))]"#;

/// Loads the game's models, with one called `a_rig` that has these pieces. It is the first to be read.
fn load(pieces: &str) -> Result<Models, ContentError> {
    let mut assets = built_in_assets();
    assets.insert("models/a_rig.ron", format!(r#"(paints: [(name: "a", color: (9, 9, 9))], pieces: [{pieces}])"#));
    Models::load(&assets, &REEF.0.content)
}

#[test]
fn a_piston_stays_joined_at_both_ends_and_its_twin_is_its_mirror_image() {
    let models = load(&format!(
        r#"(name: "body", {BALL}),
        (name: "arm", parent: "body", mirror: true, pivot: (1, 1, 0),
            poses: [(pose: WindUp, shift: (0.5, 0, 1), turn: (20, 40, 60))], {BALL}),
        (name: "piston", parent: "body", mirror: true, pivot: (0.5, 0, 0), stretches: true,
            points_at: (piece: "arm", at: (2, 1, 0)), {BALL})"#
    ))
    .unwrap();
    let mut weights = PoseWeights::default();
    weights[Pose::WindUp] = 1.0;
    let [_, arm, _, piston, left_piston, ..] = models.named("a_rig").unwrap().pose(Affine3A::IDENTITY, &weights);
    let (foot, head, mirror) = (Vec3::X * 0.5, Vec3::new(2.0, 1.0, 0.0), Vec3::new(-1.0, 1.0, 1.0));
    assert!(arm.transform_point3(head).distance(head) > 1.0);
    assert!(piston.transform_point3(foot).distance(foot) < 1e-4);
    assert!(piston.transform_point3(head).distance(arm.transform_point3(head)) < 1e-4);
    assert!(left_piston.transform_point3(head * mirror).distance(arm.transform_point3(head) * mirror) < 1e-4);
    assert!(models.bounds[4].0.distance(Vec3::NEG_X) < 0.05);
}

#[test]
fn a_faulty_rig_is_refused_with_its_cause() {
    let shaped = |shapes: &str| format!(r#"(name: "b", shapes: [{shapes}])"#);
    let heavy = r#"(paint: "a", mirror: true, repeat: (count: 32),
        form: Hose(through: [(0, 0, 0), (0, 9, 0)], radii: [1], sides: 32, ribs: 32)),"#;
    let faults = [
        (
            shaped(r#"(paint: "a", form: Plate(at: (0, 0, 0), outline: [], thickness: 1))"#),
            "`outline` has from 3 to 32",
        ),
        (shaped(r#"(paint: "a", form: Hose(through: [(0, 0, 0), (0, 1, 0)], radii: []))"#), "`radii` has from 1 to 32"),
        (shaped(r#"(paint: "a", fade: "c", form: Ball(at: (0, 0, 0), size: (1, 1, 1)))"#), "no paint called \"c\""),
        (shaped(&heavy.repeat(200)), "over 200000 triangles"),
        (format!(r#"(name: "b", points_at: (piece: "b", at: (0, 0, 0)), {BALL})"#), "no piece called \"b\" before"),
        (format!(r#"(name: "b", mirror: true, {BALL}),"#).repeat(17), "from 1 to 32 pieces"),
    ];
    for (pieces, cause) in faults {
        let error = load(&pieces).err().expect(cause).to_string();
        assert!(error.starts_with("models/a_rig.ron") && error.contains(cause), "{error}");
    }
}
