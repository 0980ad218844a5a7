//! A robot's view as numbers, for learning. RULES.md lists the layout.

use std::collections::BTreeSet;

use botyard_core::Encode;
use botyard_core::encode::{self, Control, RewardPart, named, numbered};
use botyard_core::math::libm;

use crate::board::tile;
use crate::{Action, Board, Command, Courier, Direction, Event, Obs, Package, Square, Window};

const SELF: usize = 10;
/// Walls, water, bases and rivals.
const LAYERS: usize = 4;
const LAYER: usize = Window::SIDE * Window::SIDE;
const PARCELS: usize = 6;
const RIVALS: usize = 3;
/// Whether the thing exists, how far east and north it is, and one more fact about it.
const MARKER: usize = 4;
/// The offset, in squares, that is written as one half.
const HALF_OFFSET: f32 = 4.0;

impl Encode for Courier {
    const FEATURES: usize = SELF + LAYERS * LAYER + MARKER * (2 * PARCELS + RIVALS + Obs::BASES);
    const CONTROLS: &'static [Control] = &[
        Control::Choice {
            name: "command",
            options: &["north", "east", "south", "west", "pick", "deliver", "wait"],
        },
        Control::axis("bid", 13),
    ];
    const REWARD_PARTS: &'static [RewardPart] = &[
        RewardPart::new("delivered", 1.0),
        RewardPart::new("loaded", 0.1),
        RewardPart::new("spent", 0.001),
        RewardPart::new("died", 0.0),
    ];

    fn feature_names() -> Vec<String> {
        let own = "alive money turn load carried here can_pick can_deliver x y";
        let offset = |place: usize| place as isize - Board::MARGIN as isize;
        let layer = |kind| {
            let (east, north) = (move |at| offset(at % Window::SIDE), move |at| offset(at / Window::SIDE));
            (0..LAYER).map(move |at| format!("{kind}.east{:+}.north{:+}", east(at), north(at)))
        };
        (named("own", own).chain(["wall", "water", "base", "rival"].into_iter().flat_map(layer)))
            .chain(numbered("carried", PARCELS, "present east north weight"))
            .chain(numbered("offered", PARCELS, "present east north weight"))
            .chain(numbered("rival", RIVALS, "present east north active"))
            .chain(numbered("base", Obs::BASES, "present east north taken"))
            .collect()
    }

    fn features(obs: &Obs, features: &mut [f32]) {
        features.fill(0.0);
        let (own, rest) = features.split_at_mut(SELF);
        let (layers, markers) = rest.split_at_mut(LAYERS * LAYER);
        own.copy_from_slice(&about_self(obs));
        draw_layers(obs, layers);

        let (carried, rest) = markers.split_at_mut(MARKER * PARCELS);
        let (offered, rest) = rest.split_at_mut(MARKER * PARCELS);
        let (rivals, bases) = rest.split_at_mut(MARKER * RIVALS);
        let parcel = |package: &Package| (package.to, share(obs, package.weight.into()).min(1.0));
        mark(obs, obs.carrying.iter().map(parcel), carried);
        mark(obs, obs.here.iter().filter(|package| package.weight <= obs.room()).map(parcel), offered);
        mark(obs, obs.rivals().map(|rival| (rival.at, f32::from(!rival.events.is_empty()))), rivals);
        let is_taken = |base| obs.rivals().any(|rival| rival.at == base);
        mark(obs, obs.bases.iter().map(|&base| (base, f32::from(is_taken(base)))), bases);
    }

    fn action(obs: &Obs, controls: &[f32]) -> Action {
        let choice = (1..7).fold(0, |best, next| if controls[next] > controls[best] { next } else { best });
        let command = match choice {
            0..4 => Command::Move(Direction::ALL[choice]),
            4 => Command::Pick(obs.fitting(nearest_first(obs)).collect()),
            5 => Command::Drop(obs.deliverable().collect()),
            _ => Command::WAIT,
        };
        // The middle half of the range is the cheapest bid, and beyond it bids grow geometrically to all the money.
        let (urge, money) = (f64::from(controls[7]), f64::from(obs.money.max(1)));
        let size = libm::pow(money, (2.0 * urge.abs() - 1.0).max(0.0)).round().min(money) as i64;
        command.bidding(if urge < 0.0 { -size } else { size })
    }

    fn reward(before: &Obs, after: &Obs, parts: &mut [f32]) {
        parts.copy_from_slice(&[
            share(after, delivered(before, after) as i64),
            share(after, i64::from(after.load) - i64::from(before.load)),
            (i64::from(after.money) - i64::from(before.money)) as f32,
            f32::from(after.alive) - f32::from(before.alive),
        ]);
    }
}

fn share(obs: &Obs, weight: i64) -> f32 {
    weight as f32 / obs.capacity.max(1) as f32
}

fn squash(value: f32, half: f32) -> f32 {
    encode::squash(value.into(), half.into()) as f32
}

fn about_self(obs: &Obs) -> [f32; SELF] {
    [
        f32::from(obs.alive),
        squash(obs.money as f32, 1000.0),
        squash(obs.turn as f32, 100.0),
        share(obs, obs.load.into()).min(1.0),
        squash(obs.carrying.len() as f32, 4.0),
        squash(obs.here.len() as f32, 4.0),
        f32::from(obs.here.iter().any(|package| package.weight <= obs.room())),
        f32::from(obs.deliverable().next().is_some()),
        squash(obs.at.x.into(), 16.0),
        squash(obs.at.y.into(), 16.0),
    ]
}

fn draw_layers(obs: &Obs, layers: &mut [f32]) {
    for (layer, wanted) in layers.chunks_mut(LAYER).zip([tile::WALL, tile::WATER, tile::BASE]) {
        let tiles = obs.around.0.as_flattened();
        layer.iter_mut().zip(tiles).for_each(|(feature, &tile)| *feature = f32::from(tile == wanted));
    }
    let within = |theirs: u16, ours: u16| {
        (usize::from(theirs) + Board::MARGIN).checked_sub(ours.into()).filter(|&along| along < Window::SIDE)
    };
    for rival in obs.rivals() {
        if let Some((column, row)) = within(rival.at.x, obs.at.x).zip(within(rival.at.y, obs.at.y)) {
            layers[3 * LAYER + row * Window::SIDE + column] = 1.0;
        }
    }
}

/// Writes as many of the nearest things as there is room for.
fn mark(obs: &Obs, things: impl Iterator<Item = (Square, f32)>, markers: &mut [f32]) {
    let mut things = Vec::from_iter(things);
    things.sort_by_key(|&(square, _)| obs.at.distance(square));
    let offset = |theirs: u16, ours: u16| squash(f32::from(theirs) - f32::from(ours), HALF_OFFSET);
    for (marker, (square, fact)) in markers.chunks_mut(MARKER).zip(things) {
        marker.copy_from_slice(&[1.0, offset(square.x, obs.at.x), offset(square.y, obs.at.y), fact]);
    }
}

fn nearest_first(obs: &Obs) -> Vec<Package> {
    let mut here = obs.here.clone();
    here.sort_by_key(|package| obs.at.distance(package.to));
    here
}

/// The wire does not tell a delivery from a package that a push knocked loose on its destination. A drop that
/// could be either counts for nothing, so that being pushed cannot be farmed for reward.
fn delivered(before: &Obs, after: &Obs) -> u64 {
    let Some(me) = after.me().filter(|_| after.turn > before.turn) else { return 0 };
    let drops =
        me.events.iter().map_while(|&event| if let Event::Drop(id) = event { Some(id) } else { None });
    let mut dropped = Vec::from_iter(drops);
    let drowned = !after.alive;
    if dropped.len() < me.events.len() || drowned {
        dropped.pop();
    }
    let mut dropped = BTreeSet::from_iter(dropped);
    after.here.iter().for_each(|package| _ = dropped.remove(&package.id));
    let arrived =
        before.carrying.iter().filter(|package| package.to == before.at && dropped.contains(&package.id));
    arrived.map(|package| u64::from(package.weight)).sum()
}
