//! How often a level is baked, meshed and uploaded. Each test has a process of its own, and reads the log.

use std::sync::Mutex;
use std::{fs, mem};

use glam::Vec2;
use log::{LevelFilter, Log, Metadata, Record};
use shoalfire::app::platform::Insets;
use shoalfire::app::{Launch, Shortcut};
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::content::modes::MatchLimits;
use shoalfire::game::setup::MatchSetup;
use tempfile::TempDir;

use crate::input_method::InputMethod;
use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_for, run_until, test_launch, TestPhone};

/// The steps of loading that have been logged, such as "baked reef".
struct LoadLog(Mutex<Vec<String>>);

static LOADS: LoadLog = LoadLog(Mutex::new(Vec::new()));

impl LoadLog {
    fn start(&'static self) {
        log::set_logger(self).unwrap();
        log::set_max_level(LevelFilter::Info);
    }

    /// The steps since the last call, sorted.
    fn take(&self) -> Vec<String> {
        let mut steps = mem::take(&mut *self.0.lock().unwrap());
        steps.sort();
        steps
    }
}

impl Log for LoadLog {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        self.0.lock().unwrap().extend(record.args().to_string().strip_prefix("level: ").map(str::to_owned));
    }

    fn flush(&self) {}
}

/// What so many `phones` log if each loads `level` once.
fn one_load(level: &str, phones: usize) -> Vec<String> {
    ["baked", "meshed", "uploaded"].iter().flat_map(|step| vec![format!("{step} {level}"); phones]).collect()
}

fn start(launch: Launch) -> TestPhone {
    TestPhone::start(launch, "en", TempDir::new().unwrap(), Vec2::new(2400.0, 1080.0), 2.625, Insets::default())
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn playing_again_alone_loads_nothing() {
    on_a_private_network(|| {
        LOADS.start();
        let limits = MatchLimits { seconds: Some(1), score: None };
        let setup = MatchSetup { limits, ..MatchSetup::for_mode("deathmatch") };
        let shortcut = Some(Shortcut::Play { setup, seed: Some(1), tutorial: false });
        let mut phone = start(Launch { shortcut, ..test_launch() });
        phone.wait_for("results");
        assert_eq!(LOADS.take(), one_load("reef", 1));

        run_for(&mut [&mut phone], 2.0);
        phone.tap("results-again");
        phone.wait_for("match");
        assert_eq!(LOADS.take(), [""; 0]);
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_host_and_a_guest_each_load_a_level_once_and_nothing_for_a_rematch() {
    on_a_private_network(|| {
        LOADS.start();
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("levels")).unwrap();
        for level in ["reef", "wreck"] {
            let small_level = include_str!("../window/assets/levels/reef.ron");
            fs::write(folder.path().join(format!("levels/{level}.ron")), small_level).unwrap();
        }
        let [mut host, mut guest] = ["Ada", "Grace"].map(|name| {
            let assets = built_in_assets().with_folder(folder.path()).unwrap();
            start(Launch { guest_name: Some(name.to_owned()), touch: true, fish: Some(2_000), ..Launch::new(assets) })
        });
        ["login-guest", "setup-mode", "setup-mode", "menu-host", "host-password"].iter().for_each(|key| host.tap(key));
        host.type_and_submit(&[""]);
        host.wait_for("lobby");
        ["login-guest", "menu-join"].iter().for_each(|key| guest.tap(key));
        run_until(&mut [&mut guest], "a listing", |phone| phone.has_control("join-title"));
        guest.tap("join-title");
        run_until(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby");
        assert_eq!(LOADS.take(), one_load("reef", 2));

        host.tap("setup-level");
        host.press_nth(InputMethod::Touch, "setup-level", 1);
        run_for(&mut [&mut host, &mut guest], 0.5);
        host.tap("lobby-ready");
        guest.tap("lobby-ready");
        run_until(&mut [&mut host, &mut guest], "the match", |phone| phone.screen() == "match");
        assert_eq!(LOADS.take(), one_load("wreck", 2));

        host.back();
        ["pause-end", "pause-end"].iter().for_each(|key| host.tap(key));
        run_until(&mut [&mut host, &mut guest], "the results", |phone| phone.screen() == "results");
        run_for(&mut [&mut host, &mut guest], 0.6);
        host.tap("results-rematch");
        guest.tap("results-rematch");
        run_until(&mut [&mut host, &mut guest], "the rematch", |phone| phone.screen() == "match");
        assert_eq!(LOADS.take(), [""; 0]);
    });
}
