// The things that a blogger does, and undoing them.
import { send } from "./outbox.js";
import { byId, page, quoted, say } from "./page.js";
import { showing } from "./sight.js";
import { DOINGS, sendVerdict, verdictOn } from "./tags.js";
import { back, forward } from "./travel.js";

const SAID = { accepted: "Accepted", rejected: "Rejected", removed: "Marked for removal:", undone: "Took back" };
const steps = [];

const here = () => {
  const { urls, subject, ticket, address } = page.card;
  return { urls, subject, ticket, address };
};

export function decide(verdict, names, column, way) {
  const before = names.map((name) => [name, verdictOn(name)]).filter(([, old]) => old !== verdict);
  if (!before.length) return;
  const changed = before.map(([name]) => name);
  sendVerdict(page.card, verdict, changed, column, way);
  steps.push({ card: here(), before, label: `${DOINGS[verdict]} ${quoted(...changed)}` });
  say(`${SAID[verdict]} ${quoted(...changed)}`);
}

export const toggle = (verdict, { name, column }) =>
  decide(verdictOn(name) === verdict ? "undone" : verdict, [name], column);

// Puts another tag in the place of one just accepted, even if the page has moved on since.
export function replace(card, name, other, otherBefore) {
  sendVerdict(card, "undone", [name]);
  sendVerdict(card, "accepted", [other]);
  steps.push({ card, before: [[other, otherBefore], [name, "accepted"]], label: `use ${quoted(other)}` });
  say(`Used ${quoted(other)} in place of ${quoted(name)}`);
}

export function acceptConfident() {
  const offers = [...document.querySelectorAll(".offer.confident")].map((one) => one.dataset);
  const open = offers.filter(({ name }) => verdictOn(name) === "undone");
  if (open.length) decide("accepted", open.map(({ name }) => name), open[0].column, "confident");
  else if (byId("pool")) say("During a blind study no suggestion is marked as confident.");
  else say("No confident suggestion is left.");
}

function sendState({ urls, subject }, state, fields = []) {
  send({ url: urls[state], fields, label: `mark a post as ${state}`, subject, state });
}

// This and `undo` return a promise if they go to another post.
export function leave(state) {
  if (!page.card.state) return;
  const last = steps.at(-1);
  // Moving on belongs to the post's last decision, so that one undo reaches that decision.
  if (state === "reviewed" && last?.card.subject === page.card.subject) last.state ??= page.card.state;
  else steps.push({ card: here(), before: [], state: page.card.state, label: state === "skipped" ? "skip" : "move on" });
  sendState(page.card, state, showing(page.card));
  page.card.state = state;
  if (state === "skipped") say("Skipped until later");
  return forward();
}

export function undo() {
  const step = steps.pop();
  if (!step) return say("There is nothing to undo here. History has earlier decisions.");
  for (const [verdict, pairs] of Map.groupBy(step.before, ([, old]) => old)) {
    sendVerdict(step.card, verdict, pairs.map(([name]) => name));
  }
  if (step.state) sendState(step.card, step.state);
  say(`Undid: ${step.label}`);
  if (step.card.subject !== page.card.subject) return back(step.card.address);
  page.card.state = step.state ?? page.card.state;
}
