//! Writes traces and the benchmark's reports, off the frame thread, and hands them to the player.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::app::context::Context;
use crate::app::job::Job;
use crate::engine::profile::{write_trace, History};

/// What is to be written.
#[derive(Default)]
pub struct Papers {
    /// The frames of a trace.
    pub trace: Option<History>,
    /// Where it goes, if not among the reports.
    pub trace_path: Option<PathBuf>,
    /// A benchmark's report.
    pub json: Option<String>,
}

/// The work of writing them.
pub struct Saving(Job<Result<Saved, (PathBuf, io::Error)>>);

/// The files, in the order of writing.
pub struct Saved(Vec<PathBuf>);

impl Saving {
    /// Starts it.
    pub fn start(papers: Papers, context: &Context) -> Self {
        let mut facts =
            vec![("game", env!("CARGO_PKG_VERSION").to_owned()), ("device", context.platform.device_name())];
        facts.extend(context.sea.driver().into_iter().flat_map(|it| [("renderer", it.renderer), ("gl", it.version)]));
        let folder = context.platform.report_folder().unwrap_or_default();
        Self(Job::start("", move |_| Some(papers.save(&folder, &facts))))
    }

    /// The files once they are written, or a sentence that says why they were not.
    pub fn poll(&mut self, Context { ui, .. }: &Context) -> Option<Result<Saved, String>> {
        let cause = match self.0.poll(0.0)? {
            Ok(Ok(saved)) => return Some(Ok(saved)),
            Ok(Err((path, error))) => format!("{}: {error}", path.display()),
            Err(failure) => format!("{failure:?}"),
        };
        Some(Err(ui.strings.with("profiler-not-saved", &[("cause", cause.into())])))
    }
}

impl Saved {
    /// Copies them to a phone's Downloads, offers the last to other apps if `offer`, and says where that is.
    pub fn export(&self, offer: bool, Context { platform, ui, .. }: &mut Context) -> String {
        let mut sentence = String::new();
        for (index, file) in self.0.iter().enumerate() {
            log::info!("saved {}", file.display());
            let (key, shown) = match platform.export(file, offer && index + 1 == self.0.len()) {
                true => ("profiler-downloaded", file.file_name().unwrap_or_default()),
                false => ("profiler-saved", file.as_os_str()),
            };
            sentence = ui.strings.with(key, &[("file", shown.to_string_lossy().into())]);
        }
        sentence
    }
}

impl Papers {
    fn save(self, folder: &Path, facts: &[(&str, String)]) -> Result<Saved, (PathBuf, io::Error)> {
        let paths =
            |number: u32| ["trace", "benchmark"].map(|kind| folder.join(format!("shoalfire-{kind}-{number}.json")));
        let [trace_path, json_path] =
            (1..).map(paths).find(|both| !both.iter().any(|path| path.exists())).unwrap_or_default();
        let mut saved = Vec::new();
        if let Some(history) = &self.trace {
            let write = |out: &mut dyn Write| write_trace(history, "Shoalfire", facts, out);
            saved.push(match self.trace_path {
                Some(path) => write_in_place(&path, write).map_err(|error| (path.clone(), error)).map(|()| path)?,
                None => write_whole(trace_path, write)?,
            });
        }
        if let Some(json) = &self.json {
            saved.push(write_whole(json_path, |out| writeln!(out, "{json}"))?);
        }
        Ok(Saved(saved))
    }
}

fn write_in_place(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    write(&mut out).and_then(|()| out.flush())
}

/// The file appears only once it is complete, which `android/profile` relies on.
fn write_whole(
    path: PathBuf,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<PathBuf, (PathBuf, io::Error)> {
    let partial = path.with_extension("part");
    let written = fs::create_dir_all(path.parent().unwrap_or(&path))
        .and_then(|()| write_in_place(&partial, write))
        .and_then(|()| fs::rename(&partial, &path));
    written.inspect_err(|_| _ = fs::remove_file(&partial)).map_err(|error| (path.clone(), error)).map(|()| path)
}
