//! Fuzzing of content: a truncated or mutated file, or an extreme number, is either rejected with its line or can be
//! played.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use shoalfire::app::AssetLibrary;
use shoalfire::engine::content::{Assets, ContentError};
use shoalfire::engine::random::Random;
use shoalfire::game::components::{Body, Brain};
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::game::messages::Snapshot;
use shoalfire::net::server::Server;
use shoalfire::view::audio::SoundBank;
use shoalfire::view::fish::FishSimulation;
use shoalfire::view::seabed::Seabed;
use shoalfire::view::strings::Strings;

use crate::mutation::{mutate, within_limits};
use crate::ModFolder;
use shoalfire::game::setup::MatchSetup;

static CLEAN: LazyLock<Assets> = LazyLock::new(|| ModFolder::new().assets());
static LEVEL: LazyLock<Arc<Level>> =
    LazyLock::new(|| Arc::new(Level::bake(&Content::load(&CLEAN).unwrap(), "reef", &|_| ()).unwrap()));

/// The file of median length in each folder.
fn samples() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    CLEAN.iter().for_each(|file| folders.entry(file.0.split('/').next()).or_default().push(file));
    folders.into_values().map(|mut files| {
        files.sort_by_key(|(_, bytes)| bytes.len());
        files[files.len() / 2]
    })
}

/// Loads the content as the game does, and then uses the file at `path` as the game would.
fn load_and_use(assets: &Assets, path: &str) -> Result<(), ContentError> {
    let (folder, name) = path.trim_end_matches(".ron").split_once('/').unwrap();
    if folder == "strings" {
        return Strings::load(assets).map(drop);
    }
    assets.node(path)?;
    if folder == "sounds" {
        return SoundBank::check(assets);
    }
    let AssetLibrary { content, art, .. } = AssetLibrary::load(assets)?;
    let level = if folder == "levels" { Arc::new(Level::bake(&content, name, &|_| ())?) } else { LEVEL.clone() };
    let setup = match folder {
        "modes" => MatchSetup::for_mode(name),
        "mutators" => MatchSetup { mutators: vec![name.to_owned()], ..MatchSetup::for_mode("salvage") }
            .without_unsuited_mutators(&content),
        _ => MatchSetup::for_mode("survival"),
    };
    let (mut game, mut snapshot) = (setup.create_game(&content, level.clone(), 1)?, Snapshot::default());
    match folder {
        "models" | "challenges" | "cosmetics" => {}
        "scenery" => _ = Seabed::build(&level, art.scenery(name), &|_| ()),
        "species" => {
            game.capture(&mut snapshot);
            let mut fish = FishSimulation::new(300, &snapshot.cover, &content, &art, &level);
            (0..10).for_each(|_| fish.step(0.03, &snapshot, None));
        }
        _ => {
            for machine in content.blueprints.iter().filter(|blueprint| blueprint.get::<Brain>().is_some()) {
                game.add_machine(
                    &machine.name,
                    Body { position: level.on_floor([8.0, 0.0].into()), ..Body::default() },
                );
            }
            let mut server = Server::new(game, 2, 1);
            (0..400).for_each(|_| server.tick());
        }
    }
    Ok(())
}

/// Loads and uses the assets with `bytes` at `path`. Returns the cause if the file is rejected.
fn try_file(path: &str, bytes: &[u8]) -> Option<String> {
    let (mut assets, mut error) = (CLEAN.clone(), None);
    LazyLock::force(&LEVEL);
    assets.insert(path, bytes);
    let what = format!("{path} as {:?}", String::from_utf8_lossy(bytes));
    within_limits(&what, 1 << 30, || error = load_and_use(&assets, path).err());
    let error = error?;
    assert!(error.line.is_some() && !error.cause.contains('\n'), "{what}: {error}");
    Some(error.cause)
}

#[test]
fn every_prefix_of_a_file_of_each_kind_loads_or_is_refused() {
    for (path, whole) in samples() {
        // Most prefixes of a Fluent file are valid files, and each costs a load of every language.
        let whole =
            if path.ends_with(".ftl") { "a = { $n ->\n [one] é\n *[other] { -b }\n}\n".as_bytes() } else { whole };
        let refused = (0..whole.trim_ascii_end().len()).filter(|&length| try_file(path, &whole[..length]).is_some());
        assert!(refused.count() > whole.len() / 2, "{path}");
    }
}

fn try_mutations(files: impl Iterator<Item = (&'static str, &'static [u8])>, each: usize) {
    let (mut random, mut refused, mut played) = (Random::new(1), 0, 0);
    for (path, whole) in files {
        for _ in 0..each {
            *try_file(path, &mutate(whole, &mut random)).map_or(&mut played, |_| &mut refused) += 1;
        }
    }
    println!("{refused} were refused, and {played} played");
    assert!(refused > 0 && played > 0);
}

#[test]
fn a_mutated_file_of_each_kind_is_refused_or_can_be_played() {
    try_mutations(samples(), 25);
}

#[test]
#[ignore = "a sweep, which takes minutes"]
fn every_mutated_file_is_refused_or_can_be_played() {
    try_mutations(CLEAN.iter(), 12);
}

/// A number that is far too large gives an error that states its range, whose ends are then tried.
#[test]
#[ignore = "a sweep, which takes minutes"]
fn every_field_can_be_played_at_both_ends_of_its_range() {
    let (mut tried, mut unbounded) = (std::collections::BTreeSet::new(), Vec::new());
    for (path, _) in CLEAN.iter().filter(|(path, _)| path.ends_with(".ron")) {
        let text = CLEAN.text(path).unwrap();
        let text = Vec::from_iter(text.lines().filter_map(|line| line.split("//").next())).join("\n");
        for (colon, _) in text.match_indices(": ") {
            let (before, value) = text.split_at(colon + 2);
            let number = value.trim_start_matches(['(', '[']);
            let (before, after) = (
                &text[..before.len() + value.len() - number.len()],
                number.trim_start_matches(|next| "-.0123456789".contains(next)),
            );
            let field = text[..colon].rsplit([' ', '(', '\n']).next().unwrap().to_owned();
            if after.len() == number.len() || !tried.insert((path.split('/').next(), field.clone())) {
                continue;
            }
            let with = |number: &str| try_file(path, format!("{before}{number}{after}").as_bytes());
            match with("4000000000") {
                Some(cause) => {
                    let ends = cause.split_once("must be from ").and_then(|(_, range)| range.split_once(" to "));
                    ends.into_iter().flat_map(<[_; 2]>::from).for_each(|end| _ = with(end));
                }
                None if field == "seed" => {}
                None => unbounded.push(format!("{path}: {field}")),
            }
        }
    }
    println!("{} fields were tried, and these take any number: {unbounded:#?}", tried.len());
}
