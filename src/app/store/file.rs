//! One save on disk: kept twice, and shared with any other copy of the game.
//!
//! A change is an edit, not a new value. It is made to whatever the file holds at that moment, under a lock, so
//! what another copy has saved meanwhile stays. An edit that cannot be saved is kept, and made again at each try.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::disk::{self, Lock};
use super::format;
pub(super) use super::format::Saved;
use crate::engine::content::Fault;

/// How long to wait for another copy of the game. It needs milliseconds, unless it has been suspended.
const PATIENCE: Duration = Duration::from_secs(1);

/// Something about a save that the player should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The file's name.
    pub file: &'static str,
    /// What happened to it.
    pub trouble: Trouble,
    /// What was wrong with a damaged file of a kind that players edit.
    pub mistake: Option<Fault>,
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
    SetAside(Fault),
    /// It must not be overwritten.
    Untouchable(Trouble),
}

type Edit<T> = Box<dyn Fn(&mut T) + Send>;

pub(super) struct SaveFile<T: Saved> {
    /// `None` if changes are to stay in memory.
    folder: Option<PathBuf>,
    /// What the disk held when it was last seen.
    stored: T,
    /// The edits that have yet to reach the disk, oldest first.
    unsaved: Vec<Edit<T>>,
    /// `stored`, with those made.
    value: T,
    notices: Vec<Notice>,
    /// Whether the player has been told that changes are not being kept.
    is_failing: bool,
}

/// What all saves need from time to time, whatever they hold.
pub(super) trait Upkeep {
    /// What has gone wrong since the last call.
    fn take_notices(&mut self) -> Vec<Notice>;
    /// Tries again to save any changes that could not be saved.
    fn retry(&mut self);
}

impl<T: Saved> SaveFile<T> {
    pub fn open(folder: Option<&Path>) -> Self {
        let (folder, stored, value) = (folder.map(Path::to_owned), T::default(), T::default());
        let mut file = Self { folder, stored, unsaved: Vec::new(), value, notices: Vec::new(), is_failing: false };
        file.refresh();
        file
    }

    /// The value as of the last visit to the disk.
    pub fn get(&self) -> &T {
        &self.value
    }

    /// Takes in what other copies of the game have saved.
    pub fn refresh(&mut self) {
        self.visit(PATIENCE, |_| ());
    }

    /// Makes `edit` to the latest value, and saves that. It reads the disk, so it is not for every frame.
    pub fn change<R>(&mut self, edit: impl Fn(&mut T) -> R + Send + 'static) -> R {
        self.visit(PATIENCE, |file| {
            let before = file.value.clone();
            let result = edit(&mut file.value);
            if file.value != before {
                file.unsaved.push(Box::new(move |value| _ = edit(value)));
            }
            result
        })
    }

    /// Saves the fields in which `after` differs from `before`, and then makes `before` the same.
    pub fn change_fields(&mut self, before: &mut T, after: &T) {
        if before == after {
            return;
        }
        let patch = format::difference(before, after);
        self.change(move |value| match patch.clone().and_then(|patch| format::patched(value, &patch)) {
            Ok(patched) => *value = patched,
            Err(fault) => log::warn!("a change was not kept: {fault}"),
        });
        before.clone_from(after);
    }

    /// Reads, lets `work` add to the unsaved edits, and writes whatever is out of date, all under one lock.
    fn visit<R>(&mut self, patience: Duration, work: impl FnOnce(&mut Self) -> R) -> R {
        let folder = self.folder.as_deref().ok_or_else(|| io::Error::other("there is nowhere to keep it"));
        let lock = folder.and_then(|folder| Lock::take(folder, patience));
        let paths = self.folder.as_ref().map(|folder| folder.join(T::FILE));
        let paths = paths.map(|path| [path.clone(), path.with_added_extension("bak")]);
        let found = match &paths {
            Some(paths) => paths.each_ref().map(|path| load(path, lock.as_ref().ok())),
            None => [Found::Nothing, Found::Nothing],
        };
        self.take_in(&found);
        let result = work(self);

        match &found {
            [Found::Untouchable(trouble), _] | [Found::Nothing | Found::SetAside(_), Found::Untouchable(trouble)] => {
                self.fail(*trouble);
            }
            _ => match lock.and_then(|lock| self.write(&paths.unwrap_or_default(), &found, &lock)) {
                Ok(()) => self.is_failing = false,
                Err(_) if self.unsaved.is_empty() => {}
                Err(error) => {
                    log::warn!("{} was not saved: {error}", T::FILE);
                    self.fail(Trouble::Unwritable);
                }
            },
        }
        result
    }

    /// If neither the file nor its copy is any good, what was last seen of them stands.
    fn take_in(&mut self, found: &[Found<T>; 2]) {
        let good = found.iter().find_map(|found| if let Found::Good(value) = found { Some(value) } else { None });
        if let Some(good) = good {
            self.stored.clone_from(good);
        }
        self.value.clone_from(&self.stored);
        self.unsaved.iter().for_each(|edit| edit(&mut self.value));

        if let [Found::SetAside(fault), _] | [Found::Nothing, Found::SetAside(fault)] = found {
            let trouble = if good.is_some() || self.stored != T::default() { Trouble::Restored } else { Trouble::Lost };
            self.notices.push(Notice { file: T::FILE, trouble, mistake: T::IS_EDITED_BY_HAND.then(|| fault.clone()) });
        }
    }

    /// Brings the file and then its copy up to date. One that is so already keeps any comments in it.
    fn write(&mut self, [path, copy]: &[PathBuf; 2], found: &[Found<T>; 2], lock: &Lock) -> io::Result<()> {
        let is_stale = found.each_ref().map(|found| match found {
            Found::Good(value) => *value != self.value,
            Found::Nothing | Found::SetAside(_) => self.value != T::default(),
            Found::Untouchable(_) => false,
        });
        if is_stale.contains(&true) {
            let text = format::encode(&self.value).map_err(io::Error::other)?;
            if is_stale[0] {
                lock.replace(path, &text)?;
            }
            // The edits are saved by now, and must not be made twice. The next visit mends the copy.
            if let Some(Err(error)) = is_stale[1].then(|| lock.replace(copy, &text)) {
                log::warn!("{}: {error}", copy.display());
            }
        }
        self.stored.clone_from(&self.value);
        self.unsaved.clear();
        Ok(())
    }

    /// A run of failures is reported once.
    fn fail(&mut self, trouble: Trouble) {
        if !std::mem::replace(&mut self.is_failing, true) {
            self.notices.push(Notice { file: T::FILE, trouble, mistake: None });
        }
    }
}

impl<T: Saved> Upkeep for SaveFile<T> {
    fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn retry(&mut self) {
        if !self.unsaved.is_empty() {
            self.visit(Duration::ZERO, |_| ());
        }
    }
}

impl<T: Saved> Drop for SaveFile<T> {
    fn drop(&mut self) {
        if !self.unsaved.is_empty() {
            self.refresh();
        }
    }
}

fn load<T: Saved>(path: &Path, lock: Option<&Lock>) -> Found<T> {
    match disk::read(path).map(|bytes| bytes.map(|bytes| format::decode(&bytes))) {
        Ok(None) => Found::Nothing,
        Ok(Some(Ok(Some(value)))) => Found::Good(value),
        Ok(Some(Ok(None))) => Found::Untouchable(Trouble::Newer),
        Ok(Some(Err(fault))) => {
            log::warn!("{}", Fault { file: path.display().to_string(), ..fault.clone() });
            match lock.map(|lock| lock.set_aside(path)) {
                Some(Ok(())) => Found::SetAside(fault),
                _ => Found::Untouchable(Trouble::Unreadable),
            }
        }
        Err(error) => {
            log::warn!("{}: {error}", path.display());
            Found::Untouchable(Trouble::Unreadable)
        }
    }
}
