// The little that is needed from the address before Python reads it properly.

const pattern = (key) => new RegExp(`([?#&;]|%3B)${key}=([^&#]*)`, "gi");

/** The key's value in the fragment, or else in the query. */
export function inLink(key, { search, hash } = location) {
  return [...(search + hash).matchAll(pattern(key))].pop()?.[2];
}

export const isEmbed = () => /^1(?!\w)/.test(inLink("embed") ?? "");

/** Whether this page is the table alone, which reads and writes no storage. */
export const embedded = isEmbed();

/** Sets the key in the address, without following it. */
export function putInLink(key, value) {
  const { href } = location;
  const added = `${href}${href.includes("#") ? "&" : "#"}${key}=${value}`;
  const address = inLink(key) ? href.replace(pattern(key), `$1${key}=${value}`) : added;
  history.replaceState(history.state, "", address);
}
