//! From a config and a seed to a board, starts and packages.
//!
//! Every generated board has land at (1,1), where the judges' robots start. All but the fractal are the same
//! after a half turn, and so are their packages but for an odd one, which makes them fair for duels.

mod fractal;
mod lattice;

use botyard_core::{Rng, Seed, SetupError};

use crate::board::{BadRow, Board, MAX_SIDE, Square, tile};
use crate::config::{Config, MapKind};
use crate::files::{Scanner, packages};
use crate::freight::Consignment;
use crate::view::Package;
use crate::world::Opening;

const CORNER: Square = Square::new(1, 1);

pub fn opening(config: &Config, robots: usize, seed: Seed) -> Result<Opening, SetupError> {
    let board = board(config, seed)?;
    let starts = starts(config, &board, robots, &mut seed.stream("starts", 0))?;
    let packages = if config.packages.is_empty() {
        generate_packages(config, &board, starts[0], &mut seed.stream("packages", 0))
    } else {
        let read = packages::read(Scanner::new(&config.packages), Some(&board));
        read.map_err(|problem| SetupError(format!("`packages`: {problem}")))?
    };
    let robots = (1..).zip(starts.into_iter().map(Some)).collect();
    Ok(Opening { board: board.into(), packages, robots, money: config.money, capacity: config.capacity })
}

pub fn board(config: &Config, seed: Seed) -> Result<Board, SetupError> {
    if config.map != MapKind::Custom && !config.rows.is_empty() {
        return Err(SetupError("`rows` is given, so `map` must be \"custom\"".into()));
    }
    let rng = &mut seed.stream("map", 0);
    let size = |usual| [config.width, config.height].map(|side| if side == 0 { usual } else { side });
    let mut board = match config.map {
        MapKind::Islands => lattice::ISLANDS.build(size(17), rng),
        MapKind::Maze => lattice::MAZE.build(size(21), rng),
        MapKind::Rooms => lattice::ROOMS.build(size(21), rng),
        MapKind::Open => Board::filled(size(21)[0], size(21)[1], tile::OPEN),
        MapKind::Fractal => fractal::build(size(MAX_SIDE)),
        MapKind::Custom => {
            let refuse = |BadRow(index, problem)| SetupError(format!("`rows`: row {}: {problem}", index + 1));
            return Board::from_rows(&config.rows, false).map_err(refuse);
        }
    };
    add_bases(config, &mut board, rng);
    Ok(board)
}

pub fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    (1..items.len()).for_each(|last| items.swap(last, rng.below(last + 1)));
}

/// Where a square is after the board makes a half turn.
fn opposite(board: &Board, square: Square) -> Square {
    Square::new(board.width() + 1 - square.x, board.height() + 1 - square.y)
}

fn is_symmetric(config: &Config) -> bool {
    !matches!(config.map, MapKind::Fractal | MapKind::Custom)
}

fn centre(board: &Board) -> Square {
    Square::new(board.width().div_ceil(2), board.height().div_ceil(2))
}

fn any<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len())]
}

/// The squares that can be reached from `start`. A corner is left out if there is a choice, because a robot
/// that sits in one cannot be pushed off it.
fn sites(board: &Board, start: Square) -> Vec<Square> {
    let mut sites = board.reachable_from(start);
    if sites.len() > 4 {
        sites.retain(|site| ![1, board.width()].contains(&site.x) || ![1, board.height()].contains(&site.y));
    }
    sites
}

fn add_bases(config: &Config, board: &mut Board, rng: &mut Rng) {
    let (wanted, centre) = (usize::from(config.bases), centre(board));
    let mut sites = sites(board, CORNER);
    if (wanted % 2 == 1 || !is_symmetric(config)) && sites.contains(&centre) {
        board.set(centre, tile::BASE);
    }
    while board.bases().len() < wanted && !sites.is_empty() {
        let site = sites.swap_remove(rng.below(sites.len()));
        board.set(site, tile::BASE);
        if is_symmetric(config) && board.bases().len() < wanted {
            board.set(opposite(board, site), tile::BASE);
        }
    }
}

fn starts(config: &Config, board: &Board, robots: usize, rng: &mut Rng) -> Result<Vec<Square>, SetupError> {
    let mut starts = match config.start[..] {
        [x, y] => vec![Square::new(x, y); robots],
        [] if is_symmetric(config) => spread_out(board, robots, rng),
        [] => vec![CORNER; robots],
        _ => return Err(SetupError("`start` must be `[x,y]`".into())),
    };
    starts.iter_mut().zip(&config.starts).for_each(|(start, &given)| *start = given.into());
    for (id, &start) in (1..).zip(&starts) {
        if let Some(objection) = board.objection_to(start) {
            return Err(SetupError(format!(
                "robot {id} would start at {start}, which is {objection}; give it another square in `starts`, \
                 as in --set 'starts=[[2,2],[5,2]]', or give all robots one with --start '(2,2)'"
            )));
        }
    }
    Ok(starts)
}

/// Pairs of opposite squares, beginning with two corners. Which seat gets which is left to chance.
fn spread_out(board: &Board, robots: usize, rng: &mut Rng) -> Vec<Square> {
    let sites = if robots > 2 { sites(board, CORNER) } else { Vec::new() };
    let mut starts = vec![CORNER];
    for robot in 1..robots {
        starts.push(if robot % 2 == 1 { opposite(board, starts[robot - 1]) } else { any(&sites, rng) });
    }
    shuffle(&mut starts, rng);
    starts
}

fn generate_packages(config: &Config, board: &Board, start: Square, rng: &mut Rng) -> Vec<Consignment> {
    let symmetric = is_symmetric(config);
    let sites = sites(board, if config.map == MapKind::Custom { start } else { CORNER });
    let mut sources = Vec::from_iter(sites.iter().copied().filter(|&site| board.tile(site) == tile::BASE));
    if sources.is_empty() {
        sources.extend((0..config.bases).map(|_| any(&sites, rng)));
    }
    let destinations = match config.destinations {
        0 => sites,
        // Mirroring doubles them, all but an odd one.
        count if symmetric => (0..count.div_ceil(2)).map(|_| any(&sites, rng)).collect(),
        count => (0..count).map(|_| any(&sites, rng)).collect(),
    };
    let unmirrored = destinations.last().copied().filter(|_| config.destinations % 2 == 1);
    let count = u32::from(config.package_count);
    let mut packages: Vec<Consignment> = Vec::new();
    for id in 0..count {
        let mut at = any(&sources, rng);
        let (mut to, mut weight) =
            (any(&destinations, rng), 1 + rng.below(config.max_weight as usize) as u32);
        if symmetric && id % 2 == 1 {
            let (twin_at, twin) = packages[id as usize - 1];
            at = Some(opposite(board, twin_at)).filter(|&at| board.tile(at) == tile::BASE).unwrap_or(twin_at);
            weight = twin.weight;
            to = if Some(twin.to) == unmirrored { twin.to } else { opposite(board, twin.to) };
        } else if symmetric && id + 1 == count {
            // Both sides are as near to the odd one out, and its odd weight means that they cannot split evenly.
            at = Some(centre(board)).filter(|&centre| board.tile(centre) == tile::BASE).unwrap_or(at);
            weight = (weight - 1) | 1;
        }
        packages.push((at, Package { id, to, weight }));
    }
    packages
}
