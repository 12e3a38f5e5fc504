#include "parseval/audit/explain.hpp"

#include <fmt/format.h>

#include <cmath>

#include "parseval/audit/predictor.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval::auditing {
namespace {

using Remark = std::optional<std::string>;

/// "1.000001" or "0.5": enough digits to show how it differs from 1.
std::string factor_text(double factor) {
  return fmt::format("{:.{}g}", factor,
                     std::clamp(2 - static_cast<int>(std::log10(std::abs(factor - 1))), 3, 17));
}

class Explainer {
 public:
  Explainer(const Subject& subject, const AuditOptions& options, const Deviation& deviation)
      : subject_(subject),
        options_(options),
        wrong_(deviation),
        k_(deviation.step),
        slack_(std::min(deviation.allowance, norm(deviation.taken - deviation.predicted) / 10)) {}

  std::vector<std::string> remarks() const {
    // Each of these is the whole story.
    for (const auto question : {&Explainer::slip_in_recording, &Explainer::other_preconditioner,
                                &Explainer::other_method, &Explainer::whole_cycles, &Explainer::restart}) {
      if (const Remark remark = (this->*question)()) return {*remark};
    }
    std::vector<std::string> found;
    for (const Remark& remark : {wrong_number(), more_rounding()}) {
      if (remark) found.push_back(*remark);
    }
    if (found.empty() && k_ == 1) {
      found.push_back(
          fmt::format("the first step depends only on A, b, the start and the preconditioner: see that these "
                      "are the solver's{}",
                      options_.x0 || subject_.skipped > 0 ? "" : "; the start was taken to be zero"));
    }
    return found;
  }

 private:
  /// Whether the iterates are right, to a little past the wrong one, after this change of the question.
  bool fits(const std::function<void(Subject&)>& change, double widest_allowance = 1) const {
    Subject other = subject_;
    try {
      change(other);
      constexpr Index steps_past = 5;
      const Walk walked = walk(other, k_ + steps_past);
      return !walked.deviation && walked.checked_through >= k_ &&
             walked.measures[k_ - 1].allowance <= widest_allowance;
    } catch (const Undefined&) {  // The other preconditioner does not exist.
      return false;
    }
  }

  Remark slip_in_recording() const {
    const Vector last = subject_.iterate(subject_.steps());
    if (!(subject_.iterate(k_) == last).min()) return {};
    if (norm(last) == 0)
      return "it is zero, like the last: leave out the part of the array that the solver did not fill";
    if (k_ > 1 || subject_.steps() == 1) return {};
    return "the first iterate equals the last: a callback must keep a copy of x, which the solver overwrites";
  }

  Remark whole_cycles() const {
    const auto as_in_scipy = [](Subject& other) {
      other.restart = 20;
      other.by_cycles = true;
    };
    if (subject_.family != MethodFamily::gmres || options_.restart || k_ > 1 || !fits(as_in_scipy)) return {};
    return "these are the ends of cycles of up to 20 steps, as SciPy's callback gives them: give the restart "
           "length";
  }

  Remark other_preconditioner() const {
    if (k_ > 2) return {};
    const auto with = [&](const std::function<Matrix()>& k_inverse) {
      return fits([&](Subject& other) { other.k_inverse = k_inverse(); });
    };
    constexpr std::string_view other_way =
        "they are right with the other convention for the preconditioner: the solver ";
    if (options_.precond && with([&] { return options_.precond; }))
      return fmt::format("{}multiplies by the matrix, as SciPy does by M, so it is K⁻¹ and not K", other_way);
    if (options_.precond_inverse && with([&] { return inverse(options_.precond_inverse); }))
      return fmt::format("{}solves with the matrix, so it is K, and not K⁻¹ as SciPy's M is", other_way);
    if (subject_.k_inverse && with([] { return Matrix(); })) return "they are right with no preconditioner";
    const bool is_normal = subject_.family == MethodFamily::lsqr;
    const auto jacobi = [&] {
      const Matrix whole = is_normal ? subject_.a_transposed * subject_.a : subject_.a;
      return inverse(diag(diag(whole)));
    };
    if (subject_.start.size() > 1 && with(jacobi))
      return fmt::format(
          "they are right with the diagonal of {} as the preconditioner K, which is Eigen's default",
          is_normal ? "A'A" : "A");
    return {};
  }

  Remark other_method() const {
    const bool is_square = subject_.a.is_square();
    const bool is_symmetric =
        is_square && (needs_symmetry(subject_.family) || subject_.a == subject_.a_transposed);
    for (const MethodFamily family : {MethodFamily::cg, MethodFamily::steepest, MethodFamily::minres,
                                      MethodFamily::gmres, MethodFamily::lsqr, MethodFamily::bicgstab}) {
      if (family == subject_.family || !is_square || (needs_symmetry(family) && !is_symmetric)) continue;
      const auto as_that = [&](Subject& other) {
        other.family = family;
        other.from_the_left = family == MethodFamily::gmres;
        other.restart = Arithmetic::unlimited;
        other.by_cycles = false;
      };
      // GMRES takes the steps of MINRES, so a mere wider allowance must not count.
      if (fits(as_that, norm(wrong_.taken - wrong_.predicted) / norm(wrong_.taken) / 10))
        return fmt::format("these are the right steps of {}", title_of(family));
    }
    return {};
  }

  /// u and v such that u·first + v·second is nearest to x.
  static std::pair<double, double> fit(const Vector& x, const Vector& first, const Vector& second) {
    const double overlap = dot(first, second) / dot(first, first);
    const Vector rest = second - overlap * first;
    const double v = dot(x, rest) / dot(rest, rest);
    return {dot(x, first) / dot(first, first) - v * overlap, v};
  }

  /// The first step of a new run. BiCGSTAB may keep its shadow residual for that.
  Vector afresh(bool keeps_shadow = false) const {
    const auto predictor = predictor_for(subject_);
    if (keeps_shadow) predictor->predict(subject_.b - subject_.a * subject_.start);
    return predictor->predict(wrong_.residual).step;
  }

  Remark restart() const {
    const auto is = [&](const Vector& step) {
      return norm(wrong_.taken - step) <= std::min(slack_, norm(step) / 10);
    };
    if (k_ == 1 || !(is(afresh()) || (subject_.family == MethodFamily::bicgstab && is(afresh(true)))))
      return {};
    return fmt::format("it is a restart: the first step of a new run from iterate {}{}", k_ - 1,
                       subject_.family == MethodFamily::gmres
                           ? fmt::format("; if that is meant, give the restart length {}", k_ - 1)
                           : "");
  }

  Remark wrong_number() const {
    const Vector& taken = wrong_.taken;
    if (norm(taken) == 0) return "it repeats the iterate before it, and yet the solver goes on";
    const double slack = std::min(slack_, norm(taken) / 10);
    const double factor = dot(taken, wrong_.predicted) / dot(wrong_.predicted, wrong_.predicted);
    if (norm(taken - factor * wrong_.predicted) <= slack * std::max(1.0, std::abs(factor)))
      return fmt::format("only its length is wrong: it is {} times the right one", factor_text(factor));
    const bool has_beta = subject_.family != MethodFamily::steepest &&
                          subject_.family != MethodFamily::gmres && subject_.family != MethodFamily::bicgstab;
    // In a plane, every step is such a combination.
    if (k_ == 1 || taken.size() <= 2 || !has_beta) return {};
    const Vector steepest = afresh();
    const auto [u, v] = fit(taken, steepest, wrong_.taken_before);
    const auto [right_u, right_v] = fit(wrong_.predicted, steepest, wrong_.taken_before);
    const double of_beta = v / u * right_u / right_v;
    if (!(norm(taken - u * steepest - v * wrong_.taken_before) <= slack) || !(std::abs(of_beta) < 1e3))
      return {};
    return fmt::format("its β, the weight of the last direction in the new one, is {} times the right one",
                       factor_text(of_beta));
  }

  Remark more_rounding() const {
    const Precision single = Precision::of_format("float32");
    if (k_ == 1 && subject_.precision.relative < single.relative &&
        fits([&](Subject& other) { other.precision = single; })) {
      return "rounding in float32 could explain it: see whether some of the solver is in that, or A or b was "
             "saved "
             "with fewer digits than it saw; if all of it is float32, give that as the format";
    }
    if (subject_.family == MethodFamily::cg && k_ > 2 &&
        fits([](Subject& other) { other.family = MethodFamily::pipelined_cg; }))
      return "rounding in pipelined CG could explain it: if the solver is that, audit it as pipelined-cg";
    return {};
  }

  const Subject& subject_;
  const AuditOptions& options_;
  const Deviation& wrong_;
  Index k_;
  double slack_;  ///< An explanation must leave no more of the miss than this.
};

}  // namespace

std::vector<std::string> explain(const Subject& subject, const AuditOptions& options,
                                 const Deviation& deviation) {
  return Explainer(subject, options, deviation).remarks();
}

}  // namespace parseval::auditing
