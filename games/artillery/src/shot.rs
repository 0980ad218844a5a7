//! From the muzzle to the crater.

use botyard_core::math::Vec2;

use crate::ballistics::{Landing, Struck, Trajectory};
use crate::round::Round;
use crate::ruleset::Ruleset;
use crate::tank::Harm;
use crate::terrain::snap;
use crate::weapons::{Spec, Weapon};

/// One body in the air.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// Seconds after the shot at which its trajectory begins.
    pub delay: f64,
    pub trajectory: Trajectory,
    pub landing: Landing,
}

impl Flight {
    pub fn burst(&self) -> Option<Vec2> {
        (self.landing.struck != Struck::Nothing).then_some(self.landing.point)
    }
}

#[derive(Clone, Debug)]
pub struct Shot {
    /// What each body does where it lands.
    pub charge: Spec,
    /// The shell, or the warhead that keeps to the shell's path.
    pub main: Flight,
    /// The other warheads of a MIRV that split.
    pub warheads: Vec<Flight>,
}

/// What a shot did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    /// Indexed by seat.
    pub harm: [Harm; 2],
    pub raised_terrain: bool,
    pub buried_opponent: bool,
}

impl Shot {
    /// Flies the active tank's shot. Every warhead meets the ground as it stands now.
    pub fn fly(round: &Round, rules: &Ruleset, weapon: Weapon, charge: Spec, trajectory: Trajectory) -> Self {
        let shooter = &round.tanks[round.active];
        let hulls = round.tanks.each_ref().map(|tank| rules.hull(tank.position));
        let flight = |delay, trajectory: Trajectory| Flight {
            delay,
            trajectory,
            landing: trajectory.land(round.terrain.heights(), &hulls),
        };
        let main = if shooter.buried {
            let landing = Landing { time: 0.0, point: shooter.position, struck: Struck::Tank };
            Flight { delay: 0.0, trajectory, landing }
        } else {
            flight(0.0, trajectory)
        };
        let apex = trajectory.apex_time();
        let Some(split) = rules.mirv_split.filter(|_| weapon == Weapon::Mirv && apex < main.landing.time)
        else {
            return Self { charge, main, warheads: Vec::new() };
        };
        // They fan out to alternate sides, the first toward the opponent.
        let warheads = (1..split.warheads).map(|index| {
            let side = if (index as usize + round.active) % 2 == 1 { 1.0 } else { -1.0 };
            flight(apex, trajectory.branch(apex, side * f64::from(index.div_ceil(2)) * split.spread_ms))
        });
        Self { charge: charge.scaled(split.warhead_share), main, warheads: warheads.collect() }
    }

    pub fn flights(&self) -> impl Iterator<Item = &Flight> {
        std::iter::once(&self.main).chain(&self.warheads)
    }

    pub fn detonate(&self, round: &mut Round, rules: &Ruleset) -> Effects {
        let bursts = || self.flights().filter_map(Flight::burst);
        if bursts().next().is_none() {
            return Effects::default();
        }
        let harm = round.tanks.each_mut().map(|tank| {
            let hull = rules.hull(tank.position);
            tank.suffer(bursts().map(|burst| self.charge.damage_at(hull.distance_to(burst))).sum())
        });

        let (shooter, opponent) = (round.active, 1 - round.active);
        let muzzle = round.tanks[shooter].position;
        let mut change = self.charge.ground_change;
        if round.tanks[shooter].buried && self.charge.damage > 0 {
            // A burst from below throws off the whole cover.
            change = change.min(muzzle.y - round.terrain.height_at(muzzle.x));
        }
        let Landing { struck, point, .. } = self.main.landing;
        let mut raised_terrain = struck == Struck::Ground && snap(point.y) > snap(muzzle.y);
        for burst in bursts() {
            raised_terrain |= round.terrain.reshape(burst.x, self.charge.radius, change);
        }

        let was_buried = round.tanks[opponent].buried;
        for tank in &mut round.tanks {
            tank.settle(&round.terrain, rules.tank_height);
        }
        round.look(rules);
        Effects { harm, raised_terrain, buried_opponent: round.tanks[opponent].buried && !was_buried }
    }
}
