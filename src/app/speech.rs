//! Keeps the text in the language that the player wants, and tells translators what does not fit.

use std::collections::BTreeSet;

use super::context::Context;
use super::platform::{Event, Platform};
use super::widgets::Ui;
use crate::engine::content::Fault;
use crate::view::strings::{Strings, ENGLISH};

/// Bounds the memory of a long session, in which every clock and score is a new line.
const MAX_MISFITS: usize = 200;

/// The wishes for a language, besides the setting.
pub struct Speech {
    /// From the command line. It holds until the player chooses a language in the settings.
    pub forced: Option<String>,
    /// As of the last frame.
    setting: String,
    system: Option<String>,
    /// Whether the guest is called by the language's word for one.
    names_guest: bool,
    misfits: BTreeSet<String>,
}

impl Speech {
    /// Speaks from the first frame on. A language that is `forced` must exist, and have a font.
    pub fn new(forced: Option<String>, context: &mut Context) -> Result<Self, Fault> {
        let (setting, system) = (context.store.settings.language.clone(), context.platform.language());
        forced.iter().try_for_each(|tag| check(tag, &mut context.ui))?;
        let mut speech =
            Self { forced, setting, system, names_guest: context.guest_name.is_empty(), misfits: BTreeSet::new() };
        speech.follow(context);
        Ok(speech)
    }

    /// The system's language may have been changed while the game was away.
    pub fn hear(&mut self, event: &Event, platform: &dyn Platform) {
        if *event == Event::Foreground {
            self.system = platform.language();
        }
    }

    /// Starts a frame in the first language that is wished for and can be drawn, with the player's keys in its hints.
    pub fn follow(&mut self, Context { ui, store, guest_name, .. }: &mut Context) {
        if self.setting != store.settings.language {
            (self.setting, self.forced) = (store.settings.language.clone(), None);
        }
        let Ui { strings, painter, .. } = ui;
        let wishes = [self.forced.as_deref(), Some(&self.setting), self.system.as_deref()];
        let chosen = wishes
            .into_iter()
            .flatten()
            .filter_map(|tag| strings.find(tag))
            .find(|language| language.code() == strings.spoken().code() || painter.can_draw(language.characters()));
        let code = chosen.map_or(ENGLISH, |language| language.code());
        let changes = code != strings.spoken().code();
        if changes {
            log::info!("language: {code}");
            let code = code.to_owned();
            strings.speak(&code);
        }
        if self.names_guest && (changes || guest_name.is_empty()) {
            *guest_name = strings.get("player-guest");
        }
        ui.set_keys(store.settings.keys);
    }

    /// Ends a frame by logging, once, each line that had no room.
    pub fn proofread(&mut self, ui: &Ui) {
        for line in ui.painter.lines().filter(|line| !line.fits) {
            if self.misfits.len() < MAX_MISFITS && self.misfits.insert(line.text.to_owned()) {
                log::info!("no room for: {}", line.text);
            }
        }
    }
}

fn check(tag: &str, Ui { strings, painter, .. }: &mut Ui) -> Result<(), Fault> {
    match strings.find(tag) {
        None => Err(Fault::in_file("strings", format!("there is no language {tag:?}; there are {}", codes(strings)))),
        Some(language) if !painter.can_draw(language.characters()) => Err(Fault::in_file(
            &format!("strings/{}", language.code()),
            "no font on this system has this language's characters; install one, such as Noto Sans",
        )),
        Some(_) => Ok(()),
    }
}

fn codes(strings: &Strings) -> String {
    Vec::from_iter(strings.languages().iter().map(|language| language.code())).join(", ")
}
