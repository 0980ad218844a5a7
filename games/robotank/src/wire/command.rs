//! A robot's text frames: `word payload`.

use botyard_core::text;

use crate::Setup;

#[derive(Debug, PartialEq)]
pub enum Command<'a> {
    Name(&'a str),
    /// Even one that cannot be read completes the greeting, with the standard model.
    Model(Result<Setup, String>),
    Speed([f64; 2]),
    Gun(f64),
    Radar([f64; 2]),
    Fire,
    Done,
}

impl<'a> Command<'a> {
    pub fn parse(frame: &'a [u8]) -> Result<Self, String> {
        let frame = str::from_utf8(frame).map_err(|_| "a command must be UTF-8 text")?;
        match first_word(frame) {
            ("done", rest) => numbers(rest, "done").map(|[]| Self::Done),
            ("fire", rest) => numbers(rest, "fire").map(|[]| Self::Fire),
            ("speed", rest) => numbers(rest, "speed LEFT RIGHT").map(Self::Speed),
            ("gun", rest) => numbers(rest, "gun DEGREES").map(|[degrees]| Self::Gun(degrees)),
            ("radar", rest) => numbers(rest, "radar MIN MAX").map(Self::Radar),
            ("name", name) => Ok(Self::Name(name)),
            ("model", rest) => Ok(Self::Model(setup(rest))),
            (word, _) => Err(format!(
                "unknown command `{}`; the commands are name, model, speed, gun, radar, fire and done",
                quote(word)
            )),
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii();
    let (word, rest) =
        text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

fn numbers<const COUNT: usize>(payload: &str, usage: &str) -> Result<[f64; COUNT], String> {
    let (mut numbers, mut words) = ([0.0; COUNT], payload.split_ascii_whitespace());
    for number in &mut numbers {
        let word = words.next().ok_or_else(|| format!("expected `{usage}`, and a number is missing"))?;
        let finite = word.parse().ok().filter(|number: &f64| number.is_finite());
        *number = finite
            .ok_or_else(|| format!("expected `{usage}`, and `{}` is not a finite number", quote(word)))?;
    }
    match words.next() {
        Some(word) => {
            Err(format!("expected `{usage}` alone in its frame, and found `{}` after it", quote(word)))
        }
        None => Ok(numbers),
    }
}

fn setup(payload: &str) -> Result<Setup, String> {
    let (model, json) = first_word(payload);
    let points = match (model, json) {
        (_, "") => None,
        ("custom", json) if json.starts_with('{') => Some(serde_json::from_str(json).map_err(|error| {
            format!(
                "the custom model's points cannot be read: {}",
                text::shorten(&botyard_core::json_error::explain(&error), 120)
            )
        })?),
        _ => return Err("expected `model NAME` or `model custom {json}`".into()),
    };
    Ok(Setup { model: text::shorten(model, 40).into(), points })
}

fn quote(word: &str) -> String {
    text::shorten(word, 40).escape_debug().to_string()
}
