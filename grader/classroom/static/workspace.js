// An editor with Run, a terminal and the memory boxes, all showing the same run.
import { draw, unpack } from "./boxes.js";
import { element, onButtons, phrase, reveal } from "./dom.js";
import { createEditor } from "./editor.js";
import { ask, randomNumber, Refusal } from "./server.js";
import { Terminal } from "./terminal.js";

export class Workspace {
  constructor(root, { url, source, onChange }) {
    Object.assign(this, { root, url });
    this.memory = root.querySelector(".memory");
    this.slider = this.memory.querySelector("input");
    this.terminal = new Terminal(root.querySelector(".terminal"));
    this.editor = createEditor(root.querySelector(".editor"), {
      source,
      label: document.getElementById("phrase-editor").firstChild.textContent,
      onChange,
    });
    root.querySelector(".cm-content").setAttribute("aria-labelledby", "phrase-editor");

    onButtons(root, {
      run: () => this.run(),
      memory: () => (this.memory.hidden ? this.lookInside() : this.closeMemory()),
      close: () => {
        this.closeMemory();
        root.querySelector("[data-do=memory]").focus({ preventScroll: true });
      },
      back: () => this.stepTo(this.slider.valueAsNumber - 1),
      forward: () => this.stepTo(this.slider.valueAsNumber + 1),
    });
    this.slider.addEventListener("input", () => this.stepTo(this.slider.valueAsNumber));

    const keys = root.querySelector(".keys");
    // The editor keeps the focus, and so the phone keeps its keyboard open.
    keys.addEventListener("mousedown", (event) => event.preventDefault());
    keys.addEventListener("click", (event) => {
      const key = event.target.closest("[data-key]");
      if (key) this.editor.press(key.dataset.key);
    });
  }

  /** Begin a conversation with the program as it stands. */
  run() {
    this.talk = { source: this.editor.source, answers: [], seed: randomNumber() };
    return this.replay();
  }

  replay() {
    return this.fetch(this.url, { ...this.talk, traced: !this.memory.hidden }, this.talk.source);
  }

  lookInside() {
    this.showMemory(true);
    return this.talk?.source === this.editor.source ? this.replay() : this.run();
  }

  /** Step through a check's example from its beginning. */
  async openExample(url, source, about) {
    this.showMemory(true);
    this.talk = null;
    if (!(await this.fetch(url, {}, source, about))) return;
    this.stepTo(0);
    this.slider.focus({ preventScroll: true });
  }

  closeMemory() {
    if (this.memory.hidden) return;
    this.showMemory(false);
    this.editor.mark("step");
    if (this.shown) this.showTerminal();
  }

  showMemory(open) {
    this.memory.hidden = !open;
    this.root.classList.toggle("looking-inside", open);
    this.root.querySelector("[data-do=memory]").setAttribute("aria-pressed", open);
  }

  async fetch(url, body, source, about = "") {
    const request = (this.newest = {});
    this.terminal.tell(phrase("running"));
    let run;
    try {
      run = await ask(url, body, {
        status: (words) => this.terminal.tell(words),
        wanted: () => this.newest === request,
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.shown = null;
      this.closeMemory();
      this.terminal.refuse(error);
      reveal(this.terminal.root);
    }
    if (!run) return false;
    this.shown = { ...run, source, steps: run.trace ? unpack(run.trace) : [] };
    Object.assign(this.memory.querySelector(".about"), { textContent: about, hidden: !about });
    this.slider.max = Math.max(0, this.shown.steps.length - 1);
    if (this.memory.hidden) this.showTerminal();
    else this.stepTo(Infinity);
    if (this.talk) this.markLine("error", run.line);
    reveal(this.terminal.root);
    if (!this.memory.hidden) reveal(this.memory);
    this.terminal.box?.focus();
    return true;
  }

  showTerminal(printed) {
    const onAnswer = (answer) => {
      this.talk.answers.push(answer);
      this.replay();
    };
    this.terminal.show(this.shown, { printed, onAnswer });
  }

  /** Line numbers mean something only while the editor holds the program that ran. */
  markLine(kind, line) {
    this.editor.mark(kind, this.editor.source === this.shown.source ? line : null);
  }

  stepTo(wanted) {
    if (!this.shown) return;
    const { steps, source, asking } = this.shown;
    const at = Math.max(0, Math.min(wanted, steps.length - 1));
    const step = steps[at];
    const last = at >= steps.length - 1;
    const part = (name) => this.memory.querySelector(`.${name}`);
    const code = step?.line ? source.split("\n")[step.line - 1] : null;

    this.slider.value = at;
    part("position").textContent = step ? `${at + 1}/${steps.length}` : "";
    part("moment").replaceChildren(
      phrase(!step ? "no-trace" : last && asking ? "asking" : step.event, step?.line),
    );
    part("at-line").replaceChildren(...(code ? [element("b", "", step.line), code.trim()] : []));
    part("frames").replaceChildren(...(step ? draw(step, steps[at - 1]) : []));
    this.markLine("step", step?.line);
    this.showTerminal(last ? undefined : step.printed);
  }
}
