// Sends decisions one at a time, in the order of the clicks, and says so if one is not saved.
const board = document.getElementById("board");
const ownTag = document.getElementById("own-tag");
let queue = Promise.resolve();
let pending = 0;
let outcome = "";
let status = 0;

// The server's own word. A redirect to the sign-in page is a 200 too, but carries neither.
board.addEventListener("decision-saved", () => (outcome = "saved"));
board.addEventListener("decision-refused", () => (outcome = "refused"));
board.addEventListener("htmx:afterRequest", (event) => (status = event.detail.xhr.status));

async function send(address, values) {
  outcome = "";
  const headers = { "X-CSRFToken": board.dataset.csrf };
  await htmx.ajax("POST", address, { source: board, swap: "none", values, headers }).catch(() => {});
  if (!outcome) {
    document.getElementById("problem").textContent =
      `Your decision on “${values.tag ?? values.typed}” was not saved. ` +
      (status === 404
        ? "This post or blog has been removed from Tagwright."
        : "Check that Tagwright is running and you are signed in, then try again.");
  }
  return outcome === "saved";
}

board.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  const values = Object.fromEntries(new FormData(form));
  if (form === ownTag) form.reset();
  pending += 1;
  queue = queue.then(async () => {
    const saved = await send(button.formAction, values);
    pending -= 1;
    if (form === ownTag && !saved) form.typed.value ||= values.typed;
    if (saved) document.getElementById(button.dataset.thenFocus)?.focus();
  });
});

// A first click can move the rows, and then the second of a double click would hit another tag.
board.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});

// Leaving the page would drop the decisions that are still in the queue.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && pending) {
    event.preventDefault();
    queue.then(() => outcome && location.assign(link.href));
  }
});
addEventListener("beforeunload", (event) => pending && event.preventDefault());
