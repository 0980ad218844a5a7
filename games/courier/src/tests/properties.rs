//! What holds in every turn of every game.

use super::*;
use crate::world::Deed;
use crate::{Knowledge, Whereabouts};

const IDS: std::ops::Range<PackageId> = 0..12;

fn weight(table: &Table, id: PackageId) -> u64 {
    table.game.world.freight.find(id).unwrap().0.weight.into()
}

/// The packages on every square and in every hold.
fn in_play(table: &Table) -> Vec<PackageId> {
    let world = &table.game.world;
    let squares = (1..=world.board.width()).flat_map(|x| (1..=world.board.height()).map(move |y| at(x, y)));
    let lying = squares.flat_map(|square| world.freight.lying_at(square));
    let carried = (0..world.robots.len()).flat_map(|seat| world.freight.carried_by(seat));
    lying.chain(carried).map(|package| package.id).collect()
}

proptest! {
    #![proptest_config(trials(400))]

    #[test]
    fn every_package_is_in_one_place_or_was_delivered_or_lost_once(brawl in brawls()) {
        let mut gone = Vec::new();
        brawl.follow(|before, _, after| {
            for (seat, robot) in after.game.world.robots.iter().enumerate() {
                let mut held = Vec::from_iter(before.obs(seat).carrying.iter().map(|package| package.id));
                let mut points = 0;
                for &deed in &robot.deeds {
                    match deed {
                        Deed::Picked(id) => held.push(id),
                        Deed::Dropped(id) | Deed::Delivered(id) => {
                            held.remove(held.iter().position(|&it| it == id).expect("it was carried"));
                        }
                        Deed::Died(_) => gone.append(&mut held),
                        _ => {}
                    }
                    if let Deed::Delivered(id) = deed {
                        assert_eq!(after.game.world.freight.find(id).unwrap().0.to, before.obs(seat).at);
                        points += weight(after, id);
                        gone.push(id);
                    }
                }
                assert_eq!(after.score(seat), before.score(seat) + points);
                let (obs, load) = (after.obs(seat), held.iter().map(|&id| weight(after, id)).sum::<u64>());
                assert_eq!((obs.carrying.len(), u64::from(obs.load)), (held.len(), load));
                assert!(obs.load <= obs.capacity);
            }
            let mut all = in_play(after);
            assert_eq!(all.len(), after.game.world.freight.left());
            all.extend(&gone);
            all.sort();
            assert_eq!(all, Vec::from_iter(IDS));
        });
    }

    #[test]
    fn money_is_the_purse_less_the_bids_that_stood(brawl in brawls()) {
        let mut spent = [0; 5];
        brawl.follow(|_, inputs, after| {
            for (seat, input) in inputs.iter().enumerate() {
                match input {
                    Input::Act { action, .. } if (1..=70 - spent[seat]).contains(&action.bid.unsigned_abs()) => {
                        spent[seat] += action.bid.unsigned_abs();
                        assert!(matches!(after.death(seat), None | Some(Death::Drowned)));
                    }
                    _ => assert!(after.game.is_out(seat)),
                }
                assert_eq!(u64::from(after.obs(seat).money), 70 - spent[seat]);
            }
        });
    }

    #[test]
    fn robots_stay_on_land_and_those_apart_never_come_to_share_a_square(brawl in brawls()) {
        brawl.follow(|before, _, after| {
            let (was, world) = (before.game.world.crowd.at, &after.game.world);
            for seat in world.crowd.alive.iter() {
                assert!(world.board.is_land(world.crowd.at[seat]));
                let mut sharers = world.crowd.alive.iter().filter(|&it| world.crowd.at[it] == world.crowd.at[seat]);
                assert!(sharers.all(|other| was[other] == was[seat]));
            }
        });
    }

    #[test]
    fn what_a_robot_is_sure_of_is_true(brawl in brawls()) {
        let mut known = Knowledge::new(&brawl.table.game.brief(0));
        known.update(&brawl.table.obs(0));
        brawl.follow(|_, _, after| {
            if after.game.is_out(0) {
                return;
            }
            known.update(&after.obs(0));
            assert!(known.score() >= after.score(0));
            for id in IDS {
                let (package, place) = after.game.world.freight.find(id).unwrap();
                assert!(known.package(id).is_none_or(|it| it == package));
                let holds = match known.whereabouts(id) {
                    None => matches!(place, Place::Lying(_)),
                    Some(Whereabouts::Lying(square)) => place == Place::Lying(square),
                    Some(Whereabouts::Rumoured(square)) => [Place::Lying(square), Place::Gone].contains(&place),
                    // A death is not announced until the robot is missing from the next reply.
                    Some(Whereabouts::Carried(robot)) if after.game.is_out(robot as Seat - 1) => place == Place::Gone,
                    Some(Whereabouts::Carried(robot)) => place == Place::Carried(robot as Seat - 1),
                    Some(Whereabouts::Gone) => place == Place::Gone,
                };
                assert!(holds, "package {id} is {place:?}, and is thought {:?}", known.whereabouts(id));
            }
        });
    }
}
