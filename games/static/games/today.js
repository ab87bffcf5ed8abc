// A first visit gets Greenwich's day. site.js has just told the server ours, so ask again.

import "./site.js";

const { guessedDay } = document.querySelector("[data-guessed-day]").dataset;
const now = new Date();
const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

if (today !== guessedDay && /(^|; )zone=/.test(document.cookie)) location.reload();
