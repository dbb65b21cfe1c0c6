//! Settings and records on disk, and what happens when the disk or the files misbehave.

use std::fs;
use std::path::Path;

use shoalfire::app::store::{Player, Records, Run, Settings, Store, Trouble};
use tempfile::tempdir;

const RUN: Run = Run { score: 900, wave: 4, kills: 20, shots: 100, hits: 60 };

fn troubles(store: &mut Store) -> Vec<Trouble> {
    store.take_notices().into_iter().map(|notice| notice.trouble).collect()
}

fn save_fish(folder: &Path, fish: u32) -> Store {
    let mut store = Store::open(Some(folder));
    store.settings.fish = fish;
    store.save_settings();
    store
}

#[test]
fn settings_survive_a_restart_at_both_ends_of_their_ranges() {
    let folder = tempdir().unwrap();
    let folder = folder.path().join("not/there/yet");
    for (sensitivity, field_of_view, fish, music_volume) in [(0.1, 55.0, 2_000, 0.0), (4.0, 100.0, 100_000, 1.0)] {
        let wanted =
            Settings { sensitivity, field_of_view, fish, music_volume, invert_look: true, ..Default::default() };
        let mut store = Store::open(Some(&folder));
        store.settings = wanted.clone();
        store.save_settings();
        assert_eq!(Store::open(Some(&folder)).settings, wanted);
    }
}

#[test]
fn records_add_up_for_each_player_apart() {
    let (folder, ada) = (tempdir().unwrap(), Player::Account("Guest".into()));
    let mut store = Store::open(Some(folder.path()));
    assert!(store.add_run(&ada, RUN));
    assert!(!store.add_run(&ada, Run { wave: 6, ..RUN }));
    assert!(store.add_run(&Player::Guest, Run { score: 5, ..RUN }));

    let store = Store::open(Some(folder.path()));
    assert_eq!(
        store.records(&ada),
        Records { dives: 2, best_score: 900, best_wave: 6, kills: 40, shots: 200, hits: 120 }
    );
    assert_eq!(store.records(&Player::Guest).best_score, 5);
}

#[test]
fn missing_fields_take_their_defaults() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("settings.ron"), "\u{feff}(version: 1, // mine\r\n data: (field_of_view: 90))")
        .unwrap();
    let records = r#"(version: 1, data: (accounts: [(name: "Ada", records: (dives: 3))]))"#;
    fs::write(folder.path().join("records.ron"), records).unwrap();
    let store = Store::open(Some(folder.path()));
    assert_eq!(store.settings, Settings { field_of_view: 90.0, ..Settings::default() });
    assert_eq!(store.records(&Player::Account("Ada".into())), Records { dives: 3, ..Records::default() });
}

#[test]
fn a_file_cut_short_anywhere_is_set_aside_and_its_copy_loads() {
    let folder = tempdir().unwrap();
    let (path, aside) = (folder.path().join("settings.ron"), folder.path().join("settings.ron.damaged-1"));
    save_fish(folder.path(), 50_000);
    let whole = fs::read(&path).unwrap();
    for length in 0..whole.trim_ascii_end().len() {
        fs::write(&path, &whole[..length]).unwrap();
        let mut store = Store::open(Some(folder.path()));
        assert_eq!((store.settings.fish, troubles(&mut store)), (50_000, vec![Trouble::Restored]));
        assert_eq!(fs::read(&aside).unwrap(), &whole[..length]);
        assert_eq!(fs::read(&path).unwrap(), whole);
        fs::remove_file(&aside).unwrap();
    }
}

#[test]
fn damaged_files_never_overwrite_one_another() {
    let folder = tempdir().unwrap();
    let damaged = ["(version: 1, data: (fish: 99999999))", "(version: 1, data: 7)"];
    for text in damaged {
        fs::write(folder.path().join("settings.ron"), text).unwrap();
        let mut store = Store::open(Some(folder.path()));
        assert_eq!((troubles(&mut store), store.settings), (vec![Trouble::Lost], Settings::default()));
    }
    let aside = |number| fs::read_to_string(folder.path().join(format!("settings.ron.damaged-{number}"))).unwrap();
    assert_eq!([1, 2].map(aside), damaged);
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched() {
    let folder = tempdir().unwrap();
    let (path, newer) = (folder.path().join("settings.ron"), "(version: 99, data: (sonar: true))");
    fs::write(&path, newer).unwrap();
    assert_eq!(troubles(&mut save_fish(folder.path(), 4_000)), [Trouble::Newer]);
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn play_goes_on_when_nothing_can_be_written_and_says_so_once() {
    // Permissions do not stop root, but nobody can make a folder inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    for folder in [Some(file.path().join("saves")), None] {
        let mut store = Store::open(folder.as_deref());
        store.add_run(&Player::Guest, RUN);
        store.add_run(&Player::Guest, RUN);
        assert_eq!(store.records(&Player::Guest).dives, 2);
        assert_eq!(troubles(&mut store), [Trouble::Unwritable]);
    }
}

#[cfg(unix)]
#[test]
fn saves_are_private_to_the_user() {
    use std::os::unix::fs::PermissionsExt;
    let parent = tempdir().unwrap();
    let folder = parent.path().join("saves");
    save_fish(&folder, 4_000);
    for path in [folder.join("settings.ron"), folder.join("settings.ron.bak"), folder] {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
}
