// Looks closely at one picture, or at how two differ.

const MAX_ZOOM = 32;

class Viewer {
  /** The one that keys act on. @type {Viewer | undefined} */
  static active;
  /** @type {WeakMap<Element, Viewer>} */
  static all = new WeakMap();

  zoom = 1;
  /** The middle of what is shown, as shares of the picture. */
  centre = { x: 0.5, y: 0.5 };
  showsBefore = false;
  stages = make("div", "stages");
  readout = make("output", "");
  slider = make("input", { type: "range", min: 0, max: 100, value: 50, "aria-label": "Divide between the pictures" });

  /** @param {Shown} after @param {Shown} [before] @param {string} [heatMap] */
  constructor(after, before, heatMap) {
    this.after = after;
    this.before = before;
    this.heatMap = heatMap;
    const modes = before ? ["Side by side", "Slider", "Flip", heatMap ? "Heat map" : "Difference"] : [];
    this.tabs = modes.map((name, mode) => button(name, () => this.show(mode), `Key ${mode + 1}`));
    const zooms = [button("−", () => this.zoomBy(0.5), "Zoom out"), button("+", () => this.zoomBy(2), "Zoom in")];
    const bar = make("div", "bar", make("span", "group", ...this.tabs), this.readout, make("span", "group", ...zooms));
    this.element = make("div", { class: "viewer", tabindex: 0 }, bar, this.stages, this.slider);
    for (const event of ["focusin", "pointerenter"]) this.element.addEventListener(event, () => (Viewer.active = this));
    this.slider.addEventListener("input", () => this.update());
    Viewer.all.set(this.element, this);
    this.mode = 0;
    this.show(0);
  }

  /** @param {number} mode */
  show(mode) {
    const { before, after } = this;
    this.mode = before ? mode : 0;
    /** @param {Shown} shown @param {string} [kind] */
    const layer = ({ src, label }, kind = "") =>
      make("div", `layer ${kind}`, make("img", { src, alt: label, draggable: "false" }), make("span", "tag", label));
    if (!before) {
      this.stages.replaceChildren(this.stage(layer(after)));
    } else if (mode === 0) {
      this.stages.replaceChildren(this.stage(layer(before)), this.stage(layer(after)));
    } else if (mode === 1) {
      this.stages.replaceChildren(this.stage(layer(after, "right"), layer(before, "wiped"), make("div", "divide")));
    } else if (mode === 2) {
      this.stages.replaceChildren(this.stage(layer(after), layer(before, "flipped")));
    } else if (this.heatMap) {
      this.stages.replaceChildren(this.stage(layer({ src: this.heatMap, label: "Brighter is easier to notice" })));
    } else {
      this.stages.replaceChildren(this.stage(make("div", "difference", layer(before), layer(after))));
    }
    this.tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", String(index === mode)));
    this.element.dataset.mode = String(this.mode);
    this.update();
  }

  /** @param {HTMLElement[]} layers */
  stage(...layers) {
    const stage = make("div", "stage", ...layers);
    stage.addEventListener("pointermove", (event) => this.point(stage, event));
    stage.addEventListener("click", () => this.mode === 2 && this.flip());
    stage.addEventListener("dblclick", (event) => {
      if (this.mode === 2) return;
      this.centre = this.placeOf(stage, event);
      this.zoomBy(this.zoom < MAX_ZOOM ? 4 : 0);
    });
    return stage;
  }

  /** The place under the pointer, as shares of the picture. @param {HTMLElement} stage @param {MouseEvent} event */
  placeOf(stage, event) {
    const box = stage.getBoundingClientRect();
    return {
      x: this.centre.x + ((event.clientX - box.left) / box.width - 0.5) / this.zoom,
      y: this.centre.y + ((event.clientY - box.top) / box.height - 0.5) / this.zoom,
    };
  }

  /** @param {HTMLElement} stage @param {PointerEvent} event */
  point(stage, event) {
    const box = stage.getBoundingClientRect();
    if (event.buttons === 1 && this.zoom > 1) this.pan(-event.movementX / box.width, -event.movementY / box.height);
    else if (event.buttons === 1) this.slider.valueAsNumber = ((event.clientX - box.left) / box.width) * 100;
    this.update();
    const image = stage.querySelector("img");
    const { x, y } = this.placeOf(stage, event);
    if (image) this.readout.prepend(`${Math.floor(x * image.naturalWidth)},${Math.floor(y * image.naturalHeight)} · `);
  }

  /** @param {number} x @param {number} y Shares of what is shown. */
  pan(x, y) {
    this.centre = { x: this.centre.x + x / this.zoom, y: this.centre.y + y / this.zoom };
    this.update();
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), MAX_ZOOM);
    this.update();
  }

  flip() {
    this.showsBefore = this.mode !== 2 || !this.showsBefore;
    if (this.mode === 2) this.update();
    else this.show(2);
  }

  update() {
    const margin = 0.5 / this.zoom;
    const kept = (/** @type {number} */ share) => Math.min(Math.max(share, margin), 1 - margin);
    this.centre = { x: kept(this.centre.x), y: kept(this.centre.y) };
    const shift = `${(margin - this.centre.x) * 100}%, ${(margin - this.centre.y) * 100}%`;
    this.element.style.setProperty("--view", `scale(${this.zoom}) translate(${shift})`);
    this.element.style.setProperty("--divide", `${this.slider.value}%`);
    this.element.classList.toggle("zoomed", this.zoom > 1);
    this.element.classList.toggle("shows-before", this.showsBefore);
    this.readout.textContent = `${this.zoom}×`;
  }

  /** @param {string} key @returns {boolean} Whether the key did something. */
  press(key) {
    /** @type {Record<string, [number, number] | undefined>} */
    const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    const arrow = arrows[key];
    if (/^[1-4]$/.test(key)) this.show(Number(key) - 1);
    else if (key === "f") this.flip();
    else if (key === "+" || key === "=") this.zoomBy(2);
    else if (key === "-") this.zoomBy(0.5);
    else if (key === "0") this.zoomBy(0);
    else if (arrow && this.zoom > 1) this.pan(arrow[0] / 8, arrow[1] / 8);
    else if (arrow?.[0] && this.mode === 1) this.slider.valueAsNumber += arrow[0] * 5;
    else return false;
    this.update();
    return true;
  }
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
  const shown = [...document.querySelectorAll(".viewer")].filter((element) => !element.closest("details:not([open])"));
  const current = shown.findIndex((element) => element === Viewer.active?.element);
  if (event.key === "j" || event.key === "k") {
    Viewer.active = Viewer.all.get(
      shown[Math.min(Math.max(current + (event.key === "j" ? 1 : -1), 0), shown.length - 1)],
    );
    Viewer.active?.element.focus({ preventScroll: true });
    Viewer.active?.element.scrollIntoView({ block: "center" });
  } else if (Viewer.all.get(shown[Math.max(current, 0)])?.press(event.key)) {
    event.preventDefault();
  }
}

function keyHelp() {
  const keys = { "1–4": "view", f: "flip", "+ − 0": "zoom", "← →": "slide or pan", "j k": "next and previous picture" };
  const entries = Object.entries(keys).map(([key, meaning]) => make("span", "", make("kbd", "", key), ` ${meaning}`));
  return make("p", "keys", ...entries);
}
