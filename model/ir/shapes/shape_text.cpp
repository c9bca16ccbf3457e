#include "model/ir/shapes/shape_text.h"

#include <QRegularExpression>

namespace lapidary {
namespace {

constexpr qsizetype maxShapeRank = 64;

QString removeBrackets(QString text)
{
    static const QRegularExpression wrapped(R"(\A(?:torch\.Size)?(?:\[(.*)\]|\{(.*)\}|\(((?:[^()]|\((?3)\))*)\))\z)");
    for (auto match = wrapped.match(text); match.hasMatch(); match = wrapped.match(text))
        text = match.captured(match.lastCapturedIndex()).trimmed();
    return text;
}

/// Splits at separators outside parentheses and quotes, so that `min(a, b)` is not split.
QStringList splitOutsideBrackets(const QString& text)
{
    QStringList parts{QString()};
    int depth = 0;
    bool isQuoted = false;
    for (const QChar character : text) {
        isQuoted ^= character == u'"' || character == u'\'';
        depth += character == u'(' ? 1 : character == u')' ? -1 : 0;
        if (depth == 0 && !isQuoted && QStringView(u",;×、").contains(character))
            parts.emplaceBack();
        else
            parts.back() += character;
    }
    if (parts.size() > 1 && parts.back().trimmed().isEmpty()) // as in Python's (3,)
        parts.removeLast();
    return parts;
}

QStringList splitAxes(const QString& text)
{
    QStringList listed = splitOutsideBrackets(text);
    if (listed.size() > 1 || listed.front().size() < text.size() || text.startsWith(u'"') || text.startsWith(u'\''))
        return listed;
    // An x separates axes unless it is part of a word, as in max_len.
    static const QRegularExpression axisSeparator(
        R"(\s+[xX]\s+|(?<=[\d?])[xX](?=.)|(?<=.)[xX](?=[\d?]|-1)|(?<=[A-Z_])x(?=[A-Z_])|(?<=\d)\s*\*\s*(?=\d))");
    if (text.contains(axisSeparator))
        return text.split(axisSeparator);
    static const QRegularExpression arithmetic(R"([+*/%(]|\s-\s)");
    return text.contains(arithmetic) ? listed : text.split(u' ', Qt::SkipEmptyParts);
}

} // namespace

Result<Dim> parseDim(const QString& inputText)
{
    static const QRegularExpression quoted(R"(\A(["'])(.+)\1\z)");
    if (const auto match = quoted.match(inputText.trimmed()); match.hasMatch())
        return Dim{.symbol = match.captured(2).toStdString()};
    const QString text =
        removeBrackets(inputText.normalized(QString::NormalizationForm_KC).replace(u'−', u'-').trimmed());
    if (text == "?" || text == "-1" || text == "None" || text == "null")
        return Dim{};

    bool isNumber = false;
    const qint64 number = text.toLongLong(&isNumber);
    if (isNumber && number >= 0)
        return Dim{number};
    static const QRegularExpression name(R"(\A(?=.*\p{L})(?![\d.]+e[+-]?\d+\z)[^\[\]{}"'=]+\z)");
    if (!name.match(text).hasMatch() || text.count(u'(') != text.count(u')'))
        return std::unexpected(Diagnostic{
            .code = DiagnosticCode::InvalidShape,
            .message =
                text.isEmpty()
                    ? Tr::tr(
                          "A dimension is missing. Write an integer, a name such as N, or ? for a dynamic dimension.")
                    : Tr::tr("`%1` is not a valid dimension. Write an integer, a name such as N, or ? for a dynamic "
                             "dimension.")
                          .arg(inputText.trimmed())});
    return Dim{.symbol = text.toStdString()};
}

Result<Shape> parseShape(const QString& inputText, const std::optional<Shape>& current)
{
    return catchErrors([&] {
        constexpr qsizetype maxTextLength = 4096;
        const QString normalizedText = inputText.normalized(QString::NormalizationForm_KC).simplified();
        if (normalizedText.isEmpty())
            throwError(DiagnosticCode::InvalidShape,
                       Tr::tr("The shape is empty. Write dimensions such as 1,3,H,W, or () for a scalar."));
        if (normalizedText.size() > maxTextLength)
            throwError(DiagnosticCode::LimitExceeded, Tr::tr("The shape is longer than %1 characters."), maxTextLength);
        const QString text = removeBrackets(normalizedText);
        const QStringList axes = text.isEmpty() || text == "scalar" ? QStringList() : splitAxes(text);
        if (axes.size() > maxShapeRank)
            throwError(DiagnosticCode::LimitExceeded, Tr::tr("The shape has %1 axes; the maximum is %2."), axes.size(),
                       maxShapeRank);

        Shape shape;
        for (const QString& axis : axes) {
            if (axis.trimmed() != "_")
                shape.push_back(getValueOrThrow(parseDim(axis)));
            else if (current && shape.size() < current->size())
                shape.push_back((*current)[shape.size()]);
            else
                throwError(DiagnosticCode::InvalidShape,
                           Tr::tr("`_` keeps an axis unchanged, but there is no axis %1."), shape.size());
        }
        return shape;
    });
}

QString formatEditableShape(const Shape& shape)
{
    QStringList axes;
    for (const Dim& dim : shape) {
        const QString text = formatDim(dim);
        axes << (parseShape(text).value_or(Shape()) == Shape{dim} ? text : u'"' + text + u'"');
    }
    return shape.empty() ? "()" : axes.join(", ");
}

} // namespace lapidary
