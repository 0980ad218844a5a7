import { type Point, RoboBase, type Status } from "../src/robobase.ts";

const MUNCH_SECONDS = 5;
/** A frightened rabbit picks the safest of this many random places. */
const BURROWS = 6;

/** Drives from place to place, rests at each, and runs from what it sees ahead. */
export default class Rabbit extends RoboBase {
  readonly name = "rabbit";
  private goal!: Point;
  private state: "roaming" | "munching" | "fleeing" = "roaming";
  private munchUntil = 0;

  protected override onStart(): void {
    this.goal = this.somewhere();
    this.radar(-45, 45);
  }

  protected override onStatus({ contactPoints: [enemy], simulationTime }: Status): void {
    if (enemy && this.state !== "fleeing") {
      this.goal = this.burrowAwayFrom(this.locate(enemy));
      this.state = "fleeing";
    }
    if (this.state === "munching") {
      if (simulationTime < this.munchUntil) return;
      this.goal = this.somewhere();
      this.state = "roaming";
    }
    if (this.hasReached(this.goal)) {
      this.speed(0, 0);
      this.munchUntil = simulationTime + MUNCH_SECONDS;
      this.state = "munching";
    } else {
      this.driveTo(this.goal);
    }
  }

  private burrowAwayFrom(enemy: Point): Point {
    const { posX, posY } = this.status;
    const safety = ({ x, y }: Point): number => (x - posX) * (posX - enemy.x) + (y - posY) * (posY - enemy.y);
    const places = Array.from({ length: BURROWS }, () => this.somewhere());
    return places.reduce((safest, place) => (safety(place) > safety(safest) ? place : safest));
  }
}
