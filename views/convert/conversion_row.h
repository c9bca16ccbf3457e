#pragma once

#include "model/io/convert/conversion.h"
#include "views/tensor/options/read_options_fields.h"

#include <QImage>

namespace lapidary {

struct ConversionTarget {
    QString outputSuffix; ///< Appended to the input's base name to form the output path: ".npy", "_weights/*.npy".
    QString label;
};

/// One input file of the converter and its conversion options.
struct ConversionRow {
    QString path;
    bool isModel = false;
    TensorFormat form = TensorFormat::Binary; ///< Unused if `isModel` is set.
    bool isContainer = false;

    QString outputSuffix;
    RawReadOptions read;
    Result<ImagePreprocessingOptions> image;
    Result<PixelOptions> pixels;
    SaveOptions::Storage storage = SaveOptions::Storage::Keep;

    /// Creates a row with the default target for the file's format.
    static ConversionRow fromPath(const QString& path);

    QList<ConversionTarget> listTargets() const;
    QString getTargetLabel() const;
    /// Returns the output path without `outputSuffix`, in `directory` or, if that is empty, in the input's directory.
    /// The output path never equals the input path.
    QString getOutputStem(const QString& directory) const;
    /// Throws a DiagnosticError if an option cannot be parsed.
    Conversion makeConversion(const QString& stem) const;
};

/// Returns a row for each file in `paths`, and for each model or tensor file found recursively in its directories.
std::vector<ConversionRow> collectConversionRows(const QStringList& paths, const Context& context);

/// The contents of a row's file after its options are applied.
struct Preview {
    QString summary;
    QString details; ///< For a tensor, its first values and conversion notices; for a model, its inputs.
    QImage picture;
    bool isContainer = false;

    /// Throws a DiagnosticError if the file cannot be read.
    static Preview fromRow(const ConversionRow& row, QSize pictureSize, const Context& context);
};

} // namespace lapidary
