//! Makes sense of one fault or correction: what its cause is, and where in the bot's source.

use std::sync::LazyLock;

use botyard_core::{Page, Seat};
use regex_lite::Regex;

use super::{Budget, Kind};

const LOG_LINES: usize = 12;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("it is a constant")
}

#[derive(Clone, Debug)]
pub struct Trouble {
    pub kind: Kind,
    pub message: String,
    /// The same for troubles with the same cause.
    pub key: String,
    pub place: Option<(String, u32)>,
    pub seat: Seat,
    /// `None` is start-up.
    pub step: Option<u32>,
    /// The end of what the bot logged in that step.
    pub log: Vec<String>,
}

impl Trouble {
    pub fn of_fault(seat: Seat, step: Option<u32>, page: &Page) -> Option<Self> {
        // A notebook stops keeping details after so many faults that their cause is known.
        let fault = page.fault.as_ref().filter(|fault| fault.detail != "[details cut]")?;
        let has_its_log = fault.detail.contains('\n');
        Some(Self::new(fault.kind.into(), &fault.detail, seat, step, Some(page).filter(|_| !has_its_log)))
    }

    pub fn of_correction(seat: Seat, step: Option<u32>, cause: &str, page: Option<&Page>) -> Self {
        Self::new(Kind::Correction, cause, seat, step, page)
    }

    /// An error that points into the source is the author's to fix. Any other is a mistake in naming the bot.
    pub fn of_loading(error: &str) -> Option<Self> {
        error.contains("--> ").then(|| Self::new(Kind::Compile, error, 0, None, None))
    }

    pub fn near_limit(budget: &Budget) -> Self {
        let message = format!("a turn used {:.0}% of its limit", 100.0 * budget.share());
        Self::new(Kind::NearLimit, &message, 0, Some(budget.turn_most_step), None)
    }

    pub fn is_fault(&self) -> bool {
        !matches!(self.kind, Kind::Correction | Kind::NearLimit)
    }

    fn new(kind: Kind, message: &str, seat: Seat, step: Option<u32>, page: Option<&Page>) -> Self {
        static PARTICULARS: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?s)(?:\n|; the reply was|; its last output|; this line has).*|-?\b\d+(?:\.\d+)?(?:e[-+]?\d+)?\b",
            )
        });
        let place = place(message);
        let key = format!("{kind:?} {place:?} {}", PARTICULARS.replace_all(message, ""));
        let log = page.map_or(&[][..], |page| &page.log[page.log.len().saturating_sub(LOG_LINES)..]);
        Self { kind, message: message.into(), key, place, seat, step, log: log.to_vec() }
    }
}

/// The bot's own file and line, as our hosts, Python's tracebacks, or compilers and panics write them.
pub fn place(message: &str) -> Option<(String, u32)> {
    static OURS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\(([^()]+), line (\d+)\)"));
    static TRACEBACK: LazyLock<Regex> = LazyLock::new(|| pattern(r#"File "([^"<]+)", line (\d+)"#));
    static USUAL: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"([^\s():]+\.(?:asm|c|cc|cjs|cpp|go|h|java|js|mjs|rs|ts|zig)):(\d+)"));
    const LIBRARIES: [&str; 6] =
        ["/lib/python", "site-packages", "node_modules", "/rustc/", "library/", "/.cargo/"];
    let places = |pattern: &Regex| {
        let found = pattern
            .captures_iter(message)
            .filter_map(|found| Some((found[1].to_owned(), found[2].parse().ok()?)));
        Vec::from_iter(found.filter(|(file, _)| !LIBRARIES.iter().any(|library| file.contains(library))))
    };
    // Python alone lists the innermost frame last.
    places(&OURS).pop().or_else(|| places(&TRACEBACK).pop()).or_else(|| places(&USUAL).into_iter().next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_is_the_innermost_that_is_the_bots_own() {
        let traceback =
            "File \"/a/bot.py\", line 3\nFile \"/a/aim.py\", line 9\nFile \"/usr/lib/python3/x.py\", line 1";
        for (message, file, line) in [
            ("KeyError: 'x' (my bot.py, line 12)", "my bot.py", 12),
            (traceback, "/a/aim.py", 9),
            ("thread 'main' panicked at src/bot.rs:40:9:\n at src/main.rs:7:1", "src/bot.rs", 40),
            ("bot: bot.c:17: act: Assertion `hp' failed.", "bot.c", 17),
            ("error: unknown variable\n  --> hunter.asm:14:14", "hunter.asm", 14),
        ] {
            assert_eq!(place(message), Some((file.into(), line)));
        }
        assert_eq!(place("could not reach http://127.0.0.1:8001 or example.com:80"), None);
    }

    #[test]
    fn numbers_do_not_tell_causes_apart_but_names_and_lines_do() {
        let key = |cause| Trouble::of_correction(0, None, cause, None).key;
        assert_eq!(key("power 1.5 was clamped to 1.0"), key("power -3e-7 was clamped to 0.0"));
        assert_eq!(key("no `action`; the reply was: {\"a\""), key("no `action`; the reply was: {\"b\""));
        assert_ne!(key("power 2 was clamped"), key("angle 2 was clamped"));
        assert_ne!(key("KeyError: 0 (bot.py, line 3)"), key("KeyError: 0 (bot.py, line 4)"));
    }
}
