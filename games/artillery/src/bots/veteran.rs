//! A sound gunner. It learns from where its own shells land, and starts afresh each round.

use botyard_core::math::Vec2;
use botyard_core::scene::{Color, Sketch};
use botyard_core::{Bot, Notebook};

use super::gunnery::{self, Aim};
use crate::history::Entry;
use crate::{Action, Artillery, Obs, Weapon};

/// It takes the first of these that clears the ground.
const ELEVATIONS: [f64; 6] = [45.0, 55.0, 65.0, 72.0, 78.0, 84.0];

/// Metres from the target beyond which an arc counts as blocked.
const CLIPPED: f64 = 1.0;

/// Metres from its tank within which an incoming shell makes it move.
const NEAR_MISS: f64 = 4.0;

/// Seconds of flight below which a shell says too little about the wind.
const SHORTEST_PROBE: f64 = 1.0;

#[derive(Default)]
pub struct Veteran {
    round: u32,
    /// Where its last shell started.
    muzzle: Vec2,
    /// `None` until a shell of this round has measured it.
    wind: Option<f64>,
    /// Where the opponent may be, a metre apart from near to far, so that it plays alike from either side.
    suspects: Vec<Vec2>,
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
        let target = self.target(obs, weapon);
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
            // The truth may lie between two suspects.
            let slack = (0.7 * f64::from(spec.damage) / spec.radius).ceil() as u32;
            let was_absorbed = turn.was_shield_absorbed && turn.found_its_mark();
            self.suspects.retain(|&suspect| {
                let damage =
                    spec.damage_at(obs.ruleset.hull(suspect).distance_to(Vec2::new(impact.x, impact.y)));
                if was_absorbed { damage > 0 } else { damage.abs_diff(turn.damage_dealt) <= slack }
            });
        }
    }

    fn track(&mut self, obs: &Obs, incoming: Option<&Entry>) {
        let place = |x| gunnery::on_ground(obs, x);
        if let Some(x) = obs.opponent().x {
            self.suspects = vec![place(x)];
            return;
        }
        let [low, high] = obs.target_window();
        let moved = incoming.map_or(0.0, |turn| turn.action.move_applied);
        self.suspects.iter_mut().for_each(|suspect| *suspect = place(suspect.x + moved));
        self.suspects.retain(|suspect| (low..=high).contains(&suspect.x));
        if self.suspects.is_empty() {
            let side = obs.active_bot_id;
            let beyond_nearest =
                |metres| place([low, high][side.seat()] + side.forward() * f64::from(metres));
            self.suspects.extend((0..=(high - low) as u32).map(beyond_nearest));
        }
    }

    /// Metres between the outermost suspects.
    fn bracket(&self) -> f64 {
        (self.suspects[self.suspects.len() - 1].x - self.suspects[0].x).abs()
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
        if is_dialled_in && needs_heavy && me.ammo.heavy_shell > 0 {
            (Weapon::HeavyShell, "dialled in: firing a heavy shell")
        } else if is_dialled_in {
            (Weapon::StandardShell, "dialled in: firing for effect")
        } else if incoming.is_some_and(gunnery::is_flat_hit) && me.ammo.dirt_bomb > 0 {
            (Weapon::DirtBomb, "under flat fire: throwing up a mound")
        } else if hit.is_some() && opponent.ammo.heavy_shell > 0 && me.ammo.shield > 0 && !me.shield {
            (Weapon::Shield, "a heavy shell is coming: shielding")
        } else if self.wind.is_none() {
            (Weapon::StandardShell, "probing the wind")
        } else {
            (Weapon::StandardShell, "bracketing")
        }
    }

    fn target(&self, obs: &Obs, weapon: Weapon) -> Vec2 {
        if weapon == Weapon::DirtBomb {
            return gunnery::mound_site(obs, self.muzzle);
        }
        // The shot that tests the most suspects, and of those the nearest to the middle one.
        let reach = obs.weapons[weapon].radius + obs.ruleset.tank_width / 2.0;
        let middle = self.suspects[self.suspects.len() / 2];
        let forward = obs.active_bot_id.forward();
        let merit = |x: f64| {
            let nearer_than =
                |offset| self.suspects.partition_point(|suspect| (suspect.x - x) * forward < offset);
            (nearer_than(reach) - nearer_than(-reach), std::cmp::Reverse((x - middle.x).abs().round() as u32))
        };
        self.suspects.iter().copied().max_by_key(|suspect| merit(suspect.x)).unwrap_or(middle)
    }

    fn aim_at(&self, obs: &Obs, target: Vec2) -> Aim {
        let wind = self.wind.unwrap_or(0.0);
        let is_new = |aim: &Aim| {
            let repeats =
                |miss: &Aim| (miss.angle - aim.angle).abs() < 1.0 && (miss.power - aim.power).abs() < 0.002;
            !self.misses.iter().any(repeats)
        };
        let shortfall = |aim: &Aim| (aim.landing(obs, self.muzzle, wind, &[]).point - target).length();
        // Each lap over the elevations is a little steeper, to offer arcs that it has not tried.
        let fresh = (0..5).flat_map(|lap| ELEVATIONS.map(|elevation| elevation + 1.2 * f64::from(lap)));
        let at_full_power = |elevation| Aim::new(obs.active_bot_id.angle_for(elevation), 1.0);
        let solve = |elevation| Aim::elevated(obs, self.muzzle, target, elevation, wind);
        let options = fresh.map(|elevation| solve(elevation).unwrap_or_else(|| at_full_power(elevation)));
        let options = options.filter(is_new);
        (options.clone().find(|aim| shortfall(aim) < CLIPPED))
            .or_else(|| options.min_by(|one, other| shortfall(one).total_cmp(&shortfall(other))))
            .unwrap_or_else(|| at_full_power(f64::from(obs.turn_number % 80)))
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
            for run in self.suspects.chunk_by(|near, far| (far.x - near.x).abs() < 1.5) {
                let points = run.iter().map(|&suspect| obs.ruleset.eye(suspect).into()).collect();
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
