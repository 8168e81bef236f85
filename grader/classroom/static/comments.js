// Bring a teacher's new comments to a page that is already open.
import { post } from "./server.js";

const EVERY_MS = 20000;

export function followComments(list, notice) {
  let known = [...list.children].map((comment) => Number(comment.dataset.id));

  async function refresh() {
    // Fetching a comment marks it as seen, which it is not in a tab that is out of sight.
    if (document.hidden) return;
    const answer = await post("comments/").catch(() => null);
    if (!answer || answer.ids.join() === known.join()) return;
    list.innerHTML = answer.html;
    // The list may be scrolled out of sight, and scrolling to it would interrupt the typing.
    if (answer.ids.some((id) => !known.includes(id))) notice.hidden = false;
    known = answer.ids;
  }

  setInterval(refresh, EVERY_MS);
  document.addEventListener("visibilitychange", refresh);
}
