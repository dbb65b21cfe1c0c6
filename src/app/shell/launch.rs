//! The options that the game starts with.

use std::path::PathBuf;

use glam::UVec2;

use crate::app::flow::Shortcut;
use crate::app::platform;
use crate::app::sharing::ShareOptions;
use crate::engine::content::Assets;
use crate::net::share::JoinLink;

/// The options that the windowed game starts with.
pub struct Launch {
    pub assets: Assets,
    /// The `--assets` folder, if any. Its files are hot-reloaded as they are saved.
    pub assets_folder: Option<PathBuf>,
    /// Where saves live, if not in the platform's usual place.
    pub data_dir: Option<PathBuf>,
    /// In pixels. Giving a size overrides the saved fullscreen setting.
    pub window_size: Option<UVec2>,
    /// A screen to open directly, skipping the login and the menu.
    pub shortcut: Option<Shortcut>,
    /// The guest's name for this run, in place of the remembered nickname.
    pub guest_name: Option<String>,
    /// Overrides the fish count in the settings.
    pub fish: Option<u32>,
    /// Whether to use the phone's controls and layout.
    pub touch: bool,
    /// Overrides the language in the settings, and the system's.
    pub language: Option<String>,
    pub sharing: ShareOptions,
    /// A link to ask about, over the first screen.
    pub link: Option<JoinLink>,
}

impl Launch {
    /// The default options, as when the game is started from its icon.
    pub fn new(assets: Assets) -> Self {
        Self {
            assets,
            assets_folder: None,
            data_dir: None,
            window_size: None,
            shortcut: None,
            guest_name: None,
            fish: None,
            touch: platform::IS_PHONE,
            language: None,
            sharing: ShareOptions::default(),
            link: None,
        }
    }
}
