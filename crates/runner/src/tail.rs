use std::collections::VecDeque;

use botyard_core::{Notebook, text};

/// The last lines of a bot's log, which explain a fault even when the log is not kept.
#[derive(Default)]
pub struct Tail(VecDeque<String>);

impl Tail {
    const LINES: usize = 8;
    const LINE_BYTES: usize = 200;

    pub fn log(&mut self, line: &[u8], notebook: &mut Notebook) {
        let line = String::from_utf8_lossy(&line[..line.len().min(Notebook::LOG_LINE_BYTES + 1)]);
        notebook.log(&line);
        if self.0.len() == Self::LINES {
            self.0.pop_front();
        }
        self.0.push_back(text::shorten(line.trim_end(), Self::LINE_BYTES).into_owned());
    }

    /// `problem`, followed by the lines.
    pub fn explain(&self, problem: &str) -> String {
        let intro = if self.0.is_empty() { "" } else { "; its last output was:" };
        self.0.iter().fold(format!("{problem}{intro}"), |text, line| text + "\n  " + line)
    }
}
