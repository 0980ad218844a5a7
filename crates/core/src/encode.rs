use crate::Game;

/// A seat's view as numbers, and numbers as an action, for learning. It is handed observations only, so it
/// cannot leak hidden state.
pub trait Encode: Game {
    const FEATURES: usize;
    const CONTROLS: usize;
    const REWARD_PARTS: &'static [&'static str];

    /// Writes `FEATURES` numbers, each from -1 to 1.
    fn features(obs: &Self::Obs, features: &mut [f32]);

    /// Reads `CONTROLS` numbers. Any values from -1 to 1 give an action that is not a fault.
    fn action(obs: &Self::Obs, controls: &[f32]) -> Self::Action;

    /// Writes what the seat gained between two of its observations, one number for each of `REWARD_PARTS`.
    fn reward(before: &Self::Obs, after: &Self::Obs, parts: &mut [f32]);
}
