//! What a rival tends to do, and to bid, learned from how each turn near it came out.

use crate::board::tile;
use crate::bots::melee::{self, Ending, ME, Melee, Odds, STEPS};
use crate::bots::scout::Scout;
use crate::{Board, Direction, Event, Sighting, Square};

/// Why a rival might take a step.
#[derive(Clone, Copy)]
enum Motive {
    /// A push that drowns us where we stand.
    Kill,
    /// A push that would drown us if we first stepped into its way.
    Ambush,
    Push,
    /// Staying on packages that it has just come to.
    Load,
    /// Going back for a package that it was made to drop.
    Fetch,
    Wait,
    Onward,
    Aside,
    Back,
}

const MOTIVES: usize = 9;
/// How much each [`Motive`] appeals to a stranger. A step's chance is its share of the appeal of all five.
const APPEAL: [f32; MOTIVES] = [3.0, 0.6, 0.4, 3.0, 3.0, 0.12, 1.0, 0.3, 0.08];

/// How much rides on who moves first.
#[derive(Clone, Copy)]
pub enum Stakes {
    Near,
    Touching,
    Deadly,
}

/// Bids are counted in bands: -2 and below, -1, 1, 2, up to 4, up to 8, and so on.
const BANDS: usize = 33;
const BAND_OF_ONE: usize = 2;

#[derive(Clone)]
pub struct Habits {
    /// For each motive, how often the rival acted on it, and how often a stranger would have.
    acted: [f32; MOTIVES],
    expected: [f32; MOTIVES],
    /// By stakes, and then by band.
    bids: [[f32; BANDS]; 3],
    heading: Option<Direction>,
    would_load: bool,
    /// Where a package that was knocked from it still lies.
    lost_at: Option<Square>,
}

impl Habits {
    pub fn new(purse: u32) -> Self {
        let top = band(purse.into()).max(BAND_OF_ONE + 1);
        let bids = [[0.1, 0.1, 1.4, 0.4], [0.02, 0.05, 0.9, 1.0], [0.02, 0.02, 0.3, 1.7]].map(
            |[low, minus, one, high]| {
                // Each band of high bids is a little less likely than the one below.
                let share = |band: usize| (top + 1).saturating_sub(band) as f32;
                let shares: f32 = (BAND_OF_ONE + 1..=top).map(share).sum();
                std::array::from_fn(|band| {
                    [low, minus, one].get(band).copied().unwrap_or(high * share(band) / shares)
                })
            },
        );
        Self {
            acted: [1.0; MOTIVES],
            expected: [1.0; MOTIVES],
            bids,
            heading: None,
            would_load: false,
            lost_at: None,
        }
    }

    /// `was_shoved` if we moved onto its square, so that its move says nothing of where it is going.
    pub fn watch(&mut self, scout: &Scout, rival: &Sighting, was_shoved: bool) {
        let has_come = matches!(rival.events[..], [.., Event::Move(_)]);
        let has_work = |square| scout.is_lead(square) || scout.board().tile(square) == tile::BASE;
        self.would_load = has_come && has_work(rival.at);
        self.lost_at = rival
            .trail()
            .find(|(_, event)| matches!(event, Event::Drop(_)))
            .map(|(at, _)| at)
            .or(self.lost_at);
        self.lost_at = self.lost_at.filter(|&at| scout.is_lead(at));
        match rival.events[..] {
            _ if was_shoved => {}
            [Event::Move(direction)] => self.heading = Some(direction),
            [] => {}
            _ => self.heading = None,
        }
    }

    /// `None` for a step that no robot would take.
    fn motives(&self, board: &Board, crowd: &Melee, robot: usize, is_next: bool) -> [Option<Motive>; 5] {
        let (at, us) = (crowd.at[robot], crowd.at[ME]);
        STEPS.map(|step| {
            let Some(direction) = step else {
                let loads = is_next && self.would_load || self.lost_at == Some(at);
                return Some(if loads { Motive::Load } else { Motive::Wait });
            };
            let ahead = at.toward(direction);
            let is_brink = board.tile(ahead.toward(direction)) == tile::WATER;
            melee::is_sane(board, crowd, robot, step).then(|| match (ahead.distance(us), self.heading) {
                (0, _) if is_brink => Motive::Kill,
                (1, _) if is_brink && at != us => Motive::Ambush,
                _ if self.lost_at.is_some_and(|lost| ahead.distance(lost) < at.distance(lost)) => {
                    Motive::Fetch
                }
                (_, Some(heading)) if heading == direction => Motive::Onward,
                (0, _) => Motive::Push,
                (_, Some(heading)) if heading == direction.opposite() => Motive::Back,
                _ => Motive::Aside,
            })
        })
    }

    /// `is_next` if the crowd is as it stands now, and not as it may later.
    pub fn odds(&self, board: &Board, crowd: &Melee, robot: usize, is_next: bool) -> Odds {
        let appeal = |motive| APPEAL[motive] * self.acted[motive] / self.expected[motive];
        shares(self.motives(board, crowd, robot, is_next), appeal)
    }

    /// The chance that we move before it if we bid this.
    pub fn chance_first(&self, stakes: Stakes, bid: i64) -> f32 {
        let bids = &self.bids[stakes as usize];
        let beaten: f32 = bids.iter().enumerate().map(|(theirs, count)| count * beats(bid, theirs)).sum();
        beaten / bids.iter().sum::<f32>()
    }

    /// Weighs each step and order that would have turned `before` into what we now see. `before` is the two of
    /// us, and `is_seen` tells an ending that fits.
    pub fn learn(
        &mut self,
        board: &Board,
        before: &Melee,
        ours: (melee::Step, i64),
        is_seen: impl Fn(&Ending) -> bool,
    ) {
        let (motives, odds) = (self.motives(board, before, 1, true), self.odds(board, before, 1, true));
        let (stakes, start) = (stakes(board, before, 1), Ending::before(*before));
        let first = self.chance_first(stakes, ours.1);
        // By step: the chance of what we see if we were first, and if we were last.
        let fits: [[f32; 2]; 5] = std::array::from_fn(|index| {
            let we_led = start.after(board, ME, ours.0).after(board, 1, STEPS[index]);
            let it_led = start.after(board, 1, STEPS[index]).after(board, ME, ours.0);
            [we_led, it_led].map(|ending| odds[index] * f32::from(is_seen(&ending)))
        });
        let [if_first, if_last] = [0, 1].map(|order| fits.iter().map(|fit| fit[order]).sum::<f32>());
        let whole = first * if_first + (1.0 - first) * if_last;
        if whole <= 0.0 {
            return;
        }
        // A push of ours may have cost it its command, and then its step is anyone's guess.
        if fits.iter().filter(|fit| fit[0] + fit[1] > 0.0).count() < motives.iter().flatten().count() {
            let usual = shares(motives, |motive| APPEAL[motive]);
            for (index, motive) in
                motives.into_iter().enumerate().filter_map(|(index, it)| Some((index, it?)))
            {
                self.acted[motive as usize] +=
                    (first * fits[index][0] + (1.0 - first) * fits[index][1]) / whole;
                self.expected[motive as usize] += usual[index];
            }
        }
        if (if_first - if_last).abs() > 0.5 * (if_first + if_last) {
            let bids = &mut self.bids[stakes as usize];
            let total: f32 = bids.iter().sum();
            for (theirs, count) in bids.iter_mut().enumerate() {
                let led = beats(ours.1, theirs);
                *count += *count / total * (led * if_first + (1.0 - led) * if_last) / whole;
            }
        }
    }
}

fn shares(motives: [Option<Motive>; 5], appeal: impl Fn(usize) -> f32) -> Odds {
    let appeals = motives.map(|motive| motive.map_or(0.0, |motive| appeal(motive as usize)));
    appeals.map(|appeal| appeal / appeals.iter().sum::<f32>())
}

pub fn stakes(board: &Board, crowd: &Melee, robot: usize) -> Stakes {
    let (us, it) = (crowd.at[ME], crowd.at[robot]);
    match Direction::ALL.into_iter().find(|&way| us.toward(way) == it) {
        Some(way)
            if [it.toward(way), us.toward(way.opposite())]
                .map(|at| board.tile(at))
                .contains(&tile::WATER) =>
        {
            Stakes::Deadly
        }
        Some(_) => Stakes::Touching,
        None => Stakes::Near,
    }
}

fn band(bid: i64) -> usize {
    match bid {
        ..=-2 => 0,
        -1..=0 => 1,
        _ => BAND_OF_ONE + (bid as u64).next_power_of_two().ilog2() as usize,
    }
}

/// The chance that our bid goes before one from this band.
fn beats(ours: i64, theirs: usize) -> f32 {
    match band(ours).cmp(&theirs) {
        std::cmp::Ordering::Less => 0.0,
        std::cmp::Ordering::Greater => 1.0,
        // Further down, the bigger bid is likelier to be the later.
        _ if ours < -1 => 1.0 / ours.unsigned_abs().ilog2().pow(2).saturating_add(1) as f32,
        _ if ours <= 2 => 0.5,
        _ => {
            let low = (ours as u64).next_power_of_two() as f32 / 2.0;
            (ours as f32 - low - 0.5) / low
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rival_that_passes_up_chances_to_kill_is_feared_less() {
        let board = Board::from_rows(&["~..."], false).ok().unwrap();
        let (crowd, mut habits) = (Melee::new([Square::new(2, 1), Square::new(3, 1)]), Habits::new(5000));
        let chance_of_attack = |habits: &Habits| habits.odds(&board, &crowd, 1, true)[Direction::W as usize];
        let at_first = chance_of_attack(&habits);
        (0..6).for_each(|_| habits.learn(&board, &crowd, (None, 1), |end| end.crowd == crowd));
        assert!(at_first > 0.7 && chance_of_attack(&habits) < at_first / 2.0);
    }
}
