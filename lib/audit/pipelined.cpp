#include "parseval/audit/pipelined.hpp"

#include "parseval/arithmetics/floating/float64.hpp"

namespace parseval::auditing {

Subject right_pipelined_run(Subject subject, Index steps) {
  Jitter jitter(1, subject.precision.epsilon * std::sqrt(subject.b.size()));
  const auto rounded = [&](const Vector& x) { return jitter(x, subject.precision.epsilon * std::abs(x)); };
  const auto times_a = [&](const Vector& x) {
    return jitter(subject.a * x, subject.precision.epsilon * (subject.magnitudes * std::abs(x)));
  };
  auto iterates = Grid<double>::unset(steps, std::ssize(subject.start));
  // u = K⁻¹r, w = A u; and for the direction p: s = A p, q = K⁻¹s, z = A q.
  Vector x = subject.start;
  Vector r = subject.b - times_a(x);
  Vector u = subject.preconditioned(r);
  Vector w = times_a(u);
  Vector p(x.size());
  Vector s = p;
  Vector q = p;
  Vector z = p;
  double alpha = 1;
  double rho_before = 1;
  for (Index k = 0; k < steps; ++k) {
    const double rho = jitter.dot(r, u);
    const double beta = k == 0 ? 0 : rho / rho_before;
    alpha = rho / (jitter.dot(w, u) - beta * rho / alpha);
    rho_before = rho;
    const Vector m = subject.preconditioned(w);
    z = rounded(times_a(m) + beta * z);
    q = rounded(m + beta * q);
    s = rounded(w + beta * s);
    p = rounded(u + beta * p);
    x = rounded(x + alpha * p);
    r = rounded(r - alpha * s);
    u = subject.k_inverse ? rounded(u - alpha * q) : r;
    w = rounded(w - alpha * z);
    std::copy(std::begin(x), std::end(x), &iterates(k, 0));
  }
  subject.iterates = float64_matrix(std::move(iterates));
  subject.in_rows = true;
  subject.skipped = 0;
  subject.x_exponent = 0;
  return subject;
}

}  // namespace parseval::auditing
