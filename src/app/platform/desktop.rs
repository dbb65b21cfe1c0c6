//! The [`Platform`] for systems that offer nothing beyond a window.

use std::env;
use std::path::{Path, PathBuf};

use macroquad::miniquad::window;

use super::device_status::proc_field;
use super::gamepads::Gamepads;
use super::{
    default_folder, DeviceStatus, DisplayMetrics, Haptic, Insets, MuteHook, Platform, PlatformEvent, RefreshRates,
    SystemResources, TextEntry,
};
use crate::app::input::PadId;

/// Linux, Windows or macOS: always in the foreground, with a keyboard of its own.
pub struct DesktopPlatform {
    data_folder: Option<PathBuf>,
    gamepads: Gamepads,
}

impl DesktopPlatform {
    /// `data_folder` overrules the usual place for saves.
    pub fn new(data_folder: Option<&Path>) -> Self {
        let data_folder = data_folder.map(Path::to_owned).or_else(default_folder);
        Self { data_folder, gamepads: Gamepads::start() }
    }
}

impl Platform for DesktopPlatform {
    fn data_folder(&self) -> Option<PathBuf> {
        self.data_folder.clone()
    }

    fn language(&self) -> Option<String> {
        sys_locale::get_locale()
    }

    fn display_metrics(&self) -> DisplayMetrics {
        DisplayMetrics { px_per_dp: window::dpi_scale(), insets: Insets::default() }
    }

    fn refresh_rates(&self) -> RefreshRates {
        RefreshRates::default()
    }

    fn on_mute_change(&mut self, hook: MuteHook) {
        hook(false);
    }

    fn poll(&mut self) -> Vec<PlatformEvent> {
        self.gamepads.poll().into_iter().map(|(id, report)| PlatformEvent::Pad(id, report)).collect()
    }

    fn has_text_entry(&self) -> bool {
        false
    }

    fn open_text(&mut self, _entry: &TextEntry) {}

    fn close_text(&mut self) {}

    fn has_gyroscope(&self) -> bool {
        false
    }

    fn vibrate(&mut self, _haptic: Haptic) {}

    fn rumble(&mut self, pad: PadId, haptic: Haptic) {
        self.gamepads.rumble(pad, haptic);
    }

    fn hold_resources(&mut self, _needs: &SystemResources) {}

    fn share(&mut self, _title: &str, _text: &str) -> bool {
        false
    }

    fn own_apk(&self) -> Option<PathBuf> {
        None
    }

    fn send_apk(&mut self, _name: &str) {}

    fn device_name(&self) -> String {
        computer_name()
    }

    fn device_status(&mut self) -> DeviceStatus {
        DeviceStatus::default()
    }

    fn report_folder(&self) -> Option<PathBuf> {
        Some(self.data_folder.as_ref()?.join("reports"))
    }

    fn export(&mut self, _file: &Path, _offer: bool) -> bool {
        false
    }

    fn quit(&mut self) {
        window::request_quit();
    }
}

/// The processor's name, where it can be found, and the system's.
fn computer_name() -> String {
    let processor = proc_field("/proc/cpuinfo", "model name").or_else(|| env::var("PROCESSOR_IDENTIFIER").ok());
    let system = format!("{} {}", env::consts::OS, env::consts::ARCH);
    processor.map_or(system.clone(), |processor| format!("{processor}, {system}"))
}
