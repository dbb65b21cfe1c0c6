//! Reads text files as any editor saves them: UTF-8 or UTF-16, with any line ending.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::ContentError;

/// The largest file that is read. The game's largest asset is under a fiftieth of this.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Reads a file, but no more of it than [`decode_text`] needs to refuse it as too large.
pub fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and makes every line end in `\n`.
pub fn decode_text(file: &str, bytes: &[u8]) -> Result<String, ContentError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ContentError::in_file(file, format!("the file is larger than {} KiB", MAX_FILE_BYTES / 1024)));
    }
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = rest.as_chunks::<2>();
        let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok();
        text.filter(|_| odd.is_empty()).ok_or_else(|| ContentError::in_file(file, "the text is not valid UTF-16"))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).map(str::to_owned).map_err(|error| {
            let line = rest[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count() as u32 + 1;
            ContentError::at(file, line, "the text is not UTF-8; save it as UTF-8")
        })?,
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
