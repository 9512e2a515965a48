// Ranking names against a few typed letters.

const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase();

function closeness(query, name, hint = "") {
  const words = name.split(/[^\p{L}\d]+/u);
  const parts = query.split(/\s+/);
  if (name === query) return 7;
  if (name.startsWith(query)) return 6;
  if (parts.every((part) => words.some((word) => word.startsWith(part)))) return 5;
  if (
    words
      .map((word) => word[0])
      .join("")
      .startsWith(query)
  )
    return 4;
  if (name.includes(query)) return 3;
  return query.length > 2 && parts.every((part) => hint.includes(part)) ? 1 : 0;
}

/** Items have a `label`, and perhaps `aliases`, a `hint`, and `remote` for those less likely wanted. */
export function best(query, items) {
  const wanted = plain(query.trim());
  if (!wanted) return items;
  const score = (item) =>
    Math.max(
      ...[item.label, ...(item.aliases ?? [])].map((name) => closeness(wanted, plain(name), plain(item.hint ?? ""))),
    );
  return items
    .map((item) => ({ item, score: score(item) }))
    .filter((each) => each.score)
    .map((each) => ({ ...each, score: each.score - (each.item.remote ? 1.5 : 0) }))
    .sort((a, b) => b.score - a.score)
    .map((each) => each.item);
}

/** A slash, bare numbers, or in lower case a command's verb or a move's name. A sentence starts with a capital. */
export function isCommand(text, { verbs, moves }) {
  const typed = `${text.trim().replace(/['’]/g, "")} `;
  const openings = [...verbs, "undo", ...moves.map(({ name }) => plain(name))];
  return /^\/|^[+-]?\d[\d ,]*$/.test(typed) || openings.some((opening) => typed.startsWith(`${opening} `));
}
