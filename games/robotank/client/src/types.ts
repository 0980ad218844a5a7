// The game's messages. RULES.md explains every field.

export interface Contact {
  /** From centre to centre. */
  dist: number;
  /** Degrees clockwise from `radarPos`, from -180 to 180. */
  angle: number;
}

export interface Status {
  /** In percent. */
  health: number;
  posX: number;
  posY: number;
  /** 0 is north, which is +y, and 90 is east. */
  orientation: number;
  /** 0 is the tank's front and 90 its right. */
  gunOrient: number;
  /** Measured like the gun. */
  radarPos: number;
  /** The tanks that the radar passed in the last tick, nearest first. */
  contactPoints: Contact[];
  chainSpeedLeft: number;
  chainSpeedRight: number;
  /** Seconds since the start. */
  simulationTime: number;
  /** Hit points taken from others in the last tick. */
  causedDamage: number;
}

/** The field's figures and this tank's. Rates are for a second. */
export interface Specs {
  width: number;
  height: number;
  tickMs: number;
  timeLimit: number;
  tankRadius: number;
  outsideDamage: number;
  collisionDamage: number;
  gunRate: number;
  reloadTime: number;
  shellSpeed: number;
  shellRange: number;
  hitPoints: number;
  speed: number;
  turnRate: number;
  acceleration: number;
  damage: number;
  radarRange: number;
  radarRate: number;
}

export type Part = "armor" | "engine" | "cannon" | "radar";
export type ModelName = "standard" | "scout" | "heavy";
/** A custom model: 0 to 10 whole points for each part, within the budget. */
export type Points = Partial<Record<Part, number>>;
export type Model = ModelName | Points;

/** The orders that change in one tick. */
export interface Orders {
  speed?: [left: number, right: number];
  gun?: number;
  radar?: [min: number, max: number];
  fire?: true;
}

export type Result = "won" | "lost" | "draw";
