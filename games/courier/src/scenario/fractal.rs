//! A board that is hard on a breadth-first search, after Team Radical Too's. It is an H-tree, whose tips are
//! all as far from its centre, and each tip opens into a crown with many squares at one depth.

use super::{CORNER, centre};
use crate::board::{Board, Direction, Square, tile};

/// It stands on the crossbar of a smallest H, which runs along its first row from the west. Simulated annealing
/// gave it 34 squares at one depth, and 62 x 62 crowns fit the largest board.
const CROWN: [&str; 14] = [
    "###.###...###",
    "##.#.##.##..#",
    "#..#..#.#...#",
    "......#.##.#.",
    "#.#.#.#.#....",
    ".#...#..#.#..",
    "...#....#.#.#",
    "..#..#....#..",
    "..#.#.##.#...",
    ".......#...#.",
    "#.#.....#.#.#",
    ".#...#.......",
    "....#....#...",
    "#.#..........",
];
/// How far the crossbar must run to reach every way into a crown.
const CROWN_REACH: i32 = 11;
/// Half the distance between crowns, which leaves room for a wall, a corridor and a wall.
const SHORTEST_ARM: i32 = 8;

pub fn build([width, height]: [u16; 2]) -> Board {
    let mut board = Board::filled(width, height, tile::WALL);
    let middle = centre(&board);
    let mut arm = SHORTEST_ARM;
    while 2 * arm < i32::from(middle.x.max(middle.y)) {
        arm *= 2;
    }
    branch(&mut board, middle.x.into(), middle.y.into(), arm);
    join_corner(&mut board, middle);
    board
}

/// Digs an H about (x, y). Whatever falls off the board is cut away.
fn branch(board: &mut Board, x: i32, y: i32, arm: i32) {
    let reach = arm.max(CROWN_REACH);
    (x - reach..=x + reach).for_each(|x| dig(board, x, y));
    for (east, north) in [(-1, 1), (-1, -1), (1, 1), (1, -1)] {
        if arm > SHORTEST_ARM {
            let (tip_x, tip_y) = (x + east * arm, y + north * arm);
            (0..=arm).for_each(|along| dig(board, tip_x, y + north * along));
            if on_board(board, tip_x, tip_y).is_some() {
                branch(board, tip_x, tip_y, arm / 2);
            }
            continue;
        }
        for (along, row) in (1..).zip(CROWN) {
            let open = (2..).zip(row.bytes()).filter(|&(_, tile)| tile == tile::OPEN);
            open.for_each(|(across, _)| dig(board, x + east * across, y + north * along));
        }
    }
}

fn on_board(board: &Board, x: i32, y: i32) -> Option<Square> {
    Some(Square::new(x.try_into().ok()?, y.try_into().ok()?)).filter(|&square| board.contains(square))
}

fn dig(board: &mut Board, x: i32, y: i32) {
    if let Some(square) = on_board(board, x, y) {
        board.set(square, tile::OPEN);
    }
}

/// Walls up what the edge has cut off from the tree, and digs a way in from (1,1).
fn join_corner(board: &mut Board, middle: Square) {
    let tree = board.reachable_from(middle);
    *board = Board::filled(board.width(), board.height(), tile::WALL);
    tree.into_iter().for_each(|square| board.set(square, tile::OPEN));
    let mut at = CORNER;
    while !board.is_land(at) {
        board.set(at, tile::OPEN);
        at = at.toward(if middle.x - at.x > middle.y - at.y { Direction::E } else { Direction::N });
    }
}
