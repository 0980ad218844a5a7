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

pub fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Reads `W H`.
pub fn read_size(line: &str) -> Option<(usize, usize)> {
    let (width, height) = line.trim().split_once([' ', '\t'])?;
    width.parse().ok().zip(height.trim_start().parse().ok())
}

/// `rows` begin at `first_line`, and must be of the size that a `W H` line gave.
pub fn read_rows(
    rows: &[&str],
    first_line: usize,
    size: Option<(usize, usize)>,
    south_first: bool,
) -> Result<Board, String> {
    let board = Board::from_rows(rows, south_first)
        .map_err(|BadRow(index, problem)| format!("line {}: {problem}", first_line + index))?;
    let found = (usize::from(board.width()), usize::from(board.height()));
    match size.filter(|&size| size != found) {
        None => Ok(board),
        Some((width, height)) => Err(format!(
            "line {}: the size is given as {width} x {height}, but the rows make {} x {}",
            first_line - 1,
            found.0,
            found.1
        )),
    }
}

/// Bare rows run north first. After a line of `W H` they are in the wire's order.
pub fn read_map(text: &str) -> Result<Board, String> {
    let lines = Vec::from_iter(without_byte_order_mark(text).trim_end().lines().map(str::trim));
    let blank = lines.iter().take_while(|line| line.is_empty()).count();
    let size = lines.get(blank).and_then(|line| read_size(line));
    let skipped = blank + usize::from(size.is_some());
    read_rows(&lines[skipped..], skipped + 1, size, size.is_some())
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
