//! What each request is answered with: the page, one of a fixed list of files, or a refusal.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use http_range_header::parse_range_header;
use percent_encoding::percent_decode_str;

use super::files::{OperatingSystem, SharedFile};
use super::join_link::JoinLink;
use super::request::HttpRequest;
use super::response::{HttpResponse, HttpStatus};
use crate::net::lan::address::HostAddress;
use crate::net::transport::ServerInfo;

/// The page runs no script, loads nothing, and shows in no frame.
const PAGE_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";
/// The endings of names that no public DNS server answers for.
const LOCAL_DOMAINS: [&str; 4] = [".local", ".lan", ".home.arpa", ".internal"];

/// Writes the page's HTML.
pub type PageWriter = Arc<dyn Fn(&PageVisit) -> String + Send + Sync>;

/// All that the page may show. Of the room, that is only what its host tells anyone who searches.
pub struct PageVisit<'a> {
    pub room: &'a ServerInfo,
    /// The room, at the address by which the visitor came.
    pub link: JoinLink,
    /// Each file that still exists, with its size in bytes.
    pub files: Vec<(&'a SharedFile, u64)>,
    pub system: Option<OperatingSystem>,
    /// Language tags from the visitor, the best first.
    pub languages: Vec<&'a str>,
}

/// What a host serves.
#[derive(Clone)]
pub struct Site {
    pub files: Vec<SharedFile>,
    pub page: PageWriter,
}

impl Site {
    /// Answers a request that came to the address `local`.
    pub(super) fn respond(
        &self,
        request: &HttpRequest,
        local: SocketAddr,
        room: &ServerInfo,
        is_public: bool,
    ) -> HttpResponse {
        let Some(link) = link_for(request.header("Host"), local, is_public) else {
            return HttpResponse::text(HttpStatus::MISDIRECTED, "text/plain", format!("Open http://{local}/\n"));
        };
        let name = request.path.strip_prefix('/').and_then(|name| percent_decode_str(name).decode_utf8().ok());
        if request.path == "/" {
            let files =
                self.files.iter().filter_map(|file| Some((file, fs::metadata(&file.path).ok()?.len()))).collect();
            let system = request.header("User-Agent").and_then(OperatingSystem::of_browser);
            let html = (self.page)(&PageVisit { room, link, files, system, languages: request.languages() });
            return HttpResponse::text(HttpStatus::OK, "text/html", html)
                .header("Content-Security-Policy", PAGE_POLICY);
        }
        let file = self.files.iter().find(|file| Some(file.name.as_str()) == name.as_deref());
        file.and_then(|file| download(file, request).ok())
            .unwrap_or_else(|| HttpResponse::refusal(HttpStatus::NOT_FOUND))
    }
}

/// The link for a visitor whose request has this `Host`, or `None` if they are to be turned away.
///
/// A web site can point its own name at a private address, and so read what is there through a local browser (DNS
/// rebinding). A room that is not public therefore answers to no public name.
fn link_for(host: Option<&str>, local: SocketAddr, is_public: bool) -> Option<JoinLink> {
    let Some(host) = host else { return Some(JoinLink::to_socket(local)) };
    let link = JoinLink::to_authority(host)?;
    let is_local_name =
        |name: &str| !name.contains('.') || LOCAL_DOMAINS.iter().any(|domain| name.to_lowercase().ends_with(domain));
    let has_port = host.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
    match link.host() {
        HostAddress::Named(name, _) if !is_public && !is_local_name(name) => None,
        _ if has_port => Some(link),
        _ => Some(JoinLink::to_socket(local)),
    }
}

/// The whole file or one range of it. Android's download manager resumes only what has an `ETag`.
fn download(shared: &SharedFile, request: &HttpRequest) -> io::Result<HttpResponse> {
    let (mut file, metadata) = shared.open()?;
    let changed = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    let (size, tag) = (metadata.len(), format!("\"{:x}-{:x}\"", metadata.len(), changed.as_nanos()));
    if request.header("If-Match").is_some_and(|tags| tags != "*" && !tags.contains(&tag)) {
        return Ok(HttpResponse::refusal(HttpStatus::PRECONDITION_FAILED));
    }
    let wanted = request.header("Range").filter(|_| request.header("If-Range").is_none_or(|other| other == tag));
    let ranges = wanted.and_then(|text| parse_range_header(text).ok()).filter(|ranges| ranges.len() == 1);
    let media_type = match shared.system() {
        Some(OperatingSystem::Android) => "application/vnd.android.package-archive",
        _ => "application/octet-stream",
    };
    let response = match ranges.map(|ranges| ranges.validate(size).map(|mut ranges| ranges.pop())) {
        None | Some(Ok(None)) => HttpResponse::file(HttpStatus::OK, media_type, file.take(size)),
        Some(Ok(Some(range))) => {
            let (first, last) = range.into_inner();
            file.seek(SeekFrom::Start(first))?;
            HttpResponse::file(HttpStatus::PARTIAL_CONTENT, media_type, file.take(last - first + 1))
                .header("Content-Range", format_args!("bytes {first}-{last}/{size}"))
        }
        Some(Err(_)) => {
            let refusal = HttpResponse::refusal(HttpStatus::RANGE_NOT_SATISFIABLE);
            return Ok(refusal.header("Content-Range", format_args!("bytes */{size}")));
        }
    };
    Ok(response
        .header("Content-Disposition", format_args!("attachment; filename*=UTF-8''{}", shared.encoded_name()))
        .header("Accept-Ranges", "bytes")
        .header("Cache-Control", "no-cache")
        .header("ETag", tag))
}
