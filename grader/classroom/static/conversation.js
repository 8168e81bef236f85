// One press of Run. The server replays the program from its start with the answers so far, so this
// holds all that must be the same in each replay.
import { randomNumber } from "./server.js";

export class Conversation {
  constructor(source) {
    this.source = source;
    this.seed = randomNumber();
    this.started = Date.now() / 1000;
    this.utcOffset = -60 * new Date().getTimezoneOffset();
    this.answers = [];
    /** The seconds that the pupil took over each answer. */
    this.waits = [];
    /** The pupil has said that there is no more input, as Ctrl+D does in a terminal. */
    this.ended = false;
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
    const { source, seed, started, utcOffset, answers, waits, ended } = this;
    return { source, seed, started, utcOffset, answers: [...answers], waits: [...waits], ended };
  }
}
