format: jb-book
root: book/index
parts:
  - caption: In twenty minutes
    chapters:
      - file: book/overview
  - caption: "Part I: the thesis"
    chapters:
      - file: notebooks/granularity/introduction
      - file: notebooks/granularity/background
      - file: notebooks/granularity/derivation
      - file: notebooks/granularity/gradients
      - file: book/granularity/synthetic
        sections:
          - file: notebooks/granularity/g1
          - file: notebooks/granularity/g2
          - file: notebooks/granularity/g3
          - file: notebooks/granularity/g4
          - file: notebooks/granularity/g5
          - file: notebooks/granularity/synthetic_summary
      - file: book/granularity/real
        sections:
          - file: notebooks/granularity/auto_mpg
          - file: notebooks/granularity/boston
          - file: notebooks/granularity/bodyfat
          - file: notebooks/granularity/servo
          - file: notebooks/granularity/engine
          - file: notebooks/granularity/mackey_glass
          - file: notebooks/granularity/real_summary
      - file: notebooks/granularity/gains
      - file: notebooks/granularity/causes
      - file: notebooks/granularity/steadiness
  - caption: "Part II: the paper"
    chapters:
      - file: notebooks/complexity/question
      - file: notebooks/complexity/boolean
      - file: notebooks/complexity/discretisation
      - file: notebooks/complexity/problems
      - file: notebooks/complexity/sweep
      - file: notebooks/complexity/results
      - file: notebooks/complexity/trust
      - file: notebooks/complexity/outside
      - file: notebooks/complexity/sweep_outside
      - file: notebooks/complexity/why
      - file: notebooks/complexity/ties
      - file: notebooks/complexity/size_rule
  - caption: "Part III: open questions and verdicts"
    chapters:
      - file: notebooks/complexity/one_idea
      - file: notebooks/granularity/coverage
      - file: notebooks/granularity/weights
      - file: notebooks/granularity/population
      - file: notebooks/granularity/bounded
      - file: book/verdicts
      - file: book/errata
      - file: book/conclusion
  - caption: "Part IV: our own tools on trial"
    chapters:
      - file: notebooks/your_data/promise
      - file: notebooks/your_data/sensors
      - file: notebooks/your_data/advice_trial
  - caption: Your own data
    chapters:
      - file: notebooks/your_data/your_tolerances
      - file: notebooks/your_data/your_complexity
  - caption: Manual
    chapters:
      - file: book/manual/rerunning
      - file: book/manual/own-data
      - file: book/manual/tolerances
      - file: book/manual/difficulty
      - file: book/manual/files
      - file: book/manual/commands
      - file: book/manual/api
      - file: book/manual/data
      - file: book/manual/speed
      - file: book/manual/extending
  - caption: Reference
    chapters:
      - file: book/originals
      - file: book/notation
      - file: book/bibliography
      - file: book/cite
      - file: book/colophon
