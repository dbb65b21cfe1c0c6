//! The string files against the code that uses them, and each language against English.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use shoalfire::app::widgets::Ui;
use shoalfire::engine::content::Assets;
use shoalfire::game::built_in::built_in_assets;
use shoalfire::view::strings::{suggest_nickname, Strings};

const TRANSLATIONS: [&str; 3] = ["es", "ru", "zh"];

/// The source text of each message of a language, by key.
fn messages(assets: &Assets, code: &str) -> BTreeMap<String, String> {
    let (mut messages, mut key) = (BTreeMap::<String, String>::new(), String::new());
    for path in assets.paths(&format!("strings/{code}"), "ftl") {
        for line in assets.text(path).unwrap().lines().filter(|line| !line.starts_with('#')) {
            if let Some((name, _)) = line.split_once(" =").filter(|_| !line.starts_with(' ')) {
                key = name.to_owned();
                assert!(!messages.contains_key(name), "{path} has {name} again");
            }
            if !line.is_empty() {
                *messages.entry(key.clone()).or_default() += line;
            }
        }
    }
    messages
}

/// The variables and the `KEY` calls in a message.
fn placeholders(message: &str) -> BTreeSet<&str> {
    let word = |start: usize| message[start..].split([' ', ')', '}', ',']).next().unwrap();
    message.match_indices('$').chain(message.match_indices("KEY(")).map(|(start, _)| word(start)).collect()
}

/// Each way in which a language differs from English in more than its words.
fn differences(assets: &Assets, code: &str) -> Vec<String> {
    let (english, other) = (messages(assets, "en"), messages(assets, code));
    let keys: BTreeSet<&String> = english.keys().chain(other.keys()).collect();
    let difference = |key: &String| match (english.get(key), other.get(key)) {
        (_, None) => Some(format!("{code} lacks {key}")),
        (None, _) => Some(format!("{code} has a surplus {key}")),
        (Some(theirs), Some(ours)) if placeholders(theirs) != placeholders(ours) => {
            Some(format!("{code} has other blanks in {key}"))
        }
        // Russian has three forms wherever a noun agrees with a number.
        (_, Some(ours)) if code == "ru" && ours.contains("[one]") && !ours.contains("[few]") => {
            Some(format!("{code} lacks a plural in {key}"))
        }
        _ => None,
    };
    keys.into_iter().filter_map(difference).collect()
}

fn strings_in(assets: &Assets, code: &str) -> Strings {
    let mut strings = Strings::load(assets).unwrap();
    strings.set_language(code);
    Ui::new(strings).strings
}

/// Every quoted word in the source that has the shape of a key: lower case, with a hyphen inside.
fn quoted_keys(path: &Path) -> BTreeSet<String> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| quoted_keys(&entry.unwrap().path())).collect();
    }
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
    let source = fs::read_to_string(path).unwrap();
    source.split('"').filter(|text| text.contains('-') && text.split('-').all(is_word)).map(str::to_owned).collect()
}

fn used_keys() -> BTreeSet<String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    ["view", "app"].iter().flat_map(|folder| quoted_keys(&source.join(folder))).collect()
}

#[test]
fn every_key_in_the_code_has_a_message() {
    let strings = Strings::load(&built_in_assets()).unwrap();
    let missing: Vec<String> = used_keys().into_iter().filter(|key| !strings.has(key)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_message_is_used() {
    // Content's messages are looked up by a prefix and the name of a content file.
    const OF_CONTENT: [&str; 3] = ["title-", "about-", "taxon-"];
    let (used, mut unused) = (used_keys(), messages(&built_in_assets(), "en"));
    unused.retain(|key, _| !used.contains(key) && !OF_CONTENT.iter().any(|prefix| key.starts_with(prefix)));
    assert!(unused.is_empty(), "{:?}", unused.keys());
}

#[test]
fn no_language_has_a_message_or_a_variable_more_or_less_than_english() {
    let assets = built_in_assets();
    let codes = Vec::from_iter(Strings::load(&assets).unwrap().languages().iter().map(|each| each.code().to_owned()));
    assert_eq!(codes[1..], TRANSLATIONS);
    let found = TRANSLATIONS.map(|code| differences(&assets, code)).concat();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn each_kind_of_difference_is_found() {
    let mut assets = built_in_assets();
    assets.insert("strings/en/mine.ftl", "a = A\nb = { $one }\nc = { $n }\nd = { KEY(\"jump\") }\n");
    let counted = "c = { $n ->\n [one] x\n *[other] y\n }";
    assets.insert("strings/ru/mine.ftl", format!("b = {{ $two }}\n{counted}\nd = Space\ne = E\n"));
    let expected =
        ["lacks a", "has other blanks in b", "lacks a plural in c", "has other blanks in d", "has a surplus e"];
    assert_eq!(differences(&assets, "ru"), expected.map(|error| format!("ru {error}")));
}

#[test]
fn every_message_of_every_language_comes_out_whole() {
    let assets = built_in_assets();
    for code in ["en"].into_iter().chain(TRANSLATIONS) {
        let strings = strings_in(&assets, code);
        for (key, message) in messages(&assets, code) {
            let variables = placeholders(&message).into_iter().filter_map(|placeholder| placeholder.strip_prefix('$'));
            let text = strings.format(&key, &Vec::from_iter(variables.map(|name| (name, 2.into()))));
            assert!(!text.is_empty() && !text.contains(['{', '}']) && !text.contains("KEY("), "{code} {key}: {text}");
        }
    }
}

#[test]
fn nouns_and_numbers_follow_each_language() {
    let [english, spanish, russian] = ["en", "es", "ru"].map(|code| strings_in(&built_in_assets(), code));
    let left = |strings: &Strings, count: u32| strings.format("hud-machines-left", &[("count", count.into())]);
    assert_eq!([1, 2].map(|count| left(&english, count)), ["1 machine left", "2 machines left"]);
    assert_eq!([1, 2].map(|count| left(&spanish, count)), ["Queda 1 máquina", "Quedan 2 máquinas"]);
    assert_eq!(
        [1, 3, 5, 11, 21, 22].map(|count| left(&russian, count)),
        ["Ещё 1 машина", "Ещё 3 машины", "Ещё 5 машин", "Ещё 11 машин", "Ещё 21 машина", "Ещё 22 машины"]
    );
    assert_eq!([russian.integer(12_500), russian.decimal(1.5, 2)], ["12\u{a0}500", "1,50"]);
}

#[test]
fn a_language_from_a_mod_is_found_by_its_region_and_borrows_what_it_lacks() {
    let mut assets = built_in_assets();
    assets.insert("strings/es-AR/mine.ftl", "menu-play = Jugá\n");
    let strings = strings_in(&assets, "es-AR");
    assert_eq!([strings.get("menu-play"), strings.get("menu-quit")], ["Jugá", "Quit"]);
    let tags = ["es-AR", "es-MX", "es", "ru_RU.UTF-8", "zh-Hans-CN", "EN-gb", "de", "C", "", "not a tag"];
    let found = tags.map(|tag| strings.best_match(tag).map_or("", |language| language.code()));
    assert_eq!(found, ["es-AR", "es", "es", "ru", "zh", "en", "", "", "", ""]);

    assets.insert("strings/my language/mine.ftl", "menu-play = Play\n");
    assert_eq!(Strings::load(&assets).err().unwrap().file, "strings/my language");
}

#[test]
fn arguments_and_counts_are_filled_in() {
    let strings = Strings::load(&built_in_assets()).unwrap();
    let arguments = [("score", strings.integer(1_002_030).into()), ("wave", 7.into())];
    assert_eq!(strings.format("menu-best", &arguments), "Best score 1,002,030 · wave 7");
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line() {
    for mistake in ["broken { here".to_owned(), format!("deep = {}", "{".repeat(100_000))] {
        let mut assets = built_in_assets();
        assets.insert("strings/en/mine.ftl", format!("fine = Fine\n\n{mistake}\n"));
        let error = Strings::load(&assets).err().expect("the file is refused");
        assert_eq!((error.file.as_str(), error.line), ("strings/en/mine.ftl", Some(3)));
    }
}

#[test]
fn suggested_nicknames_are_short_and_a_room_of_sixteen_seldom_has_two_alike() {
    for code in ["en"].into_iter().chain(TRANSLATIONS) {
        let strings = strings_in(&built_in_assets(), code);
        let names = Vec::from_iter((0..16 * 500).map(|seed| suggest_nickname(&strings, seed)));
        let guest = strings.get("player-guest");
        assert!(names.iter().all(|name| (4..=12).contains(&name.chars().count()) && *name != guest), "{code}");
        let clashes = names.chunks(16).filter(|room| BTreeSet::from_iter(*room).len() < 16).count();
        assert!(clashes < 35, "{code}: {clashes} rooms in 500 have two alike");
    }
    let mut wordy = built_in_assets();
    wordy.insert("strings/en/mine.ftl", "nickname-nouns = Hippopotamuses\n");
    assert_eq!(suggest_nickname(&strings_in(&wordy, "en"), 1), "Guest");
}
