// BiCGSTAB's last step is t = α p + ω (r − α A p), and its next direction needs only (I − ω A) p, which is
// (t − ω r) / α. So all that the iterates do not show is the number ω, and its prediction serves.
#include "parseval/audit/predictor.hpp"

namespace parseval::auditing {
namespace {

class Bicgstab final : public Predictor {
 public:
  using Predictor::Predictor;

  Prediction predict(const Vector& residual) override {
    const Vector r = left(residual);
    if (shadow_.size() == 0) shadow_ = r;
    Vector z = right(r);
    const double rho = jitter.dot(shadow_, r);
    const Vector p = step_ ? Vector(z + rho / rho_ * (*step_ / omega_ - z_)) : z;
    const Vector v = left(subject.a * p);
    const double alpha = rho / jitter.dot(shadow_, v);
    const Vector s = r - alpha * v;
    const Vector s_solved = right(s);
    const Vector t = left(subject.a * s_solved);
    const double square = jitter.dot(t, t);
    omega_ = square == 0 ? 0 : jitter.dot(t, s) / square;
    rho_ = rho;
    z_ = std::move(z);
    return {.step = alpha * p + omega_ * s_solved, .divisor = square, .shortened = {alpha * p}};
  }

  void follow(const std::optional<Vector>& step) override { step_ = step; }
  std::unique_ptr<Predictor> disturbed(Jitter own) const override {
    return std::make_unique<Bicgstab>(subject, own);
  }

 private:
  Vector left(const Vector& x) const { return subject.from_the_left ? subject.preconditioned(x) : x; }
  Vector right(const Vector& x) const { return subject.from_the_left ? x : subject.preconditioned(x); }

  Vector shadow_;
  // Of the last step.
  std::optional<Vector> step_;
  Vector z_;
  double rho_ = 0;
  double omega_ = 0;
};

}  // namespace

std::unique_ptr<Predictor> bicgstab_predictor(const Subject& subject) {
  return std::make_unique<Bicgstab>(subject);
}

}  // namespace parseval::auditing
