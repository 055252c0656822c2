# What the words of each summary page need of a build: a claim's verdict, or the lowest and highest
# value of a chapter's result. The tests of a full build hold them all.

book/verdicts.md: &main_verdicts
  thesis-optimum: holds
  thesis-gradients: holds
  thesis-true-function: holds
  thesis-synthetic-architecture: holds
  thesis-faster-smaller: holds
  thesis-consistent-extremes: inconclusive
  thesis-better-fit-agrees: inconclusive
  paper-table-values: holds
  paper-accuracy-line: holds
  paper-small-differences: inconclusive
  paper-predicts-accuracy: holds
  paper-larger-networks: inconclusive
  paper-size-selection: inconclusive

book/index.md: &findings
  <<: *main_verdicts
  auto_mpg.rank_in_pounds: [1, 2]
  auto_mpg.rank_in_tons: [6, 7]
  gains.sets_with_clear_gain: [3, 3]
  gains.sets_without_clear_gain: [3, 3]
  gains.promised_gain_most: [3.5, .inf]
  gains.clear_gain_most: [1, 3.2]
  causes.worst_noise_floor: [2, .inf]
  coverage.calibrated_least: [0.85, 1]
  coverage.width_least: [0.85, .inf]
  problems.share_matched: [1, 1]
  problems.share_matched_by_formula: [0, 0]
  results.r_nested: [-1, -0.8]
  ties.r_smallest: [-0.2, 0.42]
  ties.r_shuffled_high: [0.42, 1]
  ties.lead_over_shuffles: [0.05, 0.4]

book/conclusion.md:
  <<: *findings
  thesis-close-fits-agree: inconclusive
  thesis-synthetic-linearisation: holds
  thesis-real-linearisation: holds in part
  steadiness.architecture_correlation: [-1, -0.6]
  steadiness.size_correlation: [-1, -0.6]
  steadiness.rows_correlation: [-0.5, 1]
  promise.least_coverage: [0.87, 1]
  promise.least_single: [0, 0.87]
  weights.saved: [0.3, 3]
  size_rule.smallest: [14, 20]
  size_rule.gain_on_walls: [0.1, .inf]
  size_rule.gain_with_noise: [-.inf, 0.1]

# Its numbers are typed, so these allow only for another processor's rounding.
README.md:
  <<: *findings
  gains.clear_gain_least: [1.4, 1.8]
  gains.clear_gain_most: [2.1, 2.7]
  advice_trial.tables: [35, 35]
  advice_trial.r: [-0.84, -0.80]
  advice_trial.balanced: [15, 17]
  advice_trial.balanced_mean: [15, 17]
  size_rule.smallest: [17, 19]
