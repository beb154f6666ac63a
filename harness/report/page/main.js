// Builds the page from the JSON that it holds.

/** @type {RunPage | IndexPage} */
const PAGE = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** `squall watch` writes a call of this into made.js. @param {number} made */
function reloadUnless(made) {
  if ("made" in PAGE && made > PAGE.made) location.reload();
}

/** A page on disk may not fetch a file, but it may load a script. */
function pollForChange() {
  const script = make("script", { src: `made.js?${Date.now()}` });
  script.onload = script.onerror = () => script.remove();
  document.head.append(script);
}

filled(document.body, {}, PAGE.format === "squall-index" ? indexPage(PAGE) : runPage(PAGE));
document.addEventListener("keydown", handleKey);
if ("live" in PAGE && PAGE.live) setInterval(pollForChange, 400);
