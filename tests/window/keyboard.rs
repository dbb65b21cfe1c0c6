//! Real key events on several layouts, the clipboard, and an input method.

use std::ffi::CString;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use shoalfire::app::input::{Bindings, InputAction, KeyOrButton};
use shoalfire::app::store::Store;
use x11_dl::xlib::{Display, Xlib};
use x11_dl::xtest::Xf86vmode as XTest;

use crate::support::window::{GameProcess, KillOnDrop, VirtualDesktop};
use crate::TEST_ASSETS;

const WINDOW: [&str; 2] = ["--window", "400x300"];

/// Each layout as `setxkbmap` takes it, its first six letters, some keys, and the text that they type.
const LAYOUTS: [(&str, &str, &str, &str); 8] = [
    ("ru", "ЙЦУКЕН", "Shift+` ; b r", "Ёжик"),
    ("fr", "AZERTY", "n o Shift+[ e l 2 [ q Shift+2", "noëléâ2"),
    ("es", "QWERTY", "j o s ' e ; ' x ' Backspace a", "joséñ´xa"),
    ("de", "QWERTZ", "y o = Shift+e - AltGr+q", "zoÉß@"),
    ("gr", ";ΣΕΡΤΥ", "c ; a r i", "ψάρι"),
    ("cz", "QWERTZ", "Shift+= y 2 = u", "žěú"),
    ("us(dvorak) -option compose:menu", "',.PYF", "Menu s d Menu Shift+q a", "œä"),
    ("tr", "QWERTY", "i ' AltGr+Shift+; e", "ıié"),
];

/// Presses keys by position. xdotool would go by keysym, and change the group to reach one.
struct Keyboard<'a> {
    desktop: &'a VirtualDesktop,
    xlib: Xlib,
    xtest: XTest,
    display: *mut Display,
}

impl<'a> Keyboard<'a> {
    fn plug_into(desktop: &'a VirtualDesktop) -> Self {
        let (xlib, xtest) = (Xlib::open().unwrap(), XTest::open().unwrap());
        // SAFETY: the name is a C string. Other tests use Xlib on their own threads.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(CString::new(desktop.display()).unwrap().as_ptr())
        };
        assert!(!display.is_null());
        let keyboard = Self { desktop, xlib, xtest, display };
        // The server takes its layout from the device that was used last.
        keyboard.tap("Shift");
        keyboard
    }

    fn set_layout(&self, layout: &str) {
        let mut command = self.desktop.program("setxkbmap");
        assert!(command.args(["-option", ""]).args(layout.split(' ')).status().unwrap().success());
    }

    fn set(&self, key: &str, is_down: bool) {
        let rows = [(10, "1234567890-="), (24, "qwertyuiop[]"), (38, "asdfghjkl;'`"), (52, "zxcvbnm,./")];
        let named = "Esc=9 Backspace=22 Tab=23 Enter=36 Ctrl=37 Shift=50 Space=65 Caps=66 AltGr=108 Left=113 Menu=135";
        let by_name = || named.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('=')?.parse().ok());
        let by_row = rows.iter().find_map(|(first, row)| Some(first + row.find(key)? as u32));
        // SAFETY: the connection is open.
        unsafe {
            (self.xtest.XTestFakeKeyEvent)(self.display, by_row.or_else(by_name).unwrap(), is_down.into(), 0);
            (self.xlib.XSync)(self.display, 0);
        }
    }

    /// Taps keys in turn, named as on a US keyboard: `"a Shift+b Enter"`.
    fn tap(&self, keys: &str) {
        for chord in keys.split(' ') {
            chord.split('+').for_each(|key| self.set(key, true));
            chord.rsplit('+').for_each(|key| self.set(key, false));
        }
    }

    /// Cuts the focused field's text with `select_all` and `cut`, and checks what another program can then paste.
    #[track_caller]
    fn assert_cuts(&self, select_all_and_cut: &str, expected: &str) {
        self.tap(select_all_and_cut);
        let deadline = Instant::now() + Duration::from_secs(30);
        loop {
            // The clipboard's last owner may be one that has hung.
            let mut xclip = self.desktop.program("timeout");
            let output = xclip.args(["2", "xclip", "-selection", "clipboard", "-out"]).output().unwrap();
            let pasted = String::from_utf8_lossy(&output.stdout);
            if pasted == expected {
                return;
            }
            assert!(Instant::now() < deadline, "the clipboard holds {pasted:?}, not {expected:?}: {output:?}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Has another program offer `bytes` of a MIME type or X11 target, for as long as the result lives.
    fn offer(&self, target: &str, bytes: &[u8]) -> KillOnDrop {
        let mut command = self.desktop.program("xclip");
        command.args(["-selection", "clipboard", "-quiet", "-target", target]);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // SAFETY: the connection is open, and the name is a C string.
        let owner = || unsafe {
            (self.xlib.XGetSelectionOwner)(
                self.display,
                (self.xlib.XInternAtom)(self.display, c"CLIPBOARD".as_ptr(), 0),
            )
        };
        let (before, mut process) = (owner(), KillOnDrop(command.spawn().expect("this test needs xclip")));
        process.0.stdin.take().unwrap().write_all(bytes).unwrap();
        self.desktop.wait_to_see("xclip own the clipboard", |_| ![0, before].contains(&owner()));
        process
    }
}

impl Drop for Keyboard<'_> {
    fn drop(&mut self) {
        // SAFETY: the connection is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}

/// The game on its first screen, where the nickname has the focus and is selected.
fn at_login(desktop: &VirtualDesktop, environment: &[(&str, &str)]) -> GameProcess {
    let mut game = desktop.launch(&[WINDOW, TEST_ASSETS].concat(), &[&[("XMODIFIERS", "")], environment].concat());
    game.wait_for("screen: login");
    game
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn the_same_keys_walk_and_change_weapon_on_every_layout() {
    let desktop = VirtualDesktop::start();
    let keyboard = Keyboard::plug_into(&desktop);
    keyboard.set_layout("ru");
    let mut game = desktop.launch(&[&WINDOW[..], &TEST_ASSETS, &["play", "--fish", "2000"]].concat(), &[]);
    let z_and_weapon = |game: &mut GameProcess| {
        let z: f32 = game.wait_for("dive: at").split(' ').nth(4).unwrap().parse().unwrap();
        let weapon = game.wait_for("dive: holding").rsplit(' ').next().unwrap().to_owned();
        game.wait_for("mouse: captured");
        (z, weapon)
    };
    let mut z = z_and_weapon(&mut game).0;
    for (index, (layout, ..)) in LAYOUTS.into_iter().enumerate() {
        keyboard.set_layout(layout);
        // Back and forth, so that what is left of the last walk cannot pass for this one.
        let (walk, sign, weapon) = [("w", -1.0, "2"), ("s", 1.0, "1")][index % 2];
        let start = z;
        // A slow frame may miss the whole of a short walk.
        let has_obeyed = (1..=20).any(|attempt| {
            keyboard.tap(weapon);
            keyboard.set(walk, true);
            thread::sleep(Duration::from_millis(300) * attempt.min(4));
            keyboard.set(walk, false);
            keyboard.tap("Esc");
            game.wait_for("screen: pause");
            keyboard.tap("Enter");
            let held;
            (z, held) = z_and_weapon(&mut game);
            (z - start) * sign > 0.3 && held == weapon
        });
        assert!(has_obeyed, "on {layout}, {walk} and {weapon} did nothing");
    }
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn accents_are_typed_and_shortcuts_work_as_the_layout_changes() {
    let desktop = VirtualDesktop::start();
    let (keyboard, mut game) = (Keyboard::plug_into(&desktop), at_login(&desktop, &[("LC_ALL", "C")]));
    let title = desktop.program("xdotool").args(["getwindowname", &desktop.game_window()]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&title.stdout).trim(), "Shoalfire");
    for (layout, letters, keys, text) in LAYOUTS {
        keyboard.set_layout(layout);
        game.wait_for(&format!("keyboard: {letters}"));
        keyboard.tap(keys);
        let select_all_and_cut = match layout {
            "fr" => "Ctrl+q Ctrl+x",
            _ if layout.contains("dvorak") => "Ctrl+a Ctrl+b",
            _ => "Ctrl+a Ctrl+x",
        };
        keyboard.assert_cuts(select_all_and_cut, text);
    }

    keyboard.set_layout("us,ru -option grp:caps_toggle");
    keyboard.tap("d Caps");
    game.wait_for("keyboard: ЙЦУКЕН");
    keyboard.tap("d Ctrl+v Caps d");
    game.wait_for("keyboard: QWERTY");
    keyboard.assert_cuts("Ctrl+a Ctrl+x", "dвıiéd");
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn another_programs_text_is_pasted_and_no_clipboard_stops_the_game() {
    let desktop = VirtualDesktop::start();
    let (keyboard, mut game) = (Keyboard::plug_into(&desktop), at_login(&desktop, &[]));
    // On to the account's name, which has the password after it.
    keyboard.tap("Tab Tab");
    let _lines = keyboard.offer("UTF8_STRING", "\nZoë 深海\nsecond line".as_bytes());
    keyboard.assert_cuts("Ctrl+v Ctrl+a Ctrl+x", "Zoë 深海");

    let _picture = keyboard.offer("image/png", b"\x89PNG\r\n\x1a\n\xff\xfe");
    keyboard.assert_cuts("Ctrl+v a Ctrl+a Ctrl+x", "a");

    // If any of this went into the password, the account below could not be created.
    let _huge = keyboard.offer("UTF8_STRING", &vec![b'x'; 8 << 20]);
    keyboard.assert_cuts("Tab Ctrl+v Shift+Tab b Ctrl+a Ctrl+x", "b");

    let hung = keyboard.offer("UTF8_STRING", b"never sent");
    assert!(Command::new("kill").args(["-STOP", &hung.0.id().to_string()]).status().unwrap().success());
    keyboard.assert_cuts("Ctrl+v Ctrl+v Ctrl+v c Ctrl+a Ctrl+x", "c");

    keyboard.tap("Shift+Tab Shift+Tab Shift+Tab Enter a d a Tab k e l p k e l p Tab k e l p k e l p Enter");
    game.wait_for("screen: menu");
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn keys_that_a_french_player_saved_by_their_letters_stay_under_the_same_fingers() {
    let desktop = VirtualDesktop::start();
    let keyboard = Keyboard::plug_into(&desktop);
    keyboard.set_layout("fr");
    fs::create_dir(desktop.data_dir()).unwrap();
    let saved = r#"(version: 2, data: (keys: [
        (action: "forward", keys: ["Z", "↑"]), (action: "left", keys: ["Q", "←"]), (action: "lure", keys: ["A", "G"]),
        (action: "strike", keys: ["W", "M"]),
    ]))"#;
    fs::write(desktop.data_dir().join("settings.ron"), saved).unwrap();
    let mut expected = Bindings::default();
    expected.bind(InputAction::Strike, 0, KeyOrButton::from_name("Z"));
    expected.bind(InputAction::Strike, 1, KeyOrButton::from_name(";"));
    // The second start must not convert them again.
    for _ in 0..2 {
        let mut game = at_login(&desktop, &[]);
        keyboard.tap("Enter");
        game.wait_for("screen: menu");
        assert_eq!(Store::open(Some(&desktop.data_dir())).settings.keys, expected);
    }
}

#[test]
#[ignore = "needs Fcitx 5 with Hangul; see docs/testing.md"]
fn an_input_method_writes_names_but_not_passwords_and_may_come_and_go() {
    let desktop = VirtualDesktop::start();
    let keyboard = Keyboard::plug_into(&desktop);
    let mut game = at_login(&desktop, &[("XMODIFIERS", "@im=fcitx"), ("LC_ALL", "C.UTF-8")]);
    game.wait_for("input method: no answer");
    let start_fcitx = |game: &mut GameProcess| {
        let config = desktop.data_dir().join("config");
        fs::create_dir_all(config.join("fcitx5")).unwrap();
        let profile = "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=hangul\n\
            [Groups/0/Items/0]\nName=keyboard-us\n[Groups/0/Items/1]\nName=hangul\n[GroupOrder]\n0=Default\n";
        fs::write(config.join("fcitx5/profile"), profile).unwrap();
        let mut command = desktop.program("fcitx5");
        command.args(["--disable=all", "--enable=xcb,xim,keyboard,hangul"]).env("XDG_CONFIG_HOME", config);
        let fcitx = KillOnDrop(command.stderr(Stdio::null()).spawn().expect("this test needs fcitx5"));
        let is_found = (0..20).any(|_| {
            keyboard.tap("Tab Shift+Tab");
            game.next_line_with("input method: on", Duration::from_secs(5)).is_some()
        });
        assert!(is_found);
        fcitx
    };

    // Ctrl+Space turns Korean on, and Backspace takes back one letter of the unfinished syllable.
    let fcitx = start_fcitx(&mut game);
    keyboard.tap("a Ctrl+Space q k e k r Backspace Space");
    keyboard.assert_cuts("Ctrl+a Ctrl+x", "a바다 ");
    drop(fcitx);
    game.wait_for("input method: ended");
    keyboard.assert_cuts("q k Ctrl+a Ctrl+x", "qk");

    let _fcitx = start_fcitx(&mut game);
    for (keys, state) in [("Shift+Tab", "off"), ("Enter", "on"), ("Ctrl+Space q k e k Tab", "off")] {
        keyboard.tap(keys);
        game.wait_for(&format!("input method: {state}"));
    }
    keyboard.tap("k e l p k e l p Tab k e l p k e l p Enter");
    game.wait_for("screen: menu");
    let mut store = Store::open(Some(&desktop.data_dir()));
    let job = store.sign_in("바다", "kelpkelp").unwrap();
    let outcome = std::iter::repeat_with(|| store.poll_password_job(&job, false)).flatten().next();
    assert!(outcome.unwrap().is_ok());
}
