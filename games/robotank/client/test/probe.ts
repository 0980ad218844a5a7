import { RoboBase, type Status } from "../src/robobase.ts";

/** Uses every order and a custom model, with no randomness. */
export default class Probe extends RoboBase {
  readonly name = "probe";
  override readonly model = { armor: 1, engine: 9, cannon: 3, radar: 7 };

  protected override onStart() {
    console.log(JSON.stringify(this.specs));
    this.radar(-100, 100);
  }

  protected override onStatus({ simulationTime }: Status) {
    this.speed(1, 0.25);
    this.gun(simulationTime < 1 ? 90 : 0);
    this.fire();
  }
}
