#include "parseval/numbers/decimal.hpp"
#include "parseval/numbers/residue.hpp"
#include "parseval/numbers/transcendental.hpp"
#include "parseval/numbers/wide_float.hpp"
#include "parseval/runtime/budget.hpp"
#include "support.hpp"

namespace parseval {
BOOST_AUTO_TEST_SUITE(numbers)

BOOST_AUTO_TEST_CASE(fractions_stay_in_lowest_terms) {
  BOOST_CHECK_EQUAL(Rational(2, -4).str(), "-1/2");
  BOOST_CHECK_THROW(Rational(1, 0), Undefined);
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const Index bits = trial % 10 == 0 ? 2500 : 40;
    const auto part = [&] { return abs(random_integer(random, bits)) + 1; };
    const Integer shared = part();
    const Rational a(shared * random_integer(random, bits), part());
    const Rational b(part(), shared * part());
    BOOST_CHECK(a * b == Rational(a.numerator() * b.numerator(), a.denominator() * b.denominator()));
    const Integer factor = shared * shared * part();
    BOOST_CHECK(times_square(factor, b) ==
                Rational(factor * b.numerator() * b.numerator(), b.denominator() * b.denominator()));
    BOOST_CHECK(gcd(a, b) * integer_quotient(a, gcd(a, b)) == a);
  }
}

BOOST_AUTO_TEST_CASE(an_exact_division_checks_its_remainder) {
  BOOST_CHECK(divide_exactly(-12, 4) == -3);
  BOOST_CHECK_THROW(divide_exactly(13, 4), std::logic_error);
}

BOOST_AUTO_TEST_CASE(roots_form_a_field) {
  Random random(2);
  const auto draw = [&] {
    Surd sum;
    for (int term = 0; term < 3; ++term) {
      const Surd root = sqrt(Surd(Rational(random.between(1, 60), 12)));
      sum = sum + Surd(random.between(-5, 5)) * root;
    }
    return sum;
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Surd a = draw();
    const Surd b = draw();
    BOOST_CHECK((a + b) * (a - b) == a * a - b * b);
    BOOST_CHECK_EQUAL((a * b).sign(), a.sign() * b.sign());
    if (!is_zero(b)) BOOST_CHECK(a / b * b == a);
  }
}

BOOST_AUTO_TEST_CASE(roots_need_no_factoring) {
  const Integer p = (Integer(1) << 521) - 1;
  const Integer q = (Integer(1) << 607) - 1;
  BOOST_CHECK(sqrt(Surd(Rational(p * q * q))) == Surd(Rational(q)) * sqrt(Surd(Rational(p))));
  // √(n+1) + √(n−1) falls short of 2√n by about n^(−3/2) / 4.
  const auto root = [&](Index offset) { return sqrt(Surd(Rational(p + offset))); };
  BOOST_CHECK_EQUAL((root(1) + root(-1) - Surd(2) * root(0)).sign(), -1);
  BOOST_CHECK_THROW(sqrt(Surd(-1)), Undefined);
  BOOST_CHECK(sqrt(root(0)) * sqrt(root(0)) == root(0));
  BOOST_CHECK_EQUAL((Surd(Rational(1, 2)) - sqrt(Surd(8))).str(), "1/2 - 2*sqrt(2)");
}

BOOST_AUTO_TEST_CASE(decimals_are_read_as_spelled) {
  for (const auto& [text, value] :
       {std::pair("010", "10"),
        {"-.25", "-1/4"},
        {"12.", "12"},
        {"1.5D+02", "150"},
        {"+1e-3", "1/1000"},
        {"0.00", "0"},
        {"0.1000000000000000000001", "1000000000000000000001/10000000000000000000000"}}) {
    BOOST_CHECK_EQUAL(parse_decimal(text).value().value().str(), value);
  }
  for (const char* text : {"", ".", "-", "1e", "1e+", "1 2", "0x10", "1,5", "nan", "1e5.0", "--1"})
    BOOST_CHECK_MESSAGE(!parse_decimal(text), text);
  BOOST_CHECK_THROW(parse_decimal("1e999999999999"), Invalid);
}

BOOST_AUTO_TEST_CASE(decimals_are_written_rounded) {
  BOOST_CHECK_EQUAL(decimal_text(Rational(2, 3), 4), "0.6667");
  BOOST_CHECK_EQUAL(decimal_text(Rational(-9999996, 10), 6), "-1e6");
  BOOST_CHECK_EQUAL(decimal_text(Rational(1, 80000), 6), "1.25e-5");
  BOOST_CHECK_EQUAL(decimal_text(1200, 2), "1200");
  BOOST_CHECK_EQUAL(decimal_text(sqrt(Surd(2)), 20), "1.4142135623730950488");
  BOOST_CHECK_EQUAL(short_text(Rational(34, 83)), "34/83");
  BOOST_CHECK_EQUAL(short_text(Rational(power(10, 40) + 1, power(10, 40) * 3)), "≈0.333333");
}

BOOST_AUTO_TEST_CASE(rounding_agrees_with_strtod) {
  Random random(3);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text = std::to_string(random.next() >> (trial % 60));
    text += "e" + std::to_string(trial % 2 == 0 ? random.between(-345, 300) : random.between(-60, 25));
    const Rational value = parse_decimal(text).value().value();
    BOOST_CHECK_EQUAL(nearest<double>(value.numerator(), value.denominator()),
                      std::strtod(text.c_str(), nullptr));
    BOOST_CHECK_EQUAL(nearest<float>(value.numerator(), value.denominator()),
                      std::strtof(text.c_str(), nullptr));
  }
  BOOST_CHECK_EQUAL(exact_value(0.1).str(), "3602879701896397/36028797018963968");
}

BOOST_AUTO_TEST_CASE(residues_agree_with_integers) {
  Random random(4);
  for (const int bits : {5, 31, 62}) {
    Residue::use_prime(random_prime(random, bits));
    for (int trial = 0; trial < 300; ++trial) {
      const Integer a = random_integer(random, 61);
      const Integer b = random_integer(random, 150);
      BOOST_CHECK(Residue(a) * Residue(b) - Residue(a) == Residue(a * b - a));
      BOOST_CHECK(Residue(Residue(b).balanced()) + Residue(a) == Residue(a + b));
      if (!is_zero(Residue(b))) BOOST_CHECK(Residue(a * b) / Residue(b) == Residue(a));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_chi_squared_quantile_has_every_bit) {
  // With two degrees of freedom, the quantile q has exp(−q/2) = 1 − p.
  const Rational quantile = chi2_quantile_approximation(Rational(9, 10), 2, 500);
  BOOST_CHECK(abs(function_approximation(RealFunction::exp, -quantile / 2, 500) - Rational(1, 10)) <
              dyadic(1, -500));
  BOOST_CHECK_EQUAL(decimal_text(chi2_quantile_approximation(Rational(9, 10), 27, 53), 6), "36.7412");
}

BOOST_AUTO_TEST_CASE(budgets_nest) {
  const WorkBudget outer(100);
  {
    const WorkBudget inner(10);
    BOOST_CHECK_THROW(charge(60), OverBudget);
  }
  charge(30);
  BOOST_CHECK_THROW(charge(30), OverBudget);
}

BOOST_AUTO_TEST_CASE(an_interlude_comes_when_it_is_due_and_is_not_told_its_own_work) {
  std::vector<double> told;
  const Interlude interlude(10, [&](double spent) {
    told.push_back(spent);
    charge(1000);
    return spent;
  });
  for (int k = 0; k < 10; ++k) charge(4);
  {
    const Interlude none;
    charge(1e6);
  }
  BOOST_CHECK(told == std::vector<double>({12, 28}));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
