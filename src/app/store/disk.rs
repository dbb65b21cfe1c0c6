//! The few things that saves ask of the file system, each safe against a crash at any moment.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::engine::content::read_limited;

const TEMPORARY: &str = "tmp";

/// While it lasts, no other copy of the game changes the folder. The system lets go of it if the process dies.
pub struct Lock {
    _held: File,
}

impl Lock {
    /// Makes the folder if need be, and waits up to `patience` for another copy of the game to finish with it.
    pub fn take(folder: &Path, patience: Duration) -> io::Result<Self> {
        let mut folders = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        folders.recursive(true).create(folder)?;
        // Locking the folder itself takes no room on the disk, but Windows can lock only files.
        let file = if cfg!(unix) { File::open(folder)? } else { create(&folder.join("lock"))? };
        let start = Instant::now();
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if start.elapsed() < patience => {
                    std::thread::sleep(Duration::from_millis(1));
                }
                Err(TryLockError::WouldBlock) => return Err(io::Error::other("another copy of the game is saving")),
                // Where there are no locks, saving without one beats not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { _held: file }),
            }
        }
    }

    /// Whenever the power goes, `path` holds either all of its old text or all of the new.
    pub fn replace(&self, path: &Path, text: &str) -> io::Result<()> {
        let temporary = path.with_added_extension(TEMPORARY);
        let mut file = create(&temporary)?;
        let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
        drop(file);
        written.and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| _ = fs::remove_file(&temporary))?;
        // This makes the rename itself durable. Windows and some file systems cannot do it, and need not.
        _ = path.parent().map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
        Ok(())
    }

    /// Renames a damaged file to the first free name of the form `name.damaged-1`.
    pub fn set_aside(&self, path: &Path) -> io::Result<()> {
        let mut names = (1..1000).map(|number| path.with_added_extension(format!("damaged-{number}")));
        fs::rename(path, names.find(|aside| !aside.exists()).ok_or(ErrorKind::AlreadyExists)?)
    }
}

/// A file's bytes, or `None` if there is no such file.
pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => read_limited(path).map(Some),
        // Opening a pipe would wait for ever.
        Ok(_) => Err(io::Error::other("it is not a file")),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(error),
    }
}

/// An empty file that only the user can read.
fn create(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}
