use askama::Template;

use super::{PAGE, percent_along};
use crate::{Compared, Folder, Knob, LeagueError, Manifest, Tuned};

#[derive(Template)]
#[template(path = "tuning.html")]
struct Page<'a> {
    manifest: &'a Manifest,
    knobs: &'a [Knob],
    tuned: &'a Tuned,
    confirmation: &'a Compared,
    conclusion: &'a str,
}

impl Page<'_> {
    fn height(knob: &Knob, value: &f64) -> f64 {
        percent_along(*value, [knob.high, knob.low])
    }

    fn curve(&self, knob: &Knob) -> String {
        let moves = [0.0, (self.tuned.path.len() - 1) as f64];
        let point = |(step, params): (usize, &botyard_core::Params)| {
            format!("{},{} ", percent_along(step as f64, moves), Self::height(knob, &params[&knob.name]))
        };
        self.tuned.path.iter().enumerate().map(point).collect()
    }

    fn value(&self, knob: &Knob) -> f64 {
        self.tuned.params[&knob.name]
    }
}

pub fn write_tuning_report(
    folder: &Folder,
    manifest: &Manifest,
    (knobs, tuned): (&[Knob], &Tuned),
    (confirmation, conclusion): (&Compared, &str),
) -> Result<(), LeagueError> {
    folder.write(PAGE, |file| Page { manifest, knobs, tuned, confirmation, conclusion }.write_into(file))
}
