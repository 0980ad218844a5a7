//! What a finished run writes for people: spreadsheets, and a page that needs no server.

mod sheets;
mod tournament;
mod tuning;

pub use sheets::spreadsheet_text;
pub use tournament::write_tournament_report;
pub use tuning::write_tuning_report;

const PAGE: &str = "report.html";

/// Where `value` lies between `low` and `high`, from 0 to 100.
fn percent_along(value: f64, [low, high]: [f64; 2]) -> f64 {
    (1000.0 * (value - low) / (high - low)).round() / 10.0
}
