//! The aquarium's panel of sliders. It keeps to one side, so that the fish can be watched as the boids' rules change.

use crate::app::screens::fish_slider;
use crate::app::widgets::{Emphasis, SliderScale, Ui, GAP, ROW_HEIGHT, SMALL};
use crate::engine::content::FromRon;
use crate::engine::flock::FlockRules;
use crate::view::fish::MAX_AQUARIUM_FISH;
use crate::view::paint::Rect;

const WIDTH: f32 = 340.0;
const SLIDER_HEIGHT: f32 = 52.0;

/// A slider's message key, its largest factor, and the name and accessor of the flock rule's field that it scales.
type RuleSlider = (&'static str, f32, &'static str, fn(&mut FlockRules) -> &mut f32);

const RULE_SLIDERS: [RuleSlider; 13] = [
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

/// The values of the aquarium's controls.
#[derive(Clone, Debug, PartialEq)]
pub struct AquariumSettings {
    /// The number of fish.
    pub fish: u32,
    /// Whether the flock is simulated on the GPU.
    pub on_gpu: bool,
    /// Whether one fish's steering forces are drawn over it.
    pub shows_forces: bool,
    /// For each of [`RULE_SLIDERS`], the factor on every species' own value.
    factors: [f32; RULE_SLIDERS.len()],
}

impl AquariumSettings {
    /// Settings that leave every species' rules unchanged.
    pub fn new(fish: u32) -> Self {
        Self { fish, on_gpu: false, shows_forces: false, factors: [1.0; RULE_SLIDERS.len()] }
    }

    /// A species' rules scaled by the sliders, and clamped to the limits that apply to its file.
    pub fn apply(&self, rules: &FlockRules) -> FlockRules {
        let mut rules = rules.clone();
        for ((.., name, number), factor) in RULE_SLIDERS.into_iter().zip(self.factors) {
            let limits = FlockRules::LIMITS.iter().filter(|(limited, _)| *limited == name);
            *number(&mut rules) = limits.fold(*number(&mut rules) * factor, |value, (_, range)| {
                value.clamp(*range.start() as f32, *range.end() as f32)
            });
        }
        rules
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlidersChoice {
    /// Hide the panel and swim.
    Swim,
    /// Hide the panel and watch.
    Back,
}

/// Shows the panel, and edits `settings` in place.
pub fn show(ui: &mut Ui, settings: &mut AquariumSettings) -> Option<SlidersChoice> {
    let mut screen = ui.begin_screen("sliders").grow(-GAP);
    let panel = screen.cut_right(WIDTH.min(screen.size().x * 0.52));
    let mut area = ui.panel(panel).grow(ui.panel_padding() - 14.0);
    let [swim, reset, leave] = area.cut_row(ROW_HEIGHT, GAP).columns(GAP);
    let swims = ui.button("aquarium-swim", swim, Emphasis::Primary);
    if ui.button("layout-reset", reset, Emphasis::Plain) {
        settings.factors = [1.0; RULE_SLIDERS.len()];
    }
    let leaves = ui.button("loading-back", leave, Emphasis::Plain) || ui.back_pressed();
    ui.scroll("aquarium-swim", area, (RULE_SLIDERS.len() + 3) as f32 * (SLIDER_HEIGHT + GAP) - GAP, |ui, area| {
        sliders(ui, area, settings)
    });
    swims.then_some(SlidersChoice::Swim).or(leaves.then_some(SlidersChoice::Back))
}

fn sliders(ui: &mut Ui, mut area: Rect, settings: &mut AquariumSettings) {
    let mut row = || area.cut_row(SLIDER_HEIGHT, GAP);
    settings.fish = fish_slider::show(ui, row(), settings.fish, MAX_AQUARIUM_FISH).unwrap_or(settings.fish);
    let shown = ui.strings.get(if settings.on_gpu { "aquarium-gpu" } else { "aquarium-cpu" });
    ui.picker("aquarium-processor", row(), &mut settings.on_gpu, &[false, true], &shown);
    if settings.on_gpu {
        ui.painter.paragraph(&ui.strings.get("aquarium-no-insight"), row().inset(14.0, 0.0), SMALL);
    } else {
        ui.toggle("aquarium-explain", row(), &mut settings.shows_forces);
    }
    for ((key, max_factor, ..), factor) in RULE_SLIDERS.into_iter().zip(&mut settings.factors) {
        let shown = ui.strings.format("unit-times", &[("value", ui.strings.decimal(*factor, 2).into())]);
        ui.slider(
            key,
            row(),
            factor,
            &SliderScale { range: 0.0..=max_factor, step: if max_factor > 2.5 { 0.25 } else { 0.05 } },
            &shown,
        );
    }
}
