// How far rounding can move a right step: the change in its prediction when the inputs are disturbed.
#pragma once

#include "parseval/audit/predictor.hpp"

namespace parseval::auditing {

/// A prediction searches each line anew, but a solver's recurrences keep a relative error in the length of a
/// step. Those of Chronopoulos and Gear also multiply it by the growth of the steps' energy t'At.
class LengthErrors {
 public:
  /// What the solver's step had, and what rounding could give it.
  void add(double seen, double possible, double energy);
  /// Into a step of this energy.
  double carried(double energy) const;

 private:
  struct Error {
    double plain = 0;
    double over_energy = 0;
    double at(double energy) const { return std::max(plain, over_energy * energy); }
  };
  Error seen_;
  Error seen_before_;
  Error most_possible_;
};

class Noise {
 public:
  /// `undisturbed` gives the predictions.
  Noise(const Subject& subject, const Predictor& undisturbed);

  /// For the step from x, with the true residual r. The iterate under test has no say in it.
  double of_step(const Vector& x, const Vector& r, const Prediction& right);
  /// Whether rounding made up much of a divisor of that step. More of it then changes the prediction little,
  /// though a solver that has less may go quite elsewhere.
  bool is_saturated() const { return is_saturated_; }
  /// As Predictor::follow(). `image` is A times the step that was taken.
  void follow(const std::optional<Vector>& step, Vector image, const Vector& predicted);

  /// Between the solver's updated residual and the true one, entry by entry.
  const Vector& gap() const { return gap_; }

 private:
  Vector blur_of(const Vector& size) const;
  double error_by_condition(const Vector& predicted) const;

  const Subject& subject_;
  std::vector<std::unique_ptr<Predictor>> disturbed_;
  Vector gap_;
  Vector blur_;
  Vector last_image_;
  LengthErrors lengths_;
  // Of the latest prediction.
  bool is_saturated_ = false;
  double energy_ = 1;
  double possible_length_error_ = 0;
};

}  // namespace parseval::auditing
