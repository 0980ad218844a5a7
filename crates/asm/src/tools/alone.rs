//! A program by itself, in the middle of open ground.

use botyard_assembler::{Assembler, Config, MapKind, Obs, TILES};
use botyard_core::{Game, Input, Notebook, Report, Seed, Start};
use serde::{Serialize, Serializer};

use crate::{Cpu, Executable};

const MAX_PRINTED: usize = 100_000;
const MAX_LISTED: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Run {
    pub instructions: u64,
    /// Spent on instructions and penalties, not asleep.
    pub cycles: u64,
    pub ticks: u64,
    pub errors: u64,
    /// The first time that each line failed, for the first hundred such lines.
    pub first_errors: Vec<RunError>,
    /// The first hundred orders that the game had to limit.
    pub corrections: Vec<String>,
    #[serde(serialize_with = "numbers_or_names")]
    pub printed: Vec<f32>,
    /// How many more values were printed than are kept.
    pub printed_cut: u64,
    pub ended: Ending,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RunError {
    pub file: String,
    pub line: u32,
    pub step: u64,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Halted,
    Destroyed,
    OutOfCycles,
}

/// JSON has no NaN and no infinity.
fn numbers_or_names<S: Serializer>(values: &[f32], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Printed {
        Number(f32),
        Name(String),
    }
    let printed = |&value: &f32| {
        if value.is_finite() { Printed::Number(value) } else { Printed::Name(value.to_string()) }
    };
    serializer.collect_seq(values.iter().map(printed))
}

/// Runs until the clock has counted `cycles`, which it does during sleep too. A match's time limit does not apply.
pub fn run_alone(executable: &Executable, cycles: u64, seed: Seed) -> Run {
    let mut tiles = vec![".".repeat(TILES); TILES];
    tiles[TILES / 2 - 1].replace_range(TILES / 2..=TILES / 2, "A");
    let config = Config { map: MapKind::Custom, tiles, ..Config::default() };
    let mut game = Assembler::new(&config, &[0], seed).expect("the settings are valid");
    let start = Start { seat: 0, seed: seed.for_seat(0), brief: game.brief(0), params: [].into() };
    let (mut cpu, mut obs, mut report) = (Cpu::new(executable, &start), Obs::default(), Report::default());
    let (mut printed, mut printed_count, mut first_errors, mut corrections) =
        (Vec::new(), 0, Vec::new(), Vec::new());
    let (mut left, mut step) = (cycles, 0);
    while left > 0 && !cpu.has_halted() && !game.is_out(0) {
        let granted = left.min(cpu.cycles_per_tick.into());
        game.observe(0, &mut obs);
        cpu.begin_tick(&obs, granted as u32);
        while cpu.is_running() {
            cpu.run();
            list_failures(&cpu, step, &mut first_errors);
        }
        let values = &cpu.machine.devices().printed;
        printed.extend(values.iter().take(MAX_PRINTED - printed.len()));
        printed_count += values.len() as u64;
        game.step(&[Input::Act { action: cpu.end_tick(&mut Notebook::default()), work: 0 }], &mut report);
        let causes =
            report.corrections.drain(..).map(|correction| format!("step {step}: {}", correction.cause));
        corrections.extend(causes.take(MAX_LISTED - corrections.len()));
        (left, step) = (left - granted, step + 1);
    }
    Run {
        instructions: cpu.totals.instructions,
        cycles: cpu.totals.cycles,
        ticks: step,
        errors: cpu.totals.errors,
        first_errors,
        corrections,
        printed_cut: printed_count - printed.len() as u64,
        printed,
        ended: match (cpu.has_halted(), game.is_out(0)) {
            (true, _) => Ending::Halted,
            (_, true) => Ending::Destroyed,
            _ => Ending::OutOfCycles,
        },
    }
}

fn list_failures(cpu: &Cpu, step: u64, listed: &mut Vec<RunError>) {
    for &(pc, error) in &cpu.failures {
        let place = cpu.program.place(pc).expect("only an instruction can fail");
        if listed.len() < MAX_LISTED
            && !listed.iter().any(|known| (known.line, &*known.file) == (place.line, place.file))
        {
            listed.push(RunError {
                file: place.file.into(),
                line: place.line,
                step,
                message: error.to_string(),
            });
        }
    }
}
