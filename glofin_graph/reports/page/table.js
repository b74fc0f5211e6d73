const PAGE_ROWS = 12;

// A table to search, sort and open. A column has a title and value(row), and perhaps show(row) and a kind.
function table({ label, rows, columns, evidence, filter, empty }) {
  if (!rows.length) return html("p", { class: "muted" }, empty);
  let shown = PAGE_ROWS, sortedBy = null, direction = 1;
  const restart = () => { shown = PAGE_ROWS; draw(); };
  const search = html("input", { type: "search", placeholder: "Search", "aria-label": `Search ${label}`, oninput: restart });
  const narrowing = filter && choice("Show", Object.keys(filter), restart);
  const status = html("span", { role: "status" });
  const more = html("button", { onclick: () => { shown *= 3; draw(); } }, "Show more");
  const body = html("tbody");
  const headings = columns.map((column) =>
    html("th", { scope: "col", class: column.kind }, html("button", { onclick: () => sort(column) }, column.title)));

  function sort(column) {
    direction = sortedBy === column ? -direction : column.kind === "number" ? -1 : 1;
    sortedBy = column;
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[columns.indexOf(column)].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    draw();
  }

  function compare(one, other) {
    const [a, b] = [sortedBy.value(one), sortedBy.value(other)];
    return direction * (typeof a === "number" ? a - b : a.localeCompare(b));
  }

  function line(row) {
    const cells = columns.map((column) => (column.show ?? column.value)(row));
    let opened = null;
    const toggle = ({ currentTarget }) => {
      opened?.remove();
      opened = opened ? null : html("tr", { class: "evidence" }, html("td", { colspan: columns.length }, evidence(row)));
      if (opened) node.after(opened);
      currentTarget.setAttribute("aria-expanded", Boolean(opened));
    };
    if (evidence) cells[0] = html("button", { "aria-expanded": false, onclick: toggle }, cells[0]);
    const node = html("tr", {}, cells.map((cell, at) => html("td", { class: columns[at].kind }, cell)));
    return node;
  }

  function draw() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const wanted = filter ? filter[narrowing.select.value] : () => true;
    const found = rows.filter((row) => {
      const text = columns.map((column) => column.value(row)).join(" ").toLowerCase();
      return wanted(row) && words.every((word) => text.includes(word));
    });
    if (sortedBy) found.sort(compare);
    body.replaceChildren(...found.slice(0, shown).map(line));
    status.textContent = `${count(Math.min(shown, found.length))} of ${count(found.length)}`;
    more.hidden = found.length <= shown;
  }

  draw();
  return html("div", {},
    html("div", { class: "controls" }, search, narrowing?.node),
    html("div", { class: "scroll" }, html("table", { "aria-label": label }, html("thead", {}, html("tr", {}, headings)), body)),
    html("div", { class: "controls" }, status, more));
}
