//! Screens driven by scripted input, without a window.

use std::sync::LazyLock;

use glam::Vec2;
use shoalfire::app::input::{Input, InputEvent, Key, Modifiers, MouseButton};
use shoalfire::app::screens::login::LoginScreen;
use shoalfire::app::screens::{pause, results, settings};
use shoalfire::app::store::{PlayerIdentity, Settings, Store};
use shoalfire::app::widgets::Ui;
use shoalfire::game::content::Content;
use shoalfire::game::scoreboard::{ScoreLine, Scoreboard};
use shoalfire::view::hud::score_table::ScoreTable;
use shoalfire::view::strings::Strings;

use shoalfire::game::built_in::built_in_assets;

/// Five frames a second, so that many events share a frame.
const FRAME_SECONDS: f32 = 0.2;

static BOARD: LazyLock<Scoreboard> =
    LazyLock::new(|| Scoreboard { lines: vec![ScoreLine::default()], ..Scoreboard::default() });

fn solo_table(scoreboard: &Scoreboard) -> ScoreTable<'_> {
    ScoreTable { scoreboard, own_name: "" }
}

struct ScreenHarness {
    ui: Ui,
    input: Input,
}

impl ScreenHarness {
    fn new() -> Self {
        Self { ui: Ui::new(Strings::load(&built_in_assets()).unwrap()), input: Input::default() }
    }

    fn frame<T>(&mut self, events: &[InputEvent], screen: impl FnOnce(&mut Ui) -> T) -> T {
        self.ui.painter.begin(Vec2::new(800.0, 600.0));
        self.input.begin(FRAME_SECONDS);
        events.iter().for_each(|&event| self.input.push(event));
        self.ui.begin(&self.input, FRAME_SECONDS);
        let choice = screen(&mut self.ui);
        self.ui.finish();
        choice
    }

    /// Sends all of `events` in one frame, and runs up to `frames` more until a choice is made.
    fn burst<T>(
        &mut self,
        events: &[InputEvent],
        frames: usize,
        mut screen: impl FnMut(&mut Ui) -> Option<T>,
    ) -> Option<T> {
        self.frame(events, &mut screen).or_else(|| (0..frames).find_map(|_| self.frame(&[], &mut screen)))
    }
}

fn down(key: Key) -> InputEvent {
    InputEvent::KeyDown(key, Modifiers::default())
}

fn taps(keys: &[Key]) -> Vec<InputEvent> {
    keys.iter().flat_map(|&key| [down(key), InputEvent::KeyUp(key)]).collect()
}

fn typed(text: &str) -> Vec<InputEvent> {
    text.chars().map(InputEvent::Typed).collect()
}

#[test]
fn a_whole_form_typed_within_one_frame_lands_in_the_right_fields() {
    let (mut harness, mut login, mut store) = (ScreenHarness::new(), LoginScreen::new("Otter"), Store::open(None));
    let mut screen = |ui: &mut Ui| {
        // Leaves the hashing thread time to work.
        std::thread::sleep(std::time::Duration::from_millis(2));
        login.show(ui, &mut store)
    };
    harness.frame(&[], &mut screen);
    let events = [
        taps(&[Key::Tab; 6]),
        taps(&[Key::Enter]),
        typed("Водолазz"),
        taps(&[Key::Backspace, Key::Tab]),
        typed("secret"),
        taps(&[Key::Enter]),
        typed("secret"),
        taps(&[Key::Enter]),
    ];
    assert_eq!(harness.burst(&events.concat(), 5_000, screen), Some(PlayerIdentity::Account("Водолаз".into())));
}

#[test]
fn an_input_method_is_wanted_only_in_a_field_for_a_name_and_follows_the_caret() {
    let (mut harness, mut login, mut store) = (ScreenHarness::new(), LoginScreen::new("Otter"), Store::open(None));
    let mut position_after = |events: &[InputEvent]| {
        harness.burst(events, 3, |ui| login.show(ui, &mut store));
        harness.ui.ime_position()
    };
    assert!(
        position_after(&[]).is_some() && position_after(&taps(&[Key::Tab])).is_none(),
        "the nickname, and its button"
    );
    let (start, later) = (position_after(&taps(&[Key::Tab])).unwrap(), position_after(&typed("Ada")).unwrap());
    assert!(later.x > start.x + 10.0 && later.y == start.y, "{start} {later}");
    // The password, and then a switch.
    assert_eq!([(); 2].map(|()| position_after(&taps(&[Key::Tab]))), [None; 2]);
    assert_eq!(position_after(&taps(&[Key::Up, Key::Up])), Some(later));
    harness.frame(&[], |_| ());
    assert_eq!(harness.ui.ime_position(), None, "a match shows no screen");
}

#[test]
fn the_key_that_pauses_does_not_also_resume() {
    let (mut harness, mut pause) = (ScreenHarness::new(), pause::PauseMenu::default());
    assert_eq!(harness.frame(&[down(Key::Escape)], |ui| pause.show(ui, solo_table(&BOARD), None)), None);
    assert_eq!(
        harness.frame(&[down(Key::Escape), InputEvent::KeyUp(Key::Escape)], |ui| pause.show(
            ui,
            solo_table(&BOARD),
            None
        )),
        None
    );
    assert_eq!(
        harness.frame(&taps(&[Key::Escape]), |ui| pause.show(ui, solo_table(&BOARD), None)),
        Some(pause::PauseChoice::Resume)
    );
}

#[test]
fn leaving_a_match_asks_first() {
    let (mut harness, mut pause) = (ScreenHarness::new(), pause::PauseMenu::default());
    harness.frame(&[], |ui| pause.show(ui, solo_table(&BOARD), None));
    assert_eq!(
        harness.burst(&taps(&[Key::Tab, Key::Tab, Key::Enter, Key::Enter]), 9, |ui| pause.show(
            ui,
            solo_table(&BOARD),
            None
        )),
        None
    );
    let confirmed = taps(&[Key::Tab, Key::Tab, Key::Enter, Key::Right, Key::Enter]);
    assert_eq!(
        harness.burst(&confirmed, 9, |ui| pause.show(ui, solo_table(&BOARD), None)),
        Some(pause::PauseChoice::Leave)
    );
}

#[test]
fn the_results_ignore_a_player_who_is_still_fighting() {
    let summary =
        results::MatchSummary { table: solo_table(&BOARD), upgrades: &[], new_best: false, earned: None, notes: None };
    let mut harness = ScreenHarness::new();
    let choices = [(); 4].map(|()| harness.frame(&taps(&[Key::Space]), |ui| results::show(ui, summary)));
    assert_eq!(choices, [None, None, None, Some(results::ResultsChoice::Again)]);
}

#[test]
fn a_slider_follows_a_drag_beyond_its_end_and_lets_go() {
    let (mut harness, mut chosen) = (ScreenHarness::new(), Store::open(None));
    let (mut page, rules) = (settings::SettingsScreen::default(), Content::load(&built_in_assets()).unwrap().diver);
    let device = settings::ControlsInfo { rules: &rules, has_gyroscope: false };
    let mut screen = |ui: &mut Ui| page.show(ui, &mut chosen, device).then_some(());
    harness.frame(&[], &mut screen);
    let (_, slider, _) = harness.ui.controls().find(|&(key, ..)| key == "settings-sensitivity").unwrap();
    let drag = [
        InputEvent::PointerMoved(slider.center()),
        InputEvent::ButtonDown(MouseButton::Left),
        InputEvent::PointerMoved(Vec2::new(790.0, 20.0)),
        InputEvent::ButtonUp(MouseButton::Left),
        InputEvent::PointerMoved(Vec2::new(100.0, 210.0)),
    ];
    harness.burst(&drag, 5, screen);
    assert_eq!(chosen.settings, Settings { sensitivity: 4.0, ..Settings::default() });
}

mod text_field {
    use shoalfire::app::platform::TextKind;
    use shoalfire::app::widgets::TextField;
    use shoalfire::view::paint::{Rect, TextStyle};

    use super::*;

    const LEFT: f32 = 100.0;
    const WIDTH: f32 = 300.0;
    /// From the field's edge to its text.
    const PADDING: f32 = 14.0;
    const PRESS: InputEvent = InputEvent::ButtonDown(MouseButton::Left);
    const RELEASE: InputEvent = InputEvent::ButtonUp(MouseButton::Left);

    struct Form(ScreenHarness, TextField);

    impl Form {
        fn holding(text: &str) -> Self {
            let mut form = Self(ScreenHarness::new(), TextField::new(TextKind::Plain, |_| true));
            form.1.set(text);
            form.send(&[], 1);
            form
        }

        fn send(&mut self, events: &[InputEvent], frames: usize) {
            self.0.burst(events, frames, |ui| {
                ui.begin_screen("form");
                ui.text_field("host-name", Rect::new(Vec2::new(LEFT, 100.0), Vec2::new(WIDTH, 50.0)), &mut self.1);
                None::<()>
            });
        }

        /// Moves the pointer to the end of `prefix`.
        fn after(&mut self, prefix: &str) -> InputEvent {
            let x = LEFT + PADDING + self.0.ui.painter.measure(prefix, TextStyle::new(18.0));
            InputEvent::PointerMoved(Vec2::new(x, 130.0))
        }

        /// The text after `events`, when a star is typed over whatever they selected.
        fn starred(mut self, events: &[InputEvent]) -> String {
            self.send(events, events.len());
            self.send(&typed("*"), 0);
            self.1.text().to_owned()
        }
    }

    #[test]
    fn the_mouse_selects_by_drag_by_shift_and_by_two_or_three_clicks() {
        let form = || Form::holding("Ada Zoë Diver");
        let [from, to] = ["Ada Z", "Ada Zoë Di"].map(|prefix| form().after(prefix));
        assert_eq!(form().starred(&[from, PRESS, RELEASE]), "Ada Z*oë Diver");
        assert_eq!(form().starred(&[from, PRESS, to, RELEASE]), "Ada Z*ver");
        assert_eq!(form().starred(&[to, PRESS, from, RELEASE]), "Ada Z*ver");
        assert_eq!(form().starred(&[from, PRESS, RELEASE, down(Key::LeftShift), to, PRESS, RELEASE]), "Ada Z*ver");
        assert_eq!(form().starred(&[from, PRESS, RELEASE, PRESS, RELEASE]), "Ada * Diver");
        assert_eq!(form().starred(&[from, PRESS, RELEASE, PRESS, RELEASE, PRESS, RELEASE]), "*");
    }

    #[test]
    fn in_right_to_left_text_the_caret_goes_where_the_mouse_and_the_arrows_point() {
        let form = || Form::holding("שלום דן");
        // From the left, the second word comes first.
        let [left_end, between, right_end] = ["", "דן", "שלום דן"].map(|seen| form().after(seen));
        assert_eq!(form().starred(&[left_end, PRESS, RELEASE]), "שלום דן*");
        assert_eq!(form().starred(&[right_end, PRESS, RELEASE]), "*שלום דן");
        assert_eq!(form().starred(&[between, PRESS, RELEASE]), "שלום *דן");
        assert_eq!(form().starred(&[between, PRESS, InputEvent::PointerMoved(Vec2::Y * 130.0), RELEASE]), "שלום *");
        assert_eq!(form().starred(&[down(Key::Right)]), "שלום ד*ן");
        assert_eq!(form().starred(&[down(Key::Home), down(Key::Left)]), "ש*לום דן");
        assert_eq!(form().starred(&[down(Key::Backspace)]), "שלום ד*");
    }

    #[test]
    fn shift_selects_with_the_arrows_home_and_end() {
        let shifted = |key| InputEvent::KeyDown(key, Modifiers { shift: true, ..Modifiers::default() });
        let starred = |events: &[InputEvent]| Form::holding("Ada Zoë").starred(events);
        assert_eq!(starred(&[shifted(Key::Left), shifted(Key::Left)]), "Ada Z*");
        assert_eq!(starred(&[down(Key::Left), shifted(Key::Home)]), "*ë");
        assert_eq!(starred(&[down(Key::Home), down(Key::Right), shifted(Key::End)]), "A*");
    }

    #[test]
    fn long_text_shows_its_caret_and_scrolls_under_a_drag() {
        let mut form = Form::holding(&format!("start {} end", "-".repeat(80)));
        let shows =
            |form: &Form, word| form.0.ui.painter.painted_lines().any(|line| line.fits && line.text.contains(word));
        assert!(shows(&form, "end") && !shows(&form, "start"));
        let at = |x| InputEvent::PointerMoved(Vec2::new(x, 130.0));
        form.send(&[at(LEFT + WIDTH - 2.0), PRESS, at(0.0)], 100);
        assert!(shows(&form, "start") && !shows(&form, "end"));
        assert_eq!(form.starred(&[RELEASE]), "*");
    }
}
