//! Bounds on text that a bot chose.

use std::borrow::Cow;

/// At most `max_bytes` of `text`, and an ellipsis if there was more.
pub fn shorten(text: &str, max_bytes: usize) -> Cow<'_, str> {
    if text.len() <= max_bytes {
        return text.into();
    }
    format!("{}…", &text[..text.floor_char_boundary(max_bytes)]).into()
}

/// The start of a message, for an error about it.
pub fn excerpt(bytes: &[u8]) -> String {
    const MAX_BYTES: usize = 200;
    match bytes.trim_ascii() {
        [] => "(empty)".into(),
        bytes => {
            shorten(&String::from_utf8_lossy(&bytes[..bytes.len().min(2 * MAX_BYTES)]), MAX_BYTES).into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_never_splits_a_character() {
        assert_eq!(shorten("héllo", 2), "h…");
        assert_eq!(shorten("héllo", 6), "héllo");
    }
}
