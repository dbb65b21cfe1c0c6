//! From the lobby's QR code to the game on a friend's phone, with zbar as the camera and Chromium as the browser.
//!
//! `tools/test-platforms browser` installs both and runs these. Screenshots are left in `target/tmp/browser`.

use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use serde_json::Value;

use crate::support::http::noise;
use crate::support::namespaces::{Namespace, VirtualLan};
use crate::support::text_fit::LANGUAGES;
use crate::support::window::{Screenshot, VirtualDesktop};
use crate::TEST_ASSETS;

const URL: &str = "http://10.77.0.1:47800/";
const APK_BYTES: usize = 6_000_000;

/// What zbar reads in a screenshot, which is kept in `file`.
fn scan(shot: &Screenshot, file: &Path) -> String {
    let header = format!("P6 {} {} 255\n", shot.width, shot.pixels.len() / shot.width);
    fs::write(file, [header.as_bytes(), shot.pixels.as_flattened()].concat()).unwrap();
    let mut zbar = Command::new("zbarimg");
    let read = zbar.args(["--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable"]).arg(file).output();
    String::from_utf8(read.expect("this test needs zbarimg").stdout).unwrap().trim().to_owned()
}

fn scan_and_download(lan: &VirtualLan, host: &Namespace, flags: &[&str]) {
    let test = thread::current().name().unwrap().replace("browser::", "");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser").join(test);
    let (downloads, apk) = (folder.join("visitor"), folder.join("shoalfire.apk"));
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&downloads).unwrap();
    fs::write(&apk, noise(APK_BYTES)).unwrap();

    let desktop = VirtualDesktop::start();
    let arguments = [flags, &TEST_ASSETS, &["--share", apk.to_str().unwrap()]].concat();
    let mut game = desktop.launch_with(host.shoalfire(), &arguments, &[]);
    for (screen, keys) in [("login", "Return"), ("menu", "Tab Tab Tab Tab Tab Return"), ("host", "Return")] {
        game.wait_for(&format!("screen: {screen}"));
        desktop.keys(keys);
    }
    game.wait_for("screen: lobby");
    desktop.wait_to_see("the lobby's code", |shot| scan(shot, &folder.join("lobby.ppm")) == URL);
    desktop.keys("shift+Tab shift+Tab Return");
    game.wait_for("screen: invite");
    let is_large = |shot: &Screenshot| shot.pixels.iter().filter(|&&pixel| pixel == [255; 3]).count() > 40_000;
    desktop.wait_to_see("the large code", |shot| is_large(shot) && scan(shot, &folder.join("invite.ppm")) == URL);

    let visitor = lan.add_computer(2, &[0]);
    let mut browser = visitor.command("python3");
    browser.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/browser.py")).arg(URL).arg(&downloads);
    let output = browser.args(LANGUAGES).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let pages: [Value; LANGUAGES.len()] = serde_json::from_slice(&output.stdout).unwrap();
    for (page, language) in pages.iter().zip(LANGUAGES) {
        assert!(
            page["language"] == language
                && page["room"] != ""
                && page["links"][1] == "shoalfire://join/10.77.0.1:47800",
            "{page}"
        );
        assert!(page["width"] == 360 && page["lowest"].as_f64().unwrap() < 640.0 && page["fetched"] == 0, "{page}");
    }
    assert!(fs::read(downloads.join("shoalfire.apk")).unwrap() == noise(APK_BYTES));
}

#[test]
#[ignore = "needs Chromium and zbar; see tools/test-platforms"]
fn the_code_on_a_desktop_leads_to_the_game() {
    let lan = VirtualLan::start();
    scan_and_download(&lan, &lan.add_computer(1, &[0]), &["--window", "960x600"]);
}

#[test]
#[ignore = "needs Chromium and zbar; see tools/test-platforms"]
fn the_code_on_a_phone_with_androids_routing_leads_to_the_game() {
    let lan = VirtualLan::start();
    scan_and_download(&lan, &lan.add_phone(1), &["--touch", "--window", "640x360"]);
}
