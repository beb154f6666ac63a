// The page of one run.

/** @type {Record<string, string | undefined>} */
const PLAIN_NAMES = {
  "rain.intensity": "rain",
  "ground.wetness": "wetness",
  "cover.open_share": "open sky",
  "snow.intensity": "snow",
  "ground.snow_cover": "lying snow",
  "hail.intensity": "hail",
  "dust.intensity": "dust",
};

/** @param {Frame} frame @param {Run} run */
function frameView(frame, run) {
  const { golden, heatmap } = frame.pictures;
  const picture = pictureOf(frame);
  const failed = frame.status !== "pass";
  const before =
    failed && golden ? { src: golden, label: run.against ? `At ${run.against.slice(0, 10)}` : "Approved" } : undefined;
  const facts = [`at ${figure(frame.at)} s`, frame.flip_mean ? `FLIP ${figure(frame.flip_mean)}` : ""];
  return make(
    "div",
    "frame",
    make("h4", "", frame.name, make("small", "", facts.filter(Boolean).join(" · "))),
    frame.description && make("p", "", frame.description),
    frame.reason && make("p", failed ? "problem" : "note", frame.reason),
    picture
      ? new Viewer({ src: picture, label: frame.pictures.actual ? "Now" : "Approved" }, before, heatmap).element
      : make("p", "note", "The picture was not at hand when this report was made."),
  );
}

/** @param {Frame} frame */
function heatMapView({ name, pictures }) {
  const alt = `Where ${name} changed`;
  return (
    pictures.heatmap && make("figure", "", make("figcaption", "", alt), make("img", { src: pictures.heatmap, alt }))
  );
}

/** @param {Clip} clip */
function clipView({ frame, strip, count, fps }) {
  const style = `width:${count * 100}%;animation-duration:${count / fps}s;animation-timing-function:steps(${count})`;
  const screen = button("", () => screen.classList.toggle("toggled"), "Pause or play");
  screen.className = "clip";
  screen.append(make("img", { src: strip, alt: `${frame}, in motion`, style, decoding: "sync" }));
  return make("figure", "", make("figcaption", "", `In motion, from ${frame}`), screen);
}

/** @param {Measure[]} measures */
function measuresTable(measures) {
  const sorted = [...measures].sort((a, b) => Number(a.status === "pass") - Number(b.status === "pass"));
  const rows = sorted.map((measure) => [
    make("span", "", measure.name, make("small", "", `at ${figure(measure.at)} s`)),
    make("strong", measure.status, figure(measure.value)),
    gauge(measure),
    rangeText(measure),
  ]);
  return table(["Measure", "Value", "", "Expected"], rows);
}

/** @param {Scene} scene */
function canApprove(scene) {
  return scene.frames.some((frame) => frame.status !== "pass" && !frame.non_finite);
}

/** @param {Scene} scene @param {Run} run @returns {Child[]} */
function sceneContent(scene, run) {
  const failed = scene.frames.filter((frame) => frame.status !== "pass");
  const passed = scene.frames.filter((frame) => frame.status === "pass");
  const weather = scene.weather.map(({ name, points }) => ({ name: PLAIN_NAMES[name] ?? name, points }));
  const figures = [
    ...failed.map(heatMapView),
    ...scene.clips.map(clipView),

    plot("Weather over time", weather, (x) => `${figure(x)} s`),
    plot("Ripple slope, by distance from the player", scene.ripples, (x) => `${figure(x)} nodes`),
  ];
  return [
    scene.error && make("pre", "problem", scene.error),
    ...failed.map((frame) => frameView(frame, run)),
    canApprove(scene) && !run.against && command("If the new look is right", scene.approve),
    measuresTable(scene.measures),
    ...[...scene.measures, ...scene.findings].map(
      ({ status, reason }) => reason && make("p", status === "pass" ? "note" : "problem", reason),
    ),
    passed.length > 0 && make("div", "frames", ...passed.map((frame) => frameView(frame, run))),
    figures.some(Boolean) && make("div", "figures", ...figures),
    ...scene.notes.map((note) => make("p", "note", `Note: ${note}`)),
  ];
}

/** @param {Scene} scene */
function sceneTitle(scene) {
  const word = { pass: "passed", fail: "failed", error: "not drawn" }[scene.status];
  const title = make("h3", "", scene.name, badge(scene.status, word), scene.cached && badge("cached"));
  return make("div", "title", title, scene.description && make("p", "", scene.description));
}

/** @param {Scene} scene @param {Run} run */
function sceneCard(scene, run) {
  if (scene.status !== "pass") return make("article", "card", sceneTitle(scene), ...sceneContent(scene, run));
  const src = scene.frames.map(pictureOf).filter(Boolean).pop();
  const cover = src
    ? make("img", { src, alt: "", loading: "lazy" })
    : make("div", "blank", countOf(scene.measures.length, "measure"));
  return disclosure("tile", [cover, sceneTitle(scene)], () => sceneContent(scene, run));
}

/** @param {Provenance} provenance */
function commitList({ commits, uncommitted }) {
  const items = commits.map(({ commit, subject, author, date }) =>
    make(
      "li",
      "",
      make("code", "", commit.slice(0, 10)),
      ` ${subject}`,
      make("small", "", `${author}, ${date.slice(0, 10)}`),
    ),
  );
  return make("ul", "commits", uncommitted && make("li", "", "Not yet committed"), ...items);
}

/** @param {Approvals} approvals */
function approvalsText({ since, goldens, loosened }) {
  const pictures = countOf(goldens.length, "approved picture");
  return `Since ${since}: ${pictures} touched, and ${countOf(loosened.length, "check")} loosened.`;
}

/** @param {Approvals} approvals */
function approvalsSection({ since, goldens, loosened, notes }) {
  const cards = goldens.map((golden) => {
    const before =
      golden.before && golden.before !== golden.after ? { src: golden.before, label: "Before" } : undefined;
    const shown = golden.after ? new Viewer({ src: golden.after, label: "Now" }, before) : before && new Viewer(before);
    const title = make("h3", "", golden.path, badge("change", golden.change));
    return make("article", golden.after && before ? "card wide" : "card", title, commitList(golden), shown?.element);
  });
  const checks = loosened.map((one) =>
    make(
      "article",
      "card",
      make("h3", "", one.scene, badge("change", one.after ? "loosened" : "check removed")),
      make("p", "", `${one.check} was ${one.before}, and is ${one.after ? `now ${one.after}` : "no longer checked"}.`),
      commitList(one),
    ),
  );
  return section(
    `Approved since ${since}`,
    goldens.length + loosened.length === 0 && make("p", "note", "Nothing."),
    ...notes.map((note) => make("p", "problem", note)),

    make("div", "frames", ...checks, ...cards),
  );
}

/** @param {Scene[]} scenes */
function timingsSection(scenes) {
  const bars = (/** @type {boolean} */ cached) =>
    timingBars(
      scenes
        .filter((scene) => scene.cached === cached)
        .flatMap((scene) => scene.frames.map(({ name, ms }) => ({ name: `${scene.name} ${name}`, ms }))),
    );
  const [fresh, earlier] = [bars(false), bars(true)];
  const dates = scenes.filter((scene) => scene.cached).map((scene) => scene.date);
  const caveat =
    earlier &&
    make(
      "p",
      "note",
      `Not timed in this run: these come from the cache, and date from ${dateText(dates.sort()[0])} on.`,
    );
  return (fresh || earlier) && section("Time to draw", fresh, caveat, earlier);
}

/** @param {Run} run */
function runFacts(run) {
  const facts = {
    Revision: revisionText(run),
    "Compared with": run.against?.slice(0, 10),
    Driver: run.device.driver,
    Processor: run.device.cpu,
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  return make("dl", "", ...known.map(([name, value]) => make("div", "", make("dt", "", name), make("dd", "", value))));
}

/** @param {RunPage} page @returns {Child[]} */
function runPage({ run, approvals, approve, live }) {
  const failed = run.scenes.filter((scene) => scene.status !== "pass");
  const passed = run.scenes.filter((scene) => scene.status === "pass");
  const cards = [...failed, ...passed].map((scene) => ({ scene, card: sceneCard(scene, run) }));
  const marks = cards.map(({ scene, card }) => {
    const reveal = () => {
      card.setAttribute("open", "");
      card.scrollIntoView();
    };
    return filled(
      button("", reveal, scene.name),
      { class: scene.status, "aria-label": `${scene.name}: ${scene.status}` },
      [],
    );
  });
  const elements = cards.map(({ card }) => card);
  const approveAll =
    failed.some(canApprove) && !run.against && command("To approve every changed picture as it is shown here", approve);
  return [
    banner(
      run.status,
      `squall ${live ? "watch" : "report"} · ${dateText(run.date)}`,
      run.summary,
      approvals && make("p", "", approvalsText(approvals)),
      make("nav", "", ...marks),
      runFacts(run),
    ),
    make(
      "main",
      "column",
      failed.length > 0 && section("Needs a look", ...elements.slice(0, failed.length), approveAll),
      approvals && approvalsSection(approvals),
      passed.length > 0 && section("As it should be", make("div", "tiles", ...elements.slice(failed.length))),
      timingsSection(run.scenes),
      make("footer", "", keyHelp(), !live && make("a", { href: "../index.html" }, "All reports")),
    ),
  ];
}
