# Every checkable claim of the two studies, with the criterion that decides it. The chapter named
# gives the verdict. A criterion applies to one or more cases: the claim holds if all pass, holds
# in part if at least half do, and does not hold otherwise. A "gap" between allocations is the
# largest ratio of two σ* for one input, less 1, as a median over the repeats.
# A dagger marks a criterion that was written after the results were known.

thesis-variance-budget:
  claim: Under a budget on summed variances, everything goes to the input with the smallest a.
  where: section 3.2.2 and appendix A
  criterion: A linear programming solver finds the minimum ε·min a, within 1e-9, in every random problem.
  chapter: derivation
thesis-entropy-scaling:
  claim: Scaling a granule by σ adds ln σ to its entropy.
  where: (3.14)
  criterion: SymPy's integral agrees for normal, uniform and Laplace granules.
  chapter: derivation
thesis-optimum:
  claim: The closed form σ* minimises the objective under the entropy budget.
  where: (3.31)
  criterion: A numerical optimiser ends within 0.1 % of σ* in every random problem.
  chapter: derivation
thesis-hessian:
  claim: The Hessian at the critical point is positive definite.
  where: (3.28) and (3.29)
  criterion: Its least eigenvalue is above zero in every random problem.
  chapter: derivation
thesis-inverse-proportion:
  claim: An input's σ* is inversely proportional to its a.
  where: discussion after (3.31)
  criterion: Across inputs, the slope of ln σ* on ln a is −1, within 0.05.
  chapter: derivation
thesis-granule-parameters:
  claim: The densities and parameters given for the three families make granules of variance σ².
  where: (3.32) to (3.38)
  criterion: As it stands in our copy of the text, each density integrates to 1 and has variance σ².
  chapter: derivation
thesis-gradients:
  claim: The three gradient formulas are the derivatives of the three networks.
  where: (3.41), (3.43) and (3.46)
  criterion: Each agrees with the package's gradient to 1e-8, after SymPy has checked it.
  chapter: gradients

thesis-synthetic-fit:
  claim: The networks fit the five functions as closely as tabulated.
  where: Tables 4.1 to 4.5
  criterion: For each function and network, our median test R² is at most 0.001 below the published one.
  chapter: synthetic_summary
thesis-faster-smaller:
  claim: The faster the output changes along an input, the smaller that input's σ*.
  where: close of section 4.1
  criterion: For each function and network, median σ* ranks opposite to the function's own a, over pairs of inputs whose a differ by 25 % or more.
  chapter: synthetic_summary
thesis-true-function:
  claim: A well-trained network gives nearly the σ* of the function behind the data.
  where: section 4.1 A
  criterion: For each function and network, the gap to the function's σ* on the same rows is at most 2 %.
  chapter: synthetic_summary
thesis-synthetic-architecture:
  claim: On the functions, the architecture hardly changes σ*.
  where: close of section 4.1
  criterion: For each function, the gap across the three networks is at most 5 %.
  chapter: synthetic_summary
thesis-synthetic-rows:
  claim: On the functions, training, test and mixed rows give nearly the same σ*.
  where: close of section 4.1
  criterion: For each function, the median network's gap across the three sets of rows is at most 10 %.
  chapter: synthetic_summary
thesis-synthetic-size:
  claim: On the functions, a network's size or spread does not change σ*.
  where: close of section 4.1
  criterion: For each function, the median network's gap across sizes, on the first sample, is at most 5 %.
  chapter: synthetic_summary
thesis-g1-order:
  claim: g1 is slower along its first input, which therefore gets the larger σ*.
  where: section 4.1 A
  criterion: For each network, median σ₁ exceeds median σ₂.
  chapter: synthetic_summary
thesis-g2-equal:
  claim: g2's two inputs get about the same σ*.
  where: section 4.1 B
  criterion: For each network, the two medians are within 10 % of each other.
  chapter: synthetic_summary
thesis-g345-order:
  claim: σ* is larger for the first input of g3, larger for the second of g4, and falls from first to third for g5.
  where: section 4.1 C to E
  criterion: For each of these functions and each network, the medians are in that order.
  chapter: synthetic_summary
thesis-perturbation:
  claim: The mean objective rises steadily as σ* is disturbed more.
  where: section 4.1, task 1
  criterion: For each function and network, it rises at every step of d on the first sample. (It does so for any σ, optimal or not.)
  chapter: synthetic_summary
thesis-synthetic-linearisation:
  claim: The first-order variance can stand in for the true one, on the functions.
  where: (3.3), assumed throughout
  criterion: At the thesis's ε, on 100 rows of the first repeat, each network's Monte Carlo variance is within 10 % of it for all three distributions.
  chapter: synthetic_summary

thesis-real-fit:
  claim: The tabulated test R² are ones that a random split could give.
  where: Tables 4.7 to 4.12
  criterion: For each set and network, the published test R² lies in our range over splits, widened by 0.001.
  chapter: real_summary
thesis-real-linearisation:
  claim: The first-order variance can stand in for the true one, on the real data sets.
  where: (3.3), assumed throughout
  criterion: At the thesis's ε, on 100 rows of the first repeat, each network's Monte Carlo variance is within 10 % of it for all three distributions.
  chapter: real_summary
thesis-auto-mpg-ranking:
  claim: On Auto MPG both perceptrons give the largest σ* to inputs 4, 2 and 3, in that order.
  where: section 4.2 A
  criterion: For each perceptron, the three largest medians are these, in order.
  chapter: real_summary
thesis-boston-ranking:
  claim: On Boston the largest σ* go to inputs 12, 10, 2 and 7.
  where: section 4.2 B
  criterion: For each network, the four largest medians are these, in any order.
  chapter: real_summary
thesis-bodyfat-ranking:
  claim: On Body fat, inputs 1 and 2 get large σ* under every architecture.
  where: section 4.2 C
  criterion: For each network, both are among the four largest medians.
  chapter: real_summary
thesis-servo-ranking:
  claim: On Servo, input 3 gets the smallest σ*.
  where: section 4.2 D
  criterion: For each network, its median is the smallest.
  chapter: real_summary
thesis-engine-ranking:
  claim: On Engine, input 2 gets a larger σ* than input 1.
  where: section 4.2 E
  criterion: For each network, its median is the larger.
  chapter: real_summary
thesis-auto-mpg-alike:
  claim: On Auto MPG all three architectures rank the inputs almost alike.
  where: section 4.2 A
  criterion: † For each pair of networks, the medians' rank correlation is 0.8 or more.
  chapter: real_summary
thesis-boston-small:
  claim: On Boston, input 6 gets almost nothing.
  where: section 4.2 B
  criterion: † For each network, its median is under a twentieth of the largest.
  chapter: real_summary
thesis-bodyfat-small:
  claim: On Body fat, inputs 3, 4, 6, 11 and 13 get small σ* under every architecture.
  where: section 4.2 C
  criterion: † For each network, each of their medians is under half of the largest.
  chapter: real_summary
thesis-close-fits-agree:
  claim: On Engine and Mackey-Glass, the three networks give almost the same σ*.
  where: section 4.2 E and F
  criterion: † For each of the two, the gap across the networks is at most 10 %.
  chapter: real_summary
thesis-better-fit-agrees:
  claim: The closer R² is to 1, the less σ* depends on architecture, rows and size.
  where: close of section 4.2
  criterion: For each of the three, the rank correlation of the gap with median test R² across the sets is −0.7 or lower.
  chapter: real_summary
thesis-consistent-extremes:
  claim: On every set, some inputs get a large σ* and some a small one whatever the architecture.
  where: close of section 4.2
  criterion: For each set, one input is in the top third of the medians under all networks, and one in the bottom third.
  chapter: real_summary
thesis-perceptrons-alike:
  claim: The two perceptrons agree with each other more than with the RBF network.
  where: close of section 4.2
  criterion: For each set, their gap is smaller than either one's gap to the RBF network.
  chapter: real_summary
thesis-rbf-smoother:
  claim: The RBF network spreads σ* more evenly over the inputs.
  where: close of section 4.2
  criterion: For each set, its median standard deviation of ln σ* across inputs is below both perceptrons'.
  chapter: real_summary

paper-boolean:
  claim: On Boolean functions, networks generalise worse as GC rises.
  where: sections 1 and 4, citing earlier work
  criterion: Test accuracy and C1 + C2 correlate at −0.8 or lower.
  chapter: boolean
paper-table-values:
  claim: The problems have the GC values printed.
  where: Table 1
  criterion: The recovered rule gives each value to its four decimals.
  chapter: problems
paper-caim-inputs:
  claim: CAIM gives the numbers of binary inputs printed.
  where: Table 1
  criterion: Each count is equal.
  chapter: problems
paper-class-shares:
  claim: The problems have the class shares printed.
  where: Table 1
  criterion: Each share rounds to the printed percentage.
  chapter: problems
paper-printed-formula:
  claim: The table's GC is C1 + C2, counted over pairs at Hamming distance 1 and 2.
  where: (1) and (2)
  criterion: The better of two literal readings gives each value to its four decimals.
  chapter: problems
paper-column-ranges:
  claim: The table's equal-width intervals divide each input's own range.
  where: section 2.2
  criterion: Ranges by column give each equal-width value to its four decimals.
  chapter: problems
paper-discretisers-alike:
  claim: The three discretisers give very similar GC on almost all problems.
  where: section 4
  criterion: On at least 80 % of the problems, the three values lie within 0.05.
  chapter: problems
paper-unbalanced:
  claim: Imbalance is a reason why equal width overestimates complexity. (The paper says that it can, of its last three problems; we ask it of all unbalanced ones.)
  where: sections 4 and 5
  criterion: For each problem whose minority is under 10 %, both equal-width values exceed CAIM's by a quarter or more.
  chapter: problems
paper-accuracy-line:
  claim: Test accuracy falls along a clear straight line as GC rises.
  where: Figure 1
  criterion: For each discretiser, r is −0.8 or lower.
  chapter: results
paper-caim-accuracy:
  claim: That line fits best under CAIM.
  where: section 4
  criterion: CAIM's residual is below that of each equal-width variant.
  chapter: results
paper-small-differences:
  claim: The choice of discretiser makes no great difference to that fit.
  where: sections 4 and 5
  criterion: The largest residual is at most 1.25 times the smallest.
  chapter: results
paper-caim-size:
  claim: The line of best size on GC also fits best under CAIM.
  where: Figure 2
  criterion: CAIM's residual is below that of each equal-width variant.
  chapter: results
paper-line-size-suffices:
  claim: The size read off that line mostly generalises almost as well as the best size. (The paper says so of its outliers; we ask it of all problems.)
  where: section 4
  criterion: Under CAIM, it loses one point of accuracy or less on more than half of the problems.
  chapter: results
paper-larger-networks:
  claim: On average, more complex problems do best with more hidden units.
  where: Figure 2 and section 5
  criterion: For each discretiser, the slope's 95 % interval, resampling sources, lies above zero.
  chapter: trust
paper-predicts-accuracy:
  claim: GC estimates the accuracy to expect on a problem. (The contest with simpler guesses is ours.)
  where: section 1
  criterion: On held-out sources, GC under CAIM has a lower mean error than each of minority share, 1-NN error and logistic regression's error.
  chapter: trust
paper-size-selection:
  claim: GC can serve to find an adequate network size. (The contest with a constant is ours.)
  where: section 5
  criterion: "Two cases, on held-out sources: the rule loses at most one point to a full search, and it beats a constant size with a 95 % interval above zero."
  chapter: size_rule
