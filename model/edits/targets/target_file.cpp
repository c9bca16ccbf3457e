#include "model/edits/targets/target_file.h"

#include "model/base/text.h"
#include "model/io/convert/option_text.h"
#include "model/io/model/text_format.h"

#include <QDir>
#include <QJsonDocument>

namespace lapidary {
namespace {

constexpr int targetFormatVersion = 1;

std::string readTargetText(const QString& path, const QString& tooLargeFormat)
{
    constexpr std::uint64_t maxFileBytes = 1 << 20;
    const SourceFilePtr file = SourceFile::openInput(path, FileKind::OperatorList);
    if (file->size() > maxFileBytes)
        throwError(DiagnosticCode::LimitExceeded, tooLargeFormat, path);
    return convertToUtf8(file)->readAll();
}

/// Returns "Conv" for "ai.onnx::Conv"; empty if `text` is not an operator name.
std::string parseOperatorName(QString text)
{
    static const QRegularExpression syntax(R"(\A(?:ai\.onnx\.(?=\w+\z))?([\w.-]+(?:\.\*)?)\z)");
    return syntax.match(text.replace("::", ".")).captured(1).toStdString();
}

/// Reads the JSON of a target. A location is the list of keys and list indices that lead to a value.
class TargetParser {
public:
    TargetParser(QString path, QByteArray text) : m_path(std::move(path)), m_text(std::move(text)) {}

    TargetLimits parse() const
    {
        QJsonParseError error;
        QJsonObject json = QJsonDocument::fromJson(m_text, &error).object();
        if (error.error != QJsonParseError::NoError)
            reject(scan([&](qsizetype offset, const QStringList&) { return offset >= error.offset - 1; }, true),
                   Tr::tr("It is not JSON: %1.").arg(error.errorString()));
        TargetLimits target{.reference = m_path, .name = QFileInfo(m_path).completeBaseName()};
        QStringList knownKeys;
        const auto read = [&](const char* key, auto& member) {
            knownKeys << key;
            readAt({key}, [&] { takeField(json, key, member); });
        };
        int version = 0;
        read("lapidary_target", version);
        if (version != targetFormatVersion)
            rejectAt({"lapidary_target"},
                     Tr::tr("A target file needs `\"lapidary_target\": %1`.").arg(targetFormatVersion));
        read("name", target.name);
        target.title = target.name;
        read("title", target.title);
        read("version", target.version);
        read("source", target.source);
        read("tested", target.isTested);
        read("static_shapes", target.requiresStaticShapes);
        read("functions", target.supportsFunctions);
        for (const auto& [key, member, first] : {std::tuple("min_opset", &target.minOpset, 1),
                                                 {"max_opset", &target.maxOpset, minTargetOpset},
                                                 {"max_ir_version", &target.maxIrVersion, minIrVersion},
                                                 {"max_rank", &target.maxRank, 1}}) {
            read(key, *member);
            if (const int minimum = member == &target.maxOpset ? std::max(first, target.minOpset.value_or(0)) : first;
                member->value_or(minimum) < minimum)
                rejectAt({key}, Tr::tr("It must be %1 or more.").arg(minimum));
        }
        for (const char* key : {"operators", "assumed_operators"}) {
            std::optional<std::vector<QString>> names;
            read(key, names);
            if (names && !target.operators)
                target.operators.emplace();
            for (const auto& [position, name] : std::views::enumerate(names.value_or(std::vector<QString>()))) {
                if (target.operators->insert(parseOperatorName(name)).first->empty())
                    rejectAt({key, QString::number(position)}, Tr::tr("`%1` is not an operator name.").arg(name));
            }
        }
        std::vector<QString> types;
        read("unsupported_types", types);
        readAt({"unsupported_types"}, [&] { target.forbiddenTypes = mapToVector(types, parseElementType); });
        for (const char* key : {"limits", "derived_limits"}) {
            std::vector<QJsonObject> entries;
            read(key, entries);
            for (const auto& [position, entry] : std::views::enumerate(entries))
                target.limits.push_back(parseLimit(entry, {key, QString::number(position)}));
        }
        std::optional<QJsonObject> scheme;
        read("quantization", scheme);
        target.quantization = scheme.transform([&](const QJsonObject& object) { return parseScheme(object); });
        rejectUnknownKey(json, {}, knownKeys);
        return target;
    }

private:
    struct Position {
        qsizetype offset = 0;
        QStringList location;
    };

    /// Returns the first token at which `isFound` holds; else the last one, or the start.
    Position scan(const std::function<bool(qsizetype, const QStringList&)>& isFound, bool defaultsToEnd) const
    {
        static const QRegularExpression tokens(R"re("((?:\\.|[^"\\\n])*+)"(\s*:)?|[][{},])re");
        Position position;
        std::vector<bool> isList;
        for (const QRegularExpressionMatch& token : tokens.globalMatch(QString::fromLatin1(m_text))) {
            const QChar first = token.capturedView().front();
            if (first == u'[' || first == u'{') {
                isList.push_back(first == u'[');
                position.location << (first == u'[' ? "0" : "");
            }
            if (isList.empty())
                break;
            if (token.hasCaptured(2))
                position.location.back() = QString::fromUtf8(token.captured(1).toLatin1());
            position.offset = token.capturedStart();
            if (first != u'[' && isFound(token.capturedEnd() - 1, position.location))
                return position;
            if (first == u',' && isList.back())
                position.location.back() = QString::number(position.location.back().toInt() + 1);
            if (first == u']' || first == u'}') {
                isList.pop_back();
                position.location.removeLast();
            }
        }
        return defaultsToEnd ? position : Position();
    }

    [[noreturn]] void reject(Position position, const QString& cause) const
    {
        const qsizetype line = m_text.left(position.offset).count('\n') + 1;
        position.location.removeAll(QString());
        if (position.location.isEmpty())
            throwError(DiagnosticCode::MalformedFile, Tr::tr("Cannot read the target `%1`, line %2: %3"), m_path, line,
                       cause);
        throwError(DiagnosticCode::MalformedFile, Tr::tr("Cannot read the target `%1`, line %2, key `%3`: %4"), m_path,
                   line, position.location.join(u'.'), cause);
    }

    [[noreturn]] void rejectAt(const QStringList& location, const QString& cause) const
    {
        reject({scan([&](qsizetype, const QStringList& each) { return each == location; }, false).offset, location},
               cause);
    }

    void readAt(const QStringList& location, const std::function<void()>& read) const
    {
        if (const Result<void> result = catchErrors(read); !result)
            rejectAt(location, result.error().message);
    }

    void rejectUnknownKey(const QJsonObject& unread, QStringList location, const QStringList& knownKeys) const
    {
        if (!unread.isEmpty())
            rejectAt(location << unread.begin().key(),
                     Tr::tr("There is no such key. Use these: %1.").arg(knownKeys.join(", ")));
    }

    template <typename T>
    T parseObject(QJsonObject json, const QStringList& location) const
    {
        T object;
        QStringList keys;
        forEachField(object, [&](const char* key, auto& member) {
            keys << key;
            readAt(location + QStringList(key), [&] { takeField(json, key, member); });
        });
        rejectUnknownKey(json, location, keys);
        return object;
    }

    OperatorLimit parseLimit(const QJsonObject& json, const QStringList& location) const
    {
        auto limit = parseObject<OperatorLimit>(json, location);
        const auto require = [&](bool holds, const char* key, const QString& cause) {
            if (!holds)
                rejectAt(json.contains(key) ? location + QStringList(key) : location, cause);
        };
        limit.opType = parseOperatorName(toQt(limit.opType));
        require(!limit.opType.empty(), "operator", Tr::tr("A limit needs the name of its `operator`."));
        for (const std::string& condition : limit.attributes)
            require(AttributeCondition::parse(condition).has_value(), "attributes",
                    Tr::tr("Write NAME=VALUE, NAME!=VALUE or NAME<NUMBER, not `%1`.").arg(condition));
        if (!limit.inputType.empty())
            readAt(location + QStringList("input_type"), [&] { parseElementType(toQt(limit.inputType)); });
        for (const char* key : {"computed_input", "constant_input", "output", "rank"})
            require(json[key].toInt() >= 0, key, Tr::tr("It must be %1 or more.").arg(0));
        const auto requireChoice = [&](const char* key, const std::string& word, const QStringList& choices) {
            require(choices.contains(toQt(word)), key,
                    formatMessage(Tr::tr("`%1` must be one of %2, not `%3`."), key, choices.join(", "), word));
        };
        requireChoice("effect", limit.effect, {"fails", "miscomputes"});
        requireChoice("barrier", limit.barrier, {"Mul", "Max", "Relu"});
        require(!limit.describeConditions().isEmpty(), "operator",
                Tr::tr("A limit needs a condition. To exclude an operator, omit it from `operators`."));
        return limit;
    }

    QuantizationScheme parseScheme(const QJsonObject& json) const
    {
        const auto scheme = parseObject<QuantizationScheme>(json, {"quantization"});
        if (scheme.maxWeightCode < 1 || scheme.maxWeightCode > 127)
            rejectAt({"quantization", "max_weight"}, Tr::tr("It must be from 1 to 127."));
        return scheme;
    }

    QString m_path;
    QByteArray m_text;
};

} // namespace

QStringList listTargetNames()
{
    QStringList names = mapToStrings(QDir(":/targets").entryInfoList(), &QFileInfo::completeBaseName);
    names.sort();
    return names;
}

QStringList listQuantizationTargets()
{
    QStringList names = listTargetNames();
    names.removeIf([](const QString& name) { return !loadTarget(name).quantization; });
    return names;
}

TargetLimits loadTarget(const QString& nameOrPath)
{
    if (QFile resource(":/targets/" + nameOrPath + ".json");
        listTargetNames().contains(nameOrPath) && resource.open(QFile::ReadOnly))
        return TargetParser(nameOrPath, resource.readAll()).parse();
    if (const QFileInfo file(nameOrPath); !file.exists() && file.suffix() != "json")
        throwError(DiagnosticCode::UnknownName,
                   Tr::tr("There is no target `%1`. Specify a JSON file, or one of these: %2."), file.fileName(),
                   listTargetNames().join(", "));
    const std::string text = readTargetText(nameOrPath, Tr::tr("`%1` is too large for a target. Choose a JSON file."));
    return TargetParser(nameOrPath, QByteArray::fromStdString(text)).parse();
}

EditParameter makeTargetParameter(const char* help, unsigned flags)
{
    return {.key = "target",
            .option = "--target",
            .help = help,
            .flags = flags,
            .valueName = "T",
            .fileKind = FileKind::OperatorList,
            .choices = mapToVector(listTargetNames(), &QString::toStdString)};
}

std::set<std::string> readOperatorList(const QString& path)
{
    static const QRegularExpression separators(R"((?:#[^\n]*|[\s,\x{FEFF}])+)");
    const std::string text = readTargetText(
        path, Tr::tr("`%1` is too large for a list of operators. Choose a text file with one name per line."));
    std::set<std::string> names;
    for (const QString& token : toQt(text).split(separators, Qt::SkipEmptyParts)) {
        if (names.insert(parseOperatorName(token)).first->empty())
            throwError(DiagnosticCode::MalformedFile,
                       Tr::tr("`%1` contains `%2`, which is not an operator name. Write "
                              "one per line, such as Conv or com.microsoft.Gelu."),
                       path, token.left(40));
    }
    if (names.empty())
        throwError(DiagnosticCode::MalformedFile,
                   Tr::tr("`%1` lists no operators. Write one per line, such as Conv or com.microsoft.Gelu."), path);
    return names;
}

} // namespace lapidary
