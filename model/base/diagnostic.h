#pragma once

#include "model/base/diagnostic_code.h"
#include "model/base/ranges.h"

#include <QCoreApplication>

#include <expected>
#include <source_location>

namespace lapidary {

/// The translation context of code outside a QObject: `Tr::tr("…")`.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(lapidary)
};

enum class Severity { Error, Warning, Remark };

/// Something to report. Code decides by the fields, never by the message, which is translated.
struct Diagnostic {
    DiagnosticCode code = DiagnosticCode::InternalError;
    /// Names the object, the cause and the remedy. Names are in `backticks`.
    QString message;
    int node = -1;  ///< A NodeId of the snapshot that the operation was given.
    int value = -1; ///< A ValueId of the same snapshot.
    Severity severity = Severity::Error;
    bool isOverridable = false; ///< By Apply Anyway, or --force.
    /// The location by name, which stays valid after an edit. See Index::nameLocation().
    QString nodeName;
    QString valueName;
    /// The message without the file name, if it starts with one.
    QString cause;

    auto tie(this auto& self)
    {
        return std::tie(self.code, self.message, self.node, self.value, self.severity, self.isOverridable,
                        self.nodeName, self.valueName, self.cause);
    }
};

inline Diagnostic makeWarning(DiagnosticCode code, const QString& message, int node = -1, int value = -1)
{
    return {code, message, node, value, Severity::Warning};
}

template <typename T>
using Result = std::expected<T, Diagnostic>;

/// Propagates a Diagnostic to the nearest catchErrors(), which every job, subcommand and model-layer entry point calls.
class DiagnosticError : public std::exception {
public:
    explicit DiagnosticError(Diagnostic diagnostic)
        : m_diagnostic(std::move(diagnostic)), m_text(m_diagnostic.message.toStdString())
    {
    }

    const Diagnostic& diagnostic() const { return m_diagnostic; }
    const char* what() const noexcept override { return m_text.c_str(); }

private:
    Diagnostic m_diagnostic;
    std::string m_text;
};

[[noreturn]] void throwError(Diagnostic diagnostic);
/// Replaces %1, %2… in one pass, so that a `%` in an argument stays text. An argument is a string or an integer.
QString formatMessage(const QString& format, const auto&... arguments)
{
    const auto toText = []<typename T>(const T& argument) {
        if constexpr (std::integral<T> || std::is_enum_v<T>)
            return QString::number(argument);
        else
            return QAnyStringView(argument).toString();
    };
    if constexpr (sizeof...(arguments) == 0)
        return format;
    else
        return format.arg(toText(arguments)...);
}

[[noreturn]] void throwError(DiagnosticCode code, const QString& format, const auto&... arguments)
{
    throwError(Diagnostic{code, formatMessage(format, arguments...)});
}

/// An error that Apply Anyway, or --force, overrides.
[[noreturn]] void throwOverridableError(DiagnosticCode code, const QString& message, int node = -1);
/// `format` has %1 for the path and %2 for the message of `cause`.
[[noreturn]] void throwFileError(const QString& format, const QString& path, Diagnostic cause);

/// Asserts an invariant, in release builds too. It throws instead of aborting, so that unsaved work survives a bug.
#define LAPIDARY_CHECK(condition) ((condition) ? void() : ::lapidary::throwFailedCheck(#condition))
[[noreturn]] void throwFailedCheck(const char* condition,
                                   std::source_location location = std::source_location::current());

/// Converts the exception currently being handled to a Diagnostic.
Diagnostic getCurrentDiagnostic();

template <typename T>
T getValueOrThrow(Result<T> result)
{
    if (!result)
        throwError(std::move(result).error());
    if constexpr (!std::is_void_v<T>)
        return *std::move(result);
}

template <typename T>
struct AsResult {
    using Type = Result<T>;
};
template <typename T>
struct AsResult<Result<T>> {
    using Type = Result<T>;
};

/// Calls `work`, which returns T or Result<T>, and converts any exception to a Diagnostic.
template <typename Work>
AsResult<std::invoke_result_t<Work>>::Type catchErrors(Work&& work)
{
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            std::forward<Work>(work)();
            return {};
        } else {
            return std::forward<Work>(work)();
        }
    } catch (const std::exception&) {
        return std::unexpected(getCurrentDiagnostic());
    }
}

/// Like catchErrors(), for callers that have a fallback: it rethrows a cancellation or a timeout.
template <typename Work>
auto catchRecoverableErrors(Work&& work)
{
    auto result = catchErrors(std::forward<Work>(work));
    if (!result && (result.error().code == DiagnosticCode::Cancelled || result.error().code == DiagnosticCode::Timeout))
        throwError(result.error());
    return result;
}

} // namespace lapidary
