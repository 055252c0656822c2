// Whatever is too wide for the screen says so, and a figure enlarges on a tap.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;

  for (const box of document.querySelectorAll("article :is(.pst-scrollable-table-container, div.math)")) {
    const cue = document.createElement("p");
    cue.className = "cue scroll-cue";
    cue.textContent = `Scroll sideways for ${box.matches(".math") ? "the rest" : "more columns"} →`;
    box.before(cue);
    new ResizeObserver(() => {
      cue.hidden = box.scrollWidth <= box.clientWidth + 2;
      box.tabIndex = cue.hidden ? -1 : 0;
    }).observe(box);
  }

  const dialog = document.createElement("dialog");
  dialog.className = "enlarged";
  dialog.innerHTML = '<form method="dialog"><button>Close</button></form><div tabindex="0"></div>';
  dialog.addEventListener("click", () => dialog.close());
  document.body.append(dialog);

  for (const image of document.querySelectorAll("article img")) {
    const button = document.createElement("button");
    button.className = "enlarge";
    const frame = image.closest("a") ?? image; // Sphinx may link a picture to its file
    frame.replaceWith(button);
    button.innerHTML = '<span class="cue">Tap the figure to enlarge it.</span>';
    button.prepend(image);
    button.addEventListener("click", () => {
      dialog.lastChild.replaceChildren(Object.assign(new Image(), { src: image.src, alt: image.alt }));
      dialog.showModal();
      dialog.lastChild.scrollTo(0, 0); // it remembers where the last figure was left
    });
  }

  // A link to a section of this page loads nothing, so the theme's drawer would stay over it.
  document.addEventListener("click", (event) => {
    const drawer = event.target.closest("a[href]")?.closest("dialog");
    drawer?.close();
  }, true);
});
