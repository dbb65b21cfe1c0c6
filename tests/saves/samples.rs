//! Files in each released version of each format. Every later release must open them whole, so never edit one.

use std::fs;
use std::path::{Path, PathBuf};

use shoalfire::app::store::{MatchOutcome, PlayerIdentity, SavedRun, Store};
use shoalfire::engine::content::{parse, RonNode};
use shoalfire::game::content::Difficulty;
use shoalfire::game::modes::Checkpoint;
use tempfile::{tempdir, TempDir};

use crate::{authenticate, take_problems, PASSWORD};

/// Each sample's path, and the name of the save that it is a sample of: `records.2.ron` is one of `records.ron`.
pub fn samples() -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/samples");
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    let save = |path: &Path| format!("{}.ron", path.file_prefix().unwrap().display());
    paths.into_iter().map(|path| (path.clone(), save(&path))).collect()
}

fn open_sample(sample: &str) -> (Store, TempDir) {
    let (path, save) = samples().into_iter().find(|(path, _)| path.ends_with(sample)).unwrap();
    let folder = tempdir().unwrap();
    fs::copy(path, folder.path().join(save)).unwrap();
    (Store::open(Some(folder.path())), folder)
}

fn read(path: &Path) -> RonNode {
    parse("", &fs::read_to_string(path).unwrap()).unwrap()
}

/// Checks that `new` holds every value of `old`, at any depth.
#[track_caller]
fn assert_contains(new: &RonNode, old: &RonNode) {
    match old.fields() {
        Ok(fields) => fields.iter().for_each(|(name, old)| assert_contains(new.require(name).unwrap(), old)),
        Err(_) if old.items().is_empty() => assert_eq!(new.to_string(), old.to_string()),
        Err(_) => {
            assert_eq!(new.items().len(), old.items().len());
            new.items().iter().zip(old.items()).for_each(|(new, old)| assert_contains(new, old));
        }
    }
}

/// Opening a save writes its backup, in the present format, from what was understood of it.
#[test]
fn every_value_of_every_sample_is_kept() {
    for (path, save) in samples() {
        let (mut store, folder) = open_sample(path.file_name().unwrap().to_str().unwrap());
        assert_eq!(take_problems(&mut store), [], "{}", path.display());
        assert_contains(
            read(&folder.path().join(save + ".bak")).field_or_self("data"),
            read(&path).field_or_self("data"),
        );
    }
}

#[test]
fn the_samples_mean_what_they_meant() {
    let zoe = PlayerIdentity::Account("Zoë".into());
    let (mut store, _folder) = open_sample("accounts.2.ron");
    assert_eq!(store.remembered_player(), Some(zoe.clone()));
    assert_eq!(authenticate(&mut store, false, |store| store.sign_in("zoë", PASSWORD)), Ok(zoe.clone()));
    let records = open_sample("records.2.ron").0.records(&zoe);
    assert_eq!((records.dives, records.best_score, records.best_wave), (31, 12_500, 9));
    assert_eq!((records.bests[0].score, records.recent[0].outcome), (12_500, MatchOutcome::Won));
    let settings = open_sample("settings.2.ron").0.settings.clone();
    assert_eq!(settings.field_of_view, 85.0);
    assert_eq!([settings.sensitivity, settings.zoom_sensitivity, settings.gyroscope_sensitivity], [1.35, 1.0, 1.0]);
    let by_position = |sample| open_sample(sample).0.settings.keys_by_position;
    assert_eq!(["settings.2.ron", "settings.3.ron"].map(by_position), [false, true]);
    let checkpoint = Checkpoint {
        cleared: 4,
        score: 3_850,
        kills: 41,
        ambushes: 7,
        shots: 720,
        hits: 402,
        upgrades: vec!["drum".to_owned(), "barbs".to_owned()],
        health: 64,
        lures: 2,
        rounds: vec![("needler".to_owned(), 96), ("harpoon".to_owned(), 11)],
    };
    let (mode, level, seed) = ("survival".to_owned(), "reef".to_owned(), u64::MAX - 58);
    let runs = open_sample("runs.1.ron").0;
    let counted = runs.saved_run(&zoe).unwrap().counted.clone();
    assert_eq!(counted.as_ref().map(|part| (part.outcome, part.kills)), Some((MatchOutcome::Left, 42)));
    let run = SavedRun {
        mode,
        level,
        difficulty: Difficulty::Hard,
        bots: 1,
        seed,
        ticks: 21_600,
        checkpoint,
        counted,
        ..SavedRun::default()
    };
    assert_eq!([&zoe, &PlayerIdentity::Guest].map(|player| runs.saved_run(player)), [Some(&run), None]);
    assert!(runs.has_done_tutorial(&zoe) && runs.has_done_tutorial(&PlayerIdentity::Guest));
    let layouts = ["touch.1.ron", "touch.2.ron"].map(|sample| open_sample(sample).0.layout);
    assert_eq!(layouts.map(|layout| (layout.left_handed, layout.creep.shown)), [(true, false), (true, true)]);
    assert_eq!(open_sample("hosts.1.ron").0.recent_hosts()[1].address, "[fe80::1%3]:4000");
}

#[test]
fn a_picture_that_was_chosen_in_version_2_stands_and_an_untouched_one_becomes_automatic() {
    let default = "fish: 10000, quality: High";
    for (fields, is_automatic) in [(default, true), ("fish: 12000, quality: High", false), ("quality: Low", false)] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("settings.ron"), format!("(version: 2, data: ({fields}))")).unwrap();
        let settings = Store::open(Some(folder.path())).settings.clone();
        assert_eq!([settings.auto_fish, settings.auto_quality], [is_automatic; 2], "{fields}");
    }
}

#[test]
fn the_present_version_of_every_format_has_a_sample() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app/store");
    let code = String::from_iter(
        fs::read_dir(source).unwrap().filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok()),
    );
    let formats = Vec::from_iter(code.split("const FILE: &'static str = \"").skip(1));
    assert!(formats.len() >= 6);
    for format in formats {
        let version = format.split("const VERSION: u32 = ").nth(1).unwrap().split(';').next().unwrap();
        let sample = format!("{}.{version}.ron", format.split('.').next().unwrap());
        assert!(samples().iter().any(|(path, _)| path.ends_with(&sample)), "add tests/saves/samples/{sample}");
    }
}
