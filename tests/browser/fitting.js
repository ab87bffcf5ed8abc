// What is wrong with the table or the result as it is now laid out.
(wholeNames) => {
  const seen = (selector) =>
    [...document.querySelectorAll(selector)].filter((e) =>
      e.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
    );
  const called = (e) => e.id || `${e.closest("[id]").id} ${e.classList[0] ?? e.localName}`;
  const box = (e) => e.getBoundingClientRect();
  const found = new Set();
  const page = document.documentElement;
  const isResult = seen("#result").length > 0;
  const mayScroll = isResult || document.getElementById("controls");
  if (page.scrollWidth > innerWidth || (page.scrollHeight > innerHeight && !mayScroll))
    found.add("the page scrolls");

  const parts = seen(
    isResult
      ? "#result :is(h2, .name, .fan .card, .step, .buttons > *)"
      : "#felt :is(.held, .bed .card, .pile .card, .queen .card, .name, .score, .open-hand .card), #bubble, " +
          "#recap li:last-child, #actions button, .curtain button, .masthead .tool, #controls .tool",
  );
  for (const part of parts) {
    const { left, top, right, bottom } = box(part);
    if (left < -0.5 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5)
      found.add(`${called(part)} is off the screen`);
  }
  // Cards of one row may lie on each other, and a tilted one's corners reach past it.
  const row = (e) => e.closest(".queens, .hand, .open-hand, .fan, .piles");
  const slack = (...pair) => (pair.some((e) => e.matches(".held, .fan *, .pile *")) ? 5 : 1.5);
  for (const [index, a] of parts.entries()) {
    for (const b of parts.slice(0, index).filter((b) => !row(a) || row(a) !== row(b))) {
      const [one, other] = [box(a), box(b)];
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (Math.min(across, down) > slack(a, b)) found.add(`${called(a)} meets ${called(b)}`);
    }
  }

  const tapped =
    ".held, .bed, .pile, .seat:not(.crowded) .queen, .peek, #actions button, #bubble button, .curtain button";
  for (const target of seen(tapped)) {
    const { x, y, width, height } = box(target);
    const offsets = target.matches(".held") ? [0] : [0, 17, -17];
    const points = offsets.flatMap((by) => [
      [x + width / 2 + by, y + height / 2],
      [x + width / 2, y + height / 2 + by],
    ]);
    if (!points.every((point) => target.contains(document.elementFromPoint(...point))))
      found.add(`${called(target)} is covered`);
  }

  for (const name of wholeNames ? seen(".name, .name span") : []) {
    const words = document.createRange();
    words.selectNodeContents(name);
    const isSplit = !name.textContent.includes(" ") && words.getClientRects().length > 1;
    if (isSplit || name.scrollWidth > name.clientWidth + 1) found.add(`${name.textContent} is cut`);
  }
  for (const words of isResult ? [] : document.querySelectorAll("#prompt, #recap ol")) {
    const room = words.parentElement;
    if (room.clientHeight < 20 || words.scrollHeight > room.clientHeight + 1)
      found.add(`${called(words)} is cut`);
  }
  return [...found];
};
