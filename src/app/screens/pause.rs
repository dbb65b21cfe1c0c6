//! The pause menu over a match: the controls, the scores, and in a room its members and chat.

use glam::Vec2;

use super::dialogs::{confirm, dialog};
use super::room::invitation::Invitation;
use super::room::member_dialog::MemberDialog;
use super::room::{chat, members, RoomAction, RoomView};
use super::{logo, mutators, upgrades};
use crate::app::input::{InputAction, InputDevice, PadButton};
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW_HEIGHT, TITLE};
use crate::view::art::mutator_look::MutatorBadge;
use crate::view::art::upgrade_badge::UpgradeBadge;
use crate::view::hud::score_table::ScoreTable;
use crate::view::paint::palette::MIST;
use crate::view::paint::{Rect, TextStyle};

/// The actions that are listed with their own keys, after moving and looking.
const LISTED_ACTIONS: [InputAction; 10] = [
    InputAction::Fire,
    InputAction::Zoom,
    InputAction::Boost,
    InputAction::Creep,
    InputAction::Jump,
    InputAction::Reload,
    InputAction::Lure,
    InputAction::Strike,
    InputAction::Mark,
    InputAction::Scores,
];
const TOUCH_CONTROLS: [(&str, &str); 8] = [
    ("action-move", "thumbs-move"),
    ("action-creep", "thumbs-creep"),
    ("action-look", "thumbs-look"),
    ("action-zoom", "thumbs-zoom"),
    ("action-reload", "thumbs-reload"),
    ("action-weapons", "thumbs-weapons"),
    ("thumbs-mark-action", "thumbs-mark"),
    ("lobby-say", "thumbs-chat"),
];
const CONTROL_HEIGHT: f32 = 31.0;

/// What the player chose in the pause menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PauseChoice {
    Resume,
    Settings,
    /// Send a request to the room.
    Room(RoomAction),
    /// Leave the match. The player has already confirmed this.
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
enum PausePage {
    Controls,
    Scores,
    Mutators,
    Members,
    Chat,
}

#[derive(Clone, Copy)]
enum PauseConfirmation {
    Leave,
    EndMatch,
}

/// The pause menu. Make a new one each time that it opens.
#[derive(Default)]
pub struct PauseMenu {
    /// The open page. `None` stands for the first, until the player chooses one.
    page: Option<PausePage>,
    confirmation: Option<PauseConfirmation>,
    member_dialog: Option<MemberDialog>,
    /// While it is open, for someone who arrives in the middle of a match.
    invitation: Option<Invitation>,
    upgrades: Vec<UpgradeBadge>,
    mutators: Vec<MutatorBadge>,
    saved_wave: Option<u16>,
}

impl PauseMenu {
    /// A menu for a diver who holds `upgrades`, in a match with `mutators` that could be continued from `saved_wave`.
    pub fn new(upgrades: Vec<UpgradeBadge>, mutators: Vec<MutatorBadge>, saved_wave: Option<u16>) -> Self {
        Self { upgrades, mutators, saved_wave, ..Self::default() }
    }

    /// Shows the menu, or a confirmation that it led to. A solo match has no `room_view`.
    pub fn show(&mut self, ui: &mut Ui, table: ScoreTable, room_view: Option<RoomView>) -> Option<PauseChoice> {
        if let Some((dialog, room_view)) = self.member_dialog.as_mut().zip(room_view) {
            let action = dialog.show(ui, room_view)?;
            self.member_dialog = None;
            return action.map(PauseChoice::Room);
        }
        if let Some((invitation, room_view)) = self.invitation.as_mut().zip(room_view) {
            let action = invitation.show(ui, room_view)?;
            self.invitation.take_if(|_| action.is_none());
            return action.map(PauseChoice::Room);
        }
        let (answer, choice) = match (self.confirmation, room_view) {
            (Some(PauseConfirmation::EndMatch), _) => {
                (confirm_leave(ui, "end-title", "end-warning", "pause-end")?, PauseChoice::Room(RoomAction::Stop))
            }
            (Some(_), None) if self.saved_wave.is_some() => {
                let text = ui.strings.format("leave-saved", &[("wave", self.saved_wave.unwrap_or_default().into())]);
                let screen = ui.begin_screen("leave");
                (confirm(ui, screen, "leave-title", &text, ["leave-stay", "leave-confirm"])?, PauseChoice::Leave)
            }
            (Some(_), _) => {
                let warning = room_view.map_or("leave-warning", |room_view| {
                    if room_view.me.is_host {
                        room_view.host_leaving_keys()[1]
                    } else {
                        "leave-guest"
                    }
                });
                (confirm_leave(ui, "leave-title", warning, "leave-confirm")?, PauseChoice::Leave)
            }
            (None, _) => return self.menu(ui, table, room_view),
        };
        self.confirmation = None;
        answer.then_some(choice)
    }

    fn menu(&mut self, ui: &mut Ui, table: ScoreTable, room_view: Option<RoomView>) -> Option<PauseChoice> {
        let screen = ui.begin_screen("pause");
        let mut area = dialog(ui, screen, Vec2::new(720.0, ROW_HEIGHT + GAP + 14.0 * CONTROL_HEIGHT));
        let mut left = area.cut_left(area.size().x * 0.33);
        let gutter = area.cut_left(area.size().x * 0.1);
        ui.painter.line(gutter.at(0.5, 0.0), gutter.at(0.5, 1.0), 1.0, MIST.fade(0.2));

        ui.label(if room_view.is_some() { "pause-live" } else { "pause-title" }, left.cut_row(ROW_HEIGHT, GAP), TITLE);
        let choice = ui.buttons([
            ("pause-resume", left.cut_row(60.0, GAP), Emphasis::Primary, PauseChoice::Resume),
            ("pause-settings", left.cut_top(ROW_HEIGHT), Emphasis::Plain, PauseChoice::Settings),
        ]);
        let leave = left.cut_bottom(ROW_HEIGHT + GAP).cut_bottom(ROW_HEIGHT);
        if room_view.is_some_and(|room_view| room_view.me.is_host)
            && ui.button("pause-end", left.cut_bottom(ROW_HEIGHT), Emphasis::Plain)
        {
            self.confirmation = Some(PauseConfirmation::EndMatch);
        }
        if ui.button("pause-leave", leave, Emphasis::Plain) {
            self.confirmation = Some(PauseConfirmation::Leave);
        }
        if left.size().y > 70.0 {
            let seconds = ui.screen_seconds();
            logo::emblem(&mut ui.painter, left.center(), (left.size().y * 0.36).min(56.0), seconds);
        }
        let action = self.pages(ui, area, table, room_view);
        choice.or(action.map(PauseChoice::Room)).or(ui.back_pressed().then_some(PauseChoice::Resume))
    }

    fn pages(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        table: ScoreTable,
        room_view: Option<RoomView>,
    ) -> Option<RoomAction> {
        let has_rivals = table.scoreboard.lines.len() > 1;
        let lists_mutators = has_rivals && room_view.is_some();
        let pages = [
            ("pause-scores", PausePage::Scores, has_rivals),
            ("upgrades-held", PausePage::Scores, !has_rivals && !self.upgrades.is_empty()),
            // A room has no width for another tab, and lists its mutators under the scores.
            ("mutators-title", PausePage::Mutators, !self.mutators.is_empty() && !lists_mutators),
            ("pause-controls", PausePage::Controls, true),
            ("lobby-divers", PausePage::Members, room_view.is_some()),
            ("lobby-say", PausePage::Chat, room_view.is_some()),
        ];
        let pages = Vec::from_iter(pages.into_iter().filter(|&(.., applies)| applies));
        let (open, mut tabs) = (self.page.unwrap_or(pages[0].1), area.cut_row(ROW_HEIGHT, GAP));
        // Each tab's width follows the length of its label, which differs from language to language.
        let preferred_widths =
            pages.iter().map(|(key, ..)| ui.painter.measure(&ui.strings.get(key), BODY.bold()).max(60.0) + 40.0);
        let preferred_widths = Vec::from_iter(preferred_widths);
        let share = ((tabs.size().x + GAP) / preferred_widths.iter().sum::<f32>()).min(1.0);
        for ((key, page, _), width) in pages.into_iter().zip(preferred_widths.iter().map(|preferred| preferred * share))
        {
            if ui.tab(key, tabs.cut_left(width).cut_left(width - GAP), page == open) {
                self.page = Some(page);
            }
        }
        ui.slide("pause-title", open as usize, |ui| self.page(ui, open, area, table, room_view))
    }

    fn page(
        &mut self,
        ui: &mut Ui,
        open: PausePage,
        mut area: Rect,
        table: ScoreTable,
        room_view: Option<RoomView>,
    ) -> Option<RoomAction> {
        let has_rivals = table.scoreboard.lines.len() > 1;
        match open {
            PausePage::Controls => {
                let listed = match ui.device() {
                    InputDevice::Touch => touch_controls(ui),
                    InputDevice::KeyboardAndMouse => keyboard_controls(ui),
                    InputDevice::Gamepad => gamepad_controls(ui),
                };
                ui.scroll("pause-controls", area, listed.len() as f32 * CONTROL_HEIGHT, |ui, area| {
                    paint_controls(ui, area, &listed)
                });
            }
            PausePage::Scores => {
                let listed = if has_rivals && room_view.is_some() { &self.mutators[..] } else { &[] };
                let height = if has_rivals { table.height() + GAP } else { 0.0 } + mutators::list_height(listed);
                ui.start_scrolled("pause-scores", area, table.own_row_bottom());
                ui.scroll("pause-scores", area, height + upgrades::list_height(&self.upgrades) - GAP, |ui, mut area| {
                    if has_rivals {
                        table.paint(area.cut_row(table.height(), GAP), &ui.strings, &mut ui.painter);
                    }
                    mutators::list(ui, &mut area, listed);
                    upgrades::list(ui, area, &self.upgrades);
                })
            }
            PausePage::Mutators => {
                let height = mutators::list_height(&self.mutators) - GAP;
                ui.scroll("mutators-title", area, height, |ui, mut area| mutators::list(ui, &mut area, &self.mutators));
            }
            PausePage::Members => {
                let invite = area.cut_bottom(ROW_HEIGHT + GAP).cut_bottom(ROW_HEIGHT);
                self.member_dialog = members::show(ui, area, room_view?).map(MemberDialog::new);
                self.invitation = ui.button("invite-title", invite, Emphasis::Plain).then(Invitation::default);
            }
            PausePage::Chat => return chat::phrases::<2>(ui, area).map(RoomAction::Say),
        }
        None
    }
}

fn confirm_leave(ui: &mut Ui, title: &str, warning: &str, yes: &'static str) -> Option<bool> {
    let (screen, text) = (ui.begin_screen("leave"), ui.strings.get(warning));
    confirm(ui, screen, title, &text, ["leave-stay", yes])
}

/// For each action: its name, and the names of the keys or gestures that do it.
type ControlList = Vec<(String, Vec<String>)>;

fn touch_controls(ui: &Ui) -> ControlList {
    TOUCH_CONTROLS.iter().map(|(action, input)| (ui.strings.get(action), vec![ui.strings.get(input)])).collect()
}

fn keyboard_controls(ui: &Ui) -> ControlList {
    let (keys, layout, strings) = (ui.keys(), ui.layout(), &ui.strings);
    let firsts =
        |actions: &[InputAction]| Vec::from_iter(actions.iter().map(|&action| keys.title(action, layout, strings)));
    let mut listing = vec![
        (
            strings.get("action-move"),
            firsts(&[InputAction::Forward, InputAction::Left, InputAction::Back, InputAction::Right]),
        ),
        (strings.get("action-look"), vec![strings.get("keys-look")]),
    ];
    listing.extend(LISTED_ACTIONS.map(|action| {
        let others = keys.of(action).skip(1).map(|button| button.title(layout, strings));
        (action.title(strings), firsts(&[action]).into_iter().chain(others).collect())
    }));
    let weapons = [firsts(&[0, 1, 2].map(InputAction::Weapon)), vec![strings.get("keys-wheel")]].concat();
    listing.extend([(strings.get("action-weapons"), weapons), (strings.get("action-pause"), vec!["Esc".to_owned()])]);
    listing
}

fn gamepad_controls(ui: &Ui) -> ControlList {
    let (strings, style) = (&ui.strings, ui.pad_style());
    let button = |action| ui.pad_buttons().title(action, style, strings);
    let mut listing = vec![
        (strings.get("action-move"), vec![strings.get("pad-left-stick")]),
        (strings.get("action-look"), vec![strings.get("pad-right-stick")]),
    ];
    listing.extend(LISTED_ACTIONS.map(|action| {
        let half_stick = (action == InputAction::Creep).then(|| strings.get("pad-half-stick"));
        (action.title(strings), half_stick.into_iter().chain([button(action)]).collect())
    }));
    let weapons = [InputAction::NextWeapon].into_iter().chain((0..3).map(InputAction::Weapon)).map(button).collect();
    let pause = vec![PadButton::Start.label(style).to_owned()];
    listing.extend([(strings.get("action-weapons"), weapons), (strings.get("action-pause"), pause)]);
    listing
}

fn paint_controls(ui: &mut Ui, mut area: Rect, listed: &ControlList) {
    for (index, (action, inputs)) in listed.iter().enumerate() {
        let stripe = area.cut_top(CONTROL_HEIGHT);
        ui.painter.rounded(stripe, 8.0, MIST.fade(0.07 * f32::from(index % 2 == 0)));
        let mut row = stripe.inset(8.0, 3.0);
        inputs.iter().rev().for_each(|input| ui.key_cap(input, &mut row));
        ui.painter.label(action, row, TextStyle::new(16.0));
    }
}
