use serde::{Serialize, Serializer};

/// One body with its own view. Seats count from 0.
pub type Seat = usize;

/// The seats that one bot fills. Teams count from 0.
pub type Team = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatSet(u64);

impl SeatSet {
    pub const CAPACITY: usize = u64::BITS as usize;
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn only(seat: Seat) -> Self {
        Self(1 << seat)
    }

    #[inline]
    pub const fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat)
    }

    #[inline]
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat & 1 == 1
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let seat = (rest != 0).then(|| rest.trailing_zeros() as Seat);
            rest &= rest.wrapping_sub(1);
            seat
        })
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

impl Serialize for SeatSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seats_come_out_in_order() {
        let seats: SeatSet = [63, 0, 5].into_iter().collect();
        assert_eq!(seats.iter().collect::<Vec<_>>(), [0, 5, 63]);
        assert!(seats.contains(63) && !seats.contains(1));
    }
}
