//! Turns a file's bytes into text with LF line ends.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

pub fn read_file(path: &std::path::Path) -> Result<String, crate::Error> {
    let bytes = std::fs::read(path).map_err(|cause| crate::Error::io("read", path, cause))?;
    Ok(decode(&bytes).into_owned())
}

/// Reads any encoding. Lines and columns stay as an editor shows them.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = Encoding::decode(detector.guess(None, Utf8Detection::Allow), bytes);
    // A DOS editor ends a file with Ctrl-Z.
    if text.contains('\r') || text.ends_with('\x1a') {
        let unix = text.trim_end_matches('\x1a').replace("\r\r\n", "\n").replace("\r\n", "\n");
        return Cow::Owned(unix.replace('\r', "\n"));
    }
    text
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
            b"8 8\n\xc3\xbc\xbd\xba\xc6\xc7\n".to_vec(),
        ] {
            assert_eq!(decode(&bytes), "8 8\n체스판\n");
        }
        assert_eq!(decode(b"// caf\xe9\n"), "// café\n");
    }
}
