//! A phone that passes its own APK on, and one that is opened by a link.

use std::fs;

use crate::jvm_phone::{JvmPhone, ADDRESS};
use crate::support::program::ChildProgram;

const APK_NAME: &str = concat!("shoalfire-", env!("CARGO_PKG_VERSION"), "-x86_64.apk");

at_both_levels!(the_share_sheet_and_the_page_give_the_installed_apk, a_link_asks_once_whether_or_not_the_game_runs);

fn the_share_sheet_and_the_page_give_the_installed_apk(api: u32) {
    let apk = fs::read(concat!(env!("CARGO_TARGET_TMPDIR"), "/../dist/shoalfire-x86_64.apk")).unwrap();
    let mut phone = JvmPhone::with_settings(api, "");
    phone.open("login");
    phone.tap_each(&["login-guest", "menu-send"]);
    phone.wait_until("the share sheet", |phone| phone.get("received").ends_with(APK_NAME));
    assert!(fs::read(phone.get("received")).unwrap() == apk);
    phone.assert_picture("menu");

    phone.tap_each(&["menu-host", "host-open"]);
    phone.wait_for("wake_locks", "1");
    phone.run("screen-off");
    let computer = phone.lan.add_computer(2, &[0]);
    let download = computer
        .command("curl")
        .args(["--noproxy", "*", "--fail", &format!("http://{ADDRESS}:47800/{APK_NAME}")])
        .output()
        .unwrap();
    assert!(download.stdout == apk, "{}", String::from_utf8_lossy(&download.stderr));
    phone.assert_no_faults();
}

fn a_link_asks_once_whether_or_not_the_game_runs(api: u32) {
    let mut phone = JvmPhone::with_settings(api, "");
    let computer = phone.lan.add_computer(2, &[0]);
    let mut host = ChildProgram::start(computer.shoalfire(), "host --verbose");
    phone.boot();
    phone.run("extra benchmark, link shoalfire://join/10.77.0.2:47800, open");
    phone.wait_for_screen("link");
    phone.assert_picture("link");
    phone.tap("link-decline");
    phone.wait_for_screen("login");
    phone.run("recreate");
    phone.wait_for_more("frames", 5);
    assert_eq!(phone.screen(), "login");

    phone.run("home, link shoalfire://join/10.77.0.2:47800, open");
    phone.wait_for_screen("link");
    phone.tap("link-join");
    host.wait_for_line(" joined from 10.77.0.1");
    phone.wait_for_screen("lobby");
    phone.assert_no_faults();
}
