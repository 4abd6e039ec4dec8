severity: note
category: tails
summary: The baselines of a meta-analysis have a prior that piles up at risks of 0 and 1.
thresholds: {edge: 0.01, outside: 0.5}
when: trial_baseline and link in ["logit", "probit", "cloglog"] and P(response < edge) + P(response > 1 - edge) > outside
message: "this prior puts a trial's baseline risk below {edge} or above {1 - edge} with chance {P(response < edge) + P(response > 1 - edge):%}"
help: "that matters only where an arm has no events, or nothing but events; {even_intercept_prior} then keeps the estimates finite"
supersedes: [predictor-saturation, wide-predictor]
why: >
  A meta-analysis of contrasts gives each trial an unrelated baseline with a very wide prior, so that only comparisons within
  trials count. The baselines are nuisance parameters and the practice is standard, so this is only a note.
references:
  - Dias et al. (2013), Evidence synthesis for decision making 2, Medical Decision Making 33(5).
examples:
  flagged:
    - model.jags: |
        model {
          for (i in 1:S) {
            base[i] ~ dnorm(0, 0.0001)
            control[i] ~ dbin(ilogit(base[i]), m[i])
            treated[i] ~ dbin(ilogit(base[i] + gain), n[i])
          }
          gain ~ dnorm(0, 0.25)
        }
    - model.stan: |
        data { int S; array[S] int control, m, treated, n; }
        parameters { vector[S] base; real gain; }
        model {
          base ~ normal(0, 10);
          gain ~ normal(0, 2);
          control ~ binomial_logit(m, base - gain / 2);
          treated ~ binomial_logit(n, base + gain / 2);
        }
  clean:
    - model.jags: |
        model {
          for (i in 1:S) {
            base[i] ~ dnorm(0, 0.25)
            control[i] ~ dbin(ilogit(base[i]), m[i])
            treated[i] ~ dbin(ilogit(base[i] + gain), n[i])
          }
          gain ~ dnorm(0, 0.25)
        }
