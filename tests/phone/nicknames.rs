//! A guest's nickname: suggested, typed, remembered, and changed in the lobby.

use glam::Vec2;
use shoalfire::app::input::{InputEvent, Key};
use shoalfire::app::platform::Insets;
use shoalfire::app::store::Store;
use shoalfire::app::{Launch, Shortcut};
use tempfile::TempDir;

use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_until, test_launch, TestPhone};

fn start(launch: Launch, folder: TempDir) -> TestPhone {
    TestPhone::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, Insets::default())
}

fn saved_nickname(phone: &TestPhone) -> String {
    Store::open(Some(phone.folder.path())).settings.nickname.clone()
}

#[test]
fn on_a_desktop_enter_accepts_the_suggestion_and_typing_replaces_it() {
    let desktop = || Launch { touch: false, ..test_launch() };
    let mut pc = start(desktop(), TempDir::new().unwrap());
    pc.key(Key::Enter);
    pc.wait_for("menu");
    let suggested = saved_nickname(&pc);
    assert!(suggested.contains(' ') && pc.shows(&suggested), "{suggested:?}");

    let mut pc = start(desktop(), pc.folder);
    assert!(pc.screen() == "login" && pc.shows(&suggested));
    pc.send(&Vec::from_iter(" Zoë".chars().map(InputEvent::Typed)));
    pc.key(Key::Enter);
    pc.wait_for("menu");
    assert_eq!(saved_nickname(&pc), "Zoë");

    let mut pc = start(desktop(), pc.folder);
    [Key::Backspace, Key::Enter].into_iter().for_each(|key| pc.key(key));
    pc.wait_for("menu");
    assert!(pc.shows("Zoë"), "an empty field keeps the name");
}

#[test]
fn on_a_phone_two_taps_start_a_dive_and_no_keyboard_opens() {
    let mut phone = start(test_launch(), TempDir::new().unwrap());
    ["login-guest", "menu-play"].into_iter().for_each(|key| phone.tap(key));
    phone.wait_for("match");
    assert_eq!(phone.keyboard(), None);
    assert_eq!(phone.shell.scoreboard().unwrap().lines[0].name, saved_nickname(&phone));
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn one_who_skips_the_login_gets_a_nickname_and_keeps_a_new_one_but_not_a_given_name() {
    on_a_private_network(|| {
        let mut host = TestPhone::new("Ada");
        ["login-guest", "menu-host", "host-open"].into_iter().for_each(|key| host.tap(key));
        let mut join = |name: Option<&str>, folder| {
            let shortcut = Some(Shortcut::Join { address: "127.0.0.1".to_owned(), password: String::new() });
            let mut guest = start(Launch { shortcut, guest_name: name.map(str::to_owned), ..test_launch() }, folder);
            run_until(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby");
            guest
        };
        let name_in_room = |phone: &TestPhone| phone.shell.room().unwrap().members.last().unwrap().name.clone();
        let mut guest = join(None, TempDir::new().unwrap());
        assert!(name_in_room(&guest).contains(' ') && name_in_room(&guest) == saved_nickname(&guest));

        ["own_card", "room-rename", "room-name"].into_iter().for_each(|key| guest.tap(key));
        guest.type_and_submit(&["Hopper"]);
        assert_eq!(saved_nickname(&guest), "Hopper");
        assert!(std::fs::read_to_string(guest.folder.path().join("seat-1.secret")).unwrap().ends_with("\nHopper\n"));
        guest.shell.close();
        let guest = join(Some("Script"), guest.folder);
        assert_eq!([name_in_room(&guest), saved_nickname(&guest)], ["Script", "Hopper"]);
    });
}
