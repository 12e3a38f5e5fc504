// Filtering by verdict and by text. Without scripts the page still shows every claim.
/* exported all, byId, Filters */
"use strict";

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ (Array.from(parent.querySelectorAll(selector)));
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** From α to ω, as Unicode has them, with the final sigma. */
const GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega".split(" ");

/**
 * Text as one would type it, so that Σ₀, Sigma0, Sigma_0 and Sigma[0] are the same, and so are "R=chol" and "R == chol".
 * @param {string} text
 */
function folded(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}[\]_]/gu, "")
    .replace(/[α-ω]/g, (letter) => GREEK[letter.charCodeAt(0) - "α".charCodeAt(0)])
    .replace(/[‐-―−]/g, "-")
    .replace(/[‘’′]/g, "'")
    .replace(/×/g, "x")
    .replace(/\s+/g, " ")
    .replace(/ ?([=<>!+*/\\^-]) ?/g, "$1")
    .replace(/==/g, "=");
}

class Filters {
  /** @param {() => void} changed is told when the reader has changed one */
  constructor(changed) {
    this.verdict = /** @type {HTMLSelectElement} */ (byId("Verdict"));
    this.search = document.createElement("input");
    Object.assign(this.search, { type: "search", id: "Search", placeholder: "Search", ariaLabel: "Search", autocomplete: "off" });
    this.verdict.after(this.search);
    this.cases = all(document, ".case").map((section) => ({ section, entries: all(section, "[data-grades]") }));
    /** @type {Map<Element, string>} */
    this.texts = new Map();
    byId("Filters").hidden = false;
    this.applied = this.choice;
    const attend = () => {
      if (this.choice === this.applied) return;
      this.apply();
      changed();
    };
    for (const event of ["input", "change"]) byId("Filters").addEventListener(event, attend, true);
  }

  get choice() {
    return `${this.verdict.value} ${this.search.value}`;
  }

  get areOn() {
    return this.choice.trim() !== "";
  }

  /**
   * @param {string} verdict a verdict, a strength, or "" for all
   * @param {string} search
   */
  set(verdict, search) {
    this.verdict.value = verdict;
    if (this.verdict.selectedIndex < 0) this.verdict.value = "";
    this.search.value = search;
    this.apply();
  }

  /** @param {Element} element */
  textOf(element) {
    const parts = "h2, .path, .note, .label, .badge, pre, .finding, .detail, ul.code li, var, .series span, .x-title, .y-title";
    const text = this.texts.get(element) ?? all(element, parts).map((part) => folded(part.textContent ?? "")).join(" ");
    this.texts.set(element, text);
    return text;
  }

  /** Each word must stand in the entry, or in the title, the path or the notes of its case. */
  apply() {
    this.applied = this.choice;
    const words = folded(this.search.value).split(" ").filter(Boolean);
    const grade = this.verdict.value;
    let shown = 0;
    let total = 0;
    for (const { section, entries } of this.cases) {
      const missing = words.filter((word) => !this.textOf(all(section, ".about")[0]).includes(word));
      for (const entry of entries) {
        const graded = grade === "" || (entry.dataset.grades ?? "").split(" ").includes(grade);
        entry.hidden = !graded || !missing.every((word) => this.textOf(entry).includes(word));
        shown += entry.hidden ? 0 : 1;
      }
      total += entries.length;
      section.hidden = entries.every((entry) => entry.hidden);
    }
    byId("Cases").classList.toggle("filtered", this.areOn);
    byId("Count").textContent = this.areOn ? `${shown} of ${total}` : "";
    byId("Nothing").hidden = shown > 0;
  }
}
