#include "model/base/diagnostic.h"

#include <QFileInfo>
#include <QMetaEnum>
#include <QRegularExpression>

namespace lapidary {

void throwError(Diagnostic diagnostic)
{
    throw DiagnosticError(std::move(diagnostic));
}

void throwOverridableError(DiagnosticCode code, const QString& message, int node)
{
    throwError({.code = code, .message = message, .node = node, .isOverridable = true});
}

void throwFileError(const QString& format, const QString& path, Diagnostic cause)
{
    cause.cause = std::exchange(cause.message, format.arg(path, cause.message));
    throwError(std::move(cause));
}

void throwFailedCheck(const char* condition, std::source_location location)
{
    throwError(DiagnosticCode::InternalError, Tr::tr("Internal error: `%1` is false at %2:%3. Please report this."),
               condition, QFileInfo(location.file_name()).fileName(), location.line());
}

QString getCodeName(DiagnosticCode code)
{
    static const QRegularExpression wordStart("(?<=.)(?=[A-Z])");
    return QString(QMetaEnum::fromType<DiagnosticCode>().valueToKey(std::to_underlying(code)))
        .replace(wordStart, "-")
        .toLower();
}

Diagnostic getCurrentDiagnostic()
{
    try {
        throw;
    } catch (const DiagnosticError& failure) {
        return failure.diagnostic();
    } catch (const std::bad_alloc&) {
        return {DiagnosticCode::OutOfMemory,
                Tr::tr("There is not enough memory. Close other programs or files, and try again.")};
    } catch (const std::exception& error) {
        return {DiagnosticCode::InternalError, QString::fromUtf8(error.what())};
    }
}

} // namespace lapidary
