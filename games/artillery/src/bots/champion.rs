//! An exact solver. It tries arcs from each place that it can drive to, in each wind that it thinks
//! possible, and takes the one that does the most damage on average.

use botyard_core::math::Vec2;
use botyard_core::{Bot, Notebook};

use super::gunnery::{self, Aim};
use super::inference::{self, Estimate, WindGauge};
use crate::ballistics::{Hull, Struck};
use crate::weapons::PerWeapon;
use crate::{Action, Artillery, Obs, Weapon};

/// Times in the air, as multiples of a 45° shot's. A flat shot gives the wind less time to work.
const ARCS: [f64; 12] = [0.22, 0.28, 0.35, 0.43, 0.52, 0.63, 0.76, 0.92, 1.15, 1.5, 2.0, 2.9];

/// Equally likely values of a uniform error, in standard deviations.
const SPREAD: [f64; 5] = [0.0, -0.69, 0.69, -1.39, 1.39];

/// A wind that is known this well, in m/s², needs one trial flight.
const SURE: f64 = 0.02;

const SHELLS: [Weapon; 3] = [Weapon::StandardShell, Weapon::HeavyShell, Weapon::Mirv];

#[derive(Default)]
pub struct Champion {
    wind: WindGauge,
}

struct Plan {
    drive: f64,
    muzzle: Vec2,
    target: Vec2,
    aim: Aim,
    /// The mean damage to the opponent, less that to itself.
    gain: PerWeapon<f64>,
    /// Mean metres between the burst and the opponent.
    miss: f64,
}

impl Plan {
    /// The miss only ranks plans that do no damage.
    fn merit(&self) -> f64 {
        self.gain.standard_shell + self.gain.heavy_shell - 0.001 * self.miss
    }
}

impl Bot<Artillery> for Champion {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        let wind = self.wind.read(obs);
        let places = inference::locate(obs);
        let survey = Survey::new(obs, wind, &places);
        if needs_cover(obs, wind)
            && let Some((aim, site)) = survey.mound()
        {
            if notebook.is_kept() {
                notebook
                    .log("losing a flat exchange: a mound will force both tanks to lob through the gusts");
                gunnery::show_plan(notebook, obs, aim.trajectory(obs, own_position(obs), wind.value), site);
            }
            let restock = obs.me().ammo.dirt_bomb == 1 && obs.weapons.dirt_bomb.cost <= obs.me().gold;
            return aim.fire(
                Weapon::DirtBomb,
                0.0,
                restock.then_some(Weapon::DirtBomb).into_iter().collect(),
            );
        }
        let Some(plan) = survey.best_plan() else {
            notebook.log("the opponent is out of range: closing in");
            let side = obs.active_bot_id;
            let drive = gunnery::legal_move(obs, side.forward() * obs.ruleset.max_move_per_turn);
            return Aim::new(side.angle_for(45.0), 1.0).fire(Weapon::StandardShell, drive, Vec::new());
        };
        let weapon = choose_weapon(obs, &plan);
        if notebook.is_kept() {
            let source = match (obs.opponent().x, places.len()) {
                (Some(_), _) => "seen",
                (None, 1) => "worked out",
                (None, _) => "guessed",
            };
            notebook.log(&format!(
                "wind {:+.2} ± {:.2}; opponent {source} at x = {:.1}; using a {}, for about {:.0} damage",
                wind.value,
                wind.error,
                plan.target.x,
                weapon.noun(),
                plan.gain[weapon],
            ));
            gunnery::show_plan(notebook, obs, plan.aim.trajectory(obs, plan.muzzle, wind.value), plan.target);
        }
        plan.aim.fire(weapon, plan.drive, shopping(obs, &plan, weapon))
    }
}

/// All that is believed about this turn's shot.
struct Survey<'a> {
    obs: &'a Obs,
    wind: f64,
    target: Vec2,
    /// Equally likely pairs of a wind and the opponent's hull.
    worlds: Vec<(f64, Hull)>,
}

impl<'a> Survey<'a> {
    fn new(obs: &'a Obs, wind: Estimate, places: &[f64]) -> Self {
        let rules = &obs.ruleset;
        let count = if wind.error < SURE && places.len() == 1 { 1 } else { SPREAD.len() };
        let worlds = SPREAD.iter().zip(places.iter().cycle()).take(count).map(|(deviations, &x)| {
            (wind.value + deviations * wind.error, rules.hull(gunnery::on_ground(obs, x)))
        });
        let target =
            gunnery::on_ground(obs, places[places.len() / 2]) + Vec2::new(0.0, rules.tank_height / 2.0);
        Self { obs, wind: wind.value, target, worlds: worlds.collect() }
    }

    /// Of equal plans it takes the first, so it keeps moving and fires flat.
    fn best_plan(&self) -> Option<Plan> {
        let obs = self.obs;
        let stride = obs.ruleset.max_move_per_turn * obs.active_bot_id.forward();
        let drives = [-stride, stride, 0.0].map(|wish| gunnery::legal_move(obs, wish));
        let drives = drives.into_iter().filter(|&drive| drive != 0.0 || !obs.me().buried);
        let plans = drives.flat_map(|drive| ARCS.into_iter().filter_map(move |arc| self.plan(drive, arc)));
        plans.reduce(|best, plan| if plan.merit() > best.merit() { plan } else { best })
    }

    /// A shot that heaps dirt just in front of the tank, whatever the wind does.
    fn mound(&self) -> Option<(Aim, Vec2)> {
        let (obs, muzzle) = (self.obs, own_position(self.obs));
        let site = gunnery::mound_site(obs, muzzle);
        let is_reliable = |aim: &Aim| {
            let error = |wind| (aim.landing(obs, muzzle, wind, &[]).point.x - site.x).abs();
            self.worlds.iter().all(|&(wind, _)| error(wind) < obs.ruleset.tank_width)
        };
        let mut aims = ARCS.into_iter().filter_map(|arc| self.aim(muzzle, site, arc));
        aims.find(is_reliable).map(|aim| (aim, site))
    }

    fn aim(&self, muzzle: Vec2, target: Vec2, arc: f64) -> Option<Aim> {
        let seconds = arc * (2.0 * (target - muzzle).length() / self.obs.ruleset.gravity).sqrt();
        Aim::timed(self.obs, muzzle, target, seconds, self.wind)
    }

    fn plan(&self, drive: f64, arc: f64) -> Option<Plan> {
        let (obs, target) = (self.obs, self.target);
        let muzzle = gunnery::on_ground(obs, gunnery::own_x(obs) + drive);
        let aim = self.aim(muzzle, target, arc)?;
        let own_hull = obs.ruleset.hull(muzzle);
        let share = 1.0 / self.worlds.len() as f64;
        let mut plan = Plan { drive, muzzle, target, aim, gain: PerWeapon::default(), miss: 0.0 };
        for &(wind, hull) in &self.worlds {
            let landing = aim.landing(obs, muzzle, wind, &[own_hull, hull]);
            let (to_opponent, to_self) =
                (hull.distance_to(landing.point), own_hull.distance_to(landing.point));
            plan.miss += share * to_opponent;
            if landing.struck != Struck::Nothing {
                for shell in SHELLS {
                    let damage_at = |distance| f64::from(obs.weapons[shell].damage_at(distance));
                    plan.gain[shell] += share * (damage_at(to_opponent) - damage_at(to_self));
                }
            }
        }
        Some(plan)
    }
}

fn own_position(obs: &Obs) -> Vec2 {
    gunnery::on_ground(obs, gunnery::own_x(obs))
}

/// Flat fire hits in any wind, so the tank that is behind in such an exchange can only lose it. Cover is
/// worth a turn when the wind is too unsteady for a lob to hit.
fn needs_cover(obs: &Obs, wind: Estimate) -> bool {
    let (me, opponent) = (obs.me(), obs.opponent());
    let [low, high] = obs.target_window();
    let range = ((low + high) / 2.0 - gunnery::own_x(obs)).abs();
    let lob_drift = wind.error * range / obs.ruleset.gravity;
    obs.turns_of(opponent).next().is_some_and(gunnery::is_flat_hit)
        && me.hp < opponent.hp
        && me.ammo.dirt_bomb > 0
        && !me.buried
        && lob_drift > obs.weapons.standard_shell.radius
}

fn choose_weapon(obs: &Obs, plan: &Plan) -> Weapon {
    let (me, opponent) = (obs.me(), obs.opponent());
    let is_long_shot = plan.gain.standard_shell < 0.4 * f64::from(obs.weapons.standard_shell.damage);
    // A shield keeps until it is needed, so it is best raised when a shot would be worth little.
    if is_long_shot && me.ammo.shield > 0 && !me.shield && obs.turn_number < obs.max_turns {
        return Weapon::Shield;
    }
    if opponent.shield || plan.gain.standard_shell >= f64::from(opponent.hp) {
        return Weapon::StandardShell;
    }
    let in_stock = SHELLS.into_iter().filter(|&shell| me.ammo[shell] > 0);
    in_stock.fold(
        Weapon::StandardShell,
        |best, shell| if plan.gain[shell] > plan.gain[best] { shell } else { best },
    )
}

/// Keeps one special shell ready: the one that would add the most damage for its price.
fn shopping(obs: &Obs, plan: &Plan, firing: Weapon) -> Vec<Weapon> {
    let me = obs.me();
    let specials = [Weapon::Mirv, Weapon::HeavyShell];
    if specials.into_iter().any(|shell| me.ammo[shell] > u32::from(shell == firing)) {
        return Vec::new();
    }
    // Without gusts the next shot will be exact, however doubtful this one is.
    let gain =
        |shell| if obs.ruleset.gust > 0.0 { plan.gain[shell] } else { obs.weapons[shell].damage.into() };
    let value =
        |shell| (gain(shell) - gain(Weapon::StandardShell)) / f64::from(obs.weapons[shell].cost.max(1));
    let on_offer =
        specials.into_iter().filter(|&shell| obs.weapons[shell].cost <= me.gold && value(shell) > 0.0);
    on_offer.max_by(|&one, &other| value(one).total_cmp(&value(other))).into_iter().collect()
}
