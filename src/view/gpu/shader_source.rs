//! GLSL files, how they are joined into one source, and the error for a source that the driver rejects.

use std::fmt::{Display, Write};

/// One GLSL file that is compiled into the binary.
#[derive(Clone, Copy, Debug)]
pub struct ShaderFile {
    /// The file's name, for error messages.
    pub name: &'static str,
    pub source: &'static str,
}

/// The driver could not compile or link a shader.
#[derive(Debug, thiserror::Error)]
#[error("the graphics driver rejected the shader {files}: {log}")]
pub struct ShaderError {
    files: String,
    /// The driver's log on one line. It numbers the files from 0.
    log: String,
}

impl ShaderError {
    pub(super) fn new(files: &[ShaderFile], log: impl Display) -> Self {
        Self {
            files: Vec::from_iter(files.iter().map(|file| file.name)).join(" + "),
            log: Vec::from_iter(log.to_string().split_whitespace()).join(" "),
        }
    }
}

/// Concatenates `files`, with `#line` directives so that the driver's log gives each file's own line numbers.
pub(super) fn join(files: &[ShaderFile]) -> String {
    let mut source = String::new();
    for (index, file) in files.iter().enumerate() {
        _ = write!(source, "\n#line 1 {index}\n{}", file.source);
    }
    source
}
