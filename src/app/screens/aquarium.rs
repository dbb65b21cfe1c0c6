//! The aquarium's sliders. They keep to one side, so that the fish can be watched as they change.

use glam::Vec2;

use crate::app::widgets::{Emphasis, Scale, Ui, GAP, ROW, SMALL};
use crate::engine::content::Record;
use crate::engine::flock::Rules;
use crate::view::fish::FEWEST_FISH;
use crate::view::paint::palette::{DUSK, FOAM};
use crate::view::paint::{Align, Rect};

const WIDTH: f32 = 340.0;
const SLIDER: f32 = 52.0;
const MOST_FISH: f32 = 200_000.0;

/// A slider's label, the most that it multiplies by, and the name and place of the rule's number.
type Dial = (&'static str, f32, &'static str, fn(&mut Rules) -> &mut f32);

const DIALS: [Dial; 13] = [
    ("rule-separation", 6.0, "separation", |rules| &mut rules.separation),
    ("rule-spacing", 1.5, "spacing", |rules| &mut rules.spacing),
    ("rule-alignment", 4.0, "alignment", |rules| &mut rules.alignment),
    ("rule-alignment-reach", 1.0, "alignment_reach", |rules| &mut rules.alignment_reach),
    ("rule-cohesion", 10.0, "cohesion", |rules| &mut rules.cohesion),
    ("rule-cohesion-reach", 1.0, "cohesion_reach", |rules| &mut rules.cohesion_reach),
    ("rule-neighbours", 2.0, "neighbours", |rules| &mut rules.neighbours),
    ("rule-following", 2.5, "following", |rules| &mut rules.following),
    ("rule-stranger-separation", 6.0, "stranger_separation", |rules| &mut rules.stranger_separation),
    ("rule-stranger-spacing", 2.0, "stranger_spacing", |rules| &mut rules.stranger_spacing),
    ("rule-clearance", 6.0, "clearance", |rules| &mut rules.clearance),
    ("rule-alarm-speed", 4.0, "alarm_speed", |rules| &mut rules.alarm_speed),
    ("rule-alarm-reach", 4.0, "alarm_reach", |rules| &mut rules.alarm_reach),
];

/// What the sliders are set to.
#[derive(Clone, Debug, PartialEq)]
pub struct Knobs {
    /// How many.
    pub fish: u32,
    /// Whether the GPU flocks them.
    pub on_gpu: bool,
    /// Whether one fish's reasons are drawn over it.
    pub explains: bool,
    /// What each species' own numbers are multiplied by.
    factors: [f32; DIALS.len()],
}

impl Knobs {
    /// With the rules as the species have them.
    pub fn new(fish: u32) -> Self {
        Self { fish, on_gpu: false, explains: false, factors: [1.0; DIALS.len()] }
    }

    /// A species' rules as the sliders change them, within what its file could say.
    pub fn apply(&self, rules: &Rules) -> Rules {
        let mut rules = rules.clone();
        for ((.., name, number), factor) in DIALS.into_iter().zip(self.factors) {
            let limits = Rules::LIMITS.iter().filter(|(limited, _)| *limited == name);
            *number(&mut rules) = limits.fold(*number(&mut rules) * factor, |value, (_, range)| {
                value.clamp(*range.start() as f32, *range.end() as f32)
            });
        }
        rules
    }
}

/// What the player wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// To put the sliders away.
    Swim,
    /// The main menu.
    Leave,
}

/// Edits `knobs` in place.
pub fn show(ui: &mut Ui, knobs: &mut Knobs) -> Option<Choice> {
    let mut screen = ui.screen("aquarium").grow(-GAP);
    let panel = screen.cut_right(WIDTH.min(screen.size().x * 0.52));
    let mut area = ui.panel(panel).grow(ui.panel_padding() - 14.0);
    let [swim, reset, leave] = area.cut_row(ROW, GAP).columns(GAP);
    let swims = ui.button("aquarium-swim", swim, Emphasis::Primary);
    if ui.button("layout-reset", reset, Emphasis::Plain) {
        knobs.factors = [1.0; DIALS.len()];
    }
    let leaves = ui.button("results-menu", leave, Emphasis::Plain) || ui.went_back();
    ui.scroll("aquarium-swim", area, (DIALS.len() + 3) as f32 * (SLIDER + GAP) - GAP, |ui, area| {
        sliders(ui, area, knobs)
    });
    swims.then_some(Choice::Swim).or(leaves.then_some(Choice::Leave))
}

/// A line for a player at a keyboard who is swimming.
pub fn show_reminder(ui: &mut Ui) {
    if !ui.touch {
        let (text, style) = (ui.strings.get("aquarium-keys"), SMALL.color(FOAM).align(Align::Center));
        let pill = Rect::around(
            ui.painter.safe().at(0.5, 0.0) + Vec2::Y * 28.0,
            Vec2::new(ui.painter.measure(&text, style) + 32.0, 30.0),
        );
        ui.painter.rounded(pill, 15.0, DUSK.fade(0.5));
        ui.painter.text(&text, pill.center(), style);
    }
}

fn sliders(ui: &mut Ui, mut area: Rect, knobs: &mut Knobs) {
    let mut row = || area.cut_row(SLIDER, GAP);
    let (shown, mut fish) = (ui.strings.count(knobs.fish.into()), knobs.fish as f32);
    ui.slider(
        "settings-fish",
        row(),
        &mut fish,
        &Scale { range: FEWEST_FISH as f32..=MOST_FISH, step: 2_000.0 },
        &shown,
    );
    knobs.fish = fish.round() as u32;
    let shown = ui.strings.get(if knobs.on_gpu { "aquarium-gpu" } else { "aquarium-cpu" });
    ui.picker("aquarium-processor", row(), &mut knobs.on_gpu, &[false, true], &shown);
    if knobs.on_gpu {
        ui.painter.paragraph(&ui.strings.get("aquarium-no-insight"), row().inset(14.0, 0.0), SMALL);
    } else {
        ui.toggle("aquarium-explain", row(), &mut knobs.explains);
    }
    for ((key, most, ..), factor) in DIALS.into_iter().zip(&mut knobs.factors) {
        let shown = ui.strings.with("unit-times", &[("value", ui.strings.decimal(*factor, 2).into())]);
        ui.slider(key, row(), factor, &Scale { range: 0.0..=most, step: if most > 2.5 { 0.25 } else { 0.05 } }, &shown);
    }
}
