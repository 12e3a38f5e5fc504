# The five headline identities over the first `steps` steps, for a large spd A and a vector b.
# They are written without square roots or order, so that modular arithmetic can decide them.

n = rows(A)
c = cg(A, b, steps = steps)
g = condition(A, b, prior = inv(A), policy = greedy, steps = steps)
m = min(c.steps, g.steps)

check "Σ₀y = s" headline: inv(A) * g.y[k] == g.s[k] for k in 1..m
check "the posterior means are CG's iterates": g.mu[k] == c.x[k] for k in 0..m

# ξ² = e² / d. What the steps so far have not removed is the error's energy.
x = A \ b
check "Parseval" headline: sum(g.e[j]^2 / g.d[j] for j in 1..k) + (x - g.mu[k])' * A * (x - g.mu[k]) == b' * x for k in 1..m

P = hcat(c.p[k] for k in 1..m)
U = hcat(g.u[k] for k in 1..m)
check "conjugacy equals the Mahalanobis Gram matrix" headline: P' * A * P == U' * A * U == diag([g.d[k] for k in 1..m])

# R = √D L', so √D R is U'Y.
lead = min(steps, n)
pivots = condition(A, b, prior = inv(A), policy = coordinate, steps = lead)
factors = ldl(A[1..lead, 1..lead])
check "R = chol" headline: hcat(pivots.u[k] for k in 1..lead)' * hcat(pivots.y[k] for k in 1..lead) == factors.D * factors.L'

# Each mean is Q M Q' + y y' / s'y, where M is the mean before it and Q = I − y s' / s'y. That is positive
# definite if M is. The equation is tried on a random vector z, since the means are too large to form.
belief = matrix_solver(A, b, model = matrix, mean = I / 100, W = A, x0 = zeros(n, 1), steps = steps)
z = randint(n, 1, -1000, 1000, 2)
project(w, s, y) = w - y * (s' * w) / (s' * y)
squares(M, s, y) = project(M * project(z, y, s), s, y) + y * (y' * z) / (s' * y)
check "hereditary definiteness as a sum of squares, on a random vector" headline "hereditary positive-definiteness":
    belief.mean[k] * z == squares(belief.mean[k-1], belief.s[k], belief.y[k]) for k in 1..belief.steps
