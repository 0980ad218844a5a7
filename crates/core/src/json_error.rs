//! Why a value does not fit, in JSON's words. serde uses Rust's, which most authors of bots do not know.

use serde_json::Error;

/// A syntax error keeps its line and column. Any other is about a value, which the caller names.
pub fn explain(error: &Error) -> String {
    if !error.is_data() {
        return error.to_string();
    }
    let message = without_position(error);
    // What was found may be a user's text, but what was expected is not, so the last such phrase divides them.
    let Some((complaint, expected)) = message.rsplit_once(", expected ") else {
        return message;
    };
    if let Some(found) = complaint.strip_prefix("invalid type: ") {
        format!("expected {}, not {}", kind(expected), value(found))
    } else if let Some(found) = complaint.strip_prefix("invalid value: ") {
        let range = range(expected).map_or(String::new(), |(low, high)| format!(" from {low} to {high}"));
        format!("expected {}{range}, not {}", kind(expected), value(found))
    } else if let Some(found) = complaint.strip_prefix("unknown variant ") {
        format!("expected {expected}, not {found}")
    } else if let Some(length) = complaint.strip_prefix("invalid length ") {
        let expected = if expected.starts_with("fewer") { "a shorter array" } else { expected };
        format!("expected {expected}, not one of length {length}")
    } else {
        message
    }
}

/// For text that is known to be JSON. serde_json reports two kinds of misfit as if its syntax were wrong.
pub fn explain_misfit(error: &Error) -> String {
    match without_position(error).as_str() {
        "trailing characters" => "the array is too long".into(),
        "expected value" => "expected a string".into(),
        other if error.is_syntax() => other.into(),
        _ => explain(error),
    }
}

fn without_position(error: &Error) -> String {
    let (message, position) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    message.strip_suffix(&position).unwrap_or(&message).into()
}

fn kind(rust: &str) -> &str {
    match rust {
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a sequence" => "an array",
        "a map" => "an object",
        "variant identifier" | "string or map" | "a borrowed string" => "a string",
        _ if rust.starts_with("a tuple") => "an array",
        _ if rust.starts_with("struct ") || rust.starts_with("internally tagged enum ") => "an object",
        _ if range(rust).is_some() => "a whole number",
        _ => rust,
    }
}

fn range(integer: &str) -> Option<(i128, i128)> {
    let (sign, bits) = integer.split_at_checked(1)?;
    let bits = if bits == "size" {
        usize::BITS
    } else {
        bits.parse().ok().filter(|bits| (8..=64).contains(bits))?
    };
    match sign {
        "u" => Some((0, (1 << bits) - 1)),
        "i" => Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1)),
        _ => None,
    }
}

fn value(rust: &str) -> String {
    match rust {
        "sequence" => "an array".into(),
        "map" => "an object".into(),
        _ if rust.starts_with("string ") => format!("the {rust}"),
        _ => rust.split('`').nth(1).unwrap_or(rust).into(),
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, Deserialize)]
    #[serde(default)]
    struct Orders {
        power: f64,
        count: u8,
        bid: i64,
        fire: bool,
        buy: Vec<String>,
        chains: [f32; 2],
        way: Option<Way>,
        next: Option<Box<Orders>>,
    }

    #[derive(Debug, Deserialize)]
    enum Way {
        N,
        S,
    }

    #[test]
    fn a_misfit_is_told_in_the_words_of_json() {
        for (json, from_text) in [
            (r#"{"power":"a, expected u8"}"#, r#"expected a number, not the string "a, expected u8""#),
            (r#"{"power":false}"#, "expected a number, not false"),
            (r#"{"power":null}"#, "expected a number, not null"),
            (r#"{"count":256}"#, "expected a whole number from 0 to 255, not 256"),
            (r#"{"bid":1.5}"#, "expected a whole number, not 1.5"),
            (r#"{"fire":[]}"#, "expected true or false, not an array"),
            (r#"{"buy":{}}"#, "expected an array, not an object"),
            (r#"{"chains":[1]}"#, "expected an array of length 2, not one of length 1"),
            (r#"{"way":"north"}"#, "expected `N` or `S`, not `north`"),
            (r#"{"next":3}"#, "expected an object, not 3"),
        ] {
            assert_eq!(both(json), [from_text; 2]);
        }
        assert_eq!(both(r#"{"way":3}"#), ["expected a string", "expected a string, not 3"]);
        assert_eq!(
            both(r#"{"chains":[1,2,3]}"#),
            ["the array is too long", "expected a shorter array, not one of length 3"]
        );
    }

    /// As an action is read, and as a setting is.
    fn both(json: &str) -> [String; 2] {
        let value: serde_json::Value = serde_json::from_str(json).unwrap();
        [serde_json::from_str::<Orders>(json), Orders::deserialize(&value)]
            .map(|read| explain_misfit(&read.unwrap_err()))
    }

    #[test]
    fn a_syntax_error_keeps_its_place() {
        let error = serde_json::from_str::<Orders>(r#"{"power":}"#).unwrap_err();
        assert_eq!(explain(&error), "expected value at line 1 column 10");
    }
}
