// A method's next step, from the true residual and from the steps that the solver has taken.
#pragma once

#include "parseval/audit/subject.hpp"

namespace parseval::auditing {

struct Prediction {
  Vector step;
  /// The last divisor that went into it.
  double divisor = 0;
  /// The length of a step that would remove the residual, where the method may stand still; else 0.
  double reach = 0;
  /// What a solver may take in its place, if it stops part of the way through.
  std::vector<Vector> shortened{};
};

class Predictor {
 public:
  explicit Predictor(const Subject& subject, Jitter jitter = {}) : jitter(jitter), subject(subject) {}
  virtual ~Predictor() = default;

  virtual Prediction predict(const Vector& residual) = 0;
  /// The solver's step. Nothing if it is too short to show its direction, so that the prediction must serve.
  virtual void follow(const std::optional<Vector>& step) = 0;

  /// One with no history, whose sums are disturbed. It must predict each step after this one has.
  virtual std::unique_ptr<Predictor> disturbed(Jitter own) const = 0;

  Jitter jitter;

 protected:
  const Subject& subject;
};

std::unique_ptr<Predictor> projection_predictor(const Subject& subject);
std::unique_ptr<Predictor> bicgstab_predictor(const Subject& subject);

inline std::unique_ptr<Predictor> predictor_for(const Subject& subject) {
  return (subject.family == MethodFamily::bicgstab ? bicgstab_predictor : projection_predictor)(subject);
}

}  // namespace parseval::auditing
