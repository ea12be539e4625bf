// Tidy and History: ticking rows, answering proposals in place, and keeping one's place.

const openTicks = () => [...document.querySelectorAll(".tick:enabled")];

function countTicks() {
  const bar = document.querySelector(".ticked");
  if (!bar) return;
  const ticks = openTicks();
  const count = ticks.filter((tick) => tick.checked).length;
  bar.querySelector(".tick-count").textContent = `${count} ticked`;
  bar.querySelector(".tick-all").checked = count > 0 && count === ticks.length;
  for (const button of bar.querySelectorAll("button")) button.disabled = !count;
}

let lastTick;
document.addEventListener("click", ({ target, shiftKey }) => {
  if (!target.matches(".tick, .tick-all")) return;
  let ticks = openTicks();
  if (target.matches(".tick")) {
    const from = shiftKey && ticks.includes(lastTick) ? lastTick : target;
    const ends = [ticks.indexOf(from), ticks.indexOf(target)];
    ticks = ticks.slice(Math.min(...ends), Math.max(...ends) + 1);
    lastTick = target;
  }
  for (const tick of ticks) tick.checked = target.checked;
  countTicks();
});

// Undo appears under the pointer, where the second half of a double click would press it.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest(".answers button")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// Enter on a choice answers its own row. The browser would press the first row's button.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".proposal input")) return;
  event.preventDefault();
  if (event.target.type === "radio") event.target.closest(".proposal").querySelector("button").click();
});

function fail(row, reason) {
  Object.assign(row.querySelector(".failing"), { hidden: false, textContent: reason });
}

document.addEventListener("htmx:beforeRequest", (event) => {
  const row = event.target.closest(".proposal");
  if (row?.querySelector(".htmx-request")) event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  const row = target.closest(".proposal");
  if (!row) return;
  const signedOut = detail.xhr.responseURL !== new URL(detail.pathInfo.requestPath, location).href;
  if (signedOut) detail.shouldSwap = false;
  if (detail.shouldSwap) row.querySelector(".failing").hidden = true;
  else if (detail.xhr.status === 400) fail(row, detail.xhr.responseText);
  else fail(row, "Not saved. Reload the page and try again.");
});

document.addEventListener("htmx:sendError", ({ target }) => {
  const row = target.closest(".proposal");
  if (row) fail(row, "Not saved: Tagwright could not be reached. Try again.");
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!target.matches(".outcome")) return;
  const row = target.closest(".proposal");
  const done = Boolean(row.querySelector(".answered"));
  for (const input of row.querySelectorAll("input")) input.disabled = done;
  row.querySelector(".tick").checked = false;
  countTicks();
  const open = [...document.querySelectorAll(".proposal:not(:has(.answered))")];
  const next = open.find((one) => row.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING);
  ((done && next) || row).querySelector(done && !next ? ".answered :is(button, a)" : "button").focus();
});

document.addEventListener("submit", (event) => {
  if (event.target.elements.next?.value === location.pathname + location.search) {
    sessionStorage.setItem(`place ${location.href}`, scrollY);
  }
});

addEventListener("pageshow", () => {
  countTicks();
  const place = sessionStorage.getItem(`place ${location.href}`);
  sessionStorage.removeItem(`place ${location.href}`);
  if (place) scrollTo(0, Number(place));
});
