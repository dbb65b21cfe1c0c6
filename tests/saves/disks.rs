//! A real file system that fills up or turns read-only. Each test mounts its own, where nothing else can see it.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use shoalfire::app::store::{PlayerIdentity, SaveProblem, Store};

use crate::rerun::rerun_this_test;
use crate::{create_account, has_account, survival_match, take_problems};

/// In the child process, this variable names the disk.
const DISK: &str = "SHOALFIRE_TEST_DISK";

/// Runs `test` with a disk of 256 KiB: in a child process, in a mount namespace of its own.
fn on_a_small_disk(test: impl FnOnce(&Path)) {
    match env::var_os(DISK) {
        Some(disk) => test(disk.as_ref()),
        None => rerun_with_a_small_disk(),
    }
}

fn rerun_with_a_small_disk() {
    let folder = tempfile::tempdir().unwrap();
    let mounted = |flags: &[&str]| {
        let mut command = Command::new("unshare");
        let script = format!(r#"mount -t tmpfs -o size=256k saves "${DISK}" && exec "$@""#);
        command.args(flags).args(["sh", "-c", &script, "sh"]).env(DISK, folder.path());
        command
    };
    let flag_sets = [&["--mount"][..], &["--mount", "--map-root-user"]];
    let flags =
        flag_sets.into_iter().find(|flags| mounted(flags).arg("true").output().is_ok_and(|ran| ran.status.success()));
    let flags = flags.expect("this test needs mount namespaces, with unshare");
    rerun_this_test(mounted(flags).arg(env::current_exe().unwrap()));
}

fn remount(disk: &Path, how: &str) {
    assert!(Command::new("mount").args(["-o", &format!("remount,bind,{how}")]).arg(disk).status().unwrap().success());
}

/// Saves something, plays on while `set_broken` has the disk broken, and looks for all of it afterwards.
fn play_through_a_failure(disk: &Path, set_broken: impl Fn(bool)) {
    let folder = disk.join("saves");
    let mut store = Store::open(Some(&folder));
    let ada = create_account(&mut store, "Ada");
    store.add_match(&ada, survival_match(900));

    set_broken(true);
    create_account(&mut store, "Ben");
    store.add_match(&ada, survival_match(1_000));
    store.add_match(&ada, survival_match(100));
    assert_eq!((take_problems(&mut store), store.records(&ada).dives), (vec![SaveProblem::Unwritable; 2], 3));
    let mut other = Store::open(Some(&folder));
    assert_eq!((take_problems(&mut other), other.records(&ada).dives), (vec![], 1));
    assert!(has_account(&mut other, "Ada"));

    set_broken(false);
    other.add_match(&ada, survival_match(50));
    // Every frame calls this.
    store.save_settings();
    let mut later = Store::open(Some(&folder));
    assert_eq!((later.records(&ada).dives, later.records(&ada).best_score), (4, 1_000));
    assert!(has_account(&mut later, "Ben") && take_problems(&mut later).is_empty());
}

#[test]
#[cfg_attr(not(has = "mountns"), ignore = "needs mount namespaces; see tools/test")]
fn a_full_disk_loses_nothing() {
    on_a_small_disk(|disk| {
        let filler = disk.join("filler");
        play_through_a_failure(disk, |is_full| match is_full {
            true => {
                assert_eq!(fs::write(&filler, vec![1; 1 << 20]).unwrap_err().kind(), std::io::ErrorKind::StorageFull)
            }
            false => fs::remove_file(&filler).unwrap(),
        });
    });
}

#[test]
#[cfg_attr(not(has = "mountns"), ignore = "needs mount namespaces; see tools/test")]
fn a_read_only_folder_loses_nothing() {
    on_a_small_disk(|disk| {
        play_through_a_failure(disk, |is_read_only| remount(disk, if is_read_only { "ro" } else { "rw" }));
    });
}

#[test]
#[cfg_attr(not(has = "mountns"), ignore = "needs mount namespaces; see tools/test")]
fn the_good_copy_loads_even_where_the_damaged_file_cannot_be_moved() {
    on_a_small_disk(|disk| {
        Store::open(Some(disk)).add_match(&PlayerIdentity::Guest, survival_match(900));
        fs::write(disk.join("records.ron"), "(vers").unwrap();
        remount(disk, "ro");
        let mut store = Store::open(Some(disk));
        assert_eq!(
            (take_problems(&mut store), store.records(&PlayerIdentity::Guest).best_score),
            (vec![SaveProblem::Unreadable], 900)
        );
    });
}
