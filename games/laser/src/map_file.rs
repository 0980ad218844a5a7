//! Maps as people type them: a character for each tile, north first.

use botyard_core::{Seed, SetupError};

use crate::Config;
use crate::config::MIN_SIDE;
use crate::grid::{MAX_SIDE, Tile};
use crate::maps::{self, Layout, MapKind};
use crate::terrain::{Terrain, WHOLE};

/// The strength that a digit counts in.
const TENTH: u8 = WHOLE / 10;

pub fn read(config: &mut Config, file: &str) -> Result<(), SetupError> {
    let file = file.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let layout = parse(file.split(['\n', '\r'])).map_err(SetupError)?;
    (config.columns, config.rows) = (layout.terrain.columns, layout.terrain.rows);
    (config.map, config.layout) = (MapKind::Custom, lines(&layout));
    Ok(())
}

pub fn write(config: &Config, seed: Seed) -> Result<String, SetupError> {
    Ok(lines(&maps::layout(config, seed)?).join("\n") + "\n")
}

/// The map that the config spells out.
pub fn custom(config: &Config) -> Result<Layout, SetupError> {
    let layout = parse(config.layout.iter().map(String::as_str))
        .map_err(|problem| SetupError(format!("`layout`: {problem}")))?;
    let Terrain { columns, rows, .. } = layout.terrain;
    if (columns, rows) != (config.columns, config.rows) {
        return Err(SetupError(format!(
            "`layout` is {columns} by {rows} tiles, but `columns` and `rows` are {} and {}",
            config.columns, config.rows
        )));
    }
    Ok(layout)
}

fn lines(Layout { terrain, starts }: &Layout) -> Vec<String> {
    terrain.lines(|tile, strength| match strength {
        0 if starts.contains(&tile) => 'S',
        0 => '.',
        WHOLE => '#',
        _ => char::from(b'0' + strength / TENTH),
    })
}

/// Blank lines, and white space around a line, mean nothing.
fn parse<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Layout, String> {
    let filled = lines.zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let lines: Vec<(&str, usize)> = filled.take(MAX_SIDE + 1).collect();
    lines.iter().try_for_each(|&(line, number)| check_symbols(line, number))?;

    let (columns, rows) = (lines.first().map_or(0, |(line, _)| line.trim().len()), lines.len());
    if let Some((line, number)) = lines.iter().find(|(line, _)| line.trim().len() != columns) {
        return Err(format!("line {number} has {} tiles, but the first has {columns}", line.trim().len()));
    }
    for (count, what) in [(rows, "lines"), (columns, "tiles in a line")] {
        if !(MIN_SIDE..=MAX_SIDE).contains(&count) {
            let found = if count > MAX_SIDE { "more".into() } else { count.to_string() };
            return Err(format!("a map needs {MIN_SIDE} to {MAX_SIDE} {what}, and this has {found}"));
        }
    }

    let mut layout = Layout { terrain: Terrain::open(columns, rows), starts: Vec::new() };
    for ((line, _), row) in lines.iter().zip((0..rows as i32).rev()) {
        for (symbol, column) in line.trim().bytes().zip(0..) {
            let tile = Tile::new(column, row);
            match symbol {
                b'S' | b's' => layout.starts.push(tile),
                b'#' => layout.terrain.build(tile, WHOLE),
                b'1'..=b'9' => layout.terrain.build(tile, (symbol - b'0') * TENTH),
                _ => {}
            }
        }
    }
    Ok(layout)
}

fn check_symbols(line: &str, number: usize) -> Result<(), String> {
    let mut symbols = line.trim_end().chars().zip(1..).skip_while(|(symbol, _)| symbol.is_whitespace());
    match symbols.find(|(symbol, _)| !matches!(symbol, '.' | '#' | '0'..='9' | 'S' | 's')) {
        Some((symbol, column)) => Err(format!(
            "line {number}, column {column}: {symbol:?} is not a tile; write `.` for open ground, \
             `#` for an obstacle, `1` to `9` for a worn one and `S` for a start"
        )),
        None => Ok(()),
    }
}
