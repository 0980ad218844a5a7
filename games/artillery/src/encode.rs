//! The game as numbers. Everything is mirrored for the right tank, so one policy serves both seats.

use botyard_core::Encode;
use botyard_core::encode::{Control, RewardPart, named, numbered};

use crate::history::Entry;
use crate::tank::BotId;
use crate::view::TankView;
use crate::weapons::Weapon;
use crate::{Action, Artillery, Obs, terrain};

const MATCH_FEATURES: usize = 5;
const TANK_FEATURES: usize = 12;
const TURN_FEATURES: usize = 13;
const GROUND_SAMPLES: usize = 40;

/// Elevation, power and move come before the controls that choose and buy weapons.
const AIM_CONTROLS: usize = 3;

/// The stock of a weapon that reads as 1.
const FULL_STOCK: f64 = 4.0;

impl Encode for Artillery {
    const FEATURES: usize = MATCH_FEATURES + 2 * (TANK_FEATURES + TURN_FEATURES) + GROUND_SAMPLES;
    const CONTROLS: &'static [Control] = &[
        Control::axis("elevation", 61),
        Control::axis("power", 101),
        Control::axis("move", 7),
        Control::Choice {
            name: "weapon",
            options: &["standard_shell", "heavy_shell", "dirt_bomb", "shield", "mirv"],
        },
        Control::switch("buy_heavy_shell"),
        Control::switch("buy_dirt_bomb"),
        Control::switch("buy_shield"),
        Control::switch("buy_mirv"),
    ];
    const REWARD_PARTS: &'static [RewardPart] = &[
        RewardPart::new("opponent_damage", 1.0),
        RewardPart::new("own_damage", 1.0),
        RewardPart::new("rounds", 1.0),
    ];

    fn feature_names() -> Vec<String> {
        let tank = "seen x y hp gold rounds_won shielded buried heavy_shells dirt_bombs shields mirvs";
        let turn = "present elevation power move landed tail_start_x tail_start_y tail_end_x tail_end_y hit \
                    damage_dealt self_damage raised_terrain";
        (named("match", "round turn wind_changed target_from target_to"))
            .chain(named("own", tank))
            .chain(named("opponent", tank))
            .chain(named("own_turn", turn))
            .chain(named("opponent_turn", turn))
            .chain(numbered("ground", GROUND_SAMPLES, "height"))
            .collect()
    }

    fn features(obs: &Obs, features: &mut [f32]) {
        let frame = Frame { obs, side: obs.active_bot_id };
        let (me, opponent) = (obs.me(), obs.opponent());
        let values = (frame.progress().into_iter())
            .chain(frame.tank(me))
            .chain(frame.tank(opponent))
            .chain(frame.turn(obs.turns_of(me).next()))
            .chain(frame.turn(obs.turns_of(opponent).next()))
            .chain(frame.ground());
        for (feature, value) in features.iter_mut().zip(values) {
            *feature = value.clamp(-1.0, 1.0) as f32;
        }
    }

    /// The weapon is the one in stock with the highest control, and each positive purchase is made while the
    /// gold lasts.
    fn action(obs: &Obs, controls: &[f32]) -> Action {
        let (aim, choices) = controls.split_at(AIM_CONTROLS);
        let (preferences, purchases) = choices.split_at(Weapon::ALL.len());
        let [elevation, power, drive] = [0, 1, 2].map(|index| f64::from(aim[index]));
        let (me, side) = (obs.me(), obs.active_bot_id);

        // Reversed, so that a tie goes to the standard shell.
        let in_stock =
            Weapon::ALL.into_iter().zip(preferences).rev().filter(|&(weapon, _)| me.ammo[weapon] > 0);
        let weapon = in_stock.max_by(|(_, one), (_, other)| one.total_cmp(other));
        let mut gold = me.gold;
        let buy = Weapon::FOR_SALE.into_iter().zip(purchases).filter_map(|(weapon, &wish)| {
            gold = gold.checked_sub(obs.weapons[weapon].cost).filter(|_| wish > 0.0)?;
            Some(weapon.into())
        });
        // Squaring puts the useful powers, which are low, in the middle of the control's range.
        let fraction = (power + 1.0) / 2.0;
        Action {
            weapon: weapon.map(|(weapon, _)| weapon.into()),
            angle: Some(side.angle_for(90.0 * (elevation + 1.0))),
            power: Some(fraction * fraction),
            buy: Some(buy.collect()),
            drive: Some(drive * side.forward() * obs.ruleset.max_move_per_turn),
        }
    }

    fn reward(before: &Obs, after: &Obs, parts: &mut [f32]) {
        let totals = |obs: &Obs| {
            let (me, opponent, hp) = (obs.me(), obs.opponent(), after.ruleset.starting_hp as f32);
            let lead = me.rounds_won as f32 - opponent.rounds_won as f32;
            [opponent.damage_taken as f32 / hp, -(me.damage_taken as f32) / hp, lead]
        };
        for (part, (before, after)) in parts.iter_mut().zip(totals(before).into_iter().zip(totals(after))) {
            *part = after - before;
        }
    }
}

/// An observation, seen with the bot's own edge at -1 and the far edge at 1.
struct Frame<'a> {
    obs: &'a Obs,
    side: BotId,
}

impl Frame<'_> {
    fn x(&self, x: f64) -> f64 {
        (2.0 * x / self.obs.ruleset.max_x() - 1.0) * self.side.forward()
    }

    fn y(&self, y: f64) -> f64 {
        y / self.obs.ruleset.map_height
    }

    fn progress(&self) -> [f64; MATCH_FEATURES] {
        let Obs { round_number, turn_number, ruleset: rules, .. } = self.obs;
        let [one, other] = self.obs.target_window().map(|x| self.x(x));
        [
            fraction(*round_number, rules.rounds),
            fraction(*turn_number, rules.max_turns),
            rules.has_wind_changed(*round_number, *turn_number).into(),
            one.min(other),
            one.max(other),
        ]
    }

    fn tank(&self, tank: &TankView) -> [f64; TANK_FEATURES] {
        let rules = &self.obs.ruleset;
        let [heavy, dirt, shields, mirvs] =
            Weapon::FOR_SALE.map(|weapon| f64::from(tank.ammo[weapon]) / FULL_STOCK);
        [
            tank.x.is_some().into(),
            tank.x.map_or(0.0, |x| self.x(x)),
            tank.y.map_or(0.0, |y| self.y(y)),
            fraction(tank.hp, rules.starting_hp),
            fraction(tank.gold, rules.starting_gold),
            fraction(tank.rounds_won, rules.rounds),
            tank.shield.into(),
            tank.buried.into(),
            heavy,
            dirt,
            shields,
            mirvs,
        ]
    }

    fn turn(&self, entry: Option<&Entry>) -> [f64; TURN_FEATURES] {
        let Some(entry) = entry else { return [0.0; TURN_FEATURES] };
        let rules = &self.obs.ruleset;
        let tail = &entry.projectile_path_tail;
        let [start, end] = [tail.first(), tail.last()]
            .map(|point| point.map_or([0.0; 2], |point| [self.x(point.x), self.y(point.y)]));
        [
            1.0,
            self.side.angle_for(entry.action.angle) / 90.0 - 1.0,
            2.0 * entry.action.power.sqrt() - 1.0,
            entry.action.move_applied * self.side.forward() / rules.max_move_per_turn.max(0.01),
            entry.impact.is_some().into(),
            start[0],
            start[1],
            end[0],
            end[1],
            entry.found_its_mark().into(),
            fraction(entry.damage_dealt, rules.starting_hp),
            fraction(entry.self_damage, rules.starting_hp),
            entry.raised_terrain.into(),
        ]
    }

    fn ground(&self) -> [f64; GROUND_SAMPLES] {
        std::array::from_fn(|sample| {
            let along = 2.0 * sample as f64 / (GROUND_SAMPLES - 1) as f64 - 1.0;
            let x = (along * self.side.forward() + 1.0) / 2.0 * self.obs.ruleset.max_x();
            self.y(terrain::height_at(&self.obs.terrain, x))
        })
    }
}

fn fraction(part: u32, whole: u32) -> f64 {
    f64::from(part) / f64::from(whole.max(1))
}
