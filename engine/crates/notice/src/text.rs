//! Text on its way in from any editor, and on its way out to a terminal.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::fmt::Display;

/// The detector is slow, and a replay can be huge, so it sees this much past the leading ASCII.
const SAMPLE_BYTES: usize = 64 << 10;

/// Reads on from a file's name.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("is UTF-16 with no byte order mark, or is not text")]
pub struct NotText;

impl NotText {
    pub const REMEDY: &str = "save it as UTF-8 text";
}

/// Reads UTF-8, Windows-1252, or UTF-16 with its byte order mark. Lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    // With no Western hint, "Anaïs" reads as Baltic.
    let (text, _, _) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    // A workbook's zeros come later, and its reader has better advice.
    if text.chars().take(4).any(|character| character == '\0') {
        return Err(NotText);
    }
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    })
}

/// One line of users' text, with anything that could steer a terminal spelled out.
pub fn printable(text: &str) -> String {
    escape_controls(text, &[])
}

/// Like [`printable`], but it keeps line ends and tabs.
pub fn printable_lines(text: &str) -> String {
    escape_controls(text, &['\n', '\t'])
}

fn escape_controls(text: &str, allowed: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (character.is_control() || reorders) && !allowed.contains(&character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// A file's name as text, with any byte that is not UTF-8 spelled out, so that no two are alike.
pub fn spelled(name: &std::ffi::OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

/// The first `most` characters, and an ellipsis if there were more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A word from the input, fit to stand in a message.
pub fn quoted(word: &str) -> String {
    format!("{:?}", shorten(word, 40))
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    for at in (first_digit + 1..=text.len().saturating_sub(3)).rev().step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// `1 turn`, `2,000 turns`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    match noun.strip_suffix('y') {
        _ if number == "1" => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None => format!("{number} {noun}s"),
    }
}

/// Words joined into a command that this system's shell reads back as the same words.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = |word: &str| {
        let is_plain =
            |c: char| c.is_alphanumeric() || "-_./:=,".contains(c) || (cfg!(windows) && c == '\\');
        if !word.is_empty() && word.chars().all(is_plain) {
            word.to_owned()
        } else if cfg!(windows) {
            format!("\"{word}\"")
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "Map\r\nforêt 3\rend\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes(),
            &[b"\xef\xbb\xbf", text.as_bytes()].concat(),
            &[b"\xff\xfe", &little[..]].concat(),
            &[b"\xfe\xff", &big[..]].concat(),
            b"Map\nfor\xeat 3\nend\n",
        ] {
            assert_eq!(decode(bytes).unwrap(), "Map\nforêt 3\nend\n");
        }
        assert_eq!([decode(&little), decode(&big)], [Err(NotText), Err(NotText)]);
    }

    #[test]
    fn one_western_word_is_enough_to_read_windows_1252() {
        let words = "Anaïs Zoë forêt Müller € 5€ “Bo” O’Neil ‘a’ Søren Þór João Muñoz Šimon Œuvre";
        let letters = ('À'..='ÿ').map(String::from);
        let mut misread = Vec::new();
        for word in words.split(' ').map(String::from).chain(letters) {
            for text in [format!("id,a,b\n{word},1,2\n"), format!("# {word}"), word] {
                let read = decode(&encoding_rs::WINDOWS_1252.encode(&text).0).unwrap();
                misread.extend((read != text).then_some((text, read)));
            }
        }
        assert_eq!(misread, []);
    }

    #[test]
    fn a_long_text_is_read_wherever_its_accents_fall() {
        let padding = "1,2\n".repeat(SAMPLE_BYTES);
        assert!(decode(&[padding.as_bytes(), b"Zo\xeb"].concat()).unwrap().ends_with("Zoë"));
        // The sample ends inside a character.
        let euros = "€".repeat(SAMPLE_BYTES);
        assert!(decode(euros.as_bytes()).unwrap() == euros);
    }

    #[test]
    fn terminal_escapes_are_spelled_out() {
        assert_eq!(printable("é\x1b[2J\n\u{9b}\u{202e}"), r"é\u{1b}[2J\n\u{9b}\u{202e}");
        assert_eq!(printable_lines("a\r\n\tb"), "a\\r\n\tb");
    }

    #[test]
    fn numbers_are_grouped_by_thousands() {
        assert_eq!(
            [0, 999, -999, 1000, -1234567].map(grouped),
            ["0", "999", "-999", "1,000", "-1,234,567"]
        );
        assert_eq!([counted(1, "army"), counted(2, "army")], ["1 army", "2 armies"]);
    }
}
