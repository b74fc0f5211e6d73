"use strict";

// Children are appended as nodes or text, never parsed, so users' text stays text.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const count = (number) => number.toLocaleString("en");
const percent = (share) => `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;
const card = (title, ...children) => html("div", { class: "card" }, title && html("h3", {}, title), children);
const muted = (text) => html("span", { class: "muted" }, text);

function choice(label, options, onchange) {
  const select = html("select", { onchange }, options.map((option) => html("option", {}, option)));
  return { select, node: html("label", {}, `${label} `, select) };
}
