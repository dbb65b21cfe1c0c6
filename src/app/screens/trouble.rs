//! What is said when something goes wrong: a match that cannot start, a connection that falters, an earlier crash.

use glam::Vec2;

use super::{brand, question};
use crate::app::widgets::{Emphasis, Ui, GAP, SMALL};
use crate::net::failure::{Failure, Trouble};
use crate::view::paint::palette::{ABYSS, AMBER, FOAM};
use crate::view::paint::Rect;
use crate::view::scores::clock;
use crate::view::strings::Strings;

/// Says why something did not work. Returns whether the player has read it and wants to go back.
pub fn show_failure(ui: &mut Ui, title: &str, cause: &str) -> bool {
    let screen = ui.screen("failed");
    let back = question(ui, screen, title, cause).cut_right(180.0);
    ui.button("loading-back", back, Emphasis::Primary) || ui.went_back()
}

/// The wait for a host's first answer. Returns whether the player cancelled.
pub fn show_connecting(ui: &mut Ui, host: &str) -> bool {
    let screen = ui.screen("connecting");
    let mut row = question(ui, screen, "join-connecting", host);
    let seconds = ui.screen_seconds();
    brand::emblem(&mut ui.painter, row.cut_left(row.size().y).center(), row.size().y / 2.0, seconds * 6.0);
    ui.button("loading-cancel", row.cut_right(180.0), Emphasis::Plain) || ui.went_back()
}

/// Offers the report of a crash, which is in the file `path`. Returns whether to share it, once the player has chosen.
pub fn show_crash(ui: &mut Ui, path: &str, can_share: bool) -> Option<bool> {
    let screen = ui.screen("crash");
    let text = ui.strings.with(if can_share { "crash-offer" } else { "crash-file" }, &[("path", path.into())]);
    let [share, close] = question(ui, screen, "crash-title", &text).columns(GAP);
    let shared = can_share && ui.button("crash-share", share, Emphasis::Primary);
    let closed = ui.button("crash-close", close, Emphasis::Plain) || ui.went_back();
    (shared || closed).then_some(shared)
}

/// A strip over any screen while the host is out of reach. It takes no input, since most such gaps are brief.
pub fn show_reconnecting(ui: &mut Ui, trouble: Trouble, seconds_left: f32) {
    let safe = ui.painter.safe();
    let mut strip = Rect::around(safe.at(0.5, 0.0) + Vec2::Y * 100.0, Vec2::new(480.0, 72.0));
    ui.painter.rounded(strip, 14.0, ABYSS.fade(0.92));
    ui.painter.outline(strip, 14.0, 1.0, AMBER);
    ui.spinner(strip.cut_left(56.0).center(), 13.0);
    let mut text = strip.inset(0.0, 8.0);
    text.cut_right(14.0);
    let title = ui.strings.with("trouble-reconnecting", &[("time", clock(seconds_left.ceil() as u32).into())]);
    ui.painter.label(&title, text.cut_top(20.0), SMALL.size(15.0).bold().color(FOAM).tabular());
    ui.painter.paragraph(&ui.strings.get(key_of(trouble)), text, SMALL.size(12.5));
}

/// Why the player is not in a room, in a sentence or two.
pub fn explain(failure: &Failure, strings: &Strings) -> String {
    strings.get(match failure {
        Failure::NoNetwork(cause) => return strings.with("failure-no-network", &[("cause", cause.as_str().into())]),
        Failure::WrongVersion { host, own } => {
            return strings
                .with("failure-version", &[("host", host.to_string().into()), ("own", own.to_string().into())]);
        }
        Failure::BadAddress => "failure-bad-address",
        Failure::UnknownName => "failure-unknown-name",
        Failure::NoAnswer => "failure-no-answer",
        Failure::Locked => "failure-locked",
        Failure::WrongPassword => "failure-wrong-password",
        Failure::Full => "failure-full",
        Failure::Kicked => "failure-kicked",
        Failure::HostLeft => "failure-host-left",
        Failure::Lost(trouble) => key_of(*trouble),
        Failure::AwayTooLong => "failure-away",
        Failure::Left => "failure-left",
    })
}

fn key_of(trouble: Trouble) -> &'static str {
    match trouble {
        Trouble::Silence => "trouble-silence",
        Trouble::OneWay => "trouble-one-way",
    }
}
