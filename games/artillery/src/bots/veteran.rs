//! A sound gunner. It learns from where its own shells land, and starts afresh each round.

use botyard_core::math::Vec2;
use botyard_core::scene::{Color, Sketch};
use botyard_core::{Bot, Notebook};

use super::gunnery::{self, Aim};
use crate::history::Entry;
use crate::{Action, Artillery, Obs, Weapon};

/// It takes the first of these that clears the ground.
const ELEVATIONS: [f64; 6] = [45.0, 55.0, 65.0, 72.0, 78.0, 84.0];

/// Metres from its tank within which an incoming shell makes it move.
const NEAR_MISS: f64 = 4.0;

/// A hit from below this elevation can be stopped by a mound.
const FLAT_FIRE: f64 = 25.0;

/// Seconds of flight below which a shell says too little about the wind.
const SHORTEST_PROBE: f64 = 1.0;

#[derive(Default)]
pub struct Veteran {
    round: u32,
    /// Where its last shell started.
    muzzle: Vec2,
    /// `None` until a shell of this round has measured it.
    wind: Option<f64>,
    /// Where the opponent may be, from left to right.
    suspects: Vec<f64>,
    misses: Vec<Aim>,
}

impl Bot<Artillery> for Veteran {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        if self.round != obs.round_number {
            *self = Self { round: obs.round_number, ..Self::default() };
        }
        let own_turn = obs.turns_of(obs.me()).next();
        let incoming = obs.turns_of(obs.opponent()).next();
        if let Some(turn) = own_turn {
            self.learn_from(turn, obs);
        }
        self.track(obs, incoming);

        let drive = dodge(obs, incoming);
        self.muzzle = gunnery::on_ground(obs, gunnery::own_x(obs) + drive);
        let is_dialled_in = self.wind.is_some() && self.bracket() <= obs.weapons.heavy_shell.radius;
        let (weapon, why) = self.choose_weapon(obs, incoming, is_dialled_in);
        let target = gunnery::on_ground(obs, self.target_x(obs, weapon));
        let aim = self.aim_at(obs, target);
        if notebook.is_kept() {
            self.explain(notebook, obs, why, aim, target);
        }
        aim.fire(weapon, drive, self.shopping(obs, weapon, is_dialled_in))
    }
}

impl Veteran {
    fn learn_from(&mut self, turn: &Entry, obs: &Obs) {
        let aim = Aim { angle: turn.action.angle, power: turn.action.power };
        let Some(&end) = turn.projectile_path_tail.last() else { return };

        // Wind does not change when a shell comes down, so the drift from a calm flight gives it.
        let calm = aim.trajectory(obs, self.muzzle, 0.0);
        let was_falling =
            turn.projectile_path_tail.iter().rev().nth(1).is_some_and(|before| before.y > end.y);
        if let Some(time) = calm.falling_time(end.y).filter(|&time| was_falling && time > SHORTEST_PROBE) {
            let measured = 2.0 * (end.x - calm.at(time).x) / (time * time);
            let trust = if obs.ruleset.gust > 0.0 { 0.4 } else { 1.0 };
            self.wind = Some(self.wind.map_or(measured, |wind| wind + trust * (measured - wind)));
        }

        let spec = obs.weapons[turn.weapon];
        if spec.damage == 0 {
            return;
        }
        if !turn.found_its_mark() {
            self.misses.push(aim);
        }
        if let Some(impact) = turn.impact {
            let gap = |x: f64| (x - impact.x).abs() - obs.ruleset.tank_width / 2.0;
            let reach = impact.radius * (1.0 - f64::from(turn.damage_dealt) / f64::from(spec.damage));
            // Slopes blur both bounds, as a blast reaches less far in x along one.
            self.suspects.retain(|&x| match turn.damage_dealt {
                _ if turn.was_shield_absorbed && turn.found_its_mark() => gap(x) <= impact.radius,
                0 => gap(x) > 0.6 * impact.radius,
                _ => gap(x) <= reach + 0.6 && (reach < 1.0 || gap(x) >= 0.4 * reach - 0.6),
            });
        }
    }

    fn track(&mut self, obs: &Obs, incoming: Option<&Entry>) {
        if let Some(x) = obs.opponent().x {
            self.suspects = vec![x];
            return;
        }
        let [low, high] = obs.target_window();
        let moved = incoming.map_or(0.0, |turn| turn.action.move_applied);
        self.suspects.iter_mut().for_each(|x| *x += moved);
        self.suspects.retain(|x| (low..=high).contains(x));
        if self.suspects.is_empty() {
            self.suspects.extend((0..=(high - low) as u32).map(|metre| low + f64::from(metre)));
        }
    }

    /// Metres between the outermost suspects.
    fn bracket(&self) -> f64 {
        self.suspects[self.suspects.len() - 1] - self.suspects[0]
    }

    fn choose_weapon(
        &self,
        obs: &Obs,
        incoming: Option<&Entry>,
        is_dialled_in: bool,
    ) -> (Weapon, &'static str) {
        let (me, opponent) = (obs.me(), obs.opponent());
        let hit = incoming.filter(|turn| turn.found_its_mark());
        let needs_heavy = !opponent.shield && opponent.hp > obs.weapons.standard_shell.damage;
        let is_flat = |turn: &Entry| turn.bot_id.angle_for(turn.action.angle) < FLAT_FIRE;
        if is_dialled_in && needs_heavy && me.ammo.heavy_shell > 0 {
            (Weapon::HeavyShell, "dialled in: firing a heavy shell")
        } else if is_dialled_in {
            (Weapon::StandardShell, "dialled in: firing for effect")
        } else if hit.is_some_and(is_flat) && me.ammo.dirt_bomb > 0 {
            (Weapon::DirtBomb, "under flat fire: throwing up a mound")
        } else if hit.is_some() && opponent.ammo.heavy_shell > 0 && me.ammo.shield > 0 && !me.shield {
            (Weapon::Shield, "a heavy shell is coming: shielding")
        } else if self.wind.is_none() {
            (Weapon::StandardShell, "probing the wind")
        } else {
            (Weapon::StandardShell, "bracketing")
        }
    }

    fn target_x(&self, obs: &Obs, weapon: Weapon) -> f64 {
        if weapon == Weapon::DirtBomb {
            let clear_of_the_mound = obs.weapons.dirt_bomb.radius + obs.ruleset.tank_width;
            return self.muzzle.x + obs.active_bot_id.forward() * clear_of_the_mound;
        }
        // The shot that tests the most suspects, and of those the nearest to the middle one.
        let reach = obs.weapons[weapon].radius;
        let middle = self.suspects[self.suspects.len() / 2];
        let merit = |x: f64| {
            let below = |bound: f64| self.suspects.partition_point(|&suspect| suspect < bound);
            (below(x + reach) - below(x - reach), std::cmp::Reverse((x - middle).abs() as u32))
        };
        self.suspects.iter().copied().max_by_key(|&x| merit(x)).unwrap_or(middle)
    }

    fn aim_at(&self, obs: &Obs, target: Vec2) -> Aim {
        let wind = self.wind.unwrap_or(0.0);
        let is_new = |aim: &Aim| {
            let repeats =
                |miss: &Aim| (miss.angle - aim.angle).abs() < 1.0 && (miss.power - aim.power).abs() < 0.002;
            !self.misses.iter().any(repeats)
        };
        let shortfall = |aim: &Aim| (aim.landing(obs, self.muzzle, wind, &[]).point - target).length();
        // Each lap over the elevations is a little steeper, so there is always an untried one.
        let fresh = (0..4).flat_map(|lap| ELEVATIONS.map(|elevation| elevation + 1.2 * f64::from(lap)));
        let options = fresh.filter_map(|elevation| Aim::elevated(obs, self.muzzle, target, elevation, wind));
        let options = options.filter(is_new);
        (options.clone().find(|aim| shortfall(aim) < obs.ruleset.tank_width))
            .or_else(|| options.min_by(|one, other| shortfall(one).total_cmp(&shortfall(other))))
            .unwrap_or_else(|| Aim::new(obs.active_bot_id.angle_for(ELEVATIONS[0]), 1.0))
    }

    /// One heavy shell at a time, and only when the next shot is likely to need it.
    fn shopping(&self, obs: &Obs, firing: Weapon, is_dialled_in: bool) -> Vec<Weapon> {
        let (me, opponent) = (obs.me(), obs.opponent());
        let in_stock = me.ammo.heavy_shell - u32::from(firing == Weapon::HeavyShell);
        let expected = if is_dialled_in && !opponent.shield { obs.weapons[firing].damage } else { 0 };
        let is_wanted = self.wind.is_some()
            && self.bracket() <= 3.0 * obs.weapons.heavy_shell.radius
            && opponent.hp > expected + obs.weapons.standard_shell.damage
            && obs.turn_number + 2 <= obs.max_turns;
        let buys = is_wanted && in_stock == 0 && obs.weapons.heavy_shell.cost <= me.gold;
        buys.then_some(Weapon::HeavyShell).into_iter().collect()
    }

    fn explain(&self, notebook: &mut Notebook, obs: &Obs, why: &str, aim: Aim, target: Vec2) {
        let wind = self.wind.map_or("unknown".into(), |wind| format!("{wind:+.2}"));
        notebook.log(&format!(
            "{why}; wind {wind}, target x = {:.1}, bracket {:.0} m",
            target.x,
            self.bracket()
        ));
        gunnery::show_plan(notebook, obs, aim.trajectory(obs, self.muzzle, self.wind.unwrap_or(0.0)), target);
        if obs.opponent().x.is_none() {
            for run in self.suspects.chunk_by(|left, right| right - left < 1.5) {
                let points =
                    run.iter().map(|&x| obs.ruleset.eye(gunnery::on_ground(obs, x)).into()).collect();
                notebook.draw(Sketch::Line { points, color: Some(Color::Yellow) });
            }
        }
    }
}

fn dodge(obs: &Obs, incoming: Option<&Entry>) -> f64 {
    let x = gunnery::own_x(obs);
    let threat = incoming.and_then(|turn| {
        turn.impact.filter(|impact| turn.found_its_mark() || (impact.x - x).abs() < NEAR_MISS)
    });
    threat.map_or_else(|| gunnery::climb_out(obs), |impact| gunnery::sidestep(obs, x - impact.x))
}
