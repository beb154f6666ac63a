// The index of dated reports: their list, their trends, and any two compared.

/** A report's frames that have a picture, by scene and name. @param {Entry} entry */
function picturesOf({ folder, run }) {
  const frames = run.scenes.flatMap((scene) => scene.frames.map((frame) => ({ scene, frame, file: pictureOf(frame) })));
  return new Map(
    frames
      .filter(({ file }) => file)
      .map(({ scene, frame, file }) => [
        `${scene.name} ${frame.name}`,
        { src: `${encodeURIComponent(folder)}/${file}`, label: folder, file, pixels: frame.pixels_hash },
      ]),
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
  // One golden stands for frames that differ only by rounding, and equal pixels can be stored in different files.
  const changed = names.filter((name) => {
    const [a, b] = [before.get(name), after.get(name)];
    return a?.file !== b?.file && (!a?.pixels || a.pixels !== b?.pixels);
  });
  const cards = changed.map((name) => {
    const [one, other] = [after.get(name), before.get(name)].flatMap((shown) => (shown ? [shown] : []));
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
  const refresh = () => refill(result, comparison(reports[first.selectedIndex], reports[second.selectedIndex]));
  const folders = reports.map(({ folder }) => folder);
  const first = picker("First report", folders, reports.length - 2, refresh);
  const second = picker("Second report", folders, reports.length - 1, refresh);
  refresh();
  return section("Compare two reports", make("p", "pickers", first, "with", second), result);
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
  /** @param {(run: Run) => Scene[]} scenesIn */
  const timeTrend = (scenesIn) =>
    trend(
      "Mean time of a frame, ms",
      overReports(reports, (run) => {
        const scenes = scenesIn(run);
        const frames = scenes.flatMap((scene) => scene.frames);
        // Cached times were not measured on that date, and two machines do not share a line.
        const whole = frames.length > 0 && scenes.every((scene) => !scene.cached && !scene.error);
        const mean = frames.reduce((sum, frame) => sum + frame.ms.total, 0) / frames.length;
        return whole ? [[`${run.device.driver} on ${run.device.cpu}`, mean]] : [];
      }),
    );
  const failures = overReports(reports, (run) => [
    ["scenes", run.scenes.filter((scene) => scene.status !== "pass").length],
  ]);
  const overall = make(
    "div",
    "figures",
    trend("Scenes that need a look", failures),
    timeTrend((run) => run.scenes),
  );

  const names = [...new Set(reports.flatMap(({ run }) => run.scenes.map((scene) => scene.name)))].sort();
  const figures = make("div", "figures");
  const refresh = () => {
    const own = (/** @type {Run} */ run) => run.scenes.filter((scene) => scene.name === names[choice.selectedIndex]);
    const measures = overReports(reports, (run) => own(run).flatMap((scene) => [...valuesOf(scene)]));
    refill(figures, [timeTrend(own), ...measures.map((line) => trend(line.name, [line]))]);
  };
  const choice = picker("Scene", names, 0, refresh);
  refresh();
  return section(
    "Trends",
    make("div", "card", overall),
    make("div", "card", make("p", "pickers", "Scene", choice), figures),
  );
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
