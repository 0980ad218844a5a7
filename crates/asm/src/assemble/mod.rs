//! Text to a [`Program`]. The first pass reads every line and learns the names; the second resolves them.

mod symbols;
mod syntax;

use std::collections::BTreeSet;

use self::symbols::Resolver;
pub use self::symbols::{Meaning, Symbols};
use self::syntax::{Argument, Cursor, Name, Parsed, Sum};
use crate::diagnostics::{MAX_SHOWN, Problem, nearest};
use crate::isa::{Cell, DATA_VALUES, ESP, Instruction, MAX_INSTRUCTIONS, Op, Operand, SPECS};
use crate::sources::{Sources, Span};
use crate::{Diagnostic, Diagnostics, Program, Severity};

const MAX_INCLUDE_DEPTH: usize = 16;
const MAX_NAMES: usize = 50_000;
const DIRECTIVES: [&str; 3] = ["dd", "const", "include"];

struct Statement {
    op: Op,
    arguments: Vec<Argument>,
    span: Span,
}

struct Assembly<'a> {
    sources: Sources<'a>,
    symbols: Symbols,
    statements: Vec<Statement>,
    /// Values, each with the number of times that it is repeated.
    runs: Vec<(Sum, i32)>,
    data_length: i32,
    /// Whether the data has passed its limit, which is reported once.
    has_overflowed: bool,
    taken_labels: BTreeSet<usize>,
    /// The files that are being read, outermost first.
    open: Vec<usize>,
    errors: Vec<Problem>,
    warnings: Vec<Problem>,
    /// A limit was passed, so that to read on would only repeat the error.
    is_abandoned: bool,
}

/// The first of `sources` is the program's own file.
pub fn assemble(sources: Sources) -> Result<Program, Diagnostics> {
    let mut assembly = Assembly {
        sources,
        symbols: Symbols::built_in(),
        statements: Vec::new(),
        runs: Vec::new(),
        data_length: 0,
        has_overflowed: false,
        taken_labels: BTreeSet::new(),
        open: Vec::new(),
        errors: Vec::new(),
        warnings: Vec::new(),
        is_abandoned: false,
    };
    assembly.read_file(0);
    let (data, instructions) = (assembly.resolve_data(), assembly.resolve_instructions());
    let diagnostics = assembly.diagnostics();
    if diagnostics.0.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Err(diagnostics);
    }
    Ok(Program {
        instructions,
        spans: assembly.statements.iter().map(|statement| statement.span).collect(),
        data,
        taken_labels: assembly.taken_labels,
        symbols: assembly.symbols,
        files: assembly.sources.files,
        warnings: diagnostics,
    })
}

impl Assembly<'_> {
    fn has_given_up(&self) -> bool {
        self.is_abandoned || self.errors.len() > MAX_SHOWN
    }

    fn note<T>(&mut self, result: Parsed<T>) -> Option<T> {
        result.map_err(|problem| self.errors.push(problem)).ok()
    }

    fn abandon(&mut self, span: Span, what: &str, limit: usize) -> Problem {
        self.is_abandoned = true;
        too_many(span, what, limit)
    }

    fn resolver(&mut self) -> Resolver<'_> {
        Resolver {
            symbols: &self.symbols,
            taken_labels: &mut self.taken_labels,
            is_complete: self.open.is_empty(),
        }
    }

    fn read_file(&mut self, file: usize) {
        self.open.push(file);
        let (text, mut start, mut scope) = (self.sources.files[file].text.clone(), 0, String::new());
        for (source, line) in text.split('\n').zip(1..) {
            let mut cursor = Cursor::new(source, Span { file, line, start, end: start }, scope);
            while !self.has_given_up()
                && let Some(label) = cursor.label()
            {
                let defined = self.define(label, Meaning::Label(self.statements.len()));
                self.note(defined);
            }
            if self.has_given_up() {
                break;
            }
            if !cursor.is_done() {
                let read = self.read_statement(&mut cursor);
                self.note(read);
            }
            (start, scope) = (start + source.len() + 1, cursor.scope);
        }
        self.open.pop();
    }

    fn define(&mut self, name: Name, meaning: Meaning) -> Parsed<()> {
        if let Some(earlier) = self.symbols.get(&name.text) {
            let hint = earlier.span.map_or("that name is built in".into(), |span| {
                format!("it is first defined at {}:{}", self.sources.files[span.file].name, span.line)
            });
            return Err(Problem::new(name.span, format!("`{}` is defined already", name.text), hint));
        }
        if self.symbols.iter().len() >= MAX_NAMES {
            return Err(self.abandon(name.span, "names", MAX_NAMES));
        }
        self.symbols.set(name, meaning);
        Ok(())
    }

    fn read_statement(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let first = cursor.name("an instruction")?;
        if cursor.eat_word("equ") {
            return self.read_constant(first, cursor);
        }
        match &*first.text.to_lowercase() {
            "dd" => self.read_data(cursor),
            "include" => self.read_include(cursor),
            "const" => {
                let name = cursor.name("a name, as in `const LIMIT, 10`")?;
                cursor.expect(',')?;
                self.read_constant(name, cursor)
            }
            mnemonic => match SPECS.iter().find(|spec| spec.mnemonic == mnemonic) {
                Some(spec) => self.read_instruction(spec.op, first.span, cursor),
                None => Err(unknown_instruction(&first, cursor)),
            },
        }
    }

    fn read_instruction(&mut self, op: Op, mnemonic: Span, cursor: &mut Cursor) -> Parsed<()> {
        let (spec, mut arguments) = (op.spec(), Vec::new());
        while if arguments.is_empty() { !cursor.is_done() } else { cursor.eat(',') } {
            arguments.push(cursor.argument()?);
            if arguments.len() > spec.operands.len() {
                break;
            }
        }
        if arguments.len() <= spec.operands.len() {
            cursor.finish(if arguments.len() < spec.operands.len() { "`,` or " } else { "" })?;
        }
        let span = cursor.since(mnemonic);
        if arguments.len() != spec.operands.len() {
            let wanted = ["no operand", "one operand", "two operands", "three operands"][spec.operands.len()];
            return Err(Problem::new(
                span,
                format!("`{}` takes {wanted}", spec.mnemonic),
                format!("write `{}`", spec.usage()),
            ));
        }
        if self.statements.len() == MAX_INSTRUCTIONS {
            return Err(self.abandon(span, "instructions", MAX_INSTRUCTIONS));
        }
        self.statements.push(Statement { op, arguments, span });
        Ok(())
    }

    /// The name is defined even if its value is wrong, so that its uses are not blamed too.
    fn read_constant(&mut self, name: Name, cursor: &mut Cursor) -> Parsed<()> {
        let value = cursor.sum().and_then(|sum| self.resolver().constant(&sum));
        self.define(name, Meaning::Constant(*value.as_ref().unwrap_or(&1.0)))?;
        value.and(cursor.finish(""))
    }

    fn read_data(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let (name, address) = (cursor.name("a name, as in `dd total, 0`")?, self.data_length);
        let values = self.read_values(name.span, cursor);
        self.define(name, Meaning::Variable { address, length: self.data_length - address })?;
        values
    }

    fn read_values(&mut self, name: Span, cursor: &mut Cursor) -> Parsed<()> {
        if cursor.is_done() {
            return self.add_run(Sum { terms: Vec::new(), span: name }, 1.0);
        }
        while cursor.eat(',') {
            let (value, mut count) = (cursor.sum()?, 1.0);
            if cursor.eat('(') {
                let written = cursor.sum()?;
                count = self.resolver().constant(&written)?;
                if count < 1.0 || count.fract() != 0.0 {
                    return Err(Problem::new(
                        written.span,
                        "this is not a count",
                        "write a whole number from 1",
                    ));
                }
                cursor.expect(')')?;
            }
            self.add_run(value, count)?;
        }
        cursor.finish("`,` or ")
    }

    fn add_run(&mut self, value: Sum, count: f64) -> Parsed<()> {
        if count > f64::from(DATA_VALUES - self.data_length) {
            if std::mem::replace(&mut self.has_overflowed, true) {
                return Ok(());
            }
            return Err(too_many(value.span, "data values", DATA_VALUES as usize));
        }
        self.data_length += count as i32;
        self.runs.push((value, count as i32));
        Ok(())
    }

    /// A file that has been read to its end is not read again.
    fn read_include(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let (written, span) = cursor.quoted()?;
        cursor.finish("")?;
        let refuse = |cause: String| Problem::new(span, format!("cannot include `{written}`"), cause);
        let name = self.sources.resolve(span.file, written).map_err(refuse)?;
        match self.sources.files.iter().position(|file| file.name == name) {
            Some(file) if self.open.contains(&file) => {
                Err(refuse("that file would include itself, in a loop".into()))
            }
            Some(_) => Ok(()),
            None if self.open.len() > MAX_INCLUDE_DEPTH => {
                Err(refuse(format!("includes may be {MAX_INCLUDE_DEPTH} deep")))
            }
            None => {
                let file = self.sources.include(name).map_err(refuse)?;
                self.read_file(file);
                Ok(())
            }
        }
    }

    fn resolve_data(&mut self) -> Vec<f32> {
        let mut data = Vec::new();
        for (value, count) in std::mem::take(&mut self.runs) {
            if self.has_given_up() {
                break;
            }
            let value = self.resolver().constant(&value);
            data.extend(std::iter::repeat_n(self.note(value).unwrap_or_default() as f32, count as usize));
        }
        data
    }

    fn resolve_instructions(&mut self) -> Vec<Instruction> {
        let (statements, mut instructions) = (std::mem::take(&mut self.statements), Vec::new());
        for Statement { op, arguments, .. } in &statements {
            if self.has_given_up() {
                break;
            }
            let mut instruction = Instruction { op: *op, operands: Vec::new() };
            for (argument, &(_, role)) in arguments.iter().zip(op.spec().operands) {
                let operand = self.resolver().operand(argument, role);
                instruction.operands.extend(self.note(operand));
            }
            if instruction.operands.len() == arguments.len() {
                self.inspect(&instruction, arguments);
                instructions.push(instruction);
            }
        }
        self.statements = statements;
        instructions
    }

    fn inspect(&mut self, instruction: &Instruction, arguments: &[Argument]) {
        // By the time that `esp` could refuse their answers, these have had their effect.
        let is_irreversible = matches!(instruction.op, Op::Scan | Op::Read | Op::Rand);
        if is_irreversible && instruction.operands[0] == Operand::Cell(Cell::Register(ESP)) {
            let message = format!("`{}` cannot write to `esp`", instruction.op.spec().mnemonic);
            self.errors.push(Problem::new(arguments[0].span, message, "use another register"));
        }
        if let Some((error, operand)) = instruction.certain_error() {
            let hint = "this is a run-time error whenever it runs";
            self.warnings.push(Problem::new(arguments[operand].span, error.to_string(), hint));
        }
    }

    fn diagnostics(&mut self) -> Diagnostics {
        let has_more = self.errors.len() > MAX_SHOWN;
        let errors = self.errors.drain(..).take(MAX_SHOWN).map(|problem| (Severity::Error, problem));
        let warnings = self.warnings.drain(..).take(MAX_SHOWN).map(|problem| (Severity::Warning, problem));
        let mut problems = Vec::from_iter(errors.chain(warnings));
        problems.sort_by_key(|(_, problem)| problem.span);
        let files = &self.sources.files;
        let shown = problems.into_iter().map(|(severity, problem)| {
            let file = &files[problem.span.file];
            Diagnostic::new(severity, problem, file)
        });
        let notice = || Diagnostic::of_file(&files[0].name, format!("stopped after {MAX_SHOWN} errors"));
        Diagnostics(shown.chain(has_more.then(notice)).collect())
    }
}

fn too_many(span: Span, what: &str, limit: usize) -> Problem {
    Problem::new(span, format!("the program has too many {what}"), format!("the limit is {limit}"))
}

fn unknown_instruction(name: &Name, cursor: &Cursor) -> Problem {
    let known = SPECS.iter().map(|spec| spec.mnemonic).chain(DIRECTIVES);
    let hint = match nearest(&name.text, known) {
        _ if cursor.clone().eat_word("dd") => format!("write `dd {}, value`", name.text),
        _ if cursor.clone().eat('=') => format!("write `const {}, value`", name.text),
        Some(mnemonic) => format!("did you mean `{mnemonic}`?"),
        None if cursor.is_done() => format!("a label needs a colon: `{}:`", name.text),
        None => "`botyard rules assembler` lists the instructions".into(),
    };
    Problem::new(name.span, format!("unknown instruction `{}`", name.text), hint)
}
