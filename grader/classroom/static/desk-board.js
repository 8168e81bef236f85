// Keep the board true to the room.
import { failureText, pause } from "./desk-requests.js";
import { post } from "./server.js";

const BEAT_MS = 800;
const live = document.getElementById("live");
const notice = document.getElementById("trouble");

/** Change only what differs, so that the focus and the scrolling stay where they are. */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || !(old instanceof Element)) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, n) => (olds[n] ? patch(olds[n], child) : old.append(child)));
  for (const extra of olds.slice(freshes.length)) extra.remove();
}

async function follow() {
  let { stamp, only } = live.dataset;
  for (;;) {
    await pause(BEAT_MS);
    if (document.hidden) continue;
    try {
      const answer = await post(live.dataset.url, { stamp, only });
      stamp = answer.stamp;
      if (answer.html) patch(live, Object.assign(live.cloneNode(), { innerHTML: answer.html }));
      notice.hidden = true;
    } catch (error) {
      notice.replaceChildren(failureText(error, "offline"));
      notice.hidden = false;
    }
  }
}

follow();
