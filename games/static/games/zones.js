// Finds a time zone by its city, or by its name in the page's language, and says which is the browser's.

const [select, search] = ["id_time_zone", "zone-search"].map((id) => document.getElementById(id));
const options = [...select.options].slice(1);
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
let names;

function nameOf(timeZone) {
  try {
    const format = new Intl.DateTimeFormat(document.documentElement.lang, {
      timeZone,
      timeZoneName: "long",
    });
    return format.formatToParts().find(({ type }) => type === "timeZoneName").value;
  } catch {
    return ""; // a zone newer than this browser
  }
}

search.addEventListener("input", () => {
  names ??= options.map((option) =>
    plain(`${option.text} ${option.value} ${nameOf(option.value)}`),
  );
  const wanted = plain(search.value.trim());
  const index = [(name) => name.startsWith(wanted), (name) => name.includes(wanted)]
    .map((fits) => names.findIndex(fits))
    .find((found) => found >= 0);
  if (wanted && index !== undefined) options[index].selected = true;
  search.setAttribute("aria-invalid", index === undefined);
});
search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());

const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
select.options[0].text += ` (${nameOf(own) || own})`;
