// Pick the lines of a solution that pupils will write.
import { editPrograms } from "./desk-programs.js";
import { ticksAfter } from "./desk-ticks.js";
import { element } from "./dom.js";

const list = document.getElementById("lines");
const { solution, lines: chosen } = list.closest("form").elements;
const boxes = () => [...list.querySelectorAll("input:enabled")];
const filledLines = () => solution.value.split("\n").map((it) => it.trim()).filter(Boolean);

function showLines() {
  const rows = solution.value.split("\n").map((text, n) => {
    const box = Object.assign(element("input"), { type: "checkbox", value: n + 1, disabled: !text.trim() });
    return element("label", "", box, element("small", "", box.value), element("code", "", text));
  });
  list.replaceChildren(...rows);
}

function noteChoice() {
  chosen.value = boxes().filter((it) => it.checked).map((it) => it.value).join(" ");
}

// Edits are compared with the program as it was ticked, so undoing or pasting it again restores ticks.
let ticked;
function noteTicks() {
  ticked = { lines: filledLines(), ticks: boxes().map((it) => it.checked) };
  noteChoice();
}

showLines();
for (const box of boxes()) box.checked = chosen.value.split(" ").includes(box.value);
noteTicks();
list.addEventListener("change", noteTicks);
solution.addEventListener("input", () => {
  const ticks = ticksAfter(ticked.lines, ticked.ticks, filledLines());
  showLines();
  boxes().forEach((box, n) => (box.checked = ticks[n]));
  noteChoice();
});
editPrograms();
