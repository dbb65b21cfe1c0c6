//! The screens that lie over the backdrop, and where each of their choices leads.

use super::solo::Opening;
use super::visit::Visit;
use super::{dive, entrance, login, search, Flow, Screen, Setback};
use crate::app::aquarium::Aquarium;
use crate::app::benchmark::{Benchmark, Plan};
use crate::app::context::Context;
use crate::app::screens::host::HostForm;
use crate::app::screens::records::{self, RecordsScreen};
use crate::app::screens::settings::{Device, SettingsScreen};
use crate::app::screens::{browse, levels, menu, trouble};
use crate::game::modes::ModeKind;
use crate::net::discovery::Browser;
use crate::net::room::Setup;

impl Flow {
    /// Returns any screen that it leads to.
    pub(super) fn show_over_backdrop(&mut self, screen: &mut Screen, context: &mut Context) -> Option<Screen> {
        context.show_backdrop(Some(&self.setup.level));
        let is_top = matches!(screen, Screen::Login(_) | Screen::Menu);
        let next = self.show(screen, context);
        // On a phone, Back goes up from the top screens too.
        next.or((is_top && context.ui.touch && context.ui.went_back()).then_some(Screen::Gone))
    }

    fn show(&mut self, screen: &mut Screen, context: &mut Context) -> Option<Screen> {
        let Context { ui, store, library, platform, .. } = context;
        match screen {
            Screen::Crash(report) => trouble::show_crash(ui, &report.path.to_string_lossy(), ui.touch).map(|share| {
                let Context { ui, platform, .. } = context;
                if share && !platform.share(&ui.strings.get("crash-title"), &report.text) {
                    ui.notify(ui.strings.with("crash-file", &[("path", report.path.to_string_lossy().into())]));
                }
                entrance(context)
            }),
            Screen::Login(form) => form.show(ui, store).map(|player| {
                context.player = player;
                Screen::Menu
            }),
            Screen::Menu => self.show_menu(context),
            Screen::Replacing(setup, opening) => {
                let saved = store.saved_run(&context.player);
                saved.map_or(Some(true), |run| menu::confirm_new_run(ui, run)).map(|starts| match starts {
                    true => dive(setup.clone(), opening.clone(), context),
                    false => Screen::Menu,
                })
            }
            Screen::Levels => levels::show(ui, &mut self.setup.level, library).then_some(Screen::Menu),
            Screen::Settings(settings) => {
                let device = Device { rules: &library.content.diver, has_gyroscope: platform.has_gyroscope() };
                settings.show(ui, store, device).then_some(Screen::Menu)
            }
            Screen::Records(screen) => screen.show(ui, store, &library.content).map(|exit| match exit {
                records::Exit::Done => Screen::Menu,
                records::Exit::Login => login(context),
            }),
            Screen::Hosting(form) => form.show(ui).map(|open| match open {
                true => Visit::host(form.answers(), &self.setup, context)
                    .map_or_else(Screen::Failed, |visit| Screen::Visit(Box::new(visit))),
                false => Screen::Menu,
            }),
            Screen::Browsing(browser) => {
                let found = browser.as_ref().map(Browser::listings).unwrap_or_default();
                self.browse.show(ui, &found, store.recent_hosts()).map(|choice| match choice {
                    browse::Choice::Join(destination) => Screen::Visit(Box::new(Visit::join(destination, "", context))),
                    browse::Choice::Back => Screen::Menu,
                })
            }
            Screen::Password(destination, form) => form.show(ui).map(|join| match join {
                true => Screen::Visit(Box::new(Visit::join(destination.clone(), form.password(), context))),
                false => search(context),
            }),
            Screen::Failed(Setback { title, cause, was_joining }) => trouble::show_failure(ui, title, cause)
                .then(|| if *was_joining { search(context) } else { Screen::Menu }),
            Screen::Solo(_) | Screen::Aquarium(_) | Screen::Benchmark(_) | Screen::Visit(_) | Screen::Gone => None,
        }
    }

    fn show_menu(&mut self, context: &mut Context) -> Option<Screen> {
        let (name, records) = (context.player_name().to_owned(), context.store.records(&context.player));
        let Context { ui, store, library, player, .. } = context;
        // A run from a mod that is not loaded now is kept for when it is.
        let saved = store.saved_run(player).filter(|run| run.setup().plan(&library.content, 1).is_ok());
        let is_new = records.dives == 0 && !store.has_had_lesson(player);
        Some(match menu::show(ui, &name, &records, saved, &mut self.setup, &library.content)? {
            menu::Choice::Play => match library.content.mode(&self.setup.mode).map(|mode| mode.kind()) {
                Ok(ModeKind::Survival) if is_new => new_run(self.setup.clone(), Opening::Lesson, context),
                Ok(ModeKind::Survival) => new_run(self.setup.clone(), Opening::Plain, context),
                _ => dive(self.setup.clone(), Opening::Plain, context),
            },
            menu::Choice::Continue => {
                let run = saved?.clone();
                dive(run.setup(), Opening::Resumed(Box::new(run)), context)
            }
            menu::Choice::Lesson => {
                let setup =
                    Setup { level: self.setup.level.clone(), difficulty: self.setup.difficulty, ..Setup::default() };
                new_run(setup, Opening::Lesson, context)
            }
            menu::Choice::Levels => Screen::Levels,
            menu::Choice::Host => Screen::Hosting(HostForm::new(&name)),
            menu::Choice::Aquarium => Screen::Aquarium(Box::new(Aquarium::start(&self.setup.level, context))),
            menu::Choice::Benchmark => Screen::Benchmark(Box::new(Benchmark::start(Plan::default(), context))),
            menu::Choice::Join => search(context),
            menu::Choice::Records => {
                Screen::Records(Box::new(RecordsScreen::open(&context.player, &name, &mut context.store)))
            }
            menu::Choice::Settings => Screen::Settings(SettingsScreen::default()),
            menu::Choice::SignOut => {
                context.store.sign_out();
                login(context)
            }
            menu::Choice::Quit => Screen::Gone,
        })
    }
}

/// Starts a run of survival, or asks first if there is a saved one to lose.
fn new_run(setup: Setup, opening: Opening, context: &mut Context) -> Screen {
    match context.store.saved_run(&context.player) {
        Some(_) => Screen::Replacing(setup, opening),
        None => dive(setup, opening, context),
    }
}
