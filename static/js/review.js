// The review page: its commands, by key and by button.
import { openField } from "./review/field.js";
import { listen } from "./review/keys.js";
import { byId, page, say } from "./review/page.js";
import "./review/pointing.js";
import { acceptConfident, leave, toggle, undo } from "./review/steps.js";
import { arrive, back, reload } from "./review/travel.js";
import { perform } from "./review/turns.js";

let arrivedWith = "";
const verdicts = () => byId("present").textContent;

function byNumber(verdict, digit) {
  const offer = [...document.querySelectorAll(".offer > kbd")].find((one) => one.textContent === digit);
  if (offer) toggle(verdict, offer.parentElement.dataset);
  else say(`No suggestion has the number ${digit}.`);
}

function moveFocus(by) {
  const tags = [...document.querySelectorAll("#board [data-name]")];
  const at = tags.findIndex((one) => one.contains(document.activeElement));
  const firstOffer = tags.filter((one) => one.matches(".chip")).length;
  const to = at >= 0 ? at + by : firstOffer + Math.min(by, 0);
  tags[to]?.querySelector("button").focus();
}

// These change nothing by themselves, so they never wait.
const AT_ONCE = {
  add: openField,
  help: () => byId("help").showModal(),
  down: () => moveFocus(1),
  up: () => moveFocus(-1),
  strike: () => document.activeElement.closest("[data-name]")?.querySelector(".reject")?.click(),
};
const IN_TURN = {
  accept: (digit) => ({ label: `accept ${digit}`, run: () => byNumber("accepted", digit) }),
  reject: (digit) => ({ label: `reject ${digit}`, run: () => byNumber("rejected", digit) }),
  confident: () => ({ label: "accept the confident ones", run: acceptConfident }),
  next: () => ({ label: "next post", run: () => leave("reviewed") }),
  skip: () => ({ label: "skip", run: () => leave("skipped") }),
  previous: () => ({ label: "previous post", run: () => back(), blind: true }),
  undo: () => ({ label: "undo", run: undo, blind: true }),
};

function command(name, digit) {
  if (name === "confidentAndNext") ["confident", "next"].forEach((one) => command(one));
  else if (name in AT_ONCE) AT_ONCE[name]();
  else perform(IN_TURN[name](digit));
}

const main = byId("main");
main.addEventListener("click", (event) => {
  const button = event.target.closest("[data-command], [data-verdict]");
  // The second click of a double click would take the first back, or hit what has moved there.
  if (!button || (event.detail > 1 && button.dataset.command !== "undo")) return;
  if (button.dataset.command) return command(button.dataset.command);
  const { top } = button.getBoundingClientRect();
  toggle(button.dataset.verdict, button.closest("[data-name]").dataset);
  // The post's tags may have gained a line, which would put another suggestion under the pointer.
  if (button.closest(".offer")) scrollBy(0, button.getBoundingClientRect().top - top);
});
// A clicked button would keep the focus, and Enter would press it again in place of moving on.
main.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-command], [data-verdict], #twin button")) event.preventDefault();
});

const reloading = { label: "go back", run: reload, blind: true };
addEventListener("popstate", () => {
  if (location.pathname + location.search !== page.card.address) perform(reloading);
});
// The numbers must not change under a blogger who has begun on the post.
document.body.addEventListener("work-finished", () => {
  if (page.card.learning && verdicts() === arrivedWith) perform(reloading);
});
page.addEventListener("card", () => (arrivedWith = verdicts()));
listen(command);
arrive();
