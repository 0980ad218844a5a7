//! What is wrong with a program's text.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use botyard_core::text;
use serde::Serialize;

use crate::sources::{SourceFile, Span};

/// Of each severity.
pub const MAX_SHOWN: usize = 100;
/// How much of a line is shown on either side of the start of a problem.
const EXCERPT_BYTES: usize = 200;

/// A problem whose file is still at hand.
#[derive(Debug)]
pub struct Problem {
    pub span: Span,
    pub message: String,
    pub hint: String,
}

impl Problem {
    pub fn new(span: Span, message: impl AsRef<str>, hint: impl Into<String>) -> Self {
        Self { span, message: text::shorten(message.as_ref(), 200).into(), hint: hint.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    /// Counts from 1. It is 0 if the whole file is at fault.
    pub line: u32,
    /// Counts characters from 1.
    pub column: usize,
    pub message: String,
    pub hint: String,
    /// All of the above, with an excerpt of the source.
    pub rendered: String,
}

impl Diagnostic {
    pub(crate) fn new(
        severity: Severity,
        Problem { span, message, hint }: Problem,
        file: &SourceFile,
    ) -> Self {
        let (text, line) = (&*file.text, file.line_around(span));
        let start = text.floor_char_boundary(span.start.saturating_sub(EXCERPT_BYTES)).max(line.start);
        let end = text.floor_char_boundary(span.start + EXCERPT_BYTES).min(line.end);
        let mark = AnnotationKind::Primary.span(span.start - start..span.end.min(end) - start).label(&hint);
        let excerpt = Snippet::source(&text[start..end]).line_start(span.line as usize).path(&file.name);
        let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let rendered =
            Renderer::plain().render(&[level.primary_title(&message).element(excerpt.annotation(mark))]);
        let column = text[line.start..span.start].chars().count() + 1;
        Self { severity, file: file.name.clone(), line: span.line, column, message, hint, rendered }
    }

    pub(crate) fn of_file(file: &str, message: String) -> Self {
        let rendered = Renderer::plain().render(&[Group::with_title(Level::ERROR.primary_title(&message))]);
        let (severity, hint) = (Severity::Error, String::new());
        Self { severity, file: file.into(), line: 0, column: 0, message, hint, rendered }
    }
}

/// In the order of their files and lines.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// Whether the program's own file could not even be read.
    pub fn is_unreadable(&self) -> bool {
        matches!(self.0[..], [Diagnostic { line: 0, .. }])
    }

    /// Why the program cannot be run.
    pub fn refusal(&self) -> String {
        if self.is_unreadable() {
            self.0[0].message.clone()
        } else {
            format!("the program does not assemble\n\n{self}")
        }
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .write_str(&Vec::from_iter(self.0.iter().map(|diagnostic| &*diagnostic.rendered)).join("\n\n"))
    }
}

/// The name that a misspelt one most likely stands for.
pub fn nearest<'a>(written: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.to_lowercase();
    let allowed = (written.len() / 3).clamp(1, 3);
    let alike = names.filter(|name| name.len().abs_diff(written.len()) <= allowed);
    // Bounds the cost when a program has a great many long names.
    let distances = alike.take(2000).map(|name| (strsim::osa_distance(&written, &name.to_lowercase()), name));
    distances.filter(|&(distance, _)| distance <= allowed).min_by_key(|pair| pair.0).map(|(_, name)| name)
}
