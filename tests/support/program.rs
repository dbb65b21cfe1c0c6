//! Runs the commands that need no window in the background, and reads their reports.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{channel, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use nanoserde::DeJson;

/// Generous, for a busy machine. A passing test never waits it out.
const PATIENCE: Duration = Duration::from_secs(90);

/// A line of `players`.
#[derive(Clone, Debug, DeJson, PartialEq)]
#[allow(missing_docs, reason = "they are the report's own names")]
pub struct PlayerRow {
    pub name: String,
    pub score: u32,
    pub kills: u32,
    pub deaths: u32,
    pub shots: u32,
    pub hits: u32,
}

/// The report of `host`.
#[derive(Debug, DeJson)]
#[allow(missing_docs, reason = "they are the report's own names")]
pub struct HostReport {
    pub players: Vec<PlayerRow>,
}

/// The report of `join --bot`.
#[derive(Debug, DeJson)]
#[allow(missing_docs, reason = "they are the report's own names")]
pub struct BotReport {
    pub players: Vec<PlayerRow>,
    pub seconds: f64,
    pub bytes_in: u64,
    pub bytes_out: u64,
    pub reconnects: u32,
}

/// A line of the report of `list`.
#[derive(Debug, DeJson)]
#[allow(missing_docs, reason = "they are the report's own names")]
pub struct HostRow {
    pub name: String,
    pub address: String,
    pub mode: String,
    pub level: String,
    pub players: usize,
    pub max_players: usize,
    pub locked: bool,
    pub compatible: bool,
}

/// A running command, which ends with the test however the test ends.
pub struct Program {
    child: Child,
    /// Each with whether it is from standard error.
    lines: Receiver<(bool, String)>,
    /// The lines of standard output that have been read.
    pub output: Vec<String>,
    /// And those of standard error.
    pub errors: Vec<String>,
}

impl Program {
    /// Starts `command` with `arguments`, which are separated by spaces.
    pub fn start(mut command: Command, arguments: &str) -> Self {
        command.args(arguments.split_whitespace()).env_remove("DISPLAY");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("the program starts");
        let (sender, lines) = channel();
        forward(child.stdout.take().unwrap(), false, sender.clone());
        forward(child.stderr.take().unwrap(), true, sender);
        Self { child, lines, output: Vec::new(), errors: Vec::new() }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for the next line, on either stream, that holds `text`.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        let found = std::iter::from_fn(|| self.next_line(deadline)).find(|line| line.contains(text));
        found.unwrap_or_else(|| panic!("it ended without saying `{text}`: {:?} {:?}", self.output, self.errors))
    }

    /// Waits for a host to open, and gives the `IP:PORT` of its first line.
    #[track_caller]
    pub fn listening_on(&mut self) -> String {
        self.expect("listening on ");
        self.output[0].strip_prefix("listening on ").expect("it is the first line").to_owned()
    }

    /// Sends it a signal, such as `INT` or `STOP`.
    pub fn signal(&self, name: &str) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.id())]).status().unwrap().success());
    }

    /// Waits for it to succeed, and reads its last line.
    #[track_caller]
    pub fn report<T: DeJson>(&mut self) -> T {
        assert_eq!(self.wait(), Some(0), "{:?}", self.errors);
        T::deserialize_json(self.output.last().expect("a report")).unwrap()
    }

    /// Waits for it to fail, and gives the cause.
    #[track_caller]
    pub fn failure(&mut self) -> String {
        assert_eq!((self.wait(), self.errors.len()), (Some(1), 1), "{:?}", self.errors);
        self.errors[0].clone()
    }

    /// Waits for it to end, and gives its exit status.
    pub fn wait(&mut self) -> Option<i32> {
        let deadline = Instant::now() + PATIENCE;
        while self.next_line(deadline).is_some() {}
        self.child.wait().unwrap().code()
    }

    fn next_line(&mut self, deadline: Instant) -> Option<String> {
        let (is_error, line) = match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Timeout) => panic!("it took too long: {:?} {:?}", self.output, self.errors),
            line => line.ok()?,
        };
        if is_error { &mut self.errors } else { &mut self.output }.push(line.clone());
        Some(line)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn forward(stream: impl Read + Send + 'static, is_error: bool, lines: Sender<(bool, String)>) {
    thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| lines.send((is_error, line)))
    });
}
