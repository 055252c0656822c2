// Paper is white and cannot unfold. So print in the light theme, with solutions and tests open.
addEventListener("beforeprint", () => {
  const { dataset } = document.documentElement;
  const theme = dataset.theme;
  const folds = document.querySelectorAll(":is(.verdict details, .solution, .changes):not([open])");
  dataset.theme = "light";
  folds.forEach((fold) => (fold.open = true));
  addEventListener("afterprint", () => {
    dataset.theme = theme;
    folds.forEach((fold) => (fold.open = false));
  }, { once: true });
});
