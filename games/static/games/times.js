// On a first visit, or after a journey, the server cannot know the browser's time zone yet.

const style = {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
};
const times = [...document.querySelectorAll("time[data-guessed-zone]")].filter(
  (time) => time.dataset.guessedZone,
);
const format = times.length && new Intl.DateTimeFormat(document.documentElement.lang, style);

for (const time of times) {
  if (time.dataset.guessedZone !== format.resolvedOptions().timeZone)
    time.textContent = format.format(new Date(time.dateTime));
}
