// From key presses to commands. Letters are not shortcuts: they start a tag, in any script.
import { byId, say } from "./page.js";

const SETTING = "tagwright shortcuts off";
const COMMANDS = {
  "=": "confident",
  "+": "confident",
  ";": "confidentAndNext",
  ".": "skip",
  "?": "help",
  "/": "add",
  Enter: "next",
  ArrowRight: "next",
  ArrowLeft: "previous",
  ArrowDown: "down",
  ArrowUp: "up",
  Backspace: "undo",
  Delete: "strike",
};
const MODIFIERS = ["Shift", "CapsLock", "AltGraph", "Control", "Alt", "Meta"];
const enabled = byId("shortcuts");
let rejecting = false;

// AZERTY's top row gives digits only with Shift, so the key's place counts too.
function digitOf({ key, code, shiftKey }) {
  return /^\d$/.test(key) ? key : !shiftKey && code.match(/^Digit(\d)$/)?.[1];
}

function isOurs(event) {
  const { key, target, ctrlKey, metaKey, altKey, isComposing, keyCode } = event;
  if (!enabled.checked || event.defaultPrevented || MODIFIERS.includes(key)) return false;
  if (ctrlKey || metaKey || altKey || isComposing || keyCode === 229) return false;
  if (target.closest("input, textarea, select, dialog")) return false;
  if (key === "Enter") return !target.closest("a, button");
  return !(key.startsWith("Arrow") && (event.shiftKey || (target.matches(".prose") && /Up|Down/.test(key))));
}

export function listen(command) {
  document.addEventListener("keydown", (event) => {
    if (!isOurs(event)) return;
    const [digit, wasRejecting] = [digitOf(event), rejecting];
    rejecting = !digit && event.key === "-";
    const name = digit ? (wasRejecting ? "reject" : "accept") : COMMANDS[event.key];
    if (rejecting) say("Reject which number?");
    else if (/^[\p{L}"]$/u.test(event.key) && !digit) command("add"); // The letter lands in the field.
    if (!name) return;
    event.preventDefault();
    if (!event.repeat || ["up", "down"].includes(name)) command(name, digit);
  });
}

const showSetting = () => document.body.classList.toggle("no-shortcuts", !enabled.checked);
enabled.checked = !localStorage.getItem(SETTING);
showSetting();
enabled.addEventListener("change", () => {
  localStorage.setItem(SETTING, enabled.checked ? "" : "yes");
  showSetting();
});
