{
  const part = (name) => document.getElementById(`take-${name}`);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const takes = JSON.parse(part("data").textContent).map(
    ([speaker, word, name, file, times, distance, remark, picture, sound]) =>
      ({ speaker, word, name, file, times, distance, remark, picture, sound }));
  const seconds = (...times) => `${times.map((time) => time.toFixed(2)).join(" to ")} s`;
  let current, siblings;

  function spectrogram({ picture, times: [from, to, ...cuts] }) {
    const box = make("span", { className: "spectrogram" });
    box.append(make("img", { src: picture, alt: "Spectrogram" }));
    ["word", "vocalic"].forEach((className, i) => {
      const [start, end] = cuts.slice(2 * i);
      if (start === null) return;
      const mark = box.appendChild(make("i", { className }));
      mark.style.left = `${Math.max(100 * (start - from) / (to - from), 0)}%`;
      mark.style.right = `${Math.max(100 * (to - end) / (to - from), 0)}%`;
    });
    return box;
  }

  function offer(key, among) {
    const names = [...new Set(among.map((take) => take[key]))];
    part(key).replaceChildren(...names.map((name) => new Option(name, name)));
    part(key).value = current[key];
  }

  function button(take, i) {
    const element = make("button", { type: "button", onclick: () => show(take) });
    const label = [take.name || `take ${i + 1}`, take.distance].filter(Boolean).join(": ");
    element.append(spectrogram(take), take.remark ? `⚠ ${label}` : label);
    return element;
  }

  function show(take) {
    const sameCell = take.speaker === current?.speaker && take.word === current.word;
    current = take;
    if (!sameCell) {
      const own = takes.filter(({ speaker }) => speaker === take.speaker);
      siblings = own.filter(({ word }) => word === take.word);
      offer("speaker", takes);
      offer("word", own);
      part("list").replaceChildren(...siblings.map(button));
    }
    siblings.forEach((other, i) => (part("list").children[i].ariaPressed = other === take));
    const [from, to, start, end, ...vocalic] = take.times;
    part("large").replaceChildren(spectrogram(take));
    part("from").textContent = seconds(from);
    part("to").textContent = seconds(to);
    part("facts").textContent = [
      take.file, take.name, `word ${seconds(start, end)}`,
      vocalic[0] !== null && `vocalic part ${seconds(...vocalic)}`,
      take.distance && `distance ${take.distance}`, take.remark,
    ].filter(Boolean).join(" · ");
    if (take.sound) part("sound").src = take.sound;
  }

  part("speaker").onchange = part("word").onchange = () => {
    const own = takes.filter(({ speaker }) => speaker === part("speaker").value);
    show(own.find(({ word }) => word === part("word").value) ?? own[0]);
  };
  document.addEventListener("click", ({ target }) => {
    if (target.dataset.take) show(takes[target.dataset.take]);
  });
  show(takes[part("data").dataset.first]);
}
