// Keeps the view in the address, so that it can be reloaded, shared and gone back to:
// #target?verdict=fail&search=text&open=id&closed=id&id-of-a-figure=value
// All of it follows the #, since a server may need the rest of the address as it is.
/* global all, byId, Filters, Frames */

const foldables = /** @type {HTMLDetailsElement[]} */ (all(document, "details"));
const openAtFirst = new Set(foldables.filter((details) => details.open));
/** @type {Set<HTMLDetailsElement>} Those that are not as they were at first. */
const flipped = new Set();
/** @type {HTMLElement | null} */
let target = null;

const figures = all(document, ".controls").map((caption) => new Frames(caption, () => settleOn(caption.closest("details"))));
const filters = new Filters(() => {
  settleOn(null);
  scrollToView();
});

function writeAddress() {
  const query = new URLSearchParams();
  if (filters.verdict.value !== "") query.set("verdict", filters.verdict.value);
  if (filters.search.value !== "") query.set("search", filters.search.value);
  for (const details of flipped) {
    if (!details.contains(target)) query.append(details.open ? "open" : "closed", details.id);
  }
  for (const figure of figures) figure.setting.forEach((value) => query.append(figure.id, value));
  const address = new URL(location.href);
  address.hash = (target?.id ?? "") + `?${query}`.replace(/^\?$/, "").replace(/%2F/g, "/");
  history.replaceState("written", "", address);
}

/** @param {HTMLElement | null} element */
function settleOn(element) {
  target?.classList.remove("current");
  target = element;
  target?.classList.add("current");
  writeAddress();
}

/**
 * @param {HTMLDetailsElement} details
 * @param {boolean} isOpen
 */
function setOpen(details, isOpen) {
  details.open = isOpen;
  flipped[isOpen === openAtFirst.has(details) ? "delete" : "add"](details);
}

function scrollToView() {
  if (target !== null || filters.areOn) (target ?? byId("Cases")).scrollIntoView();
}

/** @param {boolean} wasFollowed whether a link led here, which leaves the rest of the view as it is */
function readAddress(wasFollowed) {
  const [id, ...rest] = location.hash.slice(1).split("?");
  const query = new URLSearchParams(rest.join("?"));
  if (!wasFollowed || rest.length > 0) {
    filters.set(query.get("verdict") ?? "", query.get("search") ?? "");
    const [open, closed] = ["open", "closed"].map((name) => new Set(query.getAll(name)));
    for (const details of foldables) setOpen(details, openAtFirst.has(details) ? !closed.has(details.id) : open.has(details.id));
    for (const figure of figures) figure.show(query.getAll(figure.id));
  }
  const element = id === "" ? null : document.getElementById(id);
  if (element?.closest("#Cases [hidden]")) filters.set("", "");
  const holder = element?.closest("details");
  if (holder) setOpen(holder, true);
  settleOn(element);
}

// This event does not bubble, and also comes for what setOpen() has done.
document.addEventListener(
  "toggle",
  (event) => {
    const details = /** @type {HTMLDetailsElement} */ (event.target);
    if ((details.open !== openAtFirst.has(details)) === flipped.has(details)) return;
    setOpen(details, details.open);
    settleOn(details.open ? details : details.contains(target) ? null : target);
  },
  true,
);

// Where the reader has been before, the browser puts the page back as far as it was scrolled.
window.addEventListener("popstate", (event) => {
  readAddress(event.state === null);
  if (event.state === null) scrollToView();
});
const isFirstVisit = history.state === null;
readAddress(false);
if (isFirstVisit) scrollToView();
