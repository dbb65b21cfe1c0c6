//! The kill feed under the top panels: kills, revives, players who join and leave, and chat.

use glam::Vec2;

use super::input::HudInput;
use crate::engine::geometry::smoothstep;
use crate::game::components::{Combatant, Team};
use crate::game::messages::Event;
use crate::view::art::player_colors::Livery;
use crate::view::paint::palette::{AMBER, DUSK, FOAM, LAGOON, MIST};
use crate::view::paint::{Color, Painter, Rect, TextStyle};

const LINE_SECONDS: f32 = 5.0;
const CHAT_SECONDS: f32 = 8.0;
const MAX_LINES: usize = 5;
/// From the top of one line to that of the next, in dp.
const LINE_HEIGHT: f32 = 30.0;
const TEXT: TextStyle = TextStyle::new(14.0).bold();
/// The most width for one span of a line, in dp.
const MAX_SPAN_WIDTH: f32 = 210.0;
const SPAN_GAP: f32 = 8.0;
/// The room for a team's marker before a name, in dp.
const MARKER_WIDTH: f32 = 15.0;

/// One line of the feed.
type FeedLine = Vec<FeedSpan>;

/// Some coloured text, after a team's marker if it names one of a team.
struct FeedSpan {
    text: String,
    color: Color,
    team: Option<Team>,
}

impl FeedSpan {
    fn new(text: String, color: Color) -> Self {
        Self { text, color, team: None }
    }

    fn marker_width(&self) -> f32 {
        MARKER_WIDTH * f32::from(self.team.is_some())
    }
}

#[derive(Default)]
pub struct KillFeed {
    /// Oldest first, each with its age in seconds.
    lines: Vec<(FeedLine, f32)>,
    /// The name of each human player in the last frame, and whether they were away.
    people: Option<Vec<(String, bool)>>,
    /// The age of the newest line of chat in the last frame.
    chat_age_seconds: Option<f32>,
}

impl KillFeed {
    /// Adds the sound of a new line of chat to `sounds`.
    pub fn update(&mut self, input: &HudInput, sounds: &mut Vec<&'static str>) {
        let newest = input.chat.last().map(|line| line.age_seconds);
        let before = std::mem::replace(&mut self.chat_age_seconds, newest);
        sounds.extend(newest.filter(|&age| age < before.unwrap_or(1.0)).map(|_| "chat"));
        self.lines.iter_mut().for_each(|(_, seconds)| *seconds += input.frame.seconds);
        self.lines.retain(|(_, seconds)| *seconds < LINE_SECONDS);
        self.lines.extend(input.frame.events.iter().filter_map(|event| Some((describe(event, input)?, 0.0))));
        self.report_joins_and_leaves(input);
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    /// Paints kills on the right of `area`, and chat on the left, `chat_drop` dp lower.
    pub fn paint(&self, input: &HudInput, area: Rect, chat_drop: f32, painter: &mut Painter) {
        let (max_lines, mut left, mut right) =
            ((((area.size().y + 4.0) / LINE_HEIGHT) as usize).min(MAX_LINES), area, area);
        left.cut_top(chat_drop);
        for (spans, seconds) in self.lines.iter().rev().take(max_lines) {
            let row = right.cut_row(LINE_HEIGHT - 4.0, 4.0).cut_right(line_width(spans, painter));
            paint_line(spans, row, *seconds, LINE_SECONDS, painter);
        }
        for line in input.chat.iter().rev().take(max_lines).filter(|line| line.age_seconds < CHAT_SECONDS) {
            let spans =
                vec![FeedSpan::new(line.name.clone(), LAGOON), FeedSpan::new(input.strings.phrase(line.phrase), FOAM)];
            let row = left.cut_row(LINE_HEIGHT - 4.0, 4.0).cut_left(line_width(&spans, painter));
            paint_line(&spans, row, line.age_seconds, CHAT_SECONDS, painter);
        }
    }

    fn report_joins_and_leaves(&mut self, input: &HudInput) {
        let people = input.scoreboard.lines.iter().filter(|line| !line.state.is_bot && !line.name.is_empty());
        let now = Vec::from_iter(people.map(|line| (line.name.clone(), line.state.is_away)));
        let before = self.people.take().unwrap_or_else(|| now.clone());
        let find = |people: &[(String, bool)], name: &str| {
            people.iter().find(|(known, _)| known == name).map(|&(_, away)| away)
        };
        for (name, _) in now.iter().chain(before.iter().filter(|(name, _)| find(&now, name).is_none())) {
            let key = match (find(&before, name), find(&now, name)) {
                (None, _) => "feed-joined",
                (_, None) => "feed-left",
                (Some(false), Some(true)) => "feed-away",
                (Some(true), Some(false)) => "feed-back",
                _ => continue,
            };
            self.lines
                .push((vec![FeedSpan::new(input.strings.format(key, &[("name", name.as_str().into())]), MIST)], 0.0));
        }
        self.people = Some(now);
    }
}

fn describe(event: &Event, input: &HudInput) -> Option<FeedLine> {
    let strings = input.strings;
    let team_of = |player| input.frame.snapshot.player_state(player).team;
    let named = |player, team| FeedSpan {
        text: input.player_name(player).to_owned(),
        color: Livery::new(player, team).color().mix(FOAM, 0.35),
        team,
    };
    let diver = |player| named(player, team_of(player));
    let combatant = |combatant: Combatant| {
        combatant.player.map_or_else(|| FeedSpan::new(input.blueprint_title(combatant.blueprint), FOAM), diver)
    };
    let (mut spans, scorer, points, key) = match *event {
        // An escort that dies with its boss has no killer, and its line would push the boss's death out of the feed.
        Event::Died { victim, killer, .. } if victim == killer && victim.player.is_none() => return None,
        Event::Died { victim, killer, weapon, points, ambush } => {
            let weapon_name = weapon
                .map_or_else(String::new, |slot| strings.title(&input.frame.content.diver.weapon(slot).name) + " ");
            let key = if ambush { "hud-ambush-points" } else { "hud-points" };
            // A diver's victim was of the other team, even if the death has moved them to the killer's.
            let victim = match killer.player.filter(|_| killer != victim).and_then(team_of).zip(victim.player) {
                Some((team, victim)) => named(victim, Some(team.other())),
                None => combatant(victim),
            };
            (vec![combatant(killer), FeedSpan::new(weapon_name + "›", MIST), victim], killer.player, points, key)
        }
        Event::Revived { player, by, points } => (
            vec![diver(by), FeedSpan::new(strings.get("feed-revived"), MIST), diver(player)],
            Some(by),
            points,
            "hud-points",
        ),
        Event::Salvaged { player, points, gold: true, .. } => (
            vec![diver(player), FeedSpan::new("›".to_owned(), MIST), FeedSpan::new(strings.get("feed-gold"), AMBER)],
            Some(player),
            points,
            "hud-points",
        ),
        _ => return None,
    };
    if scorer == Some(input.local_player.player) && points > 0 {
        spans.push(FeedSpan::new(strings.format(key, &[("points", points.into())]), AMBER));
    }
    Some(spans)
}

fn line_width(spans: &FeedLine, painter: &mut Painter) -> f32 {
    let width =
        |span: &FeedSpan| span.marker_width() + painter.measure(&span.text, TEXT).min(MAX_SPAN_WIDTH) + SPAN_GAP;
    spans.iter().map(width).sum::<f32>() + 20.0 - SPAN_GAP
}

fn paint_line(spans: &FeedLine, row: Rect, age: f32, lifetime: f32, painter: &mut Painter) {
    let arrived = smoothstep(-0.05, 0.15, age);
    painter.opacity = arrived * smoothstep(0.0, 0.6, lifetime - age);
    painter.offset.y = (arrived - 1.0) * 10.0 * painter.accessibility.motion_scale();
    painter.rounded(row, 8.0, DUSK.fade(0.58));
    let mut corner = row.min + Vec2::X * 10.0;
    for span @ FeedSpan { text, color, team } in spans {
        if let Some(team) = *team {
            Livery::Team(team).paint_marker(corner + Vec2::new(5.0, row.size().y / 2.0), 4.5, painter);
        }
        corner.x += span.marker_width();
        corner.x +=
            painter.label(text, Rect::new(corner, row.size().with_x(MAX_SPAN_WIDTH)), TEXT.color(*color)) + SPAN_GAP;
    }
    (painter.opacity, painter.offset) = (1.0, Vec2::ZERO);
}
