severity: warning
category: model-code
summary: Declared bounds cut a hierarchical prior in Stan, and nothing makes up for the mass that is lost.
each: cut_priors
thresholds: {ratio: 0.75}
when: least_kept < ratio * most_kept
message: "the bounds {bounds} keep from {least_kept:%} to {most_kept:%} of this prior as its hyperparameters vary, which biases them"
label: "not normalised"
help: "add `T{bounds}` after the distribution, leaving out an infinite end, or use a family that lies within the bounds"
why: >
  Stan does not renormalise a density to the declared bounds. With fixed arguments that changes nothing. With parameters as
  arguments, each element multiplies their prior by the mass that is left, which pushes them away from the bounds. A symmetric
  prior that is cut at its centre keeps half whatever its scale, and passes. So does a program that adds any term to `target` by hand,
  and a latent outcome that nothing else reads, as in a Tobit model.
references:
  - The Stan Reference Manual, Truncated distributions.
examples:
  flagged:
    - model.stan: |
        data { int J; vector[J] y; }
        parameters { real centre; real<lower=0> spread; vector<lower=0>[J] rate; }
        model { centre ~ normal(0, 2); spread ~ normal(0, 3); rate ~ normal(centre, spread); y ~ normal(rate, 2); }
  clean:
    - model.stan: |
        data { int J; vector[J] y; }
        parameters { real centre; real<lower=0> spread; vector<lower=0>[J] rate; }
        model { centre ~ normal(0, 2); spread ~ normal(0, 3); rate ~ normal(centre, spread) T[0, ]; y ~ normal(rate, 2); }
    - model.stan: |
        data { int J; vector[J] y; }
        parameters { real<lower=0> spread; vector<lower=0>[J] rate; }
        model { spread ~ normal(0, 3); rate ~ normal(0, spread); y ~ normal(rate, 2); }
    - model.stan: |
        data { int N, M; vector[N] y; }
        parameters { real centre; real<lower=0> spread; vector<upper=0>[M] hidden; }
        model { centre ~ normal(0, 2); spread ~ normal(0, 3); y ~ normal(centre, spread); hidden ~ normal(centre, spread); }
