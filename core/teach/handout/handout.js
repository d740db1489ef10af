// Steps through the records that handout/record.cpp wrote. All text goes in through textContent.

const moves = { first: -Infinity, back: -1, on: 1, last: Infinity };
const keys = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

function addText(parent, tag, text) {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const margin = Math.min(80, (bottom - top) / 2);
  return bottom > margin && top < innerHeight - margin;
}

class Stepper {
  constructor(root) {
    this.root = root;
    this.record = JSON.parse(root.dataset.record);
    this.lines = [...root.querySelectorAll(".line")];
    this.workings = this.lines.map(line => addText(line, "samp", ""));
    this.buttons = [...root.querySelectorAll("[data-move]")];
    this.slider = this.part("input");
    this.slider.max = this.record.steps.length - 1;
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    for (const button of this.buttons) {
      button.addEventListener("click", () => this.move(moves[button.dataset.move]));
    }
    this.part(".printed").hidden = this.record.output === "";
    this.show(this.record.start);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  target(distance) {
    return Math.max(0, Math.min(this.at + distance, this.record.steps.length - 1));
  }

  canMove(distance) {
    return this.target(distance) !== this.at;
  }

  move(distance) {
    this.show(this.target(distance));
  }

  show(at) {
    const { steps, texts, place, output } = this.record;
    const step = steps[at];
    this.slider.value = this.at = at;
    this.part(".place").textContent = this.slider.ariaValueText = place.replace("%2", step.number.toLocaleString());
    // A button that is really disabled would lose the focus.
    for (const button of this.buttons) {
      button.setAttribute("aria-disabled", !this.canMove(moves[button.dataset.move]));
    }
    this.part(".happened").textContent = texts[step.happened];
    this.showLines(step);
    this.showVariables(step);
    const printed = this.part(".output");
    printed.textContent = step.printed < 0 ? output : output.slice(0, step.printed);
    printed.scrollTop = printed.scrollHeight;
  }

  showLines(present) {
    const { steps, texts } = this.record;
    const latest = new Map(steps.slice(0, this.at + 1).map(step => [step.line, texts[step.working]]));
    this.lines.forEach((line, index) => {
      line.classList.toggle("current", index + 1 === present.line);
      this.workings[index].textContent = latest.get(index + 1) ?? "";
    });
    const code = this.part(".code");
    const line = this.lines[present.line - 1];
    if (line) {
      const lowest = line.offsetTop + line.offsetHeight * 2 - code.clientHeight;
      code.scrollTop = Math.min(Math.max(code.scrollTop, lowest), line.offsetTop - line.offsetHeight);
    }
  }

  showVariables(step) {
    const { texts } = this.record;
    const table = this.part(".variables");
    table.replaceChildren();
    for (const [name, value, changed] of step.variables) {
      const row = table.insertRow();
      if (value === undefined) {
        Object.assign(addText(row, "td", texts[name]), { colSpan: 2, className: "quiet" });
      } else {
        row.classList.toggle("changed", changed === 1);
        addText(row, "th", texts[name]);
        addText(row, "td", texts[value]);
      }
    }
  }
}

document.documentElement.classList.add("scripted");
const steppers = [...document.querySelectorAll(".stepper")].map(root => new Stepper(root));
const reveals = [...document.querySelectorAll(".reveal")];
let chosen = null;

for (const stepper of steppers) {
  for (const type of ["pointerdown", "focusin"]) {
    stepper.root.addEventListener(type, () => { chosen = stepper; });
  }
}

document.querySelector(".reveal-all")?.addEventListener("click", () => {
  reveals.forEach(reveal => { reveal.open = true; });
});

// A clicker has two keys: they step the program in view, then show the answer, and then scroll on.
document.addEventListener("keydown", event => {
  const distance = keys[event.key];
  if (!distance || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) {
    return;
  }
  const inView = steppers.filter(stepper => isInView(stepper.root));
  const candidates = inView.includes(chosen) ? [chosen] : distance > 0 ? inView : inView.reverse();
  const stepper = candidates.find(candidate => candidate.canMove(distance));
  const reveal = reveals.find(candidate => !candidate.open && isInView(candidate));
  event.preventDefault();
  if (stepper) {
    stepper.move(distance);
  } else if (event.key === "PageDown" && reveal) {
    reveal.open = true;
  } else if (event.key.startsWith("Page")) {
    scrollBy(0, distance * innerHeight * 0.6);
  }
});
