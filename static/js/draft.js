// The draft box. The server works out the chosen tags from the steps taken here.
const PAUSE_MS = 300;
const LONGEST_WAIT_MS = 2000; // So that suggestions also come to someone who never pauses.
const UNREACHABLE = "Tagwright did not answer. Your text is still here; try again.";

const part = (id) => document.getElementById(id);
const [form, offers, chosen, problem, question] = ["draft", "offers", "chosen", "problem", "question"].map(part);
const copyButtons = document.querySelectorAll("[data-copy]");
const steps = [];
let answer, asking, timer, waitingSince, saving;
let upToDate = Promise.resolve(true);

function complain(message) {
  problem.textContent = message;
  problem.hidden = !message;
}

/** The response, or nothing once the failure has been shown. */
async function send(address, { signal, replacing }) {
  if ([...form.elements.text.value].length > form.dataset.limit) return complain(form.dataset.tooLong);
  const body = new FormData(form);
  for (const step of steps) body.append("step", step);
  if (replacing) body.append("replacing", replacing);
  const response = await fetch(address, { method: "POST", body, signal, redirect: "manual" }).catch(() => {});
  const text = await response?.text().catch(() => {});
  if (signal?.aborted) return;
  if ((response?.ok || response?.status === 409) && text !== undefined) {
    complain("");
    return { text, location: response.headers.get("Location") };
  }
  const signedOut = response?.type === "opaqueredirect" || response?.status === 403;
  if (signedOut) complain("You were signed out. Copy your text, then reload this page.");
  else complain(response?.status === 422 ? text : UNREACHABLE);
}

function ask({ typed }) {
  clearTimeout(timer);
  waitingSince = undefined;
  asking?.abort();
  asking = new AbortController();
  upToDate = send(form.dataset.suggest, { signal: asking.signal }).then((response) => {
    if (response) show(new DOMParser().parseFromString(response.text, "text/html"), typed);
    return Boolean(response);
  });
}

function show(fresh, typed) {
  answer = fresh;
  const focused = [...chosen.children].indexOf(document.activeElement);
  for (const id of ["chosen", "note"]) {
    part(id).replaceChildren(...answer.getElementById(id).cloneNode(true).children);
  }
  if (focused >= 0) (chosen.children[focused] ?? part("own").elements.names).focus();
  for (const button of copyButtons) button.disabled = !chosen.children.length;
  // Someone who is choosing may be aiming at any row. Someone who is typing has only left the
  // pointer there, so the rows below it may change.
  const inUse = [...offers.children].findLastIndex((row) => row.matches(":hover, :focus-within"));
  arrange(typed || !offers.matches(":hover, :focus-within") ? inUse + 1 : offers.children.length);
}

/** Show the last answer's suggestions, without moving the first `held` rows. */
function arrange(held) {
  const keys = (list) => new Set([...list.children].map((one) => one.dataset.key));
  while (offers.children.length > held) offers.lastElementChild.remove();
  const latest = answer.getElementById("offers");
  const [kept, taken, offered] = [offers, chosen, latest].map(keys);
  offers.append(...[...latest.cloneNode(true).children].filter((row) => !kept.has(row.dataset.key)));
  for (const row of offers.children) {
    row.firstElementChild.ariaPressed = taken.has(row.dataset.key);
    row.classList.toggle("outdated", !taken.has(row.dataset.key) && !offered.has(row.dataset.key));
  }
}

function take(verb, name) {
  steps.push(`${verb}:${name}`);
  part("copied").replaceChildren();
  ask({ typed: false });
}

function addTyped() {
  const names = part("own").elements.names;
  if (names.value.trim()) take("type", names.value);
  names.value = "";
}

form.addEventListener("input", () => {
  question.replaceChildren();
  clearTimeout(timer);
  waitingSince ??= Date.now();
  timer = setTimeout(() => ask({ typed: true }), Math.min(PAUSE_MS, waitingSince + LONGEST_WAIT_MS - Date.now()));
});

// Enter in the title would otherwise save.
form.addEventListener("submit", (event) => {
  event.preventDefault();
  form.elements.text.focus();
});

offers.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || event.detail > 1) return;
  button.ariaPressed = button.ariaPressed !== "true";
  take(button.ariaPressed === "true" ? "choose" : "drop", button.value);
});

// A finger "leaves" after every tap, and its next tap must find the rows where they were.
offers.addEventListener("pointerleave", async (event) => {
  if (event.pointerType !== "mouse" || !(await upToDate)) return;
  if (answer && !offers.matches(":hover, :has(:focus-visible)")) arrange(0);
});

chosen.addEventListener("click", (event) => {
  const chip = event.target.closest("button");
  if (chip && event.detail < 2) take("drop", chip.value);
});

part("own").addEventListener("submit", (event) => {
  event.preventDefault();
  addTyped();
});

for (const button of copyButtons) {
  button.addEventListener("click", async () => {
    if (waitingSince || !problem.hidden) ask({ typed: true });
    const copy = (await upToDate) && answer.querySelector(`[data-form=${button.dataset.copy}]`)?.cloneNode(true);
    if (!copy) return;
    try {
      await navigator.clipboard.writeText(copy.textContent);
      part("copied").replaceChildren("Copied:", copy);
    } catch {
      part("copied").replaceChildren("Your browser did not allow copying. Copy it from here:", copy);
      getSelection().selectAllChildren(copy);
    }
  });
}

/** The server asks before a revision replaces text that was saved. `replacing` is the answer. */
async function save(replacing) {
  if (saving) return;
  saving = true;
  addTyped();
  await upToDate; // Its answer would wipe out the message of a failed save.
  const response = await send(form.action, { replacing });
  if (response?.location) return location.assign(response.location);
  saving = false;
  question.innerHTML = response?.text ?? "";
  question.querySelector("button:last-child")?.focus(); // A second Enter must lose nothing.
}

part("save").addEventListener("click", () => save());
question.addEventListener("click", ({ target }) => target.matches("button") && save(target.value));

addEventListener("beforeunload", (event) => {
  if (!saving && form.elements.text.value.trim()) event.preventDefault();
});
