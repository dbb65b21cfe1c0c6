//! The string files against the code that uses them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use shoalfire::engine::content::Assets;
use shoalfire::view::strings::Strings;

const FILES: [&str; 3] = ["strings/en/lan.ftl", "strings/en/menus.ftl", "strings/en/hud.ftl"];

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
    let strings = Strings::load(&Assets::built_in()).unwrap();
    let missing: Vec<String> = used_keys().into_iter().filter(|key| !strings.has(key)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_message_is_used() {
    let (used, text) = (used_keys(), FILES.map(|file| Assets::built_in().text(file).unwrap()).concat());
    let unused: Vec<&str> =
        text.lines().filter_map(|line| Some(line.split_once(" = ")?.0)).filter(|&key| !used.contains(key)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn arguments_and_counts_are_filled_in() {
    let strings = Strings::load(&Assets::built_in()).unwrap();
    let arguments = [("score", strings.count(1_002_030).into()), ("wave", 7.into())];
    assert_eq!(strings.with("menu-best", &arguments), "Best score 1,002,030 · wave 7");
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line() {
    for mistake in ["broken { here".to_owned(), format!("deep = {}", "{".repeat(100_000))] {
        let mut assets = Assets::built_in();
        assets.insert("strings/en/mine.ftl", format!("fine = Fine\n\n{mistake}\n"));
        let fault = Strings::load(&assets).err().expect("the file is refused");
        assert_eq!((fault.file.as_str(), fault.line), ("strings/en/mine.ftl", Some(3)));
    }
}
