// A camera that orbits a point. Metres, in the map frame; z is up.
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const moved = (point, direction, by) => point.map((value, i) => value + direction[i] * by);
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// Right, up and forward, for a view along `heading` that looks down by `tilt`.
export function axesOf(heading, tilt) {
  const [cosH, sinH, cosT, sinT] = [Math.cos(heading), Math.sin(heading), Math.cos(tilt), Math.sin(tilt)];
  return [[sinH, -cosH, 0], [cosH * sinT, sinH * sinT, cosT], [cosH * cosT, sinH * cosT, -sinT]];
}

export class Camera {
  constructor(canvas) {
    this.canvas = canvas;
    this.reset();
  }

  reset() {
    Object.assign(this, { target: [0, 0, 0], distance: 12, heading: 1.47, tilt: 0.92 });
  }

  get focalPx() {
    return 1.9 * Math.min(this.canvas.clientWidth, this.canvas.clientHeight);
  }

  get axes() {
    return axesOf(this.heading, this.tilt);
  }

  get eye() {
    return moved(this.target, this.axes[2], -this.distance);
  }

  // Pixels from the canvas's top left; null behind the camera.
  project(point) {
    const relative = moved(point, this.eye, -1);
    const [right, up, depth] = this.axes.map((axis) => dot(axis, relative));
    const scale = this.focalPx / depth;
    return depth > 0 ? [this.canvas.clientWidth / 2 + right * scale, this.canvas.clientHeight / 2 - up * scale] : null;
  }

  // The point of the floor under a pixel; null above the horizon.
  floorAt(x, y) {
    const [right, up, forward] = this.axes;
    const sideways = moved(forward, right, (x - this.canvas.clientWidth / 2) / this.focalPx);
    const ray = moved(sideways, up, (this.canvas.clientHeight / 2 - y) / this.focalPx);
    return ray[2] < 0 ? moved(this.eye, ray, -this.eye[2] / ray[2]) : null;
  }

  // Come as near as still shows the whole of a rectangle on the floor.
  fit([west, south, east, north]) {
    const [right, up, forward] = this.axes;
    const [across, upward] = [this.canvas.clientWidth, this.canvas.clientHeight - 50].map((px) => (0.48 * px) / this.focalPx);
    this.target = [(west + east) / 2, (south + north) / 2, 0];
    const corners = [west, east].flatMap((x) => [south, north].flatMap((y) => [0, 0.9].map((z) => moved([x, y, z], this.target, -1))));
    const needs = corners.map((at) => Math.max(Math.abs(dot(at, right)) / across, Math.abs(dot(at, up)) / upward) - dot(at, forward));
    this.distance = Math.max(...needs);
  }

  orbit(dxPx, dyPx) {
    this.heading -= dxPx * 0.006;
    this.tilt = clamp(this.tilt + dyPx * 0.006, 0.12, 1.56);
  }

  pan(dxPx, dyPx) {
    const [right, ahead] = [this.axes[0], axesOf(this.heading, 0)[2]];
    const metresAPixel = this.distance / this.focalPx;
    this.target = moved(moved(this.target, right, -dxPx * metresAPixel), ahead, dyPx * metresAPixel);
  }

  zoom(factor) {
    this.distance = clamp(this.distance * factor, 1, 1000);
  }
}
