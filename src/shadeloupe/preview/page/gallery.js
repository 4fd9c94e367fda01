// A folder's files as thumbnails, each drawn when it comes into view.
import { $, make, paint } from "./dom.js";
import { ask, latest } from "./link.js";

const wanted = new Set();

const drawThumbnails = latest(async () => {
  for (const card of wanted) {
    if ($("gallery").hidden) return;
    const answer = await ask("thumbnail", { name: card.value });
    if (answer.dropped) return;
    wanted.delete(card);
    observer.unobserve(card);
    if (answer.image) paint(card.firstChild, answer.image);
    else card.append(make("small", { className: "danger" }, answer.errors[0].message));
  }
});

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) isIntersecting ? wanted.add(target) : wanted.delete(target);
  drawThumbnails();
});

export function showGallery(sources, onPick) {
  const cards = sources.map((name) => make("button", { value: name, onclick: () => onPick(name) }, make("canvas", { width: 4, height: 3 }), make("span", {}, name)));
  observer.disconnect();
  wanted.clear();
  $("thumbnails").replaceChildren(...cards);
  cards.forEach((card) => observer.observe(card));
  $("filter").oninput = () => cards.forEach((card) => (card.hidden = !card.value.toLowerCase().includes($("filter").value.toLowerCase())));
  $("filter").oninput();
}
