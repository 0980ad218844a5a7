//! The judges' files and flags, and how they fill in a config.

pub mod packages;
mod scanner;

use botyard_core::{Flag, FlagEffect, Maps, Seed, SetupError};

pub use self::scanner::Scanner;
use crate::board::{BadRow, Board};
use crate::config::{Config, MapKind};
use crate::{Courier, scenario};

const KINDS: [MapKind; 5] =
    [MapKind::Islands, MapKind::Open, MapKind::Maze, MapKind::Rooms, MapKind::Fractal];

pub const MAPS: Maps<Courier> = Maps {
    names: &["islands", "open", "maze", "rooms", "fractal"],
    choose: |config, name| {
        config.map = KINDS[MAPS.names.iter().position(|&known| known == name).expect("one of `names`")];
        config.rows.clear();
    },
    read: |config, text| {
        config.rows = read_map(text).map_err(SetupError)?.rows().rev().map(String::from).collect();
        config.map = MapKind::Custom;
        Ok(())
    },
    write: |config, seed| {
        Ok(scenario::board(config, seed)?.rows().rev().flat_map(|row| [row, "\n"]).collect())
    },
};

pub fn flags() -> Vec<Flag<Courier>> {
    let flag =
        |long, short, value_name, help, effect| Flag { long, short: Some(short), value_name, help, effect };
    let file = FlagEffect::Reads { extension: "packs", read: read_packages, write: write_packages };
    vec![
        flag("packages", 'k', "FILE", "A package file [default: generated packages]", file),
        flag("money", 'f', "N", "Each robot's money", FlagEffect::Sets("money")),
        flag("capacity", 'c', "N", "The weight that each robot can carry", FlagEffect::Sets("capacity")),
        flag(
            "start",
            'i',
            "(X,Y)",
            "Where robots start, unless --starts says",
            FlagEffect::Parses(read_start),
        ),
        flag("starts", 'j', "[(X,Y),…]", "Where the first robots start", FlagEffect::Parses(read_starts)),
    ]
}

fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// A line's number, and its text with no blanks around it.
pub type Line<'a> = (usize, &'a str);

/// The lines that are not blank.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = without_byte_order_mark(text).split(if text.contains('\n') { '\n' } else { '\r' });
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Reads `W H`.
pub fn read_size(line: &str) -> Option<(usize, usize)> {
    let (width, height) = line.trim().split_once([' ', '\t'])?;
    width.parse().ok().zip(height.trim_start().parse().ok())
}

/// `size` is the number of a `W H` line, and what it says.
pub fn read_rows(
    rows: &[Line],
    size: Option<(usize, (usize, usize))>,
    south_first: bool,
) -> Result<Board, String> {
    let line_of = |index: usize| rows.get(index).map_or(size.map_or(1, |(line, _)| line + 1), |row| row.0);
    let board = Board::from_rows(&Vec::from_iter(rows.iter().map(|row| row.1)), south_first)
        .map_err(|BadRow(index, problem)| format!("line {}: {problem}", line_of(index)))?;
    let found = (usize::from(board.width()), usize::from(board.height()));
    match size.filter(|&(_, size)| size != found) {
        None => Ok(board),
        Some((line, (width, height))) => Err(format!(
            "line {line}: the size is given as {width} x {height}, but the rows make {} x {}",
            found.0, found.1
        )),
    }
}

/// Bare rows run north first. After a line of `W H` they are in the wire's order.
pub fn read_map(text: &str) -> Result<Board, String> {
    let mut lines = lines(text).peekable();
    let size = lines.next_if_map(|(number, line)| Ok((number, read_size(line).ok_or((number, line))?)));
    read_rows(&Vec::from_iter(lines), size, size.is_some())
}

fn read_packages(config: &mut Config, text: &str) -> Result<(), SetupError> {
    let text = without_byte_order_mark(text);
    // A generated board depends on the seed, so the packages meet it only when a match is set up.
    let board = (config.map == MapKind::Custom).then(|| scenario::board(config, Seed(0))).transpose()?;
    packages::read(Scanner::new(text), board.as_ref()).map_err(SetupError)?;
    config.packages = text.into();
    Ok(())
}

fn write_packages(config: &Config, seed: Seed) -> Result<String, SetupError> {
    Ok(packages::write(&scenario::opening(config, 1, seed)?.packages, "\n"))
}

fn read_start(config: &mut Config, text: &str) -> Result<(), SetupError> {
    let mut scanner = Scanner::new(text);
    let square = scanner.square().and_then(|square| scanner.finish().map(|()| square)).map_err(SetupError)?;
    config.start = vec![square.x, square.y];
    Ok(())
}

fn read_starts(config: &mut Config, text: &str) -> Result<(), SetupError> {
    let mut scanner = Scanner::new(text);
    config.starts.clear();
    let read = scanner.list(|scanner| scanner.square().map(|square| config.starts.push(square.into())));
    read.and_then(|()| scanner.finish()).map_err(SetupError)
}
