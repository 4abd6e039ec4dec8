severity: warning
category: intent
summary: The bounds cut away nearly all of the distribution as written.
thresholds: {limit: 0.05, tail: 0.25, shape: 0.1}
when: mass_in_bounds < limit and tail_at_bounds < tail and not (known(gamma_shape) and gamma_shape <= shape)
message: "the bounds keep only {mass_in_bounds:%} of this distribution, and its median, {unbounded_median}, lies outside them"
help: "check the signs and the units of both; if the tail is what you mean, write a prior that lives inside the bounds"
why: >
  What is left is a sliver of one tail, piled against the bound and nothing like the distribution that a reader sees.
  Bounds that cut a wide prior down around its centre, or anywhere between its quartiles, are not flagged. Nor is a gamma
  with a tiny shape, which bounds make nearly flat on the log scale.
examples:
  flagged:
    - |
      parameters:
        gain: {prior: normal(mean=-5, sd=2), bounds: [0, inf]}
  clean:
    - |
      parameters:
        gain: {prior: normal(mean=0, sd=100), bounds: [0, 2]}
        drift: {prior: normal(mean=0, sd=3), bounds: [0.05, 0.25]}
    - model.jags: |
        model { catch ~ dgamma(0.001, 0.001) T(0.5, 100); y ~ dpois(catch) }
