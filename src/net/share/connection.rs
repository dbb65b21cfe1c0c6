//! One visitor's connection: it reads one request, writes one response and closes, each within a time limit. No call
//! blocks.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Take, Write};
use std::net::{IpAddr, Shutdown, SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use socket2::SockRef;

use super::request::HttpRequest;
use super::response::{HttpResponse, HttpStatus};

const MAX_REQUEST_BYTES: usize = 8 << 10;
/// For the whole request, however it trickles in.
const REQUEST_TIME: Duration = Duration::from_secs(5);
/// The longest that a response may stand still.
const STALL_TIME: Duration = Duration::from_secs(20);
/// In bytes a second. Sending this much earns a response one more second, so a slow reader cannot stay for ever.
const MIN_RATE: f32 = 4_000.0;
/// Closing a socket with unread bytes resets it, which can destroy the response on its way. So they are read first.
const LINGER_TIME: Duration = Duration::from_secs(1);
const FILE_BLOCK_BYTES: u64 = 32 << 10;

enum HttpStage {
    Reading(Vec<u8>),
    Writing { pending: Vec<u8>, file: Option<Take<File>> },
    Lingering,
    Closed,
}

pub struct HttpConnection {
    stream: TcpStream,
    pub visitor: IpAddr,
    stage: HttpStage,
    /// When the stage times out.
    deadline: Instant,
    /// The size that the send buffer was last given.
    window: usize,
}

impl HttpConnection {
    pub fn new(stream: TcpStream, visitor: IpAddr) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        let deadline = Instant::now() + REQUEST_TIME;
        Ok(Self { stream, visitor, stage: HttpStage::Reading(Vec::new()), deadline, window: 0 })
    }

    pub fn is_writing(&self) -> bool {
        matches!(self.stage, HttpStage::Writing { .. })
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.stage, HttpStage::Closed)
    }

    /// Reads what has come, and keeps to the time limits. A whole request gets its `answer`, which is also given the
    /// address that was called.
    pub fn poll(&mut self, answer: impl FnOnce(&HttpRequest, SocketAddr) -> HttpResponse) {
        let is_late = Instant::now() >= self.deadline;
        let mut buffer = [0; MAX_REQUEST_BYTES];
        match &mut self.stage {
            HttpStage::Reading(_) if is_late => self.start(HttpResponse::refusal(HttpStatus::TIMEOUT)),
            HttpStage::Reading(bytes) => {
                match progress(self.stream.read(&mut buffer[..MAX_REQUEST_BYTES - bytes.len()])) {
                    Some(0) => {}
                    Some(count) => {
                        bytes.extend_from_slice(&buffer[..count]);
                        let response = match (HttpRequest::parse(bytes), self.stream.local_addr()) {
                            (Ok(None), _) if bytes.len() < MAX_REQUEST_BYTES => return,
                            (Ok(None), _) => HttpResponse::refusal(HttpStatus::HEAD_TOO_LARGE),
                            (Ok(Some(request)), Ok(local)) if request.is_head => answer(&request, local).without_body(),
                            (Ok(Some(request)), Ok(local)) => answer(&request, local),
                            (Ok(Some(_)), Err(_)) => HttpResponse::refusal(HttpStatus::BAD_REQUEST),
                            (Err(status), _) => HttpResponse::refusal(status),
                        };
                        self.start(response);
                    }
                    None => self.stage = HttpStage::Closed,
                }
            }
            HttpStage::Lingering if progress(self.stream.read(&mut buffer)).is_none() => self.stage = HttpStage::Closed,
            _ if is_late => self.stage = HttpStage::Closed,
            _ => {}
        }
    }

    /// Writes up to `max_bytes` bytes of the response, and returns how many. The system keeps about `window` bytes that
    /// the visitor has yet to acknowledge, and no more.
    pub fn write(&mut self, max_bytes: usize, window: usize) -> usize {
        let HttpStage::Writing { pending, file } = &mut self.stage else { return 0 };
        if std::mem::replace(&mut self.window, window) != window {
            // Linux doubles the size, to allow for its own bookkeeping.
            let size = if cfg!(any(target_os = "linux", target_os = "android")) { window / 2 } else { window };
            _ = SockRef::from(&self.stream).set_send_buffer_size(size);
        }
        if let Some(file) = file.as_mut().filter(|_| pending.len() < max_bytes) {
            // A file that fails or has shrunk ends early, which the visitor can tell from `Content-Length`.
            _ = file.take(FILE_BLOCK_BYTES).read_to_end(pending);
        }
        if pending.is_empty() {
            _ = self.stream.shutdown(Shutdown::Write);
            (self.stage, self.deadline) = (HttpStage::Lingering, Instant::now() + LINGER_TIME);
            return 0;
        }
        let Some(count) = progress(self.stream.write(&pending[..pending.len().min(max_bytes)])) else {
            self.stage = HttpStage::Closed;
            return 0;
        };
        pending.drain(..count);
        let earned = Duration::from_secs_f32(count as f32 / MIN_RATE);
        self.deadline = (self.deadline + earned).min(Instant::now() + STALL_TIME);
        count
    }

    /// Closes at once. A visitor who has had no answer is told that the server is busy, if the socket has room.
    pub fn turn_away(mut self) {
        if matches!(self.stage, HttpStage::Reading(_)) {
            _ = self.stream.read(&mut [0; MAX_REQUEST_BYTES]);
            _ = self.stream.write(&HttpResponse::refusal(HttpStatus::BUSY).into_parts().0);
        }
    }

    fn start(&mut self, response: HttpResponse) {
        let (pending, file) = response.into_parts();
        (self.stage, self.deadline) = (HttpStage::Writing { pending, file }, Instant::now() + STALL_TIME);
    }
}

/// The bytes that a read or a write moved, which is 0 if it must wait; `None` if the connection has ended.
fn progress(outcome: io::Result<usize>) -> Option<usize> {
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Some(0),
        outcome => outcome.ok().filter(|&count| count > 0),
    }
}
