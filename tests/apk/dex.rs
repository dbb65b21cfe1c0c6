//! Reads the built APK through `unzip`, `dexdump` and `readelf`.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

pub static APK: LazyLock<Apk> = LazyLock::new(Apk::read);

pub struct Apk {
    pub path: PathBuf,
    /// The dex's classes by name, spelt as `games/shoalfire/MainActivity`.
    pub classes: BTreeMap<String, Class>,
    /// The functions that the library exports.
    pub exports: BTreeSet<String>,
    pub library: Vec<u8>,
}

#[derive(Default)]
pub struct Class {
    /// The superclass and interfaces.
    pub parents: Vec<String>,
    /// The access flags of each field and method, by `name:descriptor`.
    pub members: BTreeMap<String, String>,
    /// The class and `name:descriptor` of each field and method that this class's code uses.
    pub uses: BTreeSet<(String, String)>,
}

pub fn output(program: &str, arguments: &[&dyn AsRef<OsStr>]) -> String {
    let run = Command::new(program).args(arguments).output().unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(run.status.success(), "{program}: {}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8_lossy(&run.stdout).into_owned()
}

impl Apk {
    fn read() -> Self {
        let path = PathBuf::from(env::var_os("SHOALFIRE_APK").unwrap_or("target/dist/shoalfire.apk".into()));
        let folder = tempfile::tempdir().unwrap();
        output("unzip", &[&"-q", &path, &"-d", &folder.path()]);
        let library = folder.path().join("lib/arm64-v8a/libshoalfire.so");
        let symbols = output("readelf", &[&"--dyn-syms", &"--wide", &library]);
        let defined = symbols.lines().filter(|line| line.contains(" FUNC ") && !line.contains(" UND "));
        Self {
            path,
            classes: classes(&output("dexdump", &[&"-d", &folder.path().join("classes.dex")])),
            exports: defined.filter_map(|line| line.split(' ').next_back()).map(str::to_owned).collect(),
            library: fs::read(library).unwrap(),
        }
    }
}

fn classes(dump: &str) -> BTreeMap<String, Class> {
    let bare = |descriptor: &str| descriptor.trim_start_matches('L').trim_end_matches(';').to_owned();
    let mut classes = BTreeMap::new();
    for text in dump.split("\nClass #").skip(1) {
        let (mut class, mut name, mut member) = (Class::default(), String::new(), String::new());
        for line in text.lines() {
            if line.contains(" // method@") || line.contains(" // field@") {
                let target = line.split(" // ").next().unwrap().rsplit(' ').next().unwrap();
                let (owner, used) = target.split_once(";.").unwrap();
                class.uses.insert((bare(owner), used.to_owned()));
            } else if let Some((key, value)) = line.split_once(" : ") {
                match (key.trim(), value.trim_matches('\'')) {
                    ("Class descriptor", value) => name = bare(value),
                    ("name", value) => member = value.to_owned(),
                    ("type", value) => member = format!("{member}:{value}"),
                    ("access", value) => _ = class.members.insert(member.clone(), value.to_owned()),
                    (key, value) if key == "Superclass" || (key.starts_with('#') && value.starts_with('L')) => {
                        class.parents.push(bare(value));
                    }
                    _ => {}
                }
            }
        }
        classes.insert(name, class);
    }
    classes
}
