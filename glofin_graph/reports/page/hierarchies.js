const ROW = 21, INDENT = 11, TOP = 36;
const WORDS = { equivalent: "equals", subset: "lies inside", superset: "contains", related: "overlaps" };
const sentence = (pair) => `${pair.left_name} ${WORDS[pair.relation]} ${pair.right_name}`;

// The aligned categories under their ancestors, one row each. `pull` says where each would like to be.
function outline(kb, names, pull) {
  const known = new Map(kb.categories.map((category) => [category.id, category]));
  const nodes = new Map(), roots = [];
  for (const id of names.keys()) {
    const path = [];
    let at = id;
    for (; at != null && !nodes.has(at); at = known.get(at)?.parents[0]) {
      nodes.set(at, { id: at, name: names.get(at) ?? known.get(at)?.name ?? at, aligned: names.has(at), children: [] });
      path.push(nodes.get(at));
    }
    const anchor = at == null || path.includes(nodes.get(at)) ? null : nodes.get(at);
    path.forEach((node, step) => ((path[step + 1] ?? anchor)?.children ?? roots).push(node));
  }
  const pulls = (node) => [...(pull.get(node.id) ?? []), ...node.children.flatMap(pulls)];
  const mean = (node) => pulls(node).reduce((sum, place, _, all) => sum + place / all.length, 0);
  const rows = [];
  const place = (siblings, parent) => {
    for (let node of siblings.sort((a, b) => mean(a) - mean(b))) {
      while (!node.aligned && node.children.length === 1) node = node.children[0];
      rows.push(Object.assign(node, { parent, depth: parent ? parent.depth + 1 : 0, row: rows.length }));
      place(node.children, node);
    }
  };
  place(roots, null);
  return rows;
}

function drawHierarchies(kbs, pairs, width) {
  const layout = (side, at, facing) => {
    const pull = new Map(), other = side === "left" ? "right" : "left";
    pairs.forEach((pair, rank) =>
      pull.set(pair[side], [...(pull.get(pair[side]) ?? []), facing?.get(pair[other]).row ?? rank]));
    const rows = outline(kbs[at], new Map(pairs.map((pair) => [pair[side], pair[`${side}_name`]])), pull);
    return new Map(rows.map((node) => [node.id, node]));
  };
  // Each side is sorted to face the other, which untangles most links.
  const left = layout("left", 0, layout("right", 1, layout("left", 0))), right = layout("right", 1, left);
  const height = Math.max(left.size, right.size) * ROW, column = Math.min(330, width * 0.38);
  const y = (tree, node) => TOP + ((node.row + 0.5) * height) / tree.size;
  const picture = svg("svg", { width, height: TOP + height, role: "group", "aria-label": "The two hierarchies" });
  const labels = { left: new Map(), right: new Map() };

  const picking = (wanted) => {
    const pick = (on) => () => {
      picture.classList.toggle("picking", on);
      pairs.forEach((pair, at) => wanted(pair) && [links[at], labels.left.get(pair.left), labels.right.get(pair.right)]
        .forEach((node) => node.classList.toggle("picked", on)));
    };
    return { onmouseenter: pick(true), onmouseleave: pick(false), onfocus: pick(true), onblur: pick(false) };
  };
  const most = Math.max(...pairs.map((pair) => pair.shared));
  const links = pairs.map((pair) => {
    const [from, to] = [y(left, left.get(pair.left)), y(right, right.get(pair.right))];
    return svg("path", {
      class: `link ${pair.relation}`, "stroke-width": 1.2 + 5 * Math.sqrt(pair.shared / most),
      d: `M${column} ${from}C${width / 2} ${from} ${width / 2} ${to} ${width - column} ${to}`, ...picking((other) => other === pair),
    }, svg("title", {}, `${sentence(pair)}: ${count(pair.shared)} shared glosses`));
  });

  const side = (name, tree, kb, mirror) => {
    const x = (offset) => (mirror ? width - offset : offset), anchor = mirror ? "end" : "start";
    const indent = (node) => Math.min(node.depth * INDENT, column * 0.45);
    const fitted = (text, room) => (text.length * 7 > room ? `${text.slice(0, Math.max(3, room / 7 - 1))}…` : text);
    const rows = [...tree.values()].map((node) => {
      const start = indent(node) + 2, text = fitted(node.name, column - start - 6), middle = y(tree, node);
      const own = pairs.filter((pair) => pair[name] === node.id).map(sentence).join("; ");
      const leader = `M${x(Math.min(start + text.length * 7 + 6, column))} ${middle}H${x(column)}`;
      const label = svg("g", node.aligned ? { class: "node", tabindex: 0, role: "img", "aria-label": own, ...picking((pair) => pair[name] === node.id) } : {},
        svg("title", {}, own || node.name),
        svg("text", { x: x(start), y: middle + 4, "text-anchor": anchor, class: node.aligned ? null : "muted" }, text),
        node.aligned && svg("path", { class: "rule", d: leader, "stroke-dasharray": "2 3" }));
      labels[name].set(node.id, label);
      const branch = node.parent && `M${x(indent(node.parent) + 5)} ${y(tree, node.parent) + 8}V${middle}H${x(start - 2)}`;
      return [branch && svg("path", { class: "rule", d: branch }), label];
    });
    return [svg("text", { x: x(2), y: 20, "text-anchor": anchor, "font-weight": 650 }, fitted(kb.name, width / 2.3)), rows];
  };
  return fill(picture, {}, [links, side("left", left, kbs[0], false), side("right", right, kbs[1], true)]);
}

function hierarchies(kbs, pairs) {
  const canvas = html("div");
  const search = html("input", { type: "search", placeholder: "Find a category", "aria-label": "Find a category", oninput: draw });
  const limit = choice("Strongest", [25, 50, 100, 200], draw);
  function draw() {
    const wanted = pairs.filter((pair) => !pair.implied && sentence(pair).toLowerCase().includes(search.value.toLowerCase()));
    const shown = wanted.slice(0, Number(limit.select.value));
    canvas.replaceChildren(shown.length ? drawHierarchies(kbs, shown, canvas.clientWidth) : muted("No pair to draw."));
  }
  let width = null;
  new ResizeObserver(() => width !== (width = canvas.clientWidth) && requestAnimationFrame(draw)).observe(canvas);
  const legend = Object.entries(WORDS).map(([relation, words]) => html("span", { class: relation }, `━ left ${words} right`));
  return card(null, html("div", { class: "controls" }, search, limit.node, legend), canvas);
}
