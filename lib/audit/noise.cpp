#include "parseval/audit/noise.hpp"

#include <cmath>
#include <utility>

namespace parseval::auditing {
namespace {

bool normalizes(MethodFamily family) {
  return family == MethodFamily::minres || family == MethodFamily::gmres || family == MethodFamily::lsqr;
}

}  // namespace

Noise::Noise(const Subject& subject, const Predictor& undisturbed)
    : subject_(subject), gap_(subject.b.size()), last_image_(subject.b.size()) {
  constexpr int disturbed_runs = 3;
  const double of_sums = subject.precision.epsilon * std::sqrt(subject.b.size());
  for (int seed = 1; seed <= disturbed_runs; ++seed)
    disturbed_.push_back(undisturbed.disturbed(Jitter(seed, of_sums)));
}

/// How far rounding moves each entry of an iterate of this size. Only a method that never normalizes a vector
/// keeps small entries accurate.
Vector Noise::blur_of(const Vector& size) const {
  const Precision& precision = subject_.precision;
  const double spread = normalizes(subject_.family) ? norm(size) / std::sqrt(size.size()) : 0;
  return precision.relative * (size + spread) + std::ldexp(precision.absolute, subject_.x_exponent);
}

/// A solver that works in an orthonormal basis errs as if A were changed by ε|A|, and so loses ε κ of a step
/// t, where κ = |A||t| / |A t|.
double Noise::error_by_condition(const Vector& predicted) const {
  if (!normalizes(subject_.family) || subject_.k_inverse) return 0;
  const double condition = norm(predicted) / norm(subject_.a * predicted);
  return std::isfinite(condition) ? subject_.precision.epsilon * condition : 0;
}

double Noise::of_step(const Vector& x, const Vector& r, const Prediction& right) {
  const Vector& predicted = right.step;
  const Vector size = std::abs(x) + std::abs(predicted);
  blur_ = blur_of(size);
  // Each update adds an error of about ε (|A||x| + |b|).
  Vector stray = subject_.magnitudes * blur_ + subject_.precision.epsilon * std::abs(subject_.b);
  if (subject_.asymmetry) stray += subject_.asymmetry * size;
  gap_ = std::sqrt(gap_ * gap_ + stray * stray);

  double noise = 0;
  double in_length = 0;
  is_saturated_ = false;
  for (const auto& run : disturbed_) {
    // The last run has the error of the last step's length too.
    const bool is_last = run == disturbed_.back();
    Vector disturbed = run->jitter(r, gap_);
    if (is_last) disturbed += lengths_.carried(energy_) * last_image_;
    if (norm(disturbed) == 0) continue;  // b and x are zero, and nothing is rounded.
    const Prediction other = run->predict(disturbed);
    constexpr double much = 0.01;
    is_saturated_ = is_saturated_ || std::abs(other.divisor - right.divisor) > much * std::abs(right.divisor);
    const Vector change = other.step - predicted;
    const double length = norm(change);
    noise = std::isfinite(length) ? std::max(noise, length) : std::numeric_limits<double>::infinity();
    if (!is_last) in_length = std::max(in_length, std::abs(dot(change, predicted)));
  }
  const double length = norm(predicted);
  energy_ = minimizes_energy(subject_.family) ? std::abs(dot(predicted, r)) : 1;
  possible_length_error_ = in_length / length / length;
  return noise + norm(blur_) + (lengths_.carried(energy_) + error_by_condition(predicted)) * length;
}

void Noise::follow(const std::optional<Vector>& step, Vector image, const Vector& predicted) {
  for (const auto& run : disturbed_)
    run->follow(step ? std::optional(run->jitter(*step, blur_)) : std::nullopt);
  last_image_ = std::move(image);
  if (step && subject_.family != MethodFamily::bicgstab && !subject_.by_cycles)
    lengths_.add(std::abs(dot(*step, predicted) / dot(predicted, predicted) - 1), possible_length_error_,
                 energy_);
}

void LengthErrors::add(double seen, double possible, double energy) {
  if (!std::isfinite(seen + possible) || energy == 0) return;
  most_possible_ = {std::max(most_possible_.plain, possible),
                    std::max(most_possible_.over_energy, possible / energy)};
  seen_before_ = std::exchange(seen_, {seen, seen / energy});
}

double LengthErrors::carried(double energy) const {
  return std::min(std::max(seen_.at(energy), seen_before_.at(energy)), most_possible_.at(energy));
}

}  // namespace parseval::auditing
