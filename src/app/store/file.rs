//! One save on disk: versioned, written atomically, and kept twice.

use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use nanoserde::SerRon;

use crate::engine::content::{decode_text, parse, read_limited, Fault, Record};

/// A type with a file of its own. Fields that the file lacks come from its `Default`.
pub(super) trait Saved: Record + SerRon + Default + Clone + PartialEq {
    const FILE: &'static str;
    /// Raise it with every new field, so that an older game leaves the file alone.
    const VERSION: u32;
}

/// Something about a save that the player should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The file's name.
    pub file: &'static str,
    /// What happened to it.
    pub trouble: Trouble,
}

/// What can go wrong with a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// It was damaged, and has been set aside. Its last good copy is in use.
    Restored,
    /// It was damaged, and has been set aside. There was no good copy.
    Lost,
    /// A newer version of the game wrote it. It is left untouched, and changes are not kept.
    Newer,
    /// It cannot be read. It is left untouched, and changes are not kept.
    Unreadable,
    /// It cannot be written.
    Unwritable,
}

/// What was found at a path.
enum Found<T> {
    Good(T),
    Nothing,
    /// It was damaged, and has been moved out of the way.
    SetAside,
    /// It must not be overwritten.
    Untouchable(Trouble),
}

pub(super) struct SaveFile<T> {
    value: T,
    /// `None` if changes are to stay in memory.
    path: Option<PathBuf>,
    troubles: Vec<Trouble>,
    /// A run of failed writes is reported once.
    failing: bool,
}

impl<T: Saved> SaveFile<T> {
    pub fn open(folder: Option<&Path>) -> Self {
        let path = folder.map(|folder| folder.join(T::FILE));
        let mut file = Self { value: T::default(), path: path.clone(), troubles: Vec::new(), failing: false };
        let Some(path) = path else { return file };

        let mut damaged = false;
        for (path, is_copy) in [(path.clone(), false), (path.with_added_extension("bak"), true)] {
            match load(&path) {
                Found::Good(value) => {
                    file.value = value;
                    file.troubles.extend(damaged.then_some(Trouble::Restored));
                    if is_copy {
                        file.write();
                    }
                    return file;
                }
                Found::Untouchable(trouble) => {
                    return Self { path: None, troubles: vec![trouble], failing: true, ..file }
                }
                Found::SetAside => damaged = true,
                Found::Nothing => {}
            }
        }
        file.troubles.extend(damaged.then_some(Trouble::Lost));
        file
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    /// Runs `edit`, and writes the file if that changed anything.
    pub fn change<R>(&mut self, edit: impl FnOnce(&mut T) -> R) -> R {
        let before = self.value.clone();
        let result = edit(&mut self.value);
        if self.value != before {
            self.write();
        }
        result
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.troubles.drain(..).map(|trouble| Notice { file: T::FILE, trouble }).collect()
    }

    /// The copy gets the same text, so damage to one file loses nothing.
    fn write(&mut self) {
        let data = self.value.serialize_ron().replace('\n', "\n    ");
        let text = format!("(\n    version: {},\n    data: {data},\n)\n", T::VERSION);
        let written = match &self.path {
            Some(path) => replace(path, &text).and_then(|()| replace(&path.with_added_extension("bak"), &text)),
            None => Err(io::Error::other("there is nowhere to keep it")),
        };
        if let (Err(error), false) = (&written, self.failing) {
            log::warn!("{} was not saved: {error}", T::FILE);
            self.troubles.push(Trouble::Unwritable);
        }
        self.failing = written.is_err();
    }
}

fn load<T: Saved>(path: &Path) -> Found<T> {
    // Opening a pipe would wait for ever.
    let read =
        |file: fs::Metadata| if file.is_file() { read_limited(path) } else { Err(io::Error::other("not a file")) };
    let bytes = match fs::metadata(path).and_then(read) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Found::Nothing,
        Err(error) => {
            log::warn!("{}: {error}", path.display());
            return Found::Untouchable(Trouble::Unreadable);
        }
    };
    decode(&path.display().to_string(), &bytes).unwrap_or_else(|fault| {
        log::warn!("{fault}");
        set_aside(path).map_or(Found::Untouchable(Trouble::Unreadable), |()| Found::SetAside)
    })
}

fn decode<T: Saved>(file: &str, bytes: &[u8]) -> Result<Found<T>, Fault> {
    let root = parse(file, &decode_text(file, bytes)?)?;
    let field = |name| root.field(name).ok_or_else(|| root.fault(format!("the field `{name}` is missing")));
    if field("version")?.read::<u32>()? > T::VERSION {
        return Ok(Found::Untouchable(Trouble::Newer));
    }
    let mut data = parse(file, &T::default().serialize_ron())?;
    data.overlay(field("data")?);
    data.read().map(Found::Good)
}

/// Renames a damaged file to the first free name of the form `name.damaged-1`.
fn set_aside(path: &Path) -> io::Result<()> {
    let free =
        (1..1000).map(|number| path.with_added_extension(format!("damaged-{number}"))).find(|aside| !aside.exists());
    fs::rename(path, free.ok_or(ErrorKind::AlreadyExists)?)
}

/// Whenever the power goes, `path` holds either all of its old text or all of the new.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().ok_or(ErrorKind::NotFound)?;
    let (mut folders, mut options) = (DirBuilder::new(), OpenOptions::new());
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    folders.recursive(true).create(folder)?;

    let temporary = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let mut file = options.write(true).create(true).truncate(true).open(&temporary)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| _ = fs::remove_file(&temporary))?;
    // This makes the rename itself durable. Windows and some file systems cannot do it, and need not.
    _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
