// Which language the page speaks, and the messages that these scripts show in it.

import { embedded, inLink, putInLink } from "./link.js";

const KEY = "pannine.language";

let messages = {};

/** The message in the page's language, with its `{named}` values. */
export function tr(message, values = {}) {
  return (messages[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** An error whose message `say` can give again, once the translation has arrived. */
export class Failure extends Error {
  constructor(say, options) {
    super(say(), options);
    this.say = say;
  }
}

/** The link's language, else the last that a link gave this tab, the setting's, or the browser's. */
export function chooseLanguage(offered) {
  const linked = nearest(offered, [inLink("lang")]);
  if (linked) store("sessionStorage", linked);
  const wishes = [linked, stored("sessionStorage"), stored("localStorage"), ...navigator.languages];
  return nearest(offered, wishes) ?? "en";
}

/** Replaces the English page, before it has been shown. */
export function showTranslation(translation) {
  messages = translation.messages;
  document.title = translation.title;
  document.body.innerHTML = translation.body;
}

/** Python draws in one language, so a change of setting or link loads the page again. */
export function followChanges(offered) {
  const current = document.documentElement.lang;
  const chooser = document.getElementById("set-language");
  chooser.value = current;
  chooser.addEventListener("change", () => {
    store("sessionStorage", chooser.value);
    if (!store("localStorage", chooser.value) || inLink("lang")) putInLink("lang", chooser.value);
    location.reload();
  });
  addEventListener("hashchange", ({ newURL }) => {
    const linked = nearest(offered, [inLink("lang", new URL(newURL))]);
    if (!linked || linked === current) return;
    store("sessionStorage", linked);
    location.reload();
  });
}

// By language and script, so that zh-TW and zh-HK find zh-Hant, and es-MX finds es.
function nearest(offered, wishes) {
  for (const wish of wishes.filter(Boolean)) {
    const found = offered.find((code) => writing(code) === writing(wish));
    if (found) return found;
  }
}

function writing(tag) {
  try {
    const { language, script } = new Intl.Locale(tag.replace(/_/g, "-")).maximize();
    return `${language}-${script}`;
  } catch {
    return tag;
  }
}

function stored(storage) {
  if (embedded) return null;
  try {
    return window[storage].getItem(KEY);
  } catch {
    return null;
  }
}

function store(storage, code) {
  if (embedded) return false;
  try {
    window[storage].setItem(KEY, code);
    return true;
  } catch {
    return false;
  }
}
