//! The debugger, the profiler and traces.

use std::sync::{Arc, Mutex};

use botyard_asm::{Console, Cpu, Debugger, Executable, Mode, Profiler, Stop};
use botyard_assembler::{Assembler, Config, Obs};
use botyard_core::{Bot, Game, Keep, Notebook, Seed};

use crate::support::{play_bots, program, start};

const COUNTER: &str = "\
dd total, 0, 7
top:    call bump
        wait
        cmp total, 6
        jl top
        div eax, ebx
        print total
        halt
bump:   inc eax
.add:   add total, eax
        ret";

struct Script {
    commands: std::vec::IntoIter<&'static str>,
    heard: Arc<Mutex<Vec<String>>>,
}

impl Console for Script {
    fn command(&mut self) -> Option<String> {
        self.commands.next().map(Into::into)
    }

    fn say(&mut self, text: &str) {
        self.heard.lock().unwrap().push(text.into());
    }

    fn stopped(&mut self, stop: &Stop) {
        self.say(&format!("line {}, step {}: {}", stop.line, stop.step, stop.reason));
    }

    fn quit(&mut self) {
        self.say("quit");
    }
}

/// What the user is told after the stop at the first instruction.
fn debug(commands: &'static str) -> Vec<String> {
    let (heard, program) = (Arc::new(Mutex::new(Vec::new())), Arc::new(program(COUNTER)));
    play_bots(&Config::default(), &[0, 1], |start| {
        if start.seat == 1 {
            return Box::new(Cpu::new(&Executable::new(program.clone(), Mode::Play), start));
        }
        let script =
            Script { commands: Vec::from_iter(commands.split('|')).into_iter(), heard: heard.clone() };
        Box::new(Debugger::new(&Executable::new(program.clone(), Mode::Step), start, Box::new(script)))
    });
    let mut heard = heard.lock().unwrap();
    assert_eq!(heard.remove(0), "line 2, step 0: paused");
    heard.clone()
}

#[test]
fn step_enters_a_call_next_runs_it_and_tick_waits() {
    assert_eq!(
        debug("step||stack|s 2|tick|s 2|next|p total"),
        [
            "line 9, step 0: paused",
            "line 10, step 0: paused",
            "stack, top first: [1]",
            "line 3, step 0: paused",
            "line 4, step 1: paused",
            "line 2, step 1: paused",
            "line 3, step 1: paused",
            "total = 3, 7",
            "quit",
        ]
    );
}

#[test]
fn a_run_stops_at_breakpoints_watched_changes_and_errors() {
    assert_eq!(
        debug("break bump.add|c|c|p eax|delete 10|watch total[0]|c|unwatch|c|c"),
        [
            "breakpoints: bot.asm:10",
            "line 10, step 0: breakpoint",
            "line 10, step 1: breakpoint",
            "eax = 2",
            "no breakpoints",
            "total[0] = 1",
            "line 11, step 1: total[0] changed from 1",
            "values watched: 0",
            "line 7, step 3: bot.asm:6: division by zero in `div eax, ebx`",
            "printed 6",
            "the program halted at step 3",
        ]
    );
}

#[test]
fn a_mistyped_command_is_explained() {
    assert_eq!(
        debug("b bmup|b 99|b total|p [-1]|step x|jump|quit"),
        [
            "unknown name `bmup`; did you mean `bump`?",
            "there is no instruction at or after `99`",
            "`total` is not a label",
            "-1 is not an address",
            "`x` is not a count",
            "there is no command `jump`; `help` lists them",
            "quit",
        ]
    );
}

#[test]
fn a_profile_adds_up_every_seat_by_label_and_line() {
    let profiler = Profiler::new(program(COUNTER));
    play_bots(&Config::default(), &[0, 1], profiler.bots());
    let profile = profiler.profile();
    let labels = Vec::from_iter(profile.labels.iter().map(|label| (&*label.source, label.cycles / 2)));
    assert_eq!(labels, [("top", 3 * (4 + 1 + 2 + 1) + 116 + 8 + 1), ("bump", 3 * (1 + 2 + 4))]);
    let worst = &profile.lines[0];
    assert_eq!((worst.line, worst.instructions, worst.cycles, worst.errors), (6, 2, 232, 2));
    assert_eq!((profile.cycles, profile.ticks, profile.busiest_tick), (340, 8, 128));
}

#[test]
fn a_trace_has_the_line_and_registers_at_the_end_of_a_step() {
    let game = Assembler::new(&Config::default(), &[0, 1], Seed(1)).unwrap();
    let mut cpu = Cpu::new(&Executable::new(program(COUNTER), Mode::Play), &start(&game, 0));
    let mut notebook = Notebook::new(Keep::NotesAndTraces);
    cpu.act(&Obs::default(), &mut notebook);
    let trace = notebook.into_pages().remove(0).trace.unwrap();
    assert_eq!((trace.line, &*trace.source, &trace.values[0]), (3, "wait", &("eax".into(), "1".into())));
}
