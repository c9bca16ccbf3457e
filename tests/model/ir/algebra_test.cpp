#include "model/ir/shapes/shape_text.h"
#include "model/ir/symbolic/expr.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

#include <random>

namespace lapidary::test {
namespace {

using Assignment = std::array<std::int64_t, 3>;

/// An expression and its expected value, computed with integer arithmetic.
struct EvaluatedExpr {
    Expr expr;
    std::int64_t value;
};

EvaluatedExpr makeRandomExpr(std::mt19937& random, const Assignment& sizes, int depth)
{
    if (depth == 0) {
        const size_t operandIndex = random() % 4;
        const std::int64_t number = static_cast<std::int64_t>(random() % 9) - 2;
        return operandIndex == 3 ? EvaluatedExpr{number, number}
                                 : EvaluatedExpr{Expr::symbol(std::string(1, static_cast<char>('a' + operandIndex))),
                                                 sizes[operandIndex]};
    }
    const auto [left, l] = makeRandomExpr(random, sizes, depth - 1);
    const auto [right, r] = makeRandomExpr(random, sizes, static_cast<int>(random() % depth));
    const auto floorDivide = [](double a, double b) { return static_cast<std::int64_t>(std::floor(a / b)); };
    switch (const std::int64_t divisor = 1 + static_cast<std::int64_t>(random() % 6); random() % 7) {
    case 0:
        return {left + right, l + r};
    case 1:
        return {left - right, l - r};
    case 2:
        return {left * right, l * r};
    case 3:
        return {floorDiv(left, divisor), floorDivide(l, divisor)};
    case 4:
        return {minimum(left, right), std::min(l, r)};
    case 5:
        return {maximum(left, right), std::max(l, r)};
    default:
        return r > 0 ? EvaluatedExpr{floorDiv(left, right), floorDivide(l, r)} : EvaluatedExpr{left, l};
    }
}

std::optional<std::int64_t> evaluateExprAt(const Expr& expr, const Assignment& sizes)
{
    return expr.substituteSymbols([&](const Atom& atom) { return Expr(sizes[atom.text[0] - 'a']); }).number();
}

} // namespace

class AlgebraTest : public QObject {
    Q_OBJECT

private slots:
    void simplifyPrintAndParsePreserveValue()
    {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
        for (int iteration = 0; iteration < 5000; ++iteration) {
            const Assignment sizes{static_cast<std::int64_t>(random() % 12), static_cast<std::int64_t>(random() % 12),
                                   static_cast<std::int64_t>(random() % 3)};
            const auto [expr, value] = makeRandomExpr(random, sizes, 1 + iteration % 3);
            QVERIFY2(evaluateExprAt(expr, sizes) == value, expr.text().c_str());
            QVERIFY2(evaluateExprAt(parseExpr(expr.text()).value(), sizes) == value, expr.text().c_str());

            const auto [other, otherValue] = makeRandomExpr(random, sizes, 1);
            QVERIFY2(!isAtMost(expr, other) || value <= otherValue, (expr.text() + " <= " + other.text()).c_str());
            QCOMPARE(decideEqual(expr, other).value_or(value == otherValue), value == otherValue);
        }
    }

    void parseExprCancelsExactDivisions()
    {
        QCOMPARE(parseExpr("(768*batch*seq)//(12*seq)")->text(), "64*batch");
        QCOMPARE(parseExpr("((H - 1)//2 + 1)"), parseExpr("(H + 1)//2"));
    }

    void parseShapeAcceptsCommonNotations()
    {
        const Shape current{{5}, {6}};
        for (const auto& [inputText, expected] : std::map<QString, QString>{{"1,3,H,W", "1×3×H×W"},
                                                                            {"1x3x224x224", "1×3×224×224"},
                                                                            {"[N, 3, ?, ?]", "N×3×?×?"},
                                                                            {"(-1, None)", "?×?"},
                                                                            {"1 3 8", "1×3×8"},
                                                                            {"1×3", "1×3"},
                                                                            {"()", "scalar"},
                                                                            {"_,0", "5×0"},
                                                                            {"batch,past + 1", "batch×(past + 1)"},
                                                                            {"max_len,2", "max_len×2"}})
            QCOMPARE(formatShape(getValueOrThrow(parseShape(inputText, current))), expected);
        for (const char* inputText : {"1,,3", "1.5,2", "-2", "99999999999999999999", "_,_,_"})
            QVERIFY2(!parseShape(inputText, current), inputText);
    }
};

const bool algebraSuite = addSuite<AlgebraTest>();

} // namespace lapidary::test

#include "algebra_test.moc"
