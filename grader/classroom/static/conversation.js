// One press of Run. The server replays the program from its start with the answers so far, so this
// holds all that must be the same in each replay.
import { randomNumber } from "./server.js";

export class Conversation {
  constructor(source) {
    this.source = source;
    this.seed = randomNumber();
    this.started = Date.now() / 1000;
    this.answers = [];
    /** The seconds that the pupil took over each answer. */
    this.waits = [];
    this.startTiming();
  }

  startTiming() {
    this.waitingSince = performance.now();
  }

  add(answer) {
    this.answers.push(answer);
    this.waits.push((performance.now() - this.waitingSince) / 1000);
    this.startTiming();
  }

  /** A copy, which later answers leave as it is. */
  get request() {
    const { source, seed, started, answers, waits } = this;
    return { source, seed, started, answers: [...answers], waits: [...waits] };
  }
}
