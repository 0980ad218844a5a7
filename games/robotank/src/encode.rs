//! The game as numbers. A status has no memory, so the controls that aim are relative to where the gun and the
//! radar now point: a policy with no memory can then hold a lock, and 0 means "stay".

use botyard_core::encode::{Control, RewardPart, named, numbered, squash, write};
use botyard_core::{Encode, math};

use crate::compass::{direction, relative};
use crate::{Action, Contact, RoboTank, Status};

const OWN_FEATURES: usize = 15;
const CONTACT_FEATURES: usize = 8;
const CONTACTS: usize = 3;

// A status does not hold the settings. These scales suit the defaults, and `squash` loses nothing on others.
const CENTRE: [f64; 2] = [400.0, 300.0];
const DISTANCE: f64 = 300.0;
const SECONDS: f64 = 60.0;
const SHELL_DAMAGE: f64 = 12.0;
/// Small angles decide a hit, and a sine hardly shows them.
const FINE_DEGREES: f64 = 10.0;

/// How far from the gun or the radar a control of 1 aims it.
const REACH_DEGREES: f64 = 30.0;

impl Encode for RoboTank {
    const FEATURES: usize = OWN_FEATURES + CONTACTS * CONTACT_FEATURES;
    const CONTROLS: &'static [Control] = &[
        Control::axis("left_chain", 5),
        Control::axis("right_chain", 5),
        Control::axis("gun", 21),
        Control::axis("radar", 21),
        Control::switch("fire"),
    ];
    const REWARD_PARTS: &'static [RewardPart] =
        &[RewardPart::new("damage_dealt", 1.0), RewardPart::new("own_damage", 1.0)];

    fn feature_names() -> Vec<String> {
        let own = "health x y heading_sin heading_cos gun_sin gun_cos radar_sin radar_cos gun_from_radar_sin \
                   gun_from_radar_cos left_chain right_chain time damage_dealt";
        let contact = "present distance from_front_sin from_front_cos from_gun_sin from_gun_cos \
                       from_radar_fine from_gun_fine";
        named("own", own).chain(numbered("contact", CONTACTS, contact)).collect()
    }

    #[inline]
    fn features(status: &Status, features: &mut [f32]) {
        let (own, contacts) = features.split_at_mut(OWN_FEATURES);
        write(own, own_features(status));
        contacts.fill(0.0);
        for (slot, contact) in contacts.chunks_exact_mut(CONTACT_FEATURES).zip(&status.contact_points) {
            write(slot, contact_features(status, contact));
        }
    }

    #[inline]
    fn action(status: &Status, controls: &[f32]) -> Action {
        let [left, right, gun, radar, fire] = std::array::from_fn(|index| f64::from(controls[index]));
        Action {
            speed: Some([left, right]),
            gun: Some(status.gun_orient + gun * REACH_DEGREES),
            radar: Some([status.radar_pos + radar * REACH_DEGREES; 2]),
            fire: fire > 0.0,
        }
    }

    #[inline]
    fn reward(before: &Status, after: &Status, parts: &mut [f32]) {
        let has_ticked = after.simulation_time > before.simulation_time;
        let dealt = if has_ticked { after.caused_damage } else { 0.0 };
        parts.copy_from_slice(&[dealt, after.health - before.health].map(|part| (part / 100.0) as f32));
    }
}

fn own_features(status: &Status) -> [f64; OWN_FEATURES] {
    let (heading, gun, radar) =
        (direction(status.orientation), direction(status.gun_orient), direction(status.radar_pos));
    let gun_from_radar = relative(gun, radar);
    [
        status.health / 100.0,
        squash(status.pos_x - CENTRE[0], CENTRE[0]),
        squash(status.pos_y - CENTRE[1], CENTRE[1]),
        heading.x,
        heading.y,
        gun.x,
        gun.y,
        radar.x,
        radar.y,
        gun_from_radar.x,
        gun_from_radar.y,
        status.chain_speed_left,
        status.chain_speed_right,
        squash(status.simulation_time, SECONDS),
        squash(status.caused_damage, SHELL_DAMAGE),
    ]
}

fn contact_features(status: &Status, contact: &Contact) -> [f64; CONTACT_FEATURES] {
    let from_front = status.radar_pos + contact.angle;
    let from_gun = math::turn_between(status.gun_orient, from_front);
    let (front, gun) = (direction(from_front), direction(from_gun));
    let [fine_radar, fine_gun] = [contact.angle, from_gun].map(|angle| squash(angle, FINE_DEGREES));
    [1.0, squash(contact.dist, DISTANCE), front.x, front.y, gun.x, gun.y, fine_radar, fine_gun]
}
