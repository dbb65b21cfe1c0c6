//! Shows what the entity under the crosshair is and thinks. It asks the server, so it works where that is.

use std::sync::mpsc::{channel, Receiver, TryRecvError};

use glam::Vec2;

use super::graph::{self, NAME};
use super::markers::Markers;
use crate::app::dive::Dive;
use crate::app::flow::Flow;
use crate::app::widgets::{Scale, Ui, BODY, CAPTION, GAP, ROW};
use crate::engine::ai::Status;
use crate::game::inspect::{Appeal, Branch, Dossier};
use crate::game::tuning::Tuning;
use crate::view::paint::palette::{ALARM, AMBER, DUSK, FOAM, LAGOON, MIST, OCEAN};
use crate::view::paint::{Align, Painter, Rect};

/// The server is asked this often, in seconds.
const PERIOD: f32 = 0.1;
/// A body is aimed at within this many metres of the line of sight, and further by this much for each metre of range.
const AIM_ROOM: (f32, f32) = (0.8, 0.03);
const LINE: f32 = 15.0;
const SLIDER: f32 = 54.0;

#[derive(Default)]
pub struct Inspector {
    follows_aim: bool,
    shows_grid: bool,
    shows_hulls: bool,
    /// The id of the last body that was aimed at.
    subject: Option<u32>,
    dossier: Option<Dossier>,
    answer: Option<Receiver<Option<Dossier>>>,
    seconds_left: f32,
}

/// One line of a dossier.
enum Line<'a> {
    Heading(String),
    Text(String),
    Branch(&'a Branch),
    Appeal(&'a Appeal),
}

impl Inspector {
    /// Keeps the dossier fresh. The subject changes only while the player `can_aim`.
    pub fn follow(&mut self, flow: &Flow, can_aim: bool, seconds: f32) {
        let Some(dive) = flow.dive().filter(|_| flow.has_server()) else {
            return (self.subject, self.dossier, self.answer) = (None, None, None);
        };
        if can_aim {
            self.subject = aimed_at(dive).or(self.subject);
        }
        match self.answer.as_ref().map(Receiver::try_recv) {
            Some(Ok(dossier)) => (self.dossier, self.answer) = (dossier, None),
            Some(Err(TryRecvError::Empty)) => return,
            _ => self.answer = None,
        }
        self.seconds_left -= seconds;
        let is_read = self.follows_aim || !can_aim;
        if let Some(id) = self.subject.filter(|_| is_read && self.seconds_left <= 0.0) {
            let (reply, answer) = channel();
            flow.visit_server(Box::new(move |server| _ = reply.send(server.inspect(id))));
            (self.answer, self.seconds_left) = (Some(answer), PERIOD);
        }
    }

    /// Marks the world, and sums the subject up on a card.
    pub fn paint_over_match(&self, flow: &Flow, ui: &mut Ui) {
        let Some(dive) = flow.dive().filter(|_| flow.has_server() && flow.is_playing()) else { return };
        let (Some(camera), dossier) = (dive.camera(), self.dossier.as_ref().filter(|_| self.follows_aim)) else {
            return;
        };
        let mut markers = Markers { client: dive.client(), camera, painter: &mut ui.painter };
        if self.shows_grid {
            markers.nav_grid(dossier.map(|dossier| dossier.id));
        }
        if self.shows_hulls {
            markers.hit_shapes();
        }
        let Some(dossier) = dossier else { return };
        markers.subject(dossier);

        let (safe, is_compact) = (ui.painter.safe(), ui.painter.screen().size().y < 500.0);
        let corner = safe.at(1.0, 0.0) + if is_compact { Vec2::new(-208.0, 62.0) } else { Vec2::new(-224.0, 160.0) };
        let most = ((safe.max.y - corner.y - if is_compact { 130.0 } else { 150.0 }) / LINE) as usize;
        let mut lines = thoughts(dossier, ui);
        if lines.len() > most {
            lines.retain(|line| !matches!(line, Line::Branch(branch) if branch.status != Some(Status::Running)));
            lines.truncate(most);
        }
        let card = Rect::new(corner, Vec2::new(200.0, lines.len() as f32 * LINE + 14.0));
        ui.painter.rounded(card, 10.0, DUSK.fade(0.72));
        paint_lines(&lines, card.grow(-7.0), &mut ui.painter);
    }

    /// The whole dossier, the switches, and a slider for each number that can be tuned.
    pub fn show_page(&mut self, flow: &Flow, mut area: Rect, ui: &mut Ui) {
        let note = BODY.size(15.0).color(MIST).align(Align::Center);
        if flow.dive().is_none() || !flow.has_server() {
            return ui.painter.paragraph(&ui.strings.get("inspector-needs-server"), area.inset(40.0, 0.0), note);
        }
        let controls = area.cut_right((area.size().x * 0.56).min(340.0));
        area.cut_right(GAP + 4.0);
        match &self.dossier {
            Some(dossier) => {
                let mut lines = thoughts(dossier, ui);
                lines.extend(facts(dossier, area.size().x - GAP, ui));
                let height = lines.len() as f32 * LINE;
                ui.reading("inspector-dossier", area, height, |ui, area| {
                    paint_lines(&lines, area.inset(4.0, 0.0), &mut ui.painter)
                });
            }
            None => ui.painter.paragraph(&ui.strings.get("inspector-aim"), area, note),
        }

        let sliders = self.dossier.as_ref().map_or(0, |dossier| dossier.tunings.len());
        let height = 3.0 * (ROW + GAP) + sliders as f32 * (SLIDER + GAP) - GAP;
        ui.scroll("inspector-controls", controls, height, |ui, mut area| {
            ui.toggle("inspector-follow", area.cut_row(ROW, GAP), &mut self.follows_aim);
            ui.toggle("inspector-grid", area.cut_row(ROW, GAP), &mut self.shows_grid);
            ui.toggle("inspector-hulls", area.cut_row(ROW, GAP), &mut self.shows_hulls);
            let Some(Dossier { id, tunings, .. }) = &mut self.dossier else { return };
            for tuning in tunings {
                let (id, name, before) = (*id, tuning.name, tuning.value);
                let (scale, shown) = (scale(tuning), format!("{}", (before * 100.0).round() / 100.0));
                ui.slider(name, area.cut_row(SLIDER, GAP), &mut tuning.value, &scale, &shown);
                let value = tuning.value;
                if value != before {
                    flow.visit_server(Box::new(move |server| _ = server.game_mut().tune(id, name, value)));
                    // An answer that is on its way would put the slider back.
                    self.answer = None;
                }
            }
        });
    }
}

/// The body nearest to the line of sight, seen or not.
fn aimed_at(dive: &Dive) -> Option<u32> {
    let (client, camera) = (dive.client(), dive.camera()?);
    let others = client.shown().figures.iter().filter(|figure| Some(figure.id) != client.body());
    let misses = others.map(|figure| {
        let offset = figure.chest(&client.content) - camera.eye;
        let range = offset.dot(camera.forward()).max(0.0);
        (figure.id, offset.distance(camera.forward() * range) / (AIM_ROOM.0 + AIM_ROOM.1 * range))
    });
    misses.filter(|&(_, miss)| miss < 1.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

/// Up to four times the usual value, in a few dozen steps.
fn scale(Tuning { usual, limits, .. }: &Tuning) -> Scale {
    let most = (usual * 4.0).max(1.0).clamp(*limits.start(), *limits.end());
    Scale { range: *limits.start()..=most, step: 10_f32.powf((most / 20.0).log10().floor()) }
}

/// Its name, its tags, and what it is deciding.
fn thoughts<'a>(dossier: &'a Dossier, ui: &Ui) -> Vec<Line<'a>> {
    let mut lines = vec![Line::Heading(format!("{} #{}", ui.strings.title(&dossier.kind), dossier.id))];
    let tags = if dossier.tags.is_empty() { "–".to_owned() } else { dossier.tags.join(", ") };
    lines.push(Line::Text(ui.strings.with("inspector-tags", &[("tags", tags.into())])));
    lines.extend(dossier.options.iter().map(Line::Appeal));
    lines.extend(dossier.tree.iter().map(Line::Branch));
    lines
}

/// Its blackboard and components, in lines of this width.
fn facts(dossier: &Dossier, width: f32, ui: &mut Ui) -> Vec<Line<'static>> {
    let keys = Vec::from_iter(dossier.blackboard.iter().map(|(key, value)| format!("{key}: {value}"))).join("\n");
    let board = (!keys.is_empty()).then(|| (ui.strings.get("inspector-blackboard"), &keys));
    let mut lines = Vec::new();
    for (name, text) in board.into_iter().chain(dossier.components.iter().map(|(name, text)| (name.to_string(), text)))
    {
        lines.push(Line::Heading(name));
        lines.extend(ui.painter.wrap(text, width, NAME).into_iter().map(Line::Text));
    }
    lines
}

fn paint_lines(lines: &[Line], mut area: Rect, painter: &mut Painter) {
    for line in lines {
        let mut row = area.cut_top(LINE);
        match line {
            Line::Heading(text) => _ = painter.label(text, row, CAPTION.size(12.0).tracking(0.0).color(AMBER)),
            Line::Text(text) => _ = painter.label(text, row, NAME),
            Line::Appeal(Appeal { name, score, is_chosen }) => {
                graph::share_bar(score / 2.0, row.inset(0.0, 1.0), OCEAN, painter);
                let mark = if *is_chosen { "▶ " } else { "" };
                graph::fact(&format!("{mark}{name}"), &format!("{score:.2}"), row, painter);
            }
            Line::Branch(Branch { depth, name, status }) => {
                row.cut_left(*depth as f32 * 8.0);
                let (mark, color) = match status {
                    Some(Status::Running) => ("▶", FOAM),
                    Some(Status::Success) => ("✓", LAGOON),
                    Some(Status::Failure) => ("×", ALARM.fade(0.8)),
                    None => ("·", MIST.fade(0.6)),
                };
                painter.label(mark, row.cut_left(13.0), NAME.size(10.0).color(color));
                let name = painter.shorten(name, row.size().x, NAME);
                painter.text(&name, row.at(0.0, 0.5), NAME.color(color));
            }
        }
    }
}
