// Lists of tick boxes in groups: ranges, arrow keys, a box for each whole group, and the count.
const form = document.querySelector("#matches, #plan");
const ROW = "[type=checkbox]:not([data-all])";
const all = (scope, selector) => [...scope.querySelectorAll(selector)];
const isPlan = form?.id === "plan";
let anchor = null;

// The boxes that arrows and ranges pass through. In a plan, whole tags are among them.
const reachable = () =>
  all(form, isPlan ? "[type=checkbox]" : ROW).filter((box) => !box.closest("details:not([open])"));

function tick(box, checked) {
  box.checked = checked;
  if (box.matches(ROW)) return;
  for (const row of all(box.closest("[data-group]"), ROW)) row.checked = checked;
}

function tickRange(from, to) {
  const boxes = reachable().filter((box) => box.matches(ROW) === to.matches(ROW));
  const [first, last] = [boxes.indexOf(from), boxes.indexOf(to)].sort((a, b) => a - b);
  if (first >= 0) for (const box of boxes.slice(first, last + 1)) tick(box, to.checked);
}

function recount() {
  let count = 0;
  for (const group of all(form, "[data-group]")) {
    const rows = all(group, ROW);
    const whole = group.querySelector("[data-all]");
    const ticked = rows.filter((row) => row.checked).length;
    if (rows.length) {
      whole.checked = ticked > 0;
      whole.indeterminate = ticked > 0 && ticked < rows.length;
    }
    count += rows.length ? ticked : whole.checked * group.dataset.size;
  }
  form.querySelector("[data-count]").textContent = count.toLocaleString("en");
  for (const button of all(form, "[data-needs-ticks]")) button.disabled = !count;
}

function onClick(event) {
  if (event.target.closest("a, summary, button")) return;
  let box = event.target;
  if (!box.matches("[type=checkbox]")) {
    // A row is one large target. A label's own click would lose the Shift key.
    box = event.target.closest(".ticks > li")?.querySelector(ROW);
    if (!box || (!event.shiftKey && String(getSelection()))) return;
    event.preventDefault();
    box.checked = !box.checked;
    box.focus({ preventScroll: true });
  }
  tick(box, box.checked);
  if (event.shiftKey) tickRange(anchor, box);
  anchor = box;
  recount();
}

function onKey(event) {
  const box = event.target;
  if (!box.matches("[type=checkbox]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const step = { arrowdown: 1, j: 1, arrowup: -1, k: -1 }[key];
  const group = box.closest("[data-group]");
  const details = group.querySelector("details");
  if (step) {
    const boxes = reachable();
    const next = boxes.includes(box) ? boxes[boxes.indexOf(box) + step] : group.querySelector(ROW);
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest" });
    if (next && event.shiftKey && next.matches(ROW) === box.matches(ROW)) tick(next, box.checked);
    recount();
  } else if (key === "o" && box.matches(ROW)) {
    box.closest("li").querySelector("a").click();
  } else if (details && (key === "arrowright" || key === "arrowleft")) {
    details.open = key === "arrowright";
    if (!details.open) details.previousElementSibling.focus();
  } else if (key !== "enter" || !(isPlan || event.repeat)) {
    // Enter goes on to accept, unless it is held down or a whole plan is at stake.
    return;
  }
  event.preventDefault();
}

function onSubmit() {
  // Chromium's `:checked` misses a box that is partly ticked.
  const values = (selector, checked) =>
    all(form, selector).filter((box) => box.checked === checked).map((box) => box.value).join(" ");
  form.elements.kept.value = values("[data-all]", true);
  form.elements.left_out.value = values(ROW, false);
}

if (form) {
  form.addEventListener("click", onClick);
  form.addEventListener("keydown", onKey);
  if (isPlan) form.addEventListener("submit", onSubmit);
  form.addEventListener("mousedown", (event) => event.shiftKey && event.preventDefault());
  form.addEventListener("htmx:afterSwap", (event) => {
    const whole = event.target.closest("[data-group]").querySelector("[data-all]");
    tick(whole, whole.checked);
    recount();
  });
  form.addEventListener("htmx:afterRequest", (event) => {
    if (event.detail.successful) return;
    event.detail.target.innerHTML = '<li class="gone" role="alert">These posts could not be loaded. Reload the page.</li>';
  });
  recount();
}
