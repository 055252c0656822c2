# For the page of verdicts: each main claim's `title` and `axis` in the figure, and what the page
# `says` of it. A build with another verdict than rests_on.yml expects gives the measurement instead.

thesis-optimum:
  title: The formula gives the least variance.
  axis: relative distance from a numerical optimiser's answer
  log: true
  says: >-
    The derivation is sound, and an optimiser that knows nothing of it arrives at the same σ\* in
    every random problem that we set.
thesis-gradients:
  title: The networks' slopes are derived correctly.
  axis: relative error of the slopes
  log: true
  says: SymPy confirms all three, and they match our networks' slopes to rounding error.
thesis-true-function:
  title: A good network finds the true σ*.
  axis: gap to the function's σ* (%)
  log: true
  says: >-
    On the five functions, every kind of network comes within about one per cent of the right answer.
    Networks trained on shuffled targets come nowhere near it.
thesis-synthetic-rows:
  title: Training and test rows give the same σ*.
  axis: gap between the sets of rows (%)
  log: true
  says: >-
    They agree well enough on four of the functions. On g4 a few rows hold most of the slope, and five
    samples are too few to tell.
thesis-consistent-extremes:
  title: Every architecture finds the same extreme inputs.
  axis: one network's σ* for another's loosest input, over its tightest
  log: true
  says: >-
    Once the units are taken out, the networks clearly agree on some data sets. On the others we
    cannot tell, and one network may even reverse another's order.
thesis-better-fit-agrees:
  title: The better the fit, the steadier is σ*.
  axis: rank correlation of the gap with R²
  says: >-
    A better fit does make the architecture and the size matter less. It does little for the gap
    between training and test rows, which depends on how many rows there are.
paper-table-values:
  title: The problems have the GC of Table 1.
  axis: values that match to four decimals (%)
  says: A nearest-neighbour rule that we recovered from the table gives every value to four decimals.
paper-printed-formula:
  title: Table 1 comes from the printed formula.
  axis: values that match to four decimals (%)
  says: >-
    The printed formula gives none of the table's values, although our code for it is right on every
    Boolean function of three bits.
paper-accuracy-line:
  title: Accuracy falls along a line as GC rises.
  axis: correlation of accuracy with GC
  says: The line is there, and it is just as clear under all three ways of cutting the inputs.
paper-predicts-accuracy:
  title: GC forecasts a problem's accuracy.
  axis: percentage points by which it beats a simple guess
  says: >-
    On a data set that the line has not seen, it misses by a few percentage points less than a guess
    does, even one that knows how rare the rarer class is.
paper-small-differences:
  title: The way of cutting the inputs matters little.
  axis: the worst way's scatter over the best's
  says: >-
    This is probably so. The worst way leaves only a little more scatter than the best, but the
    interval reaches just past our limit.
paper-larger-networks:
  title: More complex problems need larger networks.
  axis: hidden units for each 0.1 of GC, beyond what ties give
  says: >-
    The best size does rise with GC, but no faster than the paper's rule for ties would make it. We
    would have seen a large further effect, and cannot rule out a small one.
paper-size-selection:
  title: GC can choose a network's size.
  axis: doublings by which it comes nearer than one size for all
  says: >-
    Sizes chosen from GC are not measurably better than one size for every problem. Any gain that
    we have missed is a small fraction of a doubling.
