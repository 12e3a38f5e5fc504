#include "parseval/formats/read.hpp"
#include "parseval/formats/write.hpp"
#include "support.hpp"

namespace parseval {
namespace {

std::string market(const std::string& rest) { return "%%MatrixMarket matrix " + rest; }

std::string npy(const std::string& header, const std::string& data, char version = 1) {
  return std::string("\x93NUMPY") + version + '\0' + static_cast<char>(header.size()) +
         std::string(version == 1 ? 1 : 3, '\0') + header + data;
}

using Table = std::vector<std::pair<std::string, std::string>>;

void check_reads(Matrix (*read)(std::string_view), const Table& table) {
  for (const auto& [text, literal] : table) BOOST_CHECK_EQUAL(to_literal(read(text)), literal);
}

void check_refusals(Matrix (*read)(std::string_view), const Table& table) {
  for (const auto& entry : table) {
    const std::string message = complaint<Invalid>([&] { read(entry.first); });
    BOOST_CHECK_MESSAGE(mentions(message, entry.second), entry.first + " gave: " + message);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(formats)

BOOST_AUTO_TEST_CASE(matrix_market_in_every_form) {
  check_reads(read_matrix_market,
              {
                  {market("coordinate real symmetric\n2 2 3\n1 1 .5\n2 1 -.25\n2 2 1.5D+02\n"),
                   "[1/2, -1/4; -1/4, 150]"},
                  {market("coordinate integer skew-symmetric\n2 2 1\n2 1 3"), "[0, -3; 3, 0]"},
                  {market("coordinate real skew-symmetric\n2 2 2\n1 1 5\n2 1 3"), "[5, -3; 3, 0]"},
                  {market("coordinate pattern symmetric\n2 2 1\n1 2\n"), "[0, 1; 1, 0]"},
                  {market("array real general\n2 2\n1\n2\n3\n4e-1\n"), "[1, 3; 2, 2/5]"},
                  {market("array integer symmetric\n2 2\n1\n2\n3\n"), "[1, 2; 2, 3]"},
                  {market("array real skew-symmetric\n3 3\n1\n2\n3\n"), "[0, -1, -2; 1, 0, -3; 2, 3, 0]"},
                  {"\xEF\xBB\xBF%%matrixmarket MATRIX Coordinate Real General\r\n% note\r\n\r\n1\t2\t1\r\n 1 "
                   "2 −7\r\n\r\n",
                   "[0, -7]"},
                  {"%%MatrixMarket vector coordinate real general\r2 1\r2 5\r", "[0; 5]"},
              });
  check_refusals(
      read_matrix_market,
      {
          {"1 1 1\n", "line 1: the file must start with a banner"},
          {market("coordinate complex general\n1 1 1\n1 1 1 0\n"), "complex"},
          {market("coordinate real general\n2000000000 2 1\n1 1 1\n"), "line 2: the number of rows"},
          {market("array real general\n90000000 90000000\n1\n"), "line 3: the file ends after 1"},
          {market("coordinate real general\n2 2 1\n3 1 1\n"), "line 3: a row index"},
          {market("coordinate real general\n2 2 1\n1 1 1\n2 2 1\n"), "line 4: there are more"},
          {market("coordinate real symmetric\n2 2 2\n2 1 1\n1 2 1\n"),
           "line 4: entry (1, 2) was already given on line 3"},
          {market("coordinate real general\n1 1 1\n1 1 nan\n"), "line 3: \"nan\" is not a finite number"},
          {market("coordinate real general\n1 1 1\n1 1 1,5\n"), "line 3: \"1,5\" is not a number"},
          {market("coordinate integer general\n1 1 1\n1 1 1.5\n"), "line 3: the banner says integer"},
          {market("coordinate real general\n1 1 1\n1 1 1e999999999999\n"), "line 3: a decimal exponent"},
          {std::string("\xFF\xFE%\0%\0", 6), "UTF-16"},
      });
}

BOOST_AUTO_TEST_CASE(csv_as_people_save_it) {
  const std::string clean = "[3/2, -2; 3, 1/4]";
  check_reads(read_csv, {
                            {"1.5,-2\n3,0.25\n", clean},
                            {"\xEF\xBB\xBF"
                             "1.5, -2\r\n3, 2.5E-1\r\n\r\n,\r\n",
                             clean},
                            {"1,5;−2\n3;0,25", clean},
                            {"Run 7 of 2024\n\nx1\tx2\n1.5\t-2\n\n3\t.25\t\n", clean},
                            {"# x y\n  1.5   -2\n  3   0.25\n", clean},
                            {"\"a\",\"b, c\"\n\"1,5\",\"-2\"\n\"3\",\"0,25\"\n", clean},
                            {"sep=;\n3/2;-2\n3;1/4\n", clean},
                            {"value\n1\n2\n", "[1; 2]"},
                        });
  check_refusals(read_csv, {
                               {"1,2\n3\n", "line 2: this row has 1 values"},
                               {"1,2x\n3,4\n", "line 1: \"2x\""},
                               {"nan\n1\n", "line 1: \"nan\" is not a finite"},
                               {"1O\n1\n", "line 1"},
                               {"1,,2\n", "line 1: a cell is empty"},
                               {"1,2;\n3,4;\n", "one number or a row"},
                               {"1,234;5\n", "decimals or thousands"},
                               {"1.234;567\n", "decimals or thousands"},
                               {"1.234,5;567\n", "decimals or thousands"},
                               {"1,2\ntotal,3\n", "line 2"},
                               {"a,b\n", "no numbers"},
                               {"1/0\n", "not a number"},
                           });
}

BOOST_AUTO_TEST_CASE(labels_of_rows_and_columns_are_no_numbers) {
  for (const char* text : {
           "\"\",\"V1\",\"V2\"\n\"1\",4,1\n\"2\",1,3\n",  // R's write.csv, write.csv2 and write.table
           "\"\";\"V1\";\"V2\"\n\"1\";4,0;1\n\"2\";1;3\n",
           "\"V1\" \"V2\"\n\"1\" 4 1\n\"2\" 1 3\n",
           "\"a\",\"b\"\n\"7\",4,1\n\"9\",1,3\n",
           "V1 V2\n1 4 1\n2 1 3\n",
           "a\tb\n1\t4\t1\n2\t1\t3\n",
           "\"1\" 4 1\n\"2\" 1 3\n",
           "\"a\" \"b\"\n\"a\" 4 1\n\"b\" 1 3\n",
           ",a,b\n0,4,1\n1,1,3\n",  // pandas
           ",0,1\n0,4.0,1.0\n1,1.0,3.0\n",
           ",0,1\n5,4,1\n9,1,3\n",
           "\t0\t1\n0\t4\t1\n1\t1\t3\n",
           "Unnamed: 0,a,b\n0,4,1\n1,1,3\n",
           ",a,b\n2024-01-01,4,1\n2024-01-02,1,3\n",
           ",a,b\nrow,,\n0,4,1\n1,1,3\n",
           ",a,b\na,4,1\nb,1,3\n",  // Covariances
           "Covariance\n\nname,β1,β2\nβ1,4,1\nβ2,1,3\n",
           ",info,pi2\ninfo,4,1\npi2,1,3\n",
           "Table 1\n   a  b\na  4  1\nb  1  3\n",
           "Title\n\"\"\na,b\nm,-\n4,1\n1,3\n",
           "Title,\n,\n4.0,1.0\n1.0,3.0\n",
           "x(1),x(2)\n4,1\n1,3\n",  // Titles and headers with no index
           "Matrix 1\n--------\n4 1\n1 3\n",
           "*** none of these is NaN ***\n4 1\n1 3\n",
           "u(t),inf norm\n4,1\n,\n1,3\n",
           "# Created by Octave\n# name: A\n# type: matrix\n# rows: 2\n# columns: 2\n 4 1\n 1 3\n\n\n",
           "# a comment\u20284,1\u20281,3",
       })
    BOOST_CHECK_MESSAGE(
        complaint<Invalid>([&] { throw Invalid(to_literal(read_csv(text))); }) == "[4, 1; 1, 3]", text);
  check_reads(read_csv, {
                            {"0,1\n1,0\n", "[0, 1; 1, 0]"},
                            {"Matrix\n1,2\n2,5\n", "[1, 2; 2, 5]"},
                            {"k,value\n0,1.0\n1,0.5\n", "[0, 1; 1, 1/2]"},
                            {"0,1.5\n1,2.5\n2,0.5\n", "[0, 3/2; 1, 5/2; 2, 1/2]"},
                            {"x\n0\n0.5\n", "[0; 1/2]"},
                            {",0\n0,4\n1,5\n", "[4; 5]"},
                            {"\"\";\"x\"\n\"1\";1,5\n\"2\";2\n", "[3/2; 2]"},
                            {"\"1,5\",2\n\"2,5\",3\n", "[3/2, 2; 5/2, 3]"},
                        });
}

BOOST_AUTO_TEST_CASE(a_doubt_is_named_and_can_be_settled) {
  struct Doubt {
    std::string text;
    bool of_header;
    std::string if_so, if_not;
  };
  for (const auto& [text, of_header, if_so, if_not] : std::vector<Doubt>{
           {"0,1\n4.0,1.0\n1.0,3.0\n", true, "[4, 1; 1, 3]", "[0, 1; 4, 1; 1, 3]"},
           {"Title\n0,1\n4,1.0\n", true, "[4, 1]", "[0, 1; 4, 1]"},
           {"0\n1.5\n2.5\n", true, "[3/2; 5/2]", "[0; 3/2; 5/2]"},
           {"0,4.0,1.0\n1,1.0,3.0\n", false, "[4, 1; 1, 3]", "[0, 4, 1; 1, 1, 3]"},
           {"a b\n1 4 1\n2 1 3\n", false, "[4, 1; 1, 3]", "[1, 4, 1; 2, 1, 3]"},
           {",a title\n4,1\n1,3\n", false, "[1; 3]", "[4, 1; 1, 3]"},
       }) {
    const auto read = [&, &text = text, of_header = of_header](std::optional<bool> answer) {
      return to_literal(
          read_table(text, of_header ? TableOptions{.header = answer} : TableOptions{.index = answer}));
    };
    BOOST_CHECK(
        mentions(complaint<Invalid>([&] { read({}); }), of_header ? "header = true" : "index = true"));
    BOOST_CHECK_EQUAL(read(true), if_so);
    BOOST_CHECK_EQUAL(read(false), if_not);
  }
  BOOST_CHECK_EQUAL(to_literal(read_table("a,b\n4,1\n", {.header = true})), "[4, 1]");
  BOOST_CHECK_EQUAL(to_literal(read_table(",2019\n2019,4\n2020,1\n", {true, true})), "[4; 1]");
  BOOST_CHECK_EQUAL(to_literal(read_table("a,b\n-,-\n4,1\n", {.header = true})), "[4, 1]");
  BOOST_CHECK_EQUAL(to_literal(read_table("id,2nd\n7,1\n", {true, true})), "1");
}

BOOST_AUTO_TEST_CASE(no_value_is_passed_over) {
  for (const std::string cell : {"-nan",
                                 "+NaN",
                                 "-inf",
                                 "-Infinity",
                                 "−∞",
                                 "nan(ind)",
                                 "<NA>",
                                 "********",
                                 "####",
                                 "#DIV/0!",
                                 "１．５",
                                 "?",
                                 "--",
                                 "sqrt(2)",
                                 "-sqrt(2)/2",
                                 "pi/2",
                                 "np.float64(1.5)",
                                 "np.float64(nan)",
                                 "tensor([1.5])",
                                 "Decimal('1')"}) {
    check_refusals(read_csv, {{cell + "\n1\n2\n", "line 1: "},
                              {cell + "," + cell + "\n1,2\n", "line 1: "},
                              {"Title\n" + cell + " 2\n1 2\n", "line 2: "},
                              {"r\n" + cell + "\n1\n", "line 2: "}});
  }
  const std::string octave = "# name: A\n# type: ";
  check_refusals(
      read_csv,
      {
          {"1.5\n\"\"\n2.5\n", "line 2: the cell is empty"},
          {"\"\"\n2.5\n", "line 1: the cell is empty"},
          {"1.5,2.5\n,\n3.5,4.5\n", "line 2: every cell of this row is empty"},
          {"a,b\n,\n1.0,2.5\n", "line 2: every cell of this row is empty"},
          {"a,b\n1.0,2.5\n,\n", "line 3: every cell of this row is empty"},
          {"a,b\n1,\n2,\n", "line 2: a cell is empty"},
          {",2\n3,4\n", "line 1: the first cell is empty"},
          {",1,0\n1,3,1\n0,1,2\n", "line 1: the first cell is empty"},
          {"a,b,c\n,0,1\n0,3,1\n1,1,2\n", "line 2: a cell is empty"},
          {"x\nabout 1.5\n2\n", "line 2: \"about\""},
          {",a\nx,1\ny,2\nTotal,3\n", "line 4: this row seems to sum up"},
          {",0\n0,1.5\n1,\n", "line 3: a cell is empty"},
          {",x\na,-\nb,2\n", "line 2: \"-\""},
          {",x,y\na,,\nb,1,2\n", "line 2: this row has a label"},
          {"x 1 2\n3 4 5\n", "line 1: \"x\""},
          {octave + "sparse matrix\n# nnz: 1\n# rows: 2\n# columns: 2\n1 1 4\n", "line 2: Octave"},
          {octave + "diagonal matrix\n# rows: 2\n# columns: 2\n1\n1\n", "line 2: Octave"},
          {octave + "int32 matrix\n# ndims: 2\n 2 1\n 1\n 1\n", "line 3: Octave"},
          {octave + "matrix\n 1 2\n\n# name: B\n# type: matrix\n 3 4\n", "line 5: a second variable"},
      });
  check_refusals(read_matrix_market,
                 {{market("array unsigned-integer general\n1 1\n-3\n"), "line 3: the banner says unsigned"},
                  {market("array unsigned-integer skew-symmetric\n2 2\n3\n"), "mirror image is negative"}});
  check_reads(
      read_npy,
      {{npy("{'descr': '|b1', 'fortran_order': False, 'shape': (2,), }", std::string("\2\0", 2)), "[1; 0]"}});
}

BOOST_AUTO_TEST_CASE(npy_in_every_order_and_type) {
  const std::string four("\x01\x02\x03\xFF", 4);
  check_reads(
      read_npy,
      {
          {npy("{'descr': '|i1', 'fortran_order': False, 'shape': (2, 2), }", four), "[1, 2; 3, -1]"},
          {npy("{'shape': (2, 2), 'fortran_order': True, 'descr': '|u1'}", four, 2), "[1, 3; 2, 255]"},
          {npy("{'descr': '>i2', 'fortran_order': False, 'shape': (2,), }", four, 3), "[258; 1023]"},
          {npy("{'descr': '<f4', 'fortran_order': False, 'shape': (), }", "\xCD\xCC\xCC\x3D"),
           "13421773/134217728"},
          {npy("{'descr': '<u8', 'fortran_order': False, 'shape': (1,), }", std::string(8, '\xFF')),
           "18446744073709551615"},
      });
  check_refusals(
      read_npy,
      {
          {npy("{'descr': '<c16', 'fortran_order': False, 'shape': (1,), }", ""), "complex"},
          {npy("{'descr': '|O', 'fortran_order': False, 'shape': (1,), }", ""), "is not float16"},
          {npy("{'descr': '|i1', 'fortran_order': False, 'shape': (2, 2, 1), }", four), "3 axes"},
          {npy("{'descr': '|i1', 'fortran_order': False, 'shape': (5,), }", four), "needs 5 bytes"},
          {npy("{'descr': '<f4', 'fortran_order': False, 'shape': (1,), }", "\xFF\xFF\xFF\xFF"), "NaN"},
          {"\x93NUMPY\x01", "ends inside its header"},
      });
}

BOOST_AUTO_TEST_CASE(what_is_written_reads_back) {
  Random random(1);
  for (const Matrix& x :
       {random_normals(3, 4, random), Rational(1, 8) * poisson2d(6),
        Rational(1, 2) * matrix_of({{0, 2}, {1, 1}}), Rational(1, 2) * matrix_of({{0, 1, 1}, {2, 1, 1}})}) {
    BOOST_CHECK(read_matrix_market(to_matrix_market(x)) == x && read_csv(to_csv(x)) == x &&
                read_npy(to_npy(x)) == x);
  }
  BOOST_CHECK_EQUAL(to_csv(matrix_of({{Rational(1, 3), 2}})), "0.33333333333333333333,2\n");
  BOOST_CHECK_EQUAL(to_latex(cholesky(matrix_of({{2, -1}, {-1, 1}}))),
                    "\\begin{bmatrix}\n  \\sqrt{2} & 0 \\\\\n  -\\frac{1}{2}\\sqrt{2} & "
                    "\\frac{1}{2}\\sqrt{2}\n\\end{bmatrix}\n");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
