// Send the desk's forms without leaving the page, so that nothing typed or chosen on it is lost.
//
// A form with `data-plain` is left to the browser. One with `data-discards` makes the rest of the
// page meaningless, and one inside `data-form` sends all of that element.
// A form that holds boxes needs an id, by which they are found on the next page.
import { element, phrase } from "./dom.js";

const main = document.querySelector("main");
const unsent = (within = main) => [...within.querySelectorAll("[data-unsent]")];
let busy = false;

export const markUnsent = (node) => node.toggleAttribute("data-unsent", true);

/** Call `setUp` now, and whenever a form has brought a new copy of the page. */
export function onEachPage(setUp) {
  setUp();
  main.addEventListener("replaced", setUp);
}

const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

/** Show a new copy of this page, with the boxes that have not been sent in place of its own. */
function replacePage(page) {
  const kept = unsent().map((box) => [box, box.form?.id]);
  main.replaceChildren(...page.querySelector("main").childNodes);
  for (const [box, id] of kept) {
    const twins = [...(document.getElementById(id)?.elements ?? [])].filter((it) => it.name === box.name);
    twins.find((it) => !["checkbox", "radio"].includes(it.type) || it.value === box.value)?.replaceWith(box);
    box.closest("details")?.toggleAttribute("open", true);
  }
  main.dispatchEvent(new Event("replaced"));
  const result = main.querySelector("[data-result]");
  if (result) Object.assign(result, { tabIndex: -1 }).focus();
}

function showRefusal(form, button, ...words) {
  const notice = element("p", "notice bad refusal", ...words);
  notice.setAttribute("role", "alert");
  (button?.closest(".dock") ?? form).prepend(notice);
  for (const it of form.querySelectorAll("[data-opens-on-refusal]")) it.open = true;
  notice.scrollIntoView({ block: "nearest" });
}

/** A browser refuses to send a file that was saved again after it was chosen. */
async function causeOfFailure(body) {
  const files = [...body.values()].filter((it) => it instanceof File);
  const readings = await Promise.allSettled(files.map((it) => it.slice(0, 1).arrayBuffer()));
  return phrase(readings.some((it) => it.status === "rejected") ? "file-changed" : "unreached");
}

/** What was typed into a form while it is on its way would be taken for sent. */
function whileInert(part, request) {
  const focused = document.activeElement;
  part.inert = true;
  return request.finally(() => {
    part.inert = false;
    if (document.activeElement === document.body) focused.focus({ preventScroll: true });
  });
}

/** Gives true if the browser is on its way to another page. */
async function send(form, button, body, isRetry = false) {
  const url = button?.getAttribute("formaction") ?? form.action;
  const sent = form.matches("[data-discards]") ? main : (form.closest("[data-form]") ?? form);
  const headers = { "X-Sent-In-Place": "1" };
  const response = await whileInert(sent, fetch(url, { method: "POST", body, headers }));
  const location = response.headers.get("Location");
  if (!location) {
    const page = await parsed(response);
    // Signing in again in another tab has made this page's token stale.
    if (response.status === 403 && page.body.dataset.who === document.body.dataset.who && !isRetry) {
      body.set("csrfmiddlewaretoken", page.body.dataset.csrf);
      return send(form, button, body, true);
    }
    if (response.ok) replacePage(page);
    else showRefusal(form, button, ...(page.querySelector("#problem") ?? page.querySelector("main p")).childNodes);
    return false;
  }
  for (const box of unsent(sent)) delete box.dataset.unsent;
  if (location !== window.location.pathname) {
    window.location.assign(location);
    return !unsent().length;
  }
  replacePage(await parsed(await fetch(window.location.href)));
  return false;
}

addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (!main.contains(form) || form.matches("[data-plain]")) return;
  event.preventDefault();
  if (busy || (button?.dataset.confirm && !confirm(button.dataset.confirm))) return;
  busy = true;
  button?.setAttribute("aria-busy", true);
  for (const old of main.querySelectorAll(".refusal, .news")) old.remove();
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  try {
    if (await send(form, button, body)) return;
  } catch {
    showRefusal(form, button, await causeOfFailure(body));
  }
  busy = false;
  button?.removeAttribute("aria-busy");
});

main.addEventListener("input", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
  else if (target.name && !target.closest("[data-plain]")) markUnsent(target);
});

// The page may have changed after the first click, and put another button under the pointer.
main.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

addEventListener("beforeunload", (event) => unsent().length && event.preventDefault());
