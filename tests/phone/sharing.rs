//! Passing the game on from a phone: the lobby's invitation, the phone's own APK, and links from outside.

use std::fs;
use std::net::TcpStream;

use glam::Vec2;
use shoalfire::app::platform::{Insets, SystemRequest};
use shoalfire::app::screens::errors::{failure_text, show_failure};
use shoalfire::app::screens::room::invitation::Invitation;
use shoalfire::app::screens::room::{InvitationView, RoomView};
use shoalfire::app::Launch;
use shoalfire::net::disconnect::DisconnectReason;
use shoalfire::net::share::{own_apk_name, JoinLink, OperatingSystem};
use shoalfire::net::version::Version;
use tempfile::TempDir;

use crate::input_method::InputMethod;
use crate::lan::{hosting, playing};
use crate::other_screens::assert_text_fits;
use crate::room_screens::{room, view_of};
use crate::support::http::get;
use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_for, run_until, test_launch, TestPhone, OWN_APK};

const ADDRESS: &str = "10.77.0.1:47800";
const LINK: &str = "shoalfire://join/10.77.0.1:47800";

fn open_link(phone: &mut TestPhone, link: &str) {
    phone.go_to_background();
    phone.bridge.open_link(link.to_owned());
    phone.return_to_foreground();
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_hosting_phone_serves_its_apk_until_told_not_to_and_so_does_the_next_host() {
    on_a_private_network(|| {
        let (mut host, mut guest) = (hosting(""), TestPhone::new("Grace"));
        fs::write(host.folder.path().join(OWN_APK), "Ada's copy").unwrap();
        fs::write(guest.folder.path().join(OWN_APK), "Grace's copy").unwrap();
        let download = |address: &str| get(address, &format!("/{}", own_apk_name()), &[]).text().to_owned();
        assert_eq!(download(ADDRESS), "Ada's copy");

        open_link(&mut guest, LINK);
        guest.tap("link-join");
        run_until(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby");
        [&mut host, &mut guest].into_iter().for_each(|phone| phone.tap("invite-title"));
        assert!(host.shows("The page has the game for Android") && !guest.has_control("invite-share"));
        for is_on in [false, true] {
            host.tap("invite-share");
            let url = format!("http://{ADDRESS}/");
            run_until(&mut [&mut host, &mut guest], "the switch", |phone| phone.shows(&url) == is_on);
            assert_eq!(TcpStream::connect(ADDRESS).is_ok(), is_on);
        }

        ["loading-back", "leave-confirm", "leave-confirm"].into_iter().for_each(|key| host.tap(key));
        run_until(&mut [&mut guest], "the room", |phone| phone.has_control("invite-share") && phone.shows("http://"));
        run_for(&mut [&mut guest], 1.1);
        let url = guest
            .shell
            .ui()
            .painter
            .painted_lines()
            .find_map(|line| Some(line.text.strip_prefix("http://")?.to_owned()));
        assert_eq!(download(url.unwrap().trim_end_matches('/')), "Grace's copy");
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_link_joins_nothing_until_the_player_agrees_and_brings_no_password() {
    on_a_private_network(|| {
        let mut host = hosting("kelp");
        for method in [InputMethod::Touch, InputMethod::Mouse, InputMethod::Keyboard, InputMethod::Gamepad] {
            let link = format!("{LINK}?password=kelp");
            let launch = Launch { link: JoinLink::parse(&link), touch: method == InputMethod::Touch, ..test_launch() };
            let (folder, screen) = (TempDir::new().unwrap(), Vec2::new(1280.0, 720.0));
            let mut guest = TestPhone::start(launch, "en", folder, screen, 2.0, Insets::default());
            run_for(&mut [&mut host, &mut guest], 0.5);
            assert!(guest.screen() == "link" && guest.shows("10.77.0.1") && guest.shell.room().is_none());
            guest.assert_text_fits();
            guest.press(method, "link-decline");
            assert_eq!(guest.screen(), "login");
            open_link(&mut guest, &link);
            guest.press(method, "link-join");
            guest.wait_for("password");
        }
        assert_eq!(host.shell.room().unwrap().members.len(), 1);
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_match_has_its_invitation_too_and_no_link_ends_it_by_itself() {
    on_a_private_network(|| {
        let (mut host, mut guest) = playing();
        open_link(&mut guest, LINK);
        assert_eq!(guest.screen(), "pause", "the player is in that room already");
        ["lobby-divers", "invite-title"].into_iter().for_each(|key| guest.tap(key));
        assert!(guest.shows(&format!("http://{ADDRESS}/")));
        guest.back();
        open_link(&mut guest, "shoalfire://join/no room");
        assert_eq!((guest.screen(), guest.shell.ui().notice()), ("pause", Some("That link names no room.")));

        let before = guest.ticks();
        open_link(&mut guest, "shoalfire://join/10.77.0.1:5000");
        run_for(&mut [&mut host, &mut guest], 1.0);
        assert!(guest.screen() == "link" && guest.ticks() > before && !guest.shows("Resume"));
        guest.back();
        assert_eq!(guest.screen(), "pause");

        open_link(&mut guest, "shoalfire://join/10.77.0.1:5000");
        guest.assert_text_fits();
        guest.tap("link-join");
        assert_eq!(guest.screen(), "connecting");
        run_until(&mut [&mut host], "a farewell", |phone| phone.shell.room().unwrap().members.len() == 1);
    });
}

#[test]
fn the_menu_sends_the_apk_and_has_room_for_that() {
    let mut phone = TestPhone::new("Ada");
    ["login-guest", "menu-send"].into_iter().for_each(|key| phone.tap(key));
    assert!(phone.screen() == "menu" && phone.calls().contains(&SystemRequest::SendApk { name: own_apk_name() }));
    phone.bridge.set_insets(Insets { right: 80.0, ..Insets::default() });
    phone.assert_text_fits();
}

#[test]
fn the_invitation_and_the_way_to_another_release_fit() {
    use OperatingSystem::{Android, Linux, MacOs, Windows};
    let addresses = ["192.168.178.120:47801", "10.8.0.2:47801"].map(|address| address.parse().unwrap());
    let mut rooms = [room(2, &[]), room(2, &[])];
    rooms[1].has_page = true;
    for (addresses, systems) in
        [(&addresses[..], &[Android, Windows, MacOs, Linux][..]), (&addresses[..1], &[]), (&[], &[])]
    {
        for member in 0..2 {
            assert_text_fits(&rooms, |ui, room| {
                Invitation::default()
                    .show(ui, RoomView { invitation: InvitationView { addresses, systems }, ..view_of(room, member) });
            });
        }
    }
    assert_text_fits(&[Some("http://192.168.178.120:47800/".to_owned()), None], |ui, page| {
        let [host, own] =
            ["0.3.0", "0.2.0"].map(|release| Version { release: release.to_owned(), ..Version::default() });
        let cause = failure_text(&DisconnectReason::WrongVersion { host, own, page: page.clone() }, &ui.strings);
        assert!(cause.contains(page.as_ref().unwrap_or(&ui.strings.get("failure-version-ask"))));
        show_failure(ui, "join-failed", &cause);
    });
}
