// Show the last Check's result, and keep it true of the program that the editor holds now.
import { element, phrase, reveal } from "./dom.js";
import { trackLine } from "./line-tracking.js";

export class Result {
  constructor(root, editor, starter) {
    Object.assign(this, { editor, starter });
    this.panel = root.querySelector("#result");
    this.todos = root.querySelectorAll("[data-todo]");
    this.panel.addEventListener("click", (event) => {
      const line = event.target.closest("[data-line]")?.dataset.line;
      if (line) editor.goTo(trackLine(this.source, editor.source, Number(line)));
    });
  }

  /** Show a notice in place of a verdict. */
  showNotice(className, ...words) {
    this.verdict = null;
    this.panel.hidden = false;
    this.panel.replaceChildren(element("div", `notice ${className}`, ...words));
    for (const todo of this.todos) delete todo.dataset.state;
    this.editor.mark("hint");
  }

  /** Show the server's verdict on `source`. A `fresh` one has only just been reached. */
  show(verdict, source, { fresh = false } = {}) {
    if (fresh || this.verdict?.html !== verdict.html) {
      const { activeElement } = document;
      const focused = this.panel.contains(activeElement) && activeElement.dataset.do;
      this.panel.innerHTML = verdict.html;
      if (focused) this.find(`[data-do="${focused}"]`)?.focus({ preventScroll: true });
    }
    Object.assign(this, { verdict, source, markedLine: undefined });
    if (verdict.passed) document.querySelector(".task .tag.undecided")?.remove();
    this.panel.classList.toggle("fresh", fresh);
    this.update();
    if (fresh) reveal(this.panel);
  }

  /** Call this whenever the program changes. */
  update() {
    if (!this.verdict) return;
    const edited = this.editor.source !== this.source;
    const startedAgain = edited && this.editor.source === this.starter;
    if (edited) this.panel.classList.remove("fresh");
    this.panel.classList.toggle("edited", edited);
    this.panel.hidden = startedAgain && !this.verdict.passed;
    this.todos.forEach((todo, n) => {
      const done = this.verdict.todos[n];
      const undecided = this.verdict.undecided[n];
      if (!edited) todo.dataset.state = done ? "done" : undecided ? "undecided" : "open";
      else if (done && !startedAgain) todo.dataset.state = "was-done";
      else delete todo.dataset.state;
    });
    const lineNow = (line) =>
      line && !startedAgain ? trackLine(this.source, this.editor.source, line) : null;
    for (const button of this.panel.querySelectorAll("[data-line]")) {
      const line = Number(button.dataset.line);
      const now = lineNow(line);
      button.hidden = !now;
      button.replaceChildren(`Line ${now ?? line} `, now === line ? "" : phrase("was-line", line));
    }
    this.markLine(lineNow(this.verdict.line), edited);
  }

  markLine(line, edited) {
    if (line === this.markedLine && edited) return;
    this.markedLine = line;
    // The hint's words may name the line by its number, so they stay only while that is right.
    const words = line === this.verdict.line && this.find("[data-placed] p")?.cloneNode(true);
    const note = words && element("div", "line-hint", words);
    this.editor.mark("hint", line, { note, scroll: !edited });
  }

  find(selector) {
    return this.panel.querySelector(selector);
  }

  get hints() {
    return [...this.panel.querySelectorAll(".hint")];
  }
}
