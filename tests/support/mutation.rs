//! Mutation fuzzing: damages files at random, and holds their readers to limits on time and memory.

use std::sync::mpsc::{channel, RecvTimeoutError};
use std::time::Duration;
use std::{process, thread};

use shoalfire::engine::profile::heap::used_by;
use shoalfire::engine::random::Random;

/// Ends a hang. It is hundreds of times what any read needs, even on a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(60);
/// Tokens that a typing mistake, or another program, could put anywhere in a file.
const BAD_TOKENS: [&str; 20] = [
    "0",
    "-1",
    "7",
    "0.0001",
    "65536",
    "4294967296",
    "1e30",
    "1e999",
    "NaN",
    "()",
    "[]",
    "(",
    "]",
    "\"",
    "\"\"",
    ",",
    "é",
    "/*",
    "\0",
    "{",
];

/// `bytes` with one change: a bit flipped, a stretch lost, zeroed or repeated, or a word or a number replaced.
pub fn mutate(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let mut below = |limit: usize| (random.bits() % limit as u64) as usize;
    let start = below(bytes.len());
    let end = (start + 1 + below(40)).min(bytes.len());
    let (start, end, middle) = match below(7) {
        0 => (start, start + 1, vec![bytes[start] ^ (1 << below(8))]),
        1 => (start, end, Vec::new()),
        2 => (start, end, vec![0; end - start]),
        3 => (start, end, bytes[start..end].repeat(2 + below(200))),
        kind => {
            let is_part =
                |byte: &u8| byte.is_ascii_digit() || *byte == b'.' || (kind == 4 && byte.is_ascii_alphabetic());
            let start = start + bytes[start..].iter().position(is_part).unwrap_or(0);
            let length = bytes[start..].iter().take_while(|byte| is_part(byte)).count();
            (start, start + length, BAD_TOKENS[below(BAD_TOKENS.len())].into())
        }
    };
    [&bytes[..start], &middle, &bytes[end..]].concat()
}

/// Fails if `work` allocates more than `bytes` in all on this thread, and aborts the program if it hangs.
#[track_caller]
pub fn within_limits(what: &str, bytes: u64, work: impl FnOnce()) {
    let (working, done) = channel::<()>();
    let name = what.to_owned();
    thread::spawn(move || {
        if done.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout) {
            _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{name} took over {TIME_LIMIT:?}\n"));
            process::abort();
        }
    });
    let used = used_by(work).bytes;
    drop(working);
    assert!(used <= bytes, "{what} asked for {used} bytes");
}
