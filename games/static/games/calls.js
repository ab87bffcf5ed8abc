// On a page with no socket of its own, a child is still called to a game day's seat.

const { pass } = document.querySelector("[data-pass]").dataset;

if (!document.getElementById("socket")) {
  const socket = new WebSocket(
    `${location.origin.replace("http", "ws")}/live/?${new URLSearchParams({ pass })}`,
  );
  socket.onmessage = ({ data }) => data.startsWith("/") && location.assign(data);
}
