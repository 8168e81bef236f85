// Show what is in an exercise's data file when the pupil opens it.
import { ask, Refusal } from "./server.js";

export function previewWhenOpened(details) {
  const preview = details.querySelector(".preview");
  let loaded = false;
  details.addEventListener("toggle", async () => {
    if (!details.open || loaded) return;
    const status = (words) => preview.replaceChildren(words);
    try {
      const body = { name: details.dataset.file };
      const answer = await ask("preview/", body, { status, wanted: () => details.open });
      if (!answer) return;
      preview.innerHTML = answer.html;
      loaded = true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      preview.replaceChildren(...error.shown());
    }
  });
}
