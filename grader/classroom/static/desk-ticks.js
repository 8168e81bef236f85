// Which lines of an edited program are the ones that were ticked.

/** The pairs of positions at which two lists hold the same lines, as many as can be in order. */
function commonLines(old, now) {
  const longest = Array.from({ length: old.length + 1 }, () => new Uint32Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      longest[i][j] =
        old[i] === now[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; i < old.length && j < now.length; ) {
    if (old[i] === now[j]) pairs.push([i++, j++]);
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return pairs;
}

/** Whether each line of `now` is ticked, given the `old` lines and their `ticks`. */
export function ticksAfter(old, ticks, now) {
  const after = [];
  let start = 0;
  for (const [i, j] of [...commonLines(old, now), [old.length, now.length]]) {
    // A rewritten line has the tick of the one that it replaces, and a new one that of its neighbours.
    for (let n = start; after.length < j; n++) {
      after.push(start < i ? ticks[Math.min(n, i - 1)] : Boolean(ticks[i - 1] && ticks[i]));
    }
    if (j < now.length) after.push(ticks[i]);
    start = i + 1;
  }
  return after;
}
