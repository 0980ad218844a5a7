//! The rules of moving and pushing. The game plays by this code, and so can a bot that looks ahead.

use botyard_core::SeatSet;

use crate::board::{Board, Direction, Square, tile};

/// Where up to `N` robots stand during a turn. They are numbered from 0, and a small crowd is cheap to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crowd<const N: usize> {
    /// A dead robot keeps the last square on which it stood.
    pub at: [Square; N],
    pub alive: SeatSet,
    /// Those pushed in this turn, who lose a command that has not yet run.
    pub pushed: SeatSet,
}

/// What one move did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shove {
    /// Each of these drops a package where it stood, even if nobody moved.
    pub pushed: SeatSet,
    pub moved: SeatSet,
    pub drowned: SeatSet,
}

impl<const N: usize> Crowd<N> {
    /// Takes the first `N` squares.
    pub fn new(squares: impl IntoIterator<Item = Square>) -> Self {
        let mut crowd = Self { at: [Square::default(); N], alive: SeatSet::NONE, pushed: SeatSet::NONE };
        for (robot, square) in squares.into_iter().take(N).enumerate() {
            crowd.at[robot] = square;
            crowd.alive = crowd.alive.with(robot);
        }
        crowd
    }

    #[inline]
    pub fn begin_turn(&mut self) {
        self.pushed = SeatSet::NONE;
    }

    /// Whether the robot's command runs, now that its time has come.
    #[inline]
    pub fn may_act(&self, robot: usize) -> bool {
        self.alive.without(self.pushed).contains(robot)
    }

    /// Runs a robot's `Move`, unless it has lost its command.
    #[inline]
    pub fn run_move(&mut self, board: &Board, robot: usize, direction: Direction) -> Shove {
        let shove = self.foresee(board, robot, direction);
        shove.moved.iter().for_each(|robot| self.at[robot] = self.at[robot].toward(direction));
        self.alive = self.alive.without(shove.drowned);
        self.pushed = shove.pushed.iter().fold(self.pushed, SeatSet::with);
        shove
    }

    /// What [`Self::run_move`] would do.
    #[inline]
    pub fn foresee(&self, board: &Board, robot: usize, direction: Direction) -> Shove {
        if !self.may_act(robot) {
            return Shove::default();
        }
        let (mut pushed, mut front) = (SeatSet::NONE, SeatSet::only(robot));
        let mut ahead = self.at[robot].toward(direction);
        loop {
            let standing: SeatSet = self.alive.iter().filter(|&other| self.at[other] == ahead).collect();
            if standing.is_empty() {
                break;
            }
            (pushed, front) = (standing.iter().fold(pushed, SeatSet::with), standing);
            ahead = ahead.toward(direction);
        }
        match board.tile(ahead) {
            tile::WALL => Shove { pushed, ..Shove::default() },
            tile::WATER => Shove { pushed, moved: pushed.with(robot).without(front), drowned: front },
            _ => Shove { pushed, moved: pushed.with(robot), drowned: SeatSet::NONE },
        }
    }
}
