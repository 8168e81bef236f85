// The exercise editor: its lists grow and shrink, and all its boxes are sent as one field.
import { markUnsent, onEachPage } from "./desk-forms.js";
import { editPrograms } from "./desk-programs.js";
import { onButtons } from "./dom.js";

/** What matches inside this table, and not inside a table within it. */
const own = (table, selector) =>
  [...table.querySelectorAll(selector)].filter((it) => it.closest("[data-table]") === table);

function read(table) {
  const values = {};
  for (const box of own(table, "input[name], textarea[name]")) {
    const [key, inner] = box.name.split(/\.(.*)/);
    const value = box.type === "checkbox" ? box.checked : key === "was" ? JSON.parse(box.value) : box.value;
    values[key] = inner ? { ...values[key], [inner]: value } : value;
  }
  for (const list of own(table, "[data-list]")) values[list.dataset.list] = [...list.children].map(read);
  return values;
}

function add(list, template) {
  list.append(template.content.cloneNode(true));
  list.lastElementChild.querySelector("textarea").focus();
  markUnsent(list);
}

onButtons(document, {
  add: (button) => add(button.previousElementSibling, document.getElementById(`new-${button.value}`)),
  remove(button) {
    const entry = button.closest("[data-table]");
    entry.parentNode.nextElementSibling.focus();
    markUnsent(entry.parentNode);
    entry.remove();
  },
  mend(button) {
    const part = document.querySelectorAll(".todo")[button.value - 1] ?? document.getElementById("whole");
    const check = button.nextElementSibling;
    add(part.querySelector("[data-list=checks]"), check);
    // One check may be offered for several findings.
    for (const it of document.querySelectorAll(`[data-do=mend][value="${button.value}"]`)) {
      it.disabled ||= it.nextElementSibling.innerHTML === check.innerHTML;
    }
  },
});

onEachPage(() => {
  editPrograms();
  document.getElementById("save").addEventListener("formdata", ({ formData }) => {
    formData.set("boxes", JSON.stringify(read(document.getElementById("exercise"))));
  });
});
