//! The samples that the recipes render.

use super::*;

fn one_shots() -> impl Iterator<Item = (&'static str, &'static [Stereo])> {
    BANK.one_shots.iter().flat_map(|(name, sound)| {
        CLIPS[sound.variants.clone()].iter().map(|clip| (name.as_str(), clip.frames.as_slice()))
    })
}

fn loops() -> impl Iterator<Item = (&'static str, &'static [Stereo])> {
    loop_names().zip(LOOPS.iter().map(|clip| clip.frames.as_slice()))
}

#[test]
fn no_sound_clips_is_silent_or_has_an_offset() {
    for (name, frames) in one_shots().chain(loops()) {
        let samples = frames.as_flattened();
        assert!(samples.iter().all(|sample| sample.abs() < 0.75), "{name} leaves no headroom");
        assert!(rms(samples) > 0.005, "{name} is nearly silent");
        let offset = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(offset.abs() < 0.001, "{name} is offset by {offset}");
    }
}

#[test]
fn one_shots_start_and_end_in_silence() {
    for (name, frames) in one_shots() {
        let ends = [&frames[..2], &frames[frames.len() - 32..]].concat();
        assert!(peak(ends.into_flattened()) < 0.002, "{name} clicks");
    }
}

#[test]
fn loops_fit_the_mix_buffer_and_join_without_a_step() {
    for (name, frames) in loops() {
        assert_eq!(frames.len() % MIX_BUFFER_FRAMES, 0, "{name}");
        for ear in 0..2 {
            // The second difference is small wherever a muffled wave is smooth, and large at a step.
            let bend = |three: &[Stereo]| three[0][ear] - 2.0 * three[1][ear] + three[2][ear];
            let (before, after) = (&frames[frames.len() - 200..], &frames[..200]);
            let earlier = peak(before.windows(3).map(bend));
            let at_join = peak([&before[198..], &after[..2]].concat().windows(3).map(bend));
            assert!(at_join <= 1.5 * earlier + 1e-4, "{name} bends by {at_join} at its join, {earlier} before");
        }
    }
}

#[test]
fn a_bed_of_any_length_holds_the_sea_at_an_even_level_and_stays_under_its_peak() {
    let sea = rms(LOOPS[0].frames.as_flattened());
    for seconds in [0.5, 13.0] {
        let recipe = format!("(peak: 0.001, loop_seconds: {seconds}, layers: [(wave: Sine, seconds: 1)])");
        let bank = bank_with("bed_a", &recipe).unwrap();
        let source = &bank.loops[LOOP_NAMES.len()];
        let samples = source.render().frames.into_flattened();
        assert!(samples.len() as f32 > 2.0 * 12.0 * SAMPLE_RATE && peak(samples.iter().copied()) <= source.peak());
        for part in samples.chunks_exact(4 * SAMPLE_RATE as usize) {
            assert!((0.4..0.7).contains(&(rms(part) / sea)), "{} of the sea", rms(part) / sea);
        }
    }
}

#[test]
fn a_named_note_sounds_at_its_pitch_and_time() {
    let layer = r#"(wave: Sine, seconds: 1, fall: 0, step: 0.5, notes: [". C#5"])"#;
    let bank = bank_with("tone", &format!("(peak: 0.5, room: 0, layers: [{layer}])")).unwrap();
    let frames = &bank.clips[bank.one_shots["tone"].variants.start].unpack().frames;
    let (rest, note) = frames.split_at(SAMPLE_RATE as usize / 2);
    assert!(peak(rest.iter().map(|frame| frame[0])) < 1e-6);
    let turns = note[..SAMPLE_RATE as usize].windows(2).filter(|two| two[0][0] > 0.0 && two[1][0] <= 0.0).count();
    assert!((553..=556).contains(&turns), "C#5 is 554.4 Hz, not {turns}");
}
