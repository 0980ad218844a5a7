//! A machine in a seat: it reads the sensors, runs for a tick's cycles, and hands over its orders.

use std::sync::Arc;

use botyard_assembler::{Action, Assembler, Obs};
use botyard_core::{Bot, Notebook, Start, Trace};

use crate::assemble::Meaning;
use crate::compile::{Pause, computed_targets, layout};
use crate::devices::Devices;
use crate::isa::{ESP, Error, READ_ONLY, REGISTERS};
use crate::machine::Machine;
use crate::{Executable, Program, builtins};

/// Formatting a flood of prints would cost far more than running it.
pub(crate) const LOGGED_PER_TICK: usize = 100;
/// A notebook keeps no more than this of a step's corrections.
const REPORTED_PER_TICK: usize = 17;
const NO_SCAN: i32 = -1;

pub struct Cpu {
    pub(crate) program: Arc<Program>,
    pub(crate) machine: Machine,
    pub(crate) totals: Totals,
    /// The lines that failed in the latest call to `run`, each once, in the program's order.
    pub(crate) failures: Vec<(usize, Error)>,
    pub(crate) cycles_per_tick: u32,
    pause: Pause,
    /// The params that name no variable, until they have been reported.
    stray_params: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub instructions: u64,
    /// Spent on instructions and penalties, not asleep.
    pub cycles: u64,
    pub errors: u64,
}

impl Cpu {
    /// A parameter replaces the first value of the variable that has its name.
    pub fn new(executable: &Executable, start: &Start<Assembler>) -> Self {
        let (program, mut machine) =
            (executable.program.clone(), Machine::new(executable, Devices::new(start)));
        let (mut bytes, _) = machine.parts();
        bytes.set_values(0, &program.data);
        let mut stray_params = Vec::new();
        for (name, &value) in &start.params {
            if let Some(Meaning::Variable { address: address @ ..READ_ONLY, .. }) =
                program.symbols.get(name).map(|symbol| symbol.meaning)
            {
                bytes.set_values(address, &[value as f32]);
            } else {
                stray_params.push(name.clone());
            }
        }
        bytes.set_values(builtins::FIRST_FIXED, &builtins::fixed(&start.brief));
        bytes.set_int(layout::REGISTERS + 4 * ESP as usize, READ_ONLY);
        // Before the first `cmp`, no flag is set.
        bytes.set_floats(layout::COMPARED, &[f32::NAN; 2]);
        bytes.set_int(layout::ANSWER_AT, NO_SCAN);
        computed_targets(&program).for_each(|pc| bytes.0[layout::target_mark(pc)] = 1);
        let cycles_per_tick = start.brief.rules.cycles_per_tick();
        Self {
            program,
            machine,
            totals: Totals::default(),
            failures: Vec::new(),
            cycles_per_tick,
            pause: Pause::Continues,
            stray_params,
        }
    }

    /// Cycles that were slept through are gone, and those that were overdrawn are owed.
    #[inline]
    pub(crate) fn begin_tick(&mut self, obs: &Obs, cycles: u32) {
        let (mut bytes, devices) = self.machine.parts();
        devices.sense(obs);
        bytes.set_values(READ_ONLY, &builtins::sensors(obs));
        if let Ok(offset) = usize::try_from(bytes.replace_int(layout::ANSWER_AT, NO_SCAN)) {
            bytes.set_floats(offset, &[obs.scan_distance]);
        }
        let budget = bytes.int(layout::BUDGET).min(0) + cycles as i32;
        bytes.set_int(layout::BUDGET, budget);
        if budget > 0 && !self.has_halted() {
            self.pause = Pause::Continues;
        }
    }

    #[inline]
    pub(crate) fn is_running(&self) -> bool {
        self.pause == Pause::Continues
    }

    pub(crate) fn has_halted(&self) -> bool {
        self.pause == Pause::Halted
    }

    /// Runs to the end of the tick or, if compiled for stepping, for one instruction.
    #[inline]
    pub(crate) fn run(&mut self) {
        let budget = self.machine.bytes().int(layout::BUDGET);
        self.pause = self.machine.run();
        let (mut bytes, _) = self.machine.parts();
        let errors = bytes.replace_int(layout::ERRORS, 0);
        self.totals.instructions += bytes.replace_int(layout::RETIRED, 0) as u64;
        self.totals.cycles += (budget - bytes.int(layout::BUDGET)) as u64;
        self.totals.errors += errors as u64;
        self.failures.clear();
        if errors > 0 {
            let marks =
                bytes.0[layout::error_mark(0)..].iter_mut().step_by(2).take(self.program.instructions.len());
            let failed = marks
                .enumerate()
                .filter_map(|(pc, mark)| Some((pc, Error::from_code(std::mem::take(mark))?)));
            self.failures.extend(failed.take(errors as usize));
        }
    }

    #[inline]
    pub(crate) fn report_failures(&self, notebook: &mut Notebook) {
        self.failures
            .iter()
            .take(REPORTED_PER_TICK)
            .for_each(|&failure| notebook.slip(self.describe(failure)));
    }

    pub(crate) fn describe(&self, (pc, error): (usize, Error)) -> String {
        let place = self.program.place(pc).expect("only an instruction can fail");
        format!("{}:{}: {error} in `{}`", place.file, place.line, place.excerpt())
    }

    #[inline]
    pub(crate) fn end_tick(&mut self, notebook: &mut Notebook) -> Action {
        while let Some(name) = self.stray_params.pop() {
            notebook.slip(format!("the param `{name}` was ignored, because no `dd` line has that name"));
        }
        if notebook.is_kept() {
            self.take_notes(notebook);
        }
        let sleep = if self.has_halted() { u32::MAX } else { 0 };
        Action { sleep, ..std::mem::take(&mut self.machine.parts().1.action) }
    }

    fn take_notes(&self, notebook: &mut Notebook) {
        let printed = &self.machine.devices().printed;
        printed.iter().take(LOGGED_PER_TICK).for_each(|value| notebook.log(&value.to_string()));
        if printed.len() > LOGGED_PER_TICK {
            notebook
                .log(&format!("[{} more values were printed in this step]", printed.len() - LOGGED_PER_TICK));
        }
        if !notebook.is_traced() {
            return;
        }
        // A program that sleeps, or has run off its end, is shown at the instruction that it ran last.
        let pc = self.machine.bytes().pc();
        let is_past = self.pause == Pause::Sleeps || pc == self.program.instructions.len();
        if let Some(place) = self.program.place(pc.saturating_sub(is_past.into())) {
            let values = self.registers();
            notebook.trace(Trace {
                file: place.file.into(),
                line: place.line,
                source: place.excerpt(),
                values,
            });
        }
    }

    pub(crate) fn register(&self, register: u32) -> f32 {
        let (bytes, offset) = (self.machine.bytes(), layout::REGISTERS + 4 * register as usize);
        if register == ESP { bytes.int(offset) as f32 } else { bytes.float(offset) }
    }

    /// Names and values, with the flags last.
    pub(crate) fn registers(&self) -> Vec<(String, String)> {
        let [left, right] = [0, 4].map(|offset| self.machine.bytes().float(layout::COMPARED + offset));
        let flag = left
            .partial_cmp(&right)
            .map_or("none", |order| ["lower", "equal", "greater"][(order as i8 + 1) as usize]);
        let registers = REGISTERS
            .iter()
            .zip(0..)
            .map(|(&name, register)| (name.into(), self.register(register).to_string()));
        registers.chain([("flags".into(), flag.into())]).collect()
    }
}

impl Bot<Assembler> for Cpu {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        self.begin_tick(obs, self.cycles_per_tick);
        while self.is_running() {
            self.run();
            self.report_failures(notebook);
        }
        self.end_tick(notebook)
    }
}
