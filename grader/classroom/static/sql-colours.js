// Colour SQL in the editor, with the classes that Python's code gets.
import * as cm from "./vendor/codemirror.js";

const KEYWORDS = `add alter and as asc between by check column create database default delete desc
  describe distinct drop foreign from group having in inner insert into is join key left like limit
  modify natural not null on or order primary references right select set show table tables union
  unique update use values where`.split(/\s+/);
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>--.*|#.*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<string>'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?)`,
    String.raw`(?<number>\b\d+\.?\d*)`,
    String.raw`(?<keyword>\b(?:${KEYWORDS.join("|")})\b)`,
  ].join("|"),
  "gi",
);

function coloured(doc) {
  const marks = [...doc.toString().matchAll(TOKEN)].map(({ 0: text, index, groups }) => {
    const kind = Object.keys(groups).find((it) => groups[it]);
    return cm.Decoration.mark({ class: `tok-${kind}` }).range(index, index + text.length);
  });
  return cm.Decoration.set(marks);
}

export const sqlColours = cm.StateField.define({
  create: (state) => coloured(state.doc),
  update: (marks, change) => (change.docChanged ? coloured(change.newDoc) : marks),
  provide: (field) => cm.EditorView.decorations.from(field),
});
