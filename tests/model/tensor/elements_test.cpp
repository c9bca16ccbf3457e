#include "model/tensor/comparison/value_error.h"
#include "model/tensor/element_codec.h"
#include "model/tensor/elements.h"
#include "model/tensor/statistics/statistics.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {

class ElementsTest : public QObject {
    Q_OBJECT

    using T = onnx::TensorProto;

private slots:
    void formatElementRoundTripsEverySmallFloat()
    {
        for (const ElementInfo& info : getElementTypes()) {
            const SmallFloat* format = SmallFloat::find(info.type);
            for (int code = 0; format && code < 1 << info.bits; ++code) {
                if (std::isnan(format->decode(code)))
                    continue;
                const std::string raw(reinterpret_cast<const char*>(&code), computeRawSize(info.type, 1));
                const QString text = formatElement({{}, info.type, {}, makeOwnedBytes(raw)}, 0);
                QCOMPARE(makeTensorFromTexts(info.type, {}, {text}).bytes->readAll(), raw);
            }
        }
    }

    void castReportsUnrepresentableValue()
    {
        const auto castText = [](const QString& text, ElementType type) {
            return catchErrors(
                [&] { return materializeTensor(castTensor(makeTensorFromTexts(T::COMPLEX128, {}, {text}), type)); });
        };
        VERIFY_ERROR_NAMING(castText("256", T::UINT8), ValueOutOfRange, "`256`");
        VERIFY_ERROR_NAMING(castText("1.5", T::INT32), ValueOutOfRange, "`1.5`");
        VERIFY_ERROR_NAMING(castText("65520", T::FLOAT16), ValueOutOfRange, "`65520`");
        VERIFY_ERROR_NAMING(castText("-9", T::INT4), ValueOutOfRange, "8");
        VERIFY_ERROR_NAMING(castText("1+2j", T::FLOAT), ValueOutOfRange, "1");
        QCOMPARE(formatElement(castText("65519", T::FLOAT16).value(), 0), "65504");
    }

    void packedElementsSupportRandomAccess()
    {
        const Tensor tensor = makeTensorFromIntegers(T::INT4, {5}, Dims{-8, 7, -1, 3, 2});
        QCOMPARE(readIntegers(tensor, 1, 4), (Dims{7, -1, 3, 2}));
    }

    void maxDifferenceIsExactForLargeIntegers()
    {
        const Tensor before = makeTensorFromTexts(T::INT64, {2}, {"5", "9007199254740992"});
        const MaxDifference actual =
            findMaxDifference(before, makeTensorFromTexts(T::INT64, {2}, {"5", "9007199254740993"}));
        QCOMPARE(actual.size, 1.0);
        QCOMPARE(actual.index, 1);
    }

    void computeStatisticsIsConsistentAcrossFloatTypes()
    {
        constexpr int repeatCount = 12'001;
        std::vector<double> values(100 * repeatCount);
        for (const auto& [index, value] : std::views::enumerate(values))
            value = static_cast<double>(index % 100);
        values.append_range(std::array<double, 3>{NAN, INFINITY, -INFINITY});
        for (const ElementType type : {T::FLOAT, T::DOUBLE, T::FLOAT16}) {
            const Statistics actual = computeStatistics(makeTensorFromReals(type, {std::ssize(values)}, values));
            QCOMPARE((Dims{actual.zeros, actual.nans, actual.infinities}), (Dims{repeatCount, 1, 2}));
            QCOMPARE(actual.maximum, 99.0);
            QCOMPARE(actual.mean, 49.5);
            QCOMPARE(actual.deviation, std::sqrt(9999.0 / 12));
            QCOMPARE(actual.histogram, Dims(100, repeatCount));
            QCOMPARE(actual.nonFiniteIndices.at(0), 100 * repeatCount);
        }
    }
};

const bool elementsSuite = addSuite<ElementsTest>();

} // namespace lapidary::test

#include "elements_test.moc"
