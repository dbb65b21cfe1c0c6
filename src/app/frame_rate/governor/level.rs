//! The picture's cost as the governor sets it, and the limits within which it may.

use crate::app::store::{Quality, Settings};
use crate::view::renderer::RenderQuality;

/// Each cut of resolution multiplies the render width and height by this.
const SCALE_STEP: f32 = 0.88;
const MAX_SCALE_CUTS: u8 = 5;
/// Fish are added in steps of this factor, which is too small to see in a school.
pub const FISH_GROWTH: f32 = 1.1;
pub const MIN_FISH: u32 = *Settings::FISH.start() as u32;

/// Something that the governor can turn down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knob {
    Resolution,
    Multisampling,
    /// The quality preset, which sets the vertices and the sprites.
    Quality,
    Fish,
}

impl Knob {
    pub const ALL: [Self; 4] = [Self::Resolution, Self::Multisampling, Self::Quality, Self::Fish];
}

/// What the player's settings and the kind of device allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GovernorLimits {
    /// The player's choice, or where that is automatic, what the device was last found to hold.
    pub quality: Quality,
    pub fish: u32,
    pub auto_quality: bool,
    pub auto_fish: bool,
    /// Whether any knob may be turned down for a while, even below the player's choice.
    pub may_cut_all: bool,
    pub is_phone: bool,
}

impl GovernorLimits {
    pub fn may_turn(&self, knob: Knob) -> bool {
        self.may_cut_all || (knob == Knob::Quality && self.auto_quality) || (knob == Knob::Fish && self.auto_fish)
    }

    fn most_fish(&self) -> u32 {
        match (self.auto_fish, self.is_phone) {
            (false, _) => self.fish,
            (true, true) => 30_000,
            (true, false) => 100_000,
        }
    }
}

/// The position of every knob.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QualityLevel {
    pub scale_cuts: u8,
    /// Each halves the samples.
    pub sample_cuts: u8,
    pub quality: Quality,
    pub fish: u32,
}

impl QualityLevel {
    /// The level that `limits` start from.
    pub fn initial(limits: &GovernorLimits) -> Self {
        Self { scale_cuts: 0, sample_cuts: 0, quality: limits.quality, fish: limits.fish.min(limits.most_fish()) }
    }

    pub fn render_quality(&self) -> RenderQuality {
        let detail = self.quality.detail();
        let samples = Some(detail.samples >> self.sample_cuts).filter(|&samples| samples > 1).unwrap_or(0);
        RenderQuality { scale: detail.scale * SCALE_STEP.powi(self.scale_cuts.into()), samples, ..detail }
    }

    /// Where a knob stands. More looks better.
    pub fn position(&self, knob: Knob) -> i32 {
        match knob {
            Knob::Resolution => -i32::from(self.scale_cuts),
            Knob::Multisampling => -i32::from(self.sample_cuts),
            Knob::Quality => self.quality as i32,
            Knob::Fish => self.fish as i32,
        }
    }

    /// One step down, if there is one. A cut of fish keeps the share `fish_kept`.
    pub fn lowered(mut self, knob: Knob, fish_kept: f32) -> Option<Self> {
        match knob {
            Knob::Resolution if self.scale_cuts < MAX_SCALE_CUTS => self.scale_cuts += 1,
            Knob::Multisampling if self.render_quality().samples > 0 => self.sample_cuts += 1,
            Knob::Quality if self.quality == Quality::High => self.quality = Quality::Medium,
            Knob::Quality if self.quality == Quality::Medium => self.quality = Quality::Low,
            Knob::Fish if self.fish > MIN_FISH => self.fish = scale_fish(self.fish, fish_kept),
            _ => return None,
        }
        Some(self)
    }

    /// One step up, if `limits` allow one.
    pub fn raised(mut self, knob: Knob, limits: &GovernorLimits) -> Option<Self> {
        match knob {
            Knob::Resolution => self.scale_cuts = self.scale_cuts.checked_sub(1)?,
            Knob::Multisampling => self.sample_cuts = self.sample_cuts.checked_sub(1)?,
            Knob::Quality if self.quality == limits.quality && !limits.auto_quality => return None,
            Knob::Quality if self.quality == Quality::Low => self.quality = Quality::Medium,
            Knob::Quality if self.quality == Quality::Medium => self.quality = Quality::High,
            Knob::Fish if self.fish < limits.most_fish() => {
                let stop = if self.fish < limits.fish { limits.fish } else { u32::MAX };
                self.fish = scale_fish(self.fish, FISH_GROWTH).min(stop).min(limits.most_fish());
            }
            _ => return None,
        }
        Some(self)
    }
}

/// Rounds to hundreds.
pub fn scale_fish(fish: u32, factor: f32) -> u32 {
    ((fish as f32 * factor / 100.0).round() as u32 * 100).max(MIN_FISH)
}
