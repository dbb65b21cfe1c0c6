//! Two copies of the game with one folder.

use std::{fs, thread};

use shoalfire::app::store::{Player, RecentHost, Refusal, Store, Trouble};
use tempfile::tempdir;

use crate::{ask, enrol, has_account, run, troubles, PASSWORD};

#[test]
fn each_copy_keeps_what_the_other_has_saved() {
    let folder = tempdir().unwrap();
    let open = || Store::open(Some(folder.path()));
    let (mut first, mut second) = (open(), open());
    (first.settings.fish, first.layout.fire.size) = (4_000, 100.0);
    (second.settings.invert_look, second.layout.fire.up) = (true, 150.0);
    for (store, name) in [(&mut first, "Ada"), (&mut second, "Ben")] {
        store.save_settings();
        enrol(store, name);
        store.add_outing(&Player::Guest, run(900));
        store.add_recent_host(RecentHost { address: name.to_owned(), name: name.to_owned() });
    }
    assert!(ask(&mut first, false, |store| store.sign_in("Ben", PASSWORD)).is_ok());
    // Neither changes under its player's hands.
    assert!(!first.settings.invert_look && second.settings.fish != 4_000);

    let mut later = open();
    assert_eq!((later.settings.fish, later.settings.invert_look), (4_000, true));
    assert_eq!((later.layout.fire.size, later.layout.fire.up), (100.0, 150.0));
    assert_eq!((later.records(&Player::Guest).dives, later.recent_hosts().len()), (2, 2));
    assert!(has_account(&mut later, "Ada") && has_account(&mut later, "Ben"));
}

#[test]
fn copies_that_save_at_the_same_moment_lose_nothing() {
    let folder = tempdir().unwrap();
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let mut store = Store::open(Some(folder.path()));
                (0..15).for_each(|score| _ = store.add_outing(&Player::Guest, run(score)));
            });
        }
    });
    assert_eq!(Store::open(Some(folder.path())).records(&Player::Guest).dives, 45);
}

#[test]
fn of_two_copies_that_create_one_name_the_second_is_refused() {
    let folder = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Store::open(Some(folder.path())));
    let late = second.create_account("ADA", "another one", "another one");
    enrol(&mut first, "Ada");
    assert_eq!(ask(&mut second, false, |_| late), Err(Refusal::NameTaken));
    assert!(ask(&mut second, false, |store| store.sign_in("Ada", PASSWORD)).is_ok());
}

#[cfg(unix)]
#[test]
fn a_copy_that_is_suspended_while_saving_only_delays_the_others_change() {
    let folder = tempdir().unwrap();
    let mut store = Store::open(Some(folder.path()));
    let suspended = fs::File::open(folder.path()).unwrap();
    suspended.lock().unwrap();
    store.add_outing(&Player::Guest, run(900));
    assert_eq!(troubles(&mut store), [Trouble::Unwritable]);
    suspended.unlock().unwrap();

    Store::open(Some(folder.path())).add_outing(&Player::Guest, run(100));
    drop(store);
    assert_eq!(Store::open(Some(folder.path())).records(&Player::Guest).dives, 2);
}
