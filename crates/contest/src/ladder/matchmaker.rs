//! Who plays next: new versions first, and then those in most doubt, for the time that their teams have had.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use botyard_core::{Rng, Seed};
use botyard_league::rating::{ELO, expected_score};
use botyard_runner::random_bits;

use super::ledger::Bout;
use super::season::{Entry, FIRST_MATCHES, Season};

/// Short matches go in batches of about this long, and a new version waits for no more than a few.
const JOB_TIME: Duration = Duration::from_millis(100);
const MOST_BOUTS: usize = 32;
const UNKNOWN_WIDTH: f64 = 2000.0;
/// Time that a team had this long ago counts for about a third.
const MEMORY: Duration = Duration::from_secs(120);

/// A team, or the house of one season.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Payer {
    Team(i64),
    House(i64),
}

impl Payer {
    pub fn of(season: &Season, entry: &Entry) -> Self {
        entry.version.team.map_or(Self::House(season.contest.season), Self::Team)
    }
}

pub struct Matchmaker {
    /// The seconds of play that each has had lately, over all of its versions and contests.
    spent: BTreeMap<Payer, f64>,
    faded: Instant,
    random: Rng,
}

impl Default for Matchmaker {
    fn default() -> Self {
        Self {
            spent: BTreeMap::new(),
            faded: Instant::now(),
            random: Seed(random_bits()).stream("opponents", 0),
        }
    }
}

impl Matchmaker {
    pub fn charge(&mut self, payer: Payer, time: Duration) {
        if self.faded.elapsed() > Duration::from_secs(1) {
            let share = botyard_core::math::libm::exp(-self.faded.elapsed().div_duration_f64(MEMORY));
            self.spent.values_mut().for_each(|spent| *spent *= share);
            self.faded = Instant::now();
        }
        *self.spent.entry(payer).or_default() += time.as_secs_f64();
    }

    /// The entry that most needs matches, among those that `may_play`.
    pub fn neediest<'a>(
        &self,
        seasons: impl Iterator<Item = &'a Season>,
        may_play: impl Fn(&Season, &Entry) -> bool,
    ) -> Option<(&'a Season, &'a Entry)> {
        let entries = seasons.flat_map(|season| season.entries.values().map(move |entry| (season, entry)));
        let need = |(season, entry): (&'a Season, &'a Entry)| {
            let doubt = doubt(season, entry).filter(|_| is_fit(entry) && may_play(season, entry))?;
            let is_new = entry.played() + entry.booked < FIRST_MATCHES;
            let spent = self.spent.get(&Payer::of(season, entry)).unwrap_or(&0.0)
                + entry.jobs as f64 * JOB_TIME.as_secs_f64();
            // A new version of a team comes before the house's first matches, and its very first matches before all.
            let urgency =
                [entry.played() + entry.booked == 0, is_new].map(|is| is && entry.version.team.is_some());
            Some(((urgency, is_new, doubt / (spent + 0.05)), season, entry))
        };
        let neediest =
            entries.filter_map(need).max_by(|a, b| a.0.partial_cmp(&b.0).expect("a need is a number"));
        neediest.map(|(_, season, entry)| (season, entry))
    }

    /// One job's worth of bouts for `subject`.
    pub fn bouts(&mut self, season: &Season, subject: &Entry) -> Vec<Bout> {
        let weights =
            Vec::from_iter(season.entries.values().filter_map(|other| Some((other, worth(subject, other)?))));
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        let (mut bouts, mut time, mut matches) =
            (Vec::new(), Duration::ZERO, subject.played() + subject.booked);
        while time < JOB_TIME && bouts.len() < MOST_BOUTS && matches < season.match_cap(subject) {
            let mut left = self.random.between(0.0, total);
            let drawn = weights.iter().find(|(_, weight)| {
                left -= weight;
                left < 0.0
            });
            let Some((opponent, _)) = drawn.or(weights.last()) else { break };
            let mut seating = [subject.version.id, opponent.version.id];
            seating.rotate_left(matches as usize % 2);
            let legs = if subject.version.is_elsewhere() { 1 } else { 2 };
            let (map, seed) =
                (self.random.below(season.contest.rulebook.configs.len()) as u32, Seed(random_bits()));
            let [first, second] = seating;
            bouts.push(Bout {
                id: 0,
                season: season.contest.season,
                first,
                second,
                map,
                seed,
                legs,
                challenger: None,
            });
            matches += u64::from(legs);
            time += subject
                .cost
                .filter(|_| !subject.version.is_elsewhere())
                .unwrap_or(JOB_TIME)
                .max(opponent.cost.unwrap_or_default());
        }
        bouts
    }
}

pub fn is_slow(entry: &Entry) -> bool {
    entry.cost.is_none_or(|cost| cost > 10 * JOB_TIME)
}

fn is_fit(entry: &Entry) -> bool {
    entry.playable && entry.rests_until.is_none_or(|until| until < Instant::now())
}

/// The width that its interval should have once the booked matches are in. `None` if that is narrow enough.
fn doubt(season: &Season, entry: &Entry) -> Option<f64> {
    let matches = entry.played() + entry.booked;
    if entry.is_anchor() || matches >= season.match_cap(entry) {
        return None;
    }
    let (width, rests_on) =
        entry.rated.map_or((UNKNOWN_WIDTH, 1), |rated| (rated.width(), rated.career.record.matches()));
    let width = width * (rests_on as f64 / matches.max(rests_on) as f64).sqrt();
    let wanted = f64::from(season.contest.spec.settle_width);
    (matches < FIRST_MATCHES || width > wanted).then_some(width.max(wanted))
}

/// What a bout between the two would tell, for each second that it takes. `None` if they cannot meet.
fn worth(subject: &Entry, other: &Entry) -> Option<f64> {
    // An opponent that has played is tied to the anchor, so every rating is.
    let is_placed = other.played() > 0 || other.is_anchor();
    if other.version.id == subject.version.id || !is_placed || !is_fit(other) || other.version.is_elsewhere()
    {
        return None;
    }
    let estimate = |entry: &Entry| {
        entry.rated.map_or((0.0, UNKNOWN_WIDTH), |rated| (rated.rating.rating.into(), rated.width()))
    };
    let ((ours, our_width), (theirs, their_width)) = (estimate(subject), estimate(other));
    // The vaguer the two ratings, the nearer to even the match may be.
    let blur = (1.0 + (our_width * our_width + their_width * their_width) / (1200.0 * 1200.0)).sqrt();
    let chance = expected_score((ours - theirs) / blur / ELO);
    let seconds = subject.cost.max(other.cost).unwrap_or_default().max(JOB_TIME / 10).as_secs_f64();
    Some(chance * (1.0 - chance) / seconds)
}
