//! Creating accounts, signing in, being remembered, changing a password and deleting an account.

use std::fs;

use shoalfire::app::store::{Player, Records, Refusal, Store};
use tempfile::{tempdir, TempDir};

use crate::{ask, enrol, run, PASSWORD};

fn create(folder: &TempDir, name: &str, password: &str, repeated: &str) -> Result<Player, Refusal> {
    ask(&mut Store::open(Some(folder.path())), true, |store| store.create_account(name, password, repeated))
}

fn sign_in(folder: &TempDir, name: &str, password: &str) -> Result<Player, Refusal> {
    ask(&mut Store::open(Some(folder.path())), false, |store| store.sign_in(name, password))
}

fn with_zoe() -> TempDir {
    let folder = tempdir().unwrap();
    create(&folder, "Zoë", PASSWORD, PASSWORD).unwrap();
    folder
}

#[test]
fn case_spaces_and_normal_form_do_not_matter() {
    let folder = with_zoe();
    assert_eq!(sign_in(&folder, " ZOE\u{308} ", "cafe\u{301} au lait"), Ok(Player::Account("Zoë".into())));
    assert_eq!(create(&folder, "zoe\u{308}", PASSWORD, PASSWORD), Err(Refusal::NameTaken));
}

#[test]
fn names_come_back_from_the_file_intact() {
    let folder = tempdir().unwrap();
    for name in ["Водолаз", "深海潜水员", "Ann 🐠", r#"a"b\n), // c"#] {
        create(&folder, name, PASSWORD, PASSWORD).unwrap();
        assert_eq!(Store::open(Some(folder.path())).remembered(), Some(Player::Account(name.into())));
    }
}

#[test]
fn each_mistake_has_its_own_refusal() {
    let folder = with_zoe();
    assert_eq!(create(&folder, " \t", PASSWORD, PASSWORD), Err(Refusal::NoName));
    assert_eq!(create(&folder, "Ben", "short", "short"), Err(Refusal::ShortPassword));
    assert_eq!(create(&folder, "Ben", PASSWORD, "cafe au lait"), Err(Refusal::PasswordsDiffer));
    assert_eq!(sign_in(&folder, "Ben", PASSWORD), Err(Refusal::UnknownName));
    assert_eq!(sign_in(&folder, "Zoë", "Café au lait"), Err(Refusal::WrongPassword));
}

#[test]
fn a_player_is_remembered_until_they_sign_out_or_decline() {
    let remembered = |folder: &TempDir| Store::open(Some(folder.path())).remembered().is_some();
    let (first, second) = (with_zoe(), with_zoe());
    assert!(remembered(&first));
    Store::open(Some(first.path())).sign_out();
    sign_in(&second, "Zoë", PASSWORD).unwrap();
    assert!(!remembered(&first) && !remembered(&second));
}

#[test]
fn only_a_hash_of_the_password_is_stored() {
    let folder = with_zoe();
    for entry in fs::read_dir(folder.path()).unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(text.contains("$argon2id$") && !text.contains("au lait"), "{text}");
    }
}

#[test]
fn a_hash_with_absurd_costs_is_refused_without_running_it() {
    let folder = with_zoe();
    let path = folder.path().join("accounts.ron");
    let good = fs::read_to_string(&path).unwrap();
    for (usual, absurd) in [("m=19456", "m=4000000000"), ("t=2", "t=4000000000"), ("$argon2id$", "nonsense")] {
        fs::write(&path, good.replace(usual, absurd)).unwrap();
        assert_eq!(sign_in(&folder, "Zoë", PASSWORD), Err(Refusal::DamagedAccount), "{absurd}");
    }
}

#[test]
fn wrong_passwords_are_slowed_more_each_time_and_a_restart_does_not_help() {
    let folder = with_zoe();
    let try_at = |clock: fn() -> u64, password| {
        let mut store = Store::open(Some(folder.path()));
        store.clock = clock;
        ask(&mut store, false, |store| store.sign_in("Zoë", password)).err()
    };
    assert_eq!([(); 3].map(|()| try_at(|| 1_000, "guess")), [Some(Refusal::WrongPassword); 3]);
    assert_eq!(try_at(|| 1_001, PASSWORD), Some(Refusal::TooSoon(4)));
    assert_eq!(try_at(|| 1_005, "guess"), Some(Refusal::WrongPassword));
    assert_eq!(try_at(|| 1_005, "guess"), Some(Refusal::TooSoon(10)));
    // A clock that was set back locks nobody out, and the right password clears the count.
    assert_eq!(try_at(|| 10, PASSWORD), None);
    assert_eq!([(); 3].map(|()| try_at(|| 10, "guess")), [Some(Refusal::WrongPassword); 3]);

    let mut store = Store::open(Some(folder.path()));
    store.clock = || 10;
    assert_eq!(store.delete_account("Zoë", "guess").err(), Some(Refusal::TooSoon(5)));
    assert_eq!(store.change_password("Zoë", "guess", PASSWORD, PASSWORD).err(), Some(Refusal::TooSoon(5)));
}

#[test]
fn a_password_is_changed_only_with_the_old_one_which_then_stops_working() {
    let (folder, zoe) = (with_zoe(), Player::Account("Zoë".into()));
    let mut store = Store::open(Some(folder.path()));
    let mut change =
        |old, new, repeated| ask(&mut store, false, |store| store.change_password("Zoë", old, new, repeated));
    assert_eq!(change("guess", "espresso", "espresso"), Err(Refusal::WrongPassword));
    assert_eq!(change(PASSWORD, "tea", "tea"), Err(Refusal::ShortPassword));
    assert_eq!(change(PASSWORD, "espresso", "expresso"), Err(Refusal::PasswordsDiffer));
    assert_eq!(change(PASSWORD, "espresso", "espresso"), Ok(zoe.clone()));
    assert_eq!(Store::open(Some(folder.path())).remembered(), Some(zoe.clone()));
    assert_eq!(sign_in(&folder, "Zoë", PASSWORD), Err(Refusal::WrongPassword));
    assert_eq!(sign_in(&folder, "Zoë", "espresso"), Ok(zoe));
}

#[test]
fn a_deleted_account_leaves_no_trace_and_takes_nothing_of_anyone_else() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("runs.ron"), include_str!("samples/runs.1.ron")).unwrap();
    let mut store = Store::open(Some(folder.path()));
    let [ben, zoe] = ["Ben", "Zoë"].map(|name| enrol(&mut store, name));
    for player in [&ben, &zoe] {
        store.add_outing(player, run(900));
    }
    assert_eq!(ask(&mut store, false, |store| store.delete_account("Zoë", "guess")), Err(Refusal::WrongPassword));
    assert_eq!((store.records(&zoe).dives, store.saved_run(&zoe).is_some()), (1, true));
    assert_eq!(ask(&mut store, false, |store| store.delete_account("Zoë", PASSWORD)), Ok(Player::Guest));
    for entry in fs::read_dir(folder.path()).unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(!text.contains("Zoë"), "{text}");
    }

    let mut store = Store::open(Some(folder.path()));
    assert_eq!((store.remembered(), store.records(&ben).dives), (None, 1));
    let namesake = enrol(&mut store, "Zoë");
    assert_eq!(store.records(&namesake), Records::default());
}
