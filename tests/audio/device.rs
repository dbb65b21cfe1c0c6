//! quad-snd's own output, in a child process.

use std::io::Read;
use std::process::{self, Child, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use shoalfire::engine::profile::heap;
use shoalfire::view::audio::Audio;

use super::*;

const CHILD_VARIABLE: &str = "SHOALFIRE_TEST_SOUND_CHILD";
/// A device that writes to the child's stderr, and so runs only as fast as the test reads.
const TO_STDERR: &str = "pcm.default { type file file 2 format raw slave.pcm { type null } }";

/// In the parent, starts the calling test again as a child. In the child, plays for `frames` and returns `None`.
fn spawn_playing_child(alsa_config: &str, frames: u32) -> Option<Child> {
    spawn_child(alsa_config, || {
        let mut audio = Audio::open(BANK.clone());
        for _ in 0..frames {
            audio.play_at("hit", LISTENER.position - Vec3::X * 3.0);
            audio.update(FRAME_SECONDS, LISTENER, LoopLevels::default(), FULL);
            thread::sleep(Duration::from_secs_f32(FRAME_SECONDS));
        }
    })
}

/// In the parent, starts the calling test again as a child. In the child, calls `play` and returns `None`.
fn spawn_child(alsa_config: &str, play: impl FnOnce()) -> Option<Child> {
    if env::var_os(CHILD_VARIABLE).is_some() {
        play();
        return None;
    }
    let test = thread::current().name().unwrap().to_owned();
    let config_path = format!("{}/{}.conf", env!("CARGO_TARGET_TMPDIR"), test.replace("::", "-"));
    fs::write(&config_path, alsa_config).unwrap();
    let mut command = process::Command::new(env::current_exe().unwrap());
    command.args([&test, "--exact", "--nocapture"]).env(CHILD_VARIABLE, "1").env("ALSA_CONFIG_PATH", config_path);
    Some(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

fn assert_prints_nothing(alsa_config: &str) {
    let Some(child) = spawn_playing_child(alsa_config, 30) else { return };
    let output = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("1 passed") && !report.contains("Audio thread died"), "{report}");
}

#[test]
fn without_a_device_nothing_is_printed() {
    assert_prints_nothing("");
}

#[test]
fn with_a_device_that_refuses_the_format_nothing_is_printed() {
    assert_prints_nothing("pcm.default { type linear slave { pcm { type null } format S16_LE } }");
}

#[test]
fn alsa_records_an_even_rhythm_which_ends_even_if_the_frames_stop() {
    const SHOTS: u32 = 14;
    let fire_and_stall = || {
        let mut audio = Audio::open(CLICKS.clone());
        for _ in 0..20 {
            let (start, mut last_frame, mut fired) = (Instant::now(), Instant::now(), 0);
            while fired < SHOTS {
                if start.elapsed().as_secs_f32() * 9.0 >= fired as f32 {
                    audio.play_shot("needler", 9.0, None);
                    fired += 1;
                }
                audio.set_own_weapon("needler", 9.0, 99);
                let seconds = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f32();
                audio.update(seconds, LISTENER, LoopLevels::default(), FULL);
                thread::sleep(Duration::from_secs_f32(FRAME_SECONDS));
            }
            thread::sleep(Duration::from_millis(1200));
            audio.update(1.2, LISTENER, LoopLevels::default(), FULL);
        }
    };
    let Some(mut child) = spawn_child(TO_STDERR, fire_and_stall) else { return };
    let (mut stream, mut buffer) = (child.stderr.take().unwrap(), vec![0; MIX_BUFFER_FRAMES * 8]);
    let (mut recorded, mut heard, mut bursts, mut started) = (0, Vec::<usize>::new(), Vec::new(), None);
    let is_even = |gaps: &Vec<usize>| {
        (SHOTS - 1..SHOTS + 6).contains(&(gaps.len() as u32)) && gaps.iter().all(|gap| (4915..=4916).contains(gap))
    };
    // A busy machine may stall a burst, or start the device in the middle of one, so the next gets its chance.
    while !bursts.last().is_some_and(is_even) && stream.read_exact(&mut buffer).is_ok() {
        let frames = (recorded..).zip(buffer.as_chunks::<8>().0);
        heard.extend(frames.filter(|(_, frame)| frame.iter().any(|&byte| byte != 0)).map(|(index, _)| index));
        recorded += MIX_BUFFER_FRAMES;
        if heard.last().is_some_and(|last| recorded - last > 3 * MIX_BUFFER_FRAMES) {
            bursts.push(std::mem::take(&mut heard).windows(2).map(|two| two[1] - two[0]).collect());
        }
        let played = started.get_or_insert_with(Instant::now).elapsed();
        thread::sleep(Duration::from_secs_f32(recorded as f32 / SAMPLE_RATE).saturating_sub(played));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(bursts.last().is_some_and(is_even), "{bursts:?}");
}

/// Every loop, the player's automatic fire, and ten one-shots a second from all round, in each level in turn.
#[test]
fn sound_holds_under_40_megabytes_through_a_fight_in_every_level() {
    let fight = || {
        let before = heap::live_bytes();
        let bank = SoundBank::synthesise(&built_in_assets()).unwrap();
        println!("the bank holds {:.1} MB", (heap::live_bytes() - before) as f32 / 1e6);
        let (beds, mut audio, mut random) = (bank.beds.clone(), Audio::open(bank), Random::new(1));
        let names = ["step", "skitter_step", "lancer_step", "impact_rock", "impact_metal", "skitter_attack", "scare"];
        for level in beds {
            audio.set_level(&level);
            // A step of a second hurries the cross-fade. The loops have arrived when the heap stops growing.
            let mut held = VecDeque::new();
            while held.len() < 20 || held.iter().any(|&megabytes| !(30.0..45.0).contains(&megabytes)) {
                audio.play_at(names[random.index(names.len())], LISTENER.position + random.in_ball() * 5.0);
                audio.set_own_weapon("needler", 9.0, 0);
                audio.update(1.0, LISTENER, EVERYTHING, FULL);
                thread::sleep(Duration::from_millis(100));
                held.push_front((heap::live_bytes() - before) as f32 / 1e6);
                held.truncate(20);
            }
            held.make_contiguous().sort_by(f32::total_cmp);
            println!("in the {level}, sound holds {:.1} MB", held[10]);
            assert!(held[10] < 40.0);
        }
    };
    let Some(mut child) = spawn_child(TO_STDERR, fight) else { return };
    let (mut stream, mut buffer) = (child.stderr.take().unwrap(), vec![0; MIX_BUFFER_FRAMES * 8]);
    for _ in (0..1000).take_while(|_| stream.read_exact(&mut buffer).is_ok()) {
        thread::sleep(Duration::from_secs_f32(MIX_BUFFER_FRAMES as f32 / SAMPLE_RATE));
    }
    child.kill().unwrap();
    let report = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    println!("{report}");
    assert!(report.contains("1 passed"));
}

#[test]
fn a_sound_on_the_left_reaches_the_left_channel_of_alsa() {
    let Some(mut child) = spawn_playing_child(TO_STDERR, 1200) else { return };
    let (mut stream, mut buffer) = (child.stderr.take().unwrap(), vec![0; MIX_BUFFER_FRAMES * 8]);
    let mut peaks = [0.0; 2];
    while peaks[0] < 0.05 && stream.read_exact(&mut buffer).is_ok() {
        let samples = buffer.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        peaks = [0, 1].map(|ear| peak(samples.clone().skip(ear).step_by(2)));
        thread::sleep(Duration::from_secs_f32(MIX_BUFFER_FRAMES as f32 / SAMPLE_RATE));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!((0.05..1.0).contains(&peaks[0]) && peaks[0] > 3.0 * peaks[1] && peaks[1] > 0.0, "{peaks:?}");
}
