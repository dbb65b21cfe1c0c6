//! What this device offers on the page of a room that it hosts.

use std::env;
use std::path::PathBuf;

use super::platform::IS_PHONE;
use crate::engine::content::Assets;
use crate::net::share::{own_apk_name, release_files_near, PageWriter, SharedFile, Site};
use crate::view::web_page::page_writer;

/// The command line's `--share` and `--no-share`.
#[derive(Clone, Default)]
pub struct ShareOptions {
    pub files: Vec<SharedFile>,
    pub is_off: bool,
}

#[derive(Clone)]
pub struct ShareOffer {
    options: ShareOptions,
    page: PageWriter,
}

impl ShareOffer {
    pub fn new(mut options: ShareOptions, own_apk: Option<PathBuf>, assets: &Assets) -> Self {
        options.files.extend(own_apk.map(|path| SharedFile { name: own_apk_name(), path }));
        Self { options, page: page_writer(assets.clone()) }
    }

    /// The page, with the named files and those that lie beside the program now.
    pub fn site(&self) -> Site {
        let mut files = self.options.files.clone();
        // On Android the program is the system's own, which loads every app.
        let program = env::current_exe().ok().filter(|_| !IS_PHONE);
        for found in program.iter().flat_map(|program| release_files_near(program)) {
            if files.iter().all(|file| file.name != found.name) {
                files.push(found);
            }
        }
        Site { files, page: self.page.clone() }
    }

    /// What a player's room serves until its host says otherwise.
    pub fn site_for_player(&self) -> Option<Site> {
        (!self.options.is_off).then(|| self.site())
    }

    /// What a host without a window serves. It shows nobody a QR code, so with no file to offer it opens no port.
    pub fn site_for_server(&self) -> Option<Site> {
        self.site_for_player().filter(|site| !site.files.is_empty())
    }
}
