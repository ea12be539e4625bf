// Which suggestions have been on screen. One that the blogger never scrolled to is no evidence.
import { page } from "./page.js";

const MOST_OF_IT = 0.6;
const observer = new IntersectionObserver(note, { threshold: MOST_OF_IT });
let places = new Set();

function note(entries) {
  for (const { target, intersectionRatio } of entries) {
    if (intersectionRatio >= MOST_OF_IT) places.add(`${target.dataset.column}:${target.dataset.position}`);
  }
}

// The fields that tell the server what a card showed. Of an earlier card it knows already.
export function showing({ ticket }) {
  note(observer.takeRecords());
  return [["ticket", ticket], ["seen", ticket === page.card.ticket ? [...places].join(" ") : ""]];
}

page.addEventListener("card", () => {
  observer.takeRecords();
  observer.disconnect();
  places = new Set();
  for (const offer of document.querySelectorAll(".offer")) observer.observe(offer);
});
