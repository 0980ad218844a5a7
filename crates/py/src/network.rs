//! Turns a small network into a wasm bot, with no compiler but `wat`.

use std::fmt::Write;

use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::refusal;

const TEMPLATE: &str = include_str!("network.wat");
/// Where the template's own memory ends.
const DATA_START: usize = 0x8000;
const PAGE_BYTES: usize = 1 << 16;
/// Numbers in a SIMD vector.
const LANES: usize = 4;

/// A row of weights for each output, their biases, and the name of a function in the template.
type Layer = (Vec<Vec<f32>>, Vec<f32>, String);

/// `choices` is empty for continuous actions. The shapes have been checked.
#[pyfunction]
pub fn assemble_network(
    game: &str,
    layers: Vec<Layer>,
    choices: Vec<u32>,
    frame_skip: u32,
    setup: &str,
) -> PyResult<Vec<u8>> {
    let setup: Value = serde_json::from_str(setup).map_err(refusal)?;
    let mut data = Data::default();
    let think = String::from_iter(layers.iter().map(|layer| data.layer(layer)));
    let outputs = layers.last().map_or(0, |(_, biases, _)| biases.len());
    let say = match &choices[..] {
        [] => format!("(call $say_controls (i32.const {outputs}))"),
        choices => choices.iter().map(|count| format!("(call $say_choice (i32.const {count}))")).collect(),
    };
    let fields = [
        ("FEATURES", layers.first().and_then(|(rows, ..)| rows.first()).map_or(0, Vec::len).to_string()),
        ("FRAME_SKIP", frame_skip.to_string()),
        ("THINK", think),
        ("SAY_ACTION", say),
        ("READY", data.text(&json!({ "type": "ready", "setup": setup }).to_string())),
        ("STEP", data.text(r#"{"step":"#)),
        ("ACTION", data.text(r#","action":["#)),
        ("WRONG_GAME", data.text(&format!(r#","error":"this network is for {game}"}}"#))),
        ("PAGES", (DATA_START + data.0.len()).div_ceil(PAGE_BYTES).to_string()),
        ("DATA", format!("(i32.const {DATA_START}) \"{}\"", data.escaped())),
    ];
    let fill = |text: String, (name, value): &(&str, String)| text.replace(&format!("<{name}>"), value);
    wat::parse_str(fields.iter().fold(TEMPLATE.into(), fill)).map_err(refusal)
}

#[derive(Default)]
struct Data(Vec<u8>);

impl Data {
    /// Gives the call that runs it. Each output has its bias and then its weights, padded to whole vectors.
    fn layer(&mut self, (rows, biases, activation): &Layer) -> String {
        let (start, inputs) = (DATA_START + self.0.len(), rows[0].len().next_multiple_of(LANES));
        for (row, &bias) in rows.iter().zip(biases) {
            let weights = row.iter().copied().chain(std::iter::repeat(0.0)).take(inputs);
            self.0.extend([bias].into_iter().chain(weights).flat_map(f32::to_le_bytes));
        }
        let outputs = rows.len();
        format!(
            "(call $layer (i32.const {start}) (i32.const {inputs}) (i32.const {outputs}) (global.get ${activation}))\n"
        )
    }

    /// Gives the call that says it.
    fn text(&mut self, text: &str) -> String {
        let start = DATA_START + self.0.len();
        self.0.extend(text.bytes());
        format!("(call $say_text (i32.const {start}) (i32.const {}))", text.len())
    }

    fn escaped(&self) -> String {
        let mut text = String::new();
        self.0.iter().for_each(|byte| write!(text, "\\{byte:02x}").expect("a string takes any text"));
        text
    }
}
