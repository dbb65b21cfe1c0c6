//! The pictures of machines in briefings.

use shoalfire::game::built_in::built_in_assets;
use shoalfire::view::art::models::Models;
use shoalfire::view::art::portrait::portrait;

use crate::REEF;

#[test]
fn every_machine_fills_its_portrait_and_stays_inside_it() {
    let models = &REEF.0.art.models;
    for name in ["skitter", "lancer", "drifter", "bulwark", "dredger"] {
        let picture = portrait(models, models.named(name).unwrap(), 48);
        let covered = Vec::from_iter((0..48 * 48).filter(|&at| picture[at][3] > 0).map(|at| [at % 48, at / 48]));
        let [columns, rows] = [0, 1].map(|axis| covered.iter().map(move |at| at[axis]));
        let spans = [columns, rows].map(|along| along.clone().max().unwrap() - along.min().unwrap() + 1);
        assert!((40..=46).contains(&spans[0].max(spans[1])), "{name} spans {spans:?}");
    }
}

#[test]
fn a_mods_machine_is_seen_from_its_front_in_its_own_paint() {
    let mut assets = built_in_assets();
    let model = r#"(
        paints: [(name: "face", color: (0, 200, 0), glow: 1), (name: "tail", color: (0, 0, 200), glow: 1)],
        pieces: [(name: "body", shapes: [
            (paint: "face", form: Ball(at: (0, 1, -0.1), size: (1, 1, 1))),
            (paint: "tail", form: Ball(at: (0, 1, 0.1), size: (1, 1, 1))),
        ])],
        shadow: 0.5,
    )"#;
    assets.insert("models/skitter.ron", model);
    let (built_in, models) = (&REEF.0.art.models, Models::load(&assets, &REEF.0.content).unwrap());
    let skitter = models.named("skitter").unwrap();
    assert_eq!(portrait(&models, skitter, 32)[16 * 32 + 16], [0, 255, 0, 255]);
    assert_ne!(skitter.digest, built_in.named("skitter").unwrap().digest, "or the old picture would be shown");
}
