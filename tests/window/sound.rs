//! The real game on a private sound server, which stops and starts under it.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use nix::sys::signal::{kill, Signal};
use nix::unistd::Pid;

use crate::support::window::{KillOnDrop, VirtualDesktop};
use crate::TEST_ASSETS;

/// Half a minute of 16-bit stereo.
const MAX_RECORDED_BYTES: u64 = 30 * 44_100 * 4;

/// A command that keeps all of PulseAudio's files in `folder`, and so meets no other server.
fn private_command(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for variable in ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH"] {
        command.env(variable, folder);
    }
    command.env("PULSE_SERVER", format!("unix:{}/socket", folder.display())).env_remove("DISPLAY");
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", folder.display()));
    command
}

fn start_server(folder: &Path) -> KillOnDrop {
    let socket = folder.join("socket");
    _ = fs::remove_file(&socket);
    let mut command = private_command("pulseaudio", folder);
    command.args([
        "-n",
        "--exit-idle-time=-1",
        "--use-pid-file=no",
        "--disable-shm",
        "--realtime=no",
        "--high-priority=no",
    ]);
    command.args(["-L", "module-null-sink norewinds=1", "-L"]);
    command.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    let server = KillOnDrop(command.stderr(Stdio::null()).spawn().expect("this test needs pulseaudio"));
    let has_started = (0..600).any(|_| {
        thread::sleep(Duration::from_millis(50));
        socket.exists()
    });
    assert!(has_started, "pulseaudio did not start");
    server
}

/// Records what the server plays, until that is not silence.
fn is_sounding(folder: &Path) -> bool {
    let mut command = private_command("parec", folder);
    command.args(["--device=null.monitor", "--latency-msec=50"]).stdout(Stdio::piped());
    let mut recorder = KillOnDrop(command.spawn().expect("this test needs parec"));
    let recording = std::io::BufReader::new(recorder.0.stdout.take().unwrap());
    recording.take(MAX_RECORDED_BYTES).bytes().filter(|byte| *byte.as_ref().unwrap() != 0).nth(10_000).is_some()
}

/// Counts a process's threads (`task`) or file descriptors (`fd`) of some kind.
fn count_in_proc(process: u32, folder: &str, is_counted: fn(&Path) -> bool) -> usize {
    let entries = fs::read_dir(format!("/proc/{process}/{folder}")).unwrap();
    entries.flatten().filter(|entry| is_counted(&entry.path())).count()
}

fn is_pulse_thread(task: &Path) -> bool {
    fs::read_to_string(task.join("comm")).is_ok_and(|name| name.starts_with("threaded-ml"))
}

fn is_socket(descriptor: &Path) -> bool {
    fs::read_link(descriptor).is_ok_and(|target| target.to_string_lossy().starts_with("socket:"))
}

#[test]
#[cfg_attr(not(all(has = "xvfb", has = "pulse")), ignore = "needs Xvfb and PulseAudio; see tools/test")]
fn sound_comes_with_a_late_server_and_returns_with_a_restarted_one_with_no_crash_report_and_no_leak() {
    let (desktop, folder) = (VirtualDesktop::start(), tempfile::tempdir().unwrap());
    let (folder, config, stdout) = (folder.path(), folder.path().join("alsa.conf"), folder.path().join("stdout"));
    fs::write(&config, "pcm.default { type pulse }").unwrap();
    let mut command = private_command(env!("CARGO_BIN_EXE_shoalfire"), folder);
    command.env("ALSA_CONFIG_PATH", &config).stdout(File::create(&stdout).unwrap());
    let mut game = desktop.launch_with(command, &[["--window", "320x180"], TEST_ASSETS].concat(), &[]);
    game.wait_until_logged("sound: no device");

    let sockets_before = count_in_proc(game.id(), "fd", is_socket);
    for round in 0..2 {
        let server = start_server(folder);
        game.wait_for("sound: playing");
        assert!(is_sounding(folder));
        assert_ne!(count_in_proc(game.id(), "task", is_pulse_thread), 0);
        if round == 0 {
            let id = Pid::from_raw(server.0.id() as i32);
            kill(id, Signal::SIGSTOP).unwrap();
            game.wait_for("sound: the device does not answer");
            kill(id, Signal::SIGCONT).unwrap();
            assert!(is_sounding(folder));
        }
        drop(server);
        game.wait_for("sound: the device is gone");
        desktop.wait_to_see("the lost device's thread and socket closed", |_| {
            count_in_proc(game.id(), "task", is_pulse_thread) == 0
                && count_in_proc(game.id(), "fd", is_socket) <= sockets_before
        });
    }
    assert_eq!(game.last_logged("panicked"), None);
    assert!(!fs::read_to_string(stdout).unwrap().contains("Audio thread died"));
    assert!(!desktop.data_dir().join("crash-new.txt").exists());
}
