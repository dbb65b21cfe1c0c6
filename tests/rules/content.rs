//! Whatever is wrong with a content file, the reader names the file, the line and the cause, and never panics.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{select, Index};
use shoalfire::engine::content::{decode_text, parse, Assets, ContentError, MAX_FILE_BYTES};
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;

use crate::arena::Arena;
use crate::scenario::{assets, edited_assets, seeded, REEF};
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::setup::MatchSetup;

const NEEDLER: &str = "weapons/needler.ron";
const SKITTER: &str = "blueprints/skitter.ron";

fn load_error(assets: &Assets) -> ContentError {
    Content::load(assets).err().expect("the content is refused")
}

/// The number of the first line of `text` that contains `part`.
fn line_of(text: &str, part: &str) -> Option<u32> {
    text.lines().position(|line| line.contains(part)).map(|index| index as u32 + 1)
}

/// Every built-in file that the rules read.
fn rule_files() -> Vec<String> {
    let assets = built_in_assets();
    let in_folder = |folder| Vec::from_iter(assets.paths(folder, "ron").map(str::to_owned));
    ["blueprints", "levels", "modes", "trees", "weapons"].map(in_folder).concat()
}

fn encodings(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [text.into(), text.replace('\n', "\r").into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.into()]
}

#[test]
fn a_mistake_is_named_with_its_file_line_and_cause_in_any_encoding() {
    for (path, right, wrong, cause) in [
        (NEEDLER, "damage: 12", "damage: \"lots\"", "expected a number"),
        (NEEDLER, "damage: 12", "damge: 12", "no field called `damge`"),
        (NEEDLER, "damage: 12", "damage: 1e99", "too large"),
        (NEEDLER, "damage: 12", "damage: NaN", "expected a number"),
        (NEEDLER, "damage: 12", "damage: 12, damage: 13", "given twice"),
        (NEEDLER, "rays: 1", "rays: 0", "must be from 1 to 32"),
        (NEEDLER, "rays: 1,", "rays: 1 ;", "expected ','"),
        (NEEDLER, "magazine: 30", "magazine: -3", "whole number"),
        (SKITTER, "\"machine\"", "\"engine\"", "no blueprint called \"engine\""),
        (SKITTER, "Walker:", "Waddler:", "no component called `Waddler`"),
        (SKITTER, "tree: \"skitter\"", "tree: \"oak\"", "no tree called \"oak\""),
        (SKITTER, "zone: Weak", "zone: Soft", "`Soft` is not one of the choices"),
        (SKITTER, "\"ammo_scrap\"", "\"lancer\"", "needs a `Pickup`"),
        ("blueprints/ammo_scrap.ron", "Pickup:", "Drops: (chances: [(\"ammo_scrap\", 1)]), Pickup:", "of its own"),
        ("blueprints/machine.ron", "hearing: 1", "hearing: 99", "`hearing` is 99"),
        ("blueprints/diver.ron", "\"harpoon\"", "\"trident\"", "no weapon called \"trident\""),
        ("trees/search.ron", "Action(GiveUp)", "Action(Sulk)", "`Sulk`"),
        ("trees/bulwark.ron", "check: Lured", "check: Bored", "`Bored`"),
        ("trees/drifter.ron", "Tree(\"shoot\")", "Tree(\"drifter\")", "in a circle"),
        ("trees/cover.ron", "seconds: 5, then: Action(TakeCover)", "seconds: 4", "`then` is missing"),
        ("blueprints/bulwark.ron", "charge: \"charge\"", "charge: \"lure\"", "needs a `Charge`"),
        ("blueprints/dredger.ron", "phase: 2", "phase: 3", "must be from 0 to 2"),
        ("levels/reef.ron", "\"shark\"", "\"drifter\"", "needs a `Shark`"),
        ("levels/reef.ron", "\"lure_cache\"", "\"gold\"", "no blueprint called \"gold\""),
        ("modes/survival.ron", "(\"lancer\", 2)", "(\"lure\", 2)", "needs a `Hull`"),
        ("modes/survival.ron", "health: 0.5", "health: 0", "must be from 0.01 to 1"),
        ("modes/salvage.ron", "\"gold_crate\"", "\"lancer\"", "needs a `Crate`"),
        ("modes/salvage.ron", "(\"lancer\", 1)", "(\"crate\", 1)", "needs a `Senses`"),
        ("modes/duel.ron", "score: 3", "score: 0", "must be from 1 to 1000"),
    ] {
        let mut assets = edited_assets(path, right, wrong);
        let text = assets.text(path).unwrap();
        for bytes in encodings(&text) {
            assets.insert(path, bytes);
            let error = load_error(&assets);
            assert_eq!((&error.file[..], error.line), (path, line_of(&text, wrong)), "{error}");
            assert!(error.cause.contains(cause), "{error}");
        }
    }
}

#[test]
fn a_spawn_point_inside_rock_is_refused_by_its_line() {
    let assets = edited_assets("levels/range.ron", "[(0, -25)]", "[(20, 0)]");
    let error = Level::bake(&Content::load(&assets).unwrap(), "range", &|_| ()).err().unwrap();
    assert_eq!(error.line, line_of(&assets.text("levels/range.ron").unwrap(), "machine_spawns"));
    assert!(error.cause.contains("inside rock"), "{error}");
}

#[test]
fn deep_huge_and_binary_files_are_refused() {
    let mut assets = assets();
    for (bytes, cause) in [
        ("(".repeat(100_000).into_bytes(), "nested"),
        ("(a:".repeat(100_000).into_bytes(), "nested"),
        ("Some([".repeat(100_000).into_bytes(), "nested"),
        (vec![b' '; MAX_FILE_BYTES + 1], "larger than"),
        (b"(\n\xe9)".to_vec(), "not UTF-8"),
        (b"\xff\xfe(".to_vec(), "UTF-16"),
        (b"/* (".to_vec(), "no closing */"),
        (Vec::new(), "the file ends"),
    ] {
        assets.insert(NEEDLER, bytes);
        let error = load_error(&assets);
        assert!(error.file == NEEDLER && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let assets = built_in_assets();
    for path in rule_files() {
        let text = assets.text(&path).unwrap();
        for length in 0..text.trim_end().len() {
            let cut = &text.as_bytes()[..length];
            let outcome = decode_text(&path, cut).and_then(|text| parse(&path, &text));
            // A bare word is a value, so the first few bytes of a tree or a mode parse, and fail later.
            let mut assets = assets.clone();
            assets.insert(&path, cut);
            let error = outcome.err().unwrap_or_else(|| load_error(&assets));
            assert!(error.file == path && error.line.is_some(), "{length} bytes of {path}: {error}");
        }
    }
}

#[test]
fn a_folder_replaces_files_of_the_same_path_and_leaves_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("weapons")).unwrap();
    fs::write(folder.path().join(NEEDLER), edited_assets(NEEDLER, "damage: 12", "damage: 7").text(NEEDLER).unwrap())
        .unwrap();
    fs::write(folder.path().join("weapons/notes.txt"), b"\xff").unwrap();
    let content = Content::load(&built_in_assets().with_folder(folder.path()).unwrap()).unwrap();
    assert_eq!([0, 1].map(|slot| content.diver.weapon(slot).damage), [7.0, 80.0]);
    assert!(built_in_assets()
        .with_folder(&folder.path().join("missing"))
        .unwrap_err()
        .cause
        .contains("cannot be read"));
}

/// Values and punctuation that a typo could put anywhere.
const TYPOS: [&str; 16] =
    ["", "0", "-1", "0.0001", "65536", "1e30", "()", "[]", "(", "]", "\"", "\"diver\"", "None", ",", "é", "/*"];

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn content_with_one_word_changed_is_refused_in_place_or_can_be_played(
        path in select(rule_files()),
        word: Index,
        typo in select(&TYPOS[..]),
    ) {
        let mut assets = built_in_assets();
        let text = assets.text(&path).unwrap();
        let mut words = Vec::from_iter(text.split_inclusive([' ', ',', '(', ')', '[', ']']).map(str::to_owned));
        let word = word.get_mut(&mut words);
        *word = format!("{typo}{}", word.chars().last().unwrap());
        assets.insert(&path, words.concat());
        match Content::load(&assets) {
            Err(error) => {
                let lines = assets.text(&error.file).unwrap().lines().count() as u32;
                prop_assert!(error.line.is_some_and(|line| (1..=lines + 1).contains(&line)), "{}", error);
            }
            Ok(content) => {
                let changed_mode = path.strip_prefix("modes/").and_then(|file| file.strip_suffix(".ron"));
                let name = changed_mode.unwrap_or(if path.contains("crate") { "salvage" } else { "survival" });
                let bots = *content.mode(name).unwrap().player_range().start();
let game = MatchSetup::for_mode(name).create_game(&content.into(), REEF.clone(), 1).unwrap();
                Arena::new(game, 0, bots).wait(10.0);
            }
        }
    }
}
