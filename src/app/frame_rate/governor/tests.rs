//! The governor on simulated devices, with vsync, noise, and scenes that grow heavier and lighter.

use super::*;
use crate::engine::random::Random;

const TARGET: f32 = 1.0 / 60.0;

const PHONE: GovernorLimits = GovernorLimits {
    quality: Quality::Medium,
    fish: 10_000,
    auto_quality: true,
    auto_fish: true,
    may_cut_all: true,
    is_phone: true,
};
const DESKTOP: GovernorLimits = GovernorLimits { quality: Quality::High, may_cut_all: false, is_phone: false, ..PHONE };
const CHOSEN: GovernorLimits = GovernorLimits { auto_quality: false, auto_fish: false, may_cut_all: true, ..DESKTOP };

/// Costs are in milliseconds a frame, at High quality with nothing cut.
#[derive(Clone, Copy, Debug)]
struct Device {
    pixels: f32,
    /// Vertices and sprites, which only a lower quality saves.
    geometry: f32,
    multisampling: f32,
    /// For 10,000 fish.
    fish_on_gpu: f32,
    fish_on_processor: f32,
    logic: f32,
    /// Time that the frame's thread loses where it is not measured, as to the server's thread.
    hidden: f32,
    /// What the GPU's timer reports, as a share of the truth.
    timer: Option<f32>,
    /// Whether each frame waits for a refresh. Otherwise frames queue, and a late one is made up for.
    is_double_buffered: bool,
    hertz: f32,
    /// The share by which every cost rises and falls as the player moves.
    swing: f32,
    thermal_status: u8,
}

const FAST: Device = Device {
    pixels: 2.0,
    geometry: 1.0,
    multisampling: 0.5,
    fish_on_gpu: 0.2,
    fish_on_processor: 0.8,
    logic: 2.0,
    hidden: 0.0,
    timer: Some(1.0),
    is_double_buffered: true,
    hertz: 60.0,
    swing: 0.1,
    thermal_status: 0,
};

/// `device` with and without a timer, and with either kind of vsync.
fn variants(device: Device) -> impl Iterator<Item = Device> {
    let kinds = [(Some(1.0), true), (Some(1.0), false), (None, true), (None, false)];
    kinds.into_iter().map(move |(timer, is_double_buffered)| Device { timer, is_double_buffered, ..device })
}

struct Simulation {
    governor: Governor,
    device: Device,
    random: Random,
    clock: f32,
    /// How far the queue of frames is ahead of the display, in seconds.
    slack: f32,
    /// Whether play stops for two seconds in each minute, as it does for the upgrade cards.
    has_breaks: bool,
}

#[derive(Debug, Default)]
struct Outcome {
    /// The share of frames that were late.
    late: f32,
    changes: u32,
    /// Means over the frames.
    scale: f32,
    samples: f32,
    quality: f32,
    fish: f32,
}

impl Simulation {
    fn new(limits: GovernorLimits, device: Device) -> Self {
        let (governor, random) = (Governor::new(limits), Random::new(1));
        Self { governor, device, random, clock: 0.0, slack: 0.0, has_breaks: true }
    }

    /// Plays for two minutes, and returns the outcome of the next ten.
    fn settled(limits: GovernorLimits, device: Device) -> Outcome {
        let mut simulation = Self::new(limits, device);
        simulation.run(120.0);
        simulation.run(600.0)
    }

    fn run(&mut self, seconds: f32) -> Outcome {
        let (end, mut frames, mut sum) = (self.clock + seconds, 0.0, Outcome::default());
        while self.clock < end {
            let (picture, fish) = (self.governor.render_quality(), self.governor.fish_count());
            let sample = self.frame(picture, fish);
            sum.quality += self.governor.level.quality as u8 as f32;
            self.governor.observe(sample);
            (self.clock, frames) = (self.clock + sample.interval, frames + 1.0);
            sum.late += f32::from(sample.interval > 1.2 * TARGET);
            sum.changes += u32::from((picture, fish) != (self.governor.render_quality(), self.governor.fish_count()));
            sum.scale += picture.scale - 1.0;
            sum.samples += f32::from(picture.samples);
            sum.fish += fish as f32 / 1e4;
        }
        let [late, scale, samples, quality, fish] =
            [sum.late, sum.scale, sum.samples, sum.quality, sum.fish].map(|sum| sum / frames);
        Outcome { late, scale: 1.0 + scale, samples, quality, fish: fish * 1e4, ..sum }
    }

    fn frame(&mut self, picture: RenderQuality, fish: u32) -> FrameSample {
        let (device, fish) = (self.device, fish as f32 / 1e4);
        let scene = 1.0 + device.swing * (0.6 * (self.clock / 3.1).sin() + 0.4 * (self.clock / 0.7).sin());
        let hitch = if self.random.unit() < 0.002 { 0.03 } else { 0.0 };
        let mut noisy = |milliseconds: f32| milliseconds / 1e3 * scene * self.random.between(0.93, 1.07);
        let (area, detail) = [(0.45, 0.4), (0.7, 0.65), (1.0, 1.0)][self.governor.level.quality as usize];
        let per_pixel = device.pixels + device.multisampling * f32::from(picture.samples) / 4.0;
        let gpu =
            noisy(per_pixel * area * picture.scale.powi(2) + device.geometry * detail + device.fish_on_gpu * fish);
        let (fish, logic, submit) = (noisy(device.fish_on_processor * fish), noisy(device.logic) + hitch, noisy(1.0));

        let work = gpu.max(fish).max(logic + 0.2 * fish + submit + noisy(device.hidden));
        let refreshes = ((work - self.slack) * device.hertz).ceil().max(1.0);
        let interval = refreshes / device.hertz;
        self.slack =
            if device.is_double_buffered { 0.0 } else { (self.slack + interval - work).min(1.0 / device.hertz) };
        // The step runs beside the rest of the frame, which waits for whatever is left of it.
        let fish_on_frame_thread = 0.2 * fish + (fish - interval + submit).max(0.0);
        let (processor, gpu) = (logic + fish_on_frame_thread, device.timer.map(|share| gpu * share));
        FrameSample {
            interval: interval + self.random.between(-0.001, 0.001),
            target: TARGET,
            timings: FrameTimings { processor, submit, fish_on_frame_thread, fish, gpu },
            thermal_status: device.thermal_status,
            is_playing: !self.has_breaks || self.clock % 60.0 < 58.0,
        }
    }
}

/// Checks the settled outcome on every variant of `device`. It must also be smooth, and seldom change.
#[track_caller]
fn assert_settles(limits: GovernorLimits, device: Device, is_right: impl Fn(&Outcome) -> bool) {
    for device in variants(device) {
        let outcome = Simulation::settled(limits, device);
        assert!(outcome.late < 0.02 && outcome.changes < 60 && is_right(&outcome), "{outcome:?} on {device:?}");
    }
}

#[test]
fn a_device_that_is_short_of_pixels_keeps_its_fish() {
    assert_settles(CHOSEN, Device { pixels: 22.0, ..FAST }, |outcome| outcome.fish > 9_900.0 && outcome.scale > 0.65);
}

#[test]
fn a_device_that_is_short_of_vertices_loses_detail_and_keeps_its_resolution_and_fish() {
    assert_settles(CHOSEN, Device { geometry: 19.0, pixels: 1.0, ..FAST }, |outcome| {
        (0.9..1.1).contains(&outcome.quality) && outcome.scale > 0.98 && outcome.fish > 9_900.0
    });
}

#[test]
fn a_device_whose_multisampling_is_slow_loses_that_and_keeps_its_detail_and_fish() {
    assert_settles(CHOSEN, Device { pixels: 6.0, geometry: 5.0, multisampling: 24.0, ..FAST }, |outcome| {
        outcome.samples < 0.5 && outcome.quality > 1.9 && outcome.scale > 0.98 && outcome.fish > 9_900.0
    });
}

#[test]
fn a_slow_processor_loses_fish_and_nothing_else() {
    assert_settles(CHOSEN, Device { fish_on_processor: 30.0, ..FAST }, |outcome| {
        (outcome.scale, outcome.samples, outcome.quality) == (1.0, 4.0, 2.0)
            && (3_000.0..5_500.0).contains(&outcome.fish)
    });
}

#[test]
fn a_gpu_that_is_slow_to_draw_fish_loses_fish() {
    assert_settles(GovernorLimits { fish: 60_000, ..CHOSEN }, Device { fish_on_gpu: 4.0, ..FAST }, |outcome| {
        outcome.scale > 0.9 && outcome.quality > 1.5 && outcome.fish > 18_000.0
    });
}

#[test]
fn nothing_is_given_up_when_the_game_itself_or_the_display_is_the_cost() {
    let on_the_frame_thread = variants(Device { logic: 22.0, ..FAST });
    for device in on_the_frame_thread.chain([Device { hidden: 20.0, ..FAST }, Device { hertz: 30.0, ..FAST }]) {
        assert_eq!(Simulation::new(CHOSEN, device).run(300.0).changes, 0, "{device:?}");
    }
}

#[test]
fn without_a_timer_cuts_that_do_not_help_are_given_back_and_seldom_tried_again() {
    for device in variants(Device { hidden: 20.0, ..FAST }) {
        let outcome = Simulation::settled(GovernorLimits { is_phone: true, ..CHOSEN }, device);
        assert!(outcome.scale > 0.95 && outcome.quality > 1.9 && outcome.fish > 9_500.0, "{outcome:?} on {device:?}");
    }
}

#[test]
fn a_phone_whose_timer_is_wrong_still_gets_a_steady_frame_and_its_picture_back() {
    for timer in [0.1, 5.0] {
        let limits = GovernorLimits { auto_quality: false, auto_fish: false, ..PHONE };
        let mut simulation = Simulation::new(limits, Device { pixels: 35.0, timer: Some(timer), ..FAST });
        simulation.run(10.0);
        assert!(simulation.run(100.0).late < 0.04);
        simulation.device.pixels = 5.0;
        simulation.run(600.0);
        assert_eq!(simulation.governor.level, QualityLevel::initial(&limits));
    }
}

#[test]
fn a_hopeless_device_keeps_the_cuts_that_help() {
    let outcome = Simulation::settled(CHOSEN, Device { pixels: 300.0, fish_on_processor: 200.0, ..FAST });
    assert!(outcome.quality < 0.1 && outcome.scale < 0.7 && outcome.fish < 2_600.0, "{outcome:?}");
}

#[test]
fn a_hopeless_device_whose_load_swings_does_not_keep_cutting_and_giving_back() {
    for device in variants(Device { pixels: 60.0, geometry: 100.0, swing: 0.45, ..FAST }) {
        let outcome = Simulation::settled(DESKTOP, device);
        assert!(outcome.changes < 25, "{outcome:?} on {device:?}");
    }
}

#[test]
fn one_stall_costs_nothing() {
    let mut simulation = Simulation::new(CHOSEN, FAST);
    for _ in 0..20 {
        let sample = simulation.frame(Quality::High.detail(), 10_000);
        simulation.governor.observe(FrameSample { interval: 5.0, ..sample });
        assert_eq!(simulation.run(0.7).changes, 0);
    }
}

#[test]
fn a_warming_phone_sheds_load_before_it_drops_a_frame_and_takes_it_back_when_cool() {
    let limits = GovernorLimits { auto_quality: false, auto_fish: false, ..PHONE };
    let cool = Device { pixels: 16.0, fish_on_processor: 12.0, timer: None, ..FAST };
    let mut simulation = Simulation::new(limits, cool);
    assert_eq!(simulation.run(60.0).changes, 0);
    // The system reports each status a little before it slows the chip down.
    for (thermal_status, slowdown) in [(1, 1.1), (2, 1.4), (3, 1.8)] {
        simulation.device.thermal_status = thermal_status;
        let warned = simulation.run(10.0);
        (simulation.device.pixels, simulation.device.fish_on_processor) = (16.0 * slowdown, 12.0 * slowdown);
        assert!(warned.late < 0.01 && simulation.run(60.0).late < 0.01, "at status {thermal_status}");
    }
    simulation.device = cool;
    simulation.run(300.0);
    let governor = &simulation.governor;
    assert_eq!((governor.render_quality(), governor.fish_count()), (Quality::Medium.detail(), 10_000));
}

#[test]
fn a_strong_desktop_finds_many_fish_in_small_steps_and_starts_with_them_next_time() {
    for device in variants(Device { fish_on_processor: 1.3, ..FAST }) {
        let mut simulation = Simulation::new(DESKTOP, device);
        while simulation.clock < 180.0 {
            let before = simulation.governor.fish_count();
            simulation.run(1.0);
            assert!(simulation.governor.fish_count() as f32 <= before as f32 * 1.11);
        }
        let limits = simulation.governor.remember();
        assert!(limits.quality == Quality::High && (40_000..70_000).contains(&limits.fish), "{limits:?}");
        assert_eq!(Governor::new(limits).fish_count(), limits.fish);
        assert!(Simulation::new(limits, device).run(300.0).changes <= 6);
    }
}

#[test]
fn extra_fish_do_not_cost_a_fast_display_its_rate() {
    let outcome = Simulation::settled(DESKTOP, Device { hertz: 144.0, ..FAST });
    assert!((28_000.0..45_000.0).contains(&outcome.fish), "{outcome:?}");
}

#[test]
fn extra_fish_are_thinned_before_they_drop_frames() {
    let device = Device { fish_on_processor: 1.6, ..FAST };
    let outcome = Simulation::new(GovernorLimits { fish: 85_000, ..DESKTOP }, device).run(300.0);
    assert!(outcome.late < 0.005 && (45_000.0..72_000.0).contains(&outcome.fish), "{outcome:?}");
}

#[test]
fn a_weak_laptop_finds_a_lower_quality_and_keeps_its_resolution() {
    assert_settles(DESKTOP, Device { pixels: 12.0, geometry: 5.0, fish_on_processor: 3.0, ..FAST }, |outcome| {
        (0.9..1.1).contains(&outcome.quality) && outcome.scale == 1.0 && outcome.fish > 9_000.0
    });
}

#[test]
fn a_phone_finds_its_fish_by_trying_and_leaves_time_to_spare() {
    let device = Device { pixels: 9.0, geometry: 5.0, fish_on_gpu: 2.5, fish_on_processor: 1.5, ..FAST };
    assert_settles(PHONE, device, |outcome| {
        outcome.quality == 1.0 && outcome.scale > 0.97 && (13_000.0..28_000.0).contains(&outcome.fish)
    });
}

#[test]
fn a_load_that_swings_widely_does_not_make_the_picture_swing() {
    let on_gpu = Device { pixels: 13.0, geometry: 6.0, fish_on_gpu: 2.0, swing: 0.45, ..FAST };
    for device in [on_gpu, Device { fish_on_processor: 14.0, swing: 0.45, ..FAST }] {
        for limits in [PHONE, DESKTOP] {
            assert_settles(limits, device, |outcome| outcome.scale > 0.65 && outcome.fish > 5_000.0);
        }
    }
}

#[test]
fn a_higher_quality_waits_for_a_break_in_play() {
    let mut simulation = Simulation::new(GovernorLimits { quality: Quality::Low, ..DESKTOP }, FAST);
    simulation.has_breaks = false;
    assert_eq!(simulation.run(200.0).quality, 0.0);
    simulation.has_breaks = true;
    simulation.run(180.0);
    assert_eq!(simulation.governor.remember().quality, Quality::High);
}

#[test]
fn a_players_own_choice_stands() {
    let chosen = GovernorLimits { quality: Quality::Medium, fish: 12_345, ..CHOSEN };
    let slow = Device { pixels: 60.0, fish_on_processor: 30.0, thermal_status: 3, ..FAST };
    for (limits, device) in [(chosen, FAST), (GovernorLimits { may_cut_all: false, ..chosen }, slow)] {
        let mut simulation = Simulation::new(limits, device);
        assert_eq!((simulation.run(200.0).changes, simulation.governor.remember()), (0, limits));
    }
    let mut simulation = Simulation::new(chosen, slow);
    assert!(simulation.run(200.0).fish < 5_000.0);
    assert_eq!(simulation.governor.remember(), chosen);
}
