//! A real process, killed at a random moment while it saves.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use shoalfire::app::store::{Player, Store};
use shoalfire::engine::random::Random;

use crate::{ask, enrol, has_account, run, troubles, PASSWORD};

const KILLS: u32 = 200;
/// Every so many rounds, the victim begins with a new account.
const ACCOUNT_EVERY: u32 = 5;
const FOLDER: &str = "SHOALFIRE_TEST_SAVES";
const ROUND: &str = "SHOALFIRE_TEST_ROUND";

/// Saves without end, and says what the store has confirmed.
fn be_the_victim(folder: &Path, round: u32) {
    let (mut store, name) = (Store::open(Some(folder)), format!("Diver {round}"));
    // The store reads its clock just before each of these saves, and so after the far longer hashing.
    store.clock = || {
        println!("\nsaving");
        0
    };
    if round.is_multiple_of(ACCOUNT_EVERY) {
        enrol(&mut store, &name);
        assert_eq!(troubles(&mut store), []);
        println!("account {name}");
    }
    loop {
        store.add_outing(&Player::Guest, run(round));
        assert_eq!(troubles(&mut store), []);
        println!("record");
    }
}

/// Whether a save had begun to write, and had not finished.
fn was_cut_short(folder: &Path) -> bool {
    let read = |name: String| fs::read(folder.join(name)).ok();
    ["accounts", "records"].iter().any(|file| {
        let is_writing = ["tmp", "bak.tmp"].iter().any(|ending| folder.join(format!("{file}.ron.{ending}")).exists());
        is_writing || read(format!("{file}.ron")) != read(format!("{file}.ron.bak"))
    })
}

#[test]
fn killing_the_process_during_200_saves_loses_nothing_that_was_confirmed() {
    if let (Some(folder), Ok(round)) = (env::var_os(FOLDER), env::var(ROUND)) {
        return be_the_victim(folder.as_ref(), round.parse().unwrap());
    }
    let folder = tempfile::tempdir().unwrap();
    let (mut store, start) = (Store::open(Some(folder.path())), Instant::now());
    (0..5).for_each(|_| _ = store.add_outing(&Player::Guest, run(1)));
    let (five_saves, mut random) = (start.elapsed().min(Duration::from_millis(50)), Random::new(9));
    let (mut accounts, mut dives, mut cut_short) = (Vec::new(), 5, 0);

    for round in 0..KILLS {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
        let mut victim =
            command.env(FOLDER, folder.path()).env(ROUND, round.to_string()).stdout(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(victim.stdout.take().unwrap()).lines().map_while(Result::ok);
        assert!(said.any(|line| line == "saving"));
        thread::sleep(five_saves.mul_f32(random.unit()));
        assert_eq!(victim.try_wait().unwrap(), None, "the victim failed by itself");
        victim.kill().unwrap();
        victim.wait().unwrap();
        for line in said {
            dives += u32::from(line == "record");
            accounts.extend(line.strip_prefix("account ").map(str::to_owned));
        }
        cut_short += u32::from(was_cut_short(folder.path()));

        let mut store = Store::open(Some(folder.path()));
        let found = store.records(&Player::Guest).dives;
        // The last save may have been done but not yet confirmed.
        assert!((dives..=dives + 1).contains(&found), "round {round}: {dives} were confirmed, and {found} are there");
        dives = found;
        assert!(accounts.iter().all(|name| has_account(&mut store, name)), "round {round}: an account is gone");
        assert_eq!(troubles(&mut store), [], "round {round}");
    }
    println!("{cut_short} of {KILLS} kills cut a write short; {} accounts and {dives} records stand", accounts.len());
    assert!(cut_short > 0, "no kill came during a write");
    let last = accounts.last().expect("some account was confirmed");
    assert!(ask(&mut store, false, |store| store.sign_in(last, PASSWORD)).is_ok());
}
