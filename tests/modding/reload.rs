//! Hot reloading: files are saved while the whole game runs, without a window.

use std::thread;
use std::time::{Duration, Instant};

use glam::Vec2;
use shoalfire::app::input::{Input, InputEvent, Key, Modifiers, MouseButton};
use shoalfire::app::platform::{PhoneBridge, PhonePlatform};
use shoalfire::app::{Launch, Shell, Shortcut};
use shoalfire::game::setup::MatchSetup;
use tempfile::TempDir;

use crate::{ModFolder, NEEDLER, TEST_LEVEL};

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(90);

struct RunningGame {
    shell: Shell,
    last_frame: Instant,
    _saves: TempDir,
}

impl RunningGame {
    /// Starts in a solo match of `mode`, or else at the login screen.
    fn start(folder: &ModFolder, mode: Option<&str>) -> Self {
        let saves = TempDir::new().unwrap();
        let setup = mode.map(|mode| MatchSetup { mode: mode.to_owned(), ..MatchSetup::default() });
        let launch = Launch {
            assets_folder: Some(folder.path().to_owned()),
            shortcut: setup.map(|setup| Shortcut::Play { setup, seed: Some(1), tutorial: false }),
            fish: Some(2_000),
            language: Some("en".to_owned()),
            ..Launch::new(folder.assets())
        };
        // A phone is the platform that needs no window.
        let bridge = PhoneBridge::new(|_| ());
        bridge.on_create(saves.path().to_owned(), "en".to_owned(), 1.0, false);
        let shell = Shell::new(launch, Box::new(PhonePlatform::new(bridge, None))).unwrap();
        Self { shell, last_frame: Instant::now(), _saves: saves }
    }

    fn frame(&mut self, events: &[InputEvent]) {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        let push = |input: &mut Input, _| events.iter().for_each(|&event| input.push(event));
        self.shell.frame(Vec2::new(1280.0, 720.0), seconds, push).unwrap();
    }

    fn text(&self) -> Vec<String> {
        self.shell.ui().painter.painted_lines().map(|line| line.text.to_lowercase()).collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.text().iter().any(|line| line.contains(text))
    }

    #[track_caller]
    fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !done(self) {
            assert!(Instant::now() < deadline, "it still shows {:?}", self.text());
            self.frame(&[]);
            thread::sleep(Duration::from_millis(25));
        }
    }

    #[track_caller]
    fn wait_to_see(&mut self, text: &str) {
        self.run_until(|game| game.shows(text));
    }

    fn click(&mut self, key: &str) {
        let (_, area, _) = self.shell.ui().controls().find(|&(known, ..)| known == key).unwrap();
        let button = MouseButton::Left;
        self.frame(&[
            InputEvent::PointerMoved(area.at(0.8, 0.5)),
            InputEvent::ButtonDown(button),
            InputEvent::ButtonUp(button),
        ]);
        (0..5).for_each(|_| self.frame(&[]));
    }

    /// From the main menu, chooses the added level "shelf". It has the reef's scenery, and so comes next to it.
    fn choose_shelf(&mut self) {
        self.click("setup-level");
        self.wait_to_see("shelf");
        for key in [Key::Tab, Key::Enter] {
            self.frame(&[InputEvent::KeyDown(key, Modifiers::default()), InputEvent::KeyUp(key)]);
            (0..5).for_each(|_| self.frame(&[]));
        }
    }

    fn ticks(&self) -> u32 {
        self.shell.scoreboard().map_or(0, |board| board.ticks)
    }
}

/// A mod in which the first wave never comes during a test.
fn quiet_mod() -> ModFolder {
    let folder = ModFolder::new();
    folder.edit("modes/survival.ron", "first_rest_seconds: ", "first_rest_seconds: 300");
    folder
}

#[test]
fn a_saved_weapon_is_in_the_divers_hands_and_a_paused_game_stays_paused() {
    let folder = quiet_mod();
    let mut game = RunningGame::start(&folder, Some("survival"));
    game.wait_to_see("needler");
    folder.edit(NEEDLER, "magazine: 30", "magazine: 777");
    game.wait_to_see("777");

    game.frame(&[InputEvent::FocusLost]);
    game.run_until(|game| game.shell.ui().screen_name() == Some("pause") && !game.shows("reloaded"));
    folder.edit(NEEDLER, "magazine: 777", "magazine: 888");
    game.wait_to_see("reloaded");
    game.run_until(|game| game.shell.ui().screen_name() == Some("pause") && game.ticks() > 0);
    game.frame(&[
        InputEvent::FocusRegained,
        InputEvent::KeyDown(Key::Escape, Modifiers::default()),
        InputEvent::KeyUp(Key::Escape),
    ]);
    game.wait_to_see("888");
}

#[test]
fn a_fault_is_shown_and_changes_nothing_until_it_is_mended_and_looks_leave_the_match_running() {
    let folder = quiet_mod();
    let mut game = RunningGame::start(&folder, Some("survival"));
    game.run_until(|game| game.ticks() > 120);
    let ticks = std::cell::Cell::new(0);
    let runs_on_to = |game: &mut RunningGame, text: &str| {
        game.run_until(|game| {
            assert!(ticks.replace(game.ticks()) <= game.ticks(), "the match began again");
            game.shows(text)
        });
    };

    let line = folder.edit(NEEDLER, "magazine: 30", "magazin: 30");
    folder.write("strings/en/zz.ftl", "title-needler = Tickler");
    runs_on_to(&mut game, &format!("weapons/needler.ron:{line}: there is no field called `magazin`"));
    assert!(game.text().contains(&"needler".to_owned()));

    folder.edit("levels/reef.ron", "[(8, 0)]", "[(-5, -8)]");
    folder.edit(NEEDLER, "magazin: 30", "magazine: 30");
    runs_on_to(&mut game, "inside rock");

    folder.edit("species/fusilier.ron", "gloss: ", "gloss: 0");
    folder.edit("scenery/reef.ron", "shafts: ", "shafts: 0");
    folder.write("levels/reef.ron", TEST_LEVEL);
    runs_on_to(&mut game, "tickler");
    assert!(!game.shows("not reloaded"));
}

#[test]
fn an_added_machine_and_its_tree_join_the_run_at_the_wave_that_it_had_reached() {
    let folder = ModFolder::new();
    // The first wave is a machine that wears out by itself.
    folder.write("blueprints/dud.ron", r#"(extends: "skitter", components: (Expires: (seconds: 0.1)))"#);
    folder.write("modes/survival.ron", include_str!("../window/assets/modes/survival.ron"));
    folder.edit("modes/survival.ron", " rest_seconds: 9", " rest_seconds: 1");
    folder.edit("modes/survival.ron", r#"[("target", 1)], [("skitter", 12)]"#, r#"[("dud", 1)], [("skitter", 1)]"#);
    let mut game = RunningGame::start(&folder, Some("survival"));
    let wave_and_enemies = |game: &RunningGame| {
        game.shell.scoreboard().map(|board| {
            (board.match_state.mode.wave().unwrap(), board.match_state.mode.survival().unwrap().machines_left)
        })
    };
    game.run_until(|game| wave_and_enemies(game) == Some((2, 1)));

    // The new blueprint's name sorts first, so every other blueprint gets a new id.
    folder.write("trees/doze.ron", "Wait(3600)");
    folder.write("blueprints/aardvark.ron", r#"(extends: "skitter", components: (Brain: (tree: "doze")))"#);
    folder.edit("modes/survival.ron", r#"[("dud", 1)], [("skitter", 1)]"#, r#"[("aardvark", 3)], [("aardvark", 7)]"#);
    game.run_until(|game| wave_and_enemies(game) == Some((2, 7)));
}

#[test]
fn an_edited_level_is_baked_again_when_it_is_showing_and_when_it_is_chosen_later() {
    let folder = ModFolder::new();
    folder.write("levels/shelf.ron", TEST_LEVEL);
    let mut game = RunningGame::start(&folder, None);
    // The menus' camera hovers a little over the sand.
    let is_over_sand_at = |height: f32| {
        move |game: &RunningGame| game.shell.view().is_some_and(|(camera, _)| (camera.eye.y - height - 2.0).abs() < 0.6)
    };
    let raise = |level: &str, height: f32| {
        folder.edit(level, "mounds: []", &format!("mounds: [(at: (0, 0), radius: 60, rise: {height})]"));
    };
    game.run_until(is_over_sand_at(0.0));
    raise("levels/shelf.ron", 4.0);
    raise("levels/reef.ron", 2.0);
    game.run_until(is_over_sand_at(2.0));

    game.click("login-guest");
    game.choose_shelf();
    game.run_until(is_over_sand_at(4.0));
}

#[test]
fn the_menus_reload_too_and_survive_losing_the_chosen_level() {
    let folder = ModFolder::new();
    folder.write("levels/shelf.ron", TEST_LEVEL);
    let mut game = RunningGame::start(&folder, None);
    game.wait_to_see("play as guest");
    game.click("login-guest");
    game.choose_shelf();
    game.run_until(|game| game.shell.ui().screen_name() == Some("menu") && game.shows("shelf"));

    std::fs::remove_file(folder.path().join("levels/shelf.ron")).unwrap();
    folder.write("strings/en/zz.ftl", "menu-host = Invite");
    game.run_until(|game| game.shows("invite") && !game.shows("shelf"));
}

#[test]
fn the_window_names_files_without_effect_at_the_start_and_as_they_come_until_they_go() {
    let folder = ModFolder::new();
    folder.write("mod.zip", "PK");
    let mut game = RunningGame::start(&folder, None);
    game.frame(&[]);
    assert!(game.shows("warning: mod.zip: nothing reads this file, which is an archive"), "{:?}", game.text());
    std::fs::remove_file(folder.path().join("mod.zip")).unwrap();
    folder.write("strings/en/zz.ftl", "menu-paly = Dive");
    game.wait_to_see("strings/en/zz.ftl:1: `menu-paly` has no effect");
    assert!(!game.shows("mod.zip"));
}
