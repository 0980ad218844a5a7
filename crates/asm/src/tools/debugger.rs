//! A bot that stops between instructions and takes commands, while the rest of the match waits.

use std::collections::BTreeSet;

use botyard_assembler::{Action, Assembler, Obs};
use botyard_core::{Bot, Notebook, Start};
use serde::Serialize;

use crate::assemble::Meaning;
use crate::compile::layout;
use crate::cpu::LOGGED_PER_TICK;
use crate::diagnostics::nearest;
use crate::isa::{ADDRESSES, ESP, Op, READ_ONLY};
use crate::{Cpu, Executable};

const HELP: &str = "\
break PLACE    (b) stop at a label, a LINE or a FILE:LINE; alone, list the breakpoints
delete [PLACE] (d) remove a breakpoint, or all of them
step [N]       (s) run one instruction, or N
next           (n) like step, but run a call to its return
tick [N]       (t) run to the start of the next tick, or of the Nth
continue       (c) run to a breakpoint, a watched change or a run-time error
watch VALUE    (w) show a register, variable or element at each stop, and stop when it changes
unwatch [VALUE]    stop watching it, or all
print VALUE    (p) show a register, a variable, NAME[N] or [N]
registers      (r) show the registers and flags
stack              show the top of the stack
list           (l) show the source around this line
quit           (q)
An empty line repeats the last command.";

/// The most values shown of an array or of the stack.
const SHOWN: usize = 16;

/// Where a debugger's user is.
pub trait Console: Send {
    /// `None` when there will be no more.
    fn command(&mut self) -> Option<String>;
    fn say(&mut self, text: &str);
    fn stopped(&mut self, stop: &Stop);
    /// The user has left before the end of the match. The bot does nothing more.
    fn quit(&mut self);
}

/// The instruction that it names is the next to run.
#[derive(Clone, Debug, Serialize)]
pub struct Stop {
    pub reason: String,
    pub step: u32,
    pub cycles_left: i32,
    pub file: String,
    pub line: u32,
    pub source: String,
    pub registers: Vec<(String, String)>,
    pub watched: Vec<(String, String)>,
}

/// What ends a run, besides breakpoints, watches and errors.
#[derive(Clone, Copy)]
enum Until {
    Stopped,
    Instructions(u64),
    Tick(u32),
    Return { pc: usize, esp: f32 },
}

struct Watch {
    written: String,
    value: Value,
    last: Vec<f32>,
}

#[derive(Clone, Copy)]
enum Value {
    Register(u32),
    Memory { address: i32, length: i32 },
    Constant(f32),
}

pub struct Debugger {
    cpu: Cpu,
    console: Box<dyn Console>,
    breakpoints: BTreeSet<usize>,
    watches: Vec<Watch>,
    /// `None` once the user has left.
    until: Option<Until>,
    /// The run-time error that the last instruction met.
    failure: Option<String>,
    last_command: String,
    step: u32,
}

impl Debugger {
    /// `executable` must have been compiled for [`Mode::Step`](crate::Mode::Step). It stops before the first instruction.
    pub fn new(executable: &Executable, start: &Start<Assembler>, console: Box<dyn Console>) -> Self {
        Self {
            cpu: Cpu::new(executable, start),
            console,
            breakpoints: BTreeSet::new(),
            watches: Vec::new(),
            until: Some(Until::Instructions(0)),
            failure: None,
            last_command: "step".into(),
            step: 0,
        }
    }

    fn pc(&self) -> usize {
        self.cpu.machine.bytes().pc()
    }

    fn reason_to_stop(&mut self, until: Until) -> Option<String> {
        let mut changed = None;
        for watch in &mut self.watches {
            let now = watch.value.read(&self.cpu);
            if !now.clone().zip(&watch.last).all(|(now, &last)| now == last || now.is_nan() && last.is_nan())
            {
                changed =
                    Some(format!("{} changed from {}", watch.written, show(watch.last.iter().copied())));
                watch.last = now.collect();
            }
        }
        let has_arrived = match until {
            Until::Stopped => false,
            Until::Instructions(count) => self.cpu.totals.instructions >= count,
            Until::Tick(step) => self.step >= step,
            Until::Return { pc, esp } => self.pc() == pc && self.cpu.register(ESP) >= esp,
        };
        let breakpoint = self.breakpoints.contains(&self.pc()).then(|| "breakpoint".into());
        self.failure.take().or(changed).or(breakpoint).or(has_arrived.then(|| "paused".into()))
    }

    /// Takes commands until one of them lets the program run.
    fn converse(&mut self, reason: String) -> Option<Until> {
        let place = self.cpu.program.place(self.pc()).expect("a stop is at an instruction");
        self.console.stopped(&Stop {
            reason,
            step: self.step,
            cycles_left: self.cpu.machine.bytes().int(layout::BUDGET),
            file: place.file.into(),
            line: place.line,
            source: place.excerpt(),
            registers: self.cpu.registers(),
            watched: self
                .watches
                .iter()
                .map(|watch| (watch.written.clone(), show(watch.value.read(&self.cpu))))
                .collect(),
        });
        loop {
            let typed = self.console.command()?;
            if !typed.trim().is_empty() {
                self.last_command = typed.trim().into();
            }
            let line = self.last_command.clone();
            let (verb, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let (verb, argument) = (verb.to_lowercase(), argument.trim());
            if matches!(&*verb, "q" | "quit") {
                return None;
            }
            match self.resumption(&verb, argument) {
                Some(Ok(until)) => return Some(until),
                Some(Err(problem)) => self.console.say(&problem),
                None => {
                    let answer = self.answer(&verb, argument).unwrap_or_else(|problem| problem);
                    self.console.say(&answer);
                }
            }
        }
    }

    /// `None` for a command that does not run the program.
    fn resumption(&self, verb: &str, argument: &str) -> Option<Result<Until, String>> {
        let count =
            if argument.is_empty() { Ok(1) } else { argument.parse::<std::num::NonZeroU32>().map(u32::from) };
        let count = count.map_err(|_| format!("`{argument}` is not a count"));
        let is_call = self.cpu.program.instructions[self.pc()].op == Op::Call;
        Some(match verb {
            "c" | "continue" => Ok(Until::Stopped),
            "n" | "next" if is_call => Ok(Until::Return { pc: self.pc() + 1, esp: self.cpu.register(ESP) }),
            "s" | "step" | "n" | "next" => {
                count.map(|count| Until::Instructions(self.cpu.totals.instructions + u64::from(count)))
            }
            "t" | "tick" => count.map(|count| Until::Tick(self.step.saturating_add(count))),
            _ => return None,
        })
    }

    fn answer(&mut self, verb: &str, argument: &str) -> Result<String, String> {
        match (verb, argument) {
            ("b" | "break", "") => {}
            ("b" | "break", _) => drop(self.breakpoints.insert(self.locate(argument)?)),
            ("d" | "delete", "") => self.breakpoints.clear(),
            ("d" | "delete", _) => drop(self.breakpoints.remove(&self.locate(argument)?)),
            ("w" | "watch", _) => {
                let value = self.value(argument)?;
                self.watches.push(Watch {
                    written: argument.into(),
                    value,
                    last: value.read(&self.cpu).collect(),
                });
                return self.answer("print", argument);
            }
            ("unwatch", _) => {
                self.watches
                    .retain(|watch| !argument.is_empty() && !watch.written.eq_ignore_ascii_case(argument));
                return Ok(format!("values watched: {}", self.watches.len()));
            }
            ("p" | "print", _) => {
                return Ok(format!("{argument} = {}", show(self.value(argument)?.read(&self.cpu))));
            }
            ("r" | "registers", _) => {
                return Ok(Vec::from_iter(
                    self.cpu.registers().iter().map(|(name, value)| format!("{name} = {value}")),
                )
                .join("\n"));
            }
            ("stack", _) => {
                let address = self.cpu.register(ESP) as i32;
                let values = Value::Memory { address, length: READ_ONLY - address }.read(&self.cpu);
                return Ok(format!("stack, top first: [{}]", show(values)));
            }
            ("l" | "list", _) => return Ok(self.listing()),
            ("h" | "help" | "?", _) => return Ok(HELP.into()),
            _ => return Err(format!("there is no command `{verb}`; `help` lists them")),
        }
        let places = self.breakpoints.iter().filter_map(|&pc| self.cpu.program.place(pc));
        let places = Vec::from_iter(places.map(|place| format!("{}:{}", place.file, place.line)));
        Ok(if places.is_empty() {
            "no breakpoints".into()
        } else {
            format!("breakpoints: {}", places.join(", "))
        })
    }

    /// A line with no instruction stands for the next one that has.
    fn locate(&self, written: &str) -> Result<usize, String> {
        let program = &*self.cpu.program;
        let (name, line) = written.rsplit_once(':').unwrap_or((&program.files[0].name, written));
        let pc = match line.parse::<u32>() {
            Ok(line) => {
                let file = program.files.iter().position(|file| file.name == name);
                let file = file.ok_or_else(|| format!("the program has no file `{name}`"))?;
                program.spans.iter().position(|span| span.file == file && span.line >= line)
            }
            Err(_) => match self.meaning(written)? {
                Meaning::Label(pc) => Some(pc).filter(|&pc| pc < program.instructions.len()),
                _ => return Err(format!("`{written}` is not a label")),
            },
        };
        pc.ok_or_else(|| format!("there is no instruction at or after `{written}`"))
    }

    fn meaning(&self, name: &str) -> Result<Meaning, String> {
        let symbols = &self.cpu.program.symbols;
        symbols.get(name).map(|symbol| symbol.meaning).ok_or_else(|| {
            let hint = nearest(name, symbols.iter().map(|symbol| &*symbol.name));
            format!(
                "unknown name `{name}`{}",
                hint.map_or(String::new(), |hint| format!("; did you mean `{hint}`?"))
            )
        })
    }

    fn value(&self, written: &str) -> Result<Value, String> {
        let Some((name, index)) = written.strip_suffix(']').and_then(|rest| rest.split_once('[')) else {
            return Ok(match self.meaning(written)? {
                Meaning::Register(register) => Value::Register(register),
                Meaning::Variable { address, length } => Value::Memory { address, length },
                Meaning::Label(pc) => Value::Constant(pc as f32),
                Meaning::Constant(value) => Value::Constant(value as f32),
            });
        };
        let start = match (!name.trim().is_empty()).then(|| self.value(name.trim())).transpose()? {
            None => 0,
            Some(Value::Memory { address, .. }) => address,
            Some(_) => return Err(format!("`{name}` is not a variable")),
        };
        let index = match index.trim().parse::<f32>() {
            Ok(index) => index,
            Err(_) => self.value(index.trim())?.read(&self.cpu).next().unwrap_or(f32::NAN),
        };
        let address = start as f32 + index.floor();
        if !(0.0..ADDRESSES as f32).contains(&address) {
            return Err(format!("{address} is not an address"));
        }
        Ok(Value::Memory { address: address as i32, length: 1 })
    }

    fn listing(&self) -> String {
        let span = self.cpu.program.spans[self.pc()];
        let lines = self.cpu.program.files[span.file].text.lines().zip(1u32..);
        let near = lines.filter(|&(_, number)| number.abs_diff(span.line) <= 5);
        let row =
            |(text, number)| format!("{} {number:>4} | {text}", if number == span.line { '>' } else { ' ' });
        Vec::from_iter(near.map(row)).join("\n")
    }
}

impl Value {
    fn read(self, cpu: &Cpu) -> impl ExactSizeIterator<Item = f32> + Clone {
        let length = if let Self::Memory { length, .. } = self { length } else { 1 };
        (0..length).map(move |index| match self {
            Self::Register(register) => cpu.register(register),
            Self::Memory { address, .. } => cpu.machine.bytes().float(4 * (address + index) as usize),
            Self::Constant(value) => value,
        })
    }
}

fn show(values: impl ExactSizeIterator<Item = f32>) -> String {
    let rest = (values.len() > SHOWN).then(|| format!("… ({} in all)", values.len()));
    Vec::from_iter(values.take(SHOWN).map(|value| value.to_string()).chain(rest)).join(", ")
}

impl Bot<Assembler> for Debugger {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        self.cpu.begin_tick(obs, self.cpu.cycles_per_tick);
        while let Some(until) = self.until.filter(|_| self.cpu.is_running()) {
            if self.pc() < self.cpu.program.instructions.len()
                && let Some(reason) = self.reason_to_stop(until)
            {
                self.until = self.converse(reason);
                if self.until.is_none() {
                    self.console.quit();
                    break;
                }
            }
            let printed = self.cpu.machine.devices().printed.len();
            self.cpu.run();
            self.cpu.report_failures(notebook);
            if let Some(&failure) = self.cpu.failures.first() {
                self.failure = Some(self.cpu.describe(failure));
            }
            if let Some(value) =
                self.cpu.machine.devices().printed.get(printed).filter(|_| printed < LOGGED_PER_TICK)
            {
                self.console.say(&format!("printed {value}"));
            }
            if self.cpu.has_halted() {
                self.failure.take().inspect(|failure| self.console.say(failure));
                self.console.say(&format!("the program halted at step {}", self.step));
            }
        }
        self.step += 1;
        let action = self.cpu.end_tick(notebook);
        if self.until.is_some() { action } else { Action { sleep: u32::MAX, ..action } }
    }
}
