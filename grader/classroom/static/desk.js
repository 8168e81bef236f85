// The small things that the desk's pages do.
import { postWithoutTimeout, failureText, pause } from "./desk-requests.js";
import { markUnsent, onEachPage } from "./desk-forms.js";
import { onButtons } from "./dom.js";

/** Fill a place with what its address gives. */
async function fill(place) {
  place.setAttribute("aria-busy", true);
  try {
    let answer;
    while ("ahead" in (answer = await postWithoutTimeout(place.dataset.fetch))) await pause(1000);
    place.innerHTML = answer.html;
  } catch (error) {
    place.replaceChildren(failureText(error));
  }
  place.removeAttribute("aria-busy");
}

async function regrade(place) {
  const bar = place.querySelector("progress");
  try {
    while (bar.value < bar.max) bar.value = bar.max - (await postWithoutTimeout(place.dataset.url)).left;
    location.replace(location.href);
  } catch (error) {
    place.append(failureText(error));
  }
}

onButtons(document, {
  print: () => print(),
  fetch: (button) => fill(button.closest("[data-fetch]")),
});

const boxesOf = (group) => [...group.querySelectorAll("[name]:enabled")];

function showWholeGroups() {
  for (const group of document.querySelectorAll("[data-group]")) {
    const boxes = boxesOf(group);
    group.querySelector("[data-all]").checked = boxes.length && boxes.every((box) => box.checked);
  }
}

addEventListener("change", ({ target }) => {
  for (const box of target.matches("[data-all]") ? boxesOf(target.closest("[data-group]")) : []) {
    box.checked = target.checked;
    markUnsent(box);
  }
  showWholeGroups();
});

onEachPage(() => {
  document.querySelectorAll("[data-at-once]").forEach(fill);
  document.querySelectorAll("#regrading").forEach(regrade);
  showWholeGroups();
});
