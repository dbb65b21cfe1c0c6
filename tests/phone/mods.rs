//! Joining a room that has other rules, and having one's own back afterwards.

use glam::Vec2;
use shoalfire::app::platform::Insets;
use shoalfire::app::store::{Party, PlayerIdentity};
use shoalfire::app::Launch;
use shoalfire::game::built_in::built_in_assets;
use tempfile::TempDir;

use crate::input_method::InputMethod;
use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_until, test_launch, TestPhone};

fn at_menu(name: &str, launch: Launch) -> TestPhone {
    let launch = Launch { guest_name: Some(name.to_owned()), ..launch };
    let mut phone =
        TestPhone::start(launch, "en", TempDir::new().unwrap(), Vec2::new(1280.0, 720.0), 2.0, Insets::default());
    phone.tap("login-guest");
    phone
}

/// A host whose reef has another name and size than the tests' own, and whose Chat button says something else.
fn modded_host(password: &str) -> TestPhone {
    let mut launch = test_launch();
    let reef = launch.assets.text("levels/reef.ron").unwrap().replacen("reach: 18", "reach: 21", 1);
    launch.assets.insert("levels/reef.ron", format!("{reef}\n// {}", "padding ".repeat(4_000)));
    launch.assets.insert("strings/en/mine.ftl", "title-reef = The Atoll\nlobby-say = Free pearls\n");
    hosting(launch, password)
}

fn hosting(launch: Launch, password: &str) -> TestPhone {
    let mut host = at_menu("Ada", launch);
    ["menu-host", "host-password"].into_iter().for_each(|key| host.tap(key));
    host.type_and_submit(&[password]);
    host.wait_for("lobby");
    host
}

fn choose_room(guest: &mut TestPhone, remark: &str) {
    guest.tap("menu-join");
    run_until(&mut [guest], remark, |phone| phone.shows(remark));
    guest.tap("join-title");
}

fn reach_of_level(phone: &mut TestPhone) -> f32 {
    phone.on_server(|game| game.level().def.reach)
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_guest_plays_a_locked_room_by_its_mod_passes_it_on_as_the_next_host_and_has_their_own_back() {
    on_a_private_network(|| {
        let (mut host, mut guest) = (modded_host("kelp"), at_menu("Grace", test_launch()));
        let join = |guest: &mut TestPhone| {
            choose_room(guest, "Has a mod");
            guest.wait_for("password");
            guest.tap("login-password");
            guest.type_and_submit(&["kelp"]);
            guest.wait_for("offer");
            guest.tap("mod-accept");
            guest.wait_for("lobby");
            assert!(guest.shows("The Atoll") && guest.shows("Chat"));
        };
        join(&mut guest);
        run_until(&mut [&mut host, &mut guest], "each other", |phone| phone.shell.room().unwrap().members.len() == 2);
        host.shell.close();
        run_until(&mut [&mut guest], "the room", |phone| phone.has_control("lobby-start"));
        join(&mut at_menu("Edith", test_launch()));

        guest.tap("lobby-start");
        run_until(&mut [&mut guest], "the first wave", |phone| {
            phone.shell.scoreboard().is_some_and(|board| board.match_state.mode.wave() == Some(1))
        });
        assert_eq!(reach_of_level(&mut guest), 21.0);
        guest.shell.stop_hosting();
        guest.wait_for("menu");
        let records = guest.shell.store().records(&PlayerIdentity::Guest);
        assert_eq!((records.recent[0].party, records.best_wave), (Some(Party::HostsMod), 0));
        assert!(guest.shows("The Reef"));
        guest.tap("menu-play");
        guest.wait_for("match");
        assert_ne!(reach_of_level(&mut guest), 21.0);
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn the_offer_is_declined_cancelled_and_accepted_by_each_input_method_and_fits_in_every_language() {
    on_a_private_network(|| {
        let _host = modded_host("");
        for method in [InputMethod::Touch, InputMethod::Mouse, InputMethod::Keyboard, InputMethod::Gamepad] {
            let mut guest = at_menu("Grace", Launch { touch: method == InputMethod::Touch, ..test_launch() });
            guest.press(method, "menu-join");
            for keys in [&["loading-back"][..], &["mod-accept", "loading-cancel"], &["mod-accept"]] {
                run_until(&mut [&mut guest], "the list", |phone| phone.shows("Has a mod"));
                guest.press(method, "join-title");
                guest.wait_for("offer");
                for key in keys {
                    guest.assert_text_fits();
                    guest.press(method, key);
                }
                guest.shell.force_language("en");
            }
            guest.wait_for("lobby");
        }
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_guest_with_a_mod_joins_a_room_that_has_none() {
    on_a_private_network(|| {
        let _host = hosting(Launch { assets: built_in_assets(), ..test_launch() }, "");
        let mut guest = at_menu("Grace", test_launch());
        choose_room(&mut guest, "Without your mod");
        guest.wait_for("offer");
        guest.assert_text_fits();
        guest.tap("mod-none-accept");
        guest.wait_for("lobby");
    });
}
