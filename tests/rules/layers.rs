//! The source keeps to the layers that `docs/architecture.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

use crate::imports::Imports;

/// The folders of `src/`. Each may import only those before it.
const LAYERS: &str = "engine game net view app cli";
/// The modules of `src/game`: data, then the rules and systems over it, then modes, then the tick and what drives it.
const GAME_LAYERS: &str =
    "timestep player_name built_in components content level state messages rules systems modes tick \
    daily setup scoreboard awards resume tools bot";

/// What would let a match differ between two runs, or between two processors.
const BARRED_FROM_GAME: &str =
    "Instant SystemTime time:: clock:: fs:: File io:: env:: process:: thread:: std::net UdpSocket \
    TcpStream rand:: getrandom RandomState HashMap HashSet thread_local OnceLock LazyLock \
    .sin( .cos( .tan( .sin_cos( .asin( .acos( .atan( .atan2( .exp( .ln( .powf(";

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Whether `line` holds `name`, other than as the end of a longer word.
fn names(line: &str, name: &str) -> bool {
    let ends_in_word = |text: &str| text.ends_with(|last: char| last.is_alphanumeric() || last == '_');
    line.match_indices(name).any(|(start, _)| name.starts_with('.') || !ends_in_word(&line[..start]))
}

#[track_caller]
fn assert_never_names(layer: &str, barred: &[impl AsRef<str>]) {
    for path in files_under(&source().join(layer)) {
        for (line, number) in fs::read_to_string(&path).unwrap().lines().zip(1..) {
            let code = line.split("//").next().unwrap();
            for name in barred.iter().map(AsRef::as_ref) {
                assert!(!names(code, name), "{}:{number}: `{layer}` may not use `{name}`", path.display());
            }
        }
    }
}

/// Checks that each child of the module `parent` is among `layers`, and imports only those before it.
#[track_caller]
fn assert_layered(parent: &[&str], layers: &str) {
    let rank = |module: &[String]| {
        let child = module.get(parent.len()).filter(|_| module[..parent.len()] == *parent)?;
        Some(layers.split(' ').position(|layer| layer == child).unwrap_or_else(|| panic!("`{child}` is in no layer")))
    };
    let edges = Imports::read(&source()).edges();
    let ranked = Vec::from_iter(edges.iter().filter_map(|(from, to)| Some((rank(from)?, rank(to)?, from, to))));
    assert!(ranked.iter().any(|(from, to, ..)| from > to), "no import between the layers was found");
    for (from_rank, to_rank, from, to) in ranked {
        assert!(from_rank >= to_rank, "{} may not import {}", from.join("/"), to.join("/"));
    }
}

#[test]
fn a_folder_imports_only_those_before_it() {
    assert_layered(&[], LAYERS);
}

#[test]
fn in_the_game_data_lies_under_systems_and_systems_under_modes_and_the_tick() {
    assert_layered(&["game"], GAME_LAYERS);
}

#[test]
fn no_folder_has_an_import_cycle_among_its_modules() {
    let cycles = Imports::read(&source()).cycles();
    assert!(cycles.is_empty(), "these imports lie on cycles:\n{}", cycles.join("\n"));
}

#[test]
fn a_cycle_is_found_however_its_imports_are_spelt() {
    let is_cyclic = |folder: &str, a: &str| {
        let modules = [
            ("", ""),
            ("f", folder),
            ("f/a", a),
            ("f/b", "mod inner; pub use inner::B;"),
            ("f/b/inner", "use crate::f::c::C; pub struct B(C);"),
            ("f/c", "use super::a::A; pub struct C(A);"),
        ];
        !Imports::from_iter(modules).cycles().is_empty()
    };
    assert!(!is_cyclic("pub use b::B;", "pub struct A;"));
    assert!(!is_cyclic("", "/// See [`super::b::B`].\npub struct A; #[cfg(test)] mod tests { use crate::f::b::B; }"));
    for a in [
        "use super::b::B;",
        "use super::b::*;",
        "use crate::{f::{b::{self as other}}};",
        "use super::B;",
        "fn a() { let _ = 0..crate::f::b::B::SIZE; }",
        "macro_rules! a { () => { $crate::f::b::B } }",
    ] {
        assert!(is_cyclic("pub use b::B;", a), "{a}");
    }
    assert!(is_cyclic("pub use b::B; pub struct Top(B);", "use super::Top;"), "through the folder's own module");
}

#[test]
fn only_the_view_and_the_app_name_the_window_and_sound_crates() {
    for layer in ["engine", "game", "net", "cli"] {
        assert_never_names(layer, &["macroquad", "miniquad", "quad_snd"]);
    }
}

#[test]
fn the_game_has_no_clock_file_socket_or_global_random_source() {
    assert_never_names("game", &Vec::from_iter(BARRED_FROM_GAME.split_whitespace()));
}
