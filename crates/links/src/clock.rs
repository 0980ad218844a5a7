use std::time::{Duration, Instant};

use botyard_system::Usage;

/// After the first missed deadline, the further ones that a silent bot is given.
pub const DEADLINES_OF_GRACE: u32 = 3;
/// How long a bot has to exit by itself, and so to save what it learned.
pub const EXIT_GRACE: Duration = Duration::from_secs(1);

/// Times one answer of a native bot by the CPU that it uses, so that a busy machine costs it nothing.
pub struct Clock {
    deadline: Duration,
    may_idle: Duration,
    started: Instant,
    looked: Instant,
    /// Taken at the first look. Most answers come before that, and cost no measurement at all.
    cpu_at_first_look: Option<Duration>,
    idle: Duration,
}

impl Clock {
    /// A bot that sleeps or blocks uses no CPU, so the time that it spends so has a limit of its own.
    /// One that already owes an answer gets no such slack.
    pub fn start(deadline: Duration, overdue: bool) -> Self {
        let may_idle =
            if overdue { deadline } else { deadline.saturating_mul(3) + Duration::from_millis(100) };
        let now = Instant::now();
        Self { deadline, may_idle, started: now, looked: now, cpu_at_first_look: None, idle: Duration::ZERO }
    }

    pub fn until_next_look(&self) -> Duration {
        // Shorter waits than this would have the kernel reprogram its timer for every message.
        let interval = (self.deadline / 10).clamp(Duration::from_millis(5), Duration::from_millis(50));
        interval.saturating_sub(self.looked.elapsed())
    }

    /// Says why time is up, if it is. With no `usage`, all the time since the start counts.
    pub fn look(&mut self, usage: Option<Usage>, now: Instant) -> Result<(), String> {
        let since_last_look = now - std::mem::replace(&mut self.looked, now);
        let (deadline, waited) = (self.deadline.as_millis(), now - self.started);
        let Some(usage) = usage else {
            return if waited > self.deadline {
                Err(format!("none came within {deadline} ms"))
            } else {
                Ok(())
            };
        };
        if !usage.busy {
            self.idle += since_last_look;
        }
        let cpu = usage.cpu.saturating_sub(*self.cpu_at_first_look.get_or_insert(usage.cpu));
        let backstop = self.deadline.saturating_mul(30) + Duration::from_secs(30);
        if cpu > self.deadline {
            Err(format!("it used more than its {deadline} ms of CPU time"))
        } else if self.idle > self.may_idle {
            let waited = waited.as_millis();
            Err(format!("it was asleep or blocked for {waited} ms, with a deadline of {deadline} ms"))
        } else if waited > backstop {
            Err(format!("it had not answered after {} s", waited.as_secs()))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How long a bot with a 100 ms deadline lasts, if it gets `cpu_ms` of every 10 ms.
    fn lasts(cpu_ms: u64, busy: bool) -> (u64, String) {
        let mut clock = Clock::start(Duration::from_millis(100), false);
        let started = clock.started;
        let look = |looks: u64| {
            let usage = Usage { cpu: Duration::from_millis(777 + looks * cpu_ms), busy };
            Some((looks * 10, clock.look(Some(usage), started + Duration::from_millis(looks * 10)).err()?))
        };
        (1..).find_map(look).unwrap()
    }

    #[test]
    fn a_bot_is_charged_for_cpu_and_not_for_waiting_its_turn() {
        assert_eq!(lasts(10, true), (120, "it used more than its 100 ms of CPU time".into()));
        assert_eq!(lasts(1, true).0, 1020);
    }

    #[test]
    fn a_bot_whose_cpu_is_not_measured_has_its_deadline_by_the_clock() {
        let mut clock = Clock::start(Duration::from_millis(100), false);
        let mut look = |ms| clock.look(None, clock.started + Duration::from_millis(ms));
        assert_eq!([look(100), look(101)], [Ok(()), Err("none came within 100 ms".into())]);
    }

    #[test]
    fn a_sleeper_and_a_starved_bot_meet_their_backstops() {
        assert_eq!(
            lasts(0, false),
            (410, "it was asleep or blocked for 410 ms, with a deadline of 100 ms".into())
        );
        assert_eq!(lasts(0, true), (33_010, "it had not answered after 33 s".into()));
    }
}
