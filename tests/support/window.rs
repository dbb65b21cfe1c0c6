//! Runs the real game on a private X server, and plays it with real input events.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

/// The longest wait for the game. Software rendering on a busy machine is slow, but a passing test never reaches this.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A child process that ends with the test, however the test ends.
pub struct KillOnDrop(pub Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// How many tests are drawing, and the signal that one has ended.
static DRAWING: (Mutex<usize>, Condvar) = (Mutex::new(0), Condvar::new());

/// A test's turn to draw. Software rendering takes a whole core, so there is one turn for each.
struct DrawingTurn;

impl DrawingTurn {
    fn wait() -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        *DRAWING.1.wait_while(DRAWING.0.lock().unwrap(), |drawing| *drawing >= cores).unwrap() += 1;
        Self
    }
}

impl Drop for DrawingTurn {
    fn drop(&mut self) {
        *DRAWING.0.lock().unwrap() -= 1;
        DRAWING.1.notify_one();
    }
}

thread_local! {
    /// Each test has a thread of its own, so its turn ends with it.
    static TURN: DrawingTurn = DrawingTurn::wait();
}

/// An X server of 1280 by 720 pixels, and a data folder that lasts from one launch to the next.
///
/// There is no window manager, so a window opens in the top left corner and has the keyboard while
/// the pointer is over it.
pub struct VirtualDesktop {
    _server: KillOnDrop,
    display: String,
    folder: TempDir,
}

impl VirtualDesktop {
    /// Starts the X server, for a test that has the prerequisite `xvfb`.
    pub fn start() -> Self {
        TURN.with(|_| ());
        let folder = TempDir::new().expect("a temporary folder");
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset", "-fbdir"]);
        let mut server = KillOnDrop(
            command
                .arg(folder.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("this test needs Xvfb"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let desktop = Self { _server: server, display: format!(":{}", number.trim()), folder };
        desktop.xdotool(&["mousemove", "4", "4"]);
        desktop
    }

    /// Starts a window manager, which lasts as long as the result, for a test that has the prerequisite `openbox`.
    pub fn start_window_manager(&self) -> impl Sized + use<> {
        let ready = self.folder.path().join("managed");
        let mut command = Command::new("openbox");
        command
            .env("DISPLAY", &self.display)
            .env("HOME", self.folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let started = command.arg("--startup").arg(format!("touch {}", ready.display())).spawn();
        let manager = KillOnDrop(started.expect("this test needs openbox"));
        self.wait_to_see("the window manager", |_| ready.exists());
        manager
    }

    /// The value of `DISPLAY` for this desktop.
    pub fn display(&self) -> &str {
        &self.display
    }

    /// Where the game keeps its saves.
    pub fn data_dir(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// A command that runs another program on this desktop, with a home of its own.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display).env("HOME", self.folder.path()).env_remove("XDG_RUNTIME_DIR");
        command
    }

    /// A command that runs the game on this desktop, with its data folder.
    pub fn command(&self) -> Command {
        self.configure(Command::new(env!("CARGO_BIN_EXE_shoalfire")))
    }

    fn configure(&self, mut command: Command) -> Command {
        command.env("DISPLAY", &self.display).env_remove("SHOALFIRE_GL").arg("--data-dir").arg(self.data_dir());
        command
    }

    /// Starts the game with `--verbose`.
    pub fn launch(&self, arguments: &[&str], environment: &[(&str, &str)]) -> GameProcess {
        self.launch_with(Command::new(env!("CARGO_BIN_EXE_shoalfire")), arguments, environment)
    }

    /// Like [`VirtualDesktop::launch`], with a command that runs the game some other way, as in a network namespace.
    pub fn launch_with(&self, command: Command, arguments: &[&str], environment: &[(&str, &str)]) -> GameProcess {
        let mut command = self.configure(command);
        GameProcess::start(command.arg("--verbose").args(arguments).envs(environment.iter().copied()))
    }

    /// Taps keys in turn. They have X11's names, with spaces between: `"Tab shift+Tab Return"`.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&["key"].into_iter().chain(keys.split_whitespace()).collect::<Vec<_>>());
    }

    /// Types text. A tab or a newline in it presses that key.
    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--delay", "2", "--", &text.replace('\n', "\r")]);
    }

    /// Clicks the left button on a pixel.
    pub fn click(&self, x: u32, y: u32) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
    }

    /// Sends any other input, such as `keydown w`, `mousedown 1` or `mousemove_relative -- 40 -5`.
    pub fn xdotool(&self, arguments: &[&str]) {
        let status = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(arguments)
            .status()
            .expect("this test needs xdotool");
        assert!(status.success(), "xdotool {arguments:?} failed");
    }

    /// The id of the game's window, for xdotool.
    pub fn game_window(&self) -> String {
        let mut search = Command::new("xdotool");
        let found = search.env("DISPLAY", &self.display).args(["search", "--class", "shoalfire"]).output().unwrap();
        String::from_utf8_lossy(&found.stdout).lines().next().expect("the game has a window").to_owned()
    }

    /// The whole desktop as it is now.
    pub fn screenshot(&self) -> Screenshot {
        // The server keeps its frame buffer in an XWD file: a big-endian header, a colour map, pixels.
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let header = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (header_bytes, width, colors) = (header(0), header(4), header(19));
        let pixels = file[header_bytes + 12 * colors..].as_chunks().0.iter();
        Screenshot { width, pixels: pixels.map(|&[blue, green, red, _]| [red, green, blue]).collect() }
    }

    /// Takes screenshots until one satisfies `wanted`, and fails with `what` if none does.
    pub fn wait_to_see(&self, what: &str, wanted: impl Fn(&Screenshot) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !wanted(&self.screenshot()) {
            assert!(Instant::now() < deadline, "never saw {what}");
            thread::sleep(Duration::from_millis(100));
        }
    }
}

/// A picture of the desktop.
pub struct Screenshot {
    /// Pixels in a row.
    pub width: usize,
    /// Red, green and blue, row by row from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Screenshot {
    /// The red, green and blue of one pixel.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }
}

/// A running game. Dropping it kills the process.
pub struct GameProcess {
    process: KillOnDrop,
    lines: Receiver<String>,
    log: Vec<String>,
}

impl GameProcess {
    /// Starts `command`, whose standard error is the log.
    pub fn start(command: &mut Command) -> Self {
        let mut process = KillOnDrop(command.stderr(Stdio::piped()).spawn().expect("the game starts"));
        let (sender, lines) = mpsc::channel();
        let stderr = BufReader::new(process.0.stderr.take().unwrap());
        thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { process, lines, log: Vec::new() }
    }

    pub fn id(&self) -> u32 {
        self.process.0.id()
    }

    /// Reads the log up to the next line that contains `text`, and returns that line.
    pub fn wait_for(&mut self, text: &str) -> String {
        self.next_line_with(text, TIMEOUT).unwrap_or_else(|| panic!("no {text:?} after:\n{}", self.log.join("\n")))
    }

    /// Waits until some line of the log, read already or not, contains `text`. A slow frame can change their order.
    pub fn wait_until_logged(&mut self, text: &str) {
        if self.last_logged(text).is_none() {
            self.wait_for(text);
        }
    }

    /// The last line that contains `text`, of the log lines that have been read.
    pub fn last_logged(&self, text: &str) -> Option<&str> {
        self.log.iter().map(String::as_str).rfind(|line| line.contains(text))
    }

    /// Like [`GameProcess::wait_for`], but returns `None` after `timeout`. It still fails if the game ends.
    pub fn next_line_with(&mut self, text: &str, timeout: Duration) -> Option<String> {
        let deadline = Instant::now() + timeout;
        loop {
            let line = match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => panic!("ended before {text:?}:\n{}", self.log.join("\n")),
            };
            self.log.push(line.clone());
            if line.contains(text) {
                return Some(line);
            }
        }
    }

    /// Waits for the game to end by itself.
    pub fn wait_for_exit(mut self) -> ExitStatus {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            if let Some(status) = self.process.0.try_wait().unwrap() {
                return status;
            }
            assert!(Instant::now() < deadline, "the game did not end after:\n{}", self.log.join("\n"));
            thread::sleep(Duration::from_millis(20));
        }
    }
}
