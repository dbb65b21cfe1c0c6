//! The secrets that own seats in LAN rooms.

use std::fs;

use shoalfire::app::store::{SecretLease, SecretOwner};
use tempfile::TempDir;

fn lease(folder: &TempDir, name: &str) -> SecretLease {
    SecretLease::take(Some(folder.path()), SecretOwner::Device, name)
}

#[test]
fn a_folder_keeps_its_secret_under_any_name_and_each_running_copy_has_its_own() {
    let folder = TempDir::new().unwrap();
    let first = lease(&folder, "Ann").secret;
    let copies = ["Anne", "Bob", "Bob"].map(|name| lease(&folder, name));
    let secrets = copies.each_ref().map(|copy| copy.secret);
    assert!(secrets[0] == first && secrets[1] != first && secrets[2] != first && secrets[1] != secrets[2]);
    drop(copies);
    assert!(lease(&folder, "Bob").secret == secrets[1]);
    assert!(lease(&TempDir::new().unwrap(), "Anne").secret != first);
}

#[test]
fn bots_never_take_the_players_secret_or_one_anothers_however_many_there_have_been() {
    let folder = TempDir::new().unwrap();
    let bot = |name: &str| SecretLease::take(Some(folder.path()), SecretOwner::NamedBot, name).secret;
    let mut secrets = vec![lease(&folder, "Bot 0").secret.0];
    secrets.extend((0..80).map(|number| bot(&format!("Bot {number}")).0));
    assert!(bot("Bot 79").0 == secrets[80] && lease(&folder, "Ann").secret.0 == secrets[0]);
    secrets.sort_unstable();
    secrets.dedup();
    assert_eq!((secrets.len(), fs::read_dir(folder.path()).unwrap().count() <= 66), (81, true));
}

#[test]
fn a_damaged_secret_is_replaced_by_one_that_lasts() {
    for damage in [&b""[..], b"12\nAnn\n", b"\xff\xfe\0\n", &[b'7'; 100_000]] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("seat-1.secret"), damage).unwrap();
        let secret = lease(&folder, "Ann").secret;
        assert!(secret.0 > u64::MAX.into() && lease(&folder, "Ann").secret == secret);
    }
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_a_secret() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TempDir::new().unwrap();
    lease(&folder, "Ann");
    assert_eq!(fs::metadata(folder.path().join("seat-1.secret")).unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn a_copy_that_changes_its_name_in_a_room_gets_its_own_secret_back() {
    let folder = TempDir::new().unwrap();
    let [other, mut renamed] = ["Ann", "Bob"].map(|name| lease(&folder, name));
    renamed.rename("Robert");
    let secret = renamed.secret;
    drop((other, renamed));
    assert!(lease(&folder, "Robert").secret == secret);
}
