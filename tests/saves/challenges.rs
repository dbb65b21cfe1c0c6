//! Progress in the challenges: what the records of release 0.1.0 give, which matches count, and that none counts twice.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use shoalfire::app::challenges::{ChallengeTracker, Venue};
use shoalfire::app::store::{count_of, MatchRecord, PlayerIdentity, Store};
use shoalfire::app::AssetLibrary;
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::content::Difficulty;
use shoalfire::game::messages::{Feat, FeatKind};
use shoalfire::view::art::wardrobe::CosmeticKind;
use shoalfire::view::strings::Strings;
use tempfile::{tempdir, TempDir};

use crate::{authenticate, survival_match, PASSWORD};

static LIBRARY: LazyLock<AssetLibrary> = LazyLock::new(|| AssetLibrary::load(&built_in_assets()).unwrap());
const GUEST: &PlayerIdentity = &PlayerIdentity::Guest;

fn with_files(files: &[(&str, &str)]) -> (Store, TempDir) {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    (Store::open(Some(folder.path())), folder)
}

fn reef() -> Venue {
    Venue { mode: "survival".to_owned(), level: "reef".to_owned(), ..Venue::default() }
}

fn start(venue: Venue, store: &Store) -> ChallengeTracker {
    ChallengeTracker::start(LIBRARY.challenges.clone(), venue, GUEST, store)
}

/// Counts so many kills, and saves.
fn kill(count: usize, tracker: &mut ChallengeTracker, store: &mut Store) {
    (0..count).for_each(|_| _ = tracker.count(Feat::new(FeatKind::Kill), &LIBRARY.content));
    tracker.save(store);
}

/// Each challenge that a player has begun, with their count.
fn counts(player: &PlayerIdentity, store: &Store) -> Vec<(&'static str, u32)> {
    let achievements = LIBRARY.achievements(player, store);
    achievements.challenges().filter(|it| it.count > 0).map(|it| (it.challenge.name.as_str(), it.count)).collect()
}

#[test]
fn every_challenge_has_its_words_and_a_reward_of_its_own_and_every_cosmetic_is_a_reward() {
    let strings = Strings::load(&built_in_assets()).unwrap();
    for challenge in LIBRARY.challenges.iter() {
        for key in [
            format!("title-{}", challenge.name),
            format!("about-{}", challenge.name),
            format!("title-{}", challenge.reward),
        ] {
            assert!(strings.has(&key), "{key}");
        }
    }
    let rewards = BTreeSet::from_iter(LIBRARY.challenges.iter().map(|challenge| &challenge.reward));
    assert_eq!(rewards, LIBRARY.art.wardrobe.iter().map(|cosmetic| &cosmetic.name).collect());
    assert_eq!(rewards.len(), LIBRARY.challenges.len());
}

#[test]
fn the_records_of_the_first_release_count() {
    let (store, _folder) = with_files(&[("records.ron", include_str!("samples/records.2.ron"))]);
    let zoe = PlayerIdentity::Account("Zoë".to_owned());
    let expected =
        [("from_nowhere", 212), ("scrap_merchant", 1_204), ("dredged_up", 1), ("reef_keeper", 8), ("apex_diver", 4)];
    assert_eq!(counts(&zoe, &store), expected);
    assert_eq!(LIBRARY.achievements(&zoe, &store).new_cosmetics().count(), expected.len());
    assert_eq!(counts(GUEST, &store), [("from_nowhere", 1), ("scrap_merchant", 18)]);

    // A guest killed two machines on the reef, on Hard, and died in wave 2.
    let (store, _folder) = with_files(&[("records.ron", include_str!("written-by-0.1.0.ron"))]);
    assert_eq!(counts(GUEST, &store), [("scrap_merchant", 2), ("reef_keeper", 1), ("under_pressure", 1)]);
}

#[test]
fn a_guests_progress_adds_to_their_old_records_once_and_survives_a_restart() {
    let (mut store, folder) = with_files(&[("records.ron", include_str!("samples/records.2.ron"))]);
    for _ in 0..2 {
        kill(20, &mut start(reef(), &store), &mut store);
        store.add_match(GUEST, MatchRecord { wave: 0, ..survival_match(100) });
        store = Store::open(Some(folder.path()));
    }
    assert_eq!(counts(GUEST, &store), [("from_nowhere", 1), ("scrap_merchant", 58)]);
}

#[test]
fn a_wave_that_is_left_and_played_again_keeps_its_progress_and_earns_only_what_is_new() {
    let (mut store, folder) = with_files(&[]);
    let mut tracker = start(reef(), &store);
    kill(3, &mut tracker, &mut store);
    tracker.reach_wave(7, 2);
    kill(4, &mut tracker, &mut store);
    // A match in a room comes in between.
    kill(1, &mut start(reef(), &store), &mut store);
    for (kills, total) in [(2, 8), (4, 8), (6, 10), (5, 10)] {
        store = Store::open(Some(folder.path()));
        tracker = start(reef(), &store);
        tracker.resume_wave(7, 2);
        tracker.reach_wave(7, 2);
        kill(kills, &mut tracker, &mut store);
        assert_eq!(counts(GUEST, &store), [("scrap_merchant", total)]);
    }
    tracker.reach_wave(7, 3);
    kill(1, &mut tracker, &mut store);
    assert_eq!(counts(GUEST, &store), [("scrap_merchant", 11)]);
}

#[test]
fn two_copies_of_the_game_both_add_their_progress() {
    let (mut first, folder) = with_files(&[]);
    let mut second = Store::open(Some(folder.path()));
    let (mut one, mut other) = (start(reef(), &first), start(reef(), &second));
    kill(3, &mut one, &mut first);
    kill(4, &mut other, &mut second);
    kill(1, &mut one, &mut first);
    assert_eq!(counts(GUEST, &first), [("scrap_merchant", 8)]);
}

#[test]
fn a_feat_counts_only_where_its_challenge_says_and_never_under_a_mod() {
    let dredger = LIBRARY.content.blueprints.named("dredger").map(|it| it.id);
    let moved_by = |venue: Venue| {
        let mut tracker = start(venue, &Store::open(None));
        for kind in [FeatKind::Kill, FeatKind::Boss] {
            tracker.count(Feat { victim: dredger, ..Feat::new(kind) }, &LIBRARY.content);
        }
        tracker.count(Feat { amount: 2, ..Feat::new(FeatKind::Wave) }, &LIBRARY.content);
        Vec::from_iter(tracker.advances().iter().map(|advance| advance.now.challenge.name.clone()))
    };
    assert_eq!(moved_by(reef()), ["dredged_up", "reef_keeper", "scrap_merchant"]);
    let hard_wreck = Venue { level: "wreck".to_owned(), difficulty: Difficulty::Hard, ..reef() };
    assert_eq!(moved_by(hard_wreck), ["dredged_up", "under_pressure", "wreck_keeper", "scrap_merchant"]);
    assert_eq!(moved_by(Venue { has_mutators: true, ..reef() }), ["strange_waters", "scrap_merchant"]);
    assert_eq!(moved_by(Venue { has_mutators: true, is_daily: true, ..reef() })[0], "daily_dip");
    assert!(moved_by(Venue { is_modded: true, ..reef() }).is_empty());
}

#[test]
fn what_is_locked_or_unknown_is_not_worn_whatever_the_file_says() {
    let text =
        include_str!("samples/lockers.1.ron").replacen("worn: [\"helmet", "worn: [\"suit_mint\", \"hat\", \"helmet", 1);
    let (store, _folder) = with_files(&[("lockers.ron", &text)]);
    let achievements = LIBRARY.achievements(&PlayerIdentity::Account("Zoë".to_owned()), &store);
    let worn = CosmeticKind::ALL.map(|kind| achievements.worn(kind).map(|cosmetic| cosmetic.name.as_str()));
    assert_eq!(worn, [None, Some("helmet_copper"), None]);
}

#[test]
fn deleting_an_account_deletes_its_locker_and_leaves_the_guests() {
    let lockers = include_str!("samples/lockers.1.ron");
    let files = [
        ("accounts.ron", include_str!("samples/accounts.2.ron")),
        ("lockers.ron", lockers),
        ("lockers.ron.damaged-1", lockers),
    ];
    let (mut store, folder) = with_files(&files);
    authenticate(&mut store, false, |store| store.delete_account("Zoë", PASSWORD)).unwrap();
    for file in ["lockers.ron", "lockers.ron.bak", "lockers.ron.damaged-1"] {
        let text = fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(!text.contains("Zoë") && !text.contains("helmet_copper"), "{file}");
    }
    assert_eq!(count_of(&store.locker(GUEST).progress, "scrap_merchant"), 18);
}
