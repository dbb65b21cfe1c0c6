//! Joins the governor to the settings, the platform and the presenter.

use super::governor::{FrameSample, Governor, GovernorLimits};
use super::pacing::target_rate;
use crate::app::platform::{Platform, IS_PHONE};
use crate::app::store::Settings;
use crate::app::viewport::Presenter;

/// The interval between readings of the thermal status, each of which is a call into the system.
const HEAT_POLL_SECONDS: f32 = 3.0;

/// What a frame showed, which decides what the governor may conclude from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrameKind {
    /// The player was in control of a diver.
    Play,
    /// A menu, over a match or the backdrop.
    Menu,
    /// Loading, the aquarium, the benchmark, or a window in the background. Their load is not the settings'.
    Ungoverned,
}

/// Decides each frame's render quality and fish count.
pub struct QualityControl {
    governor: Governor,
    /// The fish count from the command line. It overrides the setting, and nothing is then chosen automatically.
    fish_override: Option<u32>,
    thermal_status: u8,
    seconds_to_heat_poll: f32,
}

impl QualityControl {
    /// Also sets the presenter's quality and fish count.
    pub fn new(fish_override: Option<u32>, settings: &Settings, presenter: &mut Presenter) -> Self {
        let governor = Governor::new(limits(settings, fish_override));
        let control = Self { governor, fish_override, thermal_status: 0, seconds_to_heat_poll: 0.0 };
        control.apply(presenter);
        control
    }

    /// Whether the GPU's time for a frame is of use.
    pub fn is_governing(&self) -> bool {
        self.governor.is_active()
    }

    /// Judges the last frame, which took `seconds`, and sets the presenter's quality and fish count for the next.
    pub fn update(
        &mut self,
        seconds: f32,
        kind: FrameKind,
        settings: &mut Settings,
        platform: &mut dyn Platform,
        presenter: &mut Presenter,
    ) {
        self.governor.set_limits(limits(settings, self.fish_override));
        if let Some(timings) = presenter.last_timings.filter(|_| kind != FrameKind::Ungoverned && self.is_governing()) {
            self.seconds_to_heat_poll -= seconds;
            if self.seconds_to_heat_poll <= 0.0 {
                self.thermal_status = platform.device_status().thermal_status.unwrap_or(0);
                self.seconds_to_heat_poll = HEAT_POLL_SECONDS;
            }
            self.governor.observe(FrameSample {
                interval: seconds,
                target: target_rate(settings.frame_cap.rate(), &platform.refresh_rates()).recip(),
                timings,
                thermal_status: self.thermal_status,
                is_playing: kind == FrameKind::Play,
            });
        }
        // Saving waits for the disk, so it is kept out of play.
        if kind != FrameKind::Play {
            self.remember(settings);
        }
        self.apply(presenter);
    }

    /// Writes what the device has held into those settings that are automatic.
    pub fn remember(&mut self, settings: &mut Settings) {
        self.governor.set_limits(limits(settings, self.fish_override));
        let found = self.governor.remember();
        if found.auto_quality {
            settings.quality = found.quality;
        }
        if found.auto_fish {
            settings.fish = found.fish;
        }
    }

    fn apply(&self, presenter: &mut Presenter) {
        (presenter.quality, presenter.fish_count) = (self.governor.render_quality(), self.governor.fish_count());
    }
}

fn limits(settings: &Settings, fish_override: Option<u32>) -> GovernorLimits {
    GovernorLimits {
        quality: settings.quality,
        fish: fish_override.unwrap_or(settings.fish),
        auto_quality: settings.auto_quality && fish_override.is_none(),
        auto_fish: settings.auto_fish && fish_override.is_none(),
        may_cut_all: settings.governor,
        is_phone: IS_PHONE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::viewport::FrameTimings;

    /// Shows a minute of each kind of frame on a fast device. Returns the fish on the screen and in the settings.
    fn fish_after(mut settings: Settings, fish_override: Option<u32>, kinds: &[FrameKind]) -> (u32, u32) {
        let folder = tempfile::tempdir().unwrap();
        let (mut presenter, mut platform) = (Presenter::default(), crate::app::platform::connect(Some(folder.path())));
        let mut control = QualityControl::new(fish_override, &settings, &mut presenter);
        for &kind in kinds.iter().flat_map(|kind| std::iter::repeat_n(kind, 3_600)) {
            let fish = presenter.fish_count as f32 * 2e-7;
            presenter.last_timings = Some(FrameTimings { fish, gpu: Some(0.003), ..FrameTimings::default() });
            control.update(1.0 / 60.0, kind, &mut settings, &mut *platform, &mut presenter);
        }
        (presenter.fish_count, settings.fish)
    }

    #[test]
    fn only_play_raises_the_automatic_choice_and_only_a_break_saves_it() {
        use FrameKind::{Menu, Play, Ungoverned};
        let (shown, saved) = fish_after(Settings::default(), None, &[Play]);
        assert!(shown > 30_000 && saved == 10_000, "{shown} {saved}");
        assert_eq!(fish_after(Settings::default(), None, &[Play, Menu]), (shown, shown));
        assert_eq!(fish_after(Settings::default(), None, &[Menu, Ungoverned]), (10_000, 10_000));
        assert_eq!(fish_after(Settings::default(), Some(4_000), &[Play, Menu]), (4_000, 10_000));
        let chosen = Settings { auto_fish: false, ..Settings::default() };
        assert_eq!(fish_after(chosen, None, &[Play, Menu]), (10_000, 10_000));
    }
}
