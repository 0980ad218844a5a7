/// Every two entrants meet `games` times: each seed is played twice, with the seats swapped. All pairs get
/// the same seeds, so nobody draws easier maps.
#[derive(Clone, Copy, Debug)]
pub struct RoundRobin {
    pub entrants: usize,
    pub games: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// In the order of their seats.
    pub entrants: Vec<usize>,
    pub seed_index: u64,
}

impl RoundRobin {
    pub fn matches(self) -> u64 {
        let entrants = self.entrants as u64;
        entrants * entrants.saturating_sub(1) / 2 * u64::from(self.games)
    }

    /// Computed from the index alone, so that a schedule takes no memory.
    pub fn pairing(self, index: u64) -> Pairing {
        let (pair, game) = (index / u64::from(self.games), index % u64::from(self.games));
        // Pairs run (0,1), (0,2), (1,2), (0,3), …, so the later entrant is a triangular root.
        let later = (8 * pair + 1).isqrt().div_ceil(2);
        let earlier = pair - later * (later - 1) / 2;
        let seated = if game % 2 == 0 { [earlier, later] } else { [later, earlier] };
        Pairing { entrants: seated.map(|entrant| entrant as usize).into(), seed_index: game / 2 }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_pair_plays_every_seed_once_from_each_side() {
        let schedule = RoundRobin { entrants: 30, games: 4 };
        let played: BTreeSet<_> = (0..schedule.matches())
            .map(|index| schedule.pairing(index))
            .map(|it| (it.entrants, it.seed_index))
            .collect();
        let sides = (0..30).flat_map(|a| (0..30).filter(move |&b| a != b).map(move |b| vec![a, b]));
        let expected: BTreeSet<_> = sides.flat_map(|seated| [(seated.clone(), 0), (seated, 1)]).collect();
        assert_eq!(schedule.matches(), expected.len() as u64);
        assert_eq!(played, expected);
    }
}
