// Hover, sorting and filtering for the HTML report. The page reads well without it. Users' text only ever
// goes through textContent.

function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Hover

const tooltip = document.body.appendChild(make("div", { id: "tooltip", role: "tooltip", hidden: true }));

/** A map is a grid of positions among its texts, stored as pairs of a count and a position. */
function readMap(template) {
  const runs = template.dataset.runs.split(" ").map(Number);
  const [columns, rows] = [Number(template.dataset.columns), Number(template.dataset.rows)];
  const cells = new Uint32Array(columns * rows);
  for (let i = 0, start = 0; i < runs.length; start += runs[i], i += 2) cells.fill(runs[i + 1], start, start + runs[i]);
  const texts = [...template.content.children].map((text) => text.textContent);
  return (x, y) => texts[cells[Math.floor(y * rows) * columns + Math.floor(x * columns)]];
}

function showTooltip(text, { clientX, clientY }) {
  tooltip.hidden = !text;
  if (!text) return;
  tooltip.textContent = text;
  tooltip.style.left = "0";
  const { width, height } = tooltip.getBoundingClientRect();
  const page = document.documentElement;
  tooltip.style.left = `${Math.max(0, Math.min(clientX + 14, page.clientWidth - width - 4))}px`;
  tooltip.style.top = `${Math.max(0, clientY + 18 + height > page.clientHeight ? clientY - height - 10 : clientY + 18)}px`;
}

for (const figure of document.querySelectorAll("figure")) {
  const image = figure.querySelector("img");
  let textAt;
  const follow = (event) => {
    textAt ??= readMap(figure.querySelector("template"));
    const box = image.getBoundingClientRect();
    showTooltip(textAt((event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height), event);
  };
  image.addEventListener("pointermove", follow);
  image.addEventListener("click", follow);
  image.addEventListener("pointerleave", () => (tooltip.hidden = true));
}
addEventListener("scroll", () => (tooltip.hidden = true), true);

// Tables

const UNITS = { ns: 1e-9, us: 1e-6, µs: 1e-6, ms: 1e-3, s: 1, "%": 0.01, "": 1 };

/** Reads "2^24", "5%" and "1.5ms". NaN for anything else. */
function toNumber(text) {
  const power = /^2\^(\d+)$/.exec(text);
  if (power) return 2 ** Number(power[1]);
  const quantity = /^([+-]?[\d.]+(?:e[+-]?\d+)?)(.*)$/.exec(text);
  return quantity ? Number(quantity[1]) * UNITS[quantity[2]] : NaN;
}

function valueOf(cell) {
  return "v" in cell.dataset ? Number(cell.dataset.v) : toNumber(cell.textContent);
}

const collator = new Intl.Collator("en", { numeric: true });

class ReportTable {
  constructor(details) {
    this.details = details;
    this.body = details.querySelector("tbody");
    this.headings = [...details.querySelectorAll("th")];
    this.names = this.headings.map((heading) => heading.textContent.toLowerCase());
    this.count = details.querySelector("summary span");
    this.wholeCount = this.count.textContent;
    this.rows = [...this.body.rows];
    this.sorted = this.rows;
    this.tests = [];
    for (const heading of this.headings) {
      heading.replaceChildren(make("button", { textContent: heading.textContent, title: "Sort" }));
      heading.addEventListener("click", () => this.sortBy(heading));
    }
  }

  /** Up, then down, then as it was. Empty cells stay last. */
  sortBy(heading) {
    const order = { ascending: "descending", descending: null }[heading.getAttribute("aria-sort")];
    for (const other of this.headings) other.removeAttribute("aria-sort");
    this.sorted = this.rows;
    if (order !== null) {
      heading.setAttribute("aria-sort", order ?? "ascending");
      const sign = order ? -1 : 1;
      const keyOf = (row) => {
        const cell = row.cells[heading.cellIndex];
        const [text, number] = [cell.textContent, valueOf(cell)];
        return { row, text, number, rank: text === "" ? 2 : Number(Number.isNaN(number)) };
      };
      const compare = (a, b) =>
        a.rank - b.rank || sign * (a.rank === 0 ? a.number - b.number : collator.compare(a.text, b.text));
      this.sorted = this.rows.map(keyOf).sort(compare).map((key) => key.row);
    }
    this.show();
  }

  /** Returns how many rows are left. */
  filter(words) {
    this.tests = words.map((word) => rowTest(word, this.names));
    return this.show();
  }

  show() {
    const kept = this.sorted.filter((row) => this.tests.every((test) => test(row)));
    this.body.replaceChildren(...kept);
    this.count.textContent = this.wholeCount.replace(" ", this.tests.length ? ` ${kept.length.toLocaleString("en")} of ` : " ");
    return kept.length;
  }
}

// The filter, whose words are those of the application, with columns for axes

const COMPARISONS = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };

function unquoted(text) {
  return text.replaceAll('"', "");
}

function rowTest(word, columnNames) {
  if (word.length > 1 && word.startsWith("-")) {
    const test = rowTest(word.slice(1), columnNames);
    return (row) => !test(row);
  }
  const [, name, symbol, operand] = /^(.+?)(!=|>=|<=|=|<|>)(.*)$/.exec(word) ?? [];
  const bound = toNumber(operand);
  if (!symbol || (symbol in COMPARISONS && Number.isNaN(bound))) {
    const pieces = word.split(",");
    const wanted = (/[<>()"]/.test(word) || pieces.includes("") ? [word] : pieces).map(unquoted);
    const holds = (cell) => wanted.some((part) => (cell.title || cell.textContent).toLowerCase().includes(part));
    return (row) => [...row.cells].some(holds);
  }
  const column = columnNames.indexOf(unquoted(name));
  if (column < 0) return () => symbol === "!=";
  if (symbol in COMPARISONS) return (row) => COMPARISONS[symbol](valueOf(row.cells[column]), bound);
  const values = operand.split(",").map(unquoted);
  const isValue = (cell) => (value) => {
    const text = cell.textContent.toLowerCase();
    const isDevice = ["device", "gpu"].includes(columnNames[column]) && text.split(/[^a-z0-9]+/).includes(value);
    return text === value || isDevice || valueOf(cell) === toNumber(value);
  };
  return (row) => values.some(isValue(row.cells[column])) === (symbol === "=");
}

function addFilterBox(tables) {
  const box = make("input", {
    type: "search",
    ariaLabel: "Filter the tables",
    placeholder: "Filter the tables: scan,select T=I8 Elements>=2^24 Change>5% -by_key",
  });
  const status = make("output");
  document.querySelector("nav").append(box, status);
  box.addEventListener("input", () => {
    const words = box.value.toLowerCase().match(/(?:[^\s"]|"[^"]*"?)+/g) ?? [];
    let total = 0;
    for (const table of tables) {
      const count = table.filter(words);
      if (words.length && count) table.details.open = true;
      total += count;
    }
    const found = total === 1 ? "1 row matches" : `${total.toLocaleString("en")} rows match`;
    status.textContent = !words.length ? "" : total ? `${found}; charts and findings are unfiltered` : "No row matches";
  });
}

const tables = [...document.querySelectorAll("details")].map((details) => new ReportTable(details));
// The warnings and the provenance must not vanish with a filter.
const results = tables.filter((table) => !table.details.closest("#about"));
if (results.length) addFilterBox(results);
