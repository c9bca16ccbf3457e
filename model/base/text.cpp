#include "model/base/text.h"

#include <QLocale>

namespace lapidary {

QString escapeControlCharacters(const QString& text)
{
    QString result;
    for (const QChar character : text) {
        if (character.category() == QChar::Other_Control && character != u'\n' && character != u'\t')
            result += QStringLiteral("\\x%1").arg(int{character.unicode()}, 2, 16, u'0');
        else
            result += character;
    }
    return result;
}

QString formatBytes(std::uint64_t bytes)
{
    return bytes == 1 ? Tr::tr("1 byte") : QLocale().formattedDataSize(static_cast<qint64>(bytes), 1);
}

QString formatCount(std::int64_t count)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::DefaultNumberOptions); // the C locale omits separators
    return locale.toString(count);
}

bool matchesWildcard(std::string_view name, std::string_view pattern)
{
    const size_t first = pattern.find('*');
    if (first == std::string_view::npos)
        return name == pattern;
    if (!name.starts_with(pattern.substr(0, first)))
        return false;
    name.remove_prefix(first);
    pattern.remove_prefix(first + 1);
    for (size_t star = pattern.find('*'); star != std::string_view::npos; star = pattern.find('*')) {
        const size_t found = name.find(pattern.substr(0, star));
        if (found == std::string_view::npos)
            return false;
        name.remove_prefix(found + star);
        pattern.remove_prefix(star + 1);
    }
    return name.ends_with(pattern);
}

} // namespace lapidary
