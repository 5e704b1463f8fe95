// Making elements. A string always becomes text, so nothing that a user or a game has written is ever parsed.
const SVG = "http://www.w3.org/2000/svg";
const isShown = child => child !== null && child !== undefined && child !== false && child !== "";

// `name` is a tag with an optional #id and .classes. A property that begins with on is a listener.
export function h(name, ...children) {
  const [tag, ...marks] = name.split(/(?=[#.])/), isSvg = tag.startsWith("svg");
  const element = isSvg ? document.createElementNS(SVG, tag.split(":").pop()) : document.createElement(tag);
  for (const mark of marks) mark[0] === "#" ? element.id = mark.slice(1) : element.classList.add(mark.slice(1));
  for (const [key, value] of Object.entries(children[0]?.constructor === Object ? children.shift() : {})) {
    if (key.startsWith("on")) element[key] = value;
    else if (value !== null && value !== undefined && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isShown));
  return element;
}

// Fills an element only when what it shows has changed, so that a button is not replaced under the user's finger.
export function redraw(element, inputs, content) {
  const key = JSON.stringify(inputs);
  if (element.drawnFor === key) return;
  const focused = [...element.querySelectorAll("button")].indexOf(document.activeElement);
  fill(element, content()).drawnFor = key;
  element.querySelectorAll("button")[focused]?.focus();
}

export function table(name, headings, rows) {
  const head = h("thead", h("tr", headings.map(heading => h("th", { scope: "col" }, heading))));
  return h("div.scroll", h(`table.${name}`, head, h("tbody", rows.map(row => h("tr", row.map(cell => h("td", cell)))))));
}

export const jpegAddress = jpeg => `data:image/jpeg;base64,${jpeg}`;

// Calls an action for its key until `signal` aborts, unless the user is typing or a control has taken the key.
export function onKeys(actions, signal) {
  addEventListener("keydown", event => {
    const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key;
    if (event.altKey || event.defaultPrevented || event.target.closest?.("input, textarea, select, dialog") || !actions[key]) return;
    event.preventDefault();
    actions[key]();
  }, { signal });
}
