// Looks things up in the reference on this page, so that openapi.yaml alone has their words.

/**
 * Returns what the table of an enum says of a value, as the content of each further cell.
 * @param {string} schema
 * @param {string} value
 */
export function meaningOf(schema, value) {
  const rows = [...document.querySelectorAll(`.meanings[data-schema="${schema}"] tr`)];
  const [, ...cells] = rows.find((row) => row.firstElementChild?.textContent === value)?.children ?? [];
  return cells.map((cell) => [...cell.cloneNode(true).childNodes]);
}
