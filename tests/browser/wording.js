// Every text on the page, and which of those in the made-up language are cut or overlap another.
() => {
  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, owner] = [walker.currentNode, walker.currentNode.parentElement];
    if (!node.data.trim() || owner.closest("script, noscript, code, pre, option, [lang]:not(html)")) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    const isSeen =
      owner.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      !owner.closest(".sr, .has-table .brand, .skip, .advice, .recap li:not(:last-child)"); // for screen readers
    texts.push({ owner, words: node.data.trim(), boxes: isSeen ? [...range.getClientRects()] : [] });
  }
  const found = new Set();
  const isOurs = ({ words }) => /[áéíóú]/i.test(words);
  const called = ({ owner, words }) => `${owner.className || owner.localName} “${words.slice(0, 30)}”`;
  // A line's box is taller than its letters.
  const ink = ({ left, right, top, bottom, height }) => ({
    left, right, top: top + height / 4, bottom: bottom - height / 4,
  });

  for (const text of texts) {
    let [across, down] = [true, true]; // until something scrolls that way
    text.boxes = text.boxes.filter(({ width }) => width > 1).map(ink);
    for (let frame = text.owner; frame; frame = frame.parentElement) {
      const { overflowX, overflowY, display } = getComputedStyle(frame);
      const isPage = frame === document.documentElement;
      const room = isPage ? new DOMRect(0, -1e6, innerWidth, 2e6) : frame.getBoundingClientRect();
      const holds = isPage || (display !== "inline" && frame.matches("button, .button, .chip, .sheet"));
      const outAcross = (box) => box.left < room.left - 1 || box.right > room.right + 1;
      const outDown = (box) => box.top < room.top - 1 || box.bottom > room.bottom + 1;
      across &&= !/auto|scroll/.test(overflowX);
      down &&= !/auto|scroll/.test(overflowY);
      const isCut = (box) =>
        (across && (holds || overflowX !== "visible") && outAcross(box)) ||
        (down && (holds || overflowY !== "visible") && outDown(box));
      if (isOurs(text) && text.boxes.some(isCut)) found.add(`${called(text)} is cut`);
      if (overflowX !== "visible" && !isPage && frame !== document.body)
        text.boxes = text.boxes
          .filter((box) => !outDown(box))
          .map((box) => ({ ...box, left: Math.max(box.left, room.left), right: Math.min(box.right, room.right) }));
    }
  }

  // These lie over the page on purpose.
  const layer = ({ owner }) => owner.closest(".dialog, .drawer, .menu nav, #result, .save, .card, #waiting-notes");
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const seen = texts.filter(({ boxes }) => boxes.length);
  for (const a of seen.filter(isOurs))
    for (const b of seen)
      if (a !== b && layer(a) === layer(b) && a.boxes.some((one) => b.boxes.some((other) => meet(one, other))))
        found.add(`${[called(a), called(b)].sort().join(" meets ")}`);

  const labels = ["aria-label", "title", "placeholder", "alt"].flatMap((name) =>
    [...document.querySelectorAll(`[${name}]`)].map((one) => one.getAttribute(name)),
  );
  return { faults: [...found], words: [document.title, ...labels, ...texts.map(({ words }) => words)] };
};
