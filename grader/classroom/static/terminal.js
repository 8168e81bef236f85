// Show a run's transcript, and take the answers to `input()`.
import { element, phrase } from "./dom.js";

const ANSWER_BOX = {
  autocapitalize: "off",
  autocorrect: "off",
  autocomplete: "off",
  spellcheck: "false",
  enterkeyhint: "send",
  "aria-labelledby": "phrase-answer",
};

export class Terminal {
  /** `onAnswer` gets each line that is typed, even before the program has asked for it. */
  constructor(root, { onAnswer, onEnd }) {
    this.root = root;
    for (const part of ["screen", "output", "status", "stopped", "scroll", "pictures"])
      this[part] = root.querySelector(`.${part}`);

    // The box is never rebuilt or moved, so it keeps its text, the focus and a phone's keyboard.
    this.box = element("input");
    for (const [name, value] of Object.entries(ANSWER_BOX)) this.box.setAttribute(name, value);
    this.endButton = Object.assign(element("button", "", phrase("end-input")), { type: "button" });
    this.form = element("form", "", this.box, this.endButton);
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const answer = this.box.value;
      this.box.value = "";
      onAnswer(answer);
    });
    const endInput = () => {
      if (this.box.value) onAnswer(this.box.value);
      this.box.value = "";
      this.closeBox();
      onEnd();
    };
    this.endButton.addEventListener("click", endInput);
    this.box.addEventListener("keydown", (event) => {
      if (!event.ctrlKey || event.key !== "d") return;
      event.preventDefault();
      endInput();
    });
    // Left to itself, the box would join pasted lines into one answer.
    this.box.addEventListener("paste", (event) => {
      const [first, ...others] = event.clipboardData.getData("text").split(/\r\n?|\n/);
      if (!others.length) return;
      event.preventDefault();
      this.insert(first);
      for (const line of others) {
        onAnswer(this.box.value);
        this.box.value = line;
      }
    });
  }

  get takesAnswers() {
    return this.form.isConnected;
  }

  openBox() {
    if (!this.takesAnswers) this.screen.append(this.form);
  }

  closeBox() {
    if (this.form.contains(document.activeElement)) this.scroll.focus({ preventScroll: true });
    this.form.remove();
  }

  insert(text) {
    this.box.setRangeText(text, this.box.selectionStart, this.box.selectionEnd, "end");
    this.box.focus();
  }

  setStatus(...words) {
    this.root.hidden = false;
    this.root.querySelector("[data-until-run]").hidden = true;
    this.root.querySelector("[data-after-run]").hidden = false;
    this.status.replaceChildren(...words);
  }

  clear() {
    this.output.replaceChildren();
    this.stopped.replaceChildren();
    this.pictures.replaceChildren();
    this.box.value = "";
  }

  showRefusal(refusal) {
    this.setStatus();
    this.closeBox();
    this.stopped.replaceChildren(element("div", "hint", ...refusal.shown()));
  }

  /** Show an answer that the program has not read yet. */
  echo(answer) {
    this.output.append(element("span", "typed", `${answer}\n`));
    this.scrollToEnd();
  }

  /** Show a run up to `printed` characters, or whole. */
  show(run, printed = Infinity) {
    const whole = printed === Infinity;
    const pieces = run.transcript.flatMap(([kind, text, answer]) =>
      answer === null
        ? [[kind, text]]
        : [
            [kind, text],
            ["typed", `${answer}\n`],
          ],
    );
    this.output.replaceChildren();
    for (const [kind, text] of pieces) {
      if (printed <= 0) break;
      const letters = [...text];
      this.output.append(element("span", kind, letters.slice(0, printed).join("")));
      printed -= letters.length;
    }
    if (whole && !pieces.length && !run.error && !run.asking && !run.pictures.length)
      this.output.append(element("span", "silent", phrase("silent")));
    this.showPictures(whole ? run.pictures : []);
    this.stopped.innerHTML = whole ? run.hint : "";
    if (whole && run.asking) this.openBox();
    else this.closeBox();
    if (whole) this.setStatus(phrase(run.asking ? "answer" : run.error ? "stopped" : "finished"));
    else this.setStatus();
    this.scrollToEnd();
  }

  showPictures(urls) {
    const images = urls.map((src) => {
      const image = Object.assign(element("img"), { src, alt: phrase("picture").textContent });
      image.addEventListener("load", () => this.scrollToEnd());
      return image;
    });
    this.pictures.replaceChildren(...images);
  }

  scrollToEnd() {
    this.scroll.scrollTop = this.scroll.scrollHeight;
  }
}
