//! What the mixer makes of them, mixed as quad-snd does.

use super::*;

struct Lane {
    clip: Clip,
    played: usize,
    gains: Stereo,
}

/// A mixer, and a backend that executes its commands as quad-snd does: between buffers, with no limiter.
struct MixHarness {
    bank: &'static SoundBank,
    mixer: Mixer,
    listener: AudioListener,
    levels: LoopLevels,
    volumes: Volumes,
    /// Each voice's frames still to play, and its gains.
    voices: BTreeMap<u64, (VecDeque<Stereo>, Stereo)>,
    bursts: BTreeMap<u64, Vec<Lane>>,
    loop_gains: Vec<f32>,
    seconds: f32,
    output: Vec<Stereo>,
}

impl MixHarness {
    fn new() -> Self {
        Self::with_bank(&BANK)
    }

    fn with_bank(bank: &'static SoundBank) -> Self {
        Self {
            bank,
            mixer: Mixer::new(bank),
            bursts: BTreeMap::new(),
            listener: LISTENER,
            levels: LoopLevels::default(),
            volumes: FULL,
            voices: BTreeMap::new(),
            loop_gains: vec![0.0; BANK.loops.len()],
            seconds: 0.0,
            output: Vec::new(),
        }
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds / FRAME_SECONDS) as u32).for_each(|_| _ = self.frame());
    }

    fn loops_heard(&self) -> Vec<(&'static str, f32)> {
        loop_names().zip(self.loop_gains.iter().copied()).filter(|&(_, gain)| gain != 0.0).collect()
    }

    fn play_at(&mut self, name: &str, offset: Vec3) {
        self.mixer.request(name, Some(LISTENER.position + offset));
    }

    /// Runs one frame, and returns the clip and gains of each voice that it started.
    fn frame(&mut self) -> Vec<(usize, Stereo)> {
        let mut started = Vec::new();
        for command in self.mixer.update(FRAME_SECONDS, self.listener, self.levels, self.volumes) {
            match command {
                AudioCommand::Start { voice, clip, gains, is_positional } => {
                    assert!(is_positional || gains[0] == gains[1]);
                    self.voices.insert(voice, (self.bank.clips[clip].unpack().frames.into(), gains));
                    started.push((clip, gains));
                }
                AudioCommand::SetGains(voice, gains) => self.voices.get_mut(&voice).unwrap().1 = gains,
                AudioCommand::PrepareBurst(_) => {}
                AudioCommand::StartBurst(voice, pattern) => {
                    let lanes = pattern.render(&self.bank.clips).map(|clip| Lane { clip, played: 0, gains: [0.0; 2] });
                    self.bursts.insert(voice, lanes.collect());
                }
                AudioCommand::SetBurst { voice, gains, open_lanes } => {
                    for (index, lane) in self.bursts.get_mut(&voice).unwrap().iter_mut().enumerate() {
                        lane.gains = gains.map(|gain| gain * (open_lanes >> index & 1) as f32);
                    }
                }
                AudioCommand::Stop(voice) => {
                    assert!(self.voices.remove(&voice).is_some() || self.bursts.remove(&voice).is_some())
                }
                AudioCommand::SetLoopGain(index, gain) => self.loop_gains[index] = gain,
            }
        }
        self.seconds += FRAME_SECONDS;
        if (self.output.len() as f32) < self.seconds * SAMPLE_RATE {
            self.mix_buffer();
        }
        started
    }

    fn mix_buffer(&mut self) {
        let mut buffer = vec![[0.0; 2]; MIX_BUFFER_FRAMES];
        let mut add = |frames: &[Stereo], gains: Stereo| {
            for (sum, frame) in buffer.iter_mut().zip(frames) {
                *sum = [0, 1].map(|ear| sum[ear] + frame[ear] * gains[ear]);
            }
        };
        for (clip, &gain) in LOOPS.iter().zip(&self.loop_gains) {
            add(&clip.frames[self.output.len() % clip.frames.len()..], [gain; 2]);
        }
        for (frames, gains) in self.voices.values_mut() {
            add(frames.make_contiguous(), *gains);
            frames.drain(..MIX_BUFFER_FRAMES.min(frames.len()));
        }
        for Lane { clip, played, gains } in self.bursts.values_mut().flatten() {
            assert_eq!(clip.frames.len() % MIX_BUFFER_FRAMES, 0);
            add(&clip.frames[*played % clip.frames.len()..], *gains);
            *played += MIX_BUFFER_FRAMES;
        }
        self.output.extend(buffer);
    }
}

/// The gains with which a sound starts at `offset` from the listener, if it is heard at all.
fn gains_at(name: &str, offset: Vec3) -> Option<Stereo> {
    let mut harness = MixHarness::new();
    harness.play_at(name, offset);
    harness.frame().first().map(|&(_, gains)| gains)
}

#[test]
fn a_sound_comes_from_its_side_with_the_same_power() {
    let [left, ahead, right] =
        [-Vec3::X, Vec3::Z, Vec3::X].map(|direction| gains_at("needler", direction * 8.0).unwrap());
    assert!(left[0] > 3.0 * left[1] && right[1] > 3.0 * right[0], "{left:?} {right:?}");
    assert_eq!(ahead[0], ahead[1]);
    assert!((left[0].hypot(left[1]) - ahead[0].hypot(ahead[1])).abs() < 1e-4);
    assert_eq!(gains_at("needler", Vec3::ZERO), Some([1.0; 2]));
}

#[test]
fn a_sound_fades_to_nothing_at_its_own_range() {
    let range = BANK.one_shots["step"].range;
    let gains = [0.1, 0.3, 0.6, 0.99].map(|share| gains_at("step", Vec3::Z * range * share).unwrap()[0]);
    assert!(gains.is_sorted_by(|near, far| near > far) && gains[3] < 0.01, "{gains:?}");
    assert_eq!(gains_at("step", Vec3::Z * range * 1.01), None);
    assert!(gains_at("harpoon", Vec3::Z * range * 1.01).is_some());
}

#[test]
fn a_playing_sound_follows_a_turn_of_the_head() {
    let mut harness = MixHarness::new();
    harness.play_at("sonar", Vec3::X * 9.0);
    harness.frame();
    harness.listener.right = -Vec3::X;
    harness.frame();
    let (_, [left, right]) = harness.voices.values().next().unwrap();
    assert!(left > right);
}

#[test]
fn unknown_names_and_places_play_nothing() {
    assert!(BANK.contains("needler") && !BANK.contains("kazoo") && !BANK.contains("sea"));
    assert_eq!(gains_at("kazoo", Vec3::X), None);
    assert_eq!(gains_at("needler", Vec3::NAN), None);
}

#[test]
fn no_variant_plays_twice_running() {
    let mut harness = MixHarness::new();
    let next = |_| {
        harness.play_at("step", Vec3::ZERO);
        harness.frame()[0].0
    };
    let clips: Vec<usize> = (0..40).map(next).collect();
    assert!(clips.windows(2).all(|two| two[0] != two[1]));
    assert!(BANK.one_shots["step"].variants.clone().all(|clip| clips.contains(&clip)));
}

#[test]
fn the_voice_limit_drops_the_least_audible() {
    let mut harness = MixHarness::new();
    // This sound is loudest at its end, so only distance tells these voices apart.
    let mut charge_at = |metres: f32| {
        harness.play_at("lancer_windup", Vec3::Z * metres);
        harness.frame();
        harness.voices.keys().copied().collect::<Vec<_>>()
    };
    let mut full = Vec::new();
    for index in 0..MAX_VOICES {
        full = charge_at(if index == 5 { 50.0 } else { 30.0 });
    }
    assert_eq!(full.len(), MAX_VOICES);
    assert_eq!(charge_at(60.0), full, "a fainter sound gets no voice");
    let after = charge_at(10.0);
    assert_eq!(after.len(), MAX_VOICES);
    assert_eq!(full.iter().filter(|voice| !after.contains(voice)).collect::<Vec<_>>(), [&full[5]]);
}

#[test]
fn of_many_copies_in_one_frame_the_two_nearest_play() {
    let mut harness = MixHarness::new();
    for metres in [20.0, 4.0, 15.0, 5.0, 18.0] {
        harness.play_at("impact_rock", Vec3::Z * metres);
    }
    let gains: Vec<_> = harness.frame().into_iter().map(|(_, gains)| Some(gains)).collect();
    assert_eq!(gains, [4.0, 5.0].map(|metres| gains_at("impact_rock", Vec3::Z * metres)));
}

#[test]
fn a_lone_sound_plays_whole_and_then_frees_its_voice() {
    let mut harness = MixHarness::new();
    harness.mixer.request("wave_start", None);
    while harness.seconds < 6.0 {
        harness.frame();
    }
    assert!(harness.output.starts_with(&CLIPS[BANK.one_shots["wave_start"].variants.start].frames));
    assert!(harness.voices.is_empty());
}

#[test]
fn loops_fade_to_their_own_level_under_their_own_volume() {
    let mut harness = MixHarness::new();
    harness.levels = LoopLevels { school: 1.0, fight_music: 0.5, sea: f32::NAN, ..LoopLevels::default() };
    harness.volumes = Volumes { master: 0.5, music: 0.5, ..FULL };
    while harness.seconds < 10.0 {
        let before = harness.loop_gains.clone();
        harness.frame();
        assert!(peak(before.iter().zip(&harness.loop_gains).map(|(old, new)| new - old)) < 0.02);
    }
    assert_eq!(harness.loops_heard(), [("school", 0.5), ("fight_music", 0.125)]);
}

#[test]
fn each_volume_silences_its_own_sounds_and_no_others() {
    let heard = |volumes: Volumes| {
        let mut harness = MixHarness { levels: EVERYTHING, volumes, ..MixHarness::new() };
        harness.mixer.set_level("reef");
        harness.mixer.request("hit", None);
        let one_shot = (harness.frame()[0].1[0] > 0.0).then_some("hit");
        Vec::from_iter(harness.loops_heard().into_iter().map(|(name, _)| name).chain(one_shot)).join(" ")
    };
    assert_eq!(heard(Volumes { effects: 0.0, ..FULL }), "breathing calm_music fight_music reef");
    assert_eq!(heard(Volumes { ambience: 0.0, ..FULL }), "school calm_music fight_music heartbeat hit");
    assert_eq!(heard(Volumes { music: 0.0, ..FULL }), "breathing school heartbeat reef hit");
    assert_eq!(heard(Volumes { master: 0.0, ..FULL }), "");
}

#[test]
fn every_level_fades_over_to_a_bed_of_its_own() {
    let (mut harness, assets) = (
        MixHarness { levels: LoopLevels { sea: 1.0, ..LoopLevels::default() }, ..MixHarness::new() },
        built_in_assets(),
    );
    for level in assets.names("levels") {
        harness.mixer.set_level(level);
        harness.run(8.0);
        assert_eq!(harness.loops_heard(), [(level, 1.0)]);
    }
    harness.mixer.set_level("a_mod");
    harness.run(8.0);
    assert_eq!(harness.loops_heard(), [("sea", 1.0)]);
}

#[test]
fn no_level_s_rendered_mix_clips_or_clicks_where_a_loop_wraps() {
    const AROUND: usize = 400;
    for level in &BANK.beds {
        let mut harness = MixHarness { levels: EVERYTHING, ..MixHarness::new() };
        harness.mixer.set_level(level);
        harness.run(27.0);
        assert!(peak(harness.output.as_flattened().iter().copied()) < 0.98, "{level} clips");
        for (name, clip) in loop_names().zip(LOOPS.iter()) {
            for join in (clip.frames.len()..harness.output.len() - AROUND).step_by(clip.frames.len()) {
                let near = peak_second_difference(&harness.output[join - AROUND..join - 2]);
                let at_join = peak_second_difference(&harness.output[join - 2..join + 2]);
                assert!(at_join < 1.5 * near, "{name} in {level} bends by {at_join} at {join}, and {near} before");
            }
        }
    }
}

/// One diver's fire, which begins in frame `start`. With no `offset` from the listener it is the player's.
#[derive(Clone, Copy, Debug)]
struct Volley {
    start: u32,
    rate: f32,
    shots: u32,
    offset: Option<Vec3>,
    /// The frames from the last shot until the trigger is let go. `None` if the magazine runs out.
    release: Option<u32>,
}

/// Plays volleys as ticks and frames deliver them, and returns the frames of sound at which each ear hears a shot.
fn shots_heard(volleys: &[Volley], random: &mut Random) -> [Vec<usize>; 2] {
    let mut harness = MixHarness::with_bank(&CLICKS);
    let mut schedule = |volley: &Volley| {
        let jitter = if volley.offset.is_some() { 3 } else { 1 };
        let due = |shot| volley.start + (shot as f32 * 60.0 / volley.rate).ceil() as u32 + random.index(jitter) as u32;
        Vec::from_iter((0..volley.shots).map(due))
    };
    let schedules = Vec::from_iter(volleys.iter().map(&mut schedule));
    for frame in 0..schedules.iter().flatten().max().unwrap() + 90 {
        for (volley, due) in volleys.iter().zip(&schedules) {
            for _ in due.iter().filter(|&&due| due == frame) {
                harness.mixer.request_shot("needler", volley.rate, volley.offset.map(|to| LISTENER.position + to));
            }
            let to_come = match volley.release {
                Some(wait) => 99 * u32::from(frame < due[due.len() - 1] + wait),
                None => due.iter().filter(|&&due| due > frame).count() as u32,
            };
            if volley.offset.is_none() {
                harness.mixer.set_own_weapon("needler", volley.rate, to_come);
            }
        }
        harness.frame();
    }
    assert!(harness.bursts.is_empty(), "{volleys:?} never ended");
    let heard = |ear: usize| {
        let is_on_this_side = |&frame: &Stereo| frame[ear] > 0.0 && frame[ear] >= frame[1 - ear];
        Vec::from_iter((0..harness.output.len()).filter(|&index| is_on_this_side(&harness.output[index])))
    };
    [heard(0), heard(1)]
}

#[track_caller]
fn assert_even(heard: &[usize], volley: Volley) {
    let gaps = Vec::from_iter(heard.windows(2).map(|two| two[1] - two[0]));
    let (least, most) = (*gaps.iter().min().unwrap(), *gaps.iter().max().unwrap());
    let tempo = least as f32 * volley.rate / SAMPLE_RATE;
    assert!(most - least <= 1 && (0.999..1.05).contains(&tempo), "{volley:?} has gaps of {gaps:?}");
    let merged = (volley.shots as f32 * (1.0 - 1.0 / tempo) + 0.01) as usize;
    assert_eq!(heard.len(), volley.shots as usize - merged, "{volley:?}");
}

#[test]
fn automatic_fire_is_even_to_the_sample_at_any_rate_for_the_player_and_for_others() {
    let mut random = Random::new(3);
    let modded = Vec::from_iter((0..30).map(|_| random.between(2.0, 30.0)));
    for rate in [9.0, 11.7, 2.0, 30.0, 60.0].into_iter().chain(modded) {
        for offset in [None, Some(Vec3::NEG_X * 8.0)] {
            let shots = (rate * 3.4) as u32;
            let volley = Volley { start: random.index(28) as u32, rate, shots, offset, release: None };
            assert_even(&shots_heard(&[volley], &mut random)[0], volley);
        }
    }
}

#[test]
fn two_divers_who_fire_at_once_each_keep_their_rhythm_and_their_side() {
    let volley = |start, shots, side| Volley { start, rate: 9.0, shots, offset: Some(side * 8.0), release: None };
    let volleys = [volley(0, 30, Vec3::NEG_X), volley(23, 12, Vec3::X)];
    for (heard, volley) in shots_heard(&volleys, &mut Random::new(1)).iter().zip(volleys) {
        assert_even(heard, volley);
    }
}

#[test]
fn another_divers_shots_that_come_in_one_slow_frame_are_spread_out() {
    let mut mixer = Mixer::new(&BANK);
    (0..3).for_each(|_| mixer.request_shot("needler", 9.0, Some(LISTENER.position + Vec3::X * 8.0)));
    let commands = mixer.update(0.3, LISTENER, LoopLevels::default(), FULL);
    let starts = |command: &&AudioCommand| matches!(command, AudioCommand::StartBurst(..) | AudioCommand::Start { .. });
    assert_eq!(commands.iter().filter(starts).count(), 1);
}

#[test]
fn the_players_fire_starts_at_the_next_buffer_and_seldom_outlasts_the_trigger_by_one_shot() {
    let (mut random, mut surplus) = (Random::new(2), 0);
    for _ in 0..100 {
        let [start, shots, wait] = [28, 12, 6].map(|below| 1 + random.index(below) as u32);
        let volley = Volley { start, rate: 9.0, shots, offset: None, release: Some(wait) };
        let [heard, _] = shots_heard(&[volley], &mut random);
        assert!(heard[0] as f32 <= (start + 1) as f32 * FRAME_SECONDS * SAMPLE_RATE + MIX_BUFFER_FRAMES as f32);
        assert!([shots, shots + 1].contains(&(heard.len() as u32)), "{volley:?} gave {heard:?}");
        surplus += heard.len() as u32 - shots;
    }
    println!("{surplus} of 100 releases were followed by a shot");
    assert!(surplus < 25);
}

#[test]
fn a_busy_fight_is_loud_but_stays_under_full_scale() {
    let (mut harness, mut random) = (MixHarness::new(), Random::new(7));
    harness.levels = EVERYTHING;
    harness.mixer.set_level("trench");
    let names: Vec<&String> = BANK.one_shots.keys().collect();
    for frame in 1..1200 {
        harness.play_at(names[random.index(names.len())], random.in_ball() * 6.0);
        if frame % 7 == 0 {
            harness.mixer.request_shot("needler", 60.0 / 7.0, None);
            harness.mixer.request_shot("needler", 60.0 / 7.0, Some(LISTENER.position + Vec3::X));
        }
        harness.mixer.set_own_weapon("needler", 60.0 / 7.0, 30);
        if frame % 100 == 0 {
            names.iter().for_each(|name| harness.mixer.request(name, None));
        }
        harness.frame();
    }
    let samples = harness.output.into_flattened();
    assert!(rms(&samples) > 0.03, "the mix has an RMS of only {}", rms(&samples));
    assert!(peak(samples) < 1.0);
}
