//! Where a machine's state lies in its wasm memory, in bytes. The program's own addresses come first, at four
//! bytes each, and it can reach nothing after them.

use crate::isa::{ADDRESSES, MAX_INSTRUCTIONS};

/// Seven floats, and then `esp` as an integer.
pub const REGISTERS: usize = 4 * ADDRESSES as usize;
/// The two values last compared, from which the flags follow.
pub const COMPARED: usize = REGISTERS + 32;
pub const PC: usize = COMPARED + 8;
/// Cycles left in this tick. It goes below 0 when the program overdraws.
pub const BUDGET: usize = PC + 4;
/// Instructions run since the host last looked.
pub const RETIRED: usize = BUDGET + 4;
/// Run-time errors since the host last looked.
pub const ERRORS: usize = RETIRED + 4;
/// Where the answer to the pending scan goes, or -1.
pub const ANSWER_AT: usize = ERRORS + 4;
/// Two bytes for each instruction and for the end: whether a computed jump may land there, and its latest error.
const MARKS: usize = ANSWER_AT + 4;
/// When profiling, two `u64` for each instruction: its runs and its errors.
const COUNTERS: usize = 2 * PAGE;

const PAGE: usize = 1 << 16;
const _: () = assert!(error_mark(MAX_INSTRUCTIONS + 1) < COUNTERS);

pub const fn target_mark(pc: usize) -> usize {
    MARKS + 2 * pc
}

pub const fn error_mark(pc: usize) -> usize {
    target_mark(pc) + 1
}

pub const fn run_counter(pc: usize) -> usize {
    COUNTERS + 16 * pc
}

pub const fn error_counter(pc: usize) -> usize {
    run_counter(pc) + 8
}

pub const fn pages(counters: usize) -> u64 {
    run_counter(counters).div_ceil(PAGE) as u64
}
