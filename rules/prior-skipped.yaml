severity: warning
category: model-code
summary: On some path through the `if`s, an unbounded parameter has no prior and reaches no likelihood.
each: skipped_priors
message: "where this `if` is passed over, `{variable}` has no prior and no likelihood, so the posterior is improper"
label: "its prior is only in this arm"
help: "move the prior out of the `if`, give it one in an `else`, or declare it with a size of 0 when it is not used"
supersedes: [missing-prior, improper-prior, unused-parameter]
why: >
  Stan samples every declared parameter. One that the density never mentions wanders without limit, and the sampler
  runs into its greatest tree depth or overflows. The rule is silent where the parameter's size depends on the
  condition or may be 0, and where the data are known and take the arm.
references:
  - Stan User's Guide, Problematic Posteriors.
examples:
  flagged:
    - model.stan: |
        data { int N; vector[N] y, x; int with_slope; }
        parameters { real a, b; }
        model {
          vector[N] mu = rep_vector(a, N);
          a ~ normal(0, 4);
          if (with_slope) { b ~ normal(0, 2); mu += b * x; }
          y ~ normal(mu, 3);
        }
    - model.stan: |
        data { int N; vector[N] y; int heavy; }
        parameters { real<lower=2> df; }
        model {
          if (heavy == 1) df ~ gamma(2, 0.1);
          if (heavy == 0) y ~ normal(0, 3); else y ~ student_t(df, 0, 3);
        }
      model.data.json: |
        {"N": 3, "y": [0.4, -1.9, 1.2], "heavy": 0}
    - model.stan: |
        data { int n, n_groups; array[n] int g; vector[n] y; }
        parameters { real a; vector[n_groups] u; }
        model {
          a ~ normal(0, 4);
          if (n > 20) { u ~ normal(0, 2); y ~ normal(a + u[g], 3); } else y ~ normal(a, 3);
        }
  clean:
    - model.stan: |
        data { int N; vector[N] y, x; int with_slope; }
        parameters { real a; array[with_slope] real b; }
        model {
          vector[N] mu = rep_vector(a, N);
          a ~ normal(0, 4);
          if (with_slope) { b ~ normal(0, 2); mu += b[1] * x; }
          y ~ normal(mu, 3);
        }
    - model.stan: |
        data { int N, n_cov, n_cov_slopes; matrix[N, n_cov_slopes] X; vector[N] y; }
        parameters { real a; vector[n_cov_slopes] b; }
        model {
          vector[N] mu = rep_vector(a, N);
          a ~ normal(0, 4);
          if (n_cov > 1) { b ~ normal(0, 2); mu += X * b; }
          y ~ normal(mu, 2);
        }
