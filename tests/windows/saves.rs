//! Saves in Windows' own folder, for a user whose name is not ASCII.

use std::fs;
use std::path::Path;

use shoalfire::app::store::Store;
use tempfile::tempdir;

use crate::wine::WindowsPc;
use crate::{TEST_ASSETS, WINDOW};

#[test]
#[ignore = "run by tools/test-platforms windows"]
fn an_account_and_a_setting_are_there_after_a_restart() {
    let pc = WindowsPc::start();
    let launch = || {
        let mut game = pc.launch(&[WINDOW, TEST_ASSETS].concat(), &[]);
        let first_screen = game.wait_for("screen: ");
        pc.activate("Shoalfire");
        (game, first_screen)
    };
    let (mut game, first_screen) = launch();
    assert_eq!(first_screen, "screen: login");
    pc.desktop.keys("shift+Tab Return");
    pc.desktop.type_text("Ada Diver\tkelp forest\tkelp forest\n");
    game.wait_for("screen: menu");
    // Each run widens the view by two degrees, from where the last one left it.
    for field_of_view in [72.0, 74.0] {
        pc.desktop.keys("shift+Tab shift+Tab shift+Tab Return");
        game.wait_for("screen: settings");
        pc.desktop.keys("Tab Return Tab Tab Tab Tab Tab Tab Right Right Escape");
        game.wait_for("screen: menu");
        pc.desktop.keys("shift+Tab Return");
        assert!(game.wait_for_exit().success());
        assert_eq!(Store::open(Some(&pc.saves())).settings.field_of_view, field_of_view);

        let first_screen;
        (game, first_screen) = launch();
        assert_eq!(first_screen, "screen: menu");
    }
}

/// Opening a save writes its backup from what was understood of it, so equal backups mean an equal reading.
#[test]
#[ignore = "run by tools/test-platforms windows"]
fn the_samples_of_every_release_are_read_as_on_linux() {
    let (pc, on_linux) = (WindowsPc::start(), tempdir().unwrap());
    let samples = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/samples")).unwrap();
    let mut samples = Vec::from_iter(samples.map(|entry| entry.unwrap().path()));
    assert!(samples.len() >= 6);
    // Each start reads one version of each file.
    while !samples.is_empty() {
        let mut saves = Vec::new();
        _ = fs::remove_dir_all(pc.saves());
        fs::create_dir_all(pc.saves()).unwrap();
        samples.retain(|sample| {
            let save = format!("{}.ron", sample.file_prefix().unwrap().display());
            let must_wait = saves.contains(&save);
            if !must_wait {
                _ = fs::remove_file(on_linux.path().join(format!("{save}.bak")));
                for folder in [&pc.saves(), on_linux.path()] {
                    fs::copy(sample, folder.join(&save)).unwrap();
                }
                saves.push(save);
            }
            must_wait
        });
        let mut store = Store::open(Some(on_linux.path()));
        assert!(store.take_notices().is_empty());
        // Opening a window does this too, and on a US keyboard changes no key.
        store.settings.keys_by_position = true;
        store.save_settings();
        let mut game = pc.launch(&[WINDOW, TEST_ASSETS].concat(), &[]);
        game.wait_for("screen: ");
        pc.activate("Shoalfire");
        pc.desktop.keys("alt+F4");
        assert!(game.wait_for_exit().success());
        for save in saves {
            let backup = |folder: &Path| fs::read_to_string(folder.join(format!("{save}.bak"))).unwrap();
            assert_eq!(backup(&pc.saves()), backup(on_linux.path()), "{save}");
        }
    }
}
