// Figures to play with. On screen, each takes the place of the still picture that its notebook
// drew, and starts from the values in the `data-play` attribute of that picture's caption.

function budget(box, { slope, epsilon }) {
  const middle = epsilon / 2; // ln σ when both inputs get the same
  const REACH = 1.75; // of the sliders, in ln σ
  const range = `type="range" min="${-REACH}" max="${REACH}" step="0.01" value="0"`;
  box.innerHTML = `
    <svg viewBox="0 0 400 215" role="img" aria-label="The output's variance against σ₁"></svg>
    <label>σ₁ = <output name="sigma1"></output><input name="first" ${range}></label>
    <label>σ₂ = <output name="sigma2"></output><input name="second" ${range}></label>
    <label>slope of x₁ = <output name="steepness"></output>
      <input name="slope" type="range" min="0.25" max="8" step="0.25" value="${slope}"></label>
    <p>The output's variance is <output name="term1"></output> from x₁ plus
      <output name="term2"></output> from x₂, which makes <b><output name="variance"></output></b>.
      The least possible is <output name="least"></output>.</p>
    <button type="button" name="solve">Go to the minimum</button>`;
  const field = box.elements;

  function draw(shift) {
    const a = field.slope.value ** 2;
    const terms = (s) => [a * Math.exp(2 * (middle + s)), Math.exp(2 * (middle - s))];
    const total = (s) => terms(s)[0] + terms(s)[1];
    const least = total(-Math.log(a) / 4);
    const values = {
      sigma1: Math.exp(middle + shift),
      sigma2: Math.exp(middle - shift),
      steepness: Math.sqrt(a),
      term1: terms(shift)[0],
      term2: terms(shift)[1],
      variance: total(shift),
      least,
    };
    for (const [name, value] of Object.entries(values)) field[name].value = value.toPrecision(3);
    field.first.value = shift;
    field.second.value = -shift;
    field.first.ariaValueText = field.sigma1.value;
    field.second.ariaValueText = field.sigma2.value;

    const top = Math.max(4 * least, 1.1 * total(shift));
    const x = (s) => 220 + (165 * s) / REACH;
    const y = (variance) => 175 - (150 * variance) / top;
    const steps = Array.from({ length: 141 }, (_, k) => REACH * (k / 70 - 1));
    const curve = (f, look) => {
      const points = steps.filter((s) => f(s) <= top).map((s) => `${x(s)},${y(f(s))}`);
      return `<polyline class="${look}" points="${points.join(" ")}"/>`;
    };
    const tick = (s) => `<text x="${x(s)}" y="192">${Math.exp(middle + s).toPrecision(2)}</text>`;
    const decade = 10 ** Math.floor(Math.log10(top / 2));
    const unit = decade * [1, 2, 5].find((times) => top / (decade * times) < 5);
    const level = (k) => `<path class="axis" d="M51 ${y(k * unit)}h4"/>
      <text class="level" x="48" y="${y(k * unit)}">${+(k * unit).toPrecision(3)}</text>`;
    box.querySelector("svg").innerHTML = `
      ${[0, 1, 2, 3, 4].filter((k) => k * unit <= top).map(level).join("")}
      <text x="90" y="14">— output variance</text>
      <text x="230" y="14" class="first">- - from x₁</text>
      <text x="335" y="14" class="second">··· from x₂</text>
      <path class="axis" d="M55 25V175H385M${x(shift)} 175V${y(total(shift))}"/>
      ${curve((s) => terms(s)[0], "first")}${curve((s) => terms(s)[1], "second")}${curve(total, "")}
      <circle cx="${x(shift)}" cy="${y(total(shift))}" r="6"/>
      ${[-2, -1, 0, 1, 2].map((k) => tick(k * Math.LN2)).join("")}
      <text x="220" y="210">σ₁ (σ₂ moves the opposite way)</text>`;
  }

  field.first.oninput = field.slope.oninput = () => draw(+field.first.value);
  field.second.oninput = () => draw(-field.second.value);
  field.solve.onclick = () => draw(-Math.log(field.slope.value) / 2);
  draw(0);
}

function borders(box, { patterns }) {
  const names = Object.keys(patterns);
  const side = Math.sqrt(patterns[names[0]].length);
  box.innerHTML = `
    <p>Tap a cell to flip its label, or move with the arrow keys and press Space.</p>
    <div class="cells" role="group" aria-label="Labels" style="--side: ${side}"></div>
    <p>Bordering pairs: <output name="pairs"></output> of ${2 * side * (side - 1)}.
      GC = <b><output name="gc"></output></b></p>
    <p class="patterns">Start again from </p>`;
  const addButton = (parent, onclick) =>
    box.querySelector(parent).appendChild(
      Object.assign(document.createElement("button"), { type: "button", onclick }),
    );
  const neighbours = (k) => ({
    ArrowUp: k >= side ? k - side : null,
    ArrowDown: k < side * (side - 1) ? k + side : null,
    ArrowLeft: k % side > 0 ? k - 1 : null,
    ArrowRight: k % side < side - 1 ? k + 1 : null,
  });

  let labels = patterns[names[0]];
  const cells = labels.map((_, k) => {
    const cell = addButton(".cells", () => draw(labels.map((y, j) => (j === k ? 1 - y : y))));
    cell.ariaLabel = `row ${Math.floor(k / side) + 1}, column ${(k % side) + 1}`;
    cell.tabIndex = k ? -1 : 0; // the grid is one stop for the Tab key
    cell.onfocus = () => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1));
    cell.onkeydown = (event) => {
      if (!(event.key in neighbours(k))) return;
      event.preventDefault();
      event.stopPropagation(); // or the theme would turn the page
      cells[neighbours(k)[event.key] ?? k].focus();
    };
    return cell;
  });
  for (const name of names) addButton(".patterns", () => draw(patterns[name])).textContent = name;

  function draw(newLabels) {
    labels = newLabels;
    let pairs = 0;
    let gc = 0;
    cells.forEach((cell, k) => {
      const near = Object.entries(neighbours(k)).filter(([, j]) => j !== null);
      const opposed = near.filter(([, j]) => labels[j] !== labels[k]);
      pairs += opposed.length / 2;
      gc += opposed.length / near.length / cells.length;
      cell.className = opposed.map(([key]) => key.replace("Arrow", "").toLowerCase()).join(" ");
      cell.ariaPressed = labels[k] === 1;
      cell.textContent = labels[k];
    });
    box.elements.pairs.value = pairs;
    box.elements.gc.value = gc.toFixed(3);
  }
  draw(labels);
}

addEventListener("DOMContentLoaded", () => {
  for (const caption of document.querySelectorAll("[data-play]")) {
    const start = JSON.parse(caption.dataset.play);
    const still = caption.nextElementSibling;
    const box = document.createElement("form");
    box.className = `play ${start.figure}`;
    ({ budget, borders })[start.figure](box, start);
    box.autocomplete = "off"; // or Back would restore the sliders and not the drawing
    still.after(box);
  }
});
