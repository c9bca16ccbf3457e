#pragma once

#include "model/base/diagnostic.h"

#include <QTest>

/// Passes if `result` holds a value; otherwise fails with its diagnostic message.
#define VERIFY_OK(result)                                                                                              \
    do {                                                                                                               \
        const auto& checkedResult = (result);                                                                          \
        QVERIFY2(checkedResult.has_value(), checkedResult ? "" : qPrintable(checkedResult.error().message));           \
    } while (false)

/// Passes if `result` is an error with that DiagnosticCode, and `condition` holds for `error`.
#define VERIFY_ERROR_IF(result, expectedCode, condition)                                                               \
    do {                                                                                                               \
        const auto& checkedResult = (result);                                                                          \
        QVERIFY2(!checkedResult.has_value(), "expected an error");                                                     \
        const auto& error = checkedResult.error();                                                                     \
        QVERIFY2(error.code == DiagnosticCode::expectedCode && (condition),                                            \
                 qPrintable(getCodeName(error.code) + ": " + error.message));                                          \
    } while (false)

#define VERIFY_ERROR(result, code) VERIFY_ERROR_IF(result, code, true)
/// `name` is the node or the value of the error's location.
#define VERIFY_ERROR_AT(result, code, name)                                                                            \
    VERIFY_ERROR_IF(result, code, error.nodeName == (name) || error.valueName == (name))
/// `text` is a name, a number or a file location that the message must state.
#define VERIFY_ERROR_NAMING(result, code, text) VERIFY_ERROR_IF(result, code, error.message.contains(text))
