//! A program, and then a file that it may include as `a.asm`.

use botyard_asm::{Executable, Mode, Program, run_alone};
use botyard_assembler::{HOUSE, STANDARD_INCLUDE};
use botyard_core::Seed;

use crate::NEXT_FILE;

/// Making machine code takes a thousand times as long as assembling, so only short programs are run.
const MOST_INSTRUCTIONS_RUN: usize = 12;

pub fn feed(input: &[u8]) -> Option<()> {
    let text = String::from_utf8_lossy(input);
    let (source, included) = text.split_once(NEXT_FILE).unwrap_or((&text, ""));
    match Program::from_text("bot.asm", source, &[("a.asm", included)]) {
        Ok(program) => {
            if program.instruction_count() <= MOST_INSTRUCTIONS_RUN {
                run_alone(&Executable::new(program, Mode::Play), 2000, Seed(1));
            }
            Some(())
        }
        Err(errors) => {
            assert!(errors.is_unreadable() || errors.0[0].line > 0, "an error has no place: {errors}");
            None
        }
    }
}

pub fn samples() -> Vec<Vec<u8>> {
    let short = [
        "const c, -3.5e1\ndd v, 1(2)\nl: mov eax, v[ebx+1] ; note\nadd [esp-1], c\njl l\n",
        "include \"a.asm\"\ncall f\nprint bPosX\x0cf: lea eax, f\npush 0.5\npop ebx\nret\n",
        "scan eax, 90, 10\r\nfire 1, 2\r\ndrive 3\r\nopen 1\r\nwrite eax\r\nclose\r\nwait\r\njmp eax\r\n",
    ];
    let house = HOUSE.iter().map(|program| program.source);
    let sources = house.chain([STANDARD_INCLUDE.1]).filter(|source| feed(source.as_bytes()).is_some());
    short.into_iter().chain(sources).map(Vec::from).collect()
}
