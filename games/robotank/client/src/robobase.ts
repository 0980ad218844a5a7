import type { Contact, Model, Orders, Specs, Status } from "./types.ts";

export type { Contact, Model, Specs, Status };

export interface Point {
  x: number;
  y: number;
}

/** The error in heading at which `driveTo` stops driving and only turns. */
const PIVOT_DEGREES = 60;

/** The same turn, from -180 to 180. */
export function shortWay(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

/**
 * Extend this, override `onStatus`, and make the class its file's default export.
 * It knows no transport, so the same robot plays over a socket and as a bundled bot.
 */
export abstract class RoboBase {
  abstract readonly name: string;
  readonly model: Model = "standard";
  /** Known from `onStart` on. */
  protected specs!: Specs;
  /** The latest one. */
  protected status!: Status;
  private orders: Orders = {};

  /** Runs once, before the first status. */
  protected onStart(): void {}

  /** Runs on every tick. */
  protected onStatus(_status: Status): void {}

  /** Each chain's speed, from -1 to 1. Like the gun's and the radar's, this order stands until changed. */
  protected speed(left: number, right: number): void {
    this.orders.speed = [left, right];
  }

  /** Turns the gun to this angle from the tank's front. */
  protected gun(degrees: number): void {
    this.orders.gun = degrees;
  }

  /** Sweeps the arc that runs clockwise from `min` to `max`. `radar(0, 360)` spins. */
  protected radar(min: number, max: number): void {
    this.orders.radar = [min, max];
  }

  /** Fires in this tick, if the gun is loaded. */
  protected fire(): void {
    this.orders.fire = true;
  }

  /** Where a contact of the latest status is on the field. */
  protected locate({ dist, angle }: Contact): Point {
    const { posX, posY, orientation, radarPos } = this.status;
    const bearing = ((orientation + radarPos + angle) * Math.PI) / 180;
    return { x: posX + dist * Math.sin(bearing), y: posY + dist * Math.cos(bearing) };
  }

  protected distanceTo({ x, y }: Point): number {
    return Math.hypot(x - this.status.posX, y - this.status.posY);
  }

  /** From the tank's front, as `gun` and `radar` take it. */
  protected angleTo({ x, y }: Point): number {
    const bearing = (Math.atan2(x - this.status.posX, y - this.status.posY) * 180) / Math.PI;
    return shortWay(bearing - this.status.orientation);
  }

  /** Steers for this tick, so call it on every tick of the way. */
  protected driveTo(point: Point): void {
    const tenths = Math.round(10 * Math.max(-1, Math.min(1, this.angleTo(point) / PIVOT_DEGREES)));
    const ahead = 10 - Math.abs(tenths);
    this.speed((ahead + tenths) / 10, (ahead - tenths) / 10);
  }

  /** A random place, well inside the field. */
  protected somewhere(): Point {
    const along = (side: number): number => side * (0.15 + 0.7 * Math.random());
    return { x: along(this.specs.width), y: along(this.specs.height) };
  }

  protected hasReached(point: Point): boolean {
    return this.distanceTo(point) < 2 * this.specs.tankRadius;
  }

  /** For a transport: the match begins. */
  begin(specs: Specs): void {
    this.specs = specs;
    this.onStart();
  }

  /** For a transport: gives the orders that were given since the last tick. */
  tick(status: Status): Orders {
    this.status = status;
    this.onStatus(status);
    const orders = this.orders;
    this.orders = {};
    return orders;
  }
}
