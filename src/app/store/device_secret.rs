//! The secrets that own this device's seats in LAN rooms: one for each copy of the game that runs at once.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use fs4::{FileExt, TryLockError};

use super::disk::{self, FolderLock};
use crate::game::player_name;
use crate::net::identity::DeviceSecret;

/// More copies than this on one data folder get secrets that last only while they run.
const MAX_SECRETS: usize = 64;
/// A secret's 32 digits, a name, and room to spare.
const MAX_FILE_BYTES: u64 = 256;
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);

/// A secret that no other running copy of the game has. The system frees it if the process dies.
pub struct SecretLease {
    pub secret: DeviceSecret,
    locked: Option<File>,
}

/// A secret's file that no other copy holds, and what is in it.
struct FreeSecret {
    file: File,
    /// `None` if the file is new or damaged.
    secret: Option<DeviceSecret>,
    last_name: String,
}

/// Whom a secret stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SecretOwner {
    /// Whoever plays from this folder, under any name.
    Device,
    /// A bot that has no folder of its own. Each name is another guest, and none can take the player's seat.
    NamedBot,
}

impl SecretLease {
    /// Takes a free secret from `folder`, or makes one. It prefers the one last used under `name`, so that copies which
    /// start again in another order keep their seats. If the disk fails, the secret lasts only for this run.
    pub fn take(folder: Option<&Path>, owner: SecretOwner, name: &str) -> Self {
        let stored = folder.ok_or(ErrorKind::NotFound.into()).and_then(|folder| Self::take_stored(folder, owner, name));
        stored.unwrap_or_else(|error| {
            log::warn!("the seat's secret is not kept: {error}");
            Self { secret: DeviceSecret::random(), locked: None }
        })
    }

    /// Notes the player's new name, so that they get this secret again after a restart.
    pub fn rename(&mut self, name: &str) {
        if let Some(Err(error)) = self.locked.as_mut().map(|file| write_secret(file, self.secret, name)) {
            log::warn!("the seat's secret keeps its old name: {error}");
        }
    }

    fn take_stored(folder: &Path, owner: SecretOwner, name: &str) -> io::Result<Self> {
        let _folder_lock = FolderLock::acquire(folder, LOCK_TIMEOUT)?;
        let stem = if owner == SecretOwner::Device { "seat" } else { "bot" };
        let is_own = |free: &FreeSecret| player_name::same(&free.last_name, name);
        let is_usable = |free: &FreeSecret| owner == SecretOwner::Device || free.secret.is_none() || is_own(free);
        let mut free = Vec::new();
        for path in (1..=MAX_SECRETS).map(|number| folder.join(format!("{stem}-{number}.secret"))) {
            if !path.exists() && free.iter().any(is_usable) {
                break;
            }
            free.extend(FreeSecret::lock(&path)?);
        }
        let oldest =
            || (0..free.len()).min_by_key(|&index| free[index].file.metadata().and_then(|it| it.modified()).ok());
        let index = free.iter().position(is_own).or_else(|| free.iter().position(is_usable)).or_else(oldest);
        let chosen =
            free.swap_remove(index.ok_or_else(|| io::Error::other("too many copies of the game are running"))?);
        let (secret, mut file) = (chosen.secret.filter(|_| is_usable(&chosen)), chosen.file);
        let secret = secret.unwrap_or_else(DeviceSecret::random);
        write_secret(&mut file, secret, name)?;
        Ok(Self { secret, locked: Some(file) })
    }
}

/// Writes over the file in place, so that the secret's own bytes are never missing.
fn write_secret(file: &mut File, secret: DeviceSecret, name: &str) -> io::Result<()> {
    let text = format!("{:032x}\n{name}\n", secret.0);
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)
}

/// Takes `name` out of each seat's file that was last used under it. The secrets are the device's, and stay.
pub fn forget_name(folder: &Path, name: &str) -> io::Result<()> {
    let _folder_lock = FolderLock::acquire(folder, LOCK_TIMEOUT)?;
    let forget = |number| {
        let path = folder.join(format!("seat-{number}.secret"));
        let bytes = disk::read(&path)?.unwrap_or_default();
        match String::from_utf8_lossy(&bytes).split_once('\n') {
            Some((digits, last_name)) if player_name::same(last_name, name) => {
                disk::private_options().open(&path)?.set_len(digits.len() as u64 + 1)
            }
            _ => Ok(()),
        }
    };
    // Windows cannot read a file that another copy holds, which must not spare the others.
    Vec::from_iter((1..=MAX_SECRETS).map(forget)).into_iter().collect()
}

impl FreeSecret {
    /// Locks and reads a file, which is created if need be. Returns `None` if another copy holds it.
    fn lock(path: &Path) -> io::Result<Option<Self>> {
        // Reading a pipe would wait for ever.
        if path.exists() && !path.is_file() {
            return Ok(None);
        }
        let file = disk::private_options().read(true).open(path)?;
        match FileExt::try_lock(&file) {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            // Without locks, two copies would take each other's seat.
            Err(TryLockError::Error(error)) => return Err(error),
        }
        let mut bytes = Vec::new();
        (&file).take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let (digits, last_name) = text.split_once('\n').unwrap_or_default();
        let secret = u128::from_str_radix(digits.trim(), 16).ok().filter(|_| digits.trim().len() == 32);
        Ok(Some(Self { file, secret: secret.map(DeviceSecret), last_name: last_name.trim().to_owned() }))
    }
}
