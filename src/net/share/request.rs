//! The head of an HTTP request. No request here has a body.

use super::response::HttpStatus;

const MAX_HEADERS: usize = 64;

pub struct HttpRequest<'a> {
    /// Whether the method is HEAD, and not GET.
    pub is_head: bool,
    /// Still percent-encoded.
    pub path: &'a str,
    query: &'a str,
    headers: Vec<httparse::Header<'a>>,
}

impl<'a> HttpRequest<'a> {
    /// Parses untrusted bytes. `None` if more must come first.
    pub fn parse(bytes: &'a [u8]) -> Result<Option<Self>, HttpStatus> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        match head.parse(bytes) {
            Ok(httparse::Status::Complete(_)) => {}
            Ok(httparse::Status::Partial) => return Ok(None),
            Err(httparse::Error::TooManyHeaders) => return Err(HttpStatus::HEAD_TOO_LARGE),
            Err(_) => return Err(HttpStatus::BAD_REQUEST),
        }
        let is_head = match head.method {
            Some("GET") => false,
            Some("HEAD") => true,
            _ => return Err(HttpStatus::METHOD_NOT_ALLOWED),
        };
        let target = head.path.unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        Ok(Some(Self { is_head, path, query, headers: head.headers.to_vec() }))
    }

    pub fn header(&self, name: &str) -> Option<&'a str> {
        let header = self.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        str::from_utf8(header.value).ok()
    }

    /// The language tags that the visitor wants, the best first: any in `?lang=`, and then the browser's.
    pub fn languages(&self) -> Vec<&'a str> {
        let weighted = self.header("Accept-Language").unwrap_or_default().split(',').filter_map(|entry| {
            let (tag, weight) = entry.split_once(';').unwrap_or((entry, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
            (weight > 0.0).then_some((tag.trim(), weight))
        });
        let mut weighted = Vec::from_iter(weighted);
        weighted.sort_by(|first, second| second.1.total_cmp(&first.1));
        let chosen = self.query.split('&').filter_map(|pair| pair.strip_prefix("lang="));
        chosen.chain(weighted.into_iter().map(|(tag, _)| tag)).collect()
    }
}
