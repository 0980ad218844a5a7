use unicode_normalization::UnicodeNormalization;

use crate::{Refusal, Result};

const MOST_CHARACTERS: usize = 40;

/// A person's or a team's name. Any printable text will do, because pages show it as text.
pub struct Name {
    pub shown: String,
    /// Names that fold alike are one name.
    pub folded: String,
}

impl Name {
    pub fn new(typed: &str) -> Result<Self> {
        let shown: String = Vec::from_iter(typed.split_whitespace()).join(" ").nfc().collect();
        let folded = fold(&shown);
        if !(1..=MOST_CHARACTERS).contains(&shown.chars().count()) || folded.is_empty() {
            Err(Refusal::bad(format!("a name has 1 to {MOST_CHARACTERS} characters")))
        } else if shown.contains(|character: char| character.is_control() || turns_text(character)) {
            Err(Refusal::bad("a name cannot hold control characters"))
        } else if folded.starts_with("house:") {
            Err(Refusal::bad("names that begin with `house:` are the house bots'"))
        } else {
            Ok(Self { shown, folded })
        }
    }
}

pub fn fold(name: &str) -> String {
    let visible = String::from_iter(name.nfkc().filter(|&character| !has_no_width(character)));
    Vec::from_iter(visible.split_whitespace()).join(" ").to_lowercase()
}

/// These would reverse the rest of a line of the leaderboard.
fn turns_text(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn has_no_width(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_fold_alike() {
        for alike in ["  ZOE\u{308}  one ", "zoë\u{a0}One", "Zo\u{200b}ë one"] {
            assert_eq!(Name::new(alike).unwrap().folded, "zoë one");
        }
        for bad in ["", " \u{200b}", "a\u{7}", "a\u{202e}b", "House:champion", &"x".repeat(41)] {
            assert!(Name::new(bad).is_err(), "{bad:?}");
        }
    }
}
