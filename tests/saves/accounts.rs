//! Creating accounts, signing in, being remembered, changing a password and deleting an account.

use std::fs;

use shoalfire::app::store::{AuthError, PlayerIdentity, PlayerRecords, Store};
use tempfile::{tempdir, TempDir};

use crate::{authenticate, create_account, survival_match, PASSWORD};

fn create(folder: &TempDir, name: &str, password: &str, repeated: &str) -> Result<PlayerIdentity, AuthError> {
    authenticate(&mut Store::open(Some(folder.path())), true, |store| store.create_account(name, password, repeated))
}

fn sign_in(folder: &TempDir, name: &str, password: &str) -> Result<PlayerIdentity, AuthError> {
    authenticate(&mut Store::open(Some(folder.path())), false, |store| store.sign_in(name, password))
}

fn with_zoe() -> TempDir {
    let folder = tempdir().unwrap();
    create(&folder, "Zoë", PASSWORD, PASSWORD).unwrap();
    folder
}

#[test]
fn case_spaces_and_normal_form_do_not_matter() {
    let folder = with_zoe();
    assert_eq!(sign_in(&folder, " ZOE\u{308} ", "cafe\u{301} au lait"), Ok(PlayerIdentity::Account("Zoë".into())));
    assert_eq!(create(&folder, "zoe\u{308}", PASSWORD, PASSWORD), Err(AuthError::NameTaken));
}

#[test]
fn names_come_back_from_the_file_intact() {
    let folder = tempdir().unwrap();
    for name in ["Водолаз", "深海潜水员", "Ann 🐠", r#"a"b\n), // c"#] {
        create(&folder, name, PASSWORD, PASSWORD).unwrap();
        assert_eq!(Store::open(Some(folder.path())).remembered_player(), Some(PlayerIdentity::Account(name.into())));
    }
}

#[test]
fn each_mistake_has_its_own_error() {
    let folder = with_zoe();
    assert_eq!(create(&folder, " \t", PASSWORD, PASSWORD), Err(AuthError::NoName));
    assert_eq!(create(&folder, "Ben", "short", "short"), Err(AuthError::ShortPassword));
    assert_eq!(create(&folder, "Ben", PASSWORD, "cafe au lait"), Err(AuthError::PasswordsDiffer));
    assert_eq!(sign_in(&folder, "Ben", PASSWORD), Err(AuthError::UnknownName));
    assert_eq!(sign_in(&folder, "Zoë", "Café au lait"), Err(AuthError::WrongPassword));
}

#[test]
fn a_player_is_remembered_until_they_sign_out_or_decline() {
    let remembered = |folder: &TempDir| Store::open(Some(folder.path())).remembered_player().is_some();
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
        assert_eq!(sign_in(&folder, "Zoë", PASSWORD), Err(AuthError::DamagedAccount), "{absurd}");
    }
}

#[test]
fn wrong_passwords_are_slowed_more_each_time_and_a_restart_does_not_help() {
    let folder = with_zoe();
    let try_at = |clock: fn() -> u64, password| {
        let mut store = Store::open(Some(folder.path()));
        store.clock = clock;
        authenticate(&mut store, false, |store| store.sign_in("Zoë", password)).err()
    };
    assert_eq!([(); 3].map(|()| try_at(|| 1_000, "guess")), [Some(AuthError::WrongPassword); 3]);
    assert_eq!(try_at(|| 1_001, PASSWORD), Some(AuthError::TooSoon(4)));
    assert_eq!(try_at(|| 1_005, "guess"), Some(AuthError::WrongPassword));
    assert_eq!(try_at(|| 1_005, "guess"), Some(AuthError::TooSoon(10)));
    // A clock that was set back locks nobody out, and the right password clears the count.
    assert_eq!(try_at(|| 10, PASSWORD), None);
    assert_eq!([(); 3].map(|()| try_at(|| 10, "guess")), [Some(AuthError::WrongPassword); 3]);

    let mut store = Store::open(Some(folder.path()));
    store.clock = || 10;
    assert_eq!(store.delete_account("Zoë", "guess").err(), Some(AuthError::TooSoon(5)));
    assert_eq!(store.change_password("Zoë", "guess", PASSWORD, PASSWORD).err(), Some(AuthError::TooSoon(5)));
}

#[test]
fn a_password_is_changed_only_with_the_old_one_which_then_stops_working() {
    let (folder, zoe) = (with_zoe(), PlayerIdentity::Account("Zoë".into()));
    let mut store = Store::open(Some(folder.path()));
    let mut change =
        |old, new, repeated| authenticate(&mut store, false, |store| store.change_password("Zoë", old, new, repeated));
    assert_eq!(change("guess", "espresso", "espresso"), Err(AuthError::WrongPassword));
    assert_eq!(change(PASSWORD, "tea", "tea"), Err(AuthError::ShortPassword));
    assert_eq!(change(PASSWORD, "espresso", "expresso"), Err(AuthError::PasswordsDiffer));
    assert_eq!(change(PASSWORD, "espresso", "espresso"), Ok(zoe.clone()));
    assert_eq!(Store::open(Some(folder.path())).remembered_player(), Some(zoe.clone()));
    assert_eq!(sign_in(&folder, "Zoë", PASSWORD), Err(AuthError::WrongPassword));
    assert_eq!(sign_in(&folder, "Zoë", "espresso"), Ok(zoe));
}

#[test]
fn a_deleted_account_leaves_no_trace_and_takes_nothing_of_anyone_else() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("runs.ron"), include_str!("samples/runs.1.ron")).unwrap();
    let mut store = Store::open(Some(folder.path()));
    let [ben, zoe] = ["Ben", "Zoë"].map(|name| create_account(&mut store, name));
    for player in [&ben, &zoe] {
        store.add_match(player, survival_match(900));
    }
    assert_eq!(
        authenticate(&mut store, false, |store| store.delete_account("Zoë", "guess")),
        Err(AuthError::WrongPassword)
    );
    assert_eq!((store.records(&zoe).dives, store.saved_run(&zoe).is_some()), (1, true));
    assert_eq!(
        authenticate(&mut store, false, |store| store.delete_account("Zoë", PASSWORD)),
        Ok(PlayerIdentity::Guest)
    );
    for entry in fs::read_dir(folder.path()).unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(!text.contains("Zoë"), "{text}");
    }

    let mut store = Store::open(Some(folder.path()));
    assert_eq!((store.remembered_player(), store.records(&ben).dives), (None, 1));
    let namesake = create_account(&mut store, "Zoë");
    assert_eq!(store.records(&namesake), PlayerRecords::default());
}
