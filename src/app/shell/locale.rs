//! Chooses the interface language, and logs text that overflows its box, for translators.

use std::collections::BTreeSet;

use crate::app::platform::{Platform, PlatformEvent};
use crate::app::store::Settings;
use crate::app::widgets::Ui;
use crate::engine::content::ContentError;
use crate::view::strings::{Strings, ENGLISH};

/// Bounds the log's memory in a long session, in which every clock reading and score is a new line of text.
const MAX_OVERFLOWS: usize = 200;

/// Chooses the language from, in order of priority, the command line, the setting and the system.
pub struct Locale {
    /// From `--language`. It applies until the player chooses a language in the settings.
    pub forced: Option<String>,
    /// The language setting as of the last frame, to detect a change.
    setting: String,
    system: Option<String>,
    logged_overflows: BTreeSet<String>,
}

impl Locale {
    /// Selects the language for the first frame. A `forced` language must exist, and have a font.
    pub fn new(
        forced: Option<String>,
        system: Option<String>,
        settings: &Settings,
        ui: &mut Ui,
    ) -> Result<Self, ContentError> {
        if let Some(tag) = &forced {
            check_language(tag, ui)?;
        }
        let mut locale = Self { forced, setting: settings.language.clone(), system, logged_overflows: BTreeSet::new() };
        locale.update(settings, ui);
        Ok(locale)
    }

    /// Rereads the system's language on returning to the foreground, since it may have changed meanwhile.
    pub fn handle_event(&mut self, event: &PlatformEvent, platform: &dyn Platform) {
        if *event == PlatformEvent::Resumed {
            self.system = platform.language();
        }
    }

    /// Starts a frame: selects the first preferred language that has a font, and puts the player's key bindings into
    /// the hints.
    pub fn update(&mut self, settings: &Settings, ui: &mut Ui) {
        if self.setting != settings.language {
            (self.setting, self.forced) = (settings.language.clone(), None);
        }
        let Ui { strings, painter, .. } = ui;
        let preferences = [self.forced.as_deref(), Some(&self.setting), self.system.as_deref()];
        let chosen = preferences.into_iter().flatten().filter_map(|tag| strings.best_match(tag)).find(|language| {
            language.code() == strings.current().code() || painter.can_draw(language.non_ascii_characters())
        });
        let code = chosen.map_or(ENGLISH, |language| language.code());
        if code != strings.current().code() {
            log::info!("language: {code}");
            let code = code.to_owned();
            strings.set_language(&code);
        }
        ui.set_keys(settings.keys, settings.pad_buttons);
    }

    /// Ends a frame by logging, once each, the lines of text that did not fit.
    pub fn log_overflows(&mut self, ui: &Ui) {
        for line in ui.painter.painted_lines().filter(|line| !line.fits) {
            if self.logged_overflows.len() < MAX_OVERFLOWS && self.logged_overflows.insert(line.text.to_owned()) {
                log::info!("no room for: {}", line.text);
            }
        }
    }
}

fn check_language(tag: &str, Ui { strings, painter, .. }: &mut Ui) -> Result<(), ContentError> {
    match strings.best_match(tag) {
        None => Err(ContentError::in_file(
            "strings",
            format!("there is no language {tag:?}; there are {}", language_codes(strings)),
        )),
        Some(language) if !painter.can_draw(language.non_ascii_characters()) => Err(ContentError::in_file(
            &format!("strings/{}", language.code()),
            "no font on this system has this language's characters; install one, such as Noto Sans",
        )),
        Some(_) => Ok(()),
    }
}

fn language_codes(strings: &Strings) -> String {
    Vec::from_iter(strings.languages().iter().map(|language| language.code())).join(", ")
}
