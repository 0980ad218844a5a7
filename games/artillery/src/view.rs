//! What a seat is told.

use botyard_core::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Artillery;
use crate::history::Entry;
use crate::ruleset::Ruleset;
use crate::shared::Shared;
use crate::tank::BotId;
use crate::terrain::snap;
use crate::weapons::{PerWeapon, Spec};

/// Every observation repeats all of this, so a bot may ignore it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Brief {
    pub bot_id: BotId,
    pub ruleset: Shared<Ruleset>,
    pub weapons: Shared<PerWeapon<Spec>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Obs {
    /// The same for a whole match, and different for each seat.
    pub match_id: String,
    /// Counts from 1.
    pub round_number: u32,
    /// Counts both tanks' turns in this round, from 1.
    pub turn_number: u32,
    pub max_turns: u32,
    /// The bot that is being asked.
    pub active_bot_id: BotId,
    /// Always `null`: the wind is hidden.
    pub wind: (),
    pub ruleset: Shared<Ruleset>,
    /// The height of the ground at each whole x. It runs straight in between.
    pub terrain: Vec<f64>,
    pub weapons: Shared<PerWeapon<Spec>>,
    /// The left tank, then the right.
    pub tanks: [TankView; 2],
    /// This round's turns, oldest first.
    pub turn_history: Vec<Shared<Entry>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TankView {
    pub bot_id: BotId,
    /// `null` for an opponent that is out of sight.
    pub x: Option<f64>,
    /// `null` for an opponent that is out of sight.
    pub y: Option<f64>,
    pub hp: u32,
    pub gold: u32,
    /// The count of standard shells never falls.
    pub ammo: PerWeapon<u32>,
    /// Whether a shield is up.
    pub shield: bool,
    pub alive: bool,
    /// Whether ground covers the hull.
    pub buried: bool,
    pub rounds_won: u32,
    /// Hit points lost in the whole match so far.
    pub damage_taken: u32,
    /// Only the opponent has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visibility: Option<Visibility>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Visibility {
    /// Whether the opponent is in sight now.
    pub confirmed: bool,
    /// The opposite of `confirmed`.
    pub approximate: bool,
    /// `null` until the opponent has been seen in this round.
    pub last_known_x: Option<f64>,
    pub last_known_y: Option<f64>,
    /// That position includes every move up to and including this turn's. Zero is the start of the round.
    pub last_known_turn: Option<u32>,
    /// `[low, high]`. The opponent is somewhere inside.
    pub target_window_x: [f64; 2],
    /// `[low, high]`.
    pub map_bounds_x: [f64; 2],
}

impl Obs {
    pub(crate) fn me(&self) -> &TankView {
        &self.tanks[self.active_bot_id.seat()]
    }

    pub(crate) fn opponent(&self) -> &TankView {
        &self.tanks[1 - self.active_bot_id.seat()]
    }

    pub(crate) fn target_window(&self) -> [f64; 2] {
        self.opponent().visibility.map_or([0.0, self.ruleset.max_x()], |sight| sight.target_window_x)
    }

    /// A tank's turns in this round, newest first.
    pub(crate) fn turns_of(&self, tank: &TankView) -> impl Iterator<Item = &Entry> {
        self.turn_history.iter().rev().map(|entry| &**entry).filter(|entry| entry.bot_id == tank.bot_id)
    }
}

pub fn brief(game: &Artillery, seat: Seat) -> Brief {
    Brief { bot_id: BotId::of(seat), ruleset: game.rules.clone(), weapons: game.specs.clone() }
}

pub fn observe(game: &Artillery, seat: Seat, obs: &mut Obs) {
    let round = &game.round;
    obs.match_id.clone_from(&game.match_ids[seat]);
    obs.round_number = round.number;
    obs.turn_number = round.turn;
    obs.max_turns = game.rules.max_turns;
    obs.active_bot_id = BotId::of(seat);
    share(&mut obs.ruleset, &game.rules);
    share(&mut obs.weapons, &game.specs);
    obs.terrain.clear();
    obs.terrain.extend_from_slice(round.terrain.heights());
    obs.tanks = [tank_view(game, 0, seat), tank_view(game, 1, seat)];

    // An entry is only ever appended to one history, so sharing it means sharing all before it.
    let shared = obs.turn_history.iter().zip(&round.history).rposition(|(old, new)| Shared::ptr_eq(old, new));
    let kept = shared.map_or(0, |last| last + 1);
    obs.turn_history.truncate(kept);
    obs.turn_history.extend_from_slice(&round.history[kept..]);
}

/// Spares two atomic operations on nearly every turn.
fn share<T>(copy: &mut Shared<T>, original: &Shared<T>) {
    if !Shared::ptr_eq(copy, original) {
        *copy = original.clone();
    }
}

fn tank_view(game: &Artillery, seat: Seat, viewer: Seat) -> TankView {
    let round = &game.round;
    let tank = &round.tanks[seat];
    let position = (seat == viewer || round.in_sight).then_some(tank.position);
    TankView {
        bot_id: BotId::of(seat),
        x: position.map(|position| position.x),
        y: position.map(|position| snap(position.y)),
        hp: tank.hp,
        gold: tank.gold,
        ammo: tank.ammo,
        shield: tank.shield,
        alive: tank.hp > 0,
        buried: tank.buried,
        rounds_won: game.tallies[seat].rounds_won,
        damage_taken: game.tallies[seat].damage_taken,
        visibility: (seat != viewer).then(|| Visibility {
            confirmed: round.in_sight,
            approximate: !round.in_sight,
            last_known_x: tank.sighting.map(|sighting| sighting.position.x),
            last_known_y: tank.sighting.map(|sighting| snap(sighting.position.y)),
            last_known_turn: tank.sighting.map(|sighting| sighting.turn),
            target_window_x: round.target_window(seat, &game.rules),
            map_bounds_x: [0.0, game.rules.max_x()],
        }),
    }
}
