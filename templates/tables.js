// The controls under each table or list that can be looked up or rolled on.

/**
 * @param {Dice} dice
 * @returns {{faces: number[], total: number}}
 */
function throwDice({count, sides, plus, digits}) {
  const faces = Array.from({length: count}, () => 1 + Math.floor(Math.random() * sides));
  return {faces, total: plus + faces.reduce((sum, face) => (digits ? sum * 10 : sum) + face, 0)};
}

/**
 * @param {string} name
 * @param {string[]} labels
 * @returns {HTMLSelectElement} whose values are the labels' indices
 */
function choiceOf(name, labels) {
  const select = make("select", {name});
  labels.forEach((label, i) => select.append(make("option", {value: String(i)}, label || `(${i + 1})`)));
  return select;
}

/**
 * A number to type for a scale of bands; a list for a scale of words.
 * @param {string} name
 * @param {Axis} axis
 * @param {Scale} scale
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function lineControl(name, axis, scale) {
  if (!scale.numeric) {
    return choiceOf(name, scale.keys.map((key, line) => [axis.groups[line], key.label].filter(Boolean).join(": ")));
  }
  const figures = !scale.ratios && scale.keys.every((key) => key.bands.length) && (scale.reach.low ?? -1) >= 0;
  const example = scale.keys.find((key) => key.bands.length)?.label ?? "";
  return make("input",
    {name, inputmode: figures ? "decimal" : "text", autocomplete: "off", placeholder: `e.g. ${example}`});
}

/**
 * @param {Table} table
 * @param {string[]} groups
 * @returns {HTMLFormElement}
 */
function lookupForm(table, groups) {
  const {rows, columns} = table;
  const form = make("form", {});
  /** @type {(label: string, control: HTMLElement, shown: boolean) => void} */
  const add = (label, control, shown) =>
    form.append(make("label", shown ? {} : {hidden: ""}, make("span", {}, label), control));
  /** @type {(name: string) => HTMLElement} */
  const integer = (name) => make("input", {name, type: "number", step: "1", placeholder: "0"});
  const numeric = columns.scales.some((scale) => scale.numeric);

  add("Scale", choiceOf("scale", columns.scales.map((scale) => scale.name ?? "")), columns.scales.length > 1);
  add("Group", choiceOf("group", groups), groups.length > 1);
  add(columns.title || (columns.scales.length === 1 && numeric && columns.scales[0].name) || "Column",
    lineControl("column", columns, columns.scales[0]), columns.groups.length > 1);
  add(rows.scales[0].name || rows.title || "Row", lineControl("row", rows, rows.scales[0]), rows.groups.length > 1);
  add("Modifier", integer("modifier"), Boolean(table.dice) || rows.scales[0].numeric);
  add("Shift", integer("shift"), numeric && columns.groups.length > 2);
  if (table.dice) form.append(make("button", {type: "button"}, `Roll ${table.dice.name}`));
  return form;
}

/**
 * @param {Table} table
 * @param {Found} found
 * @param {Query} query
 * @param {string} rolled
 * @returns {(Node | string)[]}
 */
function describeCell(table, {row, column, result}, query, rolled) {
  const labels = [table.rows.scales[0].keys[row].label, table.columns.scales[query.scale].keys[column].label];
  const where = labels.map((label, i) => label && `${i ? "column" : "row"} ${label}`).filter(Boolean).join(", ");
  return [make("strong", {}, result || "(blank)"), `${rolled}${where}`,
    ...(table.cells[row][column].legend ?? []).map((line) => make("span", {}, line))];
}

/**
 * @param {Table} table
 * @param {Query} query
 * @returns {HTMLElement[]}
 */
function describeOdds(table, query) {
  return oddsOf(table, query).flatMap(({result, exact, share}) => [
    make("span", {}, result.length > 60 ? `${result.slice(0, 58)}…` : result || "(blank)"),
    make("div", {class: "share", style: `width: max(2px, ${share * 100}%)`}),
    make("span", {}, `${exact} (${(share * 100).toFixed(1)}%)`)]);
}

/**
 * @param {HTMLElement} holder the table's wrapper, or an empty one below a list
 * @param {HTMLDetailsElement} panel
 * @returns {(cell: HTMLElement) => void} shows one of the table's cells
 */
function startTable(holder, panel) {
  /** @type {Table} */
  const table = JSON.parse(holder.dataset.lookup ?? "");
  const groups = [...new Set([table.rows, table.columns]
    .filter((axis) => axis.scales.some((scale) => scale.numeric)).flatMap((axis) => axis.groups).filter(Boolean))];
  const form = lookupForm(table, groups);
  const output = make("output", {});
  const odds = make("div", {class: "odds"});
  panel.append(form, output, odds);

  /** @type {(name: string) => HTMLInputElement | HTMLSelectElement} */
  const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  /** @type {(name: string, axis: Axis) => string | number} */
  const line = (name, axis) =>
    (axis.groups.length === 1 ? 0 : control(name) instanceof HTMLSelectElement ? Number(control(name).value)
      : control(name).value.trim());
  /** @type {() => Query} */
  const readQuery = () => ({
    row: line("row", table.rows),
    column: line("column", table.columns),
    scale: Number(control("scale").value),
    group: groups.length > 1 ? groups[Number(control("group").value)] : "",
    modifier: Math.trunc(Number(control("modifier").value)),
    shift: Math.trunc(Number(control("shift").value)),
  });

  /** @type {(find: (query: Query) => Found | undefined, rolled?: string) => void} */
  const show = (find, rolled = "") => {
    const query = readQuery();
    for (const cell of all(".found", holder)) cell.classList.remove("found");
    output.replaceChildren();
    odds.replaceChildren();
    try {
      const found = find(query);
      if (found) {
        output.append(...describeCell(table, found, query, rolled));
        const cell = all(`[data-at~="${found.row},${found.column}"]`, holder)[0];
        cell?.classList.add("found");
        cell?.closest(".scroll")?.scrollTo({left: cell.offsetLeft - holder.clientWidth / 2});
      }
      if (table.dice && (table.crossed || (table.down ? query.column : query.row) !== "")) {
        odds.append(...describeOdds(table, query));
      }
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      (output.hasChildNodes() ? odds : output).append(error.message);
    }
  };
  const update = () => show((query) => (query.row === "" || query.column === "" ? undefined
    : lookUp(table, table.inside ? {...query, modifier: 0} : query)));

  control("scale").addEventListener("input", () => {
    const next = lineControl("column", table.columns, table.columns.scales[readQuery().scale]);
    if (next.tagName === control("column").tagName) next.value = control("column").value;
    control("column").replaceWith(next);
  });
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.querySelector("button")?.addEventListener("click", () => {
    const given = table.down ? "column" : "row";
    if (!table.crossed && readQuery()[given] === "") {
      output.replaceChildren(`Give the ${given} first.`);
      control(given).focus();
      return;
    }
    const {faces, total} = throwDice(/** @type {Dice} */ (table.dice));
    const rolled = control(table.down ? "row" : "column");
    if (!table.inside && rolled instanceof HTMLInputElement) rolled.value = String(total);
    show((query) => lookUpRoll(table, query, total),
      `Rolled ${total}${faces.length > 1 ? ` (${faces.join(", ")})` : ""} · `);
  });
  update();

  return (cell) => {
    const [row, column] = (cell.dataset.at ?? "").split(" ")[0].split(",").map(Number);
    /** @type {(name: string, index: number, key: Key) => void} */
    const set = (name, index, key) => {
      control(name).value = control(name) instanceof HTMLSelectElement ? String(index) : key.label;
    };
    set("row", row, table.rows.scales[0].keys[row]);
    set("column", column, table.columns.scales[readQuery().scale].keys[column]);
    const group = groups.findIndex((name) => name === table.rows.groups[row] || name === table.columns.groups[column]);
    control("group").value = String(Math.max(group, 0));
    control("modifier").value = control("shift").value = "";
    show(() => cellAt(table, row, column));
  };
}

// A book may have hundreds of tables, so each gets its controls only when it is first used.
for (const holder of all(".text [data-lookup]")) {
  const rolls = holder.dataset.lookup?.startsWith('{"dice"');
  const panel = make("details", {class: "lookup"}, make("summary", {}, rolls ? "Look up or roll" : "Look up"));
  holder.append(panel);
  /** @type {((cell: HTMLElement) => void) | undefined} */
  let showCell;
  panel.addEventListener("toggle", () => (showCell ??= startTable(holder, panel)));
  holder.addEventListener("click", (event) => {
    const cell = hit(event, "[data-at]");
    if (!cell || hit(event, "a") || getSelection()?.toString()) return;
    showCell ??= startTable(holder, panel);
    panel.open = true;
    showCell(cell);
  });
}
