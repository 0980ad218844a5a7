//! Where a program's cycles go in a match.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use botyard_assembler::{Action, Assembler, Obs};
use botyard_core::{Bot, BotMaker, Notebook};
use serde::Serialize;

use crate::assemble::Meaning;
use crate::compile::layout;
use crate::isa::ERROR_PENALTY;
use crate::{Cpu, Executable, Mode, Program};

/// Adds up every seat that its bots have filled, as each leaves its match.
pub struct Profiler {
    executable: Executable,
    tally: Arc<Mutex<Tally>>,
}

#[derive(Default)]
struct Tally {
    /// Each instruction's runs and errors.
    counts: Vec<[u64; 2]>,
    ticks: u64,
    busiest_tick: u64,
    available: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Profile {
    pub instructions: u64,
    pub cycles: u64,
    pub errors: u64,
    pub ticks: u64,
    /// The cycles that those ticks offered.
    pub available: u64,
    /// The most cycles spent in one tick.
    pub busiest_tick: u64,
    /// Each takes in the lines down to the next label that is not local. The costliest come first.
    pub labels: Vec<Cost>,
    /// The lines that ran. The costliest come first.
    pub lines: Vec<Cost>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Cost {
    pub file: String,
    pub line: u32,
    /// The instruction, or the label's name.
    pub source: String,
    pub instructions: u64,
    /// With the penalties for errors.
    pub cycles: u64,
    pub errors: u64,
}

impl Profiler {
    pub fn new(program: Program) -> Self {
        let tally = Tally { counts: vec![[0; 2]; program.instructions.len()], ..Tally::default() };
        Self { executable: Executable::new(program, Mode::Profile), tally: Mutex::new(tally).into() }
    }

    pub fn bots(&self) -> BotMaker<Assembler> {
        let (executable, tally) = (self.executable.clone(), self.tally.clone());
        Box::new(move |start| Box::new(Profiled { cpu: Cpu::new(&executable, start), tally: tally.clone() }))
    }

    pub fn profile(&self) -> Profile {
        let (program, tally) = (&*self.executable.program, self.tally.lock().expect("no bot has panicked"));
        let mut heads = BTreeMap::new();
        for symbol in program.symbols.iter().filter(|symbol| !symbol.name.contains('.')) {
            if let (Meaning::Label(pc), Some(span)) = (symbol.meaning, symbol.span) {
                // Of several labels on one instruction, the one written beside it names it.
                let is_beside = program.spans.get(pc).is_some_and(|first| first.file == span.file);
                heads.insert((pc, is_beside, span.line), (&*symbol.name, span));
            }
        }
        let (mut lines, mut labels) = (Vec::new(), BTreeMap::<_, Cost>::new());
        for (pc, &[instructions, errors]) in
            tally.counts.iter().enumerate().filter(|(_, counts)| counts[0] > 0)
        {
            let cycles = instructions * u64::from(program.instructions[pc].op.spec().cycles)
                + errors * u64::from(ERROR_PENALTY);
            let place = program.place(pc).expect("it is an instruction");
            lines.push(Cost {
                file: place.file.into(),
                line: place.line,
                source: place.excerpt(),
                instructions,
                cycles,
                errors,
            });
            let head = heads.range(..(pc + 1, false, 0)).next_back();
            let (name, span) = head.map_or(("(start)", program.spans[0]), |(_, &head)| head);
            let file = program.files[span.file].name.clone();
            let empty =
                Cost { file, line: span.line, source: name.into(), instructions: 0, cycles: 0, errors: 0 };
            let label = labels.entry(span).or_insert(empty);
            label.instructions += instructions;
            label.cycles += cycles;
            label.errors += errors;
        }
        let mut labels = Vec::from_iter(labels.into_values());
        [&mut lines, &mut labels]
            .into_iter()
            .for_each(|costs| costs.sort_by_key(|cost| std::cmp::Reverse(cost.cycles)));
        let total = |part: fn(&Cost) -> u64| lines.iter().map(part).sum();
        Profile {
            instructions: total(|cost| cost.instructions),
            cycles: total(|cost| cost.cycles),
            errors: total(|cost| cost.errors),
            ticks: tally.ticks,
            available: tally.available,
            busiest_tick: tally.busiest_tick,
            labels,
            lines,
        }
    }
}

struct Profiled {
    cpu: Cpu,
    tally: Arc<Mutex<Tally>>,
}

impl Bot<Assembler> for Profiled {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        let before = self.cpu.totals.cycles;
        let action = self.cpu.act(obs, notebook);
        let mut tally = self.tally.lock().expect("no bot has panicked");
        tally.ticks += 1;
        tally.available += u64::from(self.cpu.cycles_per_tick);
        tally.busiest_tick = tally.busiest_tick.max(self.cpu.totals.cycles - before);
        action
    }
}

impl Drop for Profiled {
    fn drop(&mut self) {
        let (Ok(mut tally), bytes) = (self.tally.lock(), self.cpu.machine.bytes()) else { return };
        for (pc, [runs, errors]) in tally.counts.iter_mut().enumerate() {
            *runs += bytes.counter(layout::run_counter(pc));
            *errors += bytes.counter(layout::error_counter(pc));
        }
    }
}
