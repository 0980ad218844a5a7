//! What a bot asks for, and what the rules grant of it.

use botyard_core::{Report, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Config;
use crate::rounding::SLACK;
use crate::tank::Tank;

/// Every field may be left out or `null`. `turret`, `heading` and `speed` stand until they are given again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Action {
    /// The angle to slew the turret to, in degrees anticlockwise from +x, whatever the heading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turret: Option<f64>,
    /// The angle to turn the hull to, in degrees anticlockwise from +x.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<f64>,
    /// The speed to get as near to as the engine can, in metres a tick. Negative is reverse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    /// Fires once with this power, up to 1, which takes as much charge. 0 holds fire.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fire: Option<f64>,
    /// Starts a special power, in place of any that is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub special: Option<Special>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Special {
    Boost,
    Surge,
    Cloak,
    /// Any other name, which is a correction rather than a fault.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl Special {
    pub(crate) const ALL: [Self; 3] = [Self::Boost, Self::Surge, Self::Cloak];

    /// Its name, its cost and how many ticks it lasts.
    pub(crate) fn terms(self, config: &Config) -> Option<(&'static str, u32, u32)> {
        match self {
            Self::Boost => Some(("boost", config.boost.cost, config.boost.ticks)),
            Self::Surge => Some(("surge", config.surge.cost, config.surge.ticks)),
            Self::Cloak => Some(("cloak", config.cloak.cost, config.cloak.ticks)),
            Self::Unknown => None,
        }
    }
}

impl Action {
    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        let is_finite = |number: Option<f64>| number.is_none_or(f64::is_finite);
        is_finite(self.turret) && is_finite(self.heading) && is_finite(self.speed) && is_finite(self.fire)
    }

    /// Hands the action to its tank, and reports each change to it.
    #[inline(always)]
    pub(crate) fn land(&self, tank: &mut Tank, seat: Seat, config: &Config, report: &mut Report) {
        if let Some(turret) = self.turret {
            tank.turret.order(turret, tank.specs.slew);
        }
        if let Some(heading) = self.heading {
            tank.heading.order(heading, tank.specs.turn);
        }
        tank.ordered_speed = self.speed.unwrap_or(tank.ordered_speed);
        if let Some(power) = self.fire.filter(|&power| power != 0.0) {
            pull_trigger(tank, power, config, &mut |cause| report.correct(seat, cause));
        }
        if let Some(special) = self.special {
            switch_on(tank, special, config, &mut |cause| report.correct(seat, cause));
        }
    }
}

fn pull_trigger(tank: &mut Tank, asked: f64, config: &Config, correct: &mut dyn FnMut(String)) {
    // Debug notation keeps 1e308 short.
    if asked < 0.0 {
        return correct(format!("fire {asked:?} is negative, so nothing was fired"));
    }
    let power = asked.clamp(config.laser.min_power, 1.0);
    if power != asked {
        correct(format!("fire {asked:?} was clamped to {power:?}"));
    }
    if power > tank.charge + 2.0 * SLACK {
        let charge = tank.shown_charge();
        return correct(format!(
            "fire {power:?} needs as much charge, and there is {charge:?}: nothing was fired"
        ));
    }
    tank.trigger = Some(power);
}

fn switch_on(tank: &mut Tank, special: Special, config: &Config, correct: &mut dyn FnMut(String)) {
    let Some((name, cost, ticks)) = special.terms(config) else {
        return correct(
            "an unknown special was ignored: there are \"boost\", \"surge\" and \"cloak\"".into(),
        );
    };
    let energy = tank.shown_energy();
    if cost > energy {
        return correct(format!("{name} was not started: it costs {cost} energy, and there is {energy}"));
    }
    tank.energy = (tank.energy - f64::from(cost)).max(0.0);
    (tank.special, tank.special_ticks) = (Some(special), ticks);
}
