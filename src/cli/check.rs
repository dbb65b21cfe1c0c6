//! `check`: every fault in the content, and the built-in files for a modder to start from.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use nanoserde::SerJson;

use super::progress::Progress;
use super::Report;
use crate::app::audit;
use crate::engine::content::{read_limited, Assets, Fault, Listing};

#[derive(Args)]
pub struct Check {
    /// First write the built-in files into this folder; a file that is there already is left as it is
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

#[derive(SerJson)]
struct Findings {
    files: usize,
    faults: Vec<FaultRow>,
    /// Files that nothing reads.
    warnings: Vec<FaultRow>,
    exported: Option<Exported>,
}

#[derive(SerJson)]
struct FaultRow {
    file: String,
    /// 1 for a fault of a whole file, so that an editor can always go there.
    line: u32,
    cause: String,
}

#[derive(Default, SerJson)]
struct Exported {
    written: usize,
    /// Files that were there, and differ from the built-in ones.
    kept: Vec<String>,
}

impl Check {
    /// Gives the report on `assets`, which are from `folder`, and the first fault if there is one.
    pub fn run(&self, assets: &Assets, folder: Option<&Path>) -> Result<(Report, Option<Fault>), Box<dyn Error>> {
        let (mut lines, mut exported) = (Vec::new(), None);
        if let Some(target) = &self.export {
            let Exported { written, kept } = &*exported.insert(export(target)?);
            lines.extend(kept.iter().map(|path| format!("{path}: kept, since it differs from the built-in file")));
            lines.push(format!("Wrote {} to {}.", counted(*written, "file"), target.display()));
        }

        let warnings = folder.map(Listing::of).transpose()?.map(|listing| listing.strays()).unwrap_or_default();
        let mut progress = Progress::new("checking");
        let (files, faults) = (assets.iter().count(), audit(assets, |share| progress.show(share)));

        lines.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
        lines.extend(faults.iter().map(Fault::to_string));
        lines.push(format!("Checked {}, and found {}.", counted(files, "file"), counted(faults.len(), "fault")));
        let findings = Findings { files, faults: rows(&faults), warnings: rows(&warnings), exported };
        Ok((Report { text: lines.join("\n"), json: findings.serialize_json() }, faults.into_iter().next()))
    }
}

fn export(folder: &Path) -> Result<Exported, String> {
    let mut exported = Exported::default();
    for (path, bytes) in Assets::built_in().iter() {
        let target = folder.join(path);
        match write_new(&target, bytes).map_err(|error| format!("cannot write {}: {error}", target.display()))? {
            true => exported.written += 1,
            false if target.is_file() && read_limited(&target).is_ok_and(|found| found == bytes) => {}
            false => exported.kept.push(path.to_owned()),
        }
    }
    Ok(exported)
}

/// Returns whether it was written, which it is not if anything has that name.
fn write_new(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    path.parent().map(fs::create_dir_all).transpose()?;
    match File::create_new(path) {
        // Half a file would pass for an edited one at the next try.
        Ok(mut file) => file.write_all(bytes).map(|()| true).inspect_err(|_| _ = fs::remove_file(path)),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}

fn rows(faults: &[Fault]) -> Vec<FaultRow> {
    faults
        .iter()
        .cloned()
        .map(|Fault { file, line, cause }| FaultRow { file, line: line.unwrap_or(1), cause })
        .collect()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
