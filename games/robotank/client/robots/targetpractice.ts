import { RoboBase } from "../src/robobase.ts";

/** Sits and does nothing. */
export default class TargetPractice extends RoboBase {
  readonly name = "targetpractice";
}
