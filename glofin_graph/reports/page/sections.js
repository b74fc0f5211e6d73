const { pool, kbs, alignment } = JSON.parse(document.getElementById("content").textContent);
const defined = ({ entities, own, found }) => (own + found) / (entities || 1);
const each = (draw) => html("div", { class: "cards" }, kbs.map((kb) => card(kb.name, draw(kb))));
const stacked = (draw) => kbs.map((kb) => card(kb.name, draw(kb)));
const number = (title, value, format = count) => ({ title, value, show: (row) => format(value(row)), kind: "number" });
const confidence = (value) => number("Confidence", value, (share) => share.toFixed(2));
const described = ({ name, categories }) => (categories.length ? `${name} (${categories.slice(0, 3).join(", ")})` : name);
const list = (items) => html("ul", {}, items.map((item) => html("li", {}, item)));

function section(id, title, introduction, ...body) {
  document.querySelector("nav").append(html("a", { href: `#${id}` }, title));
  document.querySelector("main").append(html("section", { id }, html("h2", {}, title), html("p", {}, introduction), body));
}

function summary() {
  const figure = (text) => html("div", { class: "figure" }, text);
  const tiles = kbs.map(({ name, total }) => card(name, figure(`${percent(defined(total))} defined`), coverageBar(total),
    html("p", {}, `${count(total.found)} of ${count(total.entities)} entities gained a definition`,
      total.own ? `; ${count(total.own)} had their own.` : ".")));
  if (alignment) {
    tiles.push(card("Alignment", figure(`${count(alignment.tight_count)} pairs`), html("p", {},
      `from ${count(alignment.shared_glosses)} shared glosses; ${count(alignment.pair_count - alignment.tight_count)} more are implied.`)));
  }
  document.querySelector("main").append(html("div", { class: "cards summary" }, tiles));
}

function coverageTable(kb) {
  return table({
    label: `the categories of ${kb.name}`, rows: kb.categories, empty: "This KB has no categories.",
    columns: [
      { title: "Category", value: (row) => row.name, show: (row) => html("span", { title: row.id }, row.name) },
      number("Entities", (row) => row.entities),
      number("Defined", defined, percent),
      { title: "Coverage", value: defined, show: coverageBar },
    ],
  });
}

function pairTable(label, pairs, filter) {
  const glosses = new Map(alignment.glosses.map((gloss) => [gloss.id, gloss]));
  const share = (pair, side, other) => [
    `${count(pair.shared)} of the ${count(pair[`${side}_glosses`])} shared glosses under ${pair[`${side}_name`]} `,
    muted(`(${pair[side]})`), ` lie under ${pair[`${other}_name`]}: ${percent(pair[`share_of_${side}`])}.`,
    bar({ found: pair[`share_of_${side}`] }, percent(pair[`share_of_${side}`]))];
  const example = ({ title, text }) => [title && html("b", {}, `${title}: `), text];
  return table({
    label, rows: pairs, filter, empty: "The two KBs share too few glosses to align any categories.",
    columns: [
      { title: kbs[0].name, value: (pair) => pair.left_name },
      { title: "Relation", value: (pair) => `${pair.relation} ${WORDS[pair.relation]}`,
        show: (pair) => [html("span", { class: pair.relation }, WORDS[pair.relation]), pair.implied && muted(" (implied)"), pair.conflict && muted(" (conflict)")] },
      { title: kbs[1].name, value: (pair) => pair.right_name },
      confidence((pair) => pair.confidence),
      number("Shared", (pair) => pair.shared),
      number("Of left", (pair) => pair.share_of_left, percent),
      number("Of right", (pair) => pair.share_of_right, percent),
    ],
    evidence: (pair) => [share(pair, "left", "right"), share(pair, "right", "left"), pair.conflict && html("p", {}, pair.conflict),
      list(pair.examples.filter((id) => glosses.has(id)).map((id) => example(glosses.get(id))))],
  });
}

function alignmentSections() {
  const { pairs, pair_count, dropped, dropped_count } = alignment;
  section("hierarchies", "Hierarchies", "The tightest pairs between the two hierarchies. A wider line has more shared glosses; point at or tab to a category to pick out its pairs.",
    hierarchies(kbs, pairs));
  const filter = { "not implied": (pair) => !pair.implied, all: () => true, "with a conflict": (pair) => pair.conflict };
  for (const relation in WORDS) filter[relation] = (pair) => pair.relation === relation;
  const cut = pairs.length < pair_count ? ` The first ${count(pairs.length)} of ${count(pair_count)} are here; glofin align exports all.` : "";
  section("pairs", "Pairs", `Open a pair for its evidence.${cut}`, card(null, pairTable("the aligned pairs", pairs, filter)),
    dropped.length > 0 && card(`${count(dropped_count)} dropped, because they contradict a declared mutex`, pairTable("the dropped pairs", dropped)));
}

function doubtfulTable(kb) {
  const candidate = (pair) => [html("b", {}, described(pair)), " ", muted(pair.entity), ` ${pair.confidence.toFixed(2)}`,
    bar({ found: pair.confidence }, percent(pair.confidence)), list(pair.reasons)];
  return table({
    label: `the doubtful matches of ${kb.name}`, rows: kb.doubtful, empty: "No match is left to review.",
    columns: [
      { title: "Gloss", value: (row) => row.title ?? row.gloss },
      { title: "Text", value: (row) => row.text, kind: "text" },
      { title: "Matched to", value: (row) => described(row.candidates[0]) },
      confidence((row) => row.candidates[0].confidence),
      { title: "Closest rival", value: (row) => (row.candidates[1] ? described(row.candidates[1]) : "no match") },
    ],
    evidence: (row) => row.candidates.map(candidate),
  });
}

function faultTable(kb) {
  const certain = (kind, entity, detail) => ({ kind, entity, detail, score: 1 });
  const rows = [
    ...kb.cycles.map((names) => certain("cycle", names[0], `Each is a subset of the others: ${names.join(", ")}.`)),
    ...kb.unsatisfiable.map((name) => certain("unsatisfiable", name, "This category lies under two that exclude each other.")),
    ...kb.violations.map((row) => certain("mutex violation", row.example,
      `Its categories exclude each other: ${row.categories.join(", ")}. Entities with just these: ${count(row.entities)}.`)),
    ...kb.faults,
  ];
  return [kb.fault_count > kb.faults.length && html("p", { class: "muted" }, `glofin faults lists all ${count(kb.fault_count)}.`), table({
    label: `the likely faults of ${kb.name}`, rows, empty: "None found.",
    columns: [
      { title: "Kind", value: (row) => row.kind },
      { title: "Where", value: (row) => row.entity },
      { title: "Why", value: (row) => row.detail, kind: "text" },
      number("Score", (row) => row.score, (score) => score.toFixed(2)),
    ],
  })];
}

function provenance(kb) {
  const { options, fit, counts, at, seconds } = kb.run;
  const source = ({ origin, fingerprint, counts }) =>
    `${origin} (fingerprint ${fingerprint}): ${Object.entries(counts).map(([what, many]) => `${count(many)} ${what}`).join(", ")}`;
  const settings = Object.entries(options).filter(([name]) => name !== "method");
  const facts = {
    KB: source(kb),
    Pool: source(pool),
    Constraints: Object.entries(kb.inferred).map(([kind, inferred]) => `${kind} ${inferred ? "inferred" : "declared"}`).join(", "),
    Method: [options.method, fit.encoder, fit.stopped].filter(Boolean).join("; "),
    Options: settings.map(([name, value]) => `${name.replace("_", "-")} ${value}`).join(", ") || "the defaults",
    Glosses: `${count(counts.glosses_with_candidates)} had a candidate, ${count(counts.ambiguous_glosses)} had several`,
    Matched: `${at}, in ${seconds} s`,
  };
  return html("dl", {}, Object.entries(facts).map(([name, fact]) => [html("dt", {}, name), html("dd", {}, fact)]));
}

summary();
if (alignment) alignmentSections();
section("coverage", "Coverage", "The entities that have a definition, by category with its subcategories. Blue was found; green came with the KB.", each(coverageTable));
section("confidence", "Confidence", "How many matches have each confidence. It is a probability under the method joint, and only a ranking under the others.", each((kb) => histogram(kb.confidence)));
section("doubtful", "Doubtful matches", "The least confident matches. Open one for its rivals and the reasons; glofin review export puts them in a sheet.", stacked(doubtfulTable));
section("faults", "Likely faults", "Where the KB itself seems wrong.", stacked(faultTable));
section("run", "This run", "What went in, and how it was matched.", each(provenance));
