//! The power ratings that a bot chooses, and the tank that they give.

use botyard_core::math::{Vec2, sin_cos};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Config;
use crate::config::ByRating;
use crate::pivot::Angle;

pub const MAX_RATING: u32 = 5;
const NAMES: [&str; 4] = ["engine", "laser", "shield", "sensor"];

/// Each rating is a whole number from 1 to 5, and together they may not pass the budget. Those that are left
/// out share the rest of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    /// Speed, acceleration, turning, turret slew, and how fast energy and shield come back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<f64>,
    /// Damage.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub laser: Option<f64>,
    /// The shield's capacity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shield: Option<f64>,
    /// The range and width of vision, and aim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sensor: Option<f64>,
}

/// A tank's power ratings, each from 1 to 5.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Ratings {
    pub engine: u8,
    pub laser: u8,
    pub shield: u8,
    pub sensor: u8,
}

impl Setup {
    pub(crate) fn of(ratings: [u8; 4]) -> Self {
        let [engine, laser, shield, sensor] = ratings.map(|rating| Some(rating.into()));
        Self { engine, laser, shield, sensor }
    }

    /// Whether it is allowed, and leaves nothing over.
    pub(crate) fn spends(&self, budget: u32) -> bool {
        self.ratings(budget).is_ok_and(|ratings| u32::from(ratings.to_array().iter().sum::<u8>()) == budget)
    }

    /// An error says why the choice is not allowed.
    pub(crate) fn ratings(&self, budget: u32) -> Result<Ratings, String> {
        let choices = [self.engine, self.laser, self.shield, self.sensor];
        let mut ratings = [1; 4];
        for ((rating, choice), name) in ratings.iter_mut().zip(choices).zip(NAMES) {
            let Some(choice) = choice else { continue };
            *rating = choice as u32;
            if f64::from(*rating) != choice || !(1..=MAX_RATING).contains(rating) {
                return Err(format!("{name} {choice:?} is not a whole number from 1 to {MAX_RATING}"));
            }
        }
        let spent: u32 = ratings.iter().sum();
        let spare = (budget.checked_sub(spent))
            .ok_or_else(|| format!("the ratings need {spent} points, and the budget is {budget}"))?;
        let open = (1..MAX_RATING).flat_map(|_| (0..4).filter(|&index| choices[index].is_none()));
        open.take(spare as usize).for_each(|index| ratings[index] += 1);
        let [engine, laser, shield, sensor] = ratings.map(|rating| rating as u8);
        Ok(Ratings { engine, laser, shield, sensor })
    }
}

impl Ratings {
    /// What a tank has until its bot chooses.
    pub(crate) fn even(budget: u32) -> Self {
        Setup::default().ratings(budget.max(4)).expect("choosing nothing is allowed")
    }

    pub(crate) fn to_array(self) -> [u8; 4] {
        [self.engine, self.laser, self.shield, self.sensor]
    }
}

/// The config's tables, looked up for one tank.
#[derive(Clone, Copy, Debug)]
pub struct Specs {
    pub top_speed: f64,
    pub acceleration: f64,
    /// How far the hull turns in a tick.
    pub turn: Angle,
    /// How far the turret does.
    pub slew: Angle,
    pub energy_rate: f64,
    pub damage: f64,
    pub shield: f64,
    pub shield_rate: f64,
    pub range: f64,
    pub cone: f64,
    /// The square of the cosine of half the cone.
    cone_cosine_squared: f64,
    pub aim_error: f64,
}

impl Specs {
    pub fn new(config: &Config, ratings: Ratings) -> Self {
        let Config { engine, laser, shield, sensor, .. } = config;
        let pick = |table: &ByRating, rating: u8| table[usize::from(rating.clamp(1, MAX_RATING as u8)) - 1];
        let cone = pick(&sensor.cone, ratings.sensor);
        let (_, cosine) = sin_cos(cone / 2.0);
        Self {
            top_speed: pick(&engine.top_speed, ratings.engine),
            acceleration: pick(&engine.acceleration, ratings.engine),
            turn: Angle::new(pick(&engine.turn_rate, ratings.engine)),
            slew: Angle::new(pick(&engine.slew_rate, ratings.engine)),
            energy_rate: pick(&engine.energy_rate, ratings.engine),
            damage: pick(&laser.damage, ratings.laser),
            shield: pick(&shield.capacity, ratings.shield),
            shield_rate: pick(&engine.shield_rate, ratings.engine),
            range: pick(&sensor.range, ratings.sensor),
            cone,
            cone_cosine_squared: cosine * cosine,
            aim_error: pick(&sensor.aim_error, ratings.sensor),
        }
    }

    /// Whether a point at `offset` from the tank is in its cone of vision, obstacles aside.
    #[inline]
    pub fn covers(&self, turret: Vec2, offset: Vec2) -> bool {
        let (ahead, squared) = (offset.dot(turret), offset.dot(offset));
        // Not `&&`, whose second branch would be hard to predict.
        (ahead * ahead.abs() >= self.cone_cosine_squared * squared) & (squared <= self.range * self.range)
    }
}
