// A Sleeping Queens bot. It reads a view on each line, and answers with a move.

// Wakes a queen if it can. What else would you do?
function choose(view) {
  const kings = view.legal.filter((move) => move.startsWith("king"));
  const moves = kings.length > 0 ? kings : view.legal;
  return moves[Math.floor(Math.random() * moves.length)];
}

// `import()` works whether Node takes this file for a module or not.
import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const view = JSON.parse(line);
    // At the end of a game there is no move to make.
    if (view.legal.length > 0) console.log(choose(view));
  });
});
