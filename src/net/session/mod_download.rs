//! Asks a host about its mod, or for it, on a connection that takes no seat. No call blocks.

use super::connector::{Connector, SocketFactory, MAX_FRAME_SECONDS};
use crate::net::disconnect::{DisconnectReason, LinkProblem};
use crate::net::mod_package::{ModError, MAX_MOD_BYTES};
use crate::net::room::{DismissReason, ModReply, ToGuest, ToHost};
use crate::net::version::Version;

/// How long a host that has answered may then send nothing.
const STALL_SECONDS: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModSize {
    /// 0 if the room plays by the built-in rules.
    pub files: usize,
    pub bytes: usize,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DownloadError {
    #[error(transparent)]
    Connection(#[from] DisconnectReason),
    #[error(transparent)]
    Mod(#[from] ModError),
}

/// Dropping this cancels it, and tells the host.
pub struct ModDownload {
    connector: Connector,
    wants_files: bool,
    size: Option<ModSize>,
    is_queued: bool,
    received: Vec<u8>,
}

impl ModDownload {
    /// Starts to ask the `host` at `address` for the size of its mod and, if it `wants_files`, for the mod.
    pub fn start(
        sockets: SocketFactory,
        (address, password): (&str, &str),
        host: &Version,
        wants_files: bool,
    ) -> Result<Self, DownloadError> {
        let mut connector = Connector::new(sockets);
        // The handshake goes ahead only between equal versions, so this one is made under the host's.
        connector.connect(address, host.clone(), password.to_owned())?;
        Ok(Self { connector, wants_files, size: None, is_queued: false, received: Vec::new() })
    }

    /// Advances by `seconds`. Returns the mod's size once all that was asked for has come.
    pub fn update(&mut self, seconds: f32) -> Result<Option<ModSize>, DownloadError> {
        let seconds = seconds.clamp(0.0, MAX_FRAME_SECONDS);
        let polled = self.connector.poll(seconds);
        while let Some(bytes) = self.connector.receive() {
            self.apply(ToGuest::decode(&bytes).map_err(|_| unexpected())?)?;
        }
        if let Some(size) = self.size.filter(|size| !self.wants_files || self.received.len() == size.bytes) {
            return Ok(Some(size));
        }
        let request = |_, _| ToHost::AskForMod { wants_files: self.wants_files };
        match polled.and_then(|()| self.connector.flush(seconds, request)) {
            Ok(()) => Ok(None),
            Err(DisconnectReason::AwayTooLong) if self.size.is_none() && self.connector.restart_handshake() => Ok(None),
            Err(DisconnectReason::AwayTooLong | DisconnectReason::NoAnswer) if self.size.is_some() => {
                Err(DisconnectReason::Lost(LinkProblem::Silence).into())
            }
            Err(reason) => Err(reason.into()),
        }
    }

    /// The share of the mod that has come.
    pub fn progress(&self) -> f32 {
        self.size.map_or(0.0, |size| self.received.len() as f32 / size.bytes.max(1) as f32)
    }

    /// Whether the host is sending the mod to others first.
    pub fn is_queued(&self) -> bool {
        self.is_queued
    }

    /// Takes the bytes of the package, which are yet to be checked.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.received)
    }

    fn apply(&mut self, message: ToGuest) -> Result<(), DownloadError> {
        self.connector.keep_waiting(STALL_SECONDS);
        match (message, self.size) {
            (ToGuest::Mod(ModReply::Size { bytes, .. }), _) if bytes as usize > MAX_MOD_BYTES => {
                return Err(ModError::TooLarge(bytes as usize).into());
            }
            (ToGuest::Mod(ModReply::Size { files, bytes }), None) => {
                self.size = Some(ModSize { files: files as usize, bytes: bytes as usize });
            }
            (ToGuest::Mod(ModReply::Chunk(chunk)), Some(size)) if self.received.len() + chunk.len() <= size.bytes => {
                self.received.extend(chunk);
                self.is_queued = false;
            }
            (ToGuest::Mod(ModReply::Queued), _) => self.is_queued = true,
            (ToGuest::Mod(ModReply::Busy), _) => return Err(ModError::Busy.into()),
            (ToGuest::Dismissed(DismissReason::Kicked), _) => return Err(DisconnectReason::Kicked.into()),
            (ToGuest::Dismissed(_), _) => return Err(DisconnectReason::HostLeft.into()),
            _ => return Err(unexpected().into()),
        }
        Ok(())
    }
}

impl Drop for ModDownload {
    fn drop(&mut self) {
        self.connector.disconnect();
    }
}

fn unexpected() -> ModError {
    ModError::Faulty("the host sent something other than what it announced".to_owned())
}
