use std::collections::BTreeMap;

/// All that ratings need to know of any number of results. Duels take no more room as they are added.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub(super) bots: usize,
    /// From the side of the first bot, whose number is the lower.
    pub(super) pairs: BTreeMap<(usize, usize), Tally>,
    /// Samples with more than two bots, whose pairs share their luck.
    pub(super) crowds: Vec<Vec<Term>>,
}

/// What one bot scored against another, summed over samples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: f64,
    pub score: f64,
    /// The sums of each duel sample's games², games × score and score².
    pub squares: [f64; 3],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub pair: (usize, usize),
    pub games: f64,
    pub score: f64,
}

impl Tally {
    pub fn of_sample(games: f64, score: f64) -> Self {
        Self { games, score, squares: [games * games, games * score, score * score] }
    }

    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.score += other.score;
        self.squares = std::array::from_fn(|index| self.squares[index] + other.squares[index]);
    }

    /// From the other side.
    pub fn mirrored(self) -> Self {
        let [gg, gs, ss] = self.squares;
        Self { games: self.games, score: self.games - self.score, squares: [gg, gg - gs, gg - 2.0 * gs + ss] }
    }

    /// The sum of the samples' squared errors, had this score been expected of each game.
    pub(super) fn scatter(&self, expected: f64) -> f64 {
        let [gg, gs, ss] = self.squares;
        (ss - 2.0 * expected * gs + expected * expected * gg).max(0.0)
    }

    /// How many standard errors the score lies above an even one. Matches of more than two give 0.
    pub(super) fn z(&self) -> f64 {
        let scatter = self.scatter(0.5);
        if scatter > 0.0 { (self.score - self.games / 2.0) / scatter.sqrt() } else { 0.0 }
    }
}

impl Evidence {
    pub fn new(bots: usize) -> Self {
        Self { bots, pairs: BTreeMap::new(), crowds: Vec::new() }
    }

    /// Gives its number.
    pub fn add_bot(&mut self) -> usize {
        self.bots += 1;
        self.bots - 1
    }

    pub fn add_duels(&mut self, first: usize, second: usize, tally: Tally) {
        let tally = if first < second { tally } else { tally.mirrored() };
        self.pairs.entry((first.min(second), first.max(second))).or_default().add(tally);
    }

    /// Adds the matches that `bots` played on one seed. `ranks` has a row for each match, in the order of `bots`.
    pub fn add_sample(&mut self, bots: &[usize], ranks: &[u32]) {
        // A match counts as one game for each bot, shared among its opponents.
        let share = 1.0 / (bots.len() - 1) as f64;
        let term = |(a, b): (usize, usize)| {
            let (a, b) = if bots[a] < bots[b] { (a, b) } else { (b, a) };
            let rows = ranks.chunks(bots.len());
            let games = share * rows.len() as f64;
            let score = share * rows.map(|row| f64::from(1 + row[b].cmp(&row[a]) as i8) / 2.0).sum::<f64>();
            Term { pair: (bots[a], bots[b]), games, score }
        };
        if bots.len() == 2 {
            let Term { pair, games, score } = term((0, 1));
            return self.add_duels(pair.0, pair.1, Tally::of_sample(games, score));
        }
        let terms = Vec::from_iter((0..bots.len()).flat_map(|b| (0..b).map(move |a| (a, b))).map(term));
        for &Term { pair, games, score } in &terms {
            self.add_duels(pair.0, pair.1, Tally { games, score, ..Tally::default() });
        }
        self.crowds.push(terms);
    }

    /// From the side of `first`.
    pub fn between(&self, first: usize, second: usize) -> Option<Tally> {
        let tally = self.pairs.get(&(first.min(second), first.max(second)))?;
        Some(if first < second { *tally } else { tally.mirrored() })
    }
}
