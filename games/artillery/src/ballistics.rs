//! A shell's flight, solved exactly. Nothing is stepped through time, so no speed can carry a shell
//! through a ridge or a tank.

use botyard_core::math::Vec2;

use crate::terrain::{self, CHUNK};

/// Metres that a shell must be under the ground to have struck it. It starts on the ground, give or take
/// a rounding error.
const GRAZE: f64 = 1e-9;

/// Constant acceleration along one axis.
#[derive(Clone, Copy, Debug)]
struct Motion {
    start: f64,
    speed: f64,
    acceleration: f64,
}

impl Motion {
    fn at(self, time: f64) -> f64 {
        self.start + (self.speed + 0.5 * self.acceleration * time) * time
    }

    fn after(self, time: f64) -> Self {
        Self { start: self.at(time), speed: self.speed + self.acceleration * time, ..self }
    }

    /// When it turns round, if that is still to come.
    fn turning_time(self) -> Option<f64> {
        (self.speed * self.acceleration < 0.0).then(|| -self.speed / self.acceleration)
    }

    /// When it passes `level` in the direction of `sign`, which may be in the past.
    fn crossing(self, level: f64, sign: f64) -> Option<f64> {
        let (distance, speed, acceleration) =
            ((level - self.start) * sign, self.speed * sign, self.acceleration * sign);
        let squared = speed * speed + 2.0 * acceleration * distance;
        // Each form of the root avoids subtracting two nearly equal numbers.
        if squared < 0.0 {
            None
        } else if speed > 0.0 {
            Some(2.0 * distance / (speed + squared.sqrt()))
        } else {
            (acceleration != 0.0).then(|| (squared.sqrt() - speed) / acceleration)
        }
    }
}

/// The box that a tank fills.
#[derive(Clone, Copy, Debug)]
pub struct Hull {
    pub low: Vec2,
    pub high: Vec2,
}

impl Hull {
    pub fn distance_to(&self, point: Vec2) -> f64 {
        let nearest =
            Vec2::new(point.x.clamp(self.low.x, self.high.x), point.y.clamp(self.low.y, self.high.y));
        (point - nearest).length()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck {
    Ground,
    Tank,
    /// It left by a side of the map.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub time: f64,
    pub point: Vec2,
    pub struck: Struck,
}

#[derive(Clone, Copy, Debug)]
pub struct Trajectory {
    x: Motion,
    y: Motion,
}

impl Trajectory {
    pub fn new(origin: Vec2, velocity: Vec2, wind: f64, gravity: f64) -> Self {
        Self {
            x: Motion { start: origin.x, speed: velocity.x, acceleration: wind },
            y: Motion { start: origin.y, speed: velocity.y, acceleration: -gravity },
        }
    }

    pub fn at(&self, time: f64) -> Vec2 {
        Vec2::new(self.x.at(time), self.y.at(time))
    }

    pub fn apex_time(&self) -> f64 {
        self.y.turning_time().unwrap_or(0.0)
    }

    /// When it comes down through `height`, if it gets that high.
    pub fn falling_time(&self, height: f64) -> Option<f64> {
        self.y.crossing(height, -1.0)
    }

    /// The path of a piece that leaves at `time` with some extra sideways speed.
    pub fn branch(&self, time: f64, extra_speed: f64) -> Self {
        let x = self.x.after(time);
        Self { x: Motion { speed: x.speed + extra_speed, ..x }, y: self.y.after(time) }
    }

    /// `count` points, evenly spaced in time from the start until `duration`.
    pub fn points(&self, duration: f64, count: u32) -> impl Iterator<Item = Vec2> {
        (0..count).map(move |index| self.at(duration * f64::from(index) / f64::from(count - 1)))
    }

    /// The first thing that the shell meets. It must start over the map, and not under the ground.
    pub fn land(&self, heights: &[f64], hulls: &[Hull]) -> Landing {
        let below_all_ground = self.falling_time(-1.0).unwrap_or(0.0);
        // A head wind can turn the shell round, and it then crosses the same columns again.
        let turn = self.x.turning_time().unwrap_or(f64::INFINITY);
        let extremes = [0.0, turn.min(below_all_ground), below_all_ground].map(|time| self.x.at(time));
        let until = (hulls.iter())
            .filter(|hull| {
                extremes.iter().any(|&x| x >= hull.low.x) && extremes.iter().any(|&x| x <= hull.high.x)
            })
            .filter_map(|hull| self.entry_time(hull))
            .fold(below_all_ground, f64::min);
        let turn = turn.min(until);
        let (time, struck) = self
            .sweep(heights, 0.0, turn)
            .or_else(|| self.sweep(heights, turn, until))
            .unwrap_or((until, Struck::Tank));
        Landing { time, point: self.at(time), struck }
    }

    /// Only a way in counts, so a shell leaves its own tank freely and may still fall back on it.
    fn entry_time(&self, Hull { low, high }: &Hull) -> Option<f64> {
        let through = |across: Motion, face, inward, along: Motion, from, to| {
            across
                .crossing(face, inward)
                .filter(|&time| time > GRAZE && (from..=to).contains(&along.at(time)))
        };
        let faces = [
            through(self.x, low.x, 1.0, self.y, low.y, high.y),
            through(self.x, high.x, -1.0, self.y, low.y, high.y),
            through(self.y, low.y, 1.0, self.x, low.x, high.x),
            through(self.y, high.y, -1.0, self.x, low.x, high.x),
        ];
        faces.into_iter().flatten().reduce(f64::min)
    }

    /// Follows the shell over the ground for a time in which it keeps one sideways direction.
    fn sweep(&self, heights: &[f64], mut time: f64, until: f64) -> Option<(f64, Struck)> {
        let last = heights.len() - 1;
        let x = self.x.at(time).clamp(0.0, last as f64);
        // A shell that goes straight up from an edge must not count as leaving.
        let travel = self.x.at(until) - self.x.at(time);
        let rightward = if travel.abs() < GRAZE { x < last as f64 } else { travel > 0.0 };
        let sign = if rightward { 1.0 } else { -1.0 };
        let ahead = |post: usize, columns: usize| if rightward { post + columns } else { post - columns };
        let arrival = |post: usize, now: f64| {
            self.x.crossing(post as f64, sign).map_or(until, |arrival| arrival.max(now).min(until))
        };

        // The whole x just behind the shell, which it may never have crossed.
        let behind = if rightward { x as usize } else { x.ceil() as usize };
        let mut post = behind;
        while time < until {
            let columns = CHUNK.min(if rightward { last - post } else { post });
            if columns == 0 {
                return Some((time, Struck::Nothing));
            }
            let far = ahead(post, columns);
            let far_time = arrival(far, time);
            // An arc is lowest at one of its ends, so only ground that reaches that high can be in its way.
            let far_height = self.y.at(far_time);
            let mut lowest = self.y.at(time).min(far_height);
            let is_near_ground = terrain::reaches(&heights[post.min(far)..=post.max(far)], lowest);
            while is_near_ground && post != far && time < until {
                let next = ahead(post, 1);
                if heights[post] >= lowest || heights[next] >= lowest {
                    let from = if post == behind { time } else { arrival(post, time) };
                    if from >= until {
                        return None;
                    }
                    time = arrival(next, from);
                    if let Some(contact) = self.contact(heights, post.min(next), from, time) {
                        return Some((contact, Struck::Ground));
                    }
                    lowest = self.y.at(time).min(far_height);
                }
                post = next;
            }
            (post, time) = (far, far_time);
        }
        None
    }

    /// When the shell meets the slope to the right of `column`, which it is over between the two times.
    fn contact(&self, heights: &[f64], column: usize, from: f64, to: f64) -> Option<f64> {
        let (x, y) = (self.x.after(from), self.y.after(from));
        let slope = heights[column + 1] - heights[column];
        let clearance = Motion {
            start: y.start - heights[column] - slope * (x.start - column as f64),
            speed: y.speed - slope * x.speed,
            acceleration: y.acceleration - slope * x.acceleration,
        };
        let span = to - from;
        // A gale along a steep slope can push a shell in and out again within one column.
        let dips = || clearance.turning_time().is_some_and(|turn| turn < span && clearance.at(turn) < -GRAZE);
        (clearance.at(span) < -GRAZE || dips())
            .then(|| from + clearance.crossing(0.0, -1.0).map_or(0.0, |time| time.max(0.0).min(span)))
    }
}
