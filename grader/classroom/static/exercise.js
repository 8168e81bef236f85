// The exercise's page: the draft, Check, and the hints.
import { Workspace } from "./workspace.js";
import { element, onButtons, phrase, reveal } from "./dom.js";
import { delivered, Draft } from "./drafts.js";
import { openHistory } from "./history.js";
import { ask, post, randomNumber, Refusal } from "./server.js";

const byId = (id) => document.getElementById(id);
const root = byId("main");
const result = byId("result");
const start = JSON.parse(byId("start").textContent);
const draftUrl = `${location.pathname}draft/`;

let draft, workspace;
/** The newest attempt: its source, its id once it is stored, and whether its verdict is awaited. */
let attempt = start.attempt;
let beforeReplacing;

function reportSave(state, refusal) {
  byId("saved").replaceChildren(element("span", "label", phrase(state)));
  byId("saved").dataset.state = state;
  byId("unsaved").hidden = !refusal;
  if (refusal) byId("unsaved").replaceChildren(...refusal.shown());
}

function replaceProgram(source, { undoable = true } = {}) {
  if (source === workspace.editor.source) return;
  beforeReplacing = workspace.editor.source;
  if (beforeReplacing !== start.starter) draft.putAside();
  workspace.editor.replace(source);
  draft.save();
  byId("replaced").hidden = !undoable;
}

function check() {
  if (attempt?.awaited && attempt.source === workspace.editor.source) return;
  attempt = { source: workspace.editor.source };
  workspace.closeMemory();
  workspace.editor.mark("hint");
  workspace.editor.mark("error");
  awaitVerdict("check/", { source: attempt.source, key: `${randomNumber()}-${randomNumber()}` });
}

async function awaitVerdict(url, body) {
  const own = Object.assign(attempt, { awaited: true });
  const status = (words) => {
    result.replaceChildren(element("p", "notice pending", words));
    reveal(result);
  };
  status(phrase("checking"));
  const answer = await answerOrRefusal(ask(url, body, { status, wanted: () => attempt === own }));
  own.awaited = false;
  if (!answer) return;
  show(answer, { fresh: true });
  reveal(result);
  if (answer.searchable) findLine(own);
}

async function answerOrRefusal(asking) {
  try {
    return await asking;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    result.replaceChildren(element("div", "notice bad", ...error.shown()));
    return null;
  }
}

async function findLine(own) {
  const wanted = () => attempt === own;
  const found = await ask(`/attempts/${own.id}/line/`, {}, { wanted }).catch(() => null);
  if (found?.html && attempt === own && !own.askedForHint) show(found);
  else if (found?.html && attempt === own)
    show(await post(`/attempts/${own.id}/`).catch(() => found));
}

async function anotherHint() {
  const own = Object.assign(attempt, { askedForHint: true });
  const shown = result.querySelectorAll(".hint").length;
  const answer = await answerOrRefusal(
    ask(`/attempts/${own.id}/hint/`, { shown }, { wanted: () => attempt === own }),
  );
  if (!answer) return;
  show(answer);
  [...result.querySelectorAll(".hint")].pop()?.focus();
}

function show(answer, { fresh = false } = {}) {
  attempt.id = answer.id;
  if (fresh || attempt.html !== answer.html) {
    const focused = result.contains(document.activeElement) && document.activeElement.dataset.do;
    result.innerHTML = attempt.html = answer.html;
    if (focused) result.querySelector(`[data-do="${focused}"]`)?.focus({ preventScroll: true });
  }
  result.classList.toggle("fresh", fresh);
  root.querySelectorAll("[data-todo]").forEach((todo, n) => {
    todo.dataset.state = answer.todos[n] ? "done" : "open";
  });
  if (attempt.source !== workspace.editor.source) return;
  const words = result.querySelector("[data-placed] p")?.cloneNode(true);
  workspace.editor.mark("hint", answer.line, words && element("div", "line-hint", words));
}

function listen() {
  onButtons(root, {
    check,
    hint: anotherHint,
    example: () => {
      const about = result.querySelector(".failing .call")?.textContent;
      workspace.openExample(`/attempts/${attempt.id}/example/`, attempt.source, about);
    },
    history: () => openHistory(draft.save(), replaceProgram),
    reset: () => replaceProgram(start.starter),
    undo: () => replaceProgram(beforeReplacing, { undoable: false }),
  });
  root.addEventListener("click", (event) => {
    const { line, todo } = event.target.closest("button")?.dataset ?? {};
    const marker = new RegExp(`#\\s*TODO\\s*${todo}\\b`);
    if (line) workspace.editor.goTo(Number(line));
    if (todo)
      workspace.editor.goTo(workspace.editor.source.split("\n").findIndex((it) => marker.test(it)) + 1);
  });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "s") draft.save();
    else if (event.shiftKey) check();
    else workspace.run();
  });
}

delivered.then((drafts) => {
  draft = new Draft(draftUrl, drafts[draftUrl] ?? start, reportSave);
  const onChange = (source) => {
    byId("replaced").hidden = true;
    draft.typed(source);
  };
  workspace = new Workspace(root, { url: "run/", source: draft.source, onChange });
  listen();
  if (start.result) show(start.result);
  else if (attempt) awaitVerdict(`/attempts/${attempt.id}/`);
});
