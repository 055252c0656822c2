# One entry a data set. Without `url` its rows are shipped/NAME.csv.gz, the target last.
auto_mpg:
  title: Auto MPG
  credit: R. Quinlan (1993), from StatLib; doi:10.24432/C5859H
  terms: CC BY 4.0, as third parties quote the UCI repository
  units: {displacement: in³, horsepower: hp, weight: lb, acceleration: s, model year: years,
          cylinders: count, origin: code, mpg: miles per gallon}
boston:
  title: Boston
  credit: Harrison and Rubinfeld (1978)
  terms: None stated
  units: {CRIM: per capita, ZN: "%", INDUS: "%", CHAS: 0 or 1, NOX: per 10⁷, RM: rooms, AGE: "%",
          DIS: distance, RAD: index, TAX: "per 10,000 USD", PTRATIO: ratio, B: index, LSTAT: "%",
          MEDV: "1,000 USD"}
bodyfat:
  title: Body fat
  credit: Penrose, Nelson and Fisher (1985); R. W. Johnson (1996)
  terms: Free to distribute, for non-commercial use (A. G. Fisher)
  units: {age: years, weight: lb, height: in, neck: cm, chest: cm, abdomen: cm, hip: cm, thigh: cm,
          knee: cm, ankle: cm, biceps: cm, forearm: cm, wrist: cm, body fat: "%"}
servo:
  title: Servo
  credit: K. Ulrich (1986); donor R. Quinlan
  terms: CC BY 4.0 at the UCI repository (not verified)
  units: {motor: code, screw: code, pgain: setting, vgain: setting}
engine:
  title: Engine
  credit: M. T. Hagan, Oklahoma State University; distributed by MathWorks
  terms: No open licence (MATLAB sample data)
  url: https://raw.githubusercontent.com/Arcemontoya/Neuronal_Networks/9423ac4ba4f18fb16062f87bb442e31f23a3badf/engine_dataset.csv
  sha256: b308f72239e5d07a9c1b9cb6cb853899b089cedb929a2f1f0a35dc2e654b80c2
  columns: [fuel rate, speed, torque]  # the file's fourth column, NOx, is not used
  republish: false
cancer1:
  title: cancer1
  credit: L. Prechelt (1994); W. H. Wolberg, University of Wisconsin Hospitals, Madison; Mangasarian and Wolberg (1990)
  terms: &proben1 PROBEN1 states none; raw data CC BY 4.0 at the UCI repository (not verified)
card1:
  title: card1
  credit: L. Prechelt (1994); confidential source, donor R. Quinlan
  terms: *proben1
  url: https://raw.githubusercontent.com/jeffheaton/proben1/1c63a400c5811fdd924510e08ccdba631d118c96/card/card1.dt
  sha256: 8f40ae157636053793e5ff0b4534ef177a8e46facbb23f6671a5ca0a4911dfb3
diabetes1:
  title: diabetes1
  credit: L. Prechelt (1994); NIDDK, donor V. Sigillito
  terms: PROBEN1 states none; raw data withdrawn from the UCI repository (not verified), terms unclear
gene1:
  title: gene1
  credit: L. Prechelt (1994); G. Towell, M. Noordewier and J. Shavlik; GenBank 64.1
  terms: *proben1
glass1:
  title: glass1
  credit: L. Prechelt (1994); B. German, donor V. Spiehler
  terms: *proben1
heart1:
  title: heart1
  credit: L. Prechelt (1994); A. Janosi, W. Steinbrunn, M. Pfisterer and R. Detrano
  terms: *proben1
heartc1:
  title: heartc1
  credit: L. Prechelt (1994); R. Detrano, Cleveland Clinic Foundation
  terms: *proben1
horse1:
  title: horse1
  credit: L. Prechelt (1994); M. McLeish and M. Cecile, donor W. Taylor
  terms: *proben1
  url: https://raw.githubusercontent.com/jeffheaton/proben1/1c63a400c5811fdd924510e08ccdba631d118c96/horse/horse1.dt
  sha256: 7d81df6dac069f50f1458b04e441c58d15702e545111e55e9b782296600e3470
thyroid1:
  title: thyroid1
  credit: L. Prechelt (1994); donor R. Werner, from Daimler-Benz
  terms: *proben1
