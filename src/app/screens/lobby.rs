//! Where people gather before a match.

use glam::Vec2;

use super::choices::Choices;
use super::roster::{self, Action, Company};
use super::{confirm, dialog, levels};
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW, SMALL, TITLE};
use crate::app::Library;
use crate::net::room::MemberId;
use crate::view::paint::palette::{AMBER, FOAM};
use crate::view::paint::{Align, Rect};

const GOAL_HEIGHT: f32 = 40.0;

/// What the lobby shows.
#[derive(Clone, Copy)]
pub struct Gathering<'a> {
    /// The room.
    pub company: Company<'a>,
    /// The modes and levels.
    pub library: &'a Library,
    /// The seconds until the match loads, if a countdown is running.
    pub countdown: Option<f32>,
    /// What others can type to join, the easiest first.
    pub addresses: &'a [String],
}

/// What the player wants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Something of the room.
    Act(Action),
    /// To leave it. A host with guests has confirmed that.
    Leave,
}

/// What lies over the lobby.
#[derive(Clone, Copy, Default)]
pub enum Lobby {
    /// Nothing.
    #[default]
    Open,
    /// The phrases.
    Saying,
    /// The levels, for the host to choose from.
    Levels,
    /// The question whether to kick someone.
    Kicking(MemberId),
    /// The question whether to close the room.
    Closing,
}

impl Lobby {
    /// Shows it.
    pub fn show(&mut self, ui: &mut Ui, gathering: Gathering) -> Option<Choice> {
        let choice = match *self {
            Self::Open => return self.room(ui, gathering),
            Self::Saying => say(ui)?,
            Self::Levels => {
                let mut setup = gathering.company.room.setup.clone();
                levels::show(ui, &mut setup.level, gathering.library)
                    .then_some(Some(Choice::Act(Action::Configure(setup))))?
            }
            Self::Kicking(member) => {
                roster::confirm_kick(ui, gathering.company.room, member)?.then_some(Choice::Act(Action::Kick(member)))
            }
            Self::Closing => {
                let (screen, text) = (ui.screen("leave"), ui.strings.get("leave-hosting"));
                confirm(ui, screen, "leave-room", &text, ["leave-stay", "leave-confirm"])?.then_some(Choice::Leave)
            }
        };
        *self = Self::Open;
        choice
    }

    fn room(&mut self, ui: &mut Ui, gathering: Gathering) -> Option<Choice> {
        let (screen, Company { room, me, .. }) = (ui.screen("lobby"), gathering.company);
        let mut area = dialog(ui, screen, Vec2::new(820.0, 520.0));
        let gap = if ui.is_compact() { GAP } else { 2.0 * GAP };
        header(ui, area.cut_row(44.0, gap), gathering);
        let [leave, say, start, ready] = area.cut_bottom(ROW + gap).cut_bottom(ROW).columns(GAP);

        // Ready comes first, to have the focus.
        let (key, emphasis) =
            if me.is_ready { ("lobby-not-ready", Emphasis::Plain) } else { ("lobby-ready", Emphasis::Primary) };
        let mut action =
            ui.relabelled_button("lobby-ready", key, ready, emphasis).then_some(Action::Ready(!me.is_ready));
        let (key, order) = if gathering.countdown.is_some() {
            ("loading-cancel", Action::Stop)
        } else {
            ("lobby-start", Action::Start)
        };
        if me.is_host && ui.relabelled_button("lobby-start", key, start, Emphasis::Plain) {
            action = Some(order);
        }
        if ui.button("lobby-say", say, Emphasis::Plain) {
            *self = Self::Saying;
        }
        let leaves = ui.button("leave-confirm", leave, Emphasis::Plain) || ui.went_back();

        let [people, choices] = area.columns(2.0 * GAP);
        action = action.or(set_up(ui, choices, gathering, self));
        if let Some(member) = roster::members(ui, people, gathering.company) {
            *self = Self::Kicking(member);
        }
        if leaves && me.is_host && room.members.len() > 1 {
            *self = Self::Closing;
        } else if leaves {
            return Some(Choice::Leave);
        }
        action.map(Choice::Act)
    }
}

fn header(
    ui: &mut Ui,
    area: Rect,
    Gathering { company: Company { room, me, .. }, countdown, addresses, .. }: Gathering,
) {
    let [mut left, mut right] = area.columns(2.0 * GAP);
    ui.painter.label(&room.name, left.cut_top(26.0), TITLE.size(if ui.is_compact() { 21.0 } else { 26.0 }));
    match countdown {
        Some(seconds) => {
            let text = ui.strings.with("lobby-countdown", &[("seconds", seconds.ceil().max(1.0).into())]);
            ui.painter.label(&text, left.cut_bottom(16.0), BODY.size(16.0).bold().color(AMBER).tabular());
        }
        None if room.members.len() + room.setup.bots < 2 => ui.label("lobby-alone", left.cut_bottom(16.0), SMALL),
        None if room.members.iter().all(|member| member.is_ready != member.is_host) => {
            ui.label("lobby-host-unready", left.cut_bottom(16.0), SMALL)
        }
        None => ui.label("lobby-waiting", left.cut_bottom(16.0), SMALL),
    }
    if me.is_host {
        ui.caption(
            if addresses.is_empty() { "lobby-no-network" } else { "lobby-address" },
            right.cut_top(18.0),
            Align::Right,
        );
        // As many as fit whole: half an address is no use.
        let style = BODY.size(16.0).bold().color(FOAM).align(Align::Right);
        let lists = (1..=addresses.len()).rev().map(|count| addresses[..count].join("   "));
        let shown = { lists }.find(|list| ui.painter.measure(list, style) <= right.size().x);
        match (shown, addresses.first()) {
            (Some(list), _) => _ = ui.painter.label(&list, right, style),
            (None, Some(first)) => _ = ui.painter.label(first, right, style.size(11.0)),
            (None, None) => {}
        }
    }
}

fn set_up(
    ui: &mut Ui,
    area: Rect,
    Gathering { company: Company { room, me, .. }, library, .. }: Gathering,
    lobby: &mut Lobby,
) -> Option<Action> {
    let content = &*library.content;
    let mut setup = room.setup.clone();
    let mut choices = Choices { setup: &mut setup, content, people: room.members.len(), may_change: me.is_host };
    let plan = choices.plan()?;
    let limits = plan.limits();
    let cells = 3 + u8::from(limits.score.is_some()) + u8::from(limits.seconds.is_some());
    let height = f32::from(1 + cells.div_ceil(2)) * (ROW + GAP) + GOAL_HEIGHT - GAP;
    ui.scroll("setup-mode", area, height, |ui, mut area| {
        choices.mode(ui, area.cut_top(ROW));
        ui.painter.paragraph(
            &ui.strings.goal(plan.kind()),
            area.cut_top(GOAL_HEIGHT),
            SMALL.size(13.0).align(Align::Center),
        );
        let mut cells = std::iter::repeat_with(|| area.cut_row(ROW, GAP).columns::<2>(GAP)).flatten();
        let mut cell = || cells.next().unwrap_or_default();
        if choices.level(ui, cell()) {
            *lobby = Lobby::Levels;
        }
        choices.bots(ui, cell());
        choices.limits(ui, &mut cell);
        choices.difficulty(ui, cell());
    });
    (setup != room.setup).then_some(Action::Configure(setup))
}

/// Returns something once the player has chosen a phrase or none.
fn say(ui: &mut Ui) -> Option<Option<Choice>> {
    let screen = ui.screen("say");
    let mut area = dialog(ui, screen, Vec2::new(560.0, 5.0 * ROW + 4.0 * GAP));
    let mut header = area.cut_row(ROW, GAP);
    let phrase = roster::phrases::<3>(ui, area).map(|phrase| Choice::Act(Action::Say(phrase)));
    let back = ui.button("loading-back", header.cut_right(140.0), Emphasis::Plain) || ui.went_back();
    ui.label("lobby-say", header, TITLE);
    (phrase.is_some() || back).then_some(phrase)
}
