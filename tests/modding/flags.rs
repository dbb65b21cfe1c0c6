//! Every flag of every command, with absurd values.

use crate::shoalfire;

/// The flags that take any text or path. Every other takes a number, a size, an address or a choice.
const FREE_TEXT_FLAGS: [&str; 11] = [
    "--data-dir",
    "--assets",
    "--language",
    "--name",
    "--password",
    "--mode",
    "--level",
    "--mutator",
    "--export",
    "--trace",
    "--share",
];
const ABSURD: [&str; 6] = ["99999999999999999999999", "-1", "nan", "inf", "0x0", ""];

/// Returns the exit status and standard error. The assets folder is missing, so that nothing starts even if the value
/// is accepted.
fn run_with_flag(command: &[String], flag: &str, value: &str) -> (Option<i32>, String) {
    let output =
        shoalfire().args(command).args([&format!("{flag}={value}"), "--assets=no/such/folder"]).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

/// Each command with each of its flags that takes a value, as `--help` lists them.
fn flags(command: &[String]) -> Vec<(Vec<String>, String)> {
    let help = String::from_utf8(shoalfire().args(command).arg("-h").output().unwrap().stdout).unwrap();
    let section = |title| {
        help.split("\n\n").filter(move |section| section.starts_with(title)).flat_map(|section| section.lines().skip(1))
    };
    let names = section("Commands:").filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let inner = names.flat_map(|name| flags(&[command, &[name.to_owned()]].concat()));
    let own =
        section("Options:").filter_map(|line| Some((command.to_vec(), line.trim().split_once(" <")?.0.to_owned())));
    own.chain(inner).collect()
}

#[test]
fn an_absurd_value_of_any_flag_is_wrong_usage_that_names_the_flag() {
    let flags = flags(&[]);
    assert!(flags.iter().any(|(command, flag)| command == &["bench", "flock"] && flag == "--threads"));
    let too_long = "x".repeat(10_000);
    for (command, flag) in &flags {
        let values = match flag.as_str() {
            "--name" => vec!["", " \u{200b}"],
            "--password" => vec![too_long.as_str()],
            free if FREE_TEXT_FLAGS.contains(&free) => vec![],
            "--seed" => ABSURD.into(),
            _ => [&ABSURD[..], &["99999999999"]].concat(),
        };
        for value in values {
            let (status, stderr) = run_with_flag(command, flag, value);
            assert!(
                status == Some(2) && stderr.lines().next().unwrap().contains(flag),
                "{command:?} {flag}={value}: {stderr}"
            );
        }
    }
}

#[test]
fn a_name_that_leads_nowhere_is_a_failure_in_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    std::fs::write(&file, "").unwrap();
    for arguments in [
        ["simulate", "--mode", "../\n"],
        ["simulate", "--level", ""],
        ["simulate", "--mutator", "../\n"],
        ["play", "--language", "x\nx"],
        ["check", "--assets", file.to_str().unwrap()],
        ["check", "--export", file.to_str().unwrap()],
    ] {
        let output = shoalfire().args(arguments).arg("--data-dir").arg(folder.path()).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && stderr.lines().count() == 1 && !stderr.contains("display"),
            "{arguments:?}: {stderr}"
        );
    }
}
