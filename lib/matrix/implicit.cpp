#include "parseval/matrix/implicit.hpp"

namespace parseval {
namespace {

class Recipe : public Implicit {
 public:
  using Implicit::Implicit;

  Matrix trace_after(const Matrix& x) const override { return trace(x * formed()); }
  Matrix multiple(const Matrix& scalar, const Matrix& self) const final;

  /// How many multiples lie between this and a formed matrix or an inverse. Each is a level of recursion.
  int nesting = 0;
};

int nesting_of(const Matrix& x) {
  const auto* recipe = dynamic_cast<const Recipe*>(&x.storage());
  return recipe != nullptr ? recipe->nesting : 0;
}

class Inverse final : public Recipe {
 public:
  explicit Inverse(const Matrix& x)
      : Recipe(x.arithmetic(), x.height(), x.width()), original_(x), factors_(arithmetic.factor(x)) {}

  Matrix times(const Matrix& y) const override { return factors_->solve(y); }
  Matrix after(const Matrix& x) const override {
    if (arithmetic.prefers_inverse(rows)) return x * formed();
    return transpose(is_known_symmetric() ? times(transpose(x)) : transposed({}) * transpose(x));
  }
  Matrix transposed(const Matrix& self) const override {
    if (arithmetic.prefers_inverse(rows)) return transpose(formed());
    if (is_known_symmetric()) return self;
    if (!mirror_) mirror_ = inverse(transpose(original_));
    return mirror_;
  }
  Matrix symmetry_witness() const override { return original_; }
  Matrix inverse_if_held() const override { return original_; }

 private:
  Matrix form() const override { return factors_->inverse(); }
  bool is_known_symmetric() const {
    if (!symmetric_) symmetric_ = arithmetic.is_symmetric(original_) == Answer::yes;
    return *symmetric_;
  }

  Matrix original_;
  std::shared_ptr<const Factorization> factors_;
  mutable std::optional<bool> symmetric_;
  mutable Matrix mirror_;
};

class Multiple final : public Recipe {
 public:
  Multiple(Matrix scalar, const Matrix& x)
      : Recipe(x.arithmetic(), x.height(), x.width()), scalar_(std::move(scalar)), x_(x) {
    if (const auto* inner = dynamic_cast<const Multiple*>(&x.storage())) {
      scalar_ = scalar_ * inner->scalar_;
      x_ = inner->x_;
    }
    nesting = nesting_of(x_) + 1;
  }

  Matrix times(const Matrix& y) const override { return scalar_ * (x_ * y); }
  Matrix after(const Matrix& x) const override { return scalar_ * (x * x_); }
  Matrix transposed(const Matrix& /*self*/) const override { return scalar_ * transpose(x_); }
  Matrix symmetry_witness() const override { return scalar_ * x_.storage().implicit()->symmetry_witness(); }
  Matrix inverse_if_held() const override {
    const Matrix held = x_.storage().implicit()->inverse_if_held();
    return held ? held / scalar_ : held;
  }

 private:
  Matrix form() const override { return scalar_ * x_.formed(); }

  Matrix scalar_;
  Matrix x_;
};

/// A factor of an update: value, or value / divisor.
struct Factor {
  Matrix value;
  Matrix divisor{};

  Matrix operator()() const { return divisor ? value / divisor : value; }
};

/// One link of a chain Σ₀ + Σ leftₖ · rightₖ'. Every coefficient rightₖ'y of a product is computed:
/// none is taken to be zero because theory says so.
class LowRank final : public Recipe {
 public:
  LowRank(const Matrix& base, Factor left, Factor right)
      : Recipe(base.arithmetic(), base.height(), base.width()),
        base_(base),
        left_(std::move(left)),
        right_(std::move(right)) {
    nesting = nesting_of(base);
  }
  LowRank(const LowRank&) = delete;
  LowRank& operator=(const LowRank&) = delete;

  /// Link by link, since a chain may be longer than the stack is deep.
  ~LowRank() override {
    for (Matrix rest = std::move(base_); rest && rest.is_only_handle();) {
      const auto* link = dynamic_cast<const LowRank*>(&rest.storage());
      rest = link != nullptr ? Matrix(link->base_) : Matrix();
    }
  }

  Matrix times(const Matrix& y) const override {
    if (2 * y.cols() > rows.count() && cheap_to_form()) return formed() * y;
    const auto links = chain();
    Matrix sum = links.front()->base_ * y;
    for (const LowRank* link : links) {
      const Matrix weights = dot(link->right_(), y);
      sum = weights.is_scalar() ? add_multiple(std::move(sum), weights, link->left_())
                                : sum + link->left_() * weights;
    }
    return sum;
  }

  Matrix after(const Matrix& x) const override {
    if (2 * x.rows() > rows.count() && cheap_to_form()) return x * formed();
    return transpose(transposed({}) * transpose(x));
  }

  Matrix transposed(const Matrix& /*self*/) const override {
    const auto links = chain();
    Matrix result = transpose(links.front()->base_);
    for (const LowRank* link : links)
      result = Matrix(std::make_shared<LowRank>(result, link->right_, link->left_));
    return result;
  }

  // trace(X Σₖ) = trace(X Σₖ₋₁) + trace(right' X left). Each link remembers its latest X.
  Matrix trace_after(const Matrix& x) const override {
    const auto links = chain([&](const LowRank& link) { return link.traced_.same_object(x); });
    const LowRank& first = *links.front();
    Matrix sum = first.traced_.same_object(x) ? first.trace_ : trace_of_product(x, first.base_);
    for (const LowRank* link : links) {
      if (link->traced_.same_object(x)) continue;
      sum = sum + trace(dot(link->right_(), x * link->left_()));
      link->traced_ = x;
      link->trace_ = sum;
    }
    return sum;
  }

 private:
  /// From the oldest link to this one, or from the latest one that `suffices`.
  std::vector<const LowRank*> chain(const std::function<bool(const LowRank&)>& suffices = {}) const {
    std::vector<const LowRank*> links;
    for (const LowRank* link = this; link != nullptr;
         link = dynamic_cast<const LowRank*>(&link->base_.storage())) {
      links.push_back(link);
      if (suffices && suffices(*link)) break;
    }
    return {links.rbegin(), links.rend()};
  }

  Matrix form() const override {
    const auto links = chain([](const LowRank& link) { return static_cast<bool>(link.formed_); });
    const LowRank& first = *links.front();
    Matrix sum = first.formed_ ? first.formed_ : first.base_.formed();
    for (const LowRank* link : links) {
      if (!link->formed_) sum = sum + link->left_() * transpose(link->right_());
    }
    // A walk over the steps then holds one large matrix and not one for each step.
    constexpr Index always_kept = 32;
    if (rows.count() > always_kept) first.formed_ = {};
    return sum;
  }

  Matrix base_;
  Factor left_;
  Factor right_;
  mutable Matrix traced_;
  mutable Matrix trace_;
};

Matrix Recipe::multiple(const Matrix& scalar, const Matrix& self) const {
  constexpr int deepest = 100;
  if (nesting >= deepest) return scalar * formed();
  return Matrix(std::make_shared<Multiple>(scalar, self));
}

}  // namespace

Matrix inverse(const Matrix& x) {
  require_square(x, "the argument of inv");
  return Matrix(std::make_shared<Inverse>(x.formed()));
}

Matrix low_rank_update(const Matrix& base, const Matrix& left, const Matrix& right) {
  require_square(base, "the base of a low-rank update");
  require_shape(left, base.height(), right.width(), "the left factor of an update");
  require_shape(right, base.height(), left.width(), "the right factor of an update");
  // A recipe saves nothing for a scalar, and the formula of a proof is a recipe already.
  if (base.height().is_open() || base.rows() <= 1) return base + left * transpose(right);
  return Matrix(std::make_shared<LowRank>(base, Factor{left.formed()}, Factor{right.formed()}));
}

Matrix rank_one_update(const Matrix& base, const Matrix& u, const Matrix& divisor) {
  // A long column is divided at each use, which costs less than fetching a second one from memory.
  constexpr Index outgrows_the_cache = Index{64} << 10;
  if (recomputable_bytes(u) < outgrows_the_cache) return low_rank_update(base, u / divisor, u);
  require_shape(base, u.height(), u.height(), "the base of a low-rank update");
  return Matrix(std::make_shared<LowRank>(base, Factor{u, divisor}, Factor{u}));
}

}  // namespace parseval
