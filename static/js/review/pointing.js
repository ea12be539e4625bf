// Pointing at a tag, or focusing it, gives its reason and marks its words in the post.
import { ask, byId, element, page } from "./page.js";

const PAUSE = 60; // The pointer crosses other tags on its way.
let pointed = null;
let pause = 0;
let asked = new Map();

function point(tag) {
  if (!tag || tag === pointed) return;
  pointed?.classList.remove("pointed");
  pointed = tag;
  const { name, words = "" } = tag.dataset;
  const reason = tag.matches(".offer") && tag.querySelector("small")?.textContent;
  if (tag.matches(".offer")) tag.classList.add("pointed");
  byId("why").replaceChildren(...(reason ? [element("bdi", {}, name), `: ${reason}`] : []));
  clearTimeout(pause);
  const url = page.card.urls.words;
  if (!url) return;
  pause = setTimeout(async () => {
    const id = `${name}\n${words}`;
    const answer = asked.get(id) ?? (await ask(url, { name, words }));
    if (pointed !== tag) return;
    asked.set(id, answer);
    mark(answer?.marks ?? []);
  }, PAUSE);
}

function mark(marks) {
  const byPassage = Map.groupBy(marks, ([passage]) => passage);
  document.querySelectorAll("[data-passage]").forEach((passage, number) => {
    if (!byPassage.has(number) && !passage.firstElementChild) return;
    const letters = [...passage.textContent];
    let reached = 0;
    const upTo = (end) => letters.slice(reached, (reached = end)).join("");
    const parts = (byPassage.get(number) ?? []).flatMap(([, start, end]) => [upTo(start), element("mark", {}, upTo(end))]);
    passage.replaceChildren(...parts, upTo(letters.length));
  });
  // Only the text's own box scrolls, so that the tag stays under the pointer.
  const prose = document.querySelector(".prose");
  const box = prose.getBoundingClientRect();
  const places = [...prose.querySelectorAll("mark")].map((one) => one.getBoundingClientRect());
  if (places.length && !places.some(({ top, bottom }) => top >= box.top && bottom <= box.bottom)) {
    prose.scrollBy({ top: places[0].top - box.top - box.height / 3 });
  }
}

// Not pointerover, which also fires when a new post appears under a resting pointer.
for (const type of ["pointermove", "pointerdown", "focusin"]) {
  byId("board").addEventListener(type, ({ target }) => point(target.closest("[data-name]")));
}
page.addEventListener("card", () => {
  clearTimeout(pause);
  [pointed, asked] = [null, new Map()];
});
