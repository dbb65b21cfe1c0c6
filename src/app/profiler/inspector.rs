//! The entity inspector: shows the components and AI state of the entity under the crosshair, and tunes its numbers.
//!
//! It queries the server directly, so it works only in solo play and for a host.

use std::sync::mpsc::{channel, Receiver, TryRecvError};

use glam::Vec2;

use super::debug_draw::DebugDraw;
use super::drawing::{self, NAME_STYLE};
use crate::net::client::Client;
use crate::net::server::ServerTask;
use crate::view::draw::camera::Camera;

use crate::app::widgets::{SliderScale, Ui, BODY, CAPTION, GAP, ROW_HEIGHT};
use crate::engine::ai::NodeStatus;
use crate::game::tools::{InspectedNode, InspectedOption, Inspection, Tunable};
use crate::view::paint::palette::{ALARM, AMBER, DUSK, FOAM, LAGOON, MIST, OCEAN};
use crate::view::paint::{Align, Painter, Rect};

/// The interval between queries to the server.
const POLL_SECONDS: f32 = 0.1;
/// How far from the line of sight an entity may be and still be picked: metres, plus metres for each metre of range.
const AIM_TOLERANCE: (f32, f32) = (0.8, 0.03);
const LINE_HEIGHT: f32 = 15.0;
const SLIDER_HEIGHT: f32 = 54.0;

/// A match whose server runs in this process, so that the inspector can query it.
#[derive(Clone, Copy)]
pub struct InspectedMatch<'a> {
    pub client: &'a Client,
    /// The camera of the last frame, once there has been one.
    pub camera: Option<&'a Camera>,
    /// Queues a task, which the server runs between two ticks.
    pub run_on_server: &'a dyn Fn(ServerTask),
}

#[derive(Default)]
pub struct Inspector {
    follows_aim: bool,
    shows_grid: bool,
    shows_hitboxes: bool,
    /// The id of the last entity that was aimed at.
    subject: Option<u32>,
    inspection: Option<Inspection>,
    pending_reply: Option<Receiver<Option<Inspection>>>,
    seconds_left: f32,
}

/// One line of the inspector's text.
enum InspectorLine<'a> {
    Heading(String),
    Text(String),
    TreeNode(&'a InspectedNode),
    UtilityOption(&'a InspectedOption),
}

impl Inspector {
    /// Polls the server for the subject's state. The subject changes only while the player `can_aim`.
    pub fn update(&mut self, inspected: Option<InspectedMatch>, can_aim: bool, seconds: f32) {
        let Some(InspectedMatch { client, camera, run_on_server }) = inspected else {
            return (self.subject, self.inspection, self.pending_reply) = (None, None, None);
        };
        if can_aim {
            self.subject = camera.and_then(|camera| aimed_at(client, camera)).or(self.subject);
        }
        match self.pending_reply.as_ref().map(Receiver::try_recv) {
            Some(Ok(inspection)) => (self.inspection, self.pending_reply) = (inspection, None),
            Some(Err(TryRecvError::Empty)) => return,
            _ => self.pending_reply = None,
        }
        self.seconds_left -= seconds;
        let is_read = self.follows_aim || !can_aim;
        if let Some(id) = self.subject.filter(|_| is_read && self.seconds_left <= 0.0) {
            let (reply, receiver) = channel();
            run_on_server(Box::new(move |server| _ = reply.send(server.inspect(id))));
            (self.pending_reply, self.seconds_left) = (Some(receiver), POLL_SECONDS);
        }
    }

    /// Draws the debug shapes over the match, and a card that summarises the subject.
    pub fn paint_over_match(&self, InspectedMatch { client, camera, .. }: InspectedMatch, ui: &mut Ui) {
        let Some(camera) = camera else { return };
        let inspection = self.inspection.as_ref().filter(|_| self.follows_aim);
        let mut debug_draw = DebugDraw { client, camera, painter: &mut ui.painter };
        if self.shows_grid {
            debug_draw.nav_grid(inspection.map(|inspection| inspection.id));
        }
        if self.shows_hitboxes {
            debug_draw.hitboxes();
        }
        let Some(inspection) = inspection else { return };
        debug_draw.subject(inspection);

        let (safe, is_compact) = (ui.painter.safe_area(), ui.painter.screen().size().y < 500.0);
        let corner = safe.at(1.0, 0.0) + if is_compact { Vec2::new(-208.0, 62.0) } else { Vec2::new(-224.0, 160.0) };
        let most = ((safe.max.y - corner.y - if is_compact { 130.0 } else { 150.0 }) / LINE_HEIGHT) as usize;
        let mut lines = decision_lines(inspection, ui);
        if lines.len() > most {
            lines.retain(
                |line| !matches!(line, InspectorLine::TreeNode(node) if node.status != Some(NodeStatus::Running)),
            );
            lines.truncate(most);
        }
        let card = Rect::new(corner, Vec2::new(200.0, lines.len() as f32 * LINE_HEIGHT + 14.0));
        ui.painter.rounded(card, 10.0, DUSK.fade(0.72));
        paint_lines(&lines, card.grow(-7.0), &mut ui.painter);
    }

    /// Shows the panel's inspector page: the subject's full state, the toggles, and a slider for each tunable number.
    pub fn show_page(&mut self, inspected: Option<InspectedMatch>, mut area: Rect, ui: &mut Ui) {
        let note = BODY.size(15.0).color(MIST).align(Align::Center);
        let Some(InspectedMatch { run_on_server, .. }) = inspected else {
            return ui.painter.paragraph(&ui.strings.get("inspector-needs-server"), area.inset(40.0, 0.0), note);
        };
        let controls = area.cut_right((area.size().x * 0.56).min(340.0));
        area.cut_right(GAP + 4.0);
        match &self.inspection {
            Some(inspection) => {
                let mut lines = decision_lines(inspection, ui);
                lines.extend(component_lines(inspection, area.size().x - GAP, ui));
                let height = lines.len() as f32 * LINE_HEIGHT;
                ui.scroll_text("inspector-dossier", area, height, |ui, area| {
                    paint_lines(&lines, area.inset(4.0, 0.0), &mut ui.painter)
                });
            }
            None => ui.painter.paragraph(&ui.strings.get("inspector-aim"), area, note),
        }

        let sliders = self.inspection.as_ref().map_or(0, |inspection| inspection.tunables.len());
        let height = 3.0 * (ROW_HEIGHT + GAP) + sliders as f32 * (SLIDER_HEIGHT + GAP) - GAP;
        ui.scroll("inspector-controls", controls, height, |ui, mut area| {
            ui.toggle("inspector-follow", area.cut_row(ROW_HEIGHT, GAP), &mut self.follows_aim);
            ui.toggle("inspector-grid", area.cut_row(ROW_HEIGHT, GAP), &mut self.shows_grid);
            ui.toggle("inspector-hulls", area.cut_row(ROW_HEIGHT, GAP), &mut self.shows_hitboxes);
            let Some(Inspection { id, tunables, .. }) = &mut self.inspection else { return };
            for tunable in tunables {
                let (id, name, before) = (*id, tunable.name, tunable.value);
                let (scale, shown) = (slider_scale(tunable), format!("{}", (before * 100.0).round() / 100.0));
                ui.slider(name, area.cut_row(SLIDER_HEIGHT, GAP), &mut tunable.value, &scale, &shown);
                let value = tunable.value;
                if value != before {
                    run_on_server(Box::new(move |server| _ = server.game_mut().tune(id, name, value)));
                    // A reply that is already on its way would move the slider back.
                    self.pending_reply = None;
                }
            }
        });
    }
}

/// The id of the entity nearest to the line of sight, whether or not it is hidden.
fn aimed_at(client: &Client, camera: &Camera) -> Option<u32> {
    let others = client.interpolated().entities.iter().filter(|entity| Some(entity.id) != client.body_id());
    let misses = others.map(|entity| {
        let offset = entity.chest(&client.content) - camera.eye;
        let range = offset.dot(camera.forward()).max(0.0);
        (entity.id, offset.distance(camera.forward() * range) / (AIM_TOLERANCE.0 + AIM_TOLERANCE.1 * range))
    });
    misses.filter(|&(_, miss)| miss < 1.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

/// A slider's range: up to four times the default value, in a few dozen steps.
fn slider_scale(Tunable { default, limits, .. }: &Tunable) -> SliderScale {
    let most = (default * 4.0).max(1.0).clamp(*limits.start(), *limits.end());
    SliderScale { range: *limits.start()..=most, step: 10_f32.powf((most / 20.0).log10().floor()) }
}

/// The subject's name, tags, utility scores and behaviour tree.
fn decision_lines<'a>(inspection: &'a Inspection, ui: &Ui) -> Vec<InspectorLine<'a>> {
    let mut lines =
        vec![InspectorLine::Heading(format!("{} #{}", ui.strings.title(&inspection.blueprint), inspection.id))];
    let tags = if inspection.tags.is_empty() { "–".to_owned() } else { inspection.tags.join(", ") };
    lines.push(InspectorLine::Text(ui.strings.format("inspector-tags", &[("tags", tags.into())])));
    lines.extend(inspection.options.iter().map(InspectorLine::UtilityOption));
    lines.extend(inspection.tree.iter().map(InspectorLine::TreeNode));
    lines
}

/// The subject's blackboard and components, wrapped to `width`.
fn component_lines(inspection: &Inspection, width: f32, ui: &mut Ui) -> Vec<InspectorLine<'static>> {
    let keys = Vec::from_iter(inspection.blackboard.iter().map(|(key, value)| format!("{key}: {value}"))).join("\n");
    let blackboard = (!keys.is_empty()).then(|| (ui.strings.get("inspector-blackboard"), &keys));
    let mut lines = Vec::new();
    for (name, text) in
        blackboard.into_iter().chain(inspection.components.iter().map(|(name, text)| (name.to_string(), text)))
    {
        lines.push(InspectorLine::Heading(name));
        lines.extend(ui.painter.wrap(text, width, NAME_STYLE).into_iter().map(InspectorLine::Text));
    }
    lines
}

fn paint_lines(lines: &[InspectorLine], mut area: Rect, painter: &mut Painter) {
    for line in lines {
        let mut row = area.cut_top(LINE_HEIGHT);
        match line {
            InspectorLine::Heading(text) => _ = painter.label(text, row, CAPTION.size(12.0).tracking(0.0).color(AMBER)),
            InspectorLine::Text(text) => _ = painter.label(text, row, NAME_STYLE),
            InspectorLine::UtilityOption(InspectedOption { name, score, is_chosen }) => {
                drawing::fraction_bar(score / 2.0, row.inset(0.0, 1.0), OCEAN, painter);
                let mark = if *is_chosen { "▶ " } else { "" };
                drawing::name_and_value(&format!("{mark}{name}"), &format!("{score:.2}"), row, painter);
            }
            InspectorLine::TreeNode(InspectedNode { depth, name, status }) => {
                row.cut_left(*depth as f32 * 8.0);
                let (mark, color) = match status {
                    Some(NodeStatus::Running) => ("▶", FOAM),
                    Some(NodeStatus::Success) => ("✓", LAGOON),
                    Some(NodeStatus::Failure) => ("×", ALARM.fade(0.8)),
                    None => ("·", MIST.fade(0.6)),
                };
                painter.label(mark, row.cut_left(13.0), NAME_STYLE.size(10.0).color(color));
                let name = painter.ellipsise(name, row.size().x, NAME_STYLE);
                painter.text(&name, row.at(0.0, 0.5), NAME_STYLE.color(color));
            }
        }
    }
}
