//! What names stand for, and the operands that they make.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{Argument, Atom, Form, Name, Parsed, Sum};
use crate::builtins;
use crate::diagnostics::{Problem, nearest};
use crate::isa::{Cell, Operand, REGISTERS, Role};
use crate::sources::Span;

/// Keeps the sum of an offset and an index exact.
const MAX_OFFSET: f64 = 1e6;

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    Register(u32),
    Variable { address: i32, length: i32 },
    Label(usize),
    Constant(f64),
}

#[derive(Debug)]
pub struct Symbol {
    pub name: String,
    pub meaning: Meaning,
    /// `None` if it is built in.
    pub span: Option<Span>,
}

/// By name, in lower case.
#[derive(Debug)]
pub struct Symbols(BTreeMap<String, Symbol>);

impl Symbols {
    pub fn built_in() -> Self {
        let registers = REGISTERS.into_iter().zip((0..).map(Meaning::Register));
        let variables =
            builtins::variables().map(|(name, address)| (name, Meaning::Variable { address, length: 1 }));
        let tiles =
            builtins::TILE_CONSTANTS.map(|(name, tile)| (name, Meaning::Constant((tile as u8).into())));
        let entry = |(name, meaning): (&str, _)| {
            (name.to_lowercase(), Symbol { name: name.into(), meaning, span: None })
        };
        Self(registers.chain(variables).chain(tiles).map(entry).collect())
    }

    pub fn get(&self, name: &str) -> Option<&Symbol> {
        self.0.get(&name.to_lowercase())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Symbol> {
        self.0.values()
    }

    pub fn set(&mut self, Name { text, span }: Name, meaning: Meaning) {
        self.0.insert(text.to_lowercase(), Symbol { name: text, meaning, span: Some(span) });
    }
}

/// Turns syntax into values, with the names known so far.
pub struct Resolver<'a> {
    pub symbols: &'a Symbols,
    /// Gathers the labels that are used as values.
    pub taken_labels: &'a mut BTreeSet<usize>,
    /// Whether every line has been read.
    pub is_complete: bool,
}

impl Resolver<'_> {
    fn meaning(&self, Name { text, span }: &Name, what: &str) -> Parsed<Meaning> {
        self.symbols.get(text).map(|symbol| symbol.meaning).ok_or_else(|| {
            let fits = |symbol: &&Symbol| what != "label" || matches!(symbol.meaning, Meaning::Label(_));
            let hint = match nearest(text, self.symbols.iter().filter(fits).map(|symbol| &*symbol.name)) {
                Some(name) => format!("did you mean `{name}`?"),
                None if text.to_lowercase().starts_with("std_") => {
                    "add the line `include \"std.asm\"`".into()
                }
                None if !self.is_complete => "here a name must have been defined on an earlier line".into(),
                None if what == "label" => format!("mark a line with `{text}:`"),
                None => format!("declare it with `dd {text}, 0`"),
            };
            Problem::new(*span, format!("unknown {what} `{text}`"), hint)
        })
    }

    fn cell(&self, name: &Name) -> Parsed<Option<Cell>> {
        Ok(match self.meaning(name, "variable")? {
            Meaning::Register(register) => Some(Cell::Register(register)),
            Meaning::Variable { address, .. } => Some(Cell::Memory(address)),
            Meaning::Label(_) | Meaning::Constant(_) => None,
        })
    }

    fn number(&mut self, atom: &Atom) -> Parsed<f64> {
        let name = match atom {
            Atom::Number(number) => return Ok(*number),
            Atom::Name(name) => name,
        };
        match self.meaning(name, "constant")? {
            Meaning::Constant(value) => Ok(value),
            Meaning::Label(pc) => {
                self.taken_labels.insert(pc);
                Ok(pc as f64)
            }
            Meaning::Register(_) | Meaning::Variable { .. } => Err(Problem::new(
                name.span,
                format!("`{}` is not a constant", name.text),
                "its value is known only when the program runs, so work with it in instructions",
            )),
        }
    }

    /// The constant part of a sum and, if `may_vary`, the first register or variable that is added to it.
    fn split(&mut self, sum: &Sum, may_vary: bool) -> Parsed<(f64, Option<Cell>)> {
        let (mut total, mut cell) = (0.0, None);
        for term in &sum.terms {
            if let Some(name) = term.lone_name().filter(|_| may_vary && cell.is_none()) {
                cell = self.cell(name)?;
                if cell.is_some() {
                    continue;
                }
            }
            let mut product = term.sign * self.number(&term.first)?;
            for (operator, atom) in &term.rest {
                product = if *operator == '*' {
                    product * self.number(atom)?
                } else {
                    product / self.number(atom)?
                };
            }
            total += product;
        }
        if !(total as f32).is_finite() {
            return Err(Problem::new(sum.span, "the number is out of range", "a value lies within ±3.4e38"));
        }
        Ok((total, cell))
    }

    pub fn constant(&mut self, sum: &Sum) -> Parsed<f64> {
        Ok(self.split(sum, false)?.0)
    }

    pub fn operand(&mut self, argument: &Argument, role: Role) -> Parsed<Operand> {
        if let (Form::Plain(sum), Role::Target | Role::Address) = (&argument.form, role)
            && let Some(name) = sum.lone_name()
            && let Meaning::Label(pc) =
                self.meaning(name, if role == Role::Target { "label" } else { "variable" })?
        {
            self.taken_labels.extend((role == Role::Address).then_some(pc));
            return Ok(Operand::Constant(pc as f32));
        }
        let operand = match &argument.form {
            Form::Plain(sum) => match self.split(sum, sum.terms.len() == 1)? {
                (_, Some(cell)) => Operand::Cell(cell),
                (value, None) => Operand::Constant(value as f32),
            },
            Form::Element { array, index } => self.element(array.as_ref(), index)?,
        };
        let (message, hint) = match (operand, role) {
            (Operand::Constant(_), Role::Target) => ("a number is not a place to jump to", "name a label"),
            (Operand::Constant(_) | Operand::Cell(Cell::Register(_)), Role::Address) => {
                ("this has no address", "name a variable, an element or a label")
            }
            (Operand::Constant(_), Role::Write | Role::Modify) => (
                "a constant cannot be changed",
                "the destination comes first, and is a register or a variable",
            ),
            _ => return Ok(operand),
        };
        Err(Problem::new(argument.span, message, hint))
    }

    fn element(&mut self, array: Option<&Name>, index: &Sum) -> Parsed<Operand> {
        let start = match array.map(|name| Ok((name, self.cell(name)?))).transpose()? {
            None => 0,
            Some((_, Some(Cell::Memory(address)))) => address,
            Some((Name { text, span }, _)) => {
                let hint = format!("only `dd` makes arrays; for an address, write `[{text}+1]`");
                return Err(Problem::new(*span, format!("`{text}` is not a variable"), hint));
            }
        };
        let (offset, cell) = self.split(index, true)?;
        if offset.fract() != 0.0 {
            return Err(Problem::new(index.span, "the offset is not a whole number", "offsets count values"));
        }
        let base = (f64::from(start) + offset) as i32;
        match cell {
            None => Ok(Operand::Cell(Cell::Memory(base))),
            Some(index) if offset.abs() <= MAX_OFFSET => Ok(Operand::Indexed { base, index }),
            Some(_) => Err(Problem::new(
                index.span,
                "the offset is too large",
                format!("keep it within ±{MAX_OFFSET}"),
            )),
        }
    }
}
