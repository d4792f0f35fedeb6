//! Turns a file's bytes into text with LF line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[cfg(feature = "cli")]
pub(crate) fn read_file(path: &std::path::Path) -> Result<String, crate::Error> {
    let bytes = std::fs::read(path).map_err(|cause| crate::Error::io("read", path, cause))?;
    Ok(decode(&bytes).into_owned())
}

/// Reads any encoding. Lines and columns stay as an editor shows them.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let guess = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    };
    let (text, ..) = unguessable(bytes).unwrap_or_else(guess).decode(bytes);
    // A DOS editor ends a file with Ctrl-Z.
    if text.contains('\r') || text.ends_with('\x1a') {
        let unix = text.trim_end_matches('\x1a').replace("\r\r\n", "\n").replace("\r\n", "\n");
        return Cow::Owned(unix.replace('\r', "\n"));
    }
    text
}

/// Two kinds of file that earlier releases opened, and that the detector misreads: numbers parted
/// by Western non-breaking spaces, and UTF-16 with no mark, which has a zero in every other byte.
fn unguessable(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(512)];
    let zeros = |parity| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, 0) if bytes.iter().all(|&byte| byte < 0x80 || byte == 0xa0) => Some(WINDOWS_1252),
        _ if !bytes.len().is_multiple_of(2) => None,
        (0, odd) if odd > head.len() / 4 => Some(UTF_16LE),
        (even, 0) if even > head.len() / 4 => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
        };
        for bytes in [
            "8 8\r\n체스판\r\n".as_bytes().to_vec(),
            "\u{feff}8 8\r체스판\r".as_bytes().to_vec(),
            utf16("\u{feff}8 8\r\n체스판\r\n", u16::to_le_bytes),
            utf16("\u{feff}8 8\n체스판\n", u16::to_be_bytes),
            utf16("8 8\n체스판\n", u16::to_le_bytes),
            b"8 8\n\xc3\xbc\xbd\xba\xc6\xc7\n".to_vec(),
        ] {
            assert_eq!(decode(&bytes), "8 8\n체스판\n");
        }
        assert_eq!(decode(b"8\xa0BW\n"), "8\u{a0}BW\n");
        assert_eq!(decode(b"1\xa02\xa03\n"), "1\u{a0}2\u{a0}3\n");
        assert_eq!(decode(b"// caf\xe9\n"), "// café\n");
    }
}
