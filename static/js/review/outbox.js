// Sends the page's changes one at a time and in order, until the server has taken each one.
// They wait in localStorage, under the account's mark, so they survive a reload, other tabs keep to
// the same order, and another account neither sees nor sends them.
const problem = document.getElementById("problem");
const { account } = problem.dataset;
const PREFIX = `tagwright outbox ${account} `;
const waiting = new Map();
let sending = null;
let retry = 0;
let failures = 0;
let lastTime = 0;

// Events: "added" and "answered", whose detail has the request, and the latter's its answer.
export const outbox = new EventTarget();
const tell = (type, detail) => outbox.dispatchEvent(new CustomEvent(type, { detail }));

export const unsent = () => [...waiting.keys()].sort().map((id) => waiting.get(id));

// A request has a `url`, `fields` as pairs, and a `label` if the blogger would miss it.
export function send(request) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  lastTime = Math.max(Date.now(), lastTime + 1);
  const named = { ...request, token, id: `${PREFIX}${lastTime} ${token}` };
  try {
    localStorage.setItem(named.id, JSON.stringify(named));
  } catch {
    // With storage full it still waits in memory, and leaving the page asks first.
  }
  if (!failures && request.label) problem.textContent = "";
  add(named);
}

// Resolves to whether everything has been sent.
export function flush() {
  sending ??= sendAll().finally(() => (sending = null));
  return sending;
}

function add(request) {
  waiting.set(request.id, request);
  tell("added", { request });
  flush();
}

async function sendAll() {
  await null; // Lets `flush` note this run before it can end.
  clearTimeout(retry);
  while (waiting.size) {
    const [request] = unsent();
    const { answer, refusal, obstacle } = await attempt(request);
    if (obstacle) {
      const labels = unsent().flatMap((one) => one.label ?? []);
      const more = labels.length > 1 ? ` and ${labels.length - 1} more` : "";
      if (labels.length) problem.textContent = `Not saved yet: ${labels[0]}${more}. ${obstacle}`;
      retry = setTimeout(flush, Math.min(500 * 2 ** failures++, 8000));
      return false;
    }
    if (failures) problem.textContent = "";
    failures = 0;
    if (refusal && request.label) problem.textContent = `Not saved: ${request.label}. ${refusal}`;
    waiting.delete(request.id);
    localStorage.removeItem(request.id);
    tell("answered", { request, answer });
  }
  return true;
}

// A refusal is final. An obstacle may pass.
async function attempt({ url, fields = [], token }) {
  // From the cookie, since signing in again renews it.
  const csrf = document.cookie.match(/(?:^|; )tagwright_csrf=(\w+)/)?.[1] ?? "";
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "X-CSRFToken": csrf },
      body: new URLSearchParams([...fields, ["token", token], ["account", account]]),
      redirect: "manual",
      signal: AbortSignal.timeout(30_000),
    });
    if (response.ok) return { answer: await response.json() };
    if (response.status === 404) return { refusal: "That post is no longer in Tagwright." };
    if (response.status === 400) return { refusal: await causeOf(response) };
    if (response.status === 507) return { obstacle: "The disk is full. It is kept in this browser until there is room." };
    if (response.type === "opaqueredirect" || [403, 409].includes(response.status)) {
      return { obstacle: "Sign in again to save it. It is kept in this browser." };
    }
  } catch {
    // The same obstacle as a server's error.
  }
  return { obstacle: "Tagwright is not answering. It is kept in this browser and will be sent again." };
}

const causeOf = (response) => response.json().then(({ error }) => error, () => "It is too large.");

for (const id of Object.keys(localStorage)) {
  if (id.startsWith(PREFIX)) add(JSON.parse(localStorage.getItem(id)));
}
// Sending another tab's request again is harmless, and brings its result here.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(PREFIX) && newValue) add(JSON.parse(newValue));
});
addEventListener("online", flush);
addEventListener("beforeunload", (event) => {
  if (unsent().some((one) => one.label && (failures || !localStorage.getItem(one.id)))) {
    event.preventDefault();
  }
});
// Other pages would not show what is still on its way.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !waiting.size || failures || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  flush().then(() => location.assign(link.href));
});
