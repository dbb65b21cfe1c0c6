//! The overlay, the panel and the inspector, by touch and by keys.

use std::sync::mpsc::channel;

use glam::Vec2;
use shoalfire::app::input::{InputEvent, Key};
use shoalfire::app::store::Store;
use shoalfire::game::components::Body;
use shoalfire::game::messages::Snapshot;

use crate::handset::{run_for, run_until, TestPhone};
use crate::support::namespaces::on_a_private_network;
use crate::{exclusive, press, start_profiled_dive};

const PAGES: [&str; 5] =
    ["profiler-systems", "profiler-device", "profiler-network", "profiler-inspector", "profiler-timeline"];

fn tap_at(phone: &mut TestPhone, point: Vec2) {
    phone.send(&[InputEvent::FingerDown(0, point), InputEvent::FingerUp(0)]);
}

#[test]
fn fingers_alone_switch_it_on_open_it_and_put_it_away() {
    let _guard = exclusive();
    let mut phone = TestPhone::new("Ada");
    ["login-guest", "menu-settings", "settings-picture"].into_iter().for_each(|key| phone.tap(key));
    assert!(phone.shell.history().is_none(), "nothing is recorded until it is asked for");
    phone.tap("settings-profiler");
    phone.tap("settings-done");
    assert!(Store::open(Some(phone.folder.path())).settings.profiler);

    tap_at(&mut phone, Vec2::new(30.0, 12.0));
    assert_eq!(phone.screen(), "profiler");
    assert!(!phone.has_control("menu-play"), "the menu under it hears nothing");
    let mut text_faults = Vec::new();
    for page in PAGES {
        phone.tap(page);
        text_faults.extend(phone.text_faults());
        let sizes = phone.shell.ui().controls().map(|(key, area, _)| (key, area.size().min_element()));
        sizes.for_each(|(key, size)| assert!(size >= 48.0, "{key} is {size} dp"));
    }
    assert!(text_faults.is_empty(), "{text_faults:#?}");
    phone.back();
    assert!(phone.screen() == "menu" && !phone.shell.has_quit());

    phone.tap("menu-play");
    phone.wait_for("match");
    phone.send(&[]);
    tap_at(&mut phone, Vec2::new(60.0, 100.0));
    assert_eq!(phone.screen(), "profiler");
    phone.tap("profiler-close");
    assert_eq!(phone.screen(), "match");
}

#[test]
fn a_thumb_that_lands_on_the_overlays_figures_is_the_stick() {
    let _guard = exclusive();
    let mut phone = start_profiled_dive();
    run_until(&mut [&mut phone], "the figures", |phone| phone.shows("Triangles"));
    tap_at(&mut phone, Vec2::new(100.0, 220.0));
    assert_eq!(phone.screen(), "match");
}

#[test]
fn a_solo_match_stands_still_while_the_panel_is_frozen() {
    let _guard = exclusive();
    let mut phone = start_profiled_dive();
    press(&mut phone, Key::F3);
    let ticks = phone.ticks();
    run_for(&mut [&mut phone], 0.5);
    assert_eq!(phone.ticks(), ticks);
    phone.tap("profiler-freeze");
    run_until(&mut [&mut phone], "the match going on", |phone| phone.ticks() > ticks + 20);

    phone.tap("profiler-worst");
    let ticks = phone.ticks();
    run_for(&mut [&mut phone], 0.3);
    assert_eq!(phone.ticks(), ticks, "looking at one frame freezes it again");

    press(&mut phone, Key::F3);
    assert!(phone.screen() == "match" && phone.shell.history().is_none());
    run_until(&mut [&mut phone], "the match going on", |phone| phone.ticks() > ticks + 20);
}

#[test]
fn aiming_at_a_machine_brings_sliders_that_change_it_on_the_server() {
    let _guard = exclusive();
    let mut phone = start_profiled_dive();
    phone.shell.run_on_server(Box::new(|server| {
        let diver = server.game().players().iter().find_map(|player| server.game().own_diver(player.id)).unwrap();
        server.game_mut().add_machine("target", Body::at(diver.body.position + diver.body.aim() * 4.0, 0.0));
    }));
    let ticks = phone.ticks();
    run_until(&mut [&mut phone], "its arrival", |phone| phone.ticks() > ticks + 60);
    press(&mut phone, Key::F3);
    phone.tap("profiler-inspector");
    run_until(&mut [&mut phone], "its sliders", |phone| phone.has_control("Walker.speed"));
    phone.tap("Walker.speed");
    phone.assert_text_fits();

    let (reply, answer) = channel();
    phone.shell.run_on_server(Box::new(move |server| {
        let mut now = Snapshot::default();
        server.game().capture(&mut now);
        let mut inspections = now.entities.iter().filter_map(|entity| server.inspect(entity.id));
        reply.send(inspections.find(|inspection| inspection.blueprint == "target").unwrap()).unwrap();
    }));
    phone.frame(&[]);
    let speed = &answer.try_recv().unwrap().tunables[0];
    assert!((speed.value / speed.default - 2.0).abs() < 0.1, "the middle of a slider is twice the usual: {speed:?}");
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_host_sees_its_connection_and_its_match_goes_on_under_the_panel() {
    on_a_private_network(|| {
        let _guard = exclusive();
        let mut host = TestPhone::new("Ada");
        ["login-guest", "menu-host", "host-password"].into_iter().for_each(|key| host.tap(key));
        host.type_and_submit(&[""]);
        host.wait_for("lobby");
        host.tap("lobby-start");
        host.wait_for("match");
        press(&mut host, Key::F3);
        press(&mut host, Key::F3);
        host.tap("profiler-network");
        let ticks = host.ticks();
        run_until(&mut [&mut host], "the match going on", |host| host.ticks() > ticks + 60);

        host.assert_text_fits();
        let frames = host.shell.history().unwrap().recent(usize::MAX);
        let sum = |name| frames.clone().filter_map(|frame| frame.counter(name)).reduce(|sum, value| sum + value);
        assert!(["round trip ms", "bytes in", "bytes out"].into_iter().all(|name| sum(name) > Some(0.0)));
        assert!(sum("loss %").is_some() && sum("corrections").is_some());
        assert!(frames.flat_map(|frame| &frame.spans).any(|span| (span.name, span.thread_name) == ("tick", "host")));
        host.tap("profiler-inspector");
        assert!(host.has_control("inspector-grid"));
    });
}

#[test]
fn the_notice_of_a_capture_covers_no_control_on_any_page() {
    let _guard = exclusive();
    for screen_px in [Vec2::new(1280.0, 720.0), Vec2::new(1760.0, 800.0), Vec2::new(2560.0, 1440.0)] {
        let mut phone = TestPhone::with("Ada", tempfile::tempdir().unwrap(), screen_px, 2.0, Default::default());
        (0..2).for_each(|_| press(&mut phone, Key::F3));
        phone.tap("profiler-capture");
        run_until(&mut [&mut phone], "the notice", |phone| phone.shell.ui().notice_area().is_some());
        for page in PAGES {
            phone.tap(page);
            assert!(phone.shell.ui().notice_area().is_some());
            assert_eq!(phone.controls_under_notice(), [""; 0], "{page} at {screen_px}");
        }
    }
}
