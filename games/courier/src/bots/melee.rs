//! Every way in which one turn can go among a few robots, played by the game's own rule for pushes.

use botyard_core::SeatSet;

use crate::{Board, Crowd, Direction, Obs, Sighting};

pub const MOST_ROBOTS: usize = 5;
/// The robot that is looking ahead.
pub const ME: usize = 0;

/// `None` is any command that stays put.
pub type Step = Option<Direction>;
pub const STEPS: [Step; 5] =
    [Some(Direction::N), Some(Direction::E), Some(Direction::S), Some(Direction::W), None];

/// The chance of each of [`STEPS`].
pub type Odds = [f32; 5];
pub type Melee = Crowd<MOST_ROBOTS>;

#[derive(Clone, Copy)]
pub struct Ending {
    pub crowd: Melee,
    /// How often each robot was pushed, which is how many packages it may have dropped.
    pub pushes: [u8; MOST_ROBOTS],
    /// Those whose command ran and was not a move, so that they may have picked or dropped.
    pub handled: SeatSet,
}

impl Ending {
    pub fn before(mut crowd: Melee) -> Self {
        crowd.begin_turn();
        Self { crowd, pushes: [0; MOST_ROBOTS], handled: SeatSet::NONE }
    }

    #[inline]
    pub fn after(mut self, board: &Board, robot: usize, step: Step) -> Self {
        if let Some(direction) = step {
            self.crowd
                .run_move(board, robot, direction)
                .pushed
                .iter()
                .for_each(|robot| self.pushes[robot] += 1);
        } else if self.crowd.may_act(robot) {
            self.handled = self.handled.with(robot);
        }
        self
    }
}

/// The nearest rivals within `range` squares, as many as a melee has room for.
pub fn neighbours(obs: &Obs, range: u32) -> Vec<&Sighting> {
    let mut near = Vec::from_iter(obs.rivals().filter(|rival| rival.at.distance(obs.at) <= range));
    near.sort_by_key(|rival| rival.at.distance(obs.at));
    near.truncate(MOST_ROBOTS - 1);
    near
}

pub fn melee(obs: &Obs, rivals: &[&Sighting]) -> Melee {
    Melee::new([obs.at].into_iter().chain(rivals.iter().map(|rival| rival.at)))
}

/// Whether a step is worth a thought: it neither drowns the robot nor bumps into a wall.
pub fn is_sane(board: &Board, crowd: &Melee, robot: usize, step: Step) -> bool {
    step.is_none_or(|direction| board.is_land(crowd.at[robot].toward(direction)))
}

/// The mean `value` of the turn if we take `step`, for each number of rivals that may move before us. It
/// plays out every order of the rivals, and every step of theirs that has a chance in `odds`.
pub fn weigh(
    board: &Board,
    crowd: &Melee,
    odds: &[Odds; MOST_ROBOTS],
    step: Step,
    value: &mut impl FnMut(&Ending) -> f32,
) -> [f32; MOST_ROBOTS] {
    let mut tree = Tree { board, odds, step, value, sums: [0.0; MOST_ROBOTS] };
    tree.play(Ending::before(*crowd), crowd.alive, 0, 1.0);
    let orders: usize = (1..crowd.alive.iter().count()).product();
    tree.sums.map(|sum| sum / orders as f32)
}

struct Tree<'a, V> {
    board: &'a Board,
    odds: &'a [Odds; MOST_ROBOTS],
    step: Step,
    value: &'a mut V,
    sums: [f32; MOST_ROBOTS],
}

impl<V: FnMut(&Ending) -> f32> Tree<'_, V> {
    fn play(&mut self, now: Ending, waiting: SeatSet, place: usize, chance: f32) {
        if waiting.is_empty() {
            self.sums[place] += chance * (self.value)(&now);
        }
        for robot in waiting.iter() {
            let rest = waiting.without(SeatSet::only(robot));
            let place = place + usize::from(rest.contains(ME));
            if robot == ME {
                self.play(now.after(self.board, ME, self.step), rest, place, chance);
            } else if !now.crowd.may_act(robot) {
                self.play(now, rest, place, chance);
            } else {
                for (step, odds) in STEPS.into_iter().zip(self.odds[robot]).filter(|&(_, odds)| odds > 0.0) {
                    self.play(now.after(self.board, robot, step), rest, place, chance * odds);
                }
            }
        }
    }
}
