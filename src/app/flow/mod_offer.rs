//! The way into a room that has other rules: asking the host, asking the player, receiving the mod, and checking it.

use super::destination::{Destination, FailureNotice, RoomRequest};
use crate::app::assets::AssetLibrary;
use crate::app::job::Job;
use crate::app::screens::{errors, mod_offer};
use crate::app::viewport::{Backdrop, FrameIo};
use crate::net::disconnect::DisconnectReason;
use crate::net::mod_package::{ModError, MAX_MOD_BYTES};
use crate::net::session::{system_sockets, DownloadError, ModDownload, ModSize};
use crate::net::version::Version;
use crate::view::strings::Strings;

/// No connection is open while the player reads the offer, so they may take their time.
enum OfferStage {
    Starting,
    Asking(ModDownload),
    Offered(ModSize),
    Receiving(ModDownload),
    Checking(Job<Result<AssetLibrary, ModError>>),
}

pub struct ModOfferFlow {
    request: RoomRequest,
    host: Version,
    stage: OfferStage,
}

impl ModOfferFlow {
    pub fn new(request: RoomRequest, host: Version) -> Self {
        Self { request, host, stage: OfferStage::Starting }
    }

    pub fn frame(&mut self, backdrop: &mut Backdrop, io: &mut FrameIo) -> Option<Destination> {
        backdrop.show(None, io);
        let outcome = self.show(io).and_then(|chosen| chosen.map_or_else(|| self.advance(io), |it| Ok(Some(it))));
        outcome.unwrap_or_else(|error| {
            let cause = match &error {
                DownloadError::Connection(reason @ (DisconnectReason::Locked | DisconnectReason::WrongPassword)) => {
                    let was_wrong = *reason == DisconnectReason::WrongPassword;
                    return Some(Destination::Password { target: self.request.target.clone(), was_wrong });
                }
                DownloadError::Connection(reason) => errors::failure_text(reason, &io.ui.strings),
                DownloadError::Mod(error) => explain(error, &io.ui.strings),
            };
            log::info!("mod: {error}");
            Some(Destination::Failure(FailureNotice { title: "join-failed", cause, was_joining: true }))
        })
    }

    /// Shows the stage, and acts on the player's choice.
    fn show(&mut self, FrameIo { ui, .. }: &mut FrameIo) -> Result<Option<Destination>, DownloadError> {
        let cancels = match &self.stage {
            OfferStage::Starting | OfferStage::Asking(_) => errors::show_connecting(ui, &self.request.target.address),
            OfferStage::Offered(size) => {
                let answer = mod_offer::ask(ui, *size);
                if answer == Some(true) {
                    self.stage = OfferStage::Receiving(self.download(true)?);
                }
                answer == Some(false)
            }
            OfferStage::Receiving(download) => {
                let stage = if download.is_queued() { "mod-queued" } else { "mod-receiving" };
                mod_offer::show_progress(ui, stage, download.progress())
            }
            OfferStage::Checking(_) => mod_offer::show_progress(ui, "mod-checking", 1.0),
        };
        Ok(cancels.then_some(Destination::Browse))
    }

    fn advance(&mut self, io: &FrameIo) -> Result<Option<Destination>, DownloadError> {
        match &mut self.stage {
            OfferStage::Starting => self.stage = OfferStage::Asking(self.download(false)?),
            OfferStage::Asking(download) => {
                if let Some(size) = download.update(io.seconds)? {
                    self.stage = OfferStage::Offered(size);
                }
            }
            OfferStage::Offered(_) => {}
            OfferStage::Receiving(download) => {
                if download.update(io.seconds)?.is_some() {
                    let (bytes, host) = (download.take_bytes(), self.host.clone());
                    let job = Job::start("mod-checking", move |_| Some(AssetLibrary::borrow(&bytes, &host)));
                    self.stage = OfferStage::Checking(job);
                }
            }
            OfferStage::Checking(job) => {
                if let Some(outcome) = job.poll(io.seconds) {
                    let library = outcome.map_err(|error| ModError::Faulty(error.explain(&io.ui.strings)))??;
                    return Ok(Some(Destination::JoinBorrowing { request: self.request.clone(), library }));
                }
            }
        }
        Ok(None)
    }

    fn download(&self, wants_files: bool) -> Result<ModDownload, DownloadError> {
        let RoomRequest { target, password, .. } = &self.request;
        ModDownload::start(system_sockets(), (&target.address, password), &self.host, wants_files)
    }
}

/// Why the host's mod cannot be played, in a sentence or two.
pub fn explain(error: &ModError, strings: &Strings) -> String {
    let kilobytes = |bytes: usize| strings.integer(bytes.div_ceil(1024) as u64).into();
    match error {
        ModError::TooLarge(bytes) => {
            strings.format("mod-too-large", &[("size", kilobytes(*bytes)), ("limit", kilobytes(MAX_MOD_BYTES))])
        }
        ModError::Busy => strings.get("mod-busy"),
        ModError::Faulty(cause) => strings.format("mod-faulty", &[("cause", cause.as_str().into())]),
    }
}
