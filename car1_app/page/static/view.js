// The robot in its home, with its path and the names of places and objects. It is drawn only when something changes.
import { Camera } from "./camera.js";
import { decode, element } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { Painter } from "./painter.js";
import { language } from "./texts.js";

const FOLLOW_FROM_M = 4.5;
const SLOW_FRAME_MS = 50;
const MAX_REST_MS = 2000;
const MAX_LABELS = 60;
const DOT_EVERY_M = 0.14;
const PATH_PAINT = [0.09, 0.45, 0.92];
const PLACE_PAINT = [1, 1, 1];
const SPOT_PAINT = [0.12, 0.16, 0.2];

const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const disc = ([x, y], radius, height, paint) => [x, y, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, radius, radius, height, 0, ...paint];
const discs = (rows) => ({ cylinder: new Float32Array(rows.flat()) });
const unpacked = (shapes) => Object.fromEntries(Object.entries(shapes).map(([mesh, rows]) => [mesh, new Float32Array(decode(rows))]));

function* dotsAlong(points) {
  let ahead = 0;
  for (const [i, [x, y]] of points.slice(1).entries()) {
    const [fromX, fromY] = points[i];
    const length = Math.hypot(x - fromX, y - fromY);
    for (; ahead < length; ahead += DOT_EVERY_M) yield [fromX + ((x - fromX) * ahead) / length, fromY + ((y - fromY) * ahead) / length];
    ahead -= length;
  }
}

export class View {
  #layers = {};
  #bounds = [-3, -3, 3, 3];
  #robot = null;
  #places = [];
  #things = [];
  #following = false;
  #steered = false; // once the user has moved the camera, a resize leaves it alone
  #stale = false;
  #drawing = false;
  #ruler = document.createElement("canvas").getContext("2d");

  // `onTap` gets a point on the floor and its pixel, or null when the view moves or the sky is tapped.
  constructor(canvas, labels, onTap) {
    Object.assign(this, { canvas, labels, camera: new Camera(canvas) });
    const gl = canvas.getContext("webgl2");
    this.painter = gl && new Painter(gl);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.painter = new Painter(gl);
      this.redraw();
    });
    watchGestures(canvas, this.camera, {
      onMove: () => {
        this.#steered = true;
        onTap(null);
        this.redraw();
      },
      onTap: (x, y) => onTap(this.camera.floorAt(x, y), x, y),
    });
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  showHome({ shapes, bounds }) {
    this.#bounds = bounds;
    this.#show("home", unpacked(shapes));
  }

  showMoving({ shapes, robot, things }) {
    [this.#robot, this.#things] = [robot, things];
    this.#show("moving", unpacked(shapes));
  }

  showPlaces(places) {
    this.#places = places;
    this.#show("places", discs(places.map(({ at }) => disc(at, 0.05, 0.004, PLACE_PAINT))));
  }

  showPath(points) {
    const dots = [...dotsAlong(points)].map((at) => disc(at, 0.03, 0.015, PATH_PAINT));
    this.#show("path", discs([...dots, ...points.slice(-1).map((at) => disc(at, 0.1, 0.015, PATH_PAINT))]));
  }

  showSpot(at) {
    this.#show("spot", discs(at ? [disc(at, 0.09, 0.02, SPOT_PAINT), disc(at, 0.012, 0.4, SPOT_PAINT)] : []));
  }

  follow(following) {
    [this.#following, this.#steered, this.camera.distance] = [following, false, FOLLOW_FROM_M];
    this.redraw();
  }

  // One frame at a time, and a rest after a slow one: with no graphics card, a queue of frames would hold up the
  // stop button and take the cores that the robot needs.
  async redraw() {
    this.#stale = true;
    if (this.#drawing) return;
    this.#drawing = true;
    try {
      while (this.#stale) {
        await new Promise(requestAnimationFrame);
        const beganMs = performance.now();
        this.#stale = false;
        this.#draw();
        while (this.painter?.busy) await sleep(4);
        const tookMs = performance.now() - beganMs;
        if (tookMs > SLOW_FRAME_MS) await sleep(Math.min(3 * tookMs, MAX_REST_MS));
      }
    } finally {
      this.#drawing = false;
    }
  }

  #show(layer, shapes) {
    this.#layers[layer] = shapes;
    this.redraw();
  }

  #draw() {
    const { canvas, camera } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((px) => Math.round(px * Math.min(devicePixelRatio, 2)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (this.#following && this.#robot) camera.target = [...this.#robot, 0.3];
    else if (!this.#steered) camera.fit(this.#bounds);
    this.painter?.paint(this.#layers, camera, this.#bounds);
    this.#drawLabels();
  }

  // A label gives way to the robot and to every label before it.
  #drawLabels() {
    const { fontSize, fontFamily } = getComputedStyle(this.labels);
    const emPx = parseFloat(fontSize);
    this.#ruler.font = `${fontSize} ${fontFamily}`;
    const robot = this.#robot && this.camera.project([...this.#robot, 0.3]);
    const robotPx = (0.3 * this.camera.focalPx) / this.camera.distance;
    const taken = robot ? [[...robot, robotPx, robotPx]] : [];
    const shown = [];
    const candidates = [...this.#places.map((one) => [one, "place", 0]), ...this.#things.map((one) => [one, "thing", -1.4])];
    for (const [{ names, at: [x, y, z = 0] }, kind, belowEm] of candidates) {
      const pixel = this.camera.project([x, y, z]);
      if (!pixel || pixel[0] < 0 || pixel[1] < 0 || pixel[0] > this.canvas.clientWidth || pixel[1] > this.canvas.clientHeight) continue;
      const box = [pixel[0], pixel[1] + belowEm * emPx, this.#ruler.measureText(names[language]).width / 2 + 0.6 * emPx, 0.8 * emPx];
      if (taken.some((other) => [0, 1].every((i) => Math.abs(other[i] - box[i]) < other[i + 2] + box[i + 2]))) continue;
      const label = element("span", kind, names[language]);
      label.style.transform = `translate(${Math.round(box[0])}px, ${Math.round(box[1])}px) translate(-50%, -50%)`;
      taken.push(box);
      if (shown.push(label) === MAX_LABELS) break;
    }
    this.labels.replaceChildren(...shown);
  }
}
