//! Shows a log that has been read.

use std::cmp::Reverse;

use botyard_core::scene::Scene;
use botyard_core::{Beat, Film, Game, GameJson, LoggedStep, Outcome, Playback, Seed};

use super::at_line;
use super::minutes::{self, Part};
use crate::board::{Direction, Square, tile};
use crate::world::{Death, Deed, Opening, World};
use crate::{Courier, film};

pub struct Log {
    pub opening: Opening,
    /// By seat.
    pub names: Vec<String>,
    /// Each with the number of its line.
    pub turns: Vec<(usize, Vec<Part>)>,
    pub omissions: Vec<String>,
}

impl Log {
    pub fn play(self) -> Result<Box<dyn Playback>, String> {
        let game = Courier::in_world(minutes::open(self.opening)?, Seed(0));
        let opening = minutes::of_opening(&game.world);
        let Self { names, turns, omissions, .. } = self;
        Ok(Box::new(Showing { game, opening, names, turns: turns.into_iter(), omissions }))
    }
}

struct Showing {
    game: Courier,
    opening: GameJson,
    names: Vec<String>,
    turns: std::vec::IntoIter<(usize, Vec<Part>)>,
    omissions: Vec<String>,
}

impl Playback for Showing {
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    fn opening(&self) -> GameJson {
        self.opening.clone()
    }

    fn backdrop(&self) -> Scene {
        Scene::drawn_by(|scene| self.game.backdrop(scene))
    }

    fn scene(&self) -> Scene {
        Scene::of(&self.game)
    }

    fn step(&mut self) -> Result<Option<(LoggedStep, Vec<Beat>)>, String> {
        let Some((line, mut turn)) = self.turns.next() else { return Ok(None) };
        turn.sort_by_key(|part| Reverse(part.paid()));
        infer_pushes(&self.game.world, &mut turn);
        minutes::book(&mut self.game.world, &turn).map_err(at_line(line))?;
        let mut film = Film::default();
        film::turn(&self.game.world, &mut film);
        film.beat(Courier::INFO.step_seconds, &self.game);
        Ok(Some((minutes::to_step(&turn), film.beats)))
    }

    fn outcome(&self) -> Outcome {
        self.game.world.standings(false)
    }

    fn omissions(&self) -> Vec<String> {
        self.omissions.clone()
    }
}

/// Neither log names a push, but a robot that moves or drowns without asking to has had one.
fn infer_pushes(world: &World, turn: &mut [Part]) {
    let start = |part: &Part| match part.deeds.first() {
        Some(&Deed::Placed(square)) => square,
        _ => world.crowd.at[part.seat],
    };
    let movers = Vec::from_iter(turn.iter().filter_map(|it| Some((it.seat, start(it), it.heading()?))));
    for part in turn {
        let (seat, mut at, mut asked_for) = (part.seat, start(part), part.heading());
        // The nearest robot that came this way from straight behind.
        let pusher = |at: Square, way: Direction| {
            let suspects = movers
                .iter()
                .filter(|&&(other, from, heading)| other != seat && heading == way && leads(from, way, at));
            suspects.min_by_key(|(_, from, _)| from.distance(at)).map(|&(other, ..)| other)
        };
        for deed in std::mem::take(&mut part.deeds) {
            let is_fatal = |way: Direction| world.board.tile(at.toward(way)) == tile::WATER;
            match deed {
                Deed::Moved(way) => {
                    if asked_for.take() != Some(way) {
                        part.deeds.push(Deed::Pushed(way, pusher(at, way)));
                    }
                    at = at.toward(way);
                }
                Deed::Died(Death::Drowned) if world.board.is_land(at) && !asked_for.is_some_and(is_fatal) => {
                    let mut ways = Direction::ALL.into_iter().filter(|&way| is_fatal(way));
                    part.deeds.extend(ways.find_map(|way| Some(Deed::Pushed(way, Some(pusher(at, way)?)))));
                }
                _ => {}
            }
            part.deeds.push(deed);
        }
    }
}

/// Whether going straight on from one square leads to another.
fn leads(from: Square, way: Direction, to: Square) -> bool {
    (from.x == to.x || from.y == to.y) && from.toward(way).distance(to) < from.distance(to)
}
