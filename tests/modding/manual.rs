//! Checks the docs against the program.

use std::path::Path;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join("docs").join(name)).unwrap()
}

/// An `sh` block is run, and a `text` block must be in its output. Any other block is written to the file that the
/// prose last named.
#[cfg(unix)]
#[test]
fn the_worked_example_runs_as_written() {
    let (folder, page) = (tempfile::tempdir().unwrap(), page("modding.md"));
    let example = page.split("\n## ").find(|section| section.starts_with("A new machine")).unwrap();
    let program = Path::new(env!("CARGO_BIN_EXE_shoalfire")).parent().unwrap();
    let search = format!("{}:{}", program.display(), env::var("PATH").unwrap());
    let mut printed = String::new();
    for [prose, block] in Vec::from_iter(example.split("```")).as_chunks().0 {
        match block.split_once('\n').unwrap() {
            ("sh", script) => {
                let mut shell = std::process::Command::new("sh");
                let output = shell.args(["-ec", script]).current_dir(&folder).env("PATH", &search).output().unwrap();
                assert!(output.status.success(), "{script}{}", String::from_utf8_lossy(&output.stderr));
                printed = String::from_utf8(output.stdout).unwrap();
            }
            ("text", expected) => assert!(printed.contains(expected), "{printed}"),
            (_, text) => {
                let path = prose.rsplit('`').find(|quoted| quoted.starts_with("mod/")).unwrap();
                fs::write(folder.path().join(path), text).unwrap();
            }
        }
    }
    // The last command has a bot fight the new machine, which must be able both to lose and to win.
    let wave: u32 = printed.split("in wave ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(wave >= 2, "{printed}");
    assert!(printed.contains("Ended"), "the machine never brought a diver down: {printed}");
}

fn sources(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}

#[test]
fn every_test_that_the_manual_names_exists() {
    let code = ["src", "tests"].map(|folder| sources(&Path::new(ROOT).join(folder))).concat();
    let tests =
        Vec::from_iter(code.split("#[test]").skip(1).filter_map(|rest| rest.split_once("fn ")?.1.split('(').next()));
    let page = page("testing.md");
    let is_name = |quoted: &&str| quoted.matches('_').count() > 2 && !quoted.contains([' ', '/']);
    let named = Vec::from_iter(page.split('`').skip(1).step_by(2).filter(is_name));
    assert!(named.len() >= 18, "{named:?}");
    let missing = Vec::from_iter(named.iter().filter(|name| !tests.contains(name)));
    assert!(missing.is_empty(), "{missing:?}");
}
