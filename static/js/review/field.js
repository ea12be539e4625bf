// The combobox for adding a tag.
import { keyOf, optionsFor, prepare } from "./matching.js";
import { byId, element, focusHeading, page, posts, quoted, say } from "./page.js";
import { decide } from "./steps.js";
import { isPresent, renamed, tags } from "./tags.js";
import { perform } from "./turns.js";
import { warnAfterAdding, warnWhileTyping } from "./twins.js";

const LONGEST = 200;
const COMMAS = /[,，、]/;
const IN_QUOTES = /^\s*["“]([^"“”]*[,，、][^"“”]*)["”]?\s*$/;
const [form, list, note] = ["own-tag", "options", "typed-note"].map(byId);
const field = form.typed;
let completions = null;
let options = [];
let selected = 0;
let byShortcut = false; // Then the focus goes back to the page, where the next shortcut works.

export function openField() {
  field.focus();
  byShortcut = true;
}

const known = () => (completions ??= prepare(page.card.completions ?? []));
const isOwn = (name) => known().some((one) => one.uses && one.key === keyOf(name));
const parts = (text) => (isOwn(text) ? [text] : (text.match(IN_QUOTES)?.slice(1) ?? text.split(COMMAS)));
const namesIn = (text) => parts(text).map((one) => one.trim()).filter(Boolean);

function update() {
  const now = page.card.subject ? tags() : new Map();
  const present = [...now.keys()].filter((key) => isPresent(now.get(key)));
  const numbered = [...document.querySelectorAll(".offer:has(kbd)")].map((one) => keyOf(one.dataset.name));
  options = optionsFor(field.value, known(), new Set([...present, ...numbered]));
  const remark = ({ key, uses }) => (present.includes(key) ? "on this post" : uses ? posts(uses) : "new");
  list.replaceChildren(
    ...options.map((one, at) =>
      element("li", { role: "option", id: `option-${at}` }, element("bdi", {}, one.name), " ", element("small", {}, remark(one))),
    ),
  );
  list.hidden = !options.length;
  field.ariaExpanded = !list.hidden;
  note.textContent = present.includes(keyOf(field.value)) ? "This post already has that tag." : "";
  select(0);
  const first = options[0];
  warnWhileTyping(first && !first.uses && first.key === keyOf(field.value) ? first.name : "", add);
}

function select(place) {
  selected = options.length && (place + options.length) % options.length;
  [...list.children].forEach((one, at) => (one.ariaSelected = at === selected));
  if (options.length) field.setAttribute("aria-activedescendant", `option-${selected}`);
  else field.removeAttribute("aria-activedescendant");
}

function add(text, { stay = false } = {}) {
  const names = namesIn(text);
  if (names.some((name) => [...name].length > LONGEST)) {
    note.textContent = `A tag may have at most ${LONGEST} characters.`;
    return;
  }
  field.value = "";
  update();
  if (byShortcut && !stay) focusHeading();
  if (names.length) perform({ label: `add ${quoted(...names)}`, run: () => accept(names.map(renamed)) });
}

function accept(names) {
  const now = tags();
  const had = names.filter((name) => isPresent(now.get(keyOf(name))));
  const fresh = names.filter((name) => !had.includes(name));
  decide("accepted", fresh);
  if (had.length) say(`This post already has ${quoted(...had)}.`);
  warnAfterAdding(fresh.filter((name) => !isOwn(name)));
}

field.addEventListener("input", (event) => {
  // A comma ends a tag, as in blog editors, unless quotes are open or one of the blog's has it there.
  const ended = !event.isComposing && COMMAS.test(field.value.slice(-1)) && !/^\s*["“][^"”]*$/.test(field.value);
  const goesOn = () => known().some((one) => one.uses && one.key.startsWith(keyOf(field.value)));
  if (ended && !goesOn()) add(field.value.slice(0, -1), { stay: true });
  else update();
});

field.addEventListener("keydown", (event) => {
  const { key, isComposing, keyCode, shiftKey, ctrlKey, metaKey, altKey } = event;
  if (isComposing || keyCode === 229 || shiftKey || ctrlKey || metaKey || altKey) return;
  const name = options[selected]?.name;
  if (key === "ArrowDown" || key === "ArrowUp") select(selected + (key === "ArrowUp" ? -1 : 1));
  else if (key === "ArrowRight" && name && field.selectionStart === field.value.length) {
    field.value = name;
    update();
  } else if (key === "Escape") {
    add("", { stay: true });
    focusHeading();
  } else return;
  event.preventDefault();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  add(options[selected]?.name ?? field.value);
});
list.addEventListener("click", ({ target }) => {
  const option = options[[...list.children].indexOf(target.closest("li"))];
  if (option) add(option.name);
});
list.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.
field.addEventListener("focus", update);
field.addEventListener("blur", () => {
  byShortcut = field.ariaExpanded = false;
  list.hidden = true;
  field.removeAttribute("aria-activedescendant");
});
page.addEventListener("card", () => {
  completions = null;
  if (document.activeElement === field) update();
});
