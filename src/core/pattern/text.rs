//! From the bytes that people have to clean text: unzipped, decoded, with plain line ends.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use flate2::read::MultiGzDecoder;

use crate::core::base::words::as_memory;
use crate::core::base::{Error, Result, fail, limits};

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// Guessing an encoding is slow, and this much is ample, from the first byte that is not ASCII.
const BYTES_TO_GUESS_FROM: usize = 1 << 12;
/// DOS editors end a file with this character.
const DOS_END_OF_FILE: char = '\u{1a}';
/// Markdown puts a line that starts with this above and below a block of code.
const CODE_FENCE: &str = "```";

/// Line ends of other systems and invisible characters from web pages, each with its replacement.
/// Longer line ends come first, so that each becomes a single newline.
const REPLACEMENTS: [(&str, &str); 6] = [
    ("\r\r\n", "\n"),
    ("\r\n", "\n"),
    ("\r", "\n"),
    ("\u{a0}", " "),
    ("\u{feff}", ""),
    ("\u{200b}", ""),
];

/// Reads all of `source` as text, whatever its encoding, and unzips it if it is gzipped.
pub fn read(source: impl Read) -> Result<String> {
    from_bytes(read_bytes(source)?)
}

/// Reads all of `source`, and unzips it if it is gzipped.
pub fn read_bytes(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = read_within_limit(source)?;
    if bytes.starts_with(GZIP_SIGNATURE) && bytes.len() <= limits::INPUT_BYTES {
        bytes = read_within_limit(MultiGzDecoder::new(&bytes[..])).map_err(|cause| {
            Error::new(format!(
                "the gzip data is damaged ({cause}); fetch the file again"
            ))
        })?;
    }
    if bytes.len() > limits::INPUT_BYTES {
        fail!(
            "the input is past the limit of {}, which also holds once unzipped; \
             use a smaller pattern",
            as_memory(limits::INPUT_BYTES)
        );
    }
    Ok(bytes)
}

pub fn is_a_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE)
}

pub fn from_bytes(bytes: Vec<u8>) -> Result<String> {
    let mut text = with_last_lines(bytes)?;
    text.truncate(text.trim_end_matches([DOS_END_OF_FILE, '\n']).len());
    Ok(text)
}

/// Keeps the empty lines at the end, which in a printout may be rows.
pub fn with_last_lines(bytes: Vec<u8>) -> Result<String> {
    if is_a_zip(&bytes) {
        fail!(
            "this is a zip archive or a spreadsheet workbook; unpack it, or save the sheet as CSV"
        );
    }
    let (text, encoding, is_damaged) = encoding_of(&bytes).decode(&bytes);
    if is_damaged {
        fail!(
            "the {} text is damaged; save the file again, as UTF-8",
            encoding.name()
        );
    }
    if text.contains('\0') {
        fail!(
            "this is a binary file, not a pattern or a preset; give a text file such as RLE, or a PNG or PBM picture"
        );
    }
    Ok(tidy(text.into_owned()))
}

/// Stops one byte past the limit, which is enough to tell that an endless input is too long.
pub(super) fn read_within_limit(source: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(limits::INPUT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The encoding for `bytes` that have no byte order mark. `decode` heeds any mark by itself.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        // chardetng does not know UTF-16, which has a zero byte in each ASCII character.
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ => {
            let sample = &bytes[..bytes
                .len()
                .min(Encoding::ascii_valid_up_to(bytes) + BYTES_TO_GUESS_FROM)];
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, sample.len() == bytes.len());
            detector.guess(None, Utf8Detection::Allow)
        }
    }
}

/// Undoes what editors, DOS and web pages do to text.
fn tidy(mut text: String) -> String {
    if text.contains('\r') || !text.is_ascii() {
        for (from, to) in REPLACEMENTS {
            text = text.replace(from, to);
        }
    }
    if text.contains(CODE_FENCE) {
        text = without_code_fences(&text);
    }
    text
}

/// Leaves a blank line for each fence, so that errors still give the file's own line numbers.
fn without_code_fences(text: &str) -> String {
    let mut kept = String::new();
    for line in text.lines() {
        if !line.starts_with(CODE_FENCE) {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    kept
}
