severity: warning
category: intent
summary: The prior on a negative binomial's size all but rules out counts that are near Poisson.
thresholds: {large: 10, small: 2, least: 0.03}
when: role == "dispersion" and P(size > large) < least and P(size < small) > least
message:
  - "{P(size > large) == 0:if}this prior allows no size above {large}, so the counts are overdispersed whatever the data say"
  - "only {P(size > large):%} of this prior has a size above {large}, so it holds that the counts are overdispersed"
help:
  - "{P(size > large) == 0:if}widen the bounds, or put a half-normal or an exponential on 1 / sqrt(size), which is 0 at the Poisson"
  - "{dialect == 'rstanarm':if}`prior_aux = cauchy(0, 10, autoscale = FALSE)` keeps the Poisson within reach"
  - "{size_prior} keeps the Poisson within reach"
  - "put a half-normal or an exponential on 1 / sqrt(size), which is 0 at the Poisson"
fix: "{P(size > large) > 0:if}{size_prior}"
supersedes: [moments]
why: >
  A negative binomial's variance is mean + mean² / size, so the Poisson is the limit of a large size. A prior that
  shrinks the size towards 0, as an exponential or a gamma with a tiny shape does, shrinks towards the most variable
  counts. One that keeps away from small sizes as well states a belief, and passes. The rule follows the size through a reciprocal, a square root and a log.
references:
  - The Stan wiki, Prior Choice Recommendations.
  - stan-dev/rstanarm, issue 275.
examples:
  flagged:
    - model.stan: |
        data { int N; array[N] int y; }
        parameters { real<lower=0> phi; }
        model { phi ~ exponential(2); y ~ neg_binomial_2(6, phi); }
  clean:
    - model.stan: |
        data { int N; array[N] int y; }
        parameters { real<lower=0> spread; }
        model { spread ~ exponential(2); y ~ neg_binomial_2(6, inv_square(spread)); }
    - model.stan: |
        data { int N; array[N] int y; }
        parameters { real<lower=0> phi; }
        model { phi ~ gamma(40, 8); y ~ neg_binomial_2(6, phi); }
