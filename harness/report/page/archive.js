// The index of dated reports: their list, their trends, and any two compared.

/** A report's frames, by scene and name. @param {Entry} entry @returns {Map<string, string | undefined>} */
function picturesOf({ folder, run }) {
  const address = (/** @type {string | undefined} */ src) => src && `${encodeURIComponent(folder)}/${src}`;
  return new Map(
    run.scenes.flatMap((scene) =>
      scene.frames.map((frame) => [`${scene.name} ${frame.name}`, address(pictureOf(frame))]),
    ),
  );
}

/** What was expected of a scene, and what its frames observed. @param {Scene} scene @returns {Map<string, number | null>} */
function valuesOf(scene) {
  const observed = scene.frames.flatMap(({ at, observed }) =>
    Object.entries(observed).map(([name, value]) => ({ name, at, value })),
  );
  return new Map([...scene.measures, ...observed].map(({ name, at, value }) => [`${name} at ${figure(at)} s`, value]));
}

/** @template T @param {Map<string, T>} first @param {Map<string, T>} second */
function keysOfBoth(first, second) {
  return [...new Set([...first.keys(), ...second.keys()])];
}

/** @param {Entry} first @param {Entry} second @returns {Child[]} */
function comparison(first, second) {
  const [before, after] = [first, second].map(picturesOf);
  const names = keysOfBoth(before, after);
  // A picture's name is the hash of its bytes.
  const changed = names.filter((name) => before.get(name)?.split("/").pop() !== after.get(name)?.split("/").pop());
  const cards = changed.map((name) => {
    const shown = [
      { src: after.get(name), label: second.folder },
      { src: before.get(name), label: first.folder },
    ];
    const [one, other] = shown.flatMap(({ src, label }) => (src ? [{ src, label }] : []));
    return make(
      "article",
      "card",
      make("h3", "", name, !other && badge("change", "in one only")),
      new Viewer(one, other).element,
    );
  });
  const [was, now] = [first, second].map(
    ({ run }) =>
      new Map(
        run.scenes.flatMap((scene) =>
          [...valuesOf(scene)].map(([name, value]) => [`${scene.name} ${name}`, figure(value)]),
        ),
      ),
  );
  const rows = keysOfBoth(was, now)
    .filter((name) => was.get(name) !== now.get(name))
    .map((name) => [name, was.get(name) ?? "absent", now.get(name) ?? "absent"]);
  return [
    make(
      "p",
      "note",
      `Pictures that differ: ${changed.length} of ${names.length}. Measures that differ: ${rows.length}.`,
    ),
    rows.length > 0 && make("div", "card", table(["Measure", "First", "Second"], rows)),
    ...cards,
  ];
}

/** @param {Entry[]} reports */
function compareSection(reports) {
  const result = make("div", { id: "comparison" });
  const pickers = ["First report", "Second report"].map((label, side) => {
    const picker = make("select", { "aria-label": label }, ...reports.map(({ folder }) => make("option", "", folder)));
    picker.selectedIndex = reports.length - 2 + side;
    picker.addEventListener("change", () => refresh());
    return picker;
  });
  const refresh = () => {
    result.replaceChildren();
    filled(result, {}, comparison(reports[pickers[0].selectedIndex], reports[pickers[1].selectedIndex]));
  };
  refresh();
  return section("Compare two reports", make("p", "pickers", pickers[0], "with", pickers[1]), result);
}

/**
 * Gathers named values of each report into lines.
 * @param {Entry[]} reports @param {(run: Run) => Iterable<[string, number | null]>} valuesIn @returns {Series[]}
 */
function overReports(reports, valuesIn) {
  /** @type {Map<string, Series>} */
  const lines = new Map();
  reports.forEach(({ run }, index) => {
    for (const [name, value] of valuesIn(run)) {
      if (!lines.has(name)) lines.set(name, { name, points: [] });
      lines.get(name)?.points.push([index, value]);
    }
  });
  return [...lines.values()];
}

/** @param {Entry[]} reports */
function trendsSection(reports) {
  const trend = (/** @type {string} */ title, /** @type {Series[]} */ lines) =>
    plot(title, lines, (index) => reports[index].run.date.slice(0, 10), true);
  /** Cached times were not measured on that date, and two machines do not share a line. @param {Scene[]} scenes @param {Run} run */
  const times = (scenes, run) => {
    const totals = scenes
      .filter((scene) => !scene.cached)
      .flatMap((scene) => scene.frames.map((frame) => frame.ms.total));
    const median = totals.sort((a, b) => a - b)[totals.length >> 1] ?? null;
    return new Map([[`${run.device.driver} on ${run.device.cpu}`, median]]);
  };
  const failures = overReports(reports, (run) => [
    ["scenes", run.scenes.filter((scene) => scene.status !== "pass").length],
  ]);
  const names = [...new Set(reports.flatMap(({ run }) => run.scenes.map((scene) => scene.name)))];
  const scenes = names.map((name) =>
    disclosure("trend", [name], () => {
      const own = (/** @type {Run} */ run) => run.scenes.filter((scene) => scene.name === name);
      const measures = overReports(reports, (run) => own(run).flatMap((scene) => [...valuesOf(scene)]));
      const time = trend(
        "Median frame, ms",
        overReports(reports, (run) => times(own(run), run)),
      );
      return [make("div", "figures", time, ...measures.map((line) => trend(line.name, [line])))];
    }),
  );
  const overall = [
    trend("Scenes that need a look", failures),
    trend(
      "Median frame, ms",
      overReports(reports, (run) => times(run.scenes, run)),
    ),
  ];
  return section("Trends", make("div", "card", make("div", "figures", ...overall), ...scenes));
}

/** @param {IndexPage} page @returns {Child[]} */
function indexPage({ reports }) {
  const address = (/** @type {Entry} */ entry) => `${encodeURIComponent(entry.folder)}/index.html`;
  const latest = reports[reports.length - 1];
  const rows = [...reports]
    .reverse()
    .map((entry) =>
      make(
        "a",
        { class: "entry", href: address(entry) },
        make("span", "", badge(entry.run.status), ` ${dateText(entry.run.date)}`),
        make("span", "", entry.run.summary, make("small", "", revisionText(entry.run))),
      ),
    );
  return [
    banner(
      latest.run.status,
      `squall · ${countOf(reports.length, "report")}`,
      latest.run.summary,
      make("a", { href: address(latest) }, "Open the latest report"),
    ),
    make(
      "main",
      "column",
      section("Reports", make("div", "card entries", ...rows)),
      trendsSection(reports),
      reports.length > 1 && compareSection(reports),
      make("footer", "", keyHelp()),
    ),
  ];
}
