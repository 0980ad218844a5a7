//! The last turn's deeds, as events for the viewer.

use botyard_core::scene::{BlastStyle, Event, Handling};
use botyard_core::{Film, Seat, SeatSet};

use crate::draw;
use crate::world::{Death, Deed, World};

pub fn turn(world: &World, film: &mut Film) {
    for seat in world.began_turn.iter() {
        let robot = &world.robots[seat];
        // Nearly every bid is 1, and calling those out would hide the ones that matter.
        if matches!(robot.death, None | Some(Death::Drowned)) && !matches!(robot.bid, 0 | 1) {
            film.event(Event::Call { text: robot.bid.to_string() }).of(seat).seen_by(SeatSet::only(seat));
        }
        for handling in [Handling::Picked, Handling::Delivered, Handling::Dropped] {
            cargo(world, seat, handling, film);
        }
        let mut culprit = Some(seat);
        for &deed in &robot.deeds {
            match deed {
                Deed::Pushed(direction, by) => {
                    culprit = by;
                    film.event(Event::Push { target: seat, direction: draw::degrees(direction).into() })
                        .seat = by;
                }
                Deed::Died(death) => die(world, seat, death, culprit, film),
                Deed::Scored(points) => {
                    film.event(Event::Caption { text: format!("scores {points}") }).of(seat);
                }
                _ => {}
            }
        }
    }
}

fn cargo(world: &World, seat: Seat, handling: Handling, film: &mut Film) {
    let handled = world.robots[seat].deeds.iter().filter_map(|&deed| match (deed, handling) {
        (Deed::Picked(id), Handling::Picked)
        | (Deed::Dropped(id), Handling::Dropped)
        | (Deed::Delivered(id), Handling::Delivered) => world.freight.find(id),
        _ => None,
    });
    let (count, weight) =
        handled.fold((0, 0), |(count, weight), (package, _)| (count + 1, weight + u64::from(package.weight)));
    if count > 0 {
        film.event(Event::Cargo { handling, count, weight }).of(seat).seen_by(SeatSet::only(seat));
    }
    if count > 0 && handling == Handling::Delivered {
        let text = format!("delivers {count} package{} for {weight}", if count == 1 { "" } else { "s" });
        film.event(Event::Caption { text }).of(seat).seen_by(SeatSet::only(seat));
    }
}

/// The culprit is the robot itself unless it was pushed, and a log may not show by whom.
fn die(world: &World, seat: Seat, death: Death, culprit: Option<Seat>, film: &mut Film) {
    let at = draw::resting_place(world, seat);
    let style = if death == Death::Drowned { BlastStyle::Splash } else { BlastStyle::Sparks };
    film.event(Event::Blast { style, x: at.x.into(), y: at.y.into(), radius: 0.8.into() });
    film.event(Event::Destroyed { target: seat }).seat = culprit;
    let text = if death == Death::Drowned && culprit != Some(seat) {
        "was pushed into the water"
    } else {
        death.story()
    };
    film.event(Event::Caption { text: text.into() }).of(seat);
}
