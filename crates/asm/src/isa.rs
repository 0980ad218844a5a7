//! The instruction set, the address space and the run-time errors.

use std::fmt;

pub const MAX_INSTRUCTIONS: usize = 16_384;
pub const DATA_VALUES: i32 = 12_224;
pub const STACK_VALUES: i32 = 4096;
/// Addresses count values. Data comes first, then the stack, which grows down from here, then read-only values.
pub const READ_ONLY: i32 = DATA_VALUES + STACK_VALUES;
pub const ADDRESSES: i32 = 16_384;
/// Cycles that a run-time error costs, on top of its instruction's.
pub const ERROR_PENALTY: u32 = 100;

pub const REGISTERS: [&str; 8] = ["eax", "ebx", "ecx", "edx", "esi", "edi", "ebp", "esp"];
pub const ESP: u32 = 7;

/// What an instruction does with an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Read,
    Write,
    Modify,
    /// Only its address is taken.
    Address,
    /// A place in the code.
    Target,
}

impl Role {
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::Modify)
    }
}

pub struct Spec {
    pub op: Op,
    pub mnemonic: &'static str,
    pub cycles: u32,
    /// Each operand's name in the rules, and its role.
    pub operands: &'static [(&'static str, Role)],
}

macro_rules! instruction_set {
    ($($op:ident $mnemonic:literal $cycles:literal ($($name:ident: $role:ident),*);)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Op { $($op),* }

        /// Indexed by [`Op`].
        pub const SPECS: &[Spec] = &[$(Spec {
            op: Op::$op,
            mnemonic: $mnemonic,
            cycles: $cycles,
            operands: &[$((stringify!($name), Role::$role)),*],
        }),*];
    };
}

instruction_set! {
    Mov "mov" 1 (d: Write, s: Read);
    Lea "lea" 2 (d: Write, s: Address);
    Xchg "xchg" 3 (a: Modify, b: Modify);
    Push "push" 3 (s: Read);
    Pop "pop" 4 (d: Write);
    Neg "neg" 1 (d: Modify);
    Inc "inc" 1 (d: Modify);
    Dec "dec" 1 (d: Modify);
    Abs "abs" 2 (d: Modify);
    Add "add" 2 (d: Modify, s: Read);
    Sub "sub" 2 (d: Modify, s: Read);
    Mul "mul" 8 (d: Modify, s: Read);
    Div "div" 16 (d: Modify, s: Read);
    Mod "mod" 16 (d: Modify, s: Read);
    Min "min" 2 (d: Modify, s: Read);
    Max "max" 2 (d: Modify, s: Read);
    Round "round" 4 (d: Modify);
    Floor "floor" 4 (d: Modify);
    Ceil "ceil" 4 (d: Modify);
    Sqr "sqr" 6 (d: Modify);
    Sqrt "sqrt" 20 (d: Modify);
    Exp "exp" 64 (d: Modify);
    Log "log" 64 (d: Modify);
    Pow "pow" 128 (d: Modify, s: Read);
    Sin "sin" 64 (d: Modify);
    Cos "cos" 64 (d: Modify);
    Tan "tan" 64 (d: Modify);
    Asin "asin" 64 (d: Modify);
    Acos "acos" 64 (d: Modify);
    Atan "atan" 64 (d: Modify);
    Atan2 "atan2" 64 (d: Modify, x: Read);
    Rand "rand" 3 (d: Write);
    Cmp "cmp" 2 (a: Read, b: Read);
    Jmp "jmp" 1 (label: Target);
    Je "je" 1 (label: Target);
    Jne "jne" 1 (label: Target);
    Jl "jl" 1 (label: Target);
    Jle "jle" 1 (label: Target);
    Jg "jg" 1 (label: Target);
    Jge "jge" 1 (label: Target);
    Call "call" 4 (label: Target);
    Ret "ret" 4 ();
    Nop "nop" 1 ();
    Wait "wait" 1 ();
    Halt "halt" 1 ();
    Drive "drive" 8 (heading: Read);
    Speed "speed" 8 (s: Read);
    Fire "fire" 8 (direction: Read, range: Read);
    Scan "scan" 8 (d: Write, direction: Read, width: Read);
    Tile "tile" 8 (d: Write, x: Read, y: Read);
    Print "print" 8 (s: Read);
    Open "open" 8 (channel: Read);
    Write "write" 8 (s: Read);
    Close "close" 8 ();
    Listen "listen" 8 (channel: Read);
    Count "count" 8 (d: Write, channel: Read);
    Read "read" 8 (d: Write, channel: Read);
}

impl Op {
    pub fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }

    /// Whether the next instruction to run may be another than the following one, or run in another tick.
    pub fn steers(self) -> bool {
        let has_target = self.spec().operands.iter().any(|&(_, role)| role == Role::Target);
        has_target || matches!(self, Self::Ret | Self::Wait | Self::Scan | Self::Halt)
    }
}

impl Spec {
    /// As in `scan d, direction, width`.
    pub fn usage(&self) -> String {
        let names = Vec::from_iter(self.operands.iter().map(|&(name, _)| name));
        format!("{} {}", self.mnemonic, names.join(", ")).trim_end().into()
    }
}

/// Registers and variables hold a value directly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Register(u32),
    Memory(i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Constant(f32),
    Cell(Cell),
    /// The value at the address `base + index`.
    Indexed {
        base: i32,
        index: Cell,
    },
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    pub operands: Vec<Operand>,
}

impl Instruction {
    pub fn roles(&self) -> impl Iterator<Item = (Operand, Role)> {
        self.operands.iter().copied().zip(self.op.spec().operands.iter().map(|&(_, role)| role))
    }

    /// Where a jump or a call to a label goes.
    pub fn target(&self) -> Option<usize> {
        match self.roles().next() {
            Some((Operand::Constant(target), Role::Target)) => Some(target as usize),
            _ => None,
        }
    }

    /// The error that it meets whenever it runs, and the index of the operand to blame.
    pub fn certain_error(&self) -> Option<(Error, usize)> {
        let error = |(operand, role): (Operand, Role)| match operand {
            _ if role == Role::Address => None,
            Operand::Cell(Cell::Memory(READ_ONLY..ADDRESSES)) if role.writes() => Some(Error::ReadOnly),
            Operand::Cell(Cell::Memory(..0 | ADDRESSES..)) => Some(Error::BadAddress),
            Operand::Constant(0.0) if matches!(self.op, Op::Div | Op::Mod) => Some(Error::DivisionByZero),
            _ => None,
        };
        self.roles().zip(0..).find_map(|(operand, index)| Some((error(operand)?, index)))
    }
}

macro_rules! errors {
    ($($error:ident $text:literal,)*) => {
        /// An instruction that meets one has no effect.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Error { $($error),* }

        const ERRORS: &[(Error, &str)] = &[$((Error::$error, $text)),*];
    };
}

errors! {
    BadAddress "bad address",
    ReadOnly "write to read-only data",
    DivisionByZero "division by zero",
    StackOverflow "stack overflow",
    StackUnderflow "stack underflow",
    BadStackPointer "esp would point outside the stack",
    BadTarget "bad address: neither a label nor the return address of a call",
    NotFinite "a value is NaN or infinite",
    BadChannel "there is no such radio channel",
    NotOpen "no message is open",
    AlreadyOpen "a message is open already",
    MessageFull "the message is full",
    TooManyMessages "too many messages in one tick",
    NothingToRead "there is nothing to read on this channel",
}

impl Error {
    /// Never 0, which stands for no error.
    pub fn code(self) -> i32 {
        self as i32 + 1
    }

    pub fn from_code(code: u8) -> Option<Self> {
        Some(ERRORS[usize::from(code).checked_sub(1)?].0)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(ERRORS[*self as usize].1)
    }
}
