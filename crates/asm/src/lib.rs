//! The assembler game's language. The game's RULES.md is its reference.
//!
//! `assemble` turns text into a [`Program`], `compile` turns that into wasm, `machine` runs the wasm, and `cpu`
//! seats a machine in a match. What each instruction means is written once, in `compile/instruction.rs` and, for
//! those that reach outside the CPU, in `devices.rs`: the debugger and the profiler run the same code.

mod assemble;
mod builtins;
mod compile;
mod cpu;
mod devices;
mod diagnostics;
mod isa;
mod machine;
mod program;
mod sources;
mod tools;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use botyard_assembler::{Assembler, HOUSE, HOUSE_INCLUDES};
use botyard_core::{Bot, BotMaker, HouseBot, Kit, Language, Start};

pub use crate::compile::Mode;
pub use crate::cpu::Cpu;
pub use crate::diagnostics::{Diagnostic, Diagnostics, Severity};
pub use crate::machine::Executable;
pub use crate::program::Program;
pub use crate::tools::alone::{Ending, Run, RunError, run_alone};
pub use crate::tools::debugger::{Console, Debugger, Stop};
pub use crate::tools::profiler::{Cost, Profile, Profiler};

/// The game's kit, with the house bots and the language.
pub fn kit() -> Kit<Assembler> {
    Kit {
        house: vec![house::<0>(), house::<1>(), house::<2>(), house::<3>(), house::<4>()],
        language: Some(Language { extension: "asm", load, files }),
        ..botyard_assembler::kit()
    }
}

/// Each is compiled when it first plays, so that other games pay nothing.
fn house<const INDEX: usize>() -> HouseBot<Assembler> {
    static COMPILED: [OnceLock<Executable>; HOUSE.len()] = [const { OnceLock::new() }; HOUSE.len()];
    let new = |start: &Start<Assembler>| -> Box<dyn Bot<Assembler>> {
        let executable = COMPILED[INDEX].get_or_init(|| {
            let name = format!("{}.asm", HOUSE[INDEX].name);
            let program = Program::from_text(&name, HOUSE[INDEX].source, HOUSE_INCLUDES);
            Executable::new(program.expect("house bots assemble"), Mode::Play)
        });
        Box::new(Cpu::new(executable, start))
    };
    HouseBot { name: HOUSE[INDEX].name, about: HOUSE[INDEX].about, new }
}

/// Makes a bot for each seat that a program fills.
pub type Maker = BotMaker<Assembler>;

fn load(path: &Path) -> Result<Maker, String> {
    let program = Program::from_path(path).map_err(|errors| errors.refusal())?;
    let executable = Executable::new(program, Mode::Play);
    Ok(Box::new(move |start| Box::new(Cpu::new(&executable, start))))
}

fn files(path: &Path) -> Result<Vec<PathBuf>, String> {
    let program = Program::from_path(path).map_err(|errors| errors.refusal())?;
    let names = program.files.into_iter().map(|file| PathBuf::from(file.name));
    // The standard include is built in, unless the folder has its own.
    Ok(names.filter(|name| path.with_file_name(name).exists()).collect())
}
