//! The files under `assets/`: built in, or replaced from a folder.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::{decode_text, parse, read_limited, Fault, Node, Record};

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Other files in an `--assets` folder (notes, pictures) are left alone.
const EXTENSIONS: [&str; 3] = ["ron", "ftl", "glsl"];
/// Deeper than any asset lies; this also ends a loop of symbolic links.
const MAX_FOLDER_DEPTH: usize = 4;
const MAX_FILES: usize = 2_000;

/// Every asset, by its path under `assets/` with forward slashes.
#[derive(Clone, Debug)]
pub struct Assets {
    files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl Assets {
    /// The files that were embedded when the game was built.
    pub fn built_in() -> Self {
        Self { files: BUILT_IN.iter().map(|&(path, bytes)| (path.to_owned(), Cow::Borrowed(bytes))).collect() }
    }

    /// The built-in files, with those in `folder` added or put in their place.
    pub fn with_folder(folder: &Path) -> Result<Self, Fault> {
        let mut assets = Self::built_in();
        assets.add_folder(folder, "", 0)?;
        Ok(assets)
    }

    /// Adds one file, in place of any other with that path.
    pub fn insert(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.to_owned(), Cow::Owned(bytes.into()));
    }

    /// A file's text, with plain line ends.
    pub fn text(&self, path: &str) -> Result<String, Fault> {
        let bytes = self.files.get(path).ok_or_else(|| Fault::in_file(path, "there is no such file"))?;
        decode_text(path, bytes)
    }

    /// A RON file as a tree.
    pub fn node(&self, path: &str) -> Result<Node, Fault> {
        parse(path, &self.text(path)?)
    }

    /// A RON file as a checked value.
    pub fn read<T: Record>(&self, path: &str) -> Result<T, Fault> {
        self.node(path)?.read()
    }

    /// The names, in order and without their extension, of the RON files directly in `folder`.
    pub fn names<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        self.files
            .keys()
            .filter_map(move |path| path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".ron"))
            .filter(|name| !name.contains('/'))
    }

    /// The whole paths, in order, of the files at any depth in `folder` that end in `.extension`.
    pub fn paths<'a>(&'a self, folder: &'a str, extension: &'a str) -> impl Iterator<Item = &'a str> {
        self.files.keys().map(String::as_str).filter(move |path| {
            let path = Path::new(path);
            path.starts_with(folder) && path.extension().is_some_and(|found| found == extension)
        })
    }

    /// Every RON file directly in `folder` as a tree, by name.
    pub fn nodes(&self, folder: &str) -> Result<BTreeMap<String, Node>, Fault> {
        self.names(folder).map(|name| Ok((name.to_owned(), self.node(&format!("{folder}/{name}.ron"))?))).collect()
    }

    fn add_folder(&mut self, folder: &Path, prefix: &str, depth: usize) -> Result<(), Fault> {
        let shown = folder.display().to_string();
        let unreadable = |error| Fault::in_file(&shown, format!("the folder cannot be read: {error}"));
        for entry in fs::read_dir(folder).map_err(unreadable)? {
            let path = entry.map_err(unreadable)?.path();
            let Some(name) = path.file_name().and_then(|name| name.to_str()).filter(|name| !name.starts_with('.'))
            else {
                continue;
            };
            if path.is_dir() && depth < MAX_FOLDER_DEPTH {
                self.add_folder(&path, &format!("{prefix}{name}/"), depth + 1)?;
            } else if path.is_file() && path.extension().is_some_and(|found| EXTENSIONS.iter().any(|&e| found == e)) {
                let bytes = read_limited(&path).map_err(|error| Fault::in_file(&path.display().to_string(), error))?;
                self.insert(&format!("{prefix}{name}"), bytes);
            }
            if self.files.len() > MAX_FILES {
                return Err(Fault::in_file(&shown, format!("there are more than {MAX_FILES} asset files")));
            }
        }
        Ok(())
    }
}
