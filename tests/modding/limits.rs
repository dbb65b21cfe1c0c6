//! Content beyond each documented limit is rejected, quickly and in bounded memory.

use shoalfire::app::{audit, AssetLibrary};
use shoalfire::view::strings::Strings;

use crate::mutation::within_limits;
use crate::{ModFolder, NEEDLER, TEST_LEVEL};
use shoalfire::game::built_in::built_in_assets;

fn many(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[track_caller]
fn assert_refused(files: impl IntoIterator<Item = (String, String)>, cause: &str) {
    let mut assets = ModFolder::new().assets();
    files.into_iter().for_each(|(path, text)| assets.insert(&path, text));
    within_limits(cause, 400 << 20, || {
        let error = Strings::load(&assets).and_then(|_| AssetLibrary::load(&assets)).err().expect(cause);
        assert!(error.cause.contains(cause) && error.cause.len() < 200, "{error}");
    });
}

#[test]
fn a_file_with_too_much_of_anything_is_refused() {
    let rock = "Boulder(at: (0, 0), radius: 60, height: 24),";
    let shape = "(paint: \"a\", form: Rod(from: (0, 0, 0), to: (0, 1, 0), radii: (1, 1), sides: 24), mirror: true),";
    let pieces = many(16, |number| format!("(name: \"{number}\", shapes: [{}]),", shape.repeat(200)));
    let plant = "(form: Kelp, on: [Sand], density: 4, patchiness: 0, size: (1, 1), colors: [(0, 0, 0)]),";
    let scenery = built_in_assets().text("scenery/reef.ron").unwrap();
    for (path, text, cause) in [
        (NEEDLER, format!("[{}]", "1,".repeat(400_000)), "more than 100000 values"),
        (NEEDLER, format!("({})", many(50_000, |number| format!("f{number}: 1,"))), "more than 200 fields"),
        (NEEDLER, format!("({}: 1)", "a".repeat(900_000)), "512 bytes"),
        (NEEDLER, format!("(damage: {})", "9".repeat(900_000)), "512 bytes"),
        (NEEDLER, format!("\"{}\"", "\\n".repeat(400_000)), "512 bytes"),
        (
            "blueprints/big.ron",
            format!("(template: true, components: (Hull: [{}]))", "1,".repeat(5_000)),
            "1000 values",
        ),
        ("trees/big.ron", format!("Sequence([{}])", "Tree(\"lancer\"),".repeat(500)), "1000 nodes"),
        ("levels/reef.ron", TEST_LEVEL.replace("rocks: [", &format!("rocks: [{}", rock.repeat(150))), "square metres"),
        (
            "levels/reef.ron",
            TEST_LEVEL.replace("route: [", &format!("route: [{}", "(1, 1),".repeat(9_000))),
            "200 at most",
        ),
        (
            "models/big.ron",
            format!("(paints: [(name: \"a\", color: (0, 0, 0))], pieces: [{pieces}], shadow: 1)"),
            "triangles",
        ),
        (
            "scenery/reef.ron",
            format!("{}growth: [{}])", scenery.split("growth: [").next().unwrap(), plant.repeat(5)),
            "add up to",
        ),
        ("strings/en/big.ftl", format!("big = {}", "a".repeat(900_000)), "4096 bytes"),
        ("strings/en/big.ftl", format!("big = {{ {}", "F(\")\",\n".repeat(100_000)), "100 brackets"),
    ] {
        assert_refused([(path.to_owned(), text)], cause);
    }
}

#[test]
fn too_many_files_of_a_kind_or_too_long_a_line_of_blueprints_is_refused() {
    let child = |parent: String| format!("(extends: \"{parent}\")");
    assert_refused((0..600).map(|number| (format!("blueprints/b{number}.ron"), child("skitter".into()))), "500 files");
    assert_refused(
        (0..99).map(|number| (format!("blueprints/b{number}.ron"), child(format!("b{}", number + 1)))),
        "16 long",
    );
}

#[test]
fn messages_that_quote_one_another_cannot_grow_without_end() {
    let mut assets = built_in_assets();
    let quoting = many(9, |level| format!("m{} = {}\n", level + 1, format!("{{ m{level} }}").repeat(10)));
    assets.insert("strings/en/big.ftl", format!("m0 = {}\n{quoting}loop = {{ loop }}\n", "a".repeat(4_000)));
    let strings = Strings::load(&assets).unwrap();
    within_limits("quoting", 4 << 20, || assert!(["m9", "loop"].iter().all(|key| strings.get(key).len() <= 2_000)));
}

#[test]
fn too_large_a_folder_is_refused() {
    let folder = ModFolder::new();
    (0..9).for_each(|number| folder.write(&format!("trees/t{number}.ron"), vec![b' '; 1 << 20]));
    assert!(built_in_assets().with_folder(folder.path()).unwrap_err().cause.contains("more than 8 MiB"));
}

#[cfg(unix)]
#[test]
fn a_pipe_is_not_opened_and_links_that_loop_are_not_followed_for_ever() {
    let folder = ModFolder::new();
    assert!(std::process::Command::new("mkfifo")
        .arg(folder.path().join("levels/pipe.ron"))
        .status()
        .unwrap()
        .success());
    within_limits("a pipe", 400 << 20, || assert_eq!(audit(&folder.assets(), |_| ()), []));
    (0..30).for_each(|number| std::os::unix::fs::symlink(".", folder.path().join(number.to_string())).unwrap());
    within_limits("links", 64 << 20, || {
        assert!(built_in_assets().with_folder(folder.path()).unwrap_err().cause.contains("10000"))
    });
}

#[test]
fn a_vast_map_for_the_path_benchmark_is_refused_unread() {
    let map = tempfile::NamedTempFile::new().unwrap();
    map.as_file().set_len(1 << 30).unwrap();
    within_limits("a map", 256 << 20, || {
        let error = shoalfire::engine::nav::moving_ai::load(map.path(), map.path()).err().unwrap();
        assert!(error.cause.contains("larger than 32 MiB"), "{error}");
    });
}
