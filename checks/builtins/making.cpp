#include "checks/builtins/groups.hpp"
#include "parseval/matrix/generators.hpp"

namespace parseval {
namespace {

Value tridiag(const Call& call) {
  const Index size = call.size(0);
  const std::vector<Value> bands{call.value(1), call.value(2), call.value(3)};
  if (std::all_of(bands.begin(), bands.end(),
                  [](const Value& band) { return std::holds_alternative<Integer>(band); })) {
    return call.from_exact(tridiagonal(size, std::get<Integer>(bands[0]), std::get<Integer>(bands[1]),
                                       std::get<Integer>(bands[2])));
  }
  Matrix result = zeros(call.arithmetic, size, size);
  for (std::size_t k = 0; k < bands.size(); ++k) {
    const auto one_at = [k](std::size_t band) { return Integer(k == band ? 1 : 0); };
    const Matrix pattern = convert(tridiagonal(size, one_at(0), one_at(1), one_at(2)), call.arithmetic);
    result = add_multiple(result, as_scalar(bands[k], call.arithmetic, "each band of tridiag"), pattern);
  }
  return result;
}

Value load_file(const Call& call) {
  const Expr& name = call.argument(0);
  const TableOptions options{call.optional_flag("header"), call.optional_flag("index")};
  const bool names_a_matrix = call.has(1) && call.expr.keywords[1].empty();
  return call.context.session().files.matrix(path_in(*name.where.source, name.name), options,
                                             names_a_matrix ? call.text(1) : "", call.arithmetic);
}

}  // namespace

std::vector<Builtin> making_builtins() {
  return {
      {"I", "The identity of the size that its neighbour needs.", "[1, 2; 3, 4] - I == [0, 2; 3, 3]",
       [](const Call& call) -> Value { return Identity{constant(call.arithmetic, 1)}; }},
      {"eye(n)", "The n×n identity.", "eye(2) == [1, 0; 0, 1]",
       [](const Call& call) -> Value { return identity(call.arithmetic, call.extent(0)); }},
      {"zeros(m, n)", "The m×n matrix of zeros.", "zeros(1, 2) == [0, 0]",
       [](const Call& call) -> Value { return zeros(call.arithmetic, call.extent(0), call.extent(1)); }},
      {"ones(m, n)", "The m×n matrix of ones.", "ones(2, 1) == [1; 1]",
       [](const Call& call) { return call.from_exact(filled(call.size(0), call.size(1), 1)); }},
      {"unit(n, i)", "Column i of eye(n).", "unit(3, 2) == [0; 1; 0]",
       [](const Call& call) { return call.from_exact(unit_vector(call.size(0), call.index(1) - 1)); }},
      {"diag(X)", "The diagonal matrix of a vector, or the diagonal of any other matrix, as a column.",
       "diag(diag([1, 2; 3, 4])) == [1, 0; 0, 4]",
       [](const Call& call) -> Value { return diag(call.matrix(0)); }},
      {"tridiag(n, below, on, above)", "The n×n matrix with three constant bands.",
       "tridiag(2, -1, 2, 1/2) == [2, 1/2; -1, 2]", tridiag},
      {"poisson2d(m)", "The five-point stencil (4, −1) on an m×m grid.",
       "poisson2d(2)[1, :] == [4, -1, -1, 0]",
       [](const Call& call) { return call.from_exact(poisson2d(call.size(0))); }},
      {"hilbert(n)", "The entries 1 / (i + j − 1).", "hilbert(2) == [1, 1/2; 1/2, 1/3]",
       [](const Call& call) -> Value { return hilbert(call.size(0), call.arithmetic); }},
      {"randint(m, n, lo, hi, seed)",
       "Whole numbers from lo to hi. A seed gives the same values on every machine and in every release.",
       "randint(1, 2, 5, 5, 1) == [5, 5]",
       [](const Call& call) {
         Random random(call.index(4));
         return call.from_exact(
             random_integers(call.size(0), call.size(1), call.index(2), call.index(3), random));
       }},
      {"randn(m, n, seed)", "Standard normal draws, as multiples of 2⁻³².",
       "abs(mean(randn(10000, 1, 1))) < 0.05",
       [](const Call& call) {
         Random random(call.index(2));
         return call.from_exact(random_normals(call.size(0), call.size(1), random));
       }},
      {"load(\"file\", \"name\"?; header?, index?)",
       "A Matrix Market, CSV, .npy, .npz or .mat file, perhaps in gzip, relative to the file that names it. "
       "The name chooses among several matrices. Where a CSV file leaves a doubt, header and "
       "index say whether a row names its columns and whether its first column labels its rows.",
       "", load_file},
  };
}

}  // namespace parseval
