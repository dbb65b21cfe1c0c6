//! Reads text files as any editor saves them: UTF-8 or UTF-16, with any line ending.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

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
    // A byte-order mark overrides UTF-8, and is left out of the text.
    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    if is_malformed {
        return Err(malformed_error(file, bytes, encoding));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn malformed_error(file: &str, bytes: &[u8], encoding: &'static Encoding) -> ContentError {
    if encoding != UTF_8 {
        return ContentError::in_file(file, "the text is not valid UTF-16");
    }
    let line_ends = bytes[..Encoding::utf8_valid_up_to(bytes)].iter().filter(|&&byte| byte == b'\n').count();
    ContentError::at(file, line_ends as u32 + 1, "the text is not UTF-8; save it as UTF-8")
}

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::*;

    /// `text` in UTF-8, UTF-16LE and UTF-16BE, each after a byte-order mark.
    fn with_marks(text: &str) -> [Vec<u8>; 3] {
        let marked = format!("\u{feff}{text}");
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(to_bytes).collect();
        [marked.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    }

    proptest! {
        #[test]
        fn any_text_reads_back_from_every_encoding(text in "(\\PC|[\n\u{0}\u{feff}\u{fffd}\u{fffe}\u{10ffff}]){0,40}") {
            for bytes in with_marks(&text) {
                assert_eq!(decode_text("a", &bytes).unwrap(), text);
            }
            assert_eq!(decode_text("a", text.as_bytes()).unwrap(), text.strip_prefix('\u{feff}').unwrap_or(&text));
        }
    }

    #[test]
    fn every_kind_of_line_ending_becomes_a_line_feed() {
        for bytes in with_marks("a\r\nb\rc\n\r\r\n") {
            assert_eq!(decode_text("a", &bytes).unwrap(), "a\nb\nc\n\n\n");
        }
    }

    #[test]
    fn malformed_text_is_refused_and_never_repaired() {
        let (not_utf8, not_utf16) = ("a:3: the text is not UTF-8; save it as UTF-8", "a: the text is not valid UTF-16");
        for (bytes, expected) in [
            (&b"\n\nZo\xeb\n"[..], not_utf8),
            // A byte-order mark, and a well-formed replacement character before the error.
            (b"\xef\xbb\xbf\xef\xbf\xbd\n\n\xff", not_utf8),
            (b"\n\n\xe2\x82", not_utf8),
            (b"\xff\xfea\0b", not_utf16),
            (b"\xff\xfe\x00\xd8a\0", not_utf16),
            (b"\xfe\xff\xdc\x00", not_utf16),
        ] {
            assert_eq!(decode_text("a", bytes).unwrap_err().to_string(), expected, "{bytes:?}");
        }
    }
}
