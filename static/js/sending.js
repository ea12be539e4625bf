// A form marked `data-slow` may change thousands of posts. Until its answer comes, the page says
// that it is working and sends no other change, whose answer would replace the one with Undo.
let notice;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !event.target.matches("[data-slow]")) return;
  if (notice) return event.preventDefault();
  notice = Object.assign(document.createElement("div"), { className: "card sending", role: "status" });
  notice.append("Working…", Object.assign(document.createElement("progress"), { ariaLabel: "Working" }));
  document.body.append(notice);
});

function release() {
  notice?.remove();
  notice = undefined;
}

// The visitor has come back to the page, or stopped the request.
addEventListener("pageshow", release);
window.navigation?.addEventListener("navigateerror", release);
