//! Saved data, and what happens when the disk or the files misbehave.

mod accounts;
mod challenges;
mod concurrency;
mod crashes;
mod damage;
mod days;
mod deletion;
mod disks;
mod mistakes;
#[path = "../support/mutation.rs"]
mod mutation;
mod records;
#[cfg(target_os = "linux")]
#[path = "../support/rerun.rs"]
mod rerun;
mod samples;
mod secrets;

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use shoalfire::app::store::{
    AuthError, MatchRecord, PasswordJob, PlayerIdentity, PlayerRecords, SaveProblem, Settings, Store,
};
use tempfile::tempdir;

const PASSWORD: &str = "café au lait";

/// A survival match on the reef.
fn survival_match(score: u32) -> MatchRecord {
    let (mode, level) = ("survival".to_owned(), "reef".to_owned());
    MatchRecord { mode, level, score, wave: 4, kills: 20, shots: 100, hits: 60, ..MatchRecord::default() }
}

/// Starts an account request, and waits for its result.
fn authenticate(
    store: &mut Store,
    remember: bool,
    start: impl FnOnce(&mut Store) -> Result<PasswordJob, AuthError>,
) -> Result<PlayerIdentity, AuthError> {
    let job = start(store)?;
    loop {
        match store.poll_password_job(&job, remember) {
            Some(outcome) => return outcome,
            None => thread::sleep(Duration::from_millis(2)),
        }
    }
}

fn create_account(store: &mut Store, name: &str) -> PlayerIdentity {
    authenticate(store, true, |store| store.create_account(name, PASSWORD, PASSWORD)).unwrap()
}

fn has_account(store: &mut Store, name: &str) -> bool {
    store.create_account(name, "", "").err() == Some(AuthError::NameTaken)
}

fn take_problems(store: &mut Store) -> Vec<SaveProblem> {
    store.take_notices().into_iter().map(|notice| notice.problem).collect()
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
fn missing_fields_take_their_defaults() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("settings.ron"), "\u{feff}(version: 2, // mine\r\n data: (field_of_view: 90))")
        .unwrap();
    let records = r#"(version: 2, data: (accounts: [(name: "Ada", records: (dives: 3))]))"#;
    fs::write(folder.path().join("records.ron"), records).unwrap();
    let store = Store::open(Some(folder.path()));
    assert_eq!(store.settings, Settings { field_of_view: 90.0, ..Settings::default() });
    assert_eq!(
        store.records(&PlayerIdentity::Account("Ada".into())),
        PlayerRecords { dives: 3, ..PlayerRecords::default() }
    );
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
        assert_eq!((store.settings.fish, take_problems(&mut store)), (50_000, vec![SaveProblem::Restored]));
        assert_eq!(fs::read(&aside).unwrap(), &whole[..length]);
        assert_eq!(fs::read(&path).unwrap(), whole);
        fs::remove_file(&aside).unwrap();
    }
}

#[test]
fn damaged_files_never_overwrite_one_another() {
    let folder = tempdir().unwrap();
    let damaged = ["(version: 2, data: (fish: 4000", "(version: 2, data: 7)"];
    for text in damaged {
        fs::write(folder.path().join("settings.ron"), text).unwrap();
        let mut store = Store::open(Some(folder.path()));
        assert_eq!((take_problems(&mut store), &store.settings), (vec![SaveProblem::Lost], &Settings::default()));
    }
    let aside = |number| fs::read_to_string(folder.path().join(format!("settings.ron.damaged-{number}"))).unwrap();
    assert_eq!([1, 2].map(aside), damaged);
}

#[test]
fn a_file_from_before_the_first_release_is_named_once_and_kept_aside_and_saving_goes_on() {
    let older = [
        ("accounts.ron", r#"(version: 1, data: (accounts: [(name: "Zoë", password_hash: "$argon2id$")]))"#),
        ("records.ron", "(version: 1, data: (guest: (dives: 2, best_score: 640)))"),
        ("settings.ron", "(version: 1, data: (fish: 24000))"),
    ];
    let folder = tempdir().unwrap();
    let files =
        Vec::from_iter(older.iter().flat_map(|(file, text)| ["", ".bak"].map(|end| (format!("{file}{end}"), text))));
    for (file, text) in &files {
        fs::write(folder.path().join(file), text).unwrap();
    }
    let mut store = Store::open(Some(folder.path()));
    let notices = Vec::from_iter(store.take_notices().into_iter().map(|notice| (notice.file, notice.problem)));
    assert_eq!(notices, older.map(|(file, _)| (file, SaveProblem::Older)));
    assert_eq!(store.settings, Settings::default());
    store.add_match(&PlayerIdentity::Guest, survival_match(900));

    let mut later = Store::open(Some(folder.path()));
    assert_eq!((take_problems(&mut later), later.records(&PlayerIdentity::Guest).dives), (vec![], 1));
    for (file, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(file + ".old-1")).unwrap(), *text);
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched() {
    let folder = tempdir().unwrap();
    let (path, newer) = (folder.path().join("settings.ron"), "(version: 99, data: (sonar: true))");
    fs::write(&path, newer).unwrap();
    assert_eq!(take_problems(&mut save_fish(folder.path(), 4_000)), [SaveProblem::Newer]);
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn play_goes_on_when_nothing_can_be_written_and_says_so_once() {
    // Permissions do not stop root, but nobody can make a folder inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    for folder in [Some(file.path().join("saves")), None] {
        let mut store = Store::open(folder.as_deref());
        store.add_match(&PlayerIdentity::Guest, survival_match(900));
        store.add_match(&PlayerIdentity::Guest, survival_match(900));
        assert_eq!(store.records(&PlayerIdentity::Guest).dives, 2);
        assert_eq!(take_problems(&mut store), [SaveProblem::Unwritable]);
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

#[test]
fn settings_edited_by_hand_load_however_they_are_saved_and_keep_their_comments() {
    let text =
        "// mine\n(\n\tversion: 2,\n\tdata: (fish: 4000.0, field_of_view: 90, /* left */ invert_look: true,),\n)";
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into_bytes()] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("settings.ron");
        fs::write(&path, &bytes).unwrap();
        let mut store = Store::open(Some(folder.path()));
        store.save_settings();
        let chosen = Settings { auto_fish: false, auto_quality: false, ..Settings::default() };
        assert_eq!(store.settings, Settings { fish: 4_000, field_of_view: 90.0, invert_look: true, ..chosen });
        assert_eq!((take_problems(&mut store), fs::read(&path).unwrap()), (vec![], bytes));
    }
}

#[test]
fn a_typo_in_the_settings_is_named_and_costs_no_earlier_edit() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("settings.ron");
    save_fish(folder.path(), 4_000);
    let edited = fs::read_to_string(&path).unwrap().replace("fish: 4000", "fish: 6000");
    fs::write(&path, &edited).unwrap();
    drop(Store::open(Some(folder.path())));

    fs::write(&path, edited.replace("invert_look", "invert_lok")).unwrap();
    let mut store = Store::open(Some(folder.path()));
    let error = store.take_notices().remove(0).cause.unwrap();
    assert_eq!(error.line, edited.lines().position(|line| line.contains("invert_look")).map(|index| index as u32 + 1));
    assert!(error.cause.ends_with("did you mean `invert_look`?"), "{error}");
    assert_eq!(store.settings.fish, 6_000);
}

#[test]
fn a_newer_file_is_left_untouched_even_if_it_cannot_be_parsed_or_arrives_during_play() {
    let folder = tempdir().unwrap();
    let mut store = Store::open(Some(folder.path()));
    store.add_match(&PlayerIdentity::Guest, survival_match(900));
    let (path, newer) = (folder.path().join("records.ron"), "(\n    version: 99,\n    data: {'a': 1},\n)");
    fs::write(&path, newer).unwrap();
    store.add_match(&PlayerIdentity::Guest, survival_match(900));
    assert_eq!((take_problems(&mut store), store.records(&PlayerIdentity::Guest).dives), (vec![SaveProblem::Newer], 2));
    drop(store);
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}
