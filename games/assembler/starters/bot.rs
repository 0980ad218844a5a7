//! A bot to build on. It drives toward the middle, sweeps the scanner round, and fires at what it finds.
//!
//! Ideas: lead the target, weave, steer around the walls and holes in the brief's map, use the radio.
//! `botyard rules assembler` has the rules. `make` builds it natively, and `make wasm` as WebAssembly.

use crate::{Action, Bot, Config, Fire, Obs, Scan, Start};

pub struct Mine {
    /// In m/s.
    cruise: f64,
    /// Ticks to sleep after a shot, which is most of a reload.
    rest: i64,
    rules: Config,
    /// Of the last thing seen.
    range: f64,
}

impl Bot for Mine {
    fn start(info: &Start) -> Self {
        let (cruise, rest) = (info.param("cruise", 15.0), info.param("rest", 44.0).round() as i64);
        Self { cruise, rest, rules: info.brief.rules.clone(), range: 0.0 }
    }

    fn act(&mut self, obs: &Obs) -> Action {
        let Config { arena_size, scan_max_width: widest, min_range, max_range, .. } = self.rules;
        let to_middle = (arena_size / 2.0 - obs.y).atan2(arena_size / 2.0 - obs.x).to_degrees();
        let scanning = |direction, width| Action {
            drive: Some(to_middle.round()),
            speed: Some(self.cruise.max(self.rules.min_speed)),
            scan: Some(Scan { direction, width }),
            ..Action::default()
        };
        let (mut direction, width) = (obs.scan_direction, obs.scan_width);

        if width == 0.0 || (width == widest && obs.scan_distance == 0.0) {
            return scanning(direction + width, widest);
        }

        // Keep the half of the sector that holds the target, until it is under a degree wide.
        if obs.scan_distance > 0.0 {
            self.range = obs.scan_distance;
        } else {
            direction -= width;
        }
        if width > 1.0 {
            return scanning(direction + width / 4.0, width / 2.0);
        }

        // A scan of width 0 notes where the next sweep starts.
        let fire = (self.range <= max_range).then_some(Fire { direction, range: self.range.max(min_range) });
        Action { fire, sleep: Some(self.rest), ..scanning(direction, 0.0) }
    }
}
