//! Error and connection screens: a match that cannot start, connecting and reconnecting, and an earlier crash.

use glam::Vec2;

use super::dialogs::message_dialog;
use super::logo;
use crate::app::widgets::{Emphasis, Ui, GAP, SMALL};
use crate::net::disconnect::{DisconnectReason, LinkProblem};
use crate::view::hud::score_columns::format_clock;
use crate::view::paint::palette::{ABYSS, AMBER, FOAM};
use crate::view::paint::Rect;
use crate::view::strings::Strings;

/// Shows an error dialog. Returns whether the player dismissed it.
pub fn show_failure(ui: &mut Ui, title: &str, cause: &str) -> bool {
    let screen = ui.begin_screen("failed");
    let back = message_dialog(ui, screen, title, cause).cut_right(180.0);
    ui.button("loading-back", back, Emphasis::Primary) || ui.back_pressed()
}

/// Shows the wait for a host's first answer. Returns whether the player cancelled.
pub fn show_connecting(ui: &mut Ui, host: &str) -> bool {
    let screen = ui.begin_screen("connecting");
    let mut row = message_dialog(ui, screen, "join-connecting", host);
    let seconds = ui.screen_seconds();
    logo::emblem(&mut ui.painter, row.cut_left(row.size().y).center(), row.size().y / 2.0, seconds * 6.0);
    ui.button("loading-cancel", row.cut_right(180.0), Emphasis::Plain) || ui.back_pressed()
}

/// Offers the report of a crash, which is in the file `path`. Returns whether to share it, once the player has chosen.
pub fn show_crash(ui: &mut Ui, path: &str, can_share: bool) -> Option<bool> {
    let screen = ui.begin_screen("crash");
    let text = ui.strings.format(if can_share { "crash-offer" } else { "crash-file" }, &[("path", path.into())]);
    let [share, close] = message_dialog(ui, screen, "crash-title", &text).columns(GAP);
    let shared = can_share && ui.button("crash-share", share, Emphasis::Primary);
    let closed = ui.button("crash-close", close, Emphasis::Plain) || ui.back_pressed();
    (shared || closed).then_some(shared)
}

/// Paints a strip over any screen while the host is out of reach. It takes no input, since most such gaps are brief.
pub fn show_reconnecting(ui: &mut Ui, problem: LinkProblem, seconds_left: f32) {
    let safe = ui.painter.safe_area();
    let mut strip = Rect::around(safe.at(0.5, 0.0) + Vec2::Y * 100.0, Vec2::new(480.0, 72.0));
    ui.painter.rounded(strip, 14.0, ABYSS.fade(0.92));
    ui.painter.outline(strip, 14.0, 1.0, AMBER);
    ui.spinner(strip.cut_left(56.0).center(), 13.0);
    let mut text = strip.inset(0.0, 8.0);
    text.cut_right(14.0);
    let title = ui.strings.format("trouble-reconnecting", &[("time", format_clock(seconds_left.ceil() as u32).into())]);
    ui.painter.label(&title, text.cut_top(20.0), SMALL.size(15.0).bold().color(FOAM).tabular());
    ui.painter.paragraph(&ui.strings.get(message_key(problem)), text, SMALL.size(12.5));
}

/// Why the player could not join a room or is no longer in it, in a sentence or two.
pub fn failure_text(reason: &DisconnectReason, strings: &Strings) -> String {
    strings.get(match reason {
        DisconnectReason::NoNetwork(cause) => {
            return strings.format("failure-no-network", &[("cause", cause.as_str().into())])
        }
        DisconnectReason::WrongVersion { host, own, page } => {
            let cause = strings
                .format("failure-version", &[("host", host.to_string().into()), ("own", own.to_string().into())]);
            return match page {
                Some(url) => {
                    format!("{cause} {}", strings.format("failure-version-page", &[("url", url.as_str().into())]))
                }
                None if host.is_same_release(own) => cause,
                None => format!("{cause} {}", strings.get("failure-version-ask")),
            };
        }
        DisconnectReason::BadAddress => "failure-bad-address",
        DisconnectReason::UnknownName => "failure-unknown-name",
        DisconnectReason::NoAnswer => "failure-no-answer",
        DisconnectReason::Locked => "failure-locked",
        DisconnectReason::WrongPassword => "failure-wrong-password",
        DisconnectReason::Full => "failure-full",
        DisconnectReason::Kicked => "failure-kicked",
        DisconnectReason::HostLeft => "failure-host-left",
        DisconnectReason::Lost(problem) => message_key(*problem),
        DisconnectReason::AwayTooLong => "failure-away",
        DisconnectReason::Replaced => "failure-replaced",
        DisconnectReason::Left => "failure-left",
    })
}

fn message_key(problem: LinkProblem) -> &'static str {
    match problem {
        LinkProblem::Silence => "trouble-silence",
        LinkProblem::OneWay => "trouble-one-way",
        LinkProblem::HostChanging => "trouble-host-changing",
    }
}
