// The robot in its home, with its path and the names of places and objects. It is drawn only when something changes.
import { Camera } from "./camera.js";
import { decode, sleep } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { Labels } from "./labels.js";
import { Painter } from "./painter.js";

const FOLLOW_FROM_M = 4.5;
const SLOW_FRAME_MS = 50;
const MAX_REST_MS = 2000;
const DOT_EVERY_M = 0.14;
const PATH_PAINT = [0.09, 0.45, 0.92];
const PLACE_PAINT = [1, 1, 1];
const SPOT_PAINT = [0.12, 0.16, 0.2];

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
  #isUnmapped = false; // then the floor has no edge
  #robot = null;
  #places = [];
  #things = [];
  #following = false;
  #steered = false; // once the user has moved the camera, a resize leaves it alone
  #stale = false;
  #drawing = false;
  #labels = new Labels();

  // `onTap` gets a point on the floor, its pixel, and the names near it. The point is null off the map.
  constructor(canvas, onTap) {
    Object.assign(this, { canvas, camera: new Camera(canvas) });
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
        this.redraw();
      },
      onTap: (x, y) => onTap(this.#onMap(this.camera.floorAt(x, y)), [x, y], this.#labels.near([x, y])),
    });
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  showHome({ shapes, bounds, unmapped }) {
    [this.#bounds, this.#isUnmapped] = [bounds, unmapped];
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

  #onMap(at) {
    const [west, south, east, north] = this.#bounds;
    return at && (this.#isUnmapped || (at[0] >= west && at[0] <= east && at[1] >= south && at[1] <= north)) ? at : null;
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

  #drawLabels() {
    const { camera, canvas } = this;
    const mark = (kind) => ({ names, at: [x, y, z = 0] }) => ({ kind, names, pixel: camera.project([x, y, z]) });
    const marks = [...this.#places.map(mark("place")), ...this.#things.map(mark("thing"))].filter(({ pixel }) => pixel);
    const robot = this.#robot && camera.project([...this.#robot, 0.3]);
    const robotPx = (0.3 * camera.focalPx) / camera.distance;
    this.#labels.draw(marks, robot ? [[...robot, robotPx, robotPx]] : [], canvas.clientWidth, canvas.clientHeight);
  }
}
