format: jb-book
root: index
parts:
  - caption: "Part I: the thesis"
    chapters:
      - file: granularity/introduction
      - file: granularity/background
      - file: granularity/derivation
      - file: granularity/gradients
      - file: granularity/synthetic
        sections:
          - file: granularity/g1
          - file: granularity/g2
          - file: granularity/g3
          - file: granularity/g4
          - file: granularity/g5
          - file: granularity/synthetic_summary
      - file: granularity/real
        sections:
          - file: granularity/auto_mpg
          - file: granularity/boston
          - file: granularity/bodyfat
          - file: granularity/servo
          - file: granularity/engine
          - file: granularity/mackey_glass
          - file: granularity/real_summary
  - caption: "Part II: the paper"
    chapters:
      - file: complexity/question
      - file: complexity/boolean
      - file: complexity/discretisation
      - file: complexity/problems
      - file: complexity/sweep
      - file: complexity/results
      - file: complexity/trust
  - caption: "Part III: open questions and verdicts"
    chapters:
      - file: granularity/coverage
      - file: granularity/weights
      - file: granularity/population
      - file: granularity/bounded
      - file: complexity/size_rule
      - file: verdicts
      - file: errata
      - file: conclusion
  - caption: Your own data
    chapters:
      - file: your_data/your_tolerances
      - file: your_data/your_complexity
      - file: your_data/advice_trial
  - caption: Manual
    chapters:
      - file: manual/rerunning
      - file: manual/own-data
      - file: manual/files
      - file: manual/commands
      - file: manual/api
      - file: manual/data
      - file: manual/speed
      - file: manual/extending
  - caption: Reference
    chapters:
      - file: originals
      - file: notation
      - file: bibliography
      - file: colophon
