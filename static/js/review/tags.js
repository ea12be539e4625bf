// The post's tags: what the server last said, with the unsent decisions laid over it.
import { keyOf } from "./matching.js";
import { outbox, send, unsent } from "./outbox.js";
import { byId, element, page, quoted } from "./page.js";
import { showing } from "./sight.js";

export const DOINGS = { accepted: "accept", rejected: "reject", removed: "remove", undone: "take back" };

export function renamed(name) {
  const key = keyOf(name);
  return page.card.aliases.find(([old]) => old === key)?.[1][1] ?? name;
}

export function tags() {
  const found = new Map(page.card.tags.map((tag) => [keyOf(tag.name), { ...tag }]));
  for (const { subject, verdict, names = [] } of unsent()) {
    for (const name of subject === page.card.subject ? names.map(renamed) : []) {
      found.set(keyOf(name), { name, ...found.get(keyOf(name)), verdict });
    }
  }
  return found;
}

export const verdictOn = (name) => tags().get(keyOf(renamed(name)))?.verdict ?? "undone";
export const isPresent = (tag) => tag?.verdict === "accepted" || (tag?.authored && tag.verdict !== "removed");

export function sendVerdict(card, verdict, names, column = "", way = "") {
  const { urls, subject } = card;
  const fields = [...showing(card), ["column", column], ["way", way], ...names.map((name) => ["tag", name])];
  const label = `${DOINGS[verdict]} ${quoted(...names)}`;
  send({ url: urls[verdict], fields, label, subject, verdict, names });
}

function chip({ name, verdict, authored, readers }) {
  const button = (kind, to, label) =>
    element("button", { class: `icon ${kind}`, "data-verdict": to, "aria-label": `${label} ${name}`, title: label });
  const made = (kind, ...rest) =>
    element("span", { class: `chip ${kind}`, "data-name": name }, element("bdi", {}, name), ...rest);
  const unseen = (text) => element("span", { class: "unseen" }, ` (${text})`);
  if (verdict === "removed") return made("rejected", element("small", {}, "removed"), button("undo", "undone", "Restore"));
  if (authored) return made("", button("reject", "removed", "Remove"));
  if (verdict !== "undone") return made(verdict, unseen(verdict), button("undo", "undone", "Undo"));
  if (!readers) return [];
  const from = element("small", {}, readers > 1 ? `from ${readers} readers` : "from a reader");
  return made("suggested", from, button("accept", "accepted", "Accept"), button("reject", "rejected", "Reject"));
}

function render() {
  if (!page.card.subject) return;
  const [now, present] = [tags(), byId("present")];
  const chips = [...now.values()].flatMap(chip);
  const wanted = element("div", {}, ...(chips.length ? chips : [element("span", { class: "quiet" }, "None yet.")]));
  // Replacing a button between the press and the release would lose the click.
  if (wanted.innerHTML !== present.innerHTML) {
    const place = [...present.children].findIndex((one) => one.contains(document.activeElement));
    present.replaceChildren(...wanted.children);
    if (place >= 0) ((chips[place] ?? chips.at(-1))?.querySelector("button") ?? byId("present-title")).focus();
  }
  for (const offer of document.querySelectorAll(".offer")) {
    const verdict = now.get(keyOf(renamed(offer.dataset.name)))?.verdict;
    for (const button of offer.querySelectorAll("[data-verdict]")) {
      button.setAttribute("aria-pressed", button.dataset.verdict === verdict);
    }
  }
}

page.addEventListener("card", render);
outbox.addEventListener("added", render);
outbox.addEventListener("answered", ({ detail: { request, answer } }) => {
  if (answer?.tags && request.subject === page.card.subject) Object.assign(page.card, answer);
  render();
});
