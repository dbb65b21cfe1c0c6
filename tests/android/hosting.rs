//! A phone that hosts, with the Linux game as its guest.

use std::thread;
use std::time::Duration;

use crate::jvm_phone::{target_api, JvmPhone, ADDRESS};
use crate::support::namespaces::Namespace;
use crate::support::program::{BotReport, ChildProgram};

const PROMPT: &str = "android.permission.POST_NOTIFICATIONS";

at_both_levels!(a_guest_joins_behind_the_prompt_plays_on_with_the_screen_off_and_is_told_of_a_swipe);

/// A phone in the lobby of its deathmatch, behind the prompt where there is one.
fn hosting(api: u32) -> JvmPhone {
    let mut phone = JvmPhone::with_settings(api, "");
    phone.open("login");
    phone.tap_each(&["login-guest", "setup-mode", "setup-mode", "menu-host", "host-open"]);
    phone.wait_for_screen("lobby");
    if api >= 33 {
        phone.wait_for("prompt", PROMPT);
    }
    phone.wait_for("wake_locks", "1");
    phone
}

fn join(phone: &mut JvmPhone, computer: &Namespace) -> ChildProgram {
    let guest =
        ChildProgram::start(computer.shoalfire(), &format!("join {ADDRESS} --bot --name Linus --json --verbose"));
    phone.wait_for_log("host: Linus joined");
    guest
}

fn assert_everything_is_released(phone: &mut JvmPhone) {
    phone.wait_for("service", "false");
    for lock in ["wake_locks", "wifi_locks", "multicast_locks"] {
        phone.wait_for(lock, "0");
    }
}

fn a_guest_joins_behind_the_prompt_plays_on_with_the_screen_off_and_is_told_of_a_swipe(api: u32) {
    let mut phone = hosting(api);
    let computer = phone.lan.add_computer(2, &[0]);
    let mut guest = join(&mut phone, &computer);
    if api >= 33 {
        // Longer than a handshake may take.
        phone.wait_for_log("host: Ada is away");
        phone.run("allow");
    }
    phone.wait_for("notification", "Hosting “Ada” [Stop]");
    phone.assert_picture("lobby");
    phone.tap("lobby-ready");
    phone.wait_for_screen("match");

    phone.run("screen-off");
    phone.wait_for_log("host: Ada is away");
    let frames = phone.count("frames");
    thread::sleep(Duration::from_secs(10));
    assert_eq!([frames, 1, 1], ["frames", "wake_locks", "multicast_locks"].map(|name| phone.count(name)));
    phone.run("open");
    phone.wait_for_log("host: Ada is back");
    phone.assert_picture("hosted-match");

    // Android may tell the activity or the service first.
    phone.run("home");
    phone.try_run(if api >= 33 { "remove-task" } else { "finish" });
    phone.wait_for_exit();
    guest.wait_for_line("session: the host left");
    let report: BotReport = guest.report();
    assert!(report.seconds > 15.0 && report.reconnects == 0, "{report:?}");
    phone.assert_no_faults();
}

#[test]
#[ignore = "needs android/jvm/build"]
fn an_empty_room_idles_in_a_pocket_admits_a_guest_and_ends_with_stop() {
    let mut phone = hosting(target_api());
    phone.run("allow");
    phone.wait_for("notification", "Hosting “Ada” [Stop]");
    phone.run("screen-off");
    phone.wait_for_log("host: Ada is away");
    let before = phone.times_woken("host");
    thread::sleep(Duration::from_secs(2));
    assert!(phone.times_woken("host") - before < 30, "a room that is not idle wakes 120 times");

    let computer = phone.lan.add_computer(2, &[0]);
    let mut guest = join(&mut phone, &computer);
    phone.run("notification-button");
    guest.wait_for_line("session: the host left");
    assert_everything_is_released(&mut phone);
    phone.wait_until_asleep();
    phone.run("open");
    phone.wait_for_screen("menu");
    phone.assert_no_faults();
}

#[test]
#[ignore = "needs android/jvm/build"]
fn a_phone_finds_a_linux_room_gives_up_its_seat_with_a_swipe_and_keeps_it_through_a_kill() {
    let mut phone = JvmPhone::with_settings(target_api(), "");
    let computer = phone.lan.add_computer(2, &[0]);
    let mut host = ChildProgram::start(computer.shoalfire(), "host --verbose");
    phone.open("login");
    phone.tap_each(&["login-guest", "menu-join", "join-title"]);
    host.wait_for_line("host: Ada joined");
    phone.run("home");
    phone.try_run("finish");
    phone.wait_for_exit();
    assert!(host.wait_for_line("host: Ada left").ends_with("left"), "the seat timed out");
    phone.assert_no_faults();

    // A game that Android kills says no goodbye, and its secret gets the seat back.
    for welcome in ["host: Ada joined from", "host: Ada joined again"] {
        phone.open("login");
        phone.tap_each(&["login-guest", "menu-join", "join-title"]);
        host.wait_for_line(welcome);
        phone.kill();
    }
}
