// Find where a line of a checked program stands in the program as it is now.

/** The most pairs of lines to compare. Beyond it, only the unchanged start and end are followed. */
const MAX_PAIRS = 250_000;

/** The number in `after` of line `number` of `before`, or null if that line is gone. */
export function trackLine(before, after, number) {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const start = sharedStart(old, now);
  const end = sharedEnd(old.slice(start), now.slice(start));
  if (number <= start) return number;
  if (number > old.length - end) return number + now.length - old.length;
  const [oldMiddle, nowMiddle] = [old, now].map((lines) => lines.slice(start, lines.length - end));
  if (oldMiddle.length * nowMiddle.length > MAX_PAIRS) return null;
  const index = align(oldMiddle, nowMiddle).get(number - 1 - start);
  return index === undefined ? null : start + index + 1;
}

/** Pair the lines in order, so that the pairs are as alike as they can be. Maps index to index. */
function align(old, now) {
  // best[i][j] is the total for old[i:] and now[j:], as in a longest common subsequence.
  const best = Array.from({ length: old.length + 1 }, () => new Float64Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      const paired = likeness(old[i], now[j]) + best[i + 1][j + 1];
      best[i][j] = Math.max(paired, best[i + 1][j], best[i][j + 1]);
    }
  }
  const pairs = new Map();
  for (let i = 0, j = 0; i < old.length && j < now.length; ) {
    if (best[i][j] === best[i + 1][j]) i++;
    else if (best[i][j] === best[i][j + 1]) j++;
    else pairs.set(i++, j++);
  }
  return pairs;
}

/** 2 for equal lines, 0 for unrelated ones, and between 0 and 1 for a line and an edit of it. */
function likeness(first, second) {
  const [a, b] = [first.trim(), second.trim()];
  if (a === b) return a ? 2 : 0.1;
  const shorter = Math.min(a.length, b.length);
  const shared = Math.min(sharedStart(a, b) + sharedEnd(a, b), shorter);
  return shared > shorter / 3 ? shared / Math.max(a.length, b.length) : 0;
}

function sharedStart(a, b) {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}

function sharedEnd(a, b) {
  let count = 0;
  while (count < a.length && a[a.length - 1 - count] === b[b.length - 1 - count]) count++;
  return count;
}
