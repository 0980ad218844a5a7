//! What a bot asks for, and what the rules grant of it.

use botyard_core::{Report, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::history::Orders;
use crate::round::Round;
use crate::ruleset::Ruleset;
use crate::tank::{BotId, Tank};
use crate::terrain::snap;
use crate::weapons::{PerWeapon, Spec, Weapon, WeaponName};

/// Entries of `buy` that are read in one turn.
const MAX_PURCHASES: usize = 8;

const DEFAULT_ELEVATION: f64 = 45.0;
const DEFAULT_POWER: f64 = 0.25;
const DUD_ELEVATION: f64 = 60.0;
const DUD_POWER: f64 = 0.1;

/// A field that is `null` counts as left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Action {
    /// A weapon id. The default is `standard_shell`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<WeaponName>,
    /// Degrees from 0 (right) through 90 (up) to 180 (left). Only a shield does without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<f64>,
    /// The fraction of the top muzzle speed, from 0 to 1. Only a shield does without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub power: Option<f64>,
    /// Weapon ids to buy, which can be fired from the next turn on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buy: Option<Vec<WeaponName>>,
    /// Metres to drive before firing. Positive is to the right.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub drive: Option<f64>,
}

/// Carries out everything in a seat's action that comes before the shot, and reports each change to it.
pub struct Referee<'a> {
    pub seat: Seat,
    pub rules: &'a Ruleset,
    pub specs: &'a PerWeapon<Spec>,
    pub report: &'a mut Report,
}

impl Referee<'_> {
    pub fn grant(mut self, action: &Action, round: &mut Round) -> (Weapon, Orders) {
        let move_requested = action.drive.unwrap_or(0.0);
        let move_applied = self.drive(move_requested, round);
        let tank = &mut round.tanks[self.seat];
        let requested_weapon =
            action.weapon.as_ref().map_or(Weapon::StandardShell.into(), WeaponName::bounded);
        let weapon = self.load(&requested_weapon, tank);
        let buy = self.shop(action.buy.as_deref().unwrap_or_default(), tank);
        let (angle, power) = self.aim(action, weapon, tank);
        (weapon, Orders { requested_weapon, angle, power, buy, move_requested, move_applied })
    }

    fn drive(&mut self, requested: f64, round: &mut Round) -> f64 {
        let cap = self.rules.max_move_per_turn;
        let capped = self.clamp("move", requested, -cap, cap);
        let x = round.tanks[self.seat].position.x;
        let wanted = snap(x + capped);
        let [low, high] = self.rules.room(BotId::of(self.seat), x, round.tanks[1 - self.seat].position.x);
        let reached = wanted.clamp(low, high);
        let applied = snap(reached - x);
        if reached != wanted {
            let is_advancing = capped * BotId::of(self.seat).forward() > 0.0;
            let obstacle = if is_advancing { "the opponent" } else { "the edge of the map" };
            self.correct(format!("move {capped:?} was cut to {applied:?} by {obstacle}"));
        }
        if reached != x {
            round.tanks[self.seat].drive_to(reached, &round.terrain);
            round.look(self.rules);
        }
        applied
    }

    fn load(&mut self, requested: &WeaponName, tank: &mut Tank) -> Weapon {
        match *requested {
            WeaponName::Known(Weapon::StandardShell) => {}
            WeaponName::Known(weapon) if tank.ammo[weapon] > 0 => {
                tank.ammo[weapon] -= 1;
                return weapon;
            }
            WeaponName::Known(weapon) => self.correct(format!(
                "no {} in stock, so a standard_shell was fired (a purchase arrives after the shot)",
                weapon.id()
            )),
            WeaponName::Unknown(ref name) => {
                self.correct(format!("unknown weapon {name:?}, so a standard_shell was fired"));
            }
        }
        Weapon::StandardShell
    }

    /// Returns the list as the history shows it.
    fn shop(&mut self, list: &[WeaponName], tank: &mut Tank) -> Vec<WeaponName> {
        if list.len() > MAX_PURCHASES {
            self.correct(format!(
                "buy has {} entries, and only the first {MAX_PURCHASES} were read",
                list.len()
            ));
        }
        let list: Vec<_> = list.iter().take(MAX_PURCHASES).map(WeaponName::bounded).collect();
        for name in &list {
            match *name {
                WeaponName::Known(Weapon::StandardShell) => {
                    self.correct("standard_shell was not bought: it never runs out".into());
                }
                WeaponName::Known(weapon) if self.specs[weapon].cost <= tank.gold => {
                    tank.gold -= self.specs[weapon].cost;
                    tank.ammo[weapon] += 1;
                }
                WeaponName::Known(weapon) => {
                    let (id, cost, gold) = (weapon.id(), self.specs[weapon].cost, tank.gold);
                    self.correct(format!(
                        "{id} was not bought: it costs {cost} and the tank has {gold} gold"
                    ));
                }
                WeaponName::Unknown(ref name) => {
                    self.correct(format!("unknown weapon {name:?} was not bought"))
                }
            }
        }
        list
    }

    fn aim(&mut self, action: &Action, weapon: Weapon, tank: &mut Tank) -> (f64, f64) {
        let default_angle = BotId::of(self.seat).angle_for(DEFAULT_ELEVATION);
        let mut setting = |name, value: Option<f64>, most, default, when_shielding| match value {
            Some(value) => self.clamp(name, value, 0.0, most),
            None if weapon == Weapon::Shield => when_shielding,
            None => {
                self.correct(format!("{name} was missing, so {default:?} was used"));
                default
            }
        };
        tank.turret = setting("angle", action.angle, 180.0, default_angle, tank.turret);
        (tank.turret, setting("power", action.power, 1.0, DEFAULT_POWER, 0.0))
    }

    fn clamp(&mut self, name: &str, value: f64, low: f64, high: f64) -> f64 {
        let clamped = value.clamp(low, high);
        if clamped != value {
            // Debug notation keeps 1e308 short.
            self.correct(format!("{name} {value:?} was clamped to {clamped:?}"));
        }
        clamped
    }

    fn correct(&mut self, cause: String) {
        self.report.correct(self.seat, cause);
    }
}

impl Action {
    pub(crate) fn is_finite(&self) -> bool {
        [self.angle, self.power, self.drive].into_iter().flatten().all(f64::is_finite)
    }

    /// The weak lob that stands in for a turn lost to a fault.
    pub(crate) fn dud(seat: Seat) -> Self {
        Self {
            angle: Some(BotId::of(seat).angle_for(DUD_ELEVATION)),
            power: Some(DUD_POWER),
            ..Self::default()
        }
    }
}
