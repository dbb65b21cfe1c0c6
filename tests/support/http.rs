//! A plain HTTP client, which sends exactly the bytes that it is given.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use shoalfire::engine::random::Random;

pub const ANDROID: &str =
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Mobile Safari/537.36";

pub struct HttpReply {
    /// 0 if the server closed the connection without a reply.
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl HttpReply {
    /// Reads until the server closes the connection.
    pub fn read(mut stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        let mut bytes = Vec::new();
        if let Err(error) = stream.read_to_end(&mut bytes) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").map_or(0, |start| start + 4);
        let (body, head) = (bytes.split_off(end), String::from_utf8(bytes).unwrap());
        Self { status: head.split(' ').nth(1).map_or(0, |status| status.parse().unwrap()), head, body }
    }

    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        let value = self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.unwrap_or_else(|| panic!("no {name} in {}", self.head))
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }
}

#[track_caller]
pub fn connect(address: &str) -> TcpStream {
    TcpStream::connect_timeout(&address.parse().unwrap(), Duration::from_secs(10)).expect(address)
}

#[track_caller]
pub fn send(address: &str, request: &[u8]) -> HttpReply {
    let mut stream = connect(address);
    // The server may close a connection before it has read anything.
    _ = stream.write_all(request);
    HttpReply::read(stream)
}

#[track_caller]
pub fn get(address: &str, path: &str, headers: &[&str]) -> HttpReply {
    let headers = String::from_iter(headers.iter().map(|header| format!("{header}\r\n")));
    send(address, format!("GET {path} HTTP/1.1\r\nHost: {address}\r\n{headers}\r\n").as_bytes())
}

/// The contents of a file in which any byte out of place shows.
pub fn noise(bytes: usize) -> Vec<u8> {
    let mut random = Random::new(bytes as u64);
    std::iter::repeat_with(|| random.bits().to_le_bytes()).flatten().take(bytes).collect()
}
