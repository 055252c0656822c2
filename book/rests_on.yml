# What the words of each summary page need of a build: a claim's verdict, or the lowest and highest
# value of a chapter's result. The tests of a full build hold them all.

book/verdicts.md: &main_verdicts
  thesis-optimum: holds
  thesis-gradients: holds
  thesis-true-function: holds
  thesis-synthetic-rows: inconclusive
  thesis-consistent-extremes: inconclusive
  thesis-better-fit-agrees: holds in part
  paper-table-values: holds
  paper-printed-formula: does not hold
  paper-accuracy-line: holds
  paper-small-differences: inconclusive
  paper-predicts-accuracy: holds
  paper-larger-networks: inconclusive
  paper-size-selection: inconclusive

book/index.md: &findings
  <<: *main_verdicts
  auto_mpg.rank_in_pounds: [1, 1]
  auto_mpg.rank_in_tons: [7, 7]
  gains.sets_with_clear_gain: [3, 3]
  gains.sets_without_clear_gain: [3, 3]
  causes.worst_noise_floor: [2, .inf]
  problems.share_matched: [1, 1]
  problems.share_matched_by_formula: [0, 0]
  results.r_nested: [-1, -0.8]
  outside.r: [-1, -0.7]
  why.near_band: [55, 78]
  ties.r_smallest: [0, 0.3]
  ties.r_shuffled: [0.25, 1]
  ties.lead_over_shuffles: [-0.1, 0.1]

book/overview.md: &article
  <<: *findings
  synthetic_summary.gap_to_function: [0, 0.02]
  thesis-real-linearisation: holds in part
  real_summary.sets_in_order: [3, 3]
  causes.rbf_share: [0.4, 1]
  outside.error_kept: [4, 6.5]
  causes.size_over_floor: [0, 1.4]
  gains.clear_floor_least: [1.3, .inf]
  gains.shuffled_gain: [0, 1]
  outside.balanced_by_class: [0, 9]
  outside.balanced_mean: [14, .inf]
  why.error_of_middle: [0, 4.1]
  why.error_of_line: [4, .inf]
  ties.most_excess_per_tenth: [0, 2]
  size_rule.gain_by_classes: [0.1, .inf]
  one_idea.real_slope_low: [-1, 0]
  one_idea.real_slope_high: [0, 0.65]
  one_idea.doubt_share: [0.5, 1]

book/conclusion.md:
  <<: *findings
  thesis-close-fits-agree: inconclusive
  thesis-synthetic-linearisation: holds
  thesis-real-linearisation: holds in part
  engine.gap_between_networks: [0.2, .inf]
  steadiness.architecture_correlation: [-1, -0.7]
  steadiness.size_correlation: [-1, -0.7]
  coverage.calibrated_least: [0.85, 1]
  coverage.width_least: [0.85, .inf]
  weights.saved: [0.3, 3]
  sweep_outside.ratio: [1, 1.25]
  sweep_outside.ratio_high: [1.25, 1.5]
  outside.winner_error: [0, 5]
  outside.error_kept: [4, 6.5]
  size_rule.needy: [20, 78]
  size_rule.gain_on_walls: [0.1, .inf]
  size_rule.gain_with_noise: [-.inf, 0.1]
  promise.least_coverage: [0.87, 1]
  promise.least_single: [0, 0.87]

# Its numbers are typed, so these allow only for another processor's rounding.
README.md:
  <<: *article
  gains.clear_floor_least: [1.3, 2]
  outside.tables: [34, 34]
  outside.r: [-0.85, -0.75]
  outside.balanced_by_class: [7, 9]
  outside.balanced_mean: [15, 17]
  sweep_outside.problems: [78, 78]
  ties.r_smallest: [0.19, 0.23]
  ties.r_shuffled: [0.29, 0.33]
