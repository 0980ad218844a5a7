//! A shot: where it goes, and what it does there.

use botyard_core::math::{Vec2, wrap};
use botyard_core::{Report, Seat};

use crate::grid::Tile;
use crate::rounding::whole;
use crate::terrain::WHOLE;
use crate::{Laser, Special, film};

#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub shooter: Seat,
    pub from: Vec2,
    pub to: Vec2,
    pub angle: f64,
    pub width: f64,
    pub damage: f64,
    pub stopped_by: Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Tank(Seat),
    /// An obstacle, or the first tile outside the arena.
    Tile(Tile),
}

impl Laser {
    /// Spends the charge and finds the beam's end. It harms nothing yet, so that all of a tick's shots meet
    /// the same world.
    pub(crate) fn shoot(&mut self, shooter: Seat, power: f64) -> Beam {
        let (laser, tank) = (&self.config.laser, &mut self.tanks[shooter]);
        tank.charge = (tank.charge - power).max(0.0);
        tank.special = tank.special.filter(|&special| special != Special::Cloak);
        let error = tank.specs.aim_error + laser.speed_error * tank.pace();
        let angle = tank.turret.now.degrees + self.luck.between(-error, error);
        let (from, path) = (tank.position, Vec2::from_degrees(angle));
        let (width, damage) = (laser.width * power, tank.specs.damage * power);

        let (mut length, tile) = self.terrain.grid.cast(from, path);
        let mut stopped_by = Stop::Tile(tile);
        for seat in self.alive.iter().filter(|&seat| seat != shooter) {
            let offset = self.tanks[seat].position - from;
            let reached = offset.reached_along(path, self.config.tank_radius + width / 2.0);
            if let Some(distance) = reached.filter(|&distance| distance < length && offset.dot(path) > 0.0) {
                (length, stopped_by) = (distance, Stop::Tank(seat));
            }
        }
        Beam { shooter, from, to: from + path * length, angle, width, damage, stopped_by }
    }

    pub(crate) fn strike(&mut self, beam: &Beam, report: &mut Report) {
        film::beam(report, self, beam);
        match beam.stopped_by {
            Stop::Tank(target) => {
                let tank = &mut self.tanks[target];
                let (damage, absorbed) = tank.take_hit(beam.damage, &self.config);
                tank.hit_from = Some(wrap((beam.angle + 180.0).round()));
                if tank.team != self.tanks[beam.shooter].team {
                    self.tanks[beam.shooter].score += damage;
                }
                film::hit(report, self, beam.shooter, target, (damage, absorbed));
            }
            Stop::Tile(struck) if self.terrain.contains(struck) => self.burn(beam, struck),
            Stop::Tile(_) => {}
        }
    }

    /// Wears the tile that was struck, and any other under the beam's square tip.
    fn burn(&mut self, beam: &Beam, struck: Tile) {
        let amount = whole((beam.damage * self.config.laser.wear).min(WHOLE.into())) as u8;
        let half = Vec2::new(beam.width, beam.width) * 0.5;
        let (low, high) = (Tile::at(beam.to - half), Tile::at(beam.to + half));
        for row in low.row.min(struck.row)..=high.row.max(struck.row) {
            for column in low.column.min(struck.column)..=high.column.max(struck.column) {
                self.terrain.wear(Tile::new(column, row), amount, self.tick + 1);
            }
        }
    }
}
