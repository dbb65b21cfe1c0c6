//! The screens that lie over the backdrop, and where each of their choices leads.

use super::destination::{Destination, FailureNotice, SoloOptions, SoloStart};
use super::user::User;
use crate::app::assets::AssetLibrary;
use crate::app::input::InputDevice;
use crate::app::platform::{CrashReport, Platform};
use crate::app::screens::daily::{self, DailyChoice, DailyView};
use crate::app::screens::join::{JoinChoice, JoinScreen, JoinTarget};
use crate::app::screens::locker::LockerScreen;
use crate::app::screens::login::LoginScreen;
use crate::app::screens::menu::{self, MenuChoice};
use crate::app::screens::records::{RecordsChoice, RecordsScreen};
use crate::app::screens::room_forms::{HostForm, RoomPasswordForm};
use crate::app::screens::settings::{ControlsInfo, SettingsScreen};
use crate::app::screens::{errors, levels, mutators};
use crate::app::store::{PlayerIdentity, RecentHost};
use crate::app::widgets::Ui;
use crate::game::content::Content;
use crate::game::daily::Day;
use crate::game::setup::MatchSetup;
use crate::net::lan::address::HostAddress;
use crate::net::lan::discovery::ServerBrowser;
use crate::net::share::own_apk_name;

/// A menu, with the state that it keeps while it is showing.
pub enum MenuScreen {
    Crash(CrashReport),
    Login(Box<LoginScreen>),
    Main,
    ConfirmNewRun(SoloOptions),
    Records(Box<RecordsScreen>),
    Locker(LockerScreen),
    Levels,
    Mutators,
    Daily,
    Settings(SettingsScreen),
    HostForm(HostForm),
    /// Without a browser, as when there is no network, an address can still be typed.
    Browse(Option<ServerBrowser>),
    Password(JoinTarget, RoomPasswordForm),
    Failure(FailureNotice),
}

impl MenuScreen {
    /// Starts to search for rooms. Recent hosts are asked by address too, in case broadcasts are dropped.
    pub fn browse(recent_hosts: &[RecentHost], content: &Content) -> Self {
        let known = recent_hosts.iter().filter_map(|host| match HostAddress::parse(&host.address)? {
            HostAddress::Numeric(address) => Some(address),
            _ => None,
        });
        let browser = ServerBrowser::start(content, known.collect());
        Self::Browse(browser.inspect_err(|cause| log::warn!("cannot search: {cause}")).ok())
    }
}

/// What the menus remember from one screen to the next.
#[derive(Default)]
pub struct Menus {
    /// What Play starts, and what a new room is set up with.
    pub setup: MatchSetup,
    /// Kept between visits, so that a mistyped address can be corrected.
    join_screen: JoinScreen,
}

impl Menus {
    /// The match whose level shows behind `screen`.
    pub fn setup_behind(&self, screen: &MenuScreen, user: &User) -> MatchSetup {
        match screen {
            MenuScreen::Daily => MatchSetup::daily(Day::at(user.now())),
            MenuScreen::ConfirmNewRun(options) => options.setup.clone(),
            _ => self.setup.clone(),
        }
    }

    /// Shows `screen`, and returns where the player's choice on it leads.
    pub fn show(
        &mut self,
        screen: &mut MenuScreen,
        library: &AssetLibrary,
        user: &mut User,
        platform: &mut dyn Platform,
        ui: &mut Ui,
    ) -> Option<Destination> {
        let destination = match screen {
            MenuScreen::Crash(report) => show_crash(report, platform, ui),
            MenuScreen::Login(form) => form.show(ui, &mut user.store).map(|identity| {
                if identity == PlayerIdentity::Guest {
                    user.set_nickname(form.nickname());
                }
                user.identity = identity;
                Destination::MainMenu
            }),
            MenuScreen::Main => self.show_main(library, user, platform, ui),
            MenuScreen::ConfirmNewRun(options) => {
                let is_daily = options.setup.day.is_some();
                let back = if is_daily { Destination::Daily } else { Destination::MainMenu };
                let answer = user.run_of_kind(is_daily).map_or(Some(true), |run| menu::confirm_new_run(ui, run));
                answer.map(|starts| if starts { Destination::Solo(options.clone()) } else { back })
            }
            MenuScreen::Locker(locker) => locker.show(ui, library, &mut user.store).then_some(Destination::MainMenu),
            MenuScreen::Levels => levels::show(ui, &mut self.setup.level, library).then_some(Destination::MainMenu),
            MenuScreen::Mutators => mutators::show(ui, &mut self.setup, true, library).then_some(Destination::MainMenu),
            MenuScreen::Daily => show_daily(library, user, ui),
            MenuScreen::Settings(settings) => {
                let info = ControlsInfo { rules: &library.content.diver, has_gyroscope: platform.has_gyroscope() };
                settings.show(ui, &mut user.store, info).then_some(Destination::MainMenu)
            }
            MenuScreen::Records(records) => {
                records.show(ui, &mut user.store, &library.content).map(|choice| match choice {
                    RecordsChoice::Done => Destination::MainMenu,
                    RecordsChoice::Login => Destination::Login,
                })
            }
            MenuScreen::HostForm(form) => form.show(ui).map(|opens| {
                let (name, password) = form.name_and_password();
                if opens {
                    Destination::Host { name, password, is_public: form.is_public }
                } else {
                    Destination::MainMenu
                }
            }),
            MenuScreen::Browse(browser) => {
                let found = browser.as_ref().map(ServerBrowser::hosts).unwrap_or_default();
                self.join_screen.show(ui, &found, user.store.recent_hosts()).map(|choice| match choice {
                    JoinChoice::Join(target) => {
                        Destination::Join { target, password: String::new(), auto_ready: false }
                    }
                    JoinChoice::Back => Destination::MainMenu,
                })
            }
            MenuScreen::Password(target, form) => form.show(ui).map(|joins| match joins {
                true => Destination::Join {
                    target: target.clone(),
                    password: form.password().to_owned(),
                    auto_ready: false,
                },
                false => Destination::Browse,
            }),
            MenuScreen::Failure(FailureNotice { title, cause, was_joining }) => {
                let back = if *was_joining { Destination::Browse } else { Destination::MainMenu };
                errors::show_failure(ui, title, cause).then_some(back)
            }
        };
        // On a phone, Back leaves the game from the top screens.
        let is_top = matches!(screen, MenuScreen::Login(_) | MenuScreen::Main);
        // A gamepad's Back is pressed once too often far more easily than a phone's.
        let may_quit = is_top && ui.touch && ui.device() != InputDevice::Gamepad;
        destination.or((may_quit && ui.back_pressed()).then_some(Destination::Quit))
    }

    fn show_main(
        &mut self,
        library: &AssetLibrary,
        user: &mut User,
        platform: &mut dyn Platform,
        ui: &mut Ui,
    ) -> Option<Destination> {
        let (content, records) = (&library.content, user.records());
        let daily = DailyView { now: user.now(), records: &user.daily_records(), library };
        let achievements = library.achievements(&user.identity, &user.store);
        // A run from a mod that is not loaded now is hidden, and kept for when the mod is.
        let saved = user.saved_run().filter(|run| run.setup().resolve_mode(content).is_ok());
        let is_new_player = user.is_newcomer();
        let new_run = |setup, start| match user.saved_run() {
            Some(_) => Destination::ConfirmNewRun(SoloOptions::new(setup, start)),
            None => Destination::Solo(SoloOptions::new(setup, start)),
        };
        Some(
            match menu::show(
                ui,
                user.name(),
                (&records, &achievements),
                saved,
                &mut self.setup,
                daily,
                platform.own_apk().is_some(),
            )? {
                MenuChoice::Play => {
                    match content.mode(&self.setup.mode).is_ok_and(|mode| mode.kind().properties().saves_runs) {
                        true if is_new_player => new_run(self.setup.clone(), SoloStart::Tutorial),
                        true => new_run(self.setup.clone(), SoloStart::Fresh),
                        false => Destination::Solo(SoloOptions::new(self.setup.clone(), SoloStart::Fresh)),
                    }
                }
                MenuChoice::Continue => {
                    let run = saved?.clone();
                    Destination::Solo(SoloOptions::new(run.setup(), SoloStart::Resumed(Box::new(run))))
                }
                MenuChoice::Tutorial => {
                    let MatchSetup { level, difficulty, .. } = self.setup.clone();
                    new_run(MatchSetup { level, difficulty, ..MatchSetup::default() }, SoloStart::Tutorial)
                }
                MenuChoice::Levels => Destination::Levels,
                MenuChoice::Mutators => Destination::Mutators,
                MenuChoice::Daily => Destination::Daily,
                MenuChoice::Host => Destination::HostForm,
                MenuChoice::Aquarium => Destination::Aquarium { level: self.setup.level.clone(), fish: None },
                MenuChoice::Benchmark => Destination::Benchmark(Default::default()),
                MenuChoice::Join => Destination::Browse,
                MenuChoice::Records => Destination::Records,
                MenuChoice::Locker => Destination::Locker { shows_challenges: false },
                MenuChoice::SendApp => {
                    platform.send_apk(&own_apk_name());
                    return None;
                }
                MenuChoice::Settings => Destination::Settings,
                MenuChoice::SignOut => {
                    user.store.sign_out();
                    Destination::Login
                }
                MenuChoice::Quit => Destination::Quit,
            },
        )
    }
}

fn show_daily(library: &AssetLibrary, user: &User, ui: &mut Ui) -> Option<Destination> {
    let (now, saved) = (user.now(), user.run_of_kind(true));
    let resumable = saved.filter(|run| run.setup().resolve_mode(&library.content).is_ok());
    let fresh = SoloOptions::new(MatchSetup::daily(Day::at(now)), SoloStart::Fresh);
    Some(match daily::show(ui, DailyView { now, records: &user.daily_records(), library }, resumable)? {
        DailyChoice::Dive if saved.is_some() => Destination::ConfirmNewRun(fresh),
        DailyChoice::Dive => Destination::Solo(fresh),
        DailyChoice::Continue => {
            let run = resumable?.clone();
            Destination::Solo(SoloOptions::new(run.setup(), SoloStart::Resumed(Box::new(run))))
        }
        DailyChoice::Back => Destination::MainMenu,
    })
}

/// Tells the player that the last run crashed, and offers to share the report.
fn show_crash(report: &CrashReport, platform: &mut dyn Platform, ui: &mut Ui) -> Option<Destination> {
    let path = report.path.to_string_lossy();
    let wants_share = errors::show_crash(ui, &path, ui.touch)?;
    if wants_share && !platform.share(&ui.strings.get("crash-title"), &report.text) {
        ui.notify(ui.strings.format("crash-file", &[("path", path.into())]));
    }
    Some(Destination::Start)
}
