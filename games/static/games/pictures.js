// The first two pictures need no answer from the server, so quick fingers lose no tap.

const form = document.getElementById("pictures");

form.addEventListener("click", (event) => {
  const picture = event.target.closest("button")?.value;
  if (!picture) return;
  const [next, later] = form.querySelectorAll(".taps i:not(.filled)");
  const isPicked = form.querySelector(`input[value="${picture}"]`);
  if (isPicked || later) event.preventDefault();
  if (isPicked || !next) return;
  next.classList.add("filled");
  form.querySelector(".taps").append(
    Object.assign(document.createElement("input"), {
      type: "hidden",
      name: "picture",
      value: picture,
    }),
  );
});
