//! A recipe's limits and errors.

use super::*;

#[test]
fn a_faulty_recipe_is_refused_with_its_file_and_line() {
    let cases = [
        ("bad", "", "wave: Kazoo, seconds: 1", 3, "`Kazoo`"),
        ("bad", "", "wave: Sine, seconds: 1e9", 3, "`seconds`"),
        ("bad", "", "wave: Sine, seconds: 1, hertz: [440, 0]", 3, "`hertz`"),
        ("bad", "", "wave: Sine, seconds: 1, hertz: []", 3, "at least one"),
        ("bad", "", "wave: Sine, seconds: 1, attack: 1", 3, "shorter"),
        ("bad", "", "wave: Sine, seconds: 1, tremolo: 0.5", 3, "`flutter`"),
        ("bad", "", "wave: Sine, seconds: 1, start: 30", 3, "must end within"),
        ("bad", "", "wave: Sine, seconds: 1, notes: [\"A4\",\n\"A4 H2\"]", 4, "`H2`"),
        ("bad", "", "wave: Sine, seconds: 1, times: 256, notes: [\"x x x x x\"]", 3, "1024 notes"),
        ("bad", "", "wave: Bubbles, seconds: 5, density: 500, step: 0.01, times: 99", 1, "the notes last"),
        ("bad", "variants: 0,", "wave: Sine, seconds: 1", 2, "`variants`"),
        ("bad", "loop_seconds: 2,", "wave: Sine, seconds: 1", 2, "no other sounds"),
        ("bed_lagoon", "", "wave: Sine, seconds: 1", 1, "`loop_seconds`"),
        ("bad", "cue: Kazoo,", "wave: Sine, seconds: 1", 2, "`Kazoo`"),
        ("sea", "", "wave: Sine, seconds: 1", 1, "`loop_seconds`"),
        ("sea", "loop_seconds: 2, variants: 2,", "wave: Sine, seconds: 1", 2, "cannot have variants"),
        ("fight_music", "loop_seconds: 20,", "wave: Sine, seconds: 1", 2, "equally long"),
    ];
    for (name, fields, layer, line, cause) in cases {
        let recipe = format!("(peak: 0.2,\n{fields}\nlayers: [({layer})])");
        let error = bank_with(name, &recipe).err().unwrap().to_string();
        assert!(error.starts_with(&format!("sounds/{name}.ron:{line}: ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn many_long_sounds_are_refused_together() {
    let mut assets = built_in_assets();
    for index in 0..10 {
        let recipe = "(peak: 0.2, variants: 6, echo: 5, layers: [(wave: Sine, seconds: 7)])";
        assets.insert(&format!("sounds/long_{index}.ron"), recipe);
    }
    assert!(SoundBank::synthesise(&assets).err().unwrap().cause.contains("the sounds last over"));
}

#[test]
fn recipes_at_the_limits_give_samples_in_range() {
    let extremes = [
        "seconds: 0.005, attack: 0.0005, fall: 12, hertz: [20], low_pass: [20], resonance: 0.3",
        "seconds: 0.3, attack: 0.299, fall: 0, hertz: [20, 12000], notes: [\"B8+Cb0\"], density: 500",
        "seconds: 0.3, hertz: [12000, 20], band_pass: [16000, 20], resonance: 30, flutter: [200], vibrato: 0.5",
    ];
    let mut assets = built_in_assets();
    for wave in ["Sine", "Saw", "Square", "Strings", "Glass", "Metal", "Noise", "Bubbles"] {
        for (index, layer) in extremes.iter().enumerate() {
            let fields = "peak: 0.7, variants: 6, drive: 10, muffle: 16000, room: 2, echo: 0.1";
            let recipe = format!("({fields}, layers: [(wave: {wave}, {layer})])");
            assets.insert(&format!("sounds/{wave}_{index}.ron"), recipe);
        }
    }
    let long_note_in_short_loop = "(peak: 0.7, loop_seconds: 0.5, layers: [(wave: Saw, start: 60, seconds: 20)])";
    assets.insert("sounds/sea.ron", long_note_in_short_loop);
    let bank = SoundBank::synthesise(&assets).unwrap();
    let clips = bank.clips.iter().map(PackedClip::unpack).chain([bank.loops[0].render()]);
    let mut samples = clips.flat_map(|clip| clip.frames.into_flattened());
    assert!(samples.all(|sample| sample.abs() < 0.701));
}
