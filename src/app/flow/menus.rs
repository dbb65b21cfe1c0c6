//! The screens that lie over the backdrop, and where each of their choices leads.

use super::lan::LanFlow;
use super::solo::SoloStart;
use super::{dive, entrance, login, search, ActiveScreen, FailureNotice, Flow};
use crate::app::aquarium::Aquarium;
use crate::app::benchmark::{Benchmark, BenchmarkConfig};
use crate::app::context::Context;
use crate::app::screens::records::{self, RecordsScreen};
use crate::app::screens::room_forms::HostForm;
use crate::app::screens::settings::{ControlsInfo, SettingsScreen};
use crate::app::screens::{errors, join, levels, menu};
use crate::game::content::modes::ModeKind;
use crate::net::lan::discovery::ServerBrowser;
use crate::net::room::MatchSetup;

impl Flow {
    /// Returns any screen that it leads to.
    pub(super) fn show_over_backdrop(
        &mut self,
        screen: &mut ActiveScreen,
        context: &mut Context,
    ) -> Option<ActiveScreen> {
        context.show_backdrop(Some(&self.setup.level));
        let is_top = matches!(screen, ActiveScreen::Login(_) | ActiveScreen::Menu);
        let next = self.show(screen, context);
        // On a phone, Back goes up from the top screens too.
        next.or((is_top && context.ui.touch && context.ui.back_pressed()).then_some(ActiveScreen::Quit))
    }

    fn show(&mut self, screen: &mut ActiveScreen, context: &mut Context) -> Option<ActiveScreen> {
        let Context { ui, store, library, platform, .. } = context;
        match screen {
            ActiveScreen::Crash(report) => {
                errors::show_crash(ui, &report.path.to_string_lossy(), ui.touch).map(|share| {
                    let Context { ui, platform, .. } = context;
                    if share && !platform.share(&ui.strings.get("crash-title"), &report.text) {
                        ui.notify(ui.strings.format("crash-file", &[("path", report.path.to_string_lossy().into())]));
                    }
                    entrance(context)
                })
            }
            ActiveScreen::Login(form) => form.show(ui, store).map(|player| {
                context.player = player;
                ActiveScreen::Menu
            }),
            ActiveScreen::Menu => self.show_menu(context),
            ActiveScreen::ConfirmNewRun(setup, opening) => {
                let saved = store.saved_run(&context.player);
                saved.map_or(Some(true), |run| menu::confirm_new_run(ui, run)).map(|starts| match starts {
                    true => dive(setup.clone(), opening.clone(), context),
                    false => ActiveScreen::Menu,
                })
            }
            ActiveScreen::Levels => levels::show(ui, &mut self.setup.level, library).then_some(ActiveScreen::Menu),
            ActiveScreen::Settings(settings) => {
                let device = ControlsInfo { rules: &library.content.diver, has_gyroscope: platform.has_gyroscope() };
                settings.show(ui, store, device).then_some(ActiveScreen::Menu)
            }
            ActiveScreen::Records(screen) => screen.show(ui, store, &library.content).map(|exit| match exit {
                records::RecordsChoice::Done => ActiveScreen::Menu,
                records::RecordsChoice::Login => login(context),
            }),
            ActiveScreen::Hosting(form) => form.show(ui).map(|open| match open {
                true => LanFlow::host(form.name_and_password(), &self.setup, context)
                    .map_or_else(ActiveScreen::Failed, |visit| ActiveScreen::Lan(Box::new(visit))),
                false => ActiveScreen::Menu,
            }),
            ActiveScreen::Browsing(browser) => {
                let found = browser.as_ref().map(ServerBrowser::hosts).unwrap_or_default();
                self.browse.show(ui, &found, store.recent_hosts()).map(|choice| match choice {
                    join::JoinChoice::Join(destination) => {
                        ActiveScreen::Lan(Box::new(LanFlow::join(destination, "", context)))
                    }
                    join::JoinChoice::Back => ActiveScreen::Menu,
                })
            }
            ActiveScreen::Password(destination, form) => form.show(ui).map(|join| match join {
                true => ActiveScreen::Lan(Box::new(LanFlow::join(destination.clone(), form.password(), context))),
                false => search(context),
            }),
            ActiveScreen::Failed(FailureNotice { title, cause, was_joining }) => errors::show_failure(ui, title, cause)
                .then(|| if *was_joining { search(context) } else { ActiveScreen::Menu }),
            ActiveScreen::Solo(_)
            | ActiveScreen::Aquarium(_)
            | ActiveScreen::Benchmark(_)
            | ActiveScreen::Lan(_)
            | ActiveScreen::Quit => None,
        }
    }

    fn show_menu(&mut self, context: &mut Context) -> Option<ActiveScreen> {
        let (name, records) = (context.player_name().to_owned(), context.store.records(&context.player));
        let Context { ui, store, library, player, .. } = context;
        // A run from a mod that is not loaded now is kept for when it is.
        let saved = store.saved_run(player).filter(|run| run.setup().resolve_mode(&library.content, 1).is_ok());
        let is_new = records.dives == 0 && !store.has_done_tutorial(player);
        Some(match menu::show(ui, &name, &records, saved, &mut self.setup, &library.content)? {
            menu::MenuChoice::Play => match library.content.mode(&self.setup.mode).map(|mode| mode.kind()) {
                Ok(ModeKind::Survival) if is_new => new_run(self.setup.clone(), SoloStart::Tutorial, context),
                Ok(ModeKind::Survival) => new_run(self.setup.clone(), SoloStart::Fresh, context),
                _ => dive(self.setup.clone(), SoloStart::Fresh, context),
            },
            menu::MenuChoice::Continue => {
                let run = saved?.clone();
                dive(run.setup(), SoloStart::Resumed(Box::new(run)), context)
            }
            menu::MenuChoice::Tutorial => {
                let setup = MatchSetup {
                    level: self.setup.level.clone(),
                    difficulty: self.setup.difficulty,
                    ..MatchSetup::default()
                };
                new_run(setup, SoloStart::Tutorial, context)
            }
            menu::MenuChoice::Levels => ActiveScreen::Levels,
            menu::MenuChoice::Host => ActiveScreen::Hosting(HostForm::new(&name)),
            menu::MenuChoice::Aquarium => ActiveScreen::Aquarium(Box::new(Aquarium::start(&self.setup.level, context))),
            menu::MenuChoice::Benchmark => {
                ActiveScreen::Benchmark(Box::new(Benchmark::start(BenchmarkConfig::default(), context)))
            }
            menu::MenuChoice::Join => search(context),
            menu::MenuChoice::Records => {
                ActiveScreen::Records(Box::new(RecordsScreen::open(&context.player, &name, &mut context.store)))
            }
            menu::MenuChoice::Settings => ActiveScreen::Settings(SettingsScreen::default()),
            menu::MenuChoice::SignOut => {
                context.store.sign_out();
                login(context)
            }
            menu::MenuChoice::Quit => ActiveScreen::Quit,
        })
    }
}

/// Starts a run of survival, or asks first if there is a saved one to lose.
fn new_run(setup: MatchSetup, opening: SoloStart, context: &mut Context) -> ActiveScreen {
    match context.store.saved_run(&context.player) {
        Some(_) => ActiveScreen::ConfirmNewRun(setup, opening),
        None => dive(setup, opening, context),
    }
}
