//! Parses an untrusted Fluent file, within limits on size and nesting.

use fluent_bundle::FluentResource;

use crate::engine::content::ContentError;

const MAX_MESSAGE_BYTES: usize = 4_096;
/// The most opening brackets in one message. Fluent's parser may recurse once for each.
const MAX_BRACKETS: usize = 100;

/// Parses one Fluent file. Tabs become spaces first, since editors indent with them and Fluent rejects that.
pub fn parse(path: &str, text: &str) -> Result<FluentResource, ContentError> {
    check_sizes(path, text)?;
    FluentResource::try_new(text.replace('\t', " ")).map_err(|(resource, errors)| match errors.first() {
        Some(error) => {
            let entry_start = error.slice.as_ref().unwrap_or(&error.pos).start;
            let line = resource.source().bytes().take(entry_start).filter(|&byte| byte == b'\n').count() as u32 + 1;
            let detail = Vec::from_iter(error.to_string().split_whitespace()).join(" ");
            ContentError::at(path, line, format!("expected a message, written `key = text` (Fluent says: {detail})"))
        }
        None => ContentError::in_file(path, "this is not a Fluent file"),
    })
}

fn check_sizes(path: &str, text: &str) -> Result<(), ContentError> {
    let (mut bytes, mut brackets) = (0, 0);
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.starts_with('#')) {
        if begins_message(line) {
            (bytes, brackets) = (0, 0);
        }
        bytes += line.len();
        brackets += line.matches(['{', '(']).count();
        if bytes > MAX_MESSAGE_BYTES || brackets > MAX_BRACKETS {
            let cause = format!("a message may hold {MAX_MESSAGE_BYTES} bytes and {MAX_BRACKETS} brackets at most");
            return Err(ContentError::at(path, number, cause));
        }
    }
    Ok(())
}

fn begins_message(line: &str) -> bool {
    let key = line.split_once('=').map_or("", |(key, _)| key.trim_end());
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}
