// An update changes only what differs, so focus, scrolling, typing and a drag all survive it.

function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old.matches(".presets")) return; // its hidden switches keep what the host set, for the way back
  const chosen = old.matches("select") ? old.value : null;
  // Scripts set these two again at once, but the browser would drop the focus in between.
  const left = old === document.activeElement ? ["hidden", "tabindex"] : [];
  if (old.matches("details")) left.push("open");
  if (old.matches(".dialog")) left.push("class");
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (left.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  if (chosen !== null)
    old.selectedIndex = Math.max(
      0,
      [...old.options].findIndex(({ value }) => value === chosen),
    );
}

// Without an id, a link or a form is known by where it leads, so that a focused one never changes.
const keyOf = (node) => {
  const name = ["id", "href", "action", "data-key"]
    .map((key) => node.getAttribute?.(key))
    .find(Boolean);
  return `${node.nodeName} ${name ?? ""}`;
};

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes)
    spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);
  const pairs = [...fresh.childNodes].map((child) => {
    return [spare.get(keyOf(child))?.shift(), child];
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let cursor = old.firstChild;
  for (const [kept, child] of pairs) {
    const node = kept ?? child;
    // Moving an element would take the focus from it, so whatever is in its way moves instead.
    if (node === cursor || kept?.contains(document.activeElement)) {
      while (cursor && cursor !== node) {
        const inTheWay = cursor;
        cursor = cursor.nextSibling;
        old.append(inTheWay);
      }
      cursor = node.nextSibling;
    } else old.insertBefore(node, cursor);
    if (kept) morph(kept, child);
  }
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const focused = document.activeElement;
    morphChildren(target, fragment);
    target.dispatchEvent(new CustomEvent("morphed", { bubbles: true, detail: { focused } }));
    return [...target.children];
  },
});
