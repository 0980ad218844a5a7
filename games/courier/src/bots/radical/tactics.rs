//! Close quarters: the chances of dying, killing and advancing decide the move and the bid.

use crate::bots::flood::Field;
use crate::bots::melee::{self, Ending, ME, MOST_ROBOTS, STEPS};
use crate::bots::scout::Scout;
use crate::{Action, Command, Obs};

/// No turn of a melee moves a robot further than this.
pub const FURTHEST_PUSH: u32 = MOST_ROBOTS as u32;

/// What things are worth, in steps towards the goal.
const DEATH: f32 = 200.0;
const KILL: f32 = 100.0;
const FUMBLE: f32 = 3.0;
/// Each turn on end near a rival adds this share to the worth of a step, so that no stand-off lasts.
const IMPATIENCE: f32 = 0.1;
/// A high bid is at most this share of the money left.
const HIGH_BID: f32 = 0.01;

/// `None` if no rival is within `close` squares.
pub fn decide(
    scout: &Scout,
    obs: &Obs,
    from_goal: &Field,
    planned: &Command,
    close: u32,
    harried: u32,
) -> Option<Action> {
    let rivals = melee::neighbours(obs, close);
    if rivals.is_empty() {
        return None;
    }
    let (board, crowd) = (scout.board(), melee::melee(obs, &rivals));
    // It knows nothing of its rivals, so it takes each of their sane moves to be as likely as the next.
    let odds = std::array::from_fn(|robot| {
        let sane = STEPS.map(|step| f32::from(melee::is_sane(board, &crowd, robot, step)));
        sane.map(|one| one / sane.iter().sum::<f32>())
    });
    let steps_from = |square| from_goal.steps(square).unwrap_or(0) as f32;
    let (planned_step, stay) = match planned {
        Command::Move(direction) => (Some(*direction), Command::WAIT),
        handling => (None, handling.clone()),
    };
    let mut value = |end: &Ending| {
        if !end.crowd.alive.contains(ME) {
            return -DEATH;
        }
        let handled = end.handled.contains(ME) && stay != Command::WAIT;
        let advance = steps_from(obs.at) - steps_from(end.crowd.at[ME]) + 2.0 * f32::from(handled);
        let kills = crowd.alive.without(end.crowd.alive).iter().count() as f32;
        let fumbles = obs.carrying.len().min(end.pushes[ME].into()) as f32;
        advance * (1.0 + IMPATIENCE * harried as f32) + KILL * kills - FUMBLE * fumbles
    };
    let others =
        STEPS.into_iter().filter(|&step| step != planned_step && melee::is_sane(board, &crowd, ME, step));
    let options = [planned_step].into_iter().chain(others).map(|step| {
        let by_place = melee::weigh(board, &crowd, &odds, step, &mut value);
        (step, best_bid(&by_place[..=rivals.len()], obs.money))
    });
    let (step, (_, bid)) =
        options.reduce(|best, next| if next.1.0 > best.1.0 + 1e-3 { next } else { best })?;
    Some(step.map_or(stay, Command::Move).bidding(bid))
}

/// The worth of the best bid, and the bid. It expects 1 to buy any place, a high bid the first and a negative
/// one the last, and bids higher the more that the place matters.
fn best_bid(by_place: &[f32], money: u32) -> (f32, i64) {
    let any = by_place.iter().sum::<f32>() / by_place.len() as f32;
    let (first, last) = (by_place[0], by_place[by_place.len() - 1]);
    let size = |worth: f32| (1.0 + worth - any).ceil().min(money as f32 * HIGH_BID) as i64;
    if first > any + 0.1 && first >= last && size(first) > 1 {
        (first, size(first))
    } else if last > any + 0.1 {
        (last, -size(last).max(1))
    } else {
        (any, 1)
    }
}
