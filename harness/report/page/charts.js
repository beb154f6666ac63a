// Plots, range gauges and timing bars.

const COLOURS = ["#3b8fe0", "#1fa98c", "#e8a13a", "#a473e0", "#e0688f", "#7fae3b", "#4cc3d9", "#c9793f", "#8794a8"];

/** @param {number} index */
function colour(index) {
  return COLOURS[index % COLOURS.length];
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string[]} names */
function legend(names) {
  return make(
    "p",
    "legend",
    ...names.map((name, i) => make("span", "", make("i", { style: `background:${colour(i)}` }), name)),
  );
}

/** The least of 1, 2 or 5 times a power of ten that is at least `value`. @param {number} value */
function roundUp(value) {
  const unit = value > 0 ? 10 ** Math.floor(Math.log10(value)) : 1;
  return unit * ([1, 2, 5].find((step) => value > 0 && step * unit >= value) ?? (value > 0 ? 10 : 1));
}

/**
 * Lines over a shared x, from 0.
 * @param {string} title @param {Series[]} series @param {(x: number) => string} xLabel @param {boolean} [dots]
 */
function plot(title, series, xLabel, dots = false) {
  const lines = series
    .map(({ name, points }) => ({ name, points: points.flatMap(([x, y]) => (y === null ? [] : [{ x, y }])) }))
    .filter((line) => line.points.length > 0);
  const all = lines.flatMap((line) => line.points);
  if (all.length === 0) return null;
  const right = Math.max(...all.map((point) => point.x));
  const depth = -Math.min(...all.map((point) => point.y));
  const bottom = depth > 0 ? -roundUp(depth) : 0;
  const top = roundUp(Math.max(...all.map((point) => point.y)));
  const xOf = (/** @type {number} */ x) => 44 + (x / (right || 1)) * 286;
  const yOf = (/** @type {number} */ y) => 140 - ((y - bottom) / (top - bottom)) * 130;
  const svg = shape("svg", { viewBox: "0 0 340 162", role: "img", "aria-label": title });
  for (const y of [bottom, (bottom + top) / 2, top]) {
    svg.append(shape("line", { x1: 44, x2: 330, y1: yOf(y), y2: yOf(y) }));
    svg.append(shape("text", { x: 38, y: yOf(y) + 4, "text-anchor": "end" }, figure(y)));
  }
  svg.append(shape("text", { x: 44, y: 157 }, xLabel(0)));
  if (right > 0) svg.append(shape("text", { x: 330, y: 157, "text-anchor": "end" }, xLabel(right)));
  lines.forEach(({ points }, i) => {
    svg.append(
      shape("polyline", { points: points.map(({ x, y }) => `${xOf(x)},${yOf(y)}`).join(" "), stroke: colour(i) }),
    );
    for (const { x, y } of dots ? points : []) {
      svg.append(
        shape(
          "circle",
          { cx: xOf(x), cy: yOf(y), r: 3, fill: colour(i) },
          shape("title", {}, `${xLabel(x)}: ${figure(y)}`),
        ),
      );
    }
  });
  return make(
    "figure",
    "",
    make("figcaption", "", title),
    svg,
    lines[0].name !== title && legend(lines.map((line) => line.name)),
  );
}

/** @param {Measure} measure */
function rangeText({ min, max }) {
  if (min === null && max === null) return "";
  if (min === null) return `at most ${max}`;
  if (max === null) return `at least ${min}`;
  return min === max ? `exactly ${min}` : `${min} to ${max}`;
}

/** Where a value lies against its range. @param {Measure} measure */
function gauge({ value, min, max, status }) {
  if (min === null && max === null) return make("span", "");
  const known = [value, min, max].flatMap((number) => (number === null ? [] : [number]));
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const share = (/** @type {number} */ number) => (high > low ? 15 + (70 * (number - low)) / (high - low) : 50);
  const band = make("i", {
    style: `left:${min === null ? 0 : share(min)}%;right:${max === null ? 0 : 100 - share(max)}%`,
  });
  return make("span", "gauge", band, value !== null && make("b", { class: status, style: `left:${share(value)}%` }));
}

/** A bar for each frame, divided by pass. @param {{name: string, ms: Record<string, number>}[]} frames */
function timingBars(frames) {
  const passes = [...new Set(frames.flatMap(({ ms }) => Object.keys(ms)))].filter((pass) => pass !== "total");
  const longest = Math.max(...frames.map(({ ms }) => ms.total));
  const rows = frames.flatMap(({ name, ms }) => {
    const parts = passes.map((pass, i) => {
      const time = ms[pass] ?? 0;
      return make("i", {
        title: `${pass}: ${time.toFixed(1)} ms`,
        style: `width:${(100 * time) / longest}%;background:${colour(i)}`,
      });
    });
    return [
      make("span", "", name),
      make("span", "stack", ...parts),
      make("span", "number", `${ms.total.toFixed(1)} ms`),
    ];
  });
  return frames.length > 0 && make("div", "card", make("div", "timings", ...rows), legend(passes));
}
