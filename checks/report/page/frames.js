// The controls of a figure that has several frames.
/* global all */
/* exported Frames */

/** A slider for whole numbers, and a menu for anything else. */
class Control {
  /**
   * @param {string} name
   * @param {boolean} isWhole
   */
  constructor(name, isWhole) {
    /** @type {string[]} */
    this.values = [];
    this.input = isWhole ? Object.assign(document.createElement("input"), { type: "range" }) : document.createElement("select");
    this.input.autocomplete = "off";
    this.output = document.createElement("output");
    this.label = document.createElement("label");
    this.label.append(name, this.input, this.output);
  }

  get value() {
    return this.input instanceof HTMLInputElement ? this.values[this.input.valueAsNumber] : this.values[this.input.selectedIndex];
  }

  /** A slider does not show its value by itself. */
  tellValue() {
    if (this.input instanceof HTMLInputElement) this.output.value = this.input.ariaValueText = this.value;
  }

  /**
   * Offers these values, and chooses the one that is nearest to `wanted`.
   * @param {string[]} values
   * @param {string} wanted
   */
  offer(values, wanted) {
    // One that the reader is working is left alone: to set it would cancel its change event.
    if (wanted === this.value && JSON.stringify(values) === JSON.stringify(this.values)) return;
    this.values = values;
    if (this.input instanceof HTMLInputElement) {
      const distances = values.map((value) => Math.abs(Number(value) - Number(wanted)) || 0);
      this.input.max = String(values.length - 1);
      this.input.valueAsNumber = distances.indexOf(Math.min(...distances));
    } else {
      this.input.replaceChildren(...values.map((value) => new Option(value, value, false, value === wanted)));
    }
  }
}

class Frames {
  /**
   * @param {HTMLElement} caption
   * @param {() => void} changed is told when the reader has settled on another frame
   */
  constructor(caption, changed) {
    this.id = caption.closest("details")?.id ?? "";
    this.frames = all(/** @type {HTMLElement} */ (caption.parentElement), ".frame").map((group) => ({
      group,
      setting: /** @type {string[]} */ (JSON.parse(group.dataset.setting ?? "")),
    }));
    this.typical = this.shown = this.frames.filter(({ group }) => !group.hasAttribute("display"))[0];
    const names = /** @type {string[]} */ (JSON.parse(caption.dataset.names ?? ""));
    this.controls = names.map((name, k) => new Control(name, this.frames.every(({ setting }) => /^-?\d+$/.test(setting[k]))));
    caption.replaceChildren(...this.controls.map((control) => control.label));
    for (const event of ["input", "change"]) {
      caption.addEventListener(event, () => this.show(this.controls.map((control) => control.value)), true);
    }
    // Browsers limit how often the address may change, and a slider that is dragged would pass that.
    caption.addEventListener("change", changed);
  }

  /** Empty for the typical frame. */
  get setting() {
    return this.shown === this.typical ? [] : this.shown.setting;
  }

  /**
   * Each control offers only what has a frame beside the values of those before it, so that there always is a picture.
   * @param {string[]} wanted
   */
  show(wanted) {
    let fitting = this.frames;
    this.controls.forEach((control, k) => {
      control.offer(Array.from(new Set(fitting.map(({ setting }) => setting[k]))), wanted[k] ?? this.typical.setting[k]);
      control.tellValue();
      fitting = fitting.filter(({ setting }) => setting[k] === control.value);
    });
    this.shown.group.setAttribute("display", "none");
    this.shown = fitting[0];
    this.shown.group.removeAttribute("display");
  }
}
