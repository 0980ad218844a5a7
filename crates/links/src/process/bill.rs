use std::time::Duration;

/// Charges a native bot for its CPU time, in a game where thinking takes time.
///
/// Measuring a tree of processes takes longer than a quick answer does, so such an answer is charged by the
/// clock, and the next measurement squares the account. That also catches work done between turns.
#[derive(Default)]
pub struct Bill {
    paid: Duration,
    estimates_left: u32,
}

impl Bill {
    const QUICK: Duration = Duration::from_micros(250);
    const ESTIMATES: u32 = 32;

    /// Where CPU time cannot be measured, every answer is charged by the clock.
    pub fn settle(&mut self, waited: Duration, measure_cpu: impl FnOnce() -> Option<Duration>) -> Duration {
        if waited < Self::QUICK && self.estimates_left > 0 {
            self.estimates_left -= 1;
            self.paid += waited;
            return waited;
        }
        self.estimates_left = Self::ESTIMATES;
        let Some(used) = measure_cpu() else { return waited };
        used.saturating_sub(std::mem::replace(&mut self.paid, used))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_core_is_free_and_thinking_between_turns_is_not() {
        let (mut bill, micros) = (Bill::default(), Duration::from_micros);
        assert_eq!(bill.settle(micros(90_000), || Some(micros(400))), micros(400));
        let quick_answers = (0..=Bill::ESTIMATES).map(|_| bill.settle(micros(10), || Some(micros(50_400))));
        assert_eq!(quick_answers.sum::<Duration>(), micros(50_000));
        assert_eq!(bill.settle(micros(900), || None), micros(900));
    }
}
