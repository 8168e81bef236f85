// The lesson's page: examples that can be edited and run, and a quiz that answers back.
import { Workspace } from "./workspace.js";
import { onButtons } from "./dom.js";

for (const example of document.querySelectorAll(".example")) {
  const source = example.dataset.source.replace(/\n$/, "");
  const reset = example.querySelector("[data-do=reset]");
  const onChange = (text) => (reset.hidden = text === source);
  const workspace = new Workspace(example, { url: example.dataset.run, source, onChange });
  onButtons(example, { reset: () => workspace.editor.replace(source) });
  example.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    workspace.run();
  });
}

for (const quiz of document.querySelectorAll(".quiz")) {
  quiz.querySelectorAll(".choice").forEach((choice, index) => {
    choice.addEventListener("click", () => {
      const outcome = index === Number(quiz.dataset.answer) ? "right" : "wrong";
      choice.classList.add(outcome);
      for (const reply of quiz.querySelectorAll("[data-when]"))
        reply.hidden = reply.dataset.when !== outcome;
    });
  });
}
