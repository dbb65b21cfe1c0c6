//! Drives the stand-in phone through its console, and reads its log. `android/jvm/phone/Console.java` has the commands.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Child;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

use crate::support::namespaces::{Namespace, VirtualLan};

/// The longest wait. Frames are drawn in software, so tests wait for frames and log lines, and never for a time.
const TIMEOUT: Duration = Duration::from_secs(120);
/// The exit status of a process that Android's `killProcess` ended.
const KILLED: i32 = 137;
pub const ADDRESS: &str = "10.77.0.1";

pub fn lowest_api() -> u32 {
    manifest_number("min_sdk_version")
}

pub fn target_api() -> u32 {
    manifest_number("target_sdk_version")
}

fn manifest_number(key: &str) -> u32 {
    let value = include_str!("../../Cargo.toml").lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
    value.unwrap().parse().unwrap()
}

pub struct JvmPhone {
    pub api: u32,
    pub lan: VirtualLan,
    pub namespace: Namespace,
    pub folder: TempDir,
    process: Option<Child>,
    /// How many lines of the log the waits have passed.
    lines_read: usize,
}

impl JvmPhone {
    /// A phone on which the game has just been installed.
    pub fn new(api: u32) -> Self {
        let lan = VirtualLan::start();
        let (namespace, folder) = (lan.add_computer(1, &[0]), TempDir::new().unwrap());
        fs::create_dir(folder.path().join("files")).unwrap();
        Self { api, lan, namespace, folder, process: None, lines_read: 0 }
    }

    /// The phone of a guest called Ada, who has had the lesson, and has chosen the cheapest graphics and these other `settings`.
    pub fn with_settings(api: u32, settings: &str) -> Self {
        let phone = Self::new(api);
        let settings = format!("(version: 2, data: (fish: 2000, quality: Low, nickname: \"Ada\", {settings}))");
        fs::write(phone.save("settings.ron"), settings).unwrap();
        fs::write(phone.save("runs.ron"), "(version: 1, data: (guest: (has_had_lesson: true)))").unwrap();
        phone
    }

    pub fn save(&self, name: &str) -> PathBuf {
        self.folder.path().join("files").join(name)
    }

    /// Starts the app's process, with a new log and no activity yet.
    pub fn boot(&mut self) {
        self.boot_with(&[]);
    }

    pub fn boot_with(&mut self, environment: &[(&str, &str)]) {
        let mut boot = self.namespace.command(concat!(env!("CARGO_MANIFEST_DIR"), "/android/jvm/boot"));
        boot.envs(environment.iter().copied());
        let log = fs::File::create(self.folder.path().join("logcat")).unwrap();
        self.process = Some(boot.arg(self.folder.path()).arg(self.api.to_string()).stdout(log).spawn().unwrap());
        self.lines_read = 0;
        self.wait_until("the console", |phone| phone.try_run("extra verbose").is_some());
    }

    /// Starts the game from its icon, and waits for `screen`.
    pub fn open(&mut self, screen: &str) {
        self.boot();
        self.run("open");
        self.wait_for_screen(screen);
    }

    /// Starts the game, and plays a solo match as a guest.
    pub fn dive(&mut self) {
        self.open("login");
        self.tap_each(&["login-guest", "menu-play"]);
        self.wait_for_screen("match");
    }

    /// Runs a command of the console. There is no answer if the process ends first.
    pub fn try_run(&self, command: &str) -> Option<String> {
        let (mut console, mut answer) = (UnixStream::connect(self.folder.path().join("console")).ok()?, String::new());
        console.set_read_timeout(Some(TIMEOUT)).unwrap();
        writeln!(console, "{command}").and_then(|()| console.read_to_string(&mut answer)).ok()?;
        answer.strip_suffix('\n').map(str::to_owned)
    }

    /// Runs commands, which commas separate.
    #[track_caller]
    pub fn run(&self, commands: &str) {
        for command in commands.split(", ") {
            assert!(self.try_run(command).is_some(), "the process ended in `{command}`");
        }
    }

    /// What the stand-ins have reported under `name`, or "none".
    #[track_caller]
    pub fn get(&self, name: &str) -> String {
        let Some(value) = self.try_run(&format!("get {name}")) else { panic!("the process ended before `{name}`") };
        value
    }

    #[track_caller]
    pub fn count(&self, name: &str) -> u32 {
        self.get(name).parse().unwrap_or(0)
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !is_done(self) {
            assert!(self.is_running() || is_done(self), "the process ended before {what}");
            assert!(Instant::now() < deadline, "never saw {what}");
            thread::sleep(Duration::from_millis(40));
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, name: &str, value: &str) {
        self.wait_until(&format!("{name} = {value}"), |phone| phone.get(name) == value);
    }

    /// Waits for a count to grow by `more`.
    #[track_caller]
    pub fn wait_for_more(&mut self, name: &str, more: u32) {
        let wanted = self.count(name) + more;
        self.wait_until(&format!("more {name}"), |phone| phone.count(name) >= wanted);
    }

    /// Lets held controls act for long enough to show, whether frames are slow or fast.
    #[track_caller]
    pub fn play_a_moment(&mut self) {
        thread::sleep(Duration::from_millis(600));
        self.wait_for_more("frames", 10);
    }

    /// Waits for the next line of the game's log that starts with `prefix`, and returns the rest of it.
    #[track_caller]
    pub fn wait_for_log(&mut self, prefix: &str) -> String {
        let mut found = None;
        self.wait_until(prefix, |phone| {
            let (log, start) = (phone.log(), format!("I Shoalfire: {prefix}"));
            let mut lines = log.lines().enumerate().skip(phone.lines_read);
            found = lines.find_map(|(index, line)| Some((index, line.strip_prefix(&start)?.to_owned())));
            found.is_some()
        });
        let (index, rest) = found.unwrap();
        self.lines_read = index + 1;
        rest
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join("logcat")).unwrap_or_default()).into_owned()
    }

    /// The screen's name, and then `KEY=X,Y` for each of its controls.
    fn controls(&self) -> Vec<String> {
        let log = self.log();
        let line = log.lines().rev().find_map(|line| line.strip_prefix("D Shoalfire: controls: "));
        line.unwrap_or_default().split(' ').map(str::to_owned).collect()
    }

    pub fn screen(&self) -> String {
        self.controls().swap_remove(0)
    }

    #[track_caller]
    pub fn wait_for_screen(&mut self, name: &str) {
        self.wait_until(&format!("the screen {name}"), |phone| phone.screen() == name);
    }

    /// Where a control is, in pixels, once it has stopped sliding in.
    #[track_caller]
    pub fn control(&mut self, key: &str) -> (i32, i32) {
        let find = |phone: &Self| {
            let controls = phone.controls();
            let (x, y) =
                controls.iter().find_map(|control| control.strip_prefix(key)?.strip_prefix('='))?.split_once(',')?;
            Some((x.parse().ok()?, y.parse().ok()?))
        };
        self.wait_until(&format!("the control {key}"), |phone| {
            let before = find(phone);
            phone.wait_for_more("frames", 2);
            before.is_some() && before == find(phone)
        });
        find(self).unwrap()
    }

    #[track_caller]
    pub fn tap(&mut self, key: &str) {
        let (x, y) = self.control(key);
        self.run(&format!("touch 0 {x} {y}, lift 0"));
    }

    #[track_caller]
    pub fn tap_each(&mut self, keys: &[&str]) {
        for key in keys {
            self.tap(key);
        }
    }

    pub fn has_focus(&self, key: &str) -> bool {
        self.controls().contains(&format!("focus={key}"))
    }

    /// Pauses with `command`, and returns the diver's x, y and z in metres, and yaw and pitch in degrees.
    pub fn pause_and_locate(&mut self, command: &str) -> Vec<f32> {
        self.run(command);
        self.wait_for_screen("pause");
        let log = self.log();
        let place = log.lines().rev().find_map(|line| line.strip_prefix("I Shoalfire: dive: at ")).unwrap();
        place.split(' ').filter_map(|word| word.parse().ok()).collect()
    }

    /// Checks that the last frame shows something, and keeps it in the folder that `SHOALFIRE_SCREENSHOTS` names, if any.
    #[track_caller]
    pub fn assert_picture(&mut self, name: &str) {
        self.wait_for_more("frames", 3);
        if let Ok(folder) = env::var("SHOALFIRE_SCREENSHOTS") {
            self.run(&format!("screenshot {folder}/{name}-{}.png", self.api));
        }
        assert!(self.count("lit_percent") > 90, "{name} is black");
    }

    /// The processor time that the game's process has used, in clock ticks of 10 ms.
    fn processor_ticks(&self) -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.as_ref().unwrap().id())).unwrap();
        stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// How often the thread with this name has slept and woken.
    pub fn times_woken(&self, thread: &str) -> u64 {
        let tasks = fs::read_dir(format!("/proc/{}/task", self.process.as_ref().unwrap().id())).unwrap();
        let mut statuses = tasks.filter_map(|task| fs::read_to_string(task.ok()?.path().join("status")).ok());
        let status = statuses.find(|status| status.starts_with(&format!("Name:\t{thread}\n"))).unwrap();
        status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:\t")).unwrap().parse().unwrap()
    }

    /// Waits for a whole second in which the process uses under 3% of a core. A thread that spins never allows one.
    #[track_caller]
    pub fn wait_until_asleep(&mut self) {
        self.wait_until("a second of sleep", |phone| {
            let before = phone.processor_ticks();
            thread::sleep(Duration::from_secs(1));
            phone.processor_ticks() - before < 3
        });
    }

    pub fn is_running(&mut self) -> bool {
        self.process.as_mut().is_some_and(|process| process.try_wait().unwrap().is_none())
    }

    /// Ends the process with no warning, as Android does when it needs the memory.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            _ = process.kill();
            _ = process.wait();
        }
    }

    /// Waits for the app to end its own process.
    #[track_caller]
    pub fn wait_for_exit(&mut self) {
        self.wait_until("the end of the process", |phone| !phone.is_running());
        assert_eq!(self.process.take().unwrap().wait().unwrap().code(), Some(KILLED));
    }

    /// The log's errors, warnings from the JVM's checks of JNI, and anything else that is no ordinary line.
    pub fn faults(&self) -> Vec<String> {
        let is_ordinary = |line: &&str| ["I ", "D "].iter().any(|level| line.starts_with(level));
        self.log().lines().filter(|line| !is_ordinary(line)).map(str::to_owned).collect()
    }

    #[track_caller]
    pub fn assert_no_faults(&self) {
        assert_eq!(self.faults(), [""; 0]);
        assert!(!self.save("crash-new.txt").exists());
    }
}

impl Drop for JvmPhone {
    fn drop(&mut self) {
        if thread::panicking() {
            let log = self.log();
            let lines = Vec::from_iter(log.lines());
            eprintln!("The end of the log:\n{}", lines[lines.len().saturating_sub(60)..].join("\n"));
        }
        self.kill();
    }
}
