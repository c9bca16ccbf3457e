#include "model/io/convert/option_text.h"

#include "model/tensor/element_text.h"

#include <QRegularExpression>
#include <onnx/onnx_pb.h>

namespace lapidary {
namespace {

[[noreturn]] void throwInvalidOption(const QString& text, const QString& expected)
{
    throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` is not %2."), text, expected);
}

} // namespace

std::optional<Dims> parseIntegerList(const QString& text)
{
    static const QRegularExpression separator(R"([\s,x×()\[\]]+)");
    Dims numbers;
    for (const QString& part : text.split(separator, Qt::SkipEmptyParts)) {
        bool isInteger = false;
        numbers.push_back(part.toLongLong(&isInteger));
        if (!isInteger)
            return std::nullopt;
    }
    return numbers;
}

Dims parseDims(const QString& text)
{
    const auto dims = parseIntegerList(text);
    if (!dims || std::ranges::count(*dims, -1) > 1 || std::ranges::any_of(*dims, [](auto dim) { return dim < -1; }))
        throwInvalidOption(text, Tr::tr("a list of dimensions, such as 1,3,224,224"));
    return *dims;
}

Span parseSpan(const QString& text)
{
    static const QRegularExpression pattern(R"(^\s*(\d{1,18})\s*(?:([-–,:]|\.\.)\s*(\d{1,18})?)?\s*$)");
    const QRegularExpressionMatch match = pattern.match(text);
    Span span{.first = match.captured(1).toLongLong(), .isExplicit = true};
    if (!match.hasCaptured(2))
        span.last = span.first;
    else if (match.hasCaptured(3))
        span.last = match.captured(3).toLongLong();
    if (span.first < 1 || span.last < span.first)
        throwInvalidOption(text, Tr::tr("a number or a range counted from 1, such as 2, 2-5 or 2-"));
    return span;
}

ElementType parseElementType(const QString& text)
{
    const QMap<QString, QString> aliases{
        {"bool8", "bool"},     {"half", "float16"}, {"float16m10e5s1", "float16"}, {"float16m7e8s1", "bfloat16"},
        {"string8", "string"},
    };
    const auto type = findElementType(aliases.value(text.toLower(), text).toStdString());
    if (!type)
        throwInvalidOption(text, Tr::tr("an element type, such as float32, float16, uint8, int64 or bool"));
    return *type;
}

std::vector<double> parseNumbers(const QString& text)
{
    static const QRegularExpression separator(R"([\s,;()\[\]]+)");
    std::vector<double> numbers;
    for (const QString& part : text.split(separator, Qt::SkipEmptyParts)) {
        const auto parseOperand = [&](int from, int to) {
            return parseReal(part.section(u'/', from, to).toStdString()).value_or(NAN);
        };
        numbers.push_back(part.contains(u'/') ? parseOperand(0, 0) / parseOperand(1, -1) : parseOperand(0, 0));
        if (!std::isfinite(numbers.back()))
            throwInvalidOption(text, Tr::tr("a list of numbers, such as 0.485,0.456,0.406 or 1/255"));
    }
    return numbers;
}

ValueRange parseRange(const QString& text)
{
    const auto bounds = catchErrors([&] { return parseNumbers(text); }).value_or(std::vector<double>());
    if (bounds.size() != 2 || bounds[0] >= bounds[1])
        throwInvalidOption(text, Tr::tr("a range from a lower number to a higher one, such as -1,1"));
    return {bounds[0], bounds[1]};
}

QSize parseSize(const QString& text)
{
    const Dims sides = parseIntegerList(text).value_or(Dims());
    if (sides.empty() || sides.size() > 2 || std::ranges::min(sides) < 1 || std::ranges::max(sides) > INT_MAX)
        throwInvalidOption(text, Tr::tr("a width and a height, such as 640x480"));
    return {static_cast<int>(sides.front()), static_cast<int>(sides.back())};
}

} // namespace lapidary
