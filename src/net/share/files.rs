//! The files that a host offers, and which system each is for.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use percent_encoding::{utf8_percent_encode, AsciiSet, NON_ALPHANUMERIC};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Every character but RFC 3986's unreserved ones.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OperatingSystem {
    Android,
    Windows,
    MacOs,
    Linux,
    Ios,
}

impl OperatingSystem {
    /// The system of the browser that sent this `User-Agent`.
    pub fn of_browser(user_agent: &str) -> Option<Self> {
        // In this order, since Android's browsers name Linux too.
        let marks = [
            ("Android", Self::Android),
            ("iPhone", Self::Ios),
            ("iPad", Self::Ios),
            ("Windows", Self::Windows),
            ("Macintosh", Self::MacOs),
            ("Linux", Self::Linux),
        ];
        marks.into_iter().find(|(mark, _)| user_agent.contains(mark)).map(|(_, system)| system)
    }

    fn of_file(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let has_word = |wanted| name.split(['-', '_', '.', ' ']).any(|word| word == wanted);
        match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
            "apk" => Some(Self::Android),
            "ipa" => Some(Self::Ios),
            "exe" | "msi" => Some(Self::Windows),
            "dmg" => Some(Self::MacOs),
            "appimage" | "deb" => Some(Self::Linux),
            _ if has_word("windows") => Some(Self::Windows),
            _ if has_word("darwin") || has_word("macos") => Some(Self::MacOs),
            _ => has_word("linux").then_some(Self::Linux),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Android => "Android",
            Self::Windows => "Windows",
            Self::MacOs => "macOS",
            Self::Linux => "Linux",
            Self::Ios => "iOS",
        }
    }
}

/// Why a file that the user named cannot be offered.
#[derive(Debug, thiserror::Error)]
#[error("cannot share {path:?}: {cause}")]
pub struct ShareError {
    path: PathBuf,
    cause: io::Error,
}

/// A file on offer. Visitors know it only by its `name`, and no request becomes a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedFile {
    pub name: String,
    pub path: PathBuf,
}

impl SharedFile {
    /// The files at `paths`, each under its own name. All must be readable now.
    pub fn from_paths(paths: &[PathBuf]) -> Result<Vec<Self>, ShareError> {
        let mut files = Vec::<Self>::new();
        for path in paths {
            let refuse = |cause| ShareError { path: path.clone(), cause };
            open_regular(path).map_err(refuse)?;
            let name = path.file_name().and_then(|name| name.to_str());
            let name = name.ok_or_else(|| refuse(io::Error::other("its name is not valid Unicode")))?;
            if let Some(other) = files.iter().find(|other| other.name == name && other.path != *path) {
                return Err(refuse(io::Error::other(format!("{:?} has the same name", other.path))));
            }
            if files.iter().all(|other| other.path != *path) {
                files.push(Self { name: name.to_owned(), path: path.clone() });
            }
        }
        Ok(files)
    }

    /// The system that the file's name says it is for.
    pub fn system(&self) -> Option<OperatingSystem> {
        OperatingSystem::of_file(&self.name)
    }

    /// The name as a URL or a header can hold it.
    pub fn encoded_name(&self) -> String {
        utf8_percent_encode(&self.name, ESCAPED).to_string()
    }

    pub(super) fn open(&self) -> io::Result<(File, Metadata)> {
        open_regular(&self.path)
    }
}

fn open_regular(path: &Path) -> io::Result<(File, Metadata)> {
    // Before opening it, which for a pipe would wait for a writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((file, metadata))
}

/// What a phone calls its own APK when it passes that on.
pub fn own_apk_name() -> String {
    format!("shoalfire-{VERSION}{}.apk", if cfg!(target_arch = "x86_64") { "-x86_64" } else { "" })
}

/// The files of this release that lie beside `program`, or beside the `bin` folder or the macOS bundle that holds it.
pub fn release_files_near(program: &Path) -> Vec<SharedFile> {
    let Some(own) = program.parent() else { return Vec::new() };
    let outer = match own {
        _ if own.ends_with("bin") => own.parent(),
        _ if own.ends_with("Contents/MacOS") => own.ancestors().nth(3),
        _ => None,
    };
    let entries = [own].into_iter().chain(outer).flat_map(fs::read_dir).flatten().flatten();
    // A symbolic link may lead to anything, whatever it is called.
    let regular = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let named = regular.filter_map(|it| Some(SharedFile { name: it.file_name().into_string().ok()?, path: it.path() }));
    let mut files = Vec::from_iter(named.filter(|file| is_release_name(&file.name)));
    files.sort_by(|first, second| first.name.cmp(&second.name));
    files
}

/// Whether `tools/release`, `tools/package` or `android/build-apk` would give a file of this version that name.
fn is_release_name(name: &str) -> bool {
    const ARCHIVES: [&str; 4] =
        ["unknown-linux-gnu.tar.gz", "apple-darwin.tar.gz", "pc-windows-gnu.zip", "pc-windows-msvc.zip"];
    let Some(rest) = name.strip_prefix("shoalfire") else { return false };
    let versioned = rest.strip_prefix('-').and_then(|rest| rest.strip_prefix(VERSION));
    let is_archive = |rest: &str| {
        let mut targets = ["-x86_64-", "-aarch64-"].into_iter().filter_map(|processor| rest.strip_prefix(processor));
        targets.any(|target| ARCHIVES.contains(&target))
    };
    matches!(versioned.unwrap_or(rest), ".apk" | "-x86_64.apk") || versioned.is_some_and(is_archive)
}
