//! HTTP responses. Each ends its connection.

use std::fmt::Display;
use std::fs::File;
use std::io::Take;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HttpStatus(&'static str);

impl HttpStatus {
    pub const OK: Self = Self("200 OK");
    pub const PARTIAL_CONTENT: Self = Self("206 Partial Content");
    pub const BAD_REQUEST: Self = Self("400 Bad Request");
    pub const NOT_FOUND: Self = Self("404 Not Found");
    pub const METHOD_NOT_ALLOWED: Self = Self("405 Method Not Allowed");
    pub const TIMEOUT: Self = Self("408 Request Timeout");
    pub const PRECONDITION_FAILED: Self = Self("412 Precondition Failed");
    pub const RANGE_NOT_SATISFIABLE: Self = Self("416 Range Not Satisfiable");
    pub const MISDIRECTED: Self = Self("421 Misdirected Request");
    pub const HEAD_TOO_LARGE: Self = Self("431 Request Header Fields Too Large");
    pub const BUSY: Self = Self("503 Service Unavailable");
}

pub struct HttpResponse {
    /// The status line and the headers so far.
    head: String,
    text: String,
    /// Read from where it stands.
    file: Option<Take<File>>,
}

impl HttpResponse {
    pub fn text(status: HttpStatus, media_type: &str, text: String) -> Self {
        let response = Self::new(status, text.len() as u64).header("Cache-Control", "no-store");
        Self { text, ..response.header("Content-Type", format_args!("{media_type}; charset=utf-8")) }
    }

    pub fn file(status: HttpStatus, media_type: &str, file: Take<File>) -> Self {
        let response = Self::new(status, file.limit()).header("Content-Type", media_type);
        Self { file: Some(file), ..response }
    }

    /// A response that only names its status.
    pub fn refusal(status: HttpStatus) -> Self {
        let response = Self::text(status, "text/plain", format!("{}\n", status.0));
        match status {
            HttpStatus::METHOD_NOT_ALLOWED => response.header("Allow", "GET, HEAD"),
            HttpStatus::BUSY => response.header("Retry-After", 5),
            _ => response,
        }
    }

    fn new(HttpStatus(status): HttpStatus, length: u64) -> Self {
        Self { head: format!("HTTP/1.1 {status}\r\n"), text: String::new(), file: None }
            .header("Content-Length", length)
            .header("Connection", "close")
            .header("X-Content-Type-Options", "nosniff")
    }

    /// `value` must hold no line break.
    pub fn header(mut self, name: &str, value: impl Display) -> Self {
        self.head += &format!("{name}: {value}\r\n");
        self
    }

    /// The answer to HEAD.
    pub fn without_body(self) -> Self {
        Self { text: String::new(), file: None, ..self }
    }

    /// The bytes to send first, and the part of a file that follows them.
    pub fn into_parts(self) -> (Vec<u8>, Option<Take<File>>) {
        ([self.head.as_str(), "\r\n", &self.text].concat().into_bytes(), self.file)
    }
}
