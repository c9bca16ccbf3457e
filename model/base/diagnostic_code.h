#pragma once

#include <QObject>

namespace lapidary {
Q_NAMESPACE

/// Scripts depend on the names of these, which `--json` prints in kebab case. Never rename one.
enum class DiagnosticCode {
    Note,
    Cancelled,
    Timeout,
    OutOfMemory,
    InternalError,
    WorkerFailure,
    LimitExceeded,
    InvalidArgument,
    FileNotFound,
    FileReadFailed,
    FileWriteFailed,
    FileChanged,
    FileLocked,
    OutputReplacesInput,
    MalformedFile,
    TruncatedFile,
    UnsupportedFormat,
    LossyFormat,
    InvalidExternalData,
    InvalidTable,
    InvalidImage,
    InvalidTensor,
    InvalidRecipe,
    ValueOutOfRange,
    UnknownName,
    AmbiguousName,
    NameConflict,
    InvalidShape,
    UnknownType,
    TypeMismatch,
    ValueInUse,
    MetadataConflict,
    InvalidModel,
    UndefinedValue,
    RedefinedValue,
    NodeOrder,
    DeclarationMismatch,
    InvalidNode,
    ShapeMismatch,
    UnknownOperator,
    UnsupportedConversion,
    HardcodedDimension,
    AmbiguousConstant, ///< It may or may not have been computed from a size that changes.
    TargetViolation,
    RuntimeUnavailable,
    RuntimeFailure,
    InvalidInput,
    NanFound,
    OutputMismatch,
    OutputNotCompared,
    NotVerified,
    AlreadyQuantized,
    NothingToQuantize,
    InsufficientAccuracy,
    FloatFallback, ///< A layer is quantized in a way that a runtime computes in float, or wrongly.
    SlowerModel,
};
Q_ENUM_NS(DiagnosticCode)

/// "undefined-value"
QString getCodeName(DiagnosticCode code);

} // namespace lapidary
