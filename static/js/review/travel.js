// Going from post to post in place, with the address, the title, the focus and Back kept right.
import { flush, outbox, send, unsent } from "./outbox.js";
import { byId, cardIn, focusHeading, page, say } from "./page.js";
import { showing } from "./sight.js";

const FRESH_FOR = 60_000;
const PAUSE = 200; // After a decision, since another often follows and outdates the next post.
const REMEMBERED = 50;
let ahead = null; // The next post, fetched while this one is read.
let pause = 0;

// The addresses that Previous and Next retrace, nearest last.
const trail = () => history.state?.trail ?? { behind: [], onward: [] };
const pushed = (addresses) => [...addresses, page.card.address].slice(-REMEMBERED);
const nextUrl = () => trail().onward.at(-1) ?? page.card.urls?.next;

export function forward() {
  const { behind, onward } = trail();
  return go(nextUrl(), { behind: pushed(behind), onward: onward.slice(0, -1) });
}

export async function back(address = trail().behind.at(-1) ?? page.card.urls?.previous) {
  const { behind, onward } = trail();
  const from = page.card.address;
  const kept = address === behind.at(-1) ? behind.slice(0, -1) : behind;
  const arrived = !address || (await go(address, { behind: kept, onward: page.card.subject ? pushed(onward) : [] }));
  if (arrived && page.card.address === from) say("There is no post before this one.");
}

export const reload = () => go(location.href);

// Resolves to whether it got there.
async function go(url, newTrail) {
  clearTimeout(pause);
  byId("review").ariaBusy = true;
  const early = ahead?.url === url && Date.now() - ahead.time < FRESH_FOR && ahead.source;
  ahead = null;
  let source = await early;
  // The end of the queue counts this post too, and a post's suggestions follow every decision.
  if (!source || !cardIn(source).subject) source = (await flush()) && (await load(url));
  byId("review").ariaBusy = false;
  if (!source) {
    byId("problem").textContent ||= "The post could not be loaded. Check that Tagwright is running and you are signed in.";
    return false;
  }
  if (!unsent().length && byId("problem").textContent.startsWith("The post")) byId("problem").textContent = "";
  show(source, newTrail);
  return true;
}

async function load(url) {
  try {
    const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(30_000) });
    return response.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null;
  }
}

function show(source, newTrail) {
  const card = cardIn(source);
  if (newTrail && card.address !== page.card.address) history.pushState({ trail: newTrail }, "", card.address);
  page.card = card;
  document.title = source.title;
  for (const part of document.querySelectorAll("[data-swap]")) {
    part.replaceChildren(...source.getElementById(part.id).childNodes);
  }
  scrollTo(0, 0);
  arrive();
  if (!document.activeElement.matches("#own-tag input, .queue-bar button:enabled") || !card.subject) focusHeading();
}

export function arrive() {
  const { subject, address } = page.card;
  history.replaceState(history.state, "", address);
  [byId("review").hidden, byId("end").hidden] = [!subject, Boolean(subject)];
  for (const one of document.querySelectorAll("[data-command=next], [data-command=skip]")) one.disabled = !subject;
  if (!subject) byId("progress").replaceChildren();
  page.dispatchEvent(new Event("card"));
  reportShown();
}

// A tab that was opened in the background has shown nothing yet.
function reportShown() {
  const { subject, urls, ticket, reported } = page.card;
  if (!subject || reported || document.hidden) return;
  page.card.reported = true;
  send({ url: urls.shown, fields: [["ticket", ticket]] });
}

// A whole blog's page has no step for moving on, which would tell what was seen last.
function reportSeen() {
  const { urls, state, reported } = page.card;
  if (document.hidden && reported && !state) send({ url: urls.shown, fields: showing(page.card) });
}

function fetchAhead() {
  const url = nextUrl();
  // A confident suggestion will most likely be accepted, which would outdate the next post.
  if (document.querySelector(".offer.confident:not(:has([aria-pressed=true]))")) return;
  if (url && !ahead && !unsent().length && !document.hidden && byId("review").ariaBusy !== "true") {
    ahead = { url, time: Date.now(), source: load(url) };
  }
}

outbox.addEventListener("added", ({ detail: { request } }) => {
  // Leaving this post is the one change that the next has allowed for.
  if (request.verdict || (request.state && request.subject !== page.card.subject)) ahead = null;
});
outbox.addEventListener("answered", ({ detail: { request, answer } }) => {
  if (answer?.progress && request.url === page.card.urls?.shown && byId("progress")) {
    byId("progress").innerHTML = answer.progress;
  }
  clearTimeout(pause);
  pause = setTimeout(fetchAhead, request.verdict ? PAUSE : 0);
});
document.addEventListener("visibilitychange", reportShown);
document.addEventListener("visibilitychange", reportSeen);
