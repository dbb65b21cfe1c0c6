//! A real process, killed at a random moment while it saves.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use shoalfire::app::store::{PlayerIdentity, Store};
use shoalfire::engine::random::Random;

use crate::{authenticate, create_account, has_account, survival_match, take_problems, PASSWORD};

const KILLS: u32 = 200;
/// In every so many rounds, the child process first creates an account.
const ACCOUNT_EVERY: u32 = 5;
const FOLDER: &str = "SHOALFIRE_TEST_SAVES";
const ROUND: &str = "SHOALFIRE_TEST_ROUND";

/// The child process: saves without end, and prints each save that the store has confirmed.
fn save_until_killed(folder: &Path, round: u32) {
    let (mut store, name) = (Store::open(Some(folder)), format!("Diver {round}"));
    // The store reads its clock just before each of these saves, and so after the far slower hashing.
    store.clock = || {
        println!("\nsaving");
        0
    };
    if round.is_multiple_of(ACCOUNT_EVERY) {
        create_account(&mut store, &name);
        assert_eq!(take_problems(&mut store), []);
        println!("account {name}");
    }
    loop {
        store.add_match(&PlayerIdentity::Guest, survival_match(round));
        assert_eq!(take_problems(&mut store), []);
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
        return save_until_killed(folder.as_ref(), round.parse().unwrap());
    }
    let folder = tempfile::tempdir().unwrap();
    let (mut store, start) = (Store::open(Some(folder.path())), Instant::now());
    (0..5).for_each(|_| _ = store.add_match(&PlayerIdentity::Guest, survival_match(1)));
    let (five_saves, mut random) = (start.elapsed().min(Duration::from_millis(50)), Random::new(9));
    let (mut accounts, mut dives, mut cut_short) = (Vec::new(), 5, 0);

    for round in 0..KILLS {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
        let mut child =
            command.env(FOLDER, folder.path()).env(ROUND, round.to_string()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        assert!(output.any(|line| line == "saving"));
        thread::sleep(five_saves.mul_f32(random.unit()));
        assert_eq!(child.try_wait().unwrap(), None, "the child failed by itself");
        child.kill().unwrap();
        child.wait().unwrap();
        for line in output {
            dives += u32::from(line == "record");
            accounts.extend(line.strip_prefix("account ").map(str::to_owned));
        }
        cut_short += u32::from(was_cut_short(folder.path()));

        let mut store = Store::open(Some(folder.path()));
        let found = store.records(&PlayerIdentity::Guest).dives;
        // The last save may have been done but not yet confirmed.
        assert!((dives..=dives + 1).contains(&found), "round {round}: {dives} were confirmed, and {found} are there");
        dives = found;
        assert!(accounts.iter().all(|name| has_account(&mut store, name)), "round {round}: an account is gone");
        assert_eq!(take_problems(&mut store), [], "round {round}");
    }
    println!("{cut_short} of {KILLS} kills cut a write short; {} accounts and {dives} records stand", accounts.len());
    assert!(cut_short > 0, "no kill came during a write");
    let last = accounts.last().expect("some account was confirmed");
    assert!(authenticate(&mut store, false, |store| store.sign_in(last, PASSWORD)).is_ok());
}
