// A Python editor for beginners and their phones.
import * as cm from "./vendor/codemirror.js";
import { sqlColours } from "./sql-colours.js";

const INDENT = "    ";
const STRAIGHT = { __proto__: null, "‘": "'", "’": "'", "“": '"', "”": '"' };

class Note extends cm.WidgetType {
  constructor(node) {
    super();
    this.node = node;
  }

  toDOM() {
    return this.node;
  }
}

/** A field that colours one line, with an optional note below it, and follows it through edits. */
function lineMark(className) {
  const set = cm.StateEffect.define();
  const field = cm.StateField.define({
    create: () => cm.Decoration.none,
    update(marks, change) {
      const effect = change.effects.find((it) => it.is(set));
      if (!effect) return marks.map(change.changes);
      const { line, note } = effect.value;
      if (!line) return cm.Decoration.none;
      const ranges = [cm.Decoration.line({ class: className }).range(line.from)];
      const widget = note && cm.Decoration.widget({ widget: new Note(note), block: true, side: 1 });
      return cm.Decoration.set(widget ? [...ranges, widget.range(line.to)] : ranges, true);
    },
    provide: (self) => cm.EditorView.decorations.from(self),
  });
  return { set, field };
}

const MARKS = {
  hint: lineMark("hinted"),
  error: lineMark("failing-line"),
  step: lineMark("stepping"),
};

// Each line carries its number, and if it wraps goes on deeper than it began, so that the rest
// cannot be taken for a new statement.
const numberedLines = cm.EditorView.decorations.compute(["doc"], ({ doc }) => {
  const ranges = [];
  for (let n = 1; n <= doc.lines; n++) {
    const line = doc.line(n);
    const depth = Math.min(line.text.match(/^ */)[0].length, 16) + 2;
    const attributes = {
      "data-number": `${n}`,
      style: `--hang: ${line.text.includes("\t") ? 0 : depth}ch`,
    };
    ranges.push(cm.Decoration.line({ attributes }).range(line.from));
  }
  return cm.Decoration.set(ranges);
});

// Some keyboards curl quotes whatever the page asks.
const straightQuotes = cm.EditorView.inputHandler.of((view, from, to, text) => {
  const insert = STRAIGHT[text];
  if (insert) view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + 1 } });
  return Boolean(insert);
});

// Left to type over a selection itself, Chromium writes inline styles that the page's policy refuses.
const typingOver = cm.EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (
      inputType !== "insertText" ||
      !data ||
      view.state.selection.main.empty ||
      view.state.readOnly
    )
      return false;
    view.dispatch(view.state.replaceSelection(STRAIGHT[data] ?? data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    return true;
  },
});

function indent(view) {
  const { empty, head } = view.state.selection.main;
  const before = view.state.sliceDoc(view.state.doc.lineAt(head).from, head);
  if (!empty || !before.trim()) return cm.indentMore(view);
  view.dispatch(view.state.replaceSelection(INDENT));
  return true;
}

export function createEditor(parent, { source, label, onChange = () => {}, readOnly = false }) {
  parent.replaceChildren();
  const view = new cm.EditorView({
    parent,
    doc: source,
    extensions: [
      cm.EditorView.cspNonce.of(document.body.dataset.nonce),
      cm.EditorView.contentAttributes.of({
        "aria-label": label,
        autocapitalize: "off",
        autocorrect: "off",
        spellcheck: "false",
        tabindex: "0",
      }),
      cm.EditorState.readOnly.of(readOnly),
      cm.EditorView.lineWrapping,
      cm.highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
      cm.history(),
      parent.closest("[data-code=sql]") ? sqlColours : cm.pythonLanguage,
      cm.indentUnit.of(INDENT),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.keymap.of([
        { key: "Tab", run: indent, shift: cm.indentLess },
        ...cm.defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
        ...cm.historyKeymap,
      ]),
      numberedLines,
      straightQuotes,
      typingOver,
      Object.values(MARKS).map((mark) => mark.field),
      cm.EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange(update.state.doc.toString());
      }),
    ],
  });
  const lineAt = (n) => (n >= 1 && n <= view.state.doc.lines ? view.state.doc.line(n) : null);

  return {
    get source() {
      return view.state.doc.toString();
    },

    focus: () => view.focus(),

    get hasFocus() {
      return view.contentDOM === document.activeElement;
    },

    /** Replace the whole text, as one step that can be undone. */
    replace(text) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: cm.isolateHistory.of("full"),
        effects: Object.values(MARKS).map((mark) => mark.set.of({})),
      });
    },

    /** Move the "hint", "error" or "step" mark to a line, or with no line take it away. */
    mark(kind, number, { note, scroll = true } = {}) {
      const line = lineAt(number);
      view.dispatch({ effects: MARKS[kind].set.of({ line, note }) });
      if (!line || !scroll) return;
      // Only the editor scrolls: on a phone the page must stay with the slider or the verdict.
      const { scrollTop, clientHeight } = view.scrollDOM;
      const top = view.lineBlockAt(line.from).top;
      if (top < scrollTop || top > scrollTop + clientHeight - (note ? 140 : 40)) {
        view.scrollDOM.scrollTop = top - clientHeight / 3;
      }
    },

    goTo(number) {
      const line = lineAt(number);
      if (!line) return;
      const effects = cm.EditorView.scrollIntoView(line.to, { y: "center" });
      view.dispatch({ selection: { anchor: line.to }, effects });
      view.focus();
    },

    /** Press one of the row of keys. */
    press(key) {
      const command = { indent: cm.indentMore, dedent: cm.indentLess, undo: cm.undo }[key];
      if (command) command(view);
      else
        view.dispatch(view.state.replaceSelection(key), {
          userEvent: "input.type",
          scrollIntoView: true,
        });
      view.focus();
    },
  };
}
