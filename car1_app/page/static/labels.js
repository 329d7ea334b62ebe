// Names on the view. One that finds no room becomes a dot, is counted, and is named when its dot is tapped.
import { byId, element } from "./dom.js";
import { language, textWith } from "./texts.js";

const MAX_NAMES = 60;
const MAX_DOTS = 300;
const NEAR_PX = 22;
// Where a name is tried, in half its width and half its height from its point. A thing's must not cover it.
const ROOMS = { place: [[0, 0], [0, 1.5], [0, -1.5], [1, 0], [-1, 0]], thing: [[0, -1.75], [0, 1.75], [1.2, 0], [-1.2, 0]] };

const overlap = (one, other) => [0, 1].every((i) => Math.abs(one[i] - other[i]) < one[i + 2] + other[i + 2]);
const isClear = (box, others) => !others.some((other) => overlap(box, other));

function placed(className, name, [x, y]) {
  const label = element("span", className, name);
  label.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) translate(-50%, -50%)`;
  return label;
}

export class Labels {
  #ruler = document.createElement("canvas").getContext("2d");
  #inView = [];

  // `marks` each have a kind, names and a pixel. A box is a centre and half sizes; no name covers one that is `taken`.
  draw(marks, taken, widthPx, heightPx) {
    const { fontSize, fontFamily } = getComputedStyle(byId("labels"));
    const emPx = parseFloat(fontSize);
    this.#ruler.font = `${fontSize} ${fontFamily}`;
    this.#inView = marks.filter(({ pixel: [x, y] }) => x >= 0 && y >= 0 && x <= widthPx && y <= heightPx);
    const things = this.#inView.filter(({ kind }) => kind === "thing").map(({ pixel }) => [...pixel, 1, 1]);
    const [names, crowded] = [[], []];
    for (const { kind, names: { [language]: name }, pixel } of this.#inView) {
      const half = names.length < MAX_NAMES && [this.#ruler.measureText(name).width / 2 + 0.6 * emPx, 0.8 * emPx];
      const boxes = half ? ROOMS[kind].map((side) => [...pixel.map((px, i) => px + side[i] * half[i]), ...half]) : [];
      const free = boxes.filter((one) => one[0] >= one[2] && one[0] + one[2] <= widthPx && isClear(one, taken));
      const box = free.find((one) => isClear(one, things)) ?? free[0];
      if (box) taken.push(box);
      if (box) names.push(placed(kind, name, box));
      else crowded.push(pixel);
    }
    byId("labels").replaceChildren(...names, ...crowded.slice(0, MAX_DOTS).map((pixel) => placed("dot", "", pixel)));
    byId("crowded").textContent = crowded.length ? textWith("crowded", crowded.length) : "";
  }

  near([x, y]) {
    return this.#inView.filter(({ pixel }) => Math.hypot(pixel[0] - x, pixel[1] - y) < NEAR_PX).map(({ names }) => names[language]);
  }
}
