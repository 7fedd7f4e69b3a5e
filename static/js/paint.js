// Applies a `Paint` (web/kit/paint.py): the build's before Python starts, and then each press's.

export function paint(slots) {
  for (const [id, name, value] of slots) {
    const element = document.getElementById(id);
    if (name === "text") setText(element, value);
    else if (name === "html") element.innerHTML = value;
    else if (name.startsWith(".")) element[name.slice(1)] = value;
    else if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

// A text node that is changed keeps its box. One that is replaced is styled and laid out afresh.
function setText(element, text) {
  const { firstChild, lastChild } = element;
  if (firstChild === lastChild && firstChild instanceof Text) firstChild.data = text;
  else element.textContent = text;
}
