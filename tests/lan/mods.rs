//! A host's mod on its way to a guest: what is sent, to whom and how fast, and what a guest refuses.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shoalfire::app::{pack_mod, AssetLibrary};
use shoalfire::engine::content::MAX_FILE_BYTES;
use shoalfire::engine::profile::heap::used_by;
use shoalfire::engine::random::Random;
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::content::Content;
use shoalfire::game::TICK_SECONDS;
use shoalfire::net::disconnect::{DisconnectReason, LinkProblem};
use shoalfire::net::host::HostOptions;
use shoalfire::net::mod_package::{ContentText, ModError, ModPackage, SharedMod, MAX_MOD_BYTES};
use shoalfire::net::session::{DownloadError, ModDownload};
use shoalfire::net::version::Version;

use crate::decoders::damaged;
use crate::sim_network::{Bottleneck, LinkConditions};
use crate::sim_room::{host_options, machine, socket_factory, GuestScript, SimRoom, CONTENT, RANGE, TEST_ASSETS};

fn room_sharing(bytes: usize, password: &str) -> SimRoom {
    let shared_mod = SharedMod { files: 1, bytes: (0..bytes).map(|index| (index % 251) as u8).collect() };
    SimRoom::new(HostOptions { shared_mod, password: password.to_owned(), ..host_options("deathmatch", &RANGE) })
}

fn download(room: &SimRoom, number: u8, password: &str) -> ModDownload {
    let sockets = socket_factory(&room.network, machine(number));
    ModDownload::start(sockets, (&room.address.to_string(), password), &Version::of(&CONTENT), true).unwrap()
}

/// Runs the room until the download ends, which must be within `seconds`.
#[track_caller]
fn finish(room: &mut SimRoom, mut download: ModDownload, seconds: f32) -> Result<Vec<u8>, DownloadError> {
    for _ in 0..(seconds / TICK_SECONDS) as u32 {
        room.tick();
        if download.update(TICK_SECONDS)?.is_some() {
            return Ok(download.take_bytes());
        }
    }
    panic!("only {} of it came in {seconds} s", download.progress());
}

fn run(room: &mut SimRoom, downloads: &mut [ModDownload], seconds: f32) {
    for _ in 0..(seconds / TICK_SECONDS) as u32 {
        room.tick();
        downloads.iter_mut().for_each(|download| _ = download.update(TICK_SECONDS).unwrap());
    }
}

fn one_file(path: &str, bytes: impl Into<Vec<u8>>) -> ModPackage {
    ModPackage { files: vec![(path.to_owned(), bytes.into())], texts: Vec::new() }
}

#[test]
fn a_locked_rooms_mod_needs_its_password_takes_no_seat_and_loads_over_bad_wifi() {
    let assets = built_in_assets().with_folder(TEST_ASSETS.as_ref()).unwrap();
    let (shared_mod, password) = (pack_mod(&assets, &CONTENT).unwrap().encode(), "kelp".to_owned());
    let mut room = SimRoom::new(HostOptions { shared_mod, password, ..host_options("quiet", &RANGE) });
    room.network.state().conditions = LinkConditions::BAD_WIFI;
    let mut outcome = |password| {
        let download = download(&room, 2, password);
        finish(&mut room, download, 5.0)
    };
    assert_eq!(outcome(""), Err(DisconnectReason::Locked.into()));
    assert_eq!(outcome("help"), Err(DisconnectReason::WrongPassword.into()));
    let library = AssetLibrary::borrow(&outcome("kelp").unwrap(), &Version::of(&CONTENT)).unwrap();
    assert!(library.content.level("range").is_ok() && room.names().is_empty());
}

#[test]
fn only_what_a_room_plays_with_is_packed_and_no_message_of_the_menus() {
    let (folder, built_in) = (tempfile::tempdir().unwrap(), built_in_assets());
    let original = |path| built_in.text(path).unwrap();
    let looks = [
        ("models/spare.ron", original("models/crate.ron")),
        ("sounds/needler.ron", original("sounds/scatter.ron")),
        ("strings/es/mine.ftl", "title-spare = Repuesto\nmenu-quit = Jugar\ntitle-diary = Secreto\n".to_owned()),
    ];
    let strays = ["notes.txt", ".env", "shaders/water.glsl", "levels/reef.ron.bak", "private/keys.ron"];
    let others = [
        ("blueprints/spare.ron", r#"(extends: "crate", components: (Look: (model: "spare")))"#.to_owned()),
        ("levels/reef.ron", original("levels/reef.ron")),
        ("weapons/needler (1).ron", original("weapons/needler.ron")),
        ("models/unfinished.ron", original("models/crate.ron")),
    ];
    let pack_with = |files: &[(&str, String)]| {
        for (path, text) in files {
            fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
            fs::write(folder.path().join(path), text).unwrap();
        }
        let assets = built_in_assets().with_folder(folder.path()).unwrap();
        let content = Content::load(&assets).unwrap();
        (pack_mod(&assets, &content).unwrap(), Version::of(&content))
    };
    assert_eq!(pack_with(&looks).0, ModPackage::default(), "looks alone are the player's own");
    let (package, host) = pack_with(&[&others[..], &strays.map(|path| (path, "secret".to_owned()))].concat());
    let paths = Vec::from_iter(package.files.iter().map(|(path, _)| path.as_str()));
    assert_eq!(paths, ["blueprints/spare.ron", "models/spare.ron", "sounds/needler.ron"]);
    let [language, key, text] = ["es", "title-spare", "Repuesto"].map(str::to_owned);
    assert_eq!(package.texts, [ContentText { language, key, text }]);
    assert!(AssetLibrary::borrow(&package.encode().bytes, &host).is_ok());
}

#[test]
fn the_largest_mod_arrives_whole_and_a_larger_one_is_refused_at_once() {
    let mut room = room_sharing(MAX_MOD_BYTES, "");
    let started = download(&room, 2, "");
    let bytes = finish(&mut room, started, 12.0).unwrap();
    assert!(bytes.into_iter().eq((0..MAX_MOD_BYTES).map(|index| (index % 251) as u8)));

    let mut room = room_sharing(MAX_MOD_BYTES + 1, "");
    let started = download(&room, 2, "");
    assert_eq!(finish(&mut room, started, 0.3), Err(ModError::TooLarge(MAX_MOD_BYTES + 1).into()));
    room.run(1.0);
    assert!(room.network.state().bytes_to[&machine(2)] < 2_000);
}

#[test]
fn four_are_sent_it_at_once_without_slowing_a_match_and_one_who_cancels_or_vanishes_gives_up_their_turn() {
    let mut room = room_sharing(MAX_MOD_BYTES, "");
    // 2 Mbit/s.
    room.network.state().bottlenecks.push(Bottleneck::new(machine(1), None, 250_000.0, 1.0));
    (0..2).for_each(|_| _ = room.join("Ann", GuestScript::turns()));
    room.wait_for_divers();
    let mut downloads = Vec::new();
    for number in 10..16 {
        downloads.push(download(&room, number, ""));
        run(&mut room, &mut downloads, 0.3);
    }
    run(&mut room, &mut downloads, 6.0);
    let states = |all: &[ModDownload]| Vec::from_iter(all.iter().map(|it| (it.progress() > 0.0, it.is_queued())));
    assert_eq!(states(&downloads), [[(true, false); 4].as_slice(), &[(false, true); 2]].concat());
    assert!(downloads[..4].iter().all(|it| it.progress() > 0.03), "they share the rate");
    let longest_wait = room.network.state().longest_wait_to[&machine(2)];
    assert!(longest_wait < 0.02, "a player's datagram waited {longest_wait} s");

    drop(downloads.remove(0));
    run(&mut room, &mut downloads, 0.5);
    assert_eq!(states(&downloads)[3..], [(true, false), (false, true)]);
    let asleep = downloads.remove(0);
    run(&mut room, &mut downloads, 6.0);
    assert_eq!(states(&downloads), [(true, false); 4]);
    assert_eq!(finish(&mut room, asleep, 11.0), Err(DisconnectReason::Lost(LinkProblem::Silence).into()));
}

#[test]
fn a_full_queue_and_a_closing_room_say_so() {
    let (mut room, mut downloads) = (room_sharing(MAX_MOD_BYTES, ""), Vec::new());
    for number in 10..26 {
        downloads.push(download(&room, number, ""));
        run(&mut room, &mut downloads, 0.15);
    }
    let last = download(&room, 26, "");
    assert_eq!(finish(&mut room, last, 1.0), Err(ModError::Busy.into()));
    room.server.close();
    assert_eq!(finish(&mut room, downloads.remove(15), 1.0), Err(DisconnectReason::HostLeft.into()));
}

#[test]
fn a_guest_refuses_what_its_own_files_would_be_refused_for_and_rules_that_are_not_the_hosts() {
    let host = Version::of(&CONTENT);
    let refusal = |package: ModPackage| AssetLibrary::borrow(&package.encode().bytes, &host).err().unwrap().to_string();
    let reworded = |key: &str, text: &str| {
        let text = ContentText { language: "en".to_owned(), key: key.to_owned(), text: text.to_owned() };
        ModPackage { files: Vec::new(), texts: vec![text] }
    };
    let twice = ModPackage { files: vec![("modes/a.ron".to_owned(), Vec::new()); 2], texts: Vec::new() };
    let many = (0..501).map(|number| (format!("trees/{number:03}.ron"), b"Action(Aim)".to_vec()));
    for (package, cause) in [
        (ModPackage::default(), "another build"),
        (one_file("weapons/needler.ron", "(damage: "), "weapons/needler.ron:1"),
        (one_file("models/crate.ron", "()"), "models/crate.ron"),
        (one_file("sounds/jump.ron", "7"), "sounds/jump.ron"),
        (one_file("modes/big.ron", vec![b' '; MAX_FILE_BYTES + 1]), "too large"),
        (ModPackage { files: many.collect(), texts: Vec::new() }, "500 files at most"),
        (twice, "comes twice"),
        (reworded("menu-quit", "Play"), "not a title"),
        (reworded("title-reef", "\u{1b}[2J"), "plain text"),
    ] {
        let message = refusal(package);
        assert!(message.contains(cause), "{message}");
    }
    let paths =
        "shaders/water.glsl shaders/water.ron strings/en/menus.ftl strings/menus.ron ../settings.ron /modes/a.ron \
        modes/../a.ron modes/..\\a.ron modes/.ron modes/.a.ron modes/a/b.ron Modes/a.ron modes/\u{1b}[2J.ron a.ron";
    for path in paths.split(' ') {
        let message = refusal(one_file(path, "()"));
        assert!(message.contains("not the path") && !message.contains(char::is_control), "{message}");
    }
}

#[test]
fn damaged_packages_are_refused_or_load_within_limits() {
    let text = ContentText { language: "en".to_owned(), key: "title-reef".to_owned(), text: "Atoll".to_owned() };
    let package = ModPackage {
        texts: vec![text],
        ..one_file("modes/brawl.ron", built_in_assets().text("modes/duel.ron").unwrap())
    };
    let (bytes, mut random) = (package.encode().bytes, Random::new(1));
    assert!((0..bytes.len()).all(|length| ModPackage::decode(&bytes[..length]).is_err()));
    let mut decoded = Vec::new();
    for _ in 0..5_000 {
        let damaged = damaged(&bytes, &mut random);
        let mut package = None;
        let used = used_by(|| package = ModPackage::decode(&damaged).ok()).bytes;
        assert!(used < 64 << 10, "a length that was claimed cost {used} bytes");
        decoded.extend(package);
    }
    assert!(decoded.len() >= 20, "only {} reach the loader", decoded.len());
    decoded.iter().take(20).for_each(|package| drop(Content::load(&package.assets())));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_package_is_accepted_whole_exactly_when_its_paths_are_plain_distinct_and_in_order(
        files in prop::collection::vec(
            ("(modes/|modes/|modes/|modes/|\\.\\./|/)(a|b|c|é|深海|a b|\\.\\.|a/b|\n)\\.ron", any::<Vec<u8>>()),
            0..4,
        ),
    ) {
        let is_plain = |path: &str| path.starts_with("modes/") && !path[6..].contains(['/', '\n']) && !path.contains("..");
        let is_valid = files.iter().all(|(path, _)| is_plain(path)) && files.is_sorted_by(|a, b| a.0 < b.0);
        let package = ModPackage { files, texts: Vec::new() };
        prop_assert_eq!(ModPackage::decode(&package.encode().bytes).ok(), is_valid.then_some(package));
    }
}
