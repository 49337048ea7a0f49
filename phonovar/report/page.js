// Sorting by a column's heading. Blank cells stay last either way.
const collator = new Intl.Collator(undefined, { numeric: true });

document.addEventListener("click", ({ target }) => {
  const heading = target.closest("thead button")?.parentElement;
  if (!heading) return;
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const body = heading.closest("table").tBodies[0];
  const keyed = [...body.rows].map((row) => {
    const { textContent: text, dataset } = row.cells[heading.cellIndex];
    return { row, text, value: Number(dataset.value) };
  });
  const order = (a, b) => a.value - b.value || collator.compare(a.text, b.text);
  keyed.sort((a, b) => !a.text - !b.text || sign * order(a, b));
  for (const { row } of keyed) body.append(row);
});
