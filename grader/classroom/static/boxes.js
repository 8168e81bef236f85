// Draw one step of a trace as boxes. grader/classroom/grading/traces.py describes the data.
import { element, phrase } from "./dom.js";

const IN_A_ROW = new Set(["row", "array", "set"]);
const NUMBERED = new Set(["row", "array"]);
/** Stands for "nothing to compare with", where `undefined` means that the cell is new. */
const UNCHANGED = Symbol("unchanged");

export function unpack(trace) {
  const boxes = [];
  const cellOf = ([label, box, same]) => ({ label, box: boxes[box], same });
  for (const [kind, type, text, length, cells] of trace.boxes) {
    boxes.push({ kind, type, text, length, cells: cells.map(cellOf) });
  }
  return trace.steps.map(([event, line, printed, leftOut, frames, returned]) => ({
    event,
    line,
    printed,
    leftOut,
    frames: frames.map(([name, cells]) => ({ name, cells: cells.map(cellOf) })),
    returned: returned && cellOf(returned),
  }));
}

/** The position of the step at which a line is about to run for this time, or else 0. */
export function stepAt(steps, { line, visit }) {
  const latest = [];
  let visits = 0;
  const isIt = (step) => {
    const depth = step.frames.length + step.leftOut;
    const isOnLine = step.event === "line" && step.line === line;
    // A comprehension is several steps on one line, but one visit.
    if (isOnLine && !latest[depth]) visits += 1;
    latest[depth] = isOnLine;
    return visits === visit;
  };
  return Math.max(0, steps.findIndex(isIt));
}

/** The frames of `step`, with whatever differs from `before` marked. */
export function draw(step, before) {
  const drawn = step.frames.map((frame, depth) => {
    const earlier = before?.frames[depth && depth + step.leftOut - before.leftOut];
    const was = (name) => {
      if (!before) return UNCHANGED;
      return earlier?.name === frame.name
        ? earlier.cells.find((it) => it.label === name)?.box
        : undefined;
    };
    const variables = byObject(frame.cells).map((names) => variable(names, was));
    const innermost = depth === step.frames.length - 1;
    if (innermost && step.returned)
      variables.push(variable([step.returned], () => undefined, "returned"));
    const title = frame.name
      ? element("code", "", `${frame.name.replace(/[<>]/g, "")}()`)
      : phrase("program");
    const content = variables.length
      ? variables
      : [element("span", "faint", phrase("no-variables"))];
    return element(
      "div",
      frame.name ? "frame call" : "frame",
      element("div", "title", title),
      element("div", "variables", ...content),
    );
  });
  if (step.leftOut)
    drawn.splice(1, 0, element("div", "frame faint", phrase("calls", step.leftOut)));
  // The function that is running comes first, where it is seen without scrolling.
  return drawn.reverse();
}

/** Group the names in one frame that stand for the very same object. */
function byObject(cells) {
  const groups = new Map();
  for (const cell of cells) {
    const object = cell.same === cell.label ? `outer ${cell.same}` : cell.same || cell.label;
    groups.set(object, [...(groups.get(object) ?? []), cell]);
  }
  return [...groups.values()];
}

function variable(names, was, className = "") {
  const [{ box, same, label }] = names;
  const changed = (name) => was(name) !== UNCHANGED && !alike(was(name), box);
  const tags = names.map((it) =>
    element("code", changed(it.label) ? "name changed" : "name", it.label),
  );
  const size =
    box.kind === "value" || box.kind === "other" || box.kind === "object" ? "" : ` · ${box.length}`;
  const heading = element("div", "names", ...tags, element("span", "type", box.type + size));
  if (names.some((it) => changed(it.label)))
    heading.append(element("span", "unseen", phrase("changed")));
  const content = element("div", "content", value(box, was(label)));
  if (box.cells.length) content.tabIndex = 0;
  const note = same ? phrase("same", same) : names.length > 1 && phrase("shared");
  return element(
    "div",
    `variable ${className}`,
    heading,
    content,
    note && element("div", "same stack", note),
  );
}

function alike(a, b) {
  if (a === b) return true;
  if (!a || a.type !== b.type || a.text !== b.text || a.length !== b.length) return false;
  return (
    a.cells.length === b.cells.length &&
    a.cells.every((it, n) => it.label === b.cells[n].label && alike(it.box, b.cells[n].box))
  );
}

function earlier(was, cell, box) {
  if (was === UNCHANGED) return was;
  if (box.kind === "set") return was?.cells.find((it) => alike(it.box, cell.box))?.box;
  const found = was?.cells.find((it) => it.label === cell.label)?.box;
  // An item that was only left out of the last drawing is not new.
  return (
    found ?? (NUMBERED.has(box.kind) && Number(cell.label) < was?.length ? UNCHANGED : undefined)
  );
}

function value(box, was) {
  if (!box.cells.length) {
    const text =
      box.kind === "value"
        ? box.text
        : box.kind === "other"
          ? `<${box.type}>`
          : box.length
            ? "…"
            : phrase("empty");
    const changed = was !== UNCHANGED && !alike(was, box);
    const drawn = element("span", changed ? "cell changed" : "cell", text);
    drawn.dataset.type = box.kind === "value" ? box.type : "";
    return drawn;
  }
  if (isGrid(box)) return grid(box, was);
  return IN_A_ROW.has(box.kind) && box.cells.every((it) => !it.box.cells.length)
    ? row(box, was)
    : pairs(box, was);
}

/** A box's cells, with null wherever some were left out. */
function withGaps(box) {
  const all = [];
  let next = 0;
  for (const cell of box.cells) {
    if (NUMBERED.has(box.kind) && Number(cell.label) !== next) all.push(null);
    next = NUMBERED.has(box.kind) ? Number(cell.label) + 1 : next + 1;
    all.push(cell);
  }
  if (next < box.length)
    all.splice(box.kind === "table" || box.kind === "series" ? 16 : all.length, 0, null);
  return all;
}

const label = (text) => element("span", "label", text);
const gap = () => element("span", "gap", "…");
const sameAs = (cell) => element("span", "same", cell.same && phrase("same", cell.same));
const line = (...parts) => element("div", "line", ...parts.map((part) => element("div", "", part)));

function row(box, was) {
  const slot = (cell) =>
    cell ? [label(cell.label), value(cell.box, earlier(was, cell, box))] : [gap()];
  return element(
    "div",
    `cells ${box.kind}-cells`,
    ...withGaps(box).map((cell) => element("div", "slot", ...slot(cell))),
  );
}

function pairs(box, was) {
  const pair = (cell) =>
    line(
      label(box.kind === "object" ? `.${cell.label}` : cell.label),
      value(cell.box, earlier(was, cell, box)),
      sameAs(cell),
    );
  return element(
    "div",
    "grid pairs",
    ...withGaps(box).map((cell) => (cell ? pair(cell) : line(gap()))),
  );
}

/** Rows that share their columns: a list of lists or of dictionaries, a 2-D array, a DataFrame. */
function isGrid(box) {
  const columns = widest(box).cells;
  const fits = ({ box: inner }) =>
    inner.kind !== "set" &&
    inner.cells.length > 0 &&
    inner.cells.every((it, n) => !it.box.cells.length && it.label === columns[n].label);
  return box.kind !== "object" && box.cells.every(fits);
}

const widest = (box) =>
  box.cells.map((it) => it.box).reduce((a, b) => (b.cells.length > a.cells.length ? b : a));

function grid(box, was) {
  const columns = withGaps(widest(box));
  const rows = withGaps(box).map((cell) => {
    if (!cell) return line(gap());
    const before = earlier(was, cell, box);
    const cells = withGaps(cell.box).map((it) =>
      it ? value(it.box, earlier(before, it, cell.box)) : gap(),
    );
    return line(
      label(cell.label),
      ...cells,
      ...Array(Math.max(0, columns.length - cells.length)).fill(""),
      sameAs(cell),
    );
  });
  return element("div", "grid", line("", ...columns.map((it) => label(it?.label ?? ""))), ...rows);
}
