import { type Point, RoboBase, type Status, shortWay } from "../src/robobase.ts";

const FIRING_DISTANCE = 200;
const FOLLOWING_DISTANCE = 90;
const AIM_DEGREES = 4;
const LOCK_DEGREES = 10;
/** How long it keeps its radar on the place where it last saw its prey. */
const PATIENCE_SECONDS = 0.4;

/** Scans, follows what it finds, and fires when it is near. */
export default class SimpleHunter extends RoboBase {
  readonly name = "simplehunter";
  /** The prey's last known place, or else a place to search. */
  private goal?: Point;
  private seenAt = -Infinity;

  protected override onStatus({ contactPoints: [prey], simulationTime }: Status): void {
    if (prey) {
      this.goal = this.locate(prey);
      this.seenAt = simulationTime;
    }
    if (this.goal && simulationTime - this.seenAt < PATIENCE_SECONDS) {
      this.hunt(this.goal);
    } else {
      this.search();
    }
  }

  private search(): void {
    if (!this.goal || this.hasReached(this.goal)) this.goal = this.somewhere();
    this.driveTo(this.goal);
    this.radar(0, 360);
  }

  private hunt(prey: Point): void {
    const [angle, distance] = [Math.round(this.angleTo(prey)), this.distanceTo(prey)];
    if (distance > FOLLOWING_DISTANCE) {
      this.driveTo(prey);
    } else {
      this.speed(0, 0);
    }
    this.radar(angle - LOCK_DEGREES, angle + LOCK_DEGREES);
    this.gun(angle);
    const isAimed = Math.abs(shortWay(angle - this.status.gunOrient)) < AIM_DEGREES;
    if (isAimed && distance < FIRING_DISTANCE) this.fire();
  }
}
