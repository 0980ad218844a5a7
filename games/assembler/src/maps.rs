//! The maps that ship, the generator, map files, and where bots start.

use botyard_core::math::Vec2;
use botyard_core::{Maps, Rng, Seed, SetupError, Team};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::{TILES, Tile};
use crate::{Assembler, Config};

pub const MAPS: Maps<Assembler> =
    Maps { names: &["open", "lakes", "fort", "pits", "random"], choose, read, write };

const START_LETTERS: [char; 4] = ['A', 'B', 'C', 'D'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MapKind {
    Open,
    Lakes,
    Fort,
    Pits,
    Random,
    Custom,
}

/// The match's map, north first, with its start letters.
pub fn rows(config: &Config, seed: Seed) -> Result<Vec<String>, SetupError> {
    config.check()?;
    match config.map {
        MapKind::Open => Ok(vec![".".repeat(TILES); TILES]),
        MapKind::Lakes => turned(include_str!("../maps/lakes.map"), seed),
        MapKind::Fort => turned(include_str!("../maps/fort.map"), seed),
        MapKind::Pits => turned(include_str!("../maps/pits.map"), seed),
        MapKind::Random => Ok(generate(&mut seed.stream("map", 0))),
        MapKind::Custom => {
            parse(&config.tiles.join("\n")).map_err(|error| SetupError(format!("`tiles`: {error}")))
        }
    }
}

/// Every bot starts facing east, so corners differ even where the ground does not. The seed deals them out.
fn turned(file: &str, seed: Seed) -> Result<Vec<String>, SetupError> {
    const CLOCKWISE: [char; 4] = ['A', 'C', 'B', 'D'];
    let turns = seed.stream("map", 0).below(CLOCKWISE.len());
    let turn = |symbol| match CLOCKWISE.iter().position(|&letter| letter == symbol) {
        Some(corner) => CLOCKWISE[(corner + turns) % CLOCKWISE.len()],
        None => symbol,
    };
    parse(&String::from_iter(file.chars().map(turn)))
}

/// Patches that look the same after a quarter turn, so that no corner is better. Each is a rectangle with a lane
/// of ground around it, so that no place is cut off.
fn generate(rng: &mut Rng) -> Vec<String> {
    const PATCHES: [(Tile, [usize; 2]); 4] =
        [(Tile::Water, [5, 4]), (Tile::Wall, [5, 1]), (Tile::Wall, [1, 5]), (Tile::Hole, [2, 2])];
    const HALF: usize = TILES / 2;
    let mut tiles = [[Tile::Ground; TILES]; TILES];
    for _ in 0..8 {
        let (tile, largest) = PATCHES[rng.below(PATCHES.len())];
        let [columns, rows] = largest.map(|largest| {
            let length = largest - rng.below(largest.div_ceil(2));
            let first = 2 + rng.below(HALF - 2 - length);
            first..first + length
        });
        let mut near = tiles[rows.start - 2..rows.end + 2]
            .iter()
            .flat_map(|row| &row[columns.start - 2..columns.end + 2]);
        if near.any(|&tile| tile != Tile::Ground) {
            continue;
        }
        for (mut column, mut row) in columns.flat_map(|column| rows.clone().map(move |row| (column, row))) {
            for _ in 0..4 {
                tiles[row][column] = tile;
                (column, row) = (TILES - 1 - row, column);
            }
        }
    }
    tiles.iter().map(|row| row.iter().map(|tile| tile.symbol()).collect()).collect()
}

/// A team's bots take its letters in turn. A team with no letter is scattered over the ground, away from others.
pub fn starts(rows: &[String], teams: &[Team], config: &Config, seed: Seed) -> Result<Vec<Vec2>, SetupError> {
    const TRIES: usize = 100;
    let centres = |wanted: char| {
        let row = |(row, text): (usize, &String)| {
            let columns = text.match_indices(wanted).map(|(column, _)| column as f64);
            Vec::from_iter(
                columns.map(|x| Vec2::new(x + 0.5, (TILES - row) as f64 - 0.5) * config.tile_size()),
            )
        };
        Vec::from_iter(rows.iter().enumerate().flat_map(row))
    };
    let lettered = |(seat, &team): (usize, &Team)| {
        let member = teams[..seat].iter().filter(|&&other| other == team).count();
        centres(START_LETTERS[team]).into_iter().cycle().nth(member)
    };
    let mut starts = Vec::from_iter(teams.iter().enumerate().map(lettered));
    let (ground, mut rng) = (centres('.'), seed.stream("starts", 0));
    while let Some(seat) = starts.iter().position(Option::is_none) {
        if ground.is_empty() {
            let letter = START_LETTERS[teams[seat]];
            return Err(SetupError(format!(
                "the map has no `{letter}` and no ground for that team to start on"
            )));
        }
        // In a crowd, the room that it asks for shrinks to nothing.
        let has_room = |place: Vec2, attempt: usize| {
            let scale = config.arena_size * (2.0 - 2.0 * attempt as f64 / TRIES as f64).min(1.0);
            starts.iter().zip(teams).all(|(other, &team)| {
                let room = scale / if team == teams[seat] { 16.0 } else { 5.0 };
                other.is_none_or(|other| (other - place).length() >= room)
            })
        };
        starts[seat] = (0..=TRIES).find_map(|attempt| {
            Some(ground[rng.below(ground.len())]).filter(|&place| has_room(place, attempt))
        });
    }
    Ok(starts.into_iter().flatten().collect())
}

fn parse(file: &str) -> Result<Vec<String>, SetupError> {
    let mut rows = Vec::new();
    let file = file.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (line, number) in
        file.split(['\n', '\r']).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty())
    {
        let row = line.to_ascii_uppercase();
        let is_known =
            |symbol| START_LETTERS.contains(&symbol) || Tile::ALL.map(Tile::symbol).contains(&symbol);
        if let Some((symbol, column)) = row.chars().zip(1..).find(|&(symbol, _)| !is_known(symbol)) {
            return Err(SetupError(format!(
                "line {number}, tile {column}: `{}` is not a tile; use . # ~ O, or A to D for a start",
                symbol.escape_debug()
            )));
        }
        if row.len() != TILES {
            return Err(SetupError(format!("line {number} has {} tiles, and needs {TILES}", row.len())));
        }
        rows.push(row);
    }
    if rows.len() != TILES {
        return Err(SetupError(format!("a map needs {TILES} lines of tiles, and this has {}", rows.len())));
    }
    Ok(rows)
}

fn choose(config: &mut Config, name: &str) {
    config.map = serde_json::from_value(name.into()).expect("every listed map is a kind");
    config.tiles.clear();
}

fn read(config: &mut Config, file: &str) -> Result<(), SetupError> {
    (config.tiles, config.map) = (parse(file)?, MapKind::Custom);
    Ok(())
}

fn write(config: &Config, seed: Seed) -> Result<String, SetupError> {
    Ok(rows(config, seed)?.join("\n") + "\n")
}
