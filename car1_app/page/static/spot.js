// The pop-up at a point on the floor, which sends the robot there or names the place.
import { clamp } from "./camera.js";
import { byId } from "./dom.js";
import { showNotice } from "./notices.js";
import { orderAndWatch } from "./panels.js";

const MARGIN_PX = 6;
const form = byId("spot");

export class Spot {
  #point = null; // on the map
  #pixel = null;
  #wasOpen = false; // when the latest press began

  constructor(view) {
    this.view = view;
    addEventListener("pointerdown", ({ target }) => {
      this.#wasOpen = !form.hidden;
      if (!form.contains(target)) this.close();
    }, { capture: true });
    // A phone's keyboard shrinks the visual viewport, and may shift it.
    visualViewport.onresize = visualViewport.onscroll = () => this.#place();
    byId("go").onclick = () => this.#order({ do: "go" });
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#order({ do: "name", name: byId("spot-name").value });
    };
  }

  // `at` is null off the map. A tap that closes the pop-up does nothing else.
  tap(at, pixel, namesNear) {
    if (this.#wasOpen) return;
    if (!at) return showNotice("off_the_map");
    const [x, y] = at.map((metres) => Number(metres.toFixed(2)));
    [this.#point, this.#pixel] = [{ x, y }, pixel];
    byId("spot-where").textContent = [...namesNear, `(${x}, ${y})`].join(" · ");
    form.reset();
    form.hidden = false;
    this.view.showSpot(at);
    this.#place();
  }

  close() {
    if (form.hidden) return;
    form.hidden = true;
    this.view.showSpot(null);
  }

  async #order(message) {
    const point = this.#point;
    if ((await orderAndWatch({ ...message, ...point })) && point === this.#point) this.close();
  }

  // Clear of the pointer, so that a double click cannot press a button; and always where it can be seen.
  #place() {
    if (form.hidden) return;
    const { offsetLeft, offsetTop, width, height } = visualViewport;
    const [x, y] = this.#pixel;
    const stage = byId("stage").getBoundingClientRect();
    const lastLeft = Math.min(stage.right, offsetLeft + width) - form.offsetWidth - MARGIN_PX;
    const lastTop = Math.min(stage.bottom, offsetTop + height) - form.offsetHeight - MARGIN_PX;
    const top = y + 16 <= lastTop ? y + 16 : y - form.offsetHeight - 30;
    form.style.left = `${Math.max(clamp(x - form.offsetWidth / 2, 0, lastLeft), offsetLeft + MARGIN_PX)}px`;
    form.style.top = `${Math.max(Math.min(top, lastTop), offsetTop + MARGIN_PX)}px`;
  }
}
