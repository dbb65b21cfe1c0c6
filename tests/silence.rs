//! Sound stops and comes back while no frames run, as when a phone goes to the background.
#![cfg(target_os = "linux")]

use std::io::{stdin, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;
use std::{env, fs, thread};

use glam::Vec3;
use shoalfire::view::audio::{
    Audio, AudioListener, Clip, LoopLevels, PackedClip, SoundBank, Volumes, MIX_BUFFER_FRAMES, SAMPLE_RATE,
};

use shoalfire::game::built_in::built_in_assets;

/// A device that writes to standard error, and so runs only as fast as that is read.
const ALSA_CONFIG: &str = "pcm.default { type file file 2 format raw slave.pcm { type null } }";
const CHILD_VARIABLE: &str = "SHOALFIRE_TEST_SILENCE_CHILD";
/// About a minute of sound.
const MAX_BUFFERS: usize = 600;

/// The child process: runs frames until the first order on standard input, and from then on only mutes and unmutes.
fn play_until_first_order() {
    // The device opens with a silent bank, so whatever is heard has come by way of a reload.
    let bank = SoundBank::synthesise(&built_in_assets()).unwrap();
    let mut mute = SoundBank { loops: Vec::new(), ..bank.clone() };
    mute.clips.fill(PackedClip::new(&Clip { frames: vec![[0.0; 2]] }));
    let mut audio = Audio::open(mute);
    audio.replace_bank(bank);
    let (mute_switch, (tell, told)) = (audio.mute_switch(), channel());
    let orders = thread::spawn(move || {
        for order in stdin().lines() {
            _ = tell.send(());
            mute_switch.set_muted(order.unwrap() == "silent");
        }
    });
    while told.recv_timeout(Duration::from_millis(16)).is_err() && !orders.is_finished() {
        let listener = AudioListener { position: Vec3::ZERO, right: Vec3::X };
        audio.update(
            0.016,
            listener,
            LoopLevels { sea: 1.0, ..LoopLevels::default() },
            Volumes { master: 1.0, effects: 1.0, ambience: 1.0, music: 1.0 },
        );
    }
    orders.join().unwrap();
}

#[test]
fn another_thread_silences_the_device_and_brings_the_sea_back() {
    if env::var_os(CHILD_VARIABLE).is_some() {
        return play_until_first_order();
    }
    let config = tempfile::NamedTempFile::new().unwrap();
    fs::write(&config, ALSA_CONFIG).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.env(CHILD_VARIABLE, "1").env("ALSA_CONFIG_PATH", config.path());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut orders, mut stream) = (child.stdin.take().unwrap(), child.stderr.take().unwrap());

    // Whether the output becomes all silent, or all sounding, for about a second in a row.
    let mut becomes = |silent: bool| {
        let (mut buffer, mut in_a_row) = (vec![0; MIX_BUFFER_FRAMES * 8], 0);
        (0..MAX_BUFFERS).any(|_| {
            stream.read_exact(&mut buffer).unwrap();
            thread::sleep(Duration::from_secs_f32(MIX_BUFFER_FRAMES as f32 / SAMPLE_RATE));
            let is_silent = buffer.as_chunks().0.iter().all(|&sample| f32::from_le_bytes(sample) == 0.0);
            in_a_row = if is_silent == silent { in_a_row + 1 } else { 0 };
            in_a_row == 10
        })
    };
    let mut stages = vec![becomes(false)];
    for (order, silent) in [("silent", true), ("sounding", false)] {
        writeln!(orders, "{order}").unwrap();
        stages.push(becomes(silent));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(stages, [true; 3]);
}
