//! What becomes of each screen when the assets are reloaded.

use super::{ActiveScreen, Flow};
use crate::app::aquarium::Aquarium;
use crate::app::context::Context;
use crate::net::room::MatchSetup;

impl Flow {
    /// Others on the LAN count on the content that they were told of, and a benchmark on measuring one thing.
    pub fn can_reload(&self) -> bool {
        match &self.screen {
            ActiveScreen::Solo(solo) => solo.is_in_progress(),
            ActiveScreen::Browsing(_)
            | ActiveScreen::Password(..)
            | ActiveScreen::Lan(_)
            | ActiveScreen::Benchmark(_) => false,
            _ => true,
        }
    }

    /// The mode and level that the screen cannot do without.
    pub fn playing(&self) -> Option<MatchSetup> {
        match &self.screen {
            ActiveScreen::Solo(solo) => Some(solo.setup().clone()),
            ActiveScreen::Aquarium(aquarium) => {
                Some(MatchSetup { level: aquarium.level().to_owned(), ..MatchSetup::default() })
            }
            _ => None,
        }
    }

    /// Goes on with the library that `context` has been given.
    pub fn reload(&mut self, has_new_rules: bool, context: &mut Context) {
        let content = &context.library.content;
        if content.mode(&self.setup.mode).is_err() || content.level(&self.setup.level).is_err() {
            self.setup = MatchSetup::default();
        }
        match &mut self.screen {
            ActiveScreen::Solo(solo) => solo.reload(has_new_rules, context),
            ActiveScreen::Aquarium(aquarium) => **aquarium = Aquarium::start(aquarium.level(), context),
            _ => {}
        }
    }
}
