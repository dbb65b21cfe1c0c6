//! Which screen is showing, and where each choice leads.

use super::backdrop::Backdrop;
use super::context::Context;
use super::dive::{Dive, Part};
use super::job::{Failure, Job, Status};
use super::load::{self, Loaded, Order};
use super::screens::login::Login;
use super::screens::pause::{self, Pause};
use super::screens::results::{self, Summary};
use super::screens::settings::SettingsScreen;
use super::screens::{self, loading, menu};
use super::store::{Notice, Player, Store, Trouble};
use crate::engine::content::Fault;
use crate::view::strings::Strings;

enum Screen {
    Login(Box<Login>),
    Menu,
    Settings(SettingsScreen),
    Loading(Job<Result<Loaded, Fault>>),
    /// Loaded, and waiting for the server's first word.
    Joining(Box<Dive>),
    Failed(String),
    Diving(Box<Dive>, Overlay),
}

/// What lies over a dive.
enum Overlay {
    Nothing,
    Pause(Pause),
    Settings(SettingsScreen),
    Results(Summary),
}

/// A wish from the command line to go straight into a match, as a guest.
pub struct Shortcut {
    /// The match.
    pub order: Order,
    /// What to call the guest.
    pub name: Option<String>,
}

/// The player's place in the game.
pub struct Flow {
    /// None once the player has quit.
    screen: Option<Screen>,
    player: Player,
    guest_name: String,
    /// What Play starts.
    order: Order,
    backdrop: Backdrop,
}

impl Flow {
    /// At the login, at the menu for a remembered player, or wherever `shortcut` leads.
    pub fn new(context: &mut Context, shortcut: Option<Shortcut>) -> Self {
        let guest_name = context.ui.strings.get("player-guest");
        let mut flow = Self {
            screen: None,
            player: Player::Guest,
            guest_name,
            order: Order::default(),
            backdrop: Backdrop::default(),
        };
        flow.screen = Some(match (shortcut, context.store.remembered()) {
            (Some(Shortcut { order, name }), _) => {
                flow.order = order;
                flow.guest_name = name.unwrap_or(flow.guest_name);
                flow.load(context)
            }
            (None, Some(player)) => {
                flow.player = player;
                Screen::Menu
            }
            (None, None) => Screen::Login(Box::default()),
        });
        flow
    }

    /// Whether the player has asked to leave the game.
    pub fn has_quit(&self) -> bool {
        self.screen.is_none()
    }

    /// Records a dive that closing the window cuts short.
    pub fn close(self, store: &mut Store) {
        if let Some(Screen::Diving(dive, Overlay::Nothing | Overlay::Pause(_) | Overlay::Settings(_))) = &self.screen {
            self.record(dive, store);
        }
    }

    /// Shows the present screen, and follows any choice that is made on it.
    pub fn frame(&mut self, context: &mut Context) {
        self.screen = match self.screen.take() {
            Some(Screen::Diving(dive, overlay)) => Some(self.dive(dive, overlay, context)),
            Some(screen) => {
                if matches!(screen, Screen::Login(_) | Screen::Menu | Screen::Settings(_)) {
                    self.backdrop.prepare(&self.order, context);
                }
                self.backdrop.draw(context);
                self.show(screen, context)
            }
            None => None,
        };
        context.input.set_captured(matches!(self.screen, Some(Screen::Diving(_, Overlay::Nothing))));
        for notice in context.store.take_notices() {
            context.ui.notify(sentence(&notice, &context.ui.strings));
        }
    }

    /// A screen over the backdrop. Returns the screen for the next frame.
    fn show(&mut self, mut screen: Screen, context: &mut Context) -> Option<Screen> {
        let Context { ui, store, library, .. } = context;
        let next = match &mut screen {
            Screen::Login(login) => login.show(ui, store).map(|player| {
                self.player = player;
                Screen::Menu
            }),
            Screen::Menu => match menu::show(ui, self.player_name(), &store.records(&self.player)) {
                Some(menu::Choice::Play) => Some(self.load(context)),
                Some(menu::Choice::Settings) => Some(Screen::Settings(SettingsScreen::default())),
                Some(menu::Choice::SignOut) => {
                    store.sign_out();
                    Some(Screen::Login(Box::default()))
                }
                Some(menu::Choice::Quit) => return None,
                None => None,
            },
            Screen::Settings(settings) => settings
                .show(ui, &mut store.settings, &mut store.layout, &library.content.diver)
                .then_some(Screen::Menu),
            Screen::Loading(job) => {
                let outcome = job.poll(context.seconds);
                let cancelled = self.show_loading(job.status, context);
                if cancelled {
                    Some(Screen::Menu)
                } else {
                    outcome.map(|outcome| self.join(outcome, context))
                }
            }
            Screen::Joining(dive) => {
                let cancelled = self.show_loading(Status { stage: "stage-join", fraction: 1.0 }, context);
                let lost = dive.is_cut_off().then(|| Screen::Failed(context.ui.strings.get("failure-server")));
                cancelled.then_some(Screen::Menu).or(lost)
            }
            Screen::Failed(cause) => screens::show_failure(ui, "loading-failed", cause).then_some(Screen::Menu),
            Screen::Diving(..) => None,
        };
        Some(match next.unwrap_or(screen) {
            Screen::Joining(mut dive) => match dive.has_arrived() {
                true => Screen::Diving(dive, Overlay::Nothing),
                false => Screen::Joining(dive),
            },
            other => other,
        })
    }

    fn load(&mut self, context: &Context) -> Screen {
        self.backdrop.give_way();
        Screen::Loading(load::start(&self.order, context))
    }

    /// Returns whether the player cancelled.
    fn show_loading(&self, status: Status, Context { ui, store, .. }: &mut Context) -> bool {
        let (level, stage) = (&ui.strings.title(&self.order.level), &ui.strings.get(status.stage));
        let tip = store.records(&self.player).dives as usize;
        loading::show(ui, &loading::Progress { level, stage, fraction: status.fraction, tip })
    }

    fn join(&self, outcome: Result<Result<Loaded, Fault>, Failure>, context: &mut Context) -> Screen {
        let strings = &context.ui.strings;
        let explain = |key, stage| Screen::Failed(strings.with(key, &[("stage", strings.get(stage).into())]));
        match outcome {
            Ok(Ok(mut loaded)) => {
                context.sea.install(&mut loaded);
                let coach = context.store.records(&self.player).best_wave < 3;
                let dive = Dive::start(loaded, &context.library, self.player_name(), self.order.bots, coach);
                dive.map_or_else(|error| Screen::Failed(error.to_string()), |dive| Screen::Joining(Box::new(dive)))
            }
            Ok(Err(fault)) => Screen::Failed(fault.to_string()),
            Err(Failure::Stalled(stage)) => explain("failure-stalled", stage),
            Err(Failure::Lost(stage)) => explain("failure-lost", stage),
        }
    }

    /// A dive and whatever lies over it. Returns the screen for the next frame.
    fn dive(&mut self, mut dive: Box<Dive>, mut overlay: Overlay, context: &mut Context) -> Screen {
        let part = match overlay {
            Overlay::Nothing => Part::Playing,
            Overlay::Pause(_) | Overlay::Settings(_) => Part::Paused,
            Overlay::Results(_) => Part::Over,
        };
        dive.frame(part, context);

        let Context { ui, store, input, library, .. } = context;
        let paused = || Overlay::Pause(Pause::default());
        let next = match &mut overlay {
            Overlay::Nothing if dive.is_cut_off() => {
                ui.notify(ui.strings.get("failure-server"));
                Some(Overlay::Results(self.record(&dive, store)))
            }
            Overlay::Nothing if dive.has_ended() => Some(Overlay::Results(self.record(&dive, store))),
            Overlay::Nothing => (dive.wants_pause() || input.focus_lost()).then(paused),
            Overlay::Pause(pause) => match pause.show(ui) {
                Some(pause::Choice::Resume) => Some(Overlay::Nothing),
                Some(pause::Choice::Settings) => Some(Overlay::Settings(SettingsScreen::default())),
                Some(pause::Choice::Leave) => {
                    self.record(&dive, store);
                    return Screen::Menu;
                }
                None => None,
            },
            Overlay::Settings(settings) => {
                settings.show(ui, &mut store.settings, &mut store.layout, &library.content.diver).then(paused)
            }
            Overlay::Results(summary) => match results::show(ui, summary) {
                Some(results::Choice::Again) => return self.load(context),
                Some(results::Choice::Menu) => return Screen::Menu,
                None => None,
            },
        };
        Screen::Diving(dive, next.unwrap_or(overlay))
    }

    /// A dive that was left before its first wave does not count.
    fn record(&self, dive: &Dive, store: &mut Store) -> Summary {
        let summary = dive.summary();
        Summary { new_best: summary.run.wave > 0 && store.add_run(&self.player, summary.run), ..summary }
    }

    fn player_name(&self) -> &str {
        match &self.player {
            Player::Guest => &self.guest_name,
            Player::Account(name) => name,
        }
    }
}

fn sentence(notice: &Notice, strings: &Strings) -> String {
    let key = match notice.trouble {
        Trouble::Restored => "save-restored",
        Trouble::Lost => "save-lost",
        Trouble::Newer => "save-newer",
        Trouble::Unreadable => "save-unreadable",
        Trouble::Unwritable => "save-unwritable",
    };
    strings.with(key, &[("file", notice.file.into())])
}
