"use strict";
// The small pieces that both pages are built from. Text only ever becomes a text node.

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 * @returns {T}
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string | Record<string, string | number>} attributes A string is the class.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
function make(tag, attributes, ...children) {
  return filled(
    document.createElement(tag),
    typeof attributes === "string" ? { class: attributes } : attributes,
    children,
  );
}

/** @param {string} label @param {() => void} action @param {string} [hint] */
function button(label, action, hint = "") {
  const element = make("button", { type: "button", title: hint }, label);
  element.addEventListener("click", action);
  return element;
}

/** @param {HTMLElement} element @param {Child[]} children */
function refill(element, children) {
  element.replaceChildren();
  filled(element, {}, children);
}

/** @param {string} label @param {string[]} choices @param {number} chosen @param {() => void} onChange */
function picker(label, choices, chosen, onChange) {
  const select = make("select", { "aria-label": label }, ...choices.map((choice) => make("option", "", choice)));
  select.selectedIndex = chosen;
  select.addEventListener("change", onChange);
  return select;
}

/** @param {number | null | undefined} value */
function figure(value) {
  return value === null || value === undefined ? "none" : String(Number(value.toPrecision(4)));
}

/** @param {number} count @param {string} noun */
function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} date As 2027-01-02T10:50:08Z. */
function dateText(date) {
  return `${date.slice(0, 16).replace("T", " ")} UTC`;
}

/** @param {Run} run */
function revisionText({ revision }) {
  if (!revision.commit) return "not in git";
  return `${revision.commit.slice(0, 10)} ${revision.subject}${revision.dirty ? " (with uncommitted changes)" : ""}`;
}

/** @param {string} kind @param {string} [text] */
function badge(kind, text = kind) {
  return make("span", `badge ${kind}`, text);
}

/** @param {string} title @param {Child[]} children */
function section(title, ...children) {
  return make("section", "", make("h2", "", title), ...children);
}

/** @param {string[]} headings @param {Child[][]} rows */
function table(headings, rows) {
  const head = make("thead", "", make("tr", "", ...headings.map((heading) => make("th", "", heading))));
  const body = make("tbody", "", ...rows.map((row) => make("tr", "", ...row.map((cell) => make("td", "", cell)))));
  return rows.length > 0 && make("div", "scroll", make("table", "", head, body));
}

/** A command with a button that copies it. @param {string} purpose @param {string} text */
function command(purpose, text) {
  const code = make("code", "", text);
  const copy = button("Copy", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected";
    }
  });
  return make("div", "command", make("span", "", purpose), code, copy);
}

/**
 * A disclosure whose content is built when it is first opened.
 * @param {string} className @param {Child[]} summary @param {() => Child[]} content
 */
function disclosure(className, summary, content) {
  const details = make("details", className, make("summary", "", ...summary));
  details.addEventListener("toggle", () => details.append(make("div", "opened", ...content())), { once: true });
  return details;
}

/** @param {Status} status @param {string} eyebrow @param {string} headline @param {Child[]} children */
function banner(status, eyebrow, headline, ...children) {
  document.title = `squall: ${headline}`;
  return make(
    "header",
    status,
    make("div", "column", make("p", "eyebrow", eyebrow), make("h1", "", headline), ...children),
  );
}

/** What a frame looked like in its run. @param {Frame} frame */
function pictureOf({ pictures, status }) {
  return pictures.actual ?? (status === "pass" ? pictures.golden : undefined);
}
