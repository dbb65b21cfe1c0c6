//! Checks that every call into Android has been reviewed for its API level.
//!
//! Whatever API 23 had is safe, and is looked up in that release's own jar, which also proves its signature. Anything
//! else must be in `newer-api.txt`.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::process::Command;

use super::dex::{Class, APK};

struct Api23 {
    jar: String,
    classes: BTreeMap<String, Class>,
}

impl Api23 {
    fn has(&mut self, owner: &str, member: &str) -> bool {
        let class = match APK.classes.get(owner) {
            Some(ours) => ours,
            None => self.classes.entry(owner.to_owned()).or_insert_with(|| describe(&self.jar, owner)),
        };
        let inherits = !member.starts_with("<init>");
        class.members.contains_key(member)
            || (inherits && class.parents.clone().iter().any(|parent| self.has(parent, member)))
    }
}

/// Reads a class from the jar with `javap`. A class that the jar lacks comes back empty.
fn describe(jar: &str, name: &str) -> Class {
    // javap starts once for each class, and sooner with only its quick compiler.
    let options = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-v", "-protected"];
    let listing = Command::new("javap").args(options).arg(format!("jar:file:{jar}!/{name}.class")).output();
    let listing = String::from_utf8(listing.expect("javap runs").stdout).unwrap();
    let (mut class, mut declaration) = (Class::default(), "");
    for line in listing.lines() {
        if let Some(descriptor) = line.strip_prefix("    descriptor: ") {
            let word = declaration.split(['(', ';']).next().unwrap().rsplit(' ').next().unwrap();
            let member = if word.contains('.') { "<init>" } else { word };
            class.members.insert(format!("{member}:{descriptor}"), String::new());
        } else if line.starts_with("  super_class: ") {
            class.parents.extend(line.split_once("// ").map(|(_, parent)| parent.to_owned()));
        }
        declaration = line;
    }
    class
}

#[test]
#[ignore = "needs the APK"]
fn every_android_member_newer_than_api_23_has_been_reviewed() {
    let jar = env::var("ANDROID_23_JAR").expect("ANDROID_23_JAR names the android.jar of API 23");
    let mut old = Api23 { jar, classes: BTreeMap::new() };
    let used = APK.classes.values().flat_map(|class| &class.uses);
    let newer =
        used.filter(|(owner, member)| !old.has(owner, member)).map(|(owner, member)| format!("{owner}.{member}"));
    let lines = include_str!("newer-api.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let (newer, reviewed) = (BTreeSet::from_iter(newer), BTreeSet::from_iter(lines.map(str::to_owned)));
    let differences = Vec::from_iter(newer.symmetric_difference(&reviewed));
    assert!(differences.is_empty(), "only in the dex, or only in newer-api.txt: {differences:#?}");
}
