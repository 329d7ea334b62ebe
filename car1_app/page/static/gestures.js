// Mouse and touch on the view: drag to orbit, two fingers or the right button to pan, wheel or pinch to zoom, tap.
const TAP_WITHIN_PX = 6;

export function watchGestures(canvas, camera, { onMove, onTap }) {
  const pointers = new Map();
  let travelledPx = 0;

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    travelledPx = pointers.size === 1 && event.button === 0 ? 0 : Infinity;
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const [dx, dy] = [event.x - before.x, event.y - before.y];
    travelledPx += Math.hypot(dx, dy);
    if (travelledPx < TAP_WITHIN_PX) return;
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      const span = (finger) => Math.max(1, Math.hypot(finger.x - other.x, finger.y - other.y));
      camera.zoom(span(before) / span(event));
      camera.pan(dx / 2, dy / 2);
    } else if (event.buttons !== 1 || event.shiftKey) camera.pan(dx, dy);
    else camera.orbit(dx, dy);
    onMove();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelledPx < TAP_WITHIN_PX) onTap(event.offsetX, event.offsetY);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    camera.zoom(Math.exp(event.deltaY * 0.0012));
    onMove();
  }, { passive: false });
}
