import { element } from "./dom.js";
import { createEditor } from "./editor.js";

/** Put a Python editor in the place of each `textarea.program`, which goes on holding its text. */
export function editPrograms() {
  for (const box of document.querySelectorAll("textarea.program")) {
    const parent = element("div", "editor program");
    box.after(parent);
    box.hidden = true;
    createEditor(parent, {
      source: box.value,
      label: box.getAttribute("aria-label"),
      onChange(text) {
        box.value = text;
        box.dispatchEvent(new Event("input", { bubbles: true }));
      },
    });
  }
}
