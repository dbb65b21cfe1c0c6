//! Creating accounts, signing in and being remembered.

use std::time::Duration;
use std::{fs, thread};

use shoalfire::app::store::{Attempt, Player, Refusal, Store};
use tempfile::{tempdir, TempDir};

const PASSWORD: &str = "café au lait";

fn outcome(store: &mut Store, attempt: Result<Attempt, Refusal>, remember: bool) -> Result<Player, Refusal> {
    let attempt = attempt?;
    loop {
        match store.finish(&attempt, remember) {
            Some(outcome) => return outcome,
            None => thread::sleep(Duration::from_millis(2)),
        }
    }
}

fn create(folder: &TempDir, name: &str, password: &str, repeated: &str) -> Result<Player, Refusal> {
    let mut store = Store::open(Some(folder.path()));
    let attempt = store.create_account(name, password, repeated);
    outcome(&mut store, attempt, true)
}

fn sign_in(folder: &TempDir, name: &str, password: &str) -> Result<Player, Refusal> {
    let mut store = Store::open(Some(folder.path()));
    let attempt = store.sign_in(name, password);
    outcome(&mut store, attempt, false)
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
