#include "checks/decide/figure.hpp"

#include <fmt/format.h>

#include <cmath>

#include "checks/evaluate/call.hpp"
#include "checks/evaluate/instances.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/decimal.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

constexpr Index most_points = 100'000;

/// Six digits are more than a drawing shows, and keep the reports small. Only zero is drawn as zero.
double drawn(const Surd& value) {
  const std::string text = decimal_text(value, 6);
  const double nearest = std::strtod(text.c_str(), nullptr);
  return text == "0" ? 0 : std::copysign(std::clamp(std::abs(nearest), 1e-300, 1e300), nearest);
}

std::string text_argument(const Call& call, std::size_t k) {
  const Value value = call.value(k);
  if (const auto* text = std::get_if<std::string>(&value)) return printable(*text);
  throw Fault(call.argument(k).where, "this must be a text in double quotes");
}

/// One point for each instance of a `for` clause, or for each row of a matrix.
Layer layer_of(const Call& call) {
  const Index width = call.expr.name == "band" ? 3 : 2;
  Layer layer{call.expr.name, text_argument(call, 0), {}, {}, {}};
  const auto add = [&](Matrix rows) {
    rows = convert(rows.cols() == 1 ? transpose(rows) : rows, exact_arithmetic());
    if (rows.cols() != width)
      throw Invalid(
          fmt::format("each point of {} is {}", layer.kind, width == 2 ? "[x, y]" : "[x, low, high]"));
    for (Index i = 0; i < rows.rows(); ++i) {
      layer.x.push_back(drawn(exact_entry(rows, i, 0)));
      layer.y.push_back(drawn(exact_entry(rows, i, 1)));
      if (width == 3) layer.upper.push_back(drawn(exact_entry(rows, i, 2)));
    }
    if (static_cast<Index>(layer.x.size()) > most_points)
      throw Invalid(fmt::format("a layer is past the limit of {} points", most_points));
    return true;
  };
  const Expr& points = call.argument(1);
  if (points.kind != Expr::Kind::generator) {
    add(call.matrix(1));
  } else {
    for_each_instance(points, call.context, [&](const Context& instance) {
      return add(as_matrix(evaluate(*points.operands.front(), instance), call.arithmetic, "a point"));
    });
  }
  return layer;
}

/// centre + L·u for u on the unit circle, where L L' = C. The circle's points are the fractions
/// (1 − t², 2t) / (1 + t²), so no sine is needed. A singular C gives a segment.
Layer ellipse_of(const Call& call) {
  const Matrix centre = convert(call.matrix(1, 2, 1), exact_arithmetic());
  const Matrix covariance = convert(call.matrix(2, 2, 2), exact_arithmetic());
  require_shape(centre, 2, 1, "the centre");
  require_shape(covariance, 2, 2, "the covariance");
  const auto entry = [](const Matrix& x, Index i, Index j) { return exact_entry(x, i, j).approximation(64); };
  if (call.arithmetic.zeros_are_true() && !is_positive(covariance, Definiteness::semidefinite))
    throw Invalid("the covariance must be symmetric and semidefinite");
  const auto root = [](const Rational& square) {
    return sqrt(Surd(std::max(square, Rational()))).approximation(64);
  };
  const Rational first = root(entry(covariance, 0, 0));
  const Rational shared = is_zero(first) ? first : entry(covariance, 1, 0) / first;
  const Rational second = root(entry(covariance, 1, 1) - shared * shared);

  Layer layer{"outline", text_argument(call, 0), {}, {}, {}};
  constexpr Index steps = 20;
  for (const Index side : {1, -1}) {
    for (Index k = -steps; k <= steps; ++k) {
      const Rational cosine(side * (steps * steps - k * k), steps * steps + k * k);
      const Rational sine(side * 2 * k * steps, steps * steps + k * k);
      layer.x.push_back(drawn(entry(centre, 0, 0) + first * cosine));
      layer.y.push_back(drawn(entry(centre, 1, 0) + shared * cosine + second * sine));
    }
  }
  return layer;
}

void add_frame(Figure& figure, const Expr& parts, const Context& context, std::vector<std::string> setting) {
  Frame frame{std::move(setting), {}};
  for (const ExprPtr& part : parts.operands) {
    const Call call(*part, context);
    located(part->where, [&] {
      if (calls(*part, "axes")) {
        figure.x_label = text_argument(call, 0);
        figure.y_label = text_argument(call, 1);
        figure.logarithmic = call.flag("log", false);
        figure.equal_scales = call.flag("equal", false);
      } else if (calls(*part, "ellipse")) {
        frame.layers.push_back(ellipse_of(call));
      } else if (calls(*part, "line") || calls(*part, "points") || calls(*part, "band")) {
        frame.layers.push_back(layer_of(call));
      } else {
        throw Invalid("a plot is a list of line, points, band, ellipse and axes");
      }
    });
  }
  figure.frames.push_back(std::move(frame));
}

}  // namespace

Figure plotted_figure(const Expr& body, const Context& context) {
  Figure figure;
  if (body.kind != Expr::Kind::generator) {
    add_frame(figure, body, context, {});
    return figure;
  }
  for (const Loop& loop : body.loops) figure.controls.push_back(loop.variable);
  constexpr std::size_t most_frames = 1000;
  for_each_instance(body, context, [&](const Context& instance) {
    if (figure.frames.size() == most_frames)
      throw Fault(body.where, fmt::format("a plot is past the limit of {} frames", most_frames));
    add_frame(figure, *body.operands.front(), instance, instance_values(body, instance));
    return true;
  });
  if (figure.frames.empty()) throw Fault(body.where, "this plot has no frame");
  return figure;
}

Figure residual_figure(const std::string& index, const std::map<Index, Rational>& residuals,
                       const Rational& tolerance) {
  Layer curve{"line", "residual", {}, {}, {}};
  // Of many steps, each stretch is drawn by its worst.
  const std::size_t stretch = residuals.size() / 500 + 1;
  std::size_t count = 0;
  for (const auto& [step, residual] : residuals) {
    if (count++ % stretch == 0) {
      curve.x.push_back(static_cast<double>(step));
      curve.y.push_back(0);
    }
    curve.y.back() = std::max(curve.y.back(), drawn(residual));
  }
  Layer limit{
      "limit", "tolerance", {curve.x.front(), curve.x.back()}, {drawn(tolerance), drawn(tolerance)}, {}};
  return {index, "residual", true, false, {}, {{{}, {std::move(curve), std::move(limit)}}}};
}

}  // namespace parseval
