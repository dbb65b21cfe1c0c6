//! What becomes of each screen when the assets are reloaded.

use super::{Flow, Screen};
use crate::app::aquarium::Aquarium;
use crate::app::context::Context;
use crate::net::room::Setup;

impl Flow {
    /// Others on the LAN count on the content that they were told of, and a benchmark on measuring one thing.
    pub fn can_reload(&self) -> bool {
        match &self.screen {
            Screen::Solo(solo) => solo.is_under_way(),
            Screen::Browsing(_) | Screen::Password(..) | Screen::Visit(_) | Screen::Benchmark(_) => false,
            _ => true,
        }
    }

    /// The mode and level that the screen cannot do without.
    pub fn playing(&self) -> Option<Setup> {
        match &self.screen {
            Screen::Solo(solo) => Some(solo.setup().clone()),
            Screen::Aquarium(aquarium) => Some(Setup { level: aquarium.level().to_owned(), ..Setup::default() }),
            _ => None,
        }
    }

    /// Goes on with the library that `context` has been given.
    pub fn reload(&mut self, has_new_rules: bool, context: &mut Context) {
        let content = &context.library.content;
        if content.mode(&self.setup.mode).is_err() || content.level(&self.setup.level).is_err() {
            self.setup = Setup::default();
        }
        match &mut self.screen {
            Screen::Solo(solo) => solo.reload(has_new_rules, context),
            Screen::Aquarium(aquarium) => **aquarium = Aquarium::start(aquarium.level(), context),
            _ => {}
        }
    }
}
