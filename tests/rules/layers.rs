//! The source keeps to the layers that `docs/architecture.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only those before it.
const LAYERS: [&str; 6] = ["engine", "game", "net", "view", "app", "cli"];

/// What would let a match differ between two runs, or between two processors.
const BARRED_FROM_GAME: &str = "Instant SystemTime time:: fs:: File io:: env:: process:: thread:: std::net UdpSocket \
    TcpStream rand:: getrandom RandomState HashMap HashSet thread_local OnceLock LazyLock \
    .sin( .cos( .tan( .sin_cos( .asin( .acos( .atan( .atan2( .exp( .ln( .powf(";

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
    for path in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
        for (line, number) in fs::read_to_string(&path).unwrap().lines().zip(1..) {
            let code = line.split("//").next().unwrap();
            for name in barred.iter().map(AsRef::as_ref) {
                assert!(!names(code, name), "{}:{number}: `{layer}` may not use `{name}`", path.display());
            }
        }
    }
}

#[test]
fn a_folder_imports_only_those_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for folder in fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let layer = folder.file_name().unwrap().to_str().unwrap();
        let place = LAYERS.iter().position(|&known| known == layer).expect("every folder is a layer");
        let paths =
            LAYERS[place + 1..].iter().flat_map(|below| [format!("crate::{below}"), format!("super::super::{below}")]);
        // A grouped import from the root could hide any of them.
        assert_never_names(layer, &Vec::from_iter(paths.chain(["crate::{".to_owned(), "crate::*".to_owned()])));
    }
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
