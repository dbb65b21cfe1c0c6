//! The windowed program: screens, widgets, input and saves, and the loop that runs them.

mod flow;
#[cfg(target_os = "linux")]
mod hush;
mod icon;
pub mod input;
pub mod screens;
pub mod store;
pub mod widgets;
pub mod window;

use std::path::PathBuf;
use std::time::Instant;

use glam::{UVec2, Vec2};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window::screen_size;
use macroquad::window::{next_frame, set_fullscreen};

use flow::Flow;
use input::{Devices, Input};
use store::Store;
use widgets::Ui;
use window::WindowError;

use crate::engine::content::{Assets, Fault};
use crate::view::paint::{palette, Fill, PaintPass, Painter};
use crate::view::strings::Strings;

const DEFAULT_WINDOW: UVec2 = UVec2::new(1280, 720);

/// What the game is started with.
pub struct Launch {
    /// The content.
    pub assets: Assets,
    /// Where saves live, if not in the platform's usual place.
    pub data_dir: Option<PathBuf>,
    /// The window's size in pixels. Giving one overrules a saved wish for fullscreen.
    pub window: Option<UVec2>,
}

/// Why the game could not start.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// An asset is faulty.
    #[error(transparent)]
    Content(#[from] Fault),
    /// There can be no window.
    #[error(transparent)]
    Window(#[from] WindowError),
}

/// Opens the window and plays until the player quits.
pub fn run(launch: Launch) -> Result<(), LaunchError> {
    let strings = Strings::load(&launch.assets)?;
    let store = Store::open(launch.data_dir.or_else(store::default_folder).as_deref());
    let options = window::Options {
        title: strings.get("game-title"),
        size: launch.window.unwrap_or(DEFAULT_WINDOW),
        fullscreen: store.settings.fullscreen && launch.window.is_none(),
    };
    Ok(window::open(&options, frames(launch.assets, Ui::new(strings), store))?)
}

async fn frames(assets: Assets, mut ui: Ui, mut store: Store) -> Result<(), Fault> {
    let mut paint_pass = PaintPass::new(&assets)?;
    let (mut devices, mut input) = (Devices::connect(), Input::default());
    let mut flow = Flow::new(&store);
    let mut fullscreen = store.settings.fullscreen;
    let mut frame_start = Instant::now();
    // Closing the window then ends this loop, instead of the process.
    prevent_quit();

    while !flow.has_quit() && !is_quit_requested() {
        let seconds = std::mem::replace(&mut frame_start, Instant::now()).elapsed().as_secs_f32();
        ui.painter.begin(Vec2::from(screen_size()));
        input.begin(seconds);
        devices.poll(&mut input, ui.painter.px_per_dp());
        ui.begin(&input, seconds);

        draw_backdrop(&mut ui.painter);
        flow.frame(&mut ui, &mut store);
        ui.finish();
        paint_pass.draw(&mut ui.painter);

        devices.apply_capture(&input);
        if fullscreen != store.settings.fullscreen {
            fullscreen = store.settings.fullscreen;
            set_fullscreen(fullscreen);
        }
        // Dragging a slider changes a setting in every frame, and each save waits for the disk.
        if !input.anything_held() {
            store.save_settings();
        }
        next_frame().await;
    }
    store.save_settings();
    Ok(())
}

/// What lies behind the menus.
fn draw_backdrop(painter: &mut Painter) {
    let screen = painter.screen();
    painter.rect(screen, Fill::down(screen, palette::LAGOON, palette::OCEAN));
}
